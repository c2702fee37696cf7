from google.protobuf import any_pb2 as _any_pb2
from sessiondb_proto.v1 import errors_pb2 as _errors_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class BatchRequest(_message.Message):
    __slots__ = ("requests", "independent", "fence", "request_id")
    REQUESTS_FIELD_NUMBER: _ClassVar[int]
    INDEPENDENT_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    requests: _containers.RepeatedCompositeFieldContainer[_any_pb2.Any]
    independent: bool
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, requests: _Optional[_Iterable[_Union[_any_pb2.Any, _Mapping]]] = ..., independent: bool = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class BatchResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[BatchResult]
    def __init__(self, results: _Optional[_Iterable[_Union[BatchResult, _Mapping]]] = ...) -> None: ...

class BatchResult(_message.Message):
    __slots__ = ("response", "error")
    RESPONSE_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    response: _any_pb2.Any
    error: _errors_pb2.ErrorDetail
    def __init__(self, response: _Optional[_Union[_any_pb2.Any, _Mapping]] = ..., error: _Optional[_Union[_errors_pb2.ErrorDetail, _Mapping]] = ...) -> None: ...

class GetStatsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class MeasureStatsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class SetQuotaRequest(_message.Message):
    __slots__ = ("max_bytes", "fence", "request_id")
    MAX_BYTES_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    max_bytes: int
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, max_bytes: _Optional[int] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class Stats(_message.Message):
    __slots__ = ("sessions", "messages", "tool_calls", "tool_results", "tokens", "size_bytes", "max_bytes")
    SESSIONS_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALLS_FIELD_NUMBER: _ClassVar[int]
    TOOL_RESULTS_FIELD_NUMBER: _ClassVar[int]
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    SIZE_BYTES_FIELD_NUMBER: _ClassVar[int]
    MAX_BYTES_FIELD_NUMBER: _ClassVar[int]
    sessions: int
    messages: int
    tool_calls: int
    tool_results: int
    tokens: TokenTotals
    size_bytes: int
    max_bytes: int
    def __init__(self, sessions: _Optional[int] = ..., messages: _Optional[int] = ..., tool_calls: _Optional[int] = ..., tool_results: _Optional[int] = ..., tokens: _Optional[_Union[TokenTotals, _Mapping]] = ..., size_bytes: _Optional[int] = ..., max_bytes: _Optional[int] = ...) -> None: ...

class TokenTotals(_message.Message):
    __slots__ = ("input", "output", "cache_read", "cache_creation")
    INPUT_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_FIELD_NUMBER: _ClassVar[int]
    CACHE_READ_FIELD_NUMBER: _ClassVar[int]
    CACHE_CREATION_FIELD_NUMBER: _ClassVar[int]
    input: int
    output: int
    cache_read: int
    cache_creation: int
    def __init__(self, input: _Optional[int] = ..., output: _Optional[int] = ..., cache_read: _Optional[int] = ..., cache_creation: _Optional[int] = ...) -> None: ...

class CheckRequest(_message.Message):
    __slots__ = ("all_namespaces",)
    ALL_NAMESPACES_FIELD_NUMBER: _ClassVar[int]
    all_namespaces: bool
    def __init__(self, all_namespaces: bool = ...) -> None: ...

class CheckResponse(_message.Message):
    __slots__ = ("faults", "fault_count", "checked_rows")
    FAULTS_FIELD_NUMBER: _ClassVar[int]
    FAULT_COUNT_FIELD_NUMBER: _ClassVar[int]
    CHECKED_ROWS_FIELD_NUMBER: _ClassVar[int]
    faults: _containers.RepeatedCompositeFieldContainer[Fault]
    fault_count: int
    checked_rows: int
    def __init__(self, faults: _Optional[_Iterable[_Union[Fault, _Mapping]]] = ..., fault_count: _Optional[int] = ..., checked_rows: _Optional[int] = ...) -> None: ...

class Fault(_message.Message):
    __slots__ = ("namespace", "key", "problem")
    NAMESPACE_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    namespace: str
    key: str
    problem: str
    def __init__(self, namespace: _Optional[str] = ..., key: _Optional[str] = ..., problem: _Optional[str] = ...) -> None: ...

class ReclaimRequest(_message.Message):
    __slots__ = ("fence", "request_id")
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ReclaimResponse(_message.Message):
    __slots__ = ("more",)
    MORE_FIELD_NUMBER: _ClassVar[int]
    more: bool
    def __init__(self, more: bool = ...) -> None: ...
