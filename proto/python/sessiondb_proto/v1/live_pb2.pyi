from google.protobuf import field_mask_pb2 as _field_mask_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import live_state_pb2 as _live_state_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class LiveChanges(_message.Message):
    __slots__ = ("events", "states", "removed_ids", "snapshot", "more", "cursor")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    STATES_FIELD_NUMBER: _ClassVar[int]
    REMOVED_IDS_FIELD_NUMBER: _ClassVar[int]
    SNAPSHOT_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_live_state_pb2.LifecycleEvent]
    states: _containers.RepeatedCompositeFieldContainer[_live_state_pb2.LiveState]
    removed_ids: _containers.RepeatedScalarFieldContainer[str]
    snapshot: bool
    more: bool
    cursor: str
    def __init__(self, events: _Optional[_Iterable[_Union[_live_state_pb2.LifecycleEvent, _Mapping]]] = ..., states: _Optional[_Iterable[_Union[_live_state_pb2.LiveState, _Mapping]]] = ..., removed_ids: _Optional[_Iterable[str]] = ..., snapshot: bool = ..., more: bool = ..., cursor: _Optional[str] = ...) -> None: ...

class SubagentUpdate(_message.Message):
    __slots__ = ("id", "parent_id", "slug", "activity", "current_tool", "model", "context_tokens", "output_tokens", "message_count", "tool_call_count", "started_at", "last_activity_at", "completed_at")
    ID_FIELD_NUMBER: _ClassVar[int]
    PARENT_ID_FIELD_NUMBER: _ClassVar[int]
    SLUG_FIELD_NUMBER: _ClassVar[int]
    ACTIVITY_FIELD_NUMBER: _ClassVar[int]
    CURRENT_TOOL_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_COUNT_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_COUNT_FIELD_NUMBER: _ClassVar[int]
    STARTED_AT_FIELD_NUMBER: _ClassVar[int]
    LAST_ACTIVITY_AT_FIELD_NUMBER: _ClassVar[int]
    COMPLETED_AT_FIELD_NUMBER: _ClassVar[int]
    id: str
    parent_id: str
    slug: str
    activity: str
    current_tool: str
    model: str
    context_tokens: int
    output_tokens: int
    message_count: int
    tool_call_count: int
    started_at: _timestamp_pb2.Timestamp
    last_activity_at: _timestamp_pb2.Timestamp
    completed_at: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., parent_id: _Optional[str] = ..., slug: _Optional[str] = ..., activity: _Optional[str] = ..., current_tool: _Optional[str] = ..., model: _Optional[str] = ..., context_tokens: _Optional[int] = ..., output_tokens: _Optional[int] = ..., message_count: _Optional[int] = ..., tool_call_count: _Optional[int] = ..., started_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., last_activity_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., completed_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class UpdateLiveStateRequest(_message.Message):
    __slots__ = ("session_id", "source", "slug", "activity", "context_tokens", "output_tokens", "tokens_estimated", "max_context_tokens", "model", "working_dir", "branch", "current_tool", "message_count_delta", "tool_call_count_delta", "compaction_count_delta", "started_at", "last_activity_at", "subagents", "reset", "terminal", "end_reason", "ended_at", "update_mask", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    SLUG_FIELD_NUMBER: _ClassVar[int]
    ACTIVITY_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    TOKENS_ESTIMATED_FIELD_NUMBER: _ClassVar[int]
    MAX_CONTEXT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    WORKING_DIR_FIELD_NUMBER: _ClassVar[int]
    BRANCH_FIELD_NUMBER: _ClassVar[int]
    CURRENT_TOOL_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_COUNT_DELTA_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_COUNT_DELTA_FIELD_NUMBER: _ClassVar[int]
    COMPACTION_COUNT_DELTA_FIELD_NUMBER: _ClassVar[int]
    STARTED_AT_FIELD_NUMBER: _ClassVar[int]
    LAST_ACTIVITY_AT_FIELD_NUMBER: _ClassVar[int]
    SUBAGENTS_FIELD_NUMBER: _ClassVar[int]
    RESET_FIELD_NUMBER: _ClassVar[int]
    TERMINAL_FIELD_NUMBER: _ClassVar[int]
    END_REASON_FIELD_NUMBER: _ClassVar[int]
    ENDED_AT_FIELD_NUMBER: _ClassVar[int]
    UPDATE_MASK_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    source: str
    slug: str
    activity: str
    context_tokens: int
    output_tokens: int
    tokens_estimated: bool
    max_context_tokens: int
    model: str
    working_dir: str
    branch: str
    current_tool: str
    message_count_delta: int
    tool_call_count_delta: int
    compaction_count_delta: int
    started_at: _timestamp_pb2.Timestamp
    last_activity_at: _timestamp_pb2.Timestamp
    subagents: _containers.RepeatedCompositeFieldContainer[SubagentUpdate]
    reset: bool
    terminal: bool
    end_reason: str
    ended_at: _timestamp_pb2.Timestamp
    update_mask: _field_mask_pb2.FieldMask
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., source: _Optional[str] = ..., slug: _Optional[str] = ..., activity: _Optional[str] = ..., context_tokens: _Optional[int] = ..., output_tokens: _Optional[int] = ..., tokens_estimated: bool = ..., max_context_tokens: _Optional[int] = ..., model: _Optional[str] = ..., working_dir: _Optional[str] = ..., branch: _Optional[str] = ..., current_tool: _Optional[str] = ..., message_count_delta: _Optional[int] = ..., tool_call_count_delta: _Optional[int] = ..., compaction_count_delta: _Optional[int] = ..., started_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., last_activity_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., subagents: _Optional[_Iterable[_Union[SubagentUpdate, _Mapping]]] = ..., reset: bool = ..., terminal: bool = ..., end_reason: _Optional[str] = ..., ended_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., update_mask: _Optional[_Union[_field_mask_pb2.FieldMask, _Mapping]] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class GetLiveStateRequest(_message.Message):
    __slots__ = ("session_id", "redact")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    REDACT_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    redact: _live_state_pb2.RedactionPolicy
    def __init__(self, session_id: _Optional[str] = ..., redact: _Optional[_Union[_live_state_pb2.RedactionPolicy, _Mapping]] = ...) -> None: ...

class ListLiveStatesRequest(_message.Message):
    __slots__ = ("source", "redact", "page_size", "page_token")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    REDACT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    source: str
    redact: _live_state_pb2.RedactionPolicy
    page_size: int
    page_token: str
    def __init__(self, source: _Optional[str] = ..., redact: _Optional[_Union[_live_state_pb2.RedactionPolicy, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListLiveStatesResponse(_message.Message):
    __slots__ = ("states", "next_page_token")
    STATES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    states: _containers.RepeatedCompositeFieldContainer[_live_state_pb2.LiveState]
    next_page_token: str
    def __init__(self, states: _Optional[_Iterable[_Union[_live_state_pb2.LiveState, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class WatchLiveStatesRequest(_message.Message):
    __slots__ = ("cursor", "redact")
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    REDACT_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    redact: _live_state_pb2.RedactionPolicy
    def __init__(self, cursor: _Optional[str] = ..., redact: _Optional[_Union[_live_state_pb2.RedactionPolicy, _Mapping]] = ...) -> None: ...

class ReadLiveChangesRequest(_message.Message):
    __slots__ = ("cursor", "redact", "wait_seconds", "page_size")
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    REDACT_FIELD_NUMBER: _ClassVar[int]
    WAIT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    redact: _live_state_pb2.RedactionPolicy
    wait_seconds: float
    page_size: int
    def __init__(self, cursor: _Optional[str] = ..., redact: _Optional[_Union[_live_state_pb2.RedactionPolicy, _Mapping]] = ..., wait_seconds: _Optional[float] = ..., page_size: _Optional[int] = ...) -> None: ...

class SweepLiveStatesRequest(_message.Message):
    __slots__ = ("fence", "request_id")
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class SweepLiveStatesResponse(_message.Message):
    __slots__ = ("stale_count", "removed_count", "more")
    STALE_COUNT_FIELD_NUMBER: _ClassVar[int]
    REMOVED_COUNT_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    stale_count: int
    removed_count: int
    more: bool
    def __init__(self, stale_count: _Optional[int] = ..., removed_count: _Optional[int] = ..., more: bool = ...) -> None: ...
