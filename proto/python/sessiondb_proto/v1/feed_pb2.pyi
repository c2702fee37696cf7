from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import live_state_pb2 as _live_state_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from sessiondb_proto.v1 import task_pb2 as _task_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class EventKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    EVENT_KIND_UNSPECIFIED: _ClassVar[EventKind]
    EVENT_KIND_TASKS_SAVED: _ClassVar[EventKind]
    EVENT_KIND_SESSION_CREATED: _ClassVar[EventKind]
    EVENT_KIND_SESSION_UPDATED: _ClassVar[EventKind]
    EVENT_KIND_SESSION_DELETED: _ClassVar[EventKind]
    EVENT_KIND_MESSAGES_APPENDED: _ClassVar[EventKind]
    EVENT_KIND_MESSAGE_POPPED: _ClassVar[EventKind]
    EVENT_KIND_MESSAGES_CLEARED: _ClassVar[EventKind]
    EVENT_KIND_MESSAGES_REWRITTEN: _ClassVar[EventKind]
    EVENT_KIND_FEEDBACK_PUSHED: _ClassVar[EventKind]
    EVENT_KIND_FEEDBACK_TAKEN: _ClassVar[EventKind]
    EVENT_KIND_VALUE_PUT: _ClassVar[EventKind]
    EVENT_KIND_VALUE_DELETED: _ClassVar[EventKind]
    EVENT_KIND_MESSAGES_COMPACTED: _ClassVar[EventKind]
    EVENT_KIND_SNAPSHOT_SAVED: _ClassVar[EventKind]
    EVENT_KIND_LESSONS_CHANGED: _ClassVar[EventKind]
    EVENT_KIND_TIMELINE_EXTENDED: _ClassVar[EventKind]
    EVENT_KIND_USAGE_RECORDED: _ClassVar[EventKind]
    EVENT_KIND_BUDGET_SET: _ClassVar[EventKind]
    EVENT_KIND_BUDGET_EXCEEDED: _ClassVar[EventKind]
    EVENT_KIND_TOOL_CALL_RECORDED: _ClassVar[EventKind]
    EVENT_KIND_SAVINGS_RECORDED: _ClassVar[EventKind]
    EVENT_KIND_TRACKER_CHANGED: _ClassVar[EventKind]
    EVENT_KIND_LIVE_STATE_CHANGED: _ClassVar[EventKind]
    EVENT_KIND_SETTINGS_UPDATED: _ClassVar[EventKind]
    EVENT_KIND_COMPACTION_UNDONE: _ClassVar[EventKind]
    EVENT_KIND_MESSAGES_REPLACED: _ClassVar[EventKind]
    EVENT_KIND_LEASE_CHANGED: _ClassVar[EventKind]
    EVENT_KIND_STEP_CHANGED: _ClassVar[EventKind]
    EVENT_KIND_FEEDBACK_ACKNOWLEDGED: _ClassVar[EventKind]
    EVENT_KIND_RULES_CHANGED: _ClassVar[EventKind]
EVENT_KIND_UNSPECIFIED: EventKind
EVENT_KIND_TASKS_SAVED: EventKind
EVENT_KIND_SESSION_CREATED: EventKind
EVENT_KIND_SESSION_UPDATED: EventKind
EVENT_KIND_SESSION_DELETED: EventKind
EVENT_KIND_MESSAGES_APPENDED: EventKind
EVENT_KIND_MESSAGE_POPPED: EventKind
EVENT_KIND_MESSAGES_CLEARED: EventKind
EVENT_KIND_MESSAGES_REWRITTEN: EventKind
EVENT_KIND_FEEDBACK_PUSHED: EventKind
EVENT_KIND_FEEDBACK_TAKEN: EventKind
EVENT_KIND_VALUE_PUT: EventKind
EVENT_KIND_VALUE_DELETED: EventKind
EVENT_KIND_MESSAGES_COMPACTED: EventKind
EVENT_KIND_SNAPSHOT_SAVED: EventKind
EVENT_KIND_LESSONS_CHANGED: EventKind
EVENT_KIND_TIMELINE_EXTENDED: EventKind
EVENT_KIND_USAGE_RECORDED: EventKind
EVENT_KIND_BUDGET_SET: EventKind
EVENT_KIND_BUDGET_EXCEEDED: EventKind
EVENT_KIND_TOOL_CALL_RECORDED: EventKind
EVENT_KIND_SAVINGS_RECORDED: EventKind
EVENT_KIND_TRACKER_CHANGED: EventKind
EVENT_KIND_LIVE_STATE_CHANGED: EventKind
EVENT_KIND_SETTINGS_UPDATED: EventKind
EVENT_KIND_COMPACTION_UNDONE: EventKind
EVENT_KIND_MESSAGES_REPLACED: EventKind
EVENT_KIND_LEASE_CHANGED: EventKind
EVENT_KIND_STEP_CHANGED: EventKind
EVENT_KIND_FEEDBACK_ACKNOWLEDGED: EventKind
EVENT_KIND_RULES_CHANGED: EventKind

