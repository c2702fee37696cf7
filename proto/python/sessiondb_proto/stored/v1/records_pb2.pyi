from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.stored.v1 import chunk_records_pb2 as _chunk_records_pb2
from sessiondb_proto.v1 import session_pb2 as _session_pb2
from sessiondb_proto.v1 import snapshots_pb2 as _snapshots_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class StoreHeader(_message.Message):
    __slots__ = ("format_version", "epoch", "unfinished_copy", "origin", "ancestors")
    class AncestorsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    EPOCH_FIELD_NUMBER: _ClassVar[int]
    UNFINISHED_COPY_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    ANCESTORS_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    epoch: bytes
    unfinished_copy: bool
    origin: str
    ancestors: _containers.ScalarMap[str, int]
    def __init__(self, format_version: _Optional[int] = ..., epoch: _Optional[bytes] = ..., unfinished_copy: bool = ..., origin: _Optional[str] = ..., ancestors: _Optional[_Mapping[str, int]] = ...) -> None: ...

class SessionRecord(_message.Message):
    __slots__ = ("session", "number", "segment", "next_seq", "log", "live", "compacted_revision", "worker_of_project", "plan", "written_at_ns")
    SESSION_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    SEGMENT_FIELD_NUMBER: _ClassVar[int]
    NEXT_SEQ_FIELD_NUMBER: _ClassVar[int]
    LOG_FIELD_NUMBER: _ClassVar[int]
    LIVE_FIELD_NUMBER: _ClassVar[int]
    COMPACTED_REVISION_FIELD_NUMBER: _ClassVar[int]
    WORKER_OF_PROJECT_FIELD_NUMBER: _ClassVar[int]
    PLAN_FIELD_NUMBER: _ClassVar[int]
    WRITTEN_AT_NS_FIELD_NUMBER: _ClassVar[int]
    session: _session_pb2.Session
    number: int
    segment: int
    next_seq: int
    log: ViewHead
    live: ViewHead
    compacted_revision: int
    worker_of_project: str
    plan: PlanListing
    written_at_ns: int
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ..., number: _Optional[int] = ..., segment: _Optional[int] = ..., next_seq: _Optional[int] = ..., log: _Optional[_Union[ViewHead, _Mapping]] = ..., live: _Optional[_Union[ViewHead, _Mapping]] = ..., compacted_revision: _Optional[int] = ..., worker_of_project: _Optional[str] = ..., plan: _Optional[_Union[PlanListing, _Mapping]] = ..., written_at_ns: _Optional[int] = ...) -> None: ...

class PlanListing(_message.Message):
    __slots__ = ("active", "time")
    ACTIVE_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    active: bool
    time: _timestamp_pb2.Timestamp
    def __init__(self, active: bool = ..., time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class AnchorList(_message.Message):
    __slots__ = ("anchors",)
    ANCHORS_FIELD_NUMBER: _ClassVar[int]
    anchors: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, anchors: _Optional[_Iterable[str]] = ...) -> None: ...

class SnapshotRecord(_message.Message):
    __slots__ = ("snapshot", "anchor_count")
    SNAPSHOT_FIELD_NUMBER: _ClassVar[int]
    ANCHOR_COUNT_FIELD_NUMBER: _ClassVar[int]
    snapshot: _snapshots_pb2.ContextSnapshot
    anchor_count: int
    def __init__(self, snapshot: _Optional[_Union[_snapshots_pb2.ContextSnapshot, _Mapping]] = ..., anchor_count: _Optional[int] = ...) -> None: ...

class CompactionRecord(_message.Message):
    __slots__ = ("before", "after", "mode_before", "mode_after")
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    MODE_BEFORE_FIELD_NUMBER: _ClassVar[int]
    MODE_AFTER_FIELD_NUMBER: _ClassVar[int]
    before: _containers.RepeatedCompositeFieldContainer[Span]
    after: _containers.RepeatedCompositeFieldContainer[Span]
    mode_before: str
    mode_after: str
    def __init__(self, before: _Optional[_Iterable[_Union[Span, _Mapping]]] = ..., after: _Optional[_Iterable[_Union[Span, _Mapping]]] = ..., mode_before: _Optional[str] = ..., mode_after: _Optional[str] = ...) -> None: ...

class AutoContinueTurns(_message.Message):
    __slots__ = ("times_ns",)
    TIMES_NS_FIELD_NUMBER: _ClassVar[int]
    times_ns: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, times_ns: _Optional[_Iterable[int]] = ...) -> None: ...

class ViewHead(_message.Message):
    __slots__ = ("length", "tail", "sealed", "row_count", "ordered_from")
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    TAIL_FIELD_NUMBER: _ClassVar[int]
    SEALED_FIELD_NUMBER: _ClassVar[int]
    ROW_COUNT_FIELD_NUMBER: _ClassVar[int]
    ORDERED_FROM_FIELD_NUMBER: _ClassVar[int]
    length: int
    tail: Span
    sealed: _chunk_records_pb2.ChunkLink
    row_count: int
    ordered_from: int
    def __init__(self, length: _Optional[int] = ..., tail: _Optional[_Union[Span, _Mapping]] = ..., sealed: _Optional[_Union[_chunk_records_pb2.ChunkLink, _Mapping]] = ..., row_count: _Optional[int] = ..., ordered_from: _Optional[int] = ...) -> None: ...

class Span(_message.Message):
    __slots__ = ("segment", "first_seq", "end_seq")
    SEGMENT_FIELD_NUMBER: _ClassVar[int]
    FIRST_SEQ_FIELD_NUMBER: _ClassVar[int]
    END_SEQ_FIELD_NUMBER: _ClassVar[int]
    segment: int
    first_seq: int
    end_seq: int
    def __init__(self, segment: _Optional[int] = ..., first_seq: _Optional[int] = ..., end_seq: _Optional[int] = ...) -> None: ...

class Garbage(_message.Message):
    __slots__ = ("session_number", "span")
    SESSION_NUMBER_FIELD_NUMBER: _ClassVar[int]
    SPAN_FIELD_NUMBER: _ClassVar[int]
    session_number: int
    span: Span
    def __init__(self, session_number: _Optional[int] = ..., span: _Optional[_Union[Span, _Mapping]] = ...) -> None: ...

class RequestRecord(_message.Message):
    __slots__ = ("request_id", "fingerprint", "response", "expires_at_ns", "response_erased", "rest_at")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    FINGERPRINT_FIELD_NUMBER: _ClassVar[int]
    RESPONSE_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_AT_NS_FIELD_NUMBER: _ClassVar[int]
    RESPONSE_ERASED_FIELD_NUMBER: _ClassVar[int]
    REST_AT_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    fingerprint: bytes
    response: bytes
    expires_at_ns: int
    response_erased: bool
    rest_at: bytes
    def __init__(self, request_id: _Optional[str] = ..., fingerprint: _Optional[bytes] = ..., response: _Optional[bytes] = ..., expires_at_ns: _Optional[int] = ..., response_erased: bool = ..., rest_at: _Optional[bytes] = ...) -> None: ...
