from sessiondb_proto.v1 import live_state_pb2 as _live_state_pb2
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class LiveRecord(_message.Message):
    __slots__ = ("state", "start_reported", "ended_at_ns", "removed")
    STATE_FIELD_NUMBER: _ClassVar[int]
    START_REPORTED_FIELD_NUMBER: _ClassVar[int]
    ENDED_AT_NS_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    state: _live_state_pb2.LiveState
    start_reported: bool
    ended_at_ns: int
    removed: bool
    def __init__(self, state: _Optional[_Union[_live_state_pb2.LiveState, _Mapping]] = ..., start_reported: bool = ..., ended_at_ns: _Optional[int] = ..., removed: bool = ...) -> None: ...
