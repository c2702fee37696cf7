from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class LeaseKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    LEASE_KIND_UNSPECIFIED: _ClassVar[LeaseKind]
    LEASE_KIND_NAMED: _ClassVar[LeaseKind]
    LEASE_KIND_TASK: _ClassVar[LeaseKind]
    LEASE_KIND_STEP: _ClassVar[LeaseKind]
    LEASE_KIND_FEEDBACK: _ClassVar[LeaseKind]
    LEASE_KIND_REVIEW: _ClassVar[LeaseKind]
LEASE_KIND_UNSPECIFIED: LeaseKind
LEASE_KIND_NAMED: LeaseKind
LEASE_KIND_TASK: LeaseKind
LEASE_KIND_STEP: LeaseKind
LEASE_KIND_FEEDBACK: LeaseKind
LEASE_KIND_REVIEW: LeaseKind

class Lease(_message.Message):
    __slots__ = ("id", "token", "kind", "name", "session_id", "holder", "ttl_seconds", "acquired_at", "expires_at", "expired", "stop_requested", "stop_reason")
    ID_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    HOLDER_FIELD_NUMBER: _ClassVar[int]
    TTL_SECONDS_FIELD_NUMBER: _ClassVar[int]
    ACQUIRED_AT_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_AT_FIELD_NUMBER: _ClassVar[int]
    EXPIRED_FIELD_NUMBER: _ClassVar[int]
    STOP_REQUESTED_FIELD_NUMBER: _ClassVar[int]
    STOP_REASON_FIELD_NUMBER: _ClassVar[int]
    id: str
    token: int
    kind: LeaseKind
    name: str
    session_id: str
    holder: str
    ttl_seconds: float
    acquired_at: _timestamp_pb2.Timestamp
    expires_at: _timestamp_pb2.Timestamp
    expired: bool
    stop_requested: bool
    stop_reason: str
    def __init__(self, id: _Optional[str] = ..., token: _Optional[int] = ..., kind: _Optional[_Union[LeaseKind, str]] = ..., name: _Optional[str] = ..., session_id: _Optional[str] = ..., holder: _Optional[str] = ..., ttl_seconds: _Optional[float] = ..., acquired_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., expires_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., expired: bool = ..., stop_requested: bool = ..., stop_reason: _Optional[str] = ...) -> None: ...

class AcquireLeaseRequest(_message.Message):
    __slots__ = ("name", "session_id", "holder", "ttl_seconds", "wait_seconds", "fence", "request_id")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    HOLDER_FIELD_NUMBER: _ClassVar[int]
    TTL_SECONDS_FIELD_NUMBER: _ClassVar[int]
    WAIT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    name: str
    session_id: str
    holder: str
    ttl_seconds: float
    wait_seconds: float
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, name: _Optional[str] = ..., session_id: _Optional[str] = ..., holder: _Optional[str] = ..., ttl_seconds: _Optional[float] = ..., wait_seconds: _Optional[float] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class RenewLeaseRequest(_message.Message):
    __slots__ = ("lease", "ttl_seconds", "fence", "request_id")
    LEASE_FIELD_NUMBER: _ClassVar[int]
    TTL_SECONDS_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    lease: Lease
    ttl_seconds: float
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, lease: _Optional[_Union[Lease, _Mapping]] = ..., ttl_seconds: _Optional[float] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ReleaseLeaseRequest(_message.Message):
    __slots__ = ("lease", "fence", "request_id")
    LEASE_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    lease: Lease
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, lease: _Optional[_Union[Lease, _Mapping]] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ReleaseLeaseResponse(_message.Message):
    __slots__ = ("lost",)
    LOST_FIELD_NUMBER: _ClassVar[int]
    lost: bool
    def __init__(self, lost: bool = ...) -> None: ...

class CheckLeaseRequest(_message.Message):
    __slots__ = ("lease", "wait_seconds", "session_id")
    LEASE_FIELD_NUMBER: _ClassVar[int]
    WAIT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    lease: Lease
    wait_seconds: float
    session_id: str
    def __init__(self, lease: _Optional[_Union[Lease, _Mapping]] = ..., wait_seconds: _Optional[float] = ..., session_id: _Optional[str] = ...) -> None: ...

class RequestStopRequest(_message.Message):
    __slots__ = ("name", "session_id", "kind", "reason", "fence", "request_id")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    name: str
    session_id: str
    kind: LeaseKind
    reason: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, name: _Optional[str] = ..., session_id: _Optional[str] = ..., kind: _Optional[_Union[LeaseKind, str]] = ..., reason: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class RequestStopResponse(_message.Message):
    __slots__ = ("lease_count",)
    LEASE_COUNT_FIELD_NUMBER: _ClassVar[int]
    lease_count: int
    def __init__(self, lease_count: _Optional[int] = ...) -> None: ...

class ListLeasesRequest(_message.Message):
    __slots__ = ("session_id", "kind", "page_size", "page_token")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    kind: LeaseKind
    page_size: int
    page_token: str
    def __init__(self, session_id: _Optional[str] = ..., kind: _Optional[_Union[LeaseKind, str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListLeasesResponse(_message.Message):
    __slots__ = ("leases", "next_page_token")
    LEASES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    leases: _containers.RepeatedCompositeFieldContainer[Lease]
    next_page_token: str
    def __init__(self, leases: _Optional[_Iterable[_Union[Lease, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...
