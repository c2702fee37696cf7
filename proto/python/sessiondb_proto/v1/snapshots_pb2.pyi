from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from sessiondb_proto.v1 import phase_pb2 as _phase_pb2
from sessiondb_proto.v1 import session_pb2 as _session_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ContextSnapshot(_message.Message):
    __slots__ = ("session_id", "number", "phase", "tokens", "created_at", "summary", "anchors")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    ANCHORS_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    number: int
    phase: _phase_pb2.Phase
    tokens: int
    created_at: _timestamp_pb2.Timestamp
    summary: str
    anchors: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, session_id: _Optional[str] = ..., number: _Optional[int] = ..., phase: _Optional[_Union[_phase_pb2.Phase, str]] = ..., tokens: _Optional[int] = ..., created_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., summary: _Optional[str] = ..., anchors: _Optional[_Iterable[str]] = ...) -> None: ...

class SaveSnapshotRequest(_message.Message):
    __slots__ = ("session_id", "summary", "anchors", "phase", "tokens", "created_at", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    ANCHORS_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    summary: str
    anchors: _containers.RepeatedScalarFieldContainer[str]
    phase: _phase_pb2.Phase
    tokens: int
    created_at: _timestamp_pb2.Timestamp
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., summary: _Optional[str] = ..., anchors: _Optional[_Iterable[str]] = ..., phase: _Optional[_Union[_phase_pb2.Phase, str]] = ..., tokens: _Optional[int] = ..., created_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class GetSnapshotRequest(_message.Message):
    __slots__ = ("session_id", "number")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    number: int
    def __init__(self, session_id: _Optional[str] = ..., number: _Optional[int] = ...) -> None: ...

class ListSnapshotsRequest(_message.Message):
    __slots__ = ("session_id", "phase", "page_size", "page_token")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    phase: _phase_pb2.Phase
    page_size: int
    page_token: str
    def __init__(self, session_id: _Optional[str] = ..., phase: _Optional[_Union[_phase_pb2.Phase, str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListSnapshotsResponse(_message.Message):
    __slots__ = ("snapshots", "next_page_token")
    SNAPSHOTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    snapshots: _containers.RepeatedCompositeFieldContainer[ContextSnapshot]
    next_page_token: str
    def __init__(self, snapshots: _Optional[_Iterable[_Union[ContextSnapshot, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ResumeSessionRequest(_message.Message):
    __slots__ = ("session_id", "new_session_id", "number", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    NEW_SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    new_session_id: str
    number: int
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., new_session_id: _Optional[str] = ..., number: _Optional[int] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ResumeSessionResponse(_message.Message):
    __slots__ = ("session", "snapshot", "text")
    SESSION_FIELD_NUMBER: _ClassVar[int]
    SNAPSHOT_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    session: _session_pb2.Session
    snapshot: ContextSnapshot
    text: str
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ..., snapshot: _Optional[_Union[ContextSnapshot, _Mapping]] = ..., text: _Optional[str] = ...) -> None: ...
