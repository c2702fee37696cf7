from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class LifecycleState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    LIFECYCLE_STATE_UNSPECIFIED: _ClassVar[LifecycleState]
    LIFECYCLE_STATE_ACTIVE: _ClassVar[LifecycleState]
    LIFECYCLE_STATE_TERMINAL: _ClassVar[LifecycleState]

class LifecycleEventType(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    LIFECYCLE_EVENT_TYPE_UNSPECIFIED: _ClassVar[LifecycleEventType]
    LIFECYCLE_EVENT_TYPE_DISCOVERED: _ClassVar[LifecycleEventType]
    LIFECYCLE_EVENT_TYPE_UPDATED: _ClassVar[LifecycleEventType]
    LIFECYCLE_EVENT_TYPE_TERMINAL: _ClassVar[LifecycleEventType]
    LIFECYCLE_EVENT_TYPE_STALE: _ClassVar[LifecycleEventType]
    LIFECYCLE_EVENT_TYPE_RESUMED: _ClassVar[LifecycleEventType]
    LIFECYCLE_EVENT_TYPE_REMOVED: _ClassVar[LifecycleEventType]
LIFECYCLE_STATE_UNSPECIFIED: LifecycleState
LIFECYCLE_STATE_ACTIVE: LifecycleState
LIFECYCLE_STATE_TERMINAL: LifecycleState
LIFECYCLE_EVENT_TYPE_UNSPECIFIED: LifecycleEventType
LIFECYCLE_EVENT_TYPE_DISCOVERED: LifecycleEventType
LIFECYCLE_EVENT_TYPE_UPDATED: LifecycleEventType
LIFECYCLE_EVENT_TYPE_TERMINAL: LifecycleEventType
LIFECYCLE_EVENT_TYPE_STALE: LifecycleEventType
LIFECYCLE_EVENT_TYPE_RESUMED: LifecycleEventType
LIFECYCLE_EVENT_TYPE_REMOVED: LifecycleEventType

class LiveState(_message.Message):
    __slots__ = ("session_id", "source", "slug", "activity", "lifecycle", "context_tokens", "output_tokens", "tokens_estimated", "max_context_tokens", "context_utilization", "model", "working_dir", "branch", "current_tool", "message_count", "tool_call_count", "compaction_count", "started_at", "last_activity_at", "last_data_received_at", "completed_at", "subagents", "stale")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    SLUG_FIELD_NUMBER: _ClassVar[int]
    ACTIVITY_FIELD_NUMBER: _ClassVar[int]
    LIFECYCLE_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    TOKENS_ESTIMATED_FIELD_NUMBER: _ClassVar[int]
    MAX_CONTEXT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_UTILIZATION_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    WORKING_DIR_FIELD_NUMBER: _ClassVar[int]
    BRANCH_FIELD_NUMBER: _ClassVar[int]
    CURRENT_TOOL_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_COUNT_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_COUNT_FIELD_NUMBER: _ClassVar[int]
    COMPACTION_COUNT_FIELD_NUMBER: _ClassVar[int]
    STARTED_AT_FIELD_NUMBER: _ClassVar[int]
    LAST_ACTIVITY_AT_FIELD_NUMBER: _ClassVar[int]
    LAST_DATA_RECEIVED_AT_FIELD_NUMBER: _ClassVar[int]
    COMPLETED_AT_FIELD_NUMBER: _ClassVar[int]
    SUBAGENTS_FIELD_NUMBER: _ClassVar[int]
    STALE_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    source: str
    slug: str
    activity: str
    lifecycle: LifecycleState
    context_tokens: int
    output_tokens: int
    tokens_estimated: bool
    max_context_tokens: int
    context_utilization: float
    model: str
    working_dir: str
    branch: str
    current_tool: str
    message_count: int
    tool_call_count: int
    compaction_count: int
    started_at: _timestamp_pb2.Timestamp
    last_activity_at: _timestamp_pb2.Timestamp
    last_data_received_at: _timestamp_pb2.Timestamp
    completed_at: _timestamp_pb2.Timestamp
    subagents: _containers.RepeatedCompositeFieldContainer[SubagentState]
    stale: bool
    def __init__(self, session_id: _Optional[str] = ..., source: _Optional[str] = ..., slug: _Optional[str] = ..., activity: _Optional[str] = ..., lifecycle: _Optional[_Union[LifecycleState, str]] = ..., context_tokens: _Optional[int] = ..., output_tokens: _Optional[int] = ..., tokens_estimated: bool = ..., max_context_tokens: _Optional[int] = ..., context_utilization: _Optional[float] = ..., model: _Optional[str] = ..., working_dir: _Optional[str] = ..., branch: _Optional[str] = ..., current_tool: _Optional[str] = ..., message_count: _Optional[int] = ..., tool_call_count: _Optional[int] = ..., compaction_count: _Optional[int] = ..., started_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., last_activity_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., last_data_received_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., completed_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., subagents: _Optional[_Iterable[_Union[SubagentState, _Mapping]]] = ..., stale: bool = ...) -> None: ...

class SubagentState(_message.Message):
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

class LifecycleEvent(_message.Message):
    __slots__ = ("type", "session_id", "source", "from_state", "to_state", "timestamp", "reason")
    TYPE_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    FROM_STATE_FIELD_NUMBER: _ClassVar[int]
    TO_STATE_FIELD_NUMBER: _ClassVar[int]
    TIMESTAMP_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    type: LifecycleEventType
    session_id: str
    source: str
    from_state: LifecycleState
    to_state: LifecycleState
    timestamp: _timestamp_pb2.Timestamp
    reason: str
    def __init__(self, type: _Optional[_Union[LifecycleEventType, str]] = ..., session_id: _Optional[str] = ..., source: _Optional[str] = ..., from_state: _Optional[_Union[LifecycleState, str]] = ..., to_state: _Optional[_Union[LifecycleState, str]] = ..., timestamp: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., reason: _Optional[str] = ...) -> None: ...

class RedactionPolicy(_message.Message):
    __slots__ = ("working_dir", "branch", "model", "session_id", "source")
    WORKING_DIR_FIELD_NUMBER: _ClassVar[int]
    BRANCH_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    working_dir: bool
    branch: bool
    model: bool
    session_id: bool
    source: bool
    def __init__(self, working_dir: bool = ..., branch: bool = ..., model: bool = ..., session_id: bool = ..., source: bool = ...) -> None: ...
