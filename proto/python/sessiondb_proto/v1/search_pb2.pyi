from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class HitSource(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    HIT_SOURCE_UNSPECIFIED: _ClassVar[HitSource]
    HIT_SOURCE_CONTENT: _ClassVar[HitSource]
    HIT_SOURCE_TOOL_CALL: _ClassVar[HitSource]
    HIT_SOURCE_THINKING: _ClassVar[HitSource]
    HIT_SOURCE_TITLE: _ClassVar[HitSource]
HIT_SOURCE_UNSPECIFIED: HitSource
HIT_SOURCE_CONTENT: HitSource
HIT_SOURCE_TOOL_CALL: HitSource
HIT_SOURCE_THINKING: HitSource
HIT_SOURCE_TITLE: HitSource

class SearchHit(_message.Message):
    __slots__ = ("session_id", "message_id", "seq", "role", "timestamp", "snippet", "match_start", "match_end", "in_tool_arguments")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    SEQ_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    TIMESTAMP_FIELD_NUMBER: _ClassVar[int]
    SNIPPET_FIELD_NUMBER: _ClassVar[int]
    MATCH_START_FIELD_NUMBER: _ClassVar[int]
    MATCH_END_FIELD_NUMBER: _ClassVar[int]
    IN_TOOL_ARGUMENTS_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    message_id: str
    seq: int
    role: str
    timestamp: _timestamp_pb2.Timestamp
    snippet: str
    match_start: int
    match_end: int
    in_tool_arguments: bool
    def __init__(self, session_id: _Optional[str] = ..., message_id: _Optional[str] = ..., seq: _Optional[int] = ..., role: _Optional[str] = ..., timestamp: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., snippet: _Optional[str] = ..., match_start: _Optional[int] = ..., match_end: _Optional[int] = ..., in_tool_arguments: bool = ...) -> None: ...

class RankedHit(_message.Message):
    __slots__ = ("session_id", "title", "seq", "score", "snippet", "matches", "source", "message_id", "role", "timestamp")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    SEQ_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SNIPPET_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    TIMESTAMP_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    title: str
    seq: int
    score: float
    snippet: str
    matches: _containers.RepeatedCompositeFieldContainer[TextRange]
    source: HitSource
    message_id: str
    role: str
    timestamp: _timestamp_pb2.Timestamp
    def __init__(self, session_id: _Optional[str] = ..., title: _Optional[str] = ..., seq: _Optional[int] = ..., score: _Optional[float] = ..., snippet: _Optional[str] = ..., matches: _Optional[_Iterable[_Union[TextRange, _Mapping]]] = ..., source: _Optional[_Union[HitSource, str]] = ..., message_id: _Optional[str] = ..., role: _Optional[str] = ..., timestamp: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class TextRange(_message.Message):
    __slots__ = ("start", "end")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ...) -> None: ...

class IndexingProgress(_message.Message):
    __slots__ = ("indexed_messages", "total_messages")
    INDEXED_MESSAGES_FIELD_NUMBER: _ClassVar[int]
    TOTAL_MESSAGES_FIELD_NUMBER: _ClassVar[int]
    indexed_messages: int
    total_messages: int
    def __init__(self, indexed_messages: _Optional[int] = ..., total_messages: _Optional[int] = ...) -> None: ...

class SearchRequest(_message.Message):
    __slots__ = ("query", "session_id", "owner", "project_id", "labels", "role", "since", "until", "one_per_session", "project", "page_size", "page_token")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    QUERY_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    ONE_PER_SESSION_FIELD_NUMBER: _ClassVar[int]
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    query: str
    session_id: str
    owner: str
    project_id: str
    labels: _containers.ScalarMap[str, str]
    role: str
    since: _timestamp_pb2.Timestamp
    until: _timestamp_pb2.Timestamp
    one_per_session: bool
    project: str
    page_size: int
    page_token: str
    def __init__(self, query: _Optional[str] = ..., session_id: _Optional[str] = ..., owner: _Optional[str] = ..., project_id: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ..., role: _Optional[str] = ..., since: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., until: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., one_per_session: bool = ..., project: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class SearchResponse(_message.Message):
    __slots__ = ("hits", "indexing", "next_page_token")
    HITS_FIELD_NUMBER: _ClassVar[int]
    INDEXING_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    hits: _containers.RepeatedCompositeFieldContainer[RankedHit]
    indexing: IndexingProgress
    next_page_token: str
    def __init__(self, hits: _Optional[_Iterable[_Union[RankedHit, _Mapping]]] = ..., indexing: _Optional[_Union[IndexingProgress, _Mapping]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class SearchMessagesRequest(_message.Message):
    __slots__ = ("query", "session_id", "owner", "page_size", "page_token")
    QUERY_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    query: str
    session_id: str
    owner: str
    page_size: int
    page_token: str
    def __init__(self, query: _Optional[str] = ..., session_id: _Optional[str] = ..., owner: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class SearchMessagesResponse(_message.Message):
    __slots__ = ("hits", "next_page_token")
    HITS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    hits: _containers.RepeatedCompositeFieldContainer[SearchHit]
    next_page_token: str
    def __init__(self, hits: _Optional[_Iterable[_Union[SearchHit, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...
