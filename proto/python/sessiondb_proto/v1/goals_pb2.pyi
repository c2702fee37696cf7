from sessiondb_proto.v1 import options_pb2 as _options_pb2
from sessiondb_proto.v1 import session_pb2 as _session_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SetGoalRequest(_message.Message):
    __slots__ = ("session_id", "goal", "expected_revision", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_REVISION_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    goal: _session_pb2.SessionGoal
    expected_revision: int
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., goal: _Optional[_Union[_session_pb2.SessionGoal, _Mapping]] = ..., expected_revision: _Optional[int] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ClearGoalRequest(_message.Message):
    __slots__ = ("session_id", "expected_revision", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_REVISION_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    expected_revision: int
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., expected_revision: _Optional[int] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class RecordGoalVerdictRequest(_message.Message):
    __slots__ = ("session_id", "satisfied", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    SATISFIED_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    satisfied: bool
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., satisfied: bool = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class RecordGoalVerdictResponse(_message.Message):
    __slots__ = ("should_continue", "goal")
    SHOULD_CONTINUE_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    should_continue: bool
    goal: _session_pb2.SessionGoal
    def __init__(self, should_continue: bool = ..., goal: _Optional[_Union[_session_pb2.SessionGoal, _Mapping]] = ...) -> None: ...