class Event(_message.Message):
    __slots__ = ("kind", "session_id", "revision", "cursor", "timestamp", "first_seq", "last_seq", "tasks", "key", "owner", "lifecycle", "scope", "name")
    KIND_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    TIMESTAMP_FIELD_NUMBER: _ClassVar[int]
    FIRST_SEQ_FIELD_NUMBER: _ClassVar[int]
    LAST_SEQ_FIELD_NUMBER: _ClassVar[int]
    TASKS_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    LIFECYCLE_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    kind: EventKind
    session_id: str
    revision: int
    cursor: str
    timestamp: _timestamp_pb2.Timestamp
    first_seq: int
    last_seq: int
    tasks: _task_pb2.SessionTasks
    key: _containers.RepeatedScalarFieldContainer[str]
    owner: str
    lifecycle: _live_state_pb2.LifecycleEvent
    scope: str
    name: str
    def __init__(self, kind: _Optional[_Union[EventKind, str]] = ..., session_id: _Optional[str] = ..., revision: _Optional[int] = ..., cursor: _Optional[str] = ..., timestamp: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., first_seq: _Optional[int] = ..., last_seq: _Optional[int] = ..., tasks: _Optional[_Union[_task_pb2.SessionTasks, _Mapping]] = ..., key: _Optional[_Iterable[str]] = ..., owner: _Optional[str] = ..., lifecycle: _Optional[_Union[_live_state_pb2.LifecycleEvent, _Mapping]] = ..., scope: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class EventPage(_message.Message):
    __slots__ = ("events", "cursor", "revision", "latest_revision", "start_cursor")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    LATEST_REVISION_FIELD_NUMBER: _ClassVar[int]
    START_CURSOR_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[Event]
    cursor: str
    revision: int
    latest_revision: int
    start_cursor: str
    def __init__(self, events: _Optional[_Iterable[_Union[Event, _Mapping]]] = ..., cursor: _Optional[str] = ..., revision: _Optional[int] = ..., latest_revision: _Optional[int] = ..., start_cursor: _Optional[str] = ...) -> None: ...

class Consumer(_message.Message):
    __slots__ = ("name", "cursor", "revision", "updated_at")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    UPDATED_AT_FIELD_NUMBER: _ClassVar[int]
    name: str
    cursor: str
    revision: int
    updated_at: _timestamp_pb2.Timestamp
    def __init__(self, name: _Optional[str] = ..., cursor: _Optional[str] = ..., revision: _Optional[int] = ..., updated_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class WatchRequest(_message.Message):
    __slots__ = ("cursor", "consumer", "from_oldest", "kinds", "session_id")
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    FROM_OLDEST_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    consumer: str
    from_oldest: bool
    kinds: _containers.RepeatedScalarFieldContainer[EventKind]
    session_id: str
    def __init__(self, cursor: _Optional[str] = ..., consumer: _Optional[str] = ..., from_oldest: bool = ..., kinds: _Optional[_Iterable[_Union[EventKind, str]]] = ..., session_id: _Optional[str] = ...) -> None: ...

class ReadEventsRequest(_message.Message):
    __slots__ = ("cursor", "consumer", "from_oldest", "kinds", "session_id", "wait_seconds", "page_size")
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    CONSUMER_FIELD_NUMBER: _ClassVar[int]
    FROM_OLDEST_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    WAIT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    consumer: str
    from_oldest: bool
    kinds: _containers.RepeatedScalarFieldContainer[EventKind]
    session_id: str
    wait_seconds: float
    page_size: int
    def __init__(self, cursor: _Optional[str] = ..., consumer: _Optional[str] = ..., from_oldest: bool = ..., kinds: _Optional[_Iterable[_Union[EventKind, str]]] = ..., session_id: _Optional[str] = ..., wait_seconds: _Optional[float] = ..., page_size: _Optional[int] = ...) -> None: ...

class CreateConsumerRequest(_message.Message):
    __slots__ = ("name", "from_oldest", "exist_ok", "fence", "request_id")
    NAME_FIELD_NUMBER: _ClassVar[int]
    FROM_OLDEST_FIELD_NUMBER: _ClassVar[int]
    EXIST_OK_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    name: str
    from_oldest: bool
    exist_ok: bool
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, name: _Optional[str] = ..., from_oldest: bool = ..., exist_ok: bool = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class GetConsumerRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class ListConsumersRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListConsumersResponse(_message.Message):
    __slots__ = ("consumers", "next_page_token")
    CONSUMERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    consumers: _containers.RepeatedCompositeFieldContainer[Consumer]
    next_page_token: str
    def __init__(self, consumers: _Optional[_Iterable[_Union[Consumer, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class AcknowledgeEventsRequest(_message.Message):
    __slots__ = ("name", "cursor", "expected_cursor", "fence", "request_id")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_CURSOR_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    name: str
    cursor: str
    expected_cursor: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, name: _Optional[str] = ..., cursor: _Optional[str] = ..., expected_cursor: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class DeleteConsumerRequest(_message.Message):
    __slots__ = ("name", "fence", "request_id")
    NAME_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    name: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, name: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class DeleteConsumerResponse(_message.Message):
    __slots__ = ("deleted_count",)
    DELETED_COUNT_FIELD_NUMBER: _ClassVar[int]
    deleted_count: int
    def __init__(self, deleted_count: _Optional[int] = ...) -> None: ...
