from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Savings(_message.Message):
    __slots__ = ("session_id", "start_time", "total_original_tokens", "total_delivered_tokens", "savings_percent", "by_tool")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    START_TIME_FIELD_NUMBER: _ClassVar[int]
    TOTAL_ORIGINAL_TOKENS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_DELIVERED_TOKENS_FIELD_NUMBER: _ClassVar[int]
    SAVINGS_PERCENT_FIELD_NUMBER: _ClassVar[int]
    BY_TOOL_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    start_time: _timestamp_pb2.Timestamp
    total_original_tokens: int
    total_delivered_tokens: int
    savings_percent: float
    by_tool: _containers.RepeatedCompositeFieldContainer[ToolSavings]
    def __init__(self, session_id: _Optional[str] = ..., start_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., total_original_tokens: _Optional[int] = ..., total_delivered_tokens: _Optional[int] = ..., savings_percent: _Optional[float] = ..., by_tool: _Optional[_Iterable[_Union[ToolSavings, _Mapping]]] = ...) -> None: ...

class ToolSavings(_message.Message):
    __slots__ = ("tool_name", "calls", "original_tokens", "delivered_tokens")
    TOOL_NAME_FIELD_NUMBER: _ClassVar[int]
    CALLS_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_TOKENS_FIELD_NUMBER: _ClassVar[int]
    DELIVERED_TOKENS_FIELD_NUMBER: _ClassVar[int]
    tool_name: str
    calls: int
    original_tokens: int
    delivered_tokens: int
    def __init__(self, tool_name: _Optional[str] = ..., calls: _Optional[int] = ..., original_tokens: _Optional[int] = ..., delivered_tokens: _Optional[int] = ...) -> None: ...

class RecordSavingsRequest(_message.Message):
    __slots__ = ("session_id", "tool_name", "original_tokens", "delivered_tokens", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    TOOL_NAME_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_TOKENS_FIELD_NUMBER: _ClassVar[int]
    DELIVERED_TOKENS_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    tool_name: str
    original_tokens: int
    delivered_tokens: int
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., tool_name: _Optional[str] = ..., original_tokens: _Optional[int] = ..., delivered_tokens: _Optional[int] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class GetSavingsRequest(_message.Message):
    __slots__ = ("session_id",)
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    def __init__(self, session_id: _Optional[str] = ...) -> None: ...

class ListSavingsRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListSavingsResponse(_message.Message):
    __slots__ = ("ledgers", "next_page_token")
    LEDGERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    ledgers: _containers.RepeatedCompositeFieldContainer[Savings]
    next_page_token: str
    def __init__(self, ledgers: _Optional[_Iterable[_Union[Savings, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ImportSavingsRequest(_message.Message):
    __slots__ = ("session_id", "savings", "replace", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    SAVINGS_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    savings: Savings
    replace: bool
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., savings: _Optional[_Union[Savings, _Mapping]] = ..., replace: bool = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...
