from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Insight(_message.Message):
    __slots__ = ("id", "content", "category", "language", "confidence", "success_count", "created_at", "last_used_at")
    ID_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    SUCCESS_COUNT_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    LAST_USED_AT_FIELD_NUMBER: _ClassVar[int]
    id: str
    content: str
    category: str
    language: str
    confidence: float
    success_count: int
    created_at: _timestamp_pb2.Timestamp
    last_used_at: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., content: _Optional[str] = ..., category: _Optional[str] = ..., language: _Optional[str] = ..., confidence: _Optional[float] = ..., success_count: _Optional[int] = ..., created_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., last_used_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Convention(_message.Message):
    __slots__ = ("id", "rule", "examples", "source", "confidence", "applied_count")
    ID_FIELD_NUMBER: _ClassVar[int]
    RULE_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    APPLIED_COUNT_FIELD_NUMBER: _ClassVar[int]
    id: str
    rule: str
    examples: _containers.RepeatedScalarFieldContainer[str]
    source: str
    confidence: float
    applied_count: int
    def __init__(self, id: _Optional[str] = ..., rule: _Optional[str] = ..., examples: _Optional[_Iterable[str]] = ..., source: _Optional[str] = ..., confidence: _Optional[float] = ..., applied_count: _Optional[int] = ...) -> None: ...

class FailurePattern(_message.Message):
    __slots__ = ("id", "pattern", "context", "resolution", "language", "occurrences", "last_seen_at")
    ID_FIELD_NUMBER: _ClassVar[int]
    PATTERN_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    OCCURRENCES_FIELD_NUMBER: _ClassVar[int]
    LAST_SEEN_AT_FIELD_NUMBER: _ClassVar[int]
    id: str
    pattern: str
    context: str
    resolution: str
    language: str
    occurrences: int
    last_seen_at: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., pattern: _Optional[str] = ..., context: _Optional[str] = ..., resolution: _Optional[str] = ..., language: _Optional[str] = ..., occurrences: _Optional[int] = ..., last_seen_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Lessons(_message.Message):
    __slots__ = ("insights", "conventions", "failure_patterns")
    INSIGHTS_FIELD_NUMBER: _ClassVar[int]
    CONVENTIONS_FIELD_NUMBER: _ClassVar[int]
    FAILURE_PATTERNS_FIELD_NUMBER: _ClassVar[int]
    insights: _containers.RepeatedCompositeFieldContainer[Insight]
    conventions: _containers.RepeatedCompositeFieldContainer[Convention]
    failure_patterns: _containers.RepeatedCompositeFieldContainer[FailurePattern]
    def __init__(self, insights: _Optional[_Iterable[_Union[Insight, _Mapping]]] = ..., conventions: _Optional[_Iterable[_Union[Convention, _Mapping]]] = ..., failure_patterns: _Optional[_Iterable[_Union[FailurePattern, _Mapping]]] = ...) -> None: ...

class LessonStats(_message.Message):
    __slots__ = ("scope", "insight_count", "convention_count", "failure_count", "avg_confidence")
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    INSIGHT_COUNT_FIELD_NUMBER: _ClassVar[int]
    CONVENTION_COUNT_FIELD_NUMBER: _ClassVar[int]
    FAILURE_COUNT_FIELD_NUMBER: _ClassVar[int]
    AVG_CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    scope: str
    insight_count: int
    convention_count: int
    failure_count: int
    avg_confidence: float
    def __init__(self, scope: _Optional[str] = ..., insight_count: _Optional[int] = ..., convention_count: _Optional[int] = ..., failure_count: _Optional[int] = ..., avg_confidence: _Optional[float] = ...) -> None: ...

class RelevantInsight(_message.Message):
    __slots__ = ("insight", "score")
    INSIGHT_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    insight: Insight
    score: float
    def __init__(self, insight: _Optional[_Union[Insight, _Mapping]] = ..., score: _Optional[float] = ...) -> None: ...

class SessionPrimer(_message.Message):
    __slots__ = ("text", "tokens", "omitted_count")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    OMITTED_COUNT_FIELD_NUMBER: _ClassVar[int]
    text: str
    tokens: int
    omitted_count: int
    def __init__(self, text: _Optional[str] = ..., tokens: _Optional[int] = ..., omitted_count: _Optional[int] = ...) -> None: ...

class LearnFromOutcomeRequest(_message.Message):
    __slots__ = ("task", "approach", "success", "tools_used", "files_modified", "scope", "fence", "request_id")
    TASK_FIELD_NUMBER: _ClassVar[int]
    APPROACH_FIELD_NUMBER: _ClassVar[int]
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    TOOLS_USED_FIELD_NUMBER: _ClassVar[int]
    FILES_MODIFIED_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    task: str
    approach: str
    success: bool
    tools_used: _containers.RepeatedScalarFieldContainer[str]
    files_modified: _containers.RepeatedScalarFieldContainer[str]
    scope: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, task: _Optional[str] = ..., approach: _Optional[str] = ..., success: bool = ..., tools_used: _Optional[_Iterable[str]] = ..., files_modified: _Optional[_Iterable[str]] = ..., scope: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class LearnFromOutcomeResponse(_message.Message):
    __slots__ = ("insight", "failure_pattern")
    INSIGHT_FIELD_NUMBER: _ClassVar[int]
    FAILURE_PATTERN_FIELD_NUMBER: _ClassVar[int]
    insight: Insight
    failure_pattern: FailurePattern
    def __init__(self, insight: _Optional[_Union[Insight, _Mapping]] = ..., failure_pattern: _Optional[_Union[FailurePattern, _Mapping]] = ...) -> None: ...

