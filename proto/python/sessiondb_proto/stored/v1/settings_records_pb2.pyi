from sessiondb_proto.v1 import settings_pb2 as _settings_pb2
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SettingsRecord(_message.Message):
    __slots__ = ("settings", "retention")
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    RETENTION_FIELD_NUMBER: _ClassVar[int]
    settings: _settings_pb2.Settings
    retention: RetentionProgress
    def __init__(self, settings: _Optional[_Union[_settings_pb2.Settings, _Mapping]] = ..., retention: _Optional[_Union[RetentionProgress, _Mapping]] = ...) -> None: ...

class RetentionProgress(_message.Message):
    __slots__ = ("revision", "position", "searched_at_ns")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SEARCHED_AT_NS_FIELD_NUMBER: _ClassVar[int]
    revision: int
    position: bytes
    searched_at_ns: int
    def __init__(self, revision: _Optional[int] = ..., position: _Optional[bytes] = ..., searched_at_ns: _Optional[int] = ...) -> None: ...
