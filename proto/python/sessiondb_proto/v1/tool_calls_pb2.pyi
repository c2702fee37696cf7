from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from sessiondb_proto.v1 import phase_pb2 as _phase_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ToolCallRecord(_message.Message):
    __slots__ = ("session_id", "phase", "tool_name", "input_tokens", "output_tokens", "duration_ms", "error", "timestamp", "seq", "tool_call_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    TOOL_NAME_FIELD_NUMBER: _ClassVar[int]
    INPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    DURATION_MS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    TIMESTAMP_FIELD_NUMBER: _ClassVar[int]
    SEQ_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    phase: _phase_pb2.Phase
    tool_name: str
    input_tokens: int
    output_tokens: int
    duration_ms: int
    error: str
    timestamp: _timestamp_pb2.Timestamp
    seq: int
    tool_call_id: str
    def __init__(self, session_id: _Optional[str] = ..., phase: _Optional[_Union[_phase_pb2.Phase, str]] = ..., tool_name: _Optional[str] = ..., input_tokens: _Optional[int] = ..., output_tokens: _Optional[int] = ..., duration_ms: _Optional[int] = ..., error: _Optional[str] = ..., timestamp: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., seq: _Optional[int] = ..., tool_call_id: _Optional[str] = ...) -> None: ...

class ToolProfile(_message.Message):
    __slots__ = ("tool_name", "phase", "calls", "errors", "input_tokens", "output_tokens", "total_tokens", "duration_ms", "mean_tokens", "mean_duration_ms")
    TOOL_NAME_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    CALLS_FIELD_NUMBER: _ClassVar[int]
    ERRORS_FIELD_NUMBER: _ClassVar[int]
    INPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_TOKENS_FIELD_NUMBER: _ClassVar[int]
    DURATION_MS_FIELD_NUMBER: _ClassVar[int]
    MEAN_TOKENS_FIELD_NUMBER: _ClassVar[int]
    MEAN_DURATION_MS_FIELD_NUMBER: _ClassVar[int]
    tool_name: str
    phase: _phase_pb2.Phase
    calls: int
    errors: int
    input_tokens: int
    output_tokens: int
    total_tokens: int
    duration_ms: int
    mean_tokens: float
    mean_duration_ms: float
    def __init__(self, tool_name: _Optional[str] = ..., phase: _Optional[_Union[_phase_pb2.Phase, str]] = ..., calls: _Optional[int] = ..., errors: _Optional[int] = ..., input_tokens: _Optional[int] = ..., output_tokens: _Optional[int] = ..., total_tokens: _Optional[int] = ..., duration_ms: _Optional[int] = ..., mean_tokens: _Optional[float] = ..., mean_duration_ms: _Optional[float] = ...) -> None: ...

class PhaseBudget(_message.Message):
    __slots__ = ("phase", "tokens")
    PHASE_FIELD_NUMBER: _ClassVar[int]
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    phase: _phase_pb2.Phase
    tokens: int
    def __init__(self, phase: _Optional[_Union[_phase_pb2.Phase, str]] = ..., tokens: _Optional[int] = ...) -> None: ...

class RecordToolCallRequest(_message.Message):
    __slots__ = ("session_id", "tool_name", "tool_call_id", "phase", "input_tokens", "output_tokens", "duration_ms", "error", "timestamp", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    TOOL_NAME_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_ID_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    INPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    DURATION_MS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    TIMESTAMP_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    tool_name: str
    tool_call_id: str
    phase: _phase_pb2.Phase
    input_tokens: int
    output_tokens: int
    duration_ms: int
    error: str
    timestamp: _timestamp_pb2.Timestamp
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., tool_name: _Optional[str] = ..., tool_call_id: _Optional[str] = ..., phase: _Optional[_Union[_phase_pb2.Phase, str]] = ..., input_tokens: _Optional[int] = ..., output_tokens: _Optional[int] = ..., duration_ms: _Optional[int] = ..., error: _Optional[str] = ..., timestamp: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ListToolCallsRequest(_message.Message):
    __slots__ = ("session_id", "page_size", "page_token")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    page_size: int
    page_token: str
    def __init__(self, session_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListToolCallsResponse(_message.Message):
    __slots__ = ("records", "next_page_token")
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    records: _containers.RepeatedCompositeFieldContainer[ToolCallRecord]
    next_page_token: str
    def __init__(self, records: _Optional[_Iterable[_Union[ToolCallRecord, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListToolProfilesRequest(_message.Message):
    __slots__ = ("session_id", "page_size", "page_token")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    page_size: int
    page_token: str
    def __init__(self, session_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListToolProfilesResponse(_message.Message):
    __slots__ = ("profiles", "next_page_token")
    PROFILES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    profiles: _containers.RepeatedCompositeFieldContainer[ToolProfile]
    next_page_token: str
    def __init__(self, profiles: _Optional[_Iterable[_Union[ToolProfile, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class SplitBudgetRequest(_message.Message):
    __slots__ = ("tokens", "session_id")
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    tokens: int
    session_id: str
    def __init__(self, tokens: _Optional[int] = ..., session_id: _Optional[str] = ...) -> None: ...

class SplitBudgetResponse(_message.Message):
    __slots__ = ("phases",)
    PHASES_FIELD_NUMBER: _ClassVar[int]
    phases: _containers.RepeatedCompositeFieldContainer[PhaseBudget]
    def __init__(self, phases: _Optional[_Iterable[_Union[PhaseBudget, _Mapping]]] = ...) -> None: ...