class LearnConventionRequest(_message.Message):
    __slots__ = ("rule", "examples", "source", "scope", "fence", "request_id")
    RULE_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    rule: str
    examples: _containers.RepeatedScalarFieldContainer[str]
    source: str
    scope: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, rule: _Optional[str] = ..., examples: _Optional[_Iterable[str]] = ..., source: _Optional[str] = ..., scope: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class RecordFailureRequest(_message.Message):
    __slots__ = ("pattern", "context", "resolution", "scope", "fence", "request_id")
    PATTERN_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    pattern: str
    context: str
    resolution: str
    scope: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, pattern: _Optional[str] = ..., context: _Optional[str] = ..., resolution: _Optional[str] = ..., scope: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ListRelevantInsightsRequest(_message.Message):
    __slots__ = ("task", "limit", "include_unrelated", "scope", "page_size", "page_token")
    TASK_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_UNRELATED_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    task: str
    limit: int
    include_unrelated: bool
    scope: str
    page_size: int
    page_token: str
    def __init__(self, task: _Optional[str] = ..., limit: _Optional[int] = ..., include_unrelated: bool = ..., scope: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListRelevantInsightsResponse(_message.Message):
    __slots__ = ("insights", "next_page_token")
    INSIGHTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    insights: _containers.RepeatedCompositeFieldContainer[RelevantInsight]
    next_page_token: str
    def __init__(self, insights: _Optional[_Iterable[_Union[RelevantInsight, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListConventionsRequest(_message.Message):
    __slots__ = ("scope", "page_size", "page_token")
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    scope: str
    page_size: int
    page_token: str
    def __init__(self, scope: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListConventionsResponse(_message.Message):
    __slots__ = ("conventions", "next_page_token")
    CONVENTIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    conventions: _containers.RepeatedCompositeFieldContainer[Convention]
    next_page_token: str
    def __init__(self, conventions: _Optional[_Iterable[_Union[Convention, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListFailureResolutionsRequest(_message.Message):
    __slots__ = ("error_message", "scope", "page_size", "page_token")
    ERROR_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    error_message: str
    scope: str
    page_size: int
    page_token: str
    def __init__(self, error_message: _Optional[str] = ..., scope: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListFailureResolutionsResponse(_message.Message):
    __slots__ = ("failure_patterns", "next_page_token")
    FAILURE_PATTERNS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    failure_patterns: _containers.RepeatedCompositeFieldContainer[FailurePattern]
    next_page_token: str
    def __init__(self, failure_patterns: _Optional[_Iterable[_Union[FailurePattern, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class BuildSessionPrimerRequest(_message.Message):
    __slots__ = ("task", "include_unrelated", "max_tokens", "scope")
    TASK_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_UNRELATED_FIELD_NUMBER: _ClassVar[int]
    MAX_TOKENS_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    task: str
    include_unrelated: bool
    max_tokens: int
    scope: str
    def __init__(self, task: _Optional[str] = ..., include_unrelated: bool = ..., max_tokens: _Optional[int] = ..., scope: _Optional[str] = ...) -> None: ...

class DecayLessonsRequest(_message.Message):
    __slots__ = ("factor", "min_idle_seconds", "scope", "fence", "request_id")
    FACTOR_FIELD_NUMBER: _ClassVar[int]
    MIN_IDLE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    factor: float
    min_idle_seconds: float
    scope: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, factor: _Optional[float] = ..., min_idle_seconds: _Optional[float] = ..., scope: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class GetLessonStatsRequest(_message.Message):
    __slots__ = ("scope",)
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    scope: str
    def __init__(self, scope: _Optional[str] = ...) -> None: ...

class ListLessonScopesRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListLessonScopesResponse(_message.Message):
    __slots__ = ("scopes", "next_page_token")
    SCOPES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    scopes: _containers.RepeatedCompositeFieldContainer[LessonStats]
    next_page_token: str
    def __init__(self, scopes: _Optional[_Iterable[_Union[LessonStats, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ExportLessonsRequest(_message.Message):
    __slots__ = ("scope",)
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    scope: str
    def __init__(self, scope: _Optional[str] = ...) -> None: ...

class ImportLessonsRequest(_message.Message):
    __slots__ = ("lessons", "replace", "scope", "fence", "request_id")
    LESSONS_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    lessons: Lessons
    replace: bool
    scope: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, lessons: _Optional[_Union[Lessons, _Mapping]] = ..., replace: bool = ..., scope: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...
