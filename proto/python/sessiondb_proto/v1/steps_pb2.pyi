from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import leases_pb2 as _leases_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class StepStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STEP_STATUS_UNSPECIFIED: _ClassVar[StepStatus]
    STEP_STATUS_NOT_BEGUN: _ClassVar[StepStatus]
    STEP_STATUS_RUNNING: _ClassVar[StepStatus]
    STEP_STATUS_DONE: _ClassVar[StepStatus]
    STEP_STATUS_UNKNOWN: _ClassVar[StepStatus]
    STEP_STATUS_AWAITING_APPROVAL: _ClassVar[StepStatus]
    STEP_STATUS_DENIED: _ClassVar[StepStatus]

class StepResolution(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STEP_RESOLUTION_UNSPECIFIED: _ClassVar[StepResolution]
    STEP_RESOLUTION_DONE: _ClassVar[StepResolution]
    STEP_RESOLUTION_RETRY: _ClassVar[StepResolution]
    STEP_RESOLUTION_APPROVE: _ClassVar[StepResolution]
    STEP_RESOLUTION_DENY: _ClassVar[StepResolution]
STEP_STATUS_UNSPECIFIED: StepStatus
STEP_STATUS_NOT_BEGUN: StepStatus
STEP_STATUS_RUNNING: StepStatus
STEP_STATUS_DONE: StepStatus
STEP_STATUS_UNKNOWN: StepStatus
STEP_STATUS_AWAITING_APPROVAL: StepStatus
STEP_STATUS_DENIED: StepStatus
STEP_RESOLUTION_UNSPECIFIED: StepResolution
STEP_RESOLUTION_DONE: StepResolution
STEP_RESOLUTION_RETRY: StepResolution
STEP_RESOLUTION_APPROVE: StepResolution
STEP_RESOLUTION_DENY: StepResolution

class Step(_message.Message):
    __slots__ = ("id", "status", "should_run", "lease", "name", "arguments", "result", "format", "is_error", "idempotent", "approved", "attempts", "holder", "revision", "created_at", "updated_at")
    ID_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    SHOULD_RUN_FIELD_NUMBER: _ClassVar[int]
    LEASE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ARGUMENTS_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    IS_ERROR_FIELD_NUMBER: _ClassVar[int]
    IDEMPOTENT_FIELD_NUMBER: _ClassVar[int]
    APPROVED_FIELD_NUMBER: _ClassVar[int]
    ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    HOLDER_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    UPDATED_AT_FIELD_NUMBER: _ClassVar[int]
    id: str
    status: StepStatus
    should_run: bool
    lease: _leases_pb2.Lease
    name: str
    arguments: str
    result: str
    format: str
    is_error: bool
    idempotent: bool
    approved: bool
    attempts: int
    holder: str
    revision: int
    created_at: _timestamp_pb2.Timestamp
    updated_at: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., status: _Optional[_Union[StepStatus, str]] = ..., should_run: bool = ..., lease: _Optional[_Union[_leases_pb2.Lease, _Mapping]] = ..., name: _Optional[str] = ..., arguments: _Optional[str] = ..., result: _Optional[str] = ..., format: _Optional[str] = ..., is_error: bool = ..., idempotent: bool = ..., approved: bool = ..., attempts: _Optional[int] = ..., holder: _Optional[str] = ..., revision: _Optional[int] = ..., created_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., updated_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class BeginStepRequest(_message.Message):
    __slots__ = ("session_id", "step_id", "name", "arguments", "idempotent", "needs_approval", "holder", "ttl_seconds", "wait_seconds", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ARGUMENTS_FIELD_NUMBER: _ClassVar[int]
    IDEMPOTENT_FIELD_NUMBER: _ClassVar[int]
    NEEDS_APPROVAL_FIELD_NUMBER: _ClassVar[int]
    HOLDER_FIELD_NUMBER: _ClassVar[int]
    TTL_SECONDS_FIELD_NUMBER: _ClassVar[int]
    WAIT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    step_id: str
    name: str
    arguments: str
    idempotent: bool
    needs_approval: bool
    holder: str
    ttl_seconds: float
    wait_seconds: float
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., step_id: _Optional[str] = ..., name: _Optional[str] = ..., arguments: _Optional[str] = ..., idempotent: bool = ..., needs_approval: bool = ..., holder: _Optional[str] = ..., ttl_seconds: _Optional[float] = ..., wait_seconds: _Optional[float] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class FinishStepRequest(_message.Message):
    __slots__ = ("session_id", "step_id", "result", "format", "is_error", "lease", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    IS_ERROR_FIELD_NUMBER: _ClassVar[int]
    LEASE_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    step_id: str
    result: str
    format: str
    is_error: bool
    lease: _leases_pb2.Lease
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., step_id: _Optional[str] = ..., result: _Optional[str] = ..., format: _Optional[str] = ..., is_error: bool = ..., lease: _Optional[_Union[_leases_pb2.Lease, _Mapping]] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ResolveStepRequest(_message.Message):
    __slots__ = ("session_id", "step_id", "resolution", "result", "format", "is_error", "expected_revision", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    IS_ERROR_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_REVISION_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    step_id: str
    resolution: StepResolution
    result: str
    format: str
    is_error: bool
    expected_revision: int
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., step_id: _Optional[str] = ..., resolution: _Optional[_Union[StepResolution, str]] = ..., result: _Optional[str] = ..., format: _Optional[str] = ..., is_error: bool = ..., expected_revision: _Optional[int] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class GetStepRequest(_message.Message):
    __slots__ = ("session_id", "step_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    STEP_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    step_id: str
    def __init__(self, session_id: _Optional[str] = ..., step_id: _Optional[str] = ...) -> None: ...

class ListStepsRequest(_message.Message):
    __slots__ = ("session_id", "open_only", "statuses", "page_size", "page_token")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    OPEN_ONLY_FIELD_NUMBER: _ClassVar[int]
    STATUSES_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    open_only: bool
    statuses: _containers.RepeatedScalarFieldContainer[StepStatus]
    page_size: int
    page_token: str
    def __init__(self, session_id: _Optional[str] = ..., open_only: bool = ..., statuses: _Optional[_Iterable[_Union[StepStatus, str]]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListStepsResponse(_message.Message):
    __slots__ = ("steps", "next_page_token")
    STEPS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    steps: _containers.RepeatedCompositeFieldContainer[Step]
    next_page_token: str
    def __init__(self, steps: _Optional[_Iterable[_Union[Step, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...
