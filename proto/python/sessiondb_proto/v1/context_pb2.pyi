from sessiondb_proto.v1 import items_pb2 as _items_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from sessiondb_proto.v1 import transcripts_pb2 as _transcripts_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class BuildContextRequest(_message.Message):
    __slots__ = ("session_id", "max_tokens", "system_prompt", "format", "tools", "cache_markers", "mark_bytes")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    MAX_TOKENS_FIELD_NUMBER: _ClassVar[int]
    SYSTEM_PROMPT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    TOOLS_FIELD_NUMBER: _ClassVar[int]
    CACHE_MARKERS_FIELD_NUMBER: _ClassVar[int]
    MARK_BYTES_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    max_tokens: int
    system_prompt: str
    format: _items_pb2.ItemFormat
    tools: _containers.RepeatedScalarFieldContainer[str]
    cache_markers: bool
    mark_bytes: bool
    def __init__(self, session_id: _Optional[str] = ..., max_tokens: _Optional[int] = ..., system_prompt: _Optional[str] = ..., format: _Optional[_Union[_items_pb2.ItemFormat, str]] = ..., tools: _Optional[_Iterable[str]] = ..., cache_markers: bool = ..., mark_bytes: bool = ...) -> None: ...

class Context(_message.Message):
    __slots__ = ("messages", "tokens", "omitted_count", "truncated", "unanswered_call_ids", "orphaned_message_ids", "revision", "request", "left_out", "clipped_message_ids")
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    OMITTED_COUNT_FIELD_NUMBER: _ClassVar[int]
    TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    UNANSWERED_CALL_IDS_FIELD_NUMBER: _ClassVar[int]
    ORPHANED_MESSAGE_IDS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    REQUEST_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    CLIPPED_MESSAGE_IDS_FIELD_NUMBER: _ClassVar[int]
    messages: _containers.RepeatedCompositeFieldContainer[_transcripts_pb2.Message]
    tokens: int
    omitted_count: int
    truncated: bool
    unanswered_call_ids: _containers.RepeatedScalarFieldContainer[str]
    orphaned_message_ids: _containers.RepeatedScalarFieldContainer[str]
    revision: int
    request: str
    left_out: _containers.RepeatedCompositeFieldContainer[_items_pb2.LeftOutPart]
    clipped_message_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, messages: _Optional[_Iterable[_Union[_transcripts_pb2.Message, _Mapping]]] = ..., tokens: _Optional[int] = ..., omitted_count: _Optional[int] = ..., truncated: bool = ..., unanswered_call_ids: _Optional[_Iterable[str]] = ..., orphaned_message_ids: _Optional[_Iterable[str]] = ..., revision: _Optional[int] = ..., request: _Optional[str] = ..., left_out: _Optional[_Iterable[_Union[_items_pb2.LeftOutPart, _Mapping]]] = ..., clipped_message_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class LoadHistoryRequest(_message.Message):
    __slots__ = ("session_id", "max_tokens")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    MAX_TOKENS_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    max_tokens: int
    def __init__(self, session_id: _Optional[str] = ..., max_tokens: _Optional[int] = ...) -> None: ...

class History(_message.Message):
    __slots__ = ("messages", "tokens", "compaction_used")
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    COMPACTION_USED_FIELD_NUMBER: _ClassVar[int]
    messages: _containers.RepeatedCompositeFieldContainer[_transcripts_pb2.Message]
    tokens: int
    compaction_used: bool
    def __init__(self, messages: _Optional[_Iterable[_Union[_transcripts_pb2.Message, _Mapping]]] = ..., tokens: _Optional[int] = ..., compaction_used: bool = ...) -> None: ...
