from google.protobuf import field_mask_pb2 as _field_mask_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Settings(_message.Message):
    __slots__ = ("artifact_root", "stale_threshold_seconds", "completion_retention_seconds", "sweep_interval_seconds", "session_retention_seconds", "retention_locked")
    ARTIFACT_ROOT_FIELD_NUMBER: _ClassVar[int]
    STALE_THRESHOLD_SECONDS_FIELD_NUMBER: _ClassVar[int]
    COMPLETION_RETENTION_SECONDS_FIELD_NUMBER: _ClassVar[int]
    SWEEP_INTERVAL_SECONDS_FIELD_NUMBER: _ClassVar[int]
    SESSION_RETENTION_SECONDS_FIELD_NUMBER: _ClassVar[int]
    RETENTION_LOCKED_FIELD_NUMBER: _ClassVar[int]
    artifact_root: str
    stale_threshold_seconds: float
    completion_retention_seconds: float
    sweep_interval_seconds: float
    session_retention_seconds: float
    retention_locked: bool
    def __init__(self, artifact_root: _Optional[str] = ..., stale_threshold_seconds: _Optional[float] = ..., completion_retention_seconds: _Optional[float] = ..., sweep_interval_seconds: _Optional[float] = ..., session_retention_seconds: _Optional[float] = ..., retention_locked: bool = ...) -> None: ...

class GetSettingsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class UpdateSettingsRequest(_message.Message):
    __slots__ = ("artifact_root", "stale_threshold_seconds", "completion_retention_seconds", "sweep_interval_seconds", "session_retention_seconds", "retention_locked", "update_mask", "fence", "request_id")
    ARTIFACT_ROOT_FIELD_NUMBER: _ClassVar[int]
    STALE_THRESHOLD_SECONDS_FIELD_NUMBER: _ClassVar[int]
    COMPLETION_RETENTION_SECONDS_FIELD_NUMBER: _ClassVar[int]
    SWEEP_INTERVAL_SECONDS_FIELD_NUMBER: _ClassVar[int]
    SESSION_RETENTION_SECONDS_FIELD_NUMBER: _ClassVar[int]
    RETENTION_LOCKED_FIELD_NUMBER: _ClassVar[int]
    UPDATE_MASK_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    artifact_root: str
    stale_threshold_seconds: float
    completion_retention_seconds: float
    sweep_interval_seconds: float
    session_retention_seconds: float
    retention_locked: bool
    update_mask: _field_mask_pb2.FieldMask
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, artifact_root: _Optional[str] = ..., stale_threshold_seconds: _Optional[float] = ..., completion_retention_seconds: _Optional[float] = ..., sweep_interval_seconds: _Optional[float] = ..., session_retention_seconds: _Optional[float] = ..., retention_locked: bool = ..., update_mask: _Optional[_Union[_field_mask_pb2.FieldMask, _Mapping]] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...
