from sessiondb_proto.v1 import options_pb2 as _options_pb2
from sessiondb_proto.v1 import session_pb2 as _session_pb2
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class ForkFromMessageRequest(_message.Message):
    __slots__ = ("session_id", "message_id", "title", "reason", "fork_id", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    FORK_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    message_id: str
    title: str
    reason: str
    fork_id: str
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., message_id: _Optional[str] = ..., title: _Optional[str] = ..., reason: _Optional[str] = ..., fork_id: _Optional[str] = ..., request_id: _Optional[str] = ...) -> None: ...
