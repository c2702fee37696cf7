from sessiondb_proto.v1 import costs_pb2 as _costs_pb2
from sessiondb_proto.v1 import critic_pb2 as _critic_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from sessiondb_proto.v1 import session_pb2 as _session_pb2
from sessiondb_proto.v1 import snapshots_pb2 as _snapshots_pb2
from sessiondb_proto.v1 import steps_pb2 as _steps_pb2
from sessiondb_proto.v1 import task_pb2 as _task_pb2
from sessiondb_proto.v1 import tool_calls_pb2 as _tool_calls_pb2
from sessiondb_proto.v1 import transcripts_pb2 as _transcripts_pb2
from sessiondb_proto.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SeqRange(_message.Message):
    __slots__ = ("first_seq", "last_seq")
    FIRST_SEQ_FIELD_NUMBER: _ClassVar[int]
    LAST_SEQ_FIELD_NUMBER: _ClassVar[int]
    first_seq: int
    last_seq: int
    def __init__(self, first_seq: _Optional[int] = ..., last_seq: _Optional[int] = ...) -> None: ...

class ImportSessionRequest(_message.Message):
    __slots__ = ("session", "messages", "tasks", "feedback", "fence", "request_id")
    SESSION_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    TASKS_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session: _session_pb2.Session
    messages: _containers.RepeatedCompositeFieldContainer[_transcripts_pb2.Message]
    tasks: _task_pb2.SessionTasks
    feedback: _containers.RepeatedCompositeFieldContainer[_critic_pb2.PendingCriticFeedback]
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ..., messages: _Optional[_Iterable[_Union[_transcripts_pb2.Message, _Mapping]]] = ..., tasks: _Optional[_Union[_task_pb2.SessionTasks, _Mapping]] = ..., feedback: _Optional[_Iterable[_Union[_critic_pb2.PendingCriticFeedback, _Mapping]]] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ImportSessionPartsRequest(_message.Message):
    __slots__ = ("session_id", "logged_messages", "unlogged_messages", "live_ranges", "snapshots", "values", "tool_calls", "spend", "steps", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    LOGGED_MESSAGES_FIELD_NUMBER: _ClassVar[int]
    UNLOGGED_MESSAGES_FIELD_NUMBER: _ClassVar[int]
    LIVE_RANGES_FIELD_NUMBER: _ClassVar[int]
    SNAPSHOTS_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALLS_FIELD_NUMBER: _ClassVar[int]
    SPEND_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    logged_messages: _containers.RepeatedCompositeFieldContainer[_transcripts_pb2.Message]
    unlogged_messages: _containers.RepeatedCompositeFieldContainer[_transcripts_pb2.Message]
    live_ranges: _containers.RepeatedCompositeFieldContainer[SeqRange]
    snapshots: _containers.RepeatedCompositeFieldContainer[_snapshots_pb2.ContextSnapshot]
    values: _containers.RepeatedCompositeFieldContainer[_values_pb2.Value]
    tool_calls: _containers.RepeatedCompositeFieldContainer[_tool_calls_pb2.ToolCallRecord]
    spend: _containers.RepeatedCompositeFieldContainer[_costs_pb2.Spend]
    steps: _containers.RepeatedCompositeFieldContainer[_steps_pb2.Step]
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., logged_messages: _Optional[_Iterable[_Union[_transcripts_pb2.Message, _Mapping]]] = ..., unlogged_messages: _Optional[_Iterable[_Union[_transcripts_pb2.Message, _Mapping]]] = ..., live_ranges: _Optional[_Iterable[_Union[SeqRange, _Mapping]]] = ..., snapshots: _Optional[_Iterable[_Union[_snapshots_pb2.ContextSnapshot, _Mapping]]] = ..., values: _Optional[_Iterable[_Union[_values_pb2.Value, _Mapping]]] = ..., tool_calls: _Optional[_Iterable[_Union[_tool_calls_pb2.ToolCallRecord, _Mapping]]] = ..., spend: _Optional[_Iterable[_Union[_costs_pb2.Spend, _Mapping]]] = ..., steps: _Optional[_Iterable[_Union[_steps_pb2.Step, _Mapping]]] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ImportSessionPartsResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ExportSessionRequest(_message.Message):
    __slots__ = ("session_id",)
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    def __init__(self, session_id: _Optional[str] = ...) -> None: ...

class ExportSessionResponse(_message.Message):
    __slots__ = ("session", "tasks", "feedback")
    SESSION_FIELD_NUMBER: _ClassVar[int]
    TASKS_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    session: _session_pb2.Session
    tasks: _task_pb2.SessionTasks
    feedback: _containers.RepeatedCompositeFieldContainer[_critic_pb2.PendingCriticFeedback]
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ..., tasks: _Optional[_Union[_task_pb2.SessionTasks, _Mapping]] = ..., feedback: _Optional[_Iterable[_Union[_critic_pb2.PendingCriticFeedback, _Mapping]]] = ...) -> None: ...
