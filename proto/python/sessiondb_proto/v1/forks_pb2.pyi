from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from sessiondb_proto.v1 import session_pb2 as _session_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PromotionCategory(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PROMOTION_CATEGORY_UNSPECIFIED: _ClassVar[PromotionCategory]
    PROMOTION_CATEGORY_PREFERENCE: _ClassVar[PromotionCategory]
    PROMOTION_CATEGORY_DECISION: _ClassVar[PromotionCategory]
    PROMOTION_CATEGORY_PROCEDURE: _ClassVar[PromotionCategory]
    PROMOTION_CATEGORY_FACT: _ClassVar[PromotionCategory]
PROMOTION_CATEGORY_UNSPECIFIED: PromotionCategory
PROMOTION_CATEGORY_PREFERENCE: PromotionCategory
PROMOTION_CATEGORY_DECISION: PromotionCategory
PROMOTION_CATEGORY_PROCEDURE: PromotionCategory
PROMOTION_CATEGORY_FACT: PromotionCategory

class ForkFromMessageRequest(_message.Message):
    __slots__ = ("session_id", "message_id", "title", "reason", "new_session_id", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    NEW_SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    message_id: str
    title: str
    reason: str
    new_session_id: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., message_id: _Optional[str] = ..., title: _Optional[str] = ..., reason: _Optional[str] = ..., new_session_id: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ListLineageRequest(_message.Message):
    __slots__ = ("session_id", "page_size", "page_token")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    page_size: int
    page_token: str
    def __init__(self, session_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListLineageResponse(_message.Message):
    __slots__ = ("sessions", "next_page_token")
    SESSIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    sessions: _containers.RepeatedCompositeFieldContainer[_session_pb2.Session]
    next_page_token: str
    def __init__(self, sessions: _Optional[_Iterable[_Union[_session_pb2.Session, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListForkTreeRequest(_message.Message):
    __slots__ = ("session_id", "page_size", "page_token")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    page_size: int
    page_token: str
    def __init__(self, session_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListForkTreeResponse(_message.Message):
    __slots__ = ("sessions", "next_page_token")
    SESSIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    sessions: _containers.RepeatedCompositeFieldContainer[_session_pb2.Session]
    next_page_token: str
    def __init__(self, sessions: _Optional[_Iterable[_Union[_session_pb2.Session, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DetectForkPromotionCandidatesRequest(_message.Message):
    __slots__ = ("session_id", "max_candidates", "max_summary_length")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    MAX_CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    MAX_SUMMARY_LENGTH_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    max_candidates: int
    max_summary_length: int
    def __init__(self, session_id: _Optional[str] = ..., max_candidates: _Optional[int] = ..., max_summary_length: _Optional[int] = ...) -> None: ...

class DetectForkPromotionCandidatesResponse(_message.Message):
    __slots__ = ("candidates",)
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    candidates: _containers.RepeatedCompositeFieldContainer[ForkPromotionCandidate]
    def __init__(self, candidates: _Optional[_Iterable[_Union[ForkPromotionCandidate, _Mapping]]] = ...) -> None: ...

class ForkPromotionCandidate(_message.Message):
    __slots__ = ("id", "category", "summary", "message_id", "message_index", "role", "session_id", "parent_session_id", "root_session_id", "forked_from_message_id", "forked_from_index", "created_at")
    ID_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_INDEX_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PARENT_SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    ROOT_SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    FORKED_FROM_MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    FORKED_FROM_INDEX_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    id: str
    category: PromotionCategory
    summary: str
    message_id: str
    message_index: int
    role: str
    session_id: str
    parent_session_id: str
    root_session_id: str
    forked_from_message_id: str
    forked_from_index: int
    created_at: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., category: _Optional[_Union[PromotionCategory, str]] = ..., summary: _Optional[str] = ..., message_id: _Optional[str] = ..., message_index: _Optional[int] = ..., role: _Optional[str] = ..., session_id: _Optional[str] = ..., parent_session_id: _Optional[str] = ..., root_session_id: _Optional[str] = ..., forked_from_message_id: _Optional[str] = ..., forked_from_index: _Optional[int] = ..., created_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...
