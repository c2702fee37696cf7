from sessiondb_proto.v1 import costs_pb2 as _costs_pb2
from sessiondb_proto.v1 import tracker_pb2 as _tracker_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ModelCallRecord(_message.Message):
    __slots__ = ("spend", "session_numbers", "revision", "owner_digest")
    SPEND_FIELD_NUMBER: _ClassVar[int]
    SESSION_NUMBERS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    OWNER_DIGEST_FIELD_NUMBER: _ClassVar[int]
    spend: _costs_pb2.Spend
    session_numbers: _containers.RepeatedScalarFieldContainer[int]
    revision: int
    owner_digest: str
    def __init__(self, spend: _Optional[_Union[_costs_pb2.Spend, _Mapping]] = ..., session_numbers: _Optional[_Iterable[int]] = ..., revision: _Optional[int] = ..., owner_digest: _Optional[str] = ...) -> None: ...

class CostRecord(_message.Message):
    __slots__ = ("session_id", "own", "with_subagents", "budget")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    OWN_FIELD_NUMBER: _ClassVar[int]
    WITH_SUBAGENTS_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    own: _costs_pb2.Usage
    with_subagents: _costs_pb2.Usage
    budget: _costs_pb2.Budget
    def __init__(self, session_id: _Optional[str] = ..., own: _Optional[_Union[_costs_pb2.Usage, _Mapping]] = ..., with_subagents: _Optional[_Union[_costs_pb2.Usage, _Mapping]] = ..., budget: _Optional[_Union[_costs_pb2.Budget, _Mapping]] = ...) -> None: ...

class TrackerRecord(_message.Message):
    __slots__ = ("max_files", "file_count", "last_turn", "forgotten_turn")
    MAX_FILES_FIELD_NUMBER: _ClassVar[int]
    FILE_COUNT_FIELD_NUMBER: _ClassVar[int]
    LAST_TURN_FIELD_NUMBER: _ClassVar[int]
    FORGOTTEN_TURN_FIELD_NUMBER: _ClassVar[int]
    max_files: int
    file_count: int
    last_turn: int
    forgotten_turn: int
    def __init__(self, max_files: _Optional[int] = ..., file_count: _Optional[int] = ..., last_turn: _Optional[int] = ..., forgotten_turn: _Optional[int] = ...) -> None: ...

class TrackedFileRecord(_message.Message):
    __slots__ = ("file", "turn", "sent_revision")
    FILE_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    SENT_REVISION_FIELD_NUMBER: _ClassVar[int]
    file: _tracker_pb2.TrackedFile
    turn: int
    sent_revision: int
    def __init__(self, file: _Optional[_Union[_tracker_pb2.TrackedFile, _Mapping]] = ..., turn: _Optional[int] = ..., sent_revision: _Optional[int] = ...) -> None: ...
