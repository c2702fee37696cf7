from sessiondb_proto.v1 import costs_pb2 as _costs_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from sessiondb_proto.v1 import phase_pb2 as _phase_pb2
from sessiondb_proto.v1 import transcripts_pb2 as _transcripts_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ItemFormat(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ITEM_FORMAT_UNSPECIFIED: _ClassVar[ItemFormat]
    ITEM_FORMAT_OPENAI_CHAT: _ClassVar[ItemFormat]
    ITEM_FORMAT_OPENAI_RESPONSES: _ClassVar[ItemFormat]
    ITEM_FORMAT_ANTHROPIC: _ClassVar[ItemFormat]
    ITEM_FORMAT_GEMINI: _ClassVar[ItemFormat]
    ITEM_FORMAT_BEDROCK: _ClassVar[ItemFormat]
    ITEM_FORMAT_AI_SDK: _ClassVar[ItemFormat]
    ITEM_FORMAT_LANGCHAIN: _ClassVar[ItemFormat]
    ITEM_FORMAT_OPENAI_AGENTS_JS: _ClassVar[ItemFormat]
    ITEM_FORMAT_CLAUDE_CODE: _ClassVar[ItemFormat]
ITEM_FORMAT_UNSPECIFIED: ItemFormat
ITEM_FORMAT_OPENAI_CHAT: ItemFormat
ITEM_FORMAT_OPENAI_RESPONSES: ItemFormat
ITEM_FORMAT_ANTHROPIC: ItemFormat
ITEM_FORMAT_GEMINI: ItemFormat
ITEM_FORMAT_BEDROCK: ItemFormat
ITEM_FORMAT_AI_SDK: ItemFormat
ITEM_FORMAT_LANGCHAIN: ItemFormat
ITEM_FORMAT_OPENAI_AGENTS_JS: ItemFormat
ITEM_FORMAT_CLAUDE_CODE: ItemFormat

class LeftOutPart(_message.Message):
    __slots__ = ("message_id", "kind")
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    message_id: str
    kind: str
    def __init__(self, message_id: _Optional[str] = ..., kind: _Optional[str] = ...) -> None: ...

class AppendItemsRequest(_message.Message):
    __slots__ = ("session_id", "items", "format", "importance", "model", "service_tier", "phase", "call_costs", "skip_usage", "expected_revision", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    IMPORTANCE_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    SERVICE_TIER_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    CALL_COSTS_FIELD_NUMBER: _ClassVar[int]
    SKIP_USAGE_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_REVISION_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    items: _containers.RepeatedScalarFieldContainer[str]
    format: ItemFormat
    importance: float
    model: str
    service_tier: str
    phase: _phase_pb2.Phase
    call_costs: _containers.RepeatedCompositeFieldContainer[_costs_pb2.CallCost]
    skip_usage: bool
    expected_revision: int
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., items: _Optional[_Iterable[str]] = ..., format: _Optional[_Union[ItemFormat, str]] = ..., importance: _Optional[float] = ..., model: _Optional[str] = ..., service_tier: _Optional[str] = ..., phase: _Optional[_Union[_phase_pb2.Phase, str]] = ..., call_costs: _Optional[_Iterable[_Union[_costs_pb2.CallCost, _Mapping]]] = ..., skip_usage: bool = ..., expected_revision: _Optional[int] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class AppendItemsResponse(_message.Message):
    __slots__ = ("receipts", "revision", "usage", "remaining")
    RECEIPTS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    USAGE_FIELD_NUMBER: _ClassVar[int]
    REMAINING_FIELD_NUMBER: _ClassVar[int]
    receipts: _containers.RepeatedCompositeFieldContainer[_transcripts_pb2.MessageReceipt]
    revision: int
    usage: _costs_pb2.Usage
    remaining: _costs_pb2.RemainingBudget
    def __init__(self, receipts: _Optional[_Iterable[_Union[_transcripts_pb2.MessageReceipt, _Mapping]]] = ..., revision: _Optional[int] = ..., usage: _Optional[_Union[_costs_pb2.Usage, _Mapping]] = ..., remaining: _Optional[_Union[_costs_pb2.RemainingBudget, _Mapping]] = ...) -> None: ...

class ListItemsRequest(_message.Message):
    __slots__ = ("session_id", "format", "view", "mark_bytes", "last", "page_size", "page_token")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    MARK_BYTES_FIELD_NUMBER: _ClassVar[int]
    LAST_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    format: ItemFormat
    view: _transcripts_pb2.TranscriptView
    mark_bytes: bool
    last: int
    page_size: int
    page_token: str
    def __init__(self, session_id: _Optional[str] = ..., format: _Optional[_Union[ItemFormat, str]] = ..., view: _Optional[_Union[_transcripts_pb2.TranscriptView, str]] = ..., mark_bytes: bool = ..., last: _Optional[int] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListItemsResponse(_message.Message):
    __slots__ = ("items", "left_out", "revision", "first_index", "next_page_token")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    FIRST_INDEX_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedScalarFieldContainer[str]
    left_out: _containers.RepeatedCompositeFieldContainer[LeftOutPart]
    revision: int
    first_index: int
    next_page_token: str
    def __init__(self, items: _Optional[_Iterable[str]] = ..., left_out: _Optional[_Iterable[_Union[LeftOutPart, _Mapping]]] = ..., revision: _Optional[int] = ..., first_index: _Optional[int] = ..., next_page_token: _Optional[str] = ...) -> None: ...
