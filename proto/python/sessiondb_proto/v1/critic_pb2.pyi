from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from sessiondb_proto.v1 import session_pb2 as _session_pb2
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PendingCriticFeedback(_message.Message):
    __slots__ = ("feedback", "trigger", "round", "queued_at")
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    TRIGGER_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    QUEUED_AT_FIELD_NUMBER: _ClassVar[int]
    feedback: str
    trigger: str
    round: int
    queued_at: _timestamp_pb2.Timestamp
    def __init__(self, feedback: _Optional[str] = ..., trigger: _Optional[str] = ..., round: _Optional[int] = ..., queued_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class SetCriticRequest(_message.Message):
    __slots__ = ("session_id", "critic", "expected_revision", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    CRITIC_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_REVISION_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    critic: _session_pb2.SessionCritic
    expected_revision: int
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., critic: _Optional[_Union[_session_pb2.SessionCritic, _Mapping]] = ..., expected_revision: _Optional[int] = ..., request_id: _Optional[str] = ...) -> None: ...

class PushCriticFeedbackRequest(_message.Message):
    __slots__ = ("session_id", "feedback", "trigger", "round", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    TRIGGER_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    feedback: str
    trigger: str
    round: int
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., feedback: _Optional[str] = ..., trigger: _Optional[str] = ..., round: _Optional[int] = ..., request_id: _Optional[str] = ...) -> None: ...

class TakePendingCriticFeedbackRequest(_message.Message):
    __slots__ = ("session_id", "wait_seconds", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    WAIT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    wait_seconds: float
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., wait_seconds: _Optional[float] = ..., request_id: _Optional[str] = ...) -> None: ...
