from google.protobuf import field_mask_pb2 as _field_mask_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Confidence(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CONFIDENCE_UNSPECIFIED: _ClassVar[Confidence]
    CONFIDENCE_LOW: _ClassVar[Confidence]
    CONFIDENCE_MEDIUM: _ClassVar[Confidence]
    CONFIDENCE_HIGH: _ClassVar[Confidence]

class DeliveryStrategy(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    DELIVERY_STRATEGY_UNSPECIFIED: _ClassVar[DeliveryStrategy]
    DELIVERY_STRATEGY_FULL_FRESH: _ClassVar[DeliveryStrategy]
    DELIVERY_STRATEGY_ESCALATED_FULL: _ClassVar[DeliveryStrategy]
    DELIVERY_STRATEGY_SESSION_SIGNATURE: _ClassVar[DeliveryStrategy]
    DELIVERY_STRATEGY_SHA_POINTER: _ClassVar[DeliveryStrategy]
    DELIVERY_STRATEGY_SEMANTIC_DELTA: _ClassVar[DeliveryStrategy]

class SymbolForm(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SYMBOL_FORM_UNSPECIFIED: _ClassVar[SymbolForm]
    SYMBOL_FORM_FULL: _ClassVar[SymbolForm]
    SYMBOL_FORM_SIGNATURE: _ClassVar[SymbolForm]
    SYMBOL_FORM_REFERENCE: _ClassVar[SymbolForm]
CONFIDENCE_UNSPECIFIED: Confidence
CONFIDENCE_LOW: Confidence
CONFIDENCE_MEDIUM: Confidence
CONFIDENCE_HIGH: Confidence
DELIVERY_STRATEGY_UNSPECIFIED: DeliveryStrategy
DELIVERY_STRATEGY_FULL_FRESH: DeliveryStrategy
DELIVERY_STRATEGY_ESCALATED_FULL: DeliveryStrategy
DELIVERY_STRATEGY_SESSION_SIGNATURE: DeliveryStrategy
DELIVERY_STRATEGY_SHA_POINTER: DeliveryStrategy
DELIVERY_STRATEGY_SEMANTIC_DELTA: DeliveryStrategy
SYMBOL_FORM_UNSPECIFIED: SymbolForm
SYMBOL_FORM_FULL: SymbolForm
SYMBOL_FORM_SIGNATURE: SymbolForm
SYMBOL_FORM_REFERENCE: SymbolForm

class Tracker(_message.Message):
    __slots__ = ("file_count", "max_files")
    FILE_COUNT_FIELD_NUMBER: _ClassVar[int]
    MAX_FILES_FIELD_NUMBER: _ClassVar[int]
    file_count: int
    max_files: int
    def __init__(self, file_count: _Optional[int] = ..., max_files: _Optional[int] = ...) -> None: ...

class TrackedFile(_message.Message):
    __slots__ = ("path", "content_hash", "token_distance_at_send", "context_used_at_send", "disclosure_level", "access_count", "symbol_hashes")
    class SymbolHashesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    PATH_FIELD_NUMBER: _ClassVar[int]
    CONTENT_HASH_FIELD_NUMBER: _ClassVar[int]
    TOKEN_DISTANCE_AT_SEND_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_USED_AT_SEND_FIELD_NUMBER: _ClassVar[int]
    DISCLOSURE_LEVEL_FIELD_NUMBER: _ClassVar[int]
    ACCESS_COUNT_FIELD_NUMBER: _ClassVar[int]
    SYMBOL_HASHES_FIELD_NUMBER: _ClassVar[int]
    path: str
    content_hash: str
    token_distance_at_send: int
    context_used_at_send: int
    disclosure_level: str
    access_count: int
    symbol_hashes: _containers.ScalarMap[str, str]
    def __init__(self, path: _Optional[str] = ..., content_hash: _Optional[str] = ..., token_distance_at_send: _Optional[int] = ..., context_used_at_send: _Optional[int] = ..., disclosure_level: _Optional[str] = ..., access_count: _Optional[int] = ..., symbol_hashes: _Optional[_Mapping[str, str]] = ...) -> None: ...

class FileLookup(_message.Message):
    __slots__ = ("found", "hash_matches", "file")
    FOUND_FIELD_NUMBER: _ClassVar[int]
    HASH_MATCHES_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    found: bool
    hash_matches: bool
    file: TrackedFile
    def __init__(self, found: bool = ..., hash_matches: bool = ..., file: _Optional[_Union[TrackedFile, _Mapping]] = ...) -> None: ...

class FileSymbol(_message.Message):
    __slots__ = ("key", "hash", "start_byte", "end_byte")
    KEY_FIELD_NUMBER: _ClassVar[int]
    HASH_FIELD_NUMBER: _ClassVar[int]
    START_BYTE_FIELD_NUMBER: _ClassVar[int]
    END_BYTE_FIELD_NUMBER: _ClassVar[int]
    key: str
    hash: str
    start_byte: int
    end_byte: int
    def __init__(self, key: _Optional[str] = ..., hash: _Optional[str] = ..., start_byte: _Optional[int] = ..., end_byte: _Optional[int] = ...) -> None: ...

class DeliveryDecision(_message.Message):
    __slots__ = ("strategy", "confidence", "pointer", "unchanged_symbols", "symbol_form", "original_tokens")
    STRATEGY_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    POINTER_FIELD_NUMBER: _ClassVar[int]
    UNCHANGED_SYMBOLS_FIELD_NUMBER: _ClassVar[int]
    SYMBOL_FORM_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_TOKENS_FIELD_NUMBER: _ClassVar[int]
    strategy: DeliveryStrategy
    confidence: Confidence
    pointer: str
    unchanged_symbols: _containers.RepeatedScalarFieldContainer[str]
    symbol_form: SymbolForm
    original_tokens: int
    def __init__(self, strategy: _Optional[_Union[DeliveryStrategy, str]] = ..., confidence: _Optional[_Union[Confidence, str]] = ..., pointer: _Optional[str] = ..., unchanged_symbols: _Optional[_Iterable[str]] = ..., symbol_form: _Optional[_Union[SymbolForm, str]] = ..., original_tokens: _Optional[int] = ...) -> None: ...

class DecideDeliveryRequest(_message.Message):
    __slots__ = ("session_id", "path", "content_hash", "size_bytes", "symbols", "context_used", "context_window", "model", "pointer_bytes", "signature_bytes")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    CONTENT_HASH_FIELD_NUMBER: _ClassVar[int]
    SIZE_BYTES_FIELD_NUMBER: _ClassVar[int]
    SYMBOLS_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_USED_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_WINDOW_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    POINTER_BYTES_FIELD_NUMBER: _ClassVar[int]
    SIGNATURE_BYTES_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    path: str
    content_hash: str
    size_bytes: int
    symbols: _containers.RepeatedCompositeFieldContainer[FileSymbol]
    context_used: int
    context_window: int
    model: str
    pointer_bytes: int
    signature_bytes: int
    def __init__(self, session_id: _Optional[str] = ..., path: _Optional[str] = ..., content_hash: _Optional[str] = ..., size_bytes: _Optional[int] = ..., symbols: _Optional[_Iterable[_Union[FileSymbol, _Mapping]]] = ..., context_used: _Optional[int] = ..., context_window: _Optional[int] = ..., model: _Optional[str] = ..., pointer_bytes: _Optional[int] = ..., signature_bytes: _Optional[int] = ...) -> None: ...

class RecordDeliveryRequest(_message.Message):
    __slots__ = ("session_id", "path", "content_hash", "strategy", "original_tokens", "delivered_tokens", "tool_name", "context_used", "symbols", "partial", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    CONTENT_HASH_FIELD_NUMBER: _ClassVar[int]
    STRATEGY_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_TOKENS_FIELD_NUMBER: _ClassVar[int]
    DELIVERED_TOKENS_FIELD_NUMBER: _ClassVar[int]
    TOOL_NAME_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_USED_FIELD_NUMBER: _ClassVar[int]
    SYMBOLS_FIELD_NUMBER: _ClassVar[int]
    PARTIAL_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    path: str
    content_hash: str
    strategy: DeliveryStrategy
    original_tokens: int
    delivered_tokens: int
    tool_name: str
    context_used: int
    symbols: _containers.RepeatedCompositeFieldContainer[FileSymbol]
    partial: bool
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., path: _Optional[str] = ..., content_hash: _Optional[str] = ..., strategy: _Optional[_Union[DeliveryStrategy, str]] = ..., original_tokens: _Optional[int] = ..., delivered_tokens: _Optional[int] = ..., tool_name: _Optional[str] = ..., context_used: _Optional[int] = ..., symbols: _Optional[_Iterable[_Union[FileSymbol, _Mapping]]] = ..., partial: bool = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class EstimateConfidenceRequest(_message.Message):
    __slots__ = ("tokens_since", "context_window", "model")
    TOKENS_SINCE_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_WINDOW_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    tokens_since: int
    context_window: int
    model: str
    def __init__(self, tokens_since: _Optional[int] = ..., context_window: _Optional[int] = ..., model: _Optional[str] = ...) -> None: ...

class EstimateConfidenceResponse(_message.Message):
    __slots__ = ("confidence", "context_window")
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_WINDOW_FIELD_NUMBER: _ClassVar[int]
    confidence: Confidence
    context_window: int
    def __init__(self, confidence: _Optional[_Union[Confidence, str]] = ..., context_window: _Optional[int] = ...) -> None: ...

class TrackFileRequest(_message.Message):
    __slots__ = ("session_id", "path", "content_hash", "token_distance_at_send", "disclosure_level", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    CONTENT_HASH_FIELD_NUMBER: _ClassVar[int]
    TOKEN_DISTANCE_AT_SEND_FIELD_NUMBER: _ClassVar[int]
    DISCLOSURE_LEVEL_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    path: str
    content_hash: str
    token_distance_at_send: int
    disclosure_level: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., path: _Optional[str] = ..., content_hash: _Optional[str] = ..., token_distance_at_send: _Optional[int] = ..., disclosure_level: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class UpdateTrackedFileRequest(_message.Message):
    __slots__ = ("session_id", "path", "context_used_at_send", "symbol_hashes", "update_mask", "fence", "request_id")
    class SymbolHashesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_USED_AT_SEND_FIELD_NUMBER: _ClassVar[int]
    SYMBOL_HASHES_FIELD_NUMBER: _ClassVar[int]
    UPDATE_MASK_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    path: str
    context_used_at_send: int
    symbol_hashes: _containers.ScalarMap[str, str]
    update_mask: _field_mask_pb2.FieldMask
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., path: _Optional[str] = ..., context_used_at_send: _Optional[int] = ..., symbol_hashes: _Optional[_Mapping[str, str]] = ..., update_mask: _Optional[_Union[_field_mask_pb2.FieldMask, _Mapping]] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class LookupFileRequest(_message.Message):
    __slots__ = ("session_id", "path", "content_hash", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    CONTENT_HASH_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    path: str
    content_hash: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., path: _Optional[str] = ..., content_hash: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class PeekFileRequest(_message.Message):
    __slots__ = ("session_id", "path", "content_hash")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    CONTENT_HASH_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    path: str
    content_hash: str
    def __init__(self, session_id: _Optional[str] = ..., path: _Optional[str] = ..., content_hash: _Optional[str] = ...) -> None: ...

class ListTrackedFilesRequest(_message.Message):
    __slots__ = ("session_id", "limit", "page_size", "page_token")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    limit: int
    page_size: int
    page_token: str
    def __init__(self, session_id: _Optional[str] = ..., limit: _Optional[int] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListTrackedFilesResponse(_message.Message):
    __slots__ = ("files", "next_page_token")
    FILES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    files: _containers.RepeatedCompositeFieldContainer[TrackedFile]
    next_page_token: str
    def __init__(self, files: _Optional[_Iterable[_Union[TrackedFile, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetTrackerRequest(_message.Message):
    __slots__ = ("session_id",)
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    def __init__(self, session_id: _Optional[str] = ...) -> None: ...

class ResizeTrackerRequest(_message.Message):
    __slots__ = ("session_id", "max_files", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    MAX_FILES_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    max_files: int
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., max_files: _Optional[int] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ResetTrackerRequest(_message.Message):
    __slots__ = ("session_id", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ImportTrackerRequest(_message.Message):
    __slots__ = ("session_id", "files", "replace", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    files: _containers.RepeatedCompositeFieldContainer[TrackedFile]
    replace: bool
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., files: _Optional[_Iterable[_Union[TrackedFile, _Mapping]]] = ..., replace: bool = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...
