from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import imports_pb2 as _imports_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from sessiondb_proto.v1 import phase_pb2 as _phase_pb2
from sessiondb_proto.v1 import transcripts_pb2 as _transcripts_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CompactionStrategy(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    COMPACTION_STRATEGY_UNSPECIFIED: _ClassVar[CompactionStrategy]
    COMPACTION_STRATEGY_CUT: _ClassVar[CompactionStrategy]
    COMPACTION_STRATEGY_SUMMARIZE: _ClassVar[CompactionStrategy]
    COMPACTION_STRATEGY_SELECTIVE: _ClassVar[CompactionStrategy]
    COMPACTION_STRATEGY_TIERED: _ClassVar[CompactionStrategy]
    COMPACTION_STRATEGY_SEMANTIC: _ClassVar[CompactionStrategy]
COMPACTION_STRATEGY_UNSPECIFIED: CompactionStrategy
COMPACTION_STRATEGY_CUT: CompactionStrategy
COMPACTION_STRATEGY_SUMMARIZE: CompactionStrategy
COMPACTION_STRATEGY_SELECTIVE: CompactionStrategy
COMPACTION_STRATEGY_TIERED: CompactionStrategy
COMPACTION_STRATEGY_SEMANTIC: CompactionStrategy

class CompactionSignals(_message.Message):
    __slots__ = ("error", "decision", "convention", "code")
    ERROR_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    CONVENTION_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    error: _containers.RepeatedScalarFieldContainer[str]
    decision: _containers.RepeatedScalarFieldContainer[str]
    convention: _containers.RepeatedScalarFieldContainer[str]
    code: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, error: _Optional[_Iterable[str]] = ..., decision: _Optional[_Iterable[str]] = ..., convention: _Optional[_Iterable[str]] = ..., code: _Optional[_Iterable[str]] = ...) -> None: ...

class CompactRequest(_message.Message):
    __slots__ = ("session_id", "strategy", "max_tokens", "keep_recent", "keep_recent_tokens", "keep_recent_fraction", "summary_instructions", "post_summary_messages", "min_messages", "preserve_patterns", "signals", "phase", "dry_run", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    STRATEGY_FIELD_NUMBER: _ClassVar[int]
    MAX_TOKENS_FIELD_NUMBER: _ClassVar[int]
    KEEP_RECENT_FIELD_NUMBER: _ClassVar[int]
    KEEP_RECENT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    KEEP_RECENT_FRACTION_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_INSTRUCTIONS_FIELD_NUMBER: _ClassVar[int]
    POST_SUMMARY_MESSAGES_FIELD_NUMBER: _ClassVar[int]
    MIN_MESSAGES_FIELD_NUMBER: _ClassVar[int]
    PRESERVE_PATTERNS_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    strategy: CompactionStrategy
    max_tokens: int
    keep_recent: int
    keep_recent_tokens: int
    keep_recent_fraction: float
    summary_instructions: str
    post_summary_messages: _containers.RepeatedCompositeFieldContainer[_transcripts_pb2.Message]
    min_messages: int
    preserve_patterns: _containers.RepeatedScalarFieldContainer[str]
    signals: CompactionSignals
    phase: _phase_pb2.Phase
    dry_run: bool
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., strategy: _Optional[_Union[CompactionStrategy, str]] = ..., max_tokens: _Optional[int] = ..., keep_recent: _Optional[int] = ..., keep_recent_tokens: _Optional[int] = ..., keep_recent_fraction: _Optional[float] = ..., summary_instructions: _Optional[str] = ..., post_summary_messages: _Optional[_Iterable[_Union[_transcripts_pb2.Message, _Mapping]]] = ..., min_messages: _Optional[int] = ..., preserve_patterns: _Optional[_Iterable[str]] = ..., signals: _Optional[_Union[CompactionSignals, _Mapping]] = ..., phase: _Optional[_Union[_phase_pb2.Phase, str]] = ..., dry_run: bool = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class CompactResult(_message.Message):
    __slots__ = ("compacted", "strategy", "original_count", "compacted_count", "final_count", "original_tokens", "final_tokens", "tokens_saved", "summary", "blocks", "preserved_count", "report", "messages", "snapshot_number", "revision", "warning")
    COMPACTED_FIELD_NUMBER: _ClassVar[int]
    STRATEGY_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_COUNT_FIELD_NUMBER: _ClassVar[int]
    COMPACTED_COUNT_FIELD_NUMBER: _ClassVar[int]
    FINAL_COUNT_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_TOKENS_FIELD_NUMBER: _ClassVar[int]
    FINAL_TOKENS_FIELD_NUMBER: _ClassVar[int]
    TOKENS_SAVED_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    BLOCKS_FIELD_NUMBER: _ClassVar[int]
    PRESERVED_COUNT_FIELD_NUMBER: _ClassVar[int]
    REPORT_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    SNAPSHOT_NUMBER_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    WARNING_FIELD_NUMBER: _ClassVar[int]
    compacted: bool
    strategy: CompactionStrategy
    original_count: int
    compacted_count: int
    final_count: int
    original_tokens: int
    final_tokens: int
    tokens_saved: int
    summary: str
    blocks: _containers.RepeatedCompositeFieldContainer[CompactedBlock]
    preserved_count: int
    report: str
    messages: _containers.RepeatedCompositeFieldContainer[_transcripts_pb2.Message]
    snapshot_number: int
    revision: int
    warning: str
    def __init__(self, compacted: bool = ..., strategy: _Optional[_Union[CompactionStrategy, str]] = ..., original_count: _Optional[int] = ..., compacted_count: _Optional[int] = ..., final_count: _Optional[int] = ..., original_tokens: _Optional[int] = ..., final_tokens: _Optional[int] = ..., tokens_saved: _Optional[int] = ..., summary: _Optional[str] = ..., blocks: _Optional[_Iterable[_Union[CompactedBlock, _Mapping]]] = ..., preserved_count: _Optional[int] = ..., report: _Optional[str] = ..., messages: _Optional[_Iterable[_Union[_transcripts_pb2.Message, _Mapping]]] = ..., snapshot_number: _Optional[int] = ..., revision: _Optional[int] = ..., warning: _Optional[str] = ...) -> None: ...

class CompactedBlock(_message.Message):
    __slots__ = ("summary", "original_count", "key_facts", "files_discussed", "tool_call_summary", "tokens_saved")
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_COUNT_FIELD_NUMBER: _ClassVar[int]
    KEY_FACTS_FIELD_NUMBER: _ClassVar[int]
    FILES_DISCUSSED_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_SUMMARY_FIELD_NUMBER: _ClassVar[int]
    TOKENS_SAVED_FIELD_NUMBER: _ClassVar[int]
    summary: str
    original_count: int
    key_facts: _containers.RepeatedScalarFieldContainer[str]
    files_discussed: _containers.RepeatedScalarFieldContainer[str]
    tool_call_summary: str
    tokens_saved: int
    def __init__(self, summary: _Optional[str] = ..., original_count: _Optional[int] = ..., key_facts: _Optional[_Iterable[str]] = ..., files_discussed: _Optional[_Iterable[str]] = ..., tool_call_summary: _Optional[str] = ..., tokens_saved: _Optional[int] = ...) -> None: ...

class PrepareCompactionRequest(_message.Message):
    __slots__ = ("session_id", "keep_recent", "keep_recent_tokens", "keep_recent_fraction")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    KEEP_RECENT_FIELD_NUMBER: _ClassVar[int]
    KEEP_RECENT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    KEEP_RECENT_FRACTION_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    keep_recent: int
    keep_recent_tokens: int
    keep_recent_fraction: float
    def __init__(self, session_id: _Optional[str] = ..., keep_recent: _Optional[int] = ..., keep_recent_tokens: _Optional[int] = ..., keep_recent_fraction: _Optional[float] = ...) -> None: ...

class PreparedCompaction(_message.Message):
    __slots__ = ("token", "messages", "previous_context", "original_count")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_CONTEXT_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_COUNT_FIELD_NUMBER: _ClassVar[int]
    token: str
    messages: _containers.RepeatedCompositeFieldContainer[_transcripts_pb2.Message]
    previous_context: str
    original_count: int
    def __init__(self, token: _Optional[str] = ..., messages: _Optional[_Iterable[_Union[_transcripts_pb2.Message, _Mapping]]] = ..., previous_context: _Optional[str] = ..., original_count: _Optional[int] = ...) -> None: ...

class CommitCompactionRequest(_message.Message):
    __slots__ = ("session_id", "token", "summary", "mode", "summary_instructions", "post_summary_messages", "phase", "dry_run", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    MODE_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_INSTRUCTIONS_FIELD_NUMBER: _ClassVar[int]
    POST_SUMMARY_MESSAGES_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    token: str
    summary: str
    mode: str
    summary_instructions: str
    post_summary_messages: _containers.RepeatedCompositeFieldContainer[_transcripts_pb2.Message]
    phase: _phase_pb2.Phase
    dry_run: bool
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., token: _Optional[str] = ..., summary: _Optional[str] = ..., mode: _Optional[str] = ..., summary_instructions: _Optional[str] = ..., post_summary_messages: _Optional[_Iterable[_Union[_transcripts_pb2.Message, _Mapping]]] = ..., phase: _Optional[_Union[_phase_pb2.Phase, str]] = ..., dry_run: bool = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class UndoCompactionRequest(_message.Message):
    __slots__ = ("session_id", "expected_revision", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_REVISION_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    expected_revision: int
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., expected_revision: _Optional[int] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class UndoCompactionResponse(_message.Message):
    __slots__ = ("message_count", "revision")
    MESSAGE_COUNT_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    message_count: int
    revision: int
    def __init__(self, message_count: _Optional[int] = ..., revision: _Optional[int] = ...) -> None: ...

class Compaction(_message.Message):
    __slots__ = ("summary_seq", "last_written_seq", "timestamp", "session_id", "replaced", "replaced_count", "summary", "is_in_log")
    SUMMARY_SEQ_FIELD_NUMBER: _ClassVar[int]
    LAST_WRITTEN_SEQ_FIELD_NUMBER: _ClassVar[int]
    TIMESTAMP_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    REPLACED_FIELD_NUMBER: _ClassVar[int]
    REPLACED_COUNT_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    IS_IN_LOG_FIELD_NUMBER: _ClassVar[int]
    summary_seq: int
    last_written_seq: int
    timestamp: _timestamp_pb2.Timestamp
    session_id: str
    replaced: _containers.RepeatedCompositeFieldContainer[_imports_pb2.SeqRange]
    replaced_count: int
    summary: str
    is_in_log: bool
    def __init__(self, summary_seq: _Optional[int] = ..., last_written_seq: _Optional[int] = ..., timestamp: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., session_id: _Optional[str] = ..., replaced: _Optional[_Iterable[_Union[_imports_pb2.SeqRange, _Mapping]]] = ..., replaced_count: _Optional[int] = ..., summary: _Optional[str] = ..., is_in_log: bool = ...) -> None: ...

class ListCompactionsRequest(_message.Message):
    __slots__ = ("session_id", "summary_seq", "page_size", "page_token")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_SEQ_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    summary_seq: int
    page_size: int
    page_token: str
    def __init__(self, session_id: _Optional[str] = ..., summary_seq: _Optional[int] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListCompactionsResponse(_message.Message):
    __slots__ = ("compactions", "next_page_token")
    COMPACTIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    compactions: _containers.RepeatedCompositeFieldContainer[Compaction]
    next_page_token: str
    def __init__(self, compactions: _Optional[_Iterable[_Union[Compaction, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class BuildCompactionSummaryRequest(_message.Message):
    __slots__ = ("messages", "summary_instructions", "previous_context")
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_INSTRUCTIONS_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_CONTEXT_FIELD_NUMBER: _ClassVar[int]
    messages: _containers.RepeatedCompositeFieldContainer[_transcripts_pb2.Message]
    summary_instructions: str
    previous_context: str
    def __init__(self, messages: _Optional[_Iterable[_Union[_transcripts_pb2.Message, _Mapping]]] = ..., summary_instructions: _Optional[str] = ..., previous_context: _Optional[str] = ...) -> None: ...

class BuildCompactionSummaryResponse(_message.Message):
    __slots__ = ("summary",)
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    summary: str
    def __init__(self, summary: _Optional[str] = ...) -> None: ...

class ScoreImportanceRequest(_message.Message):
    __slots__ = ("messages", "signals")
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    messages: _containers.RepeatedCompositeFieldContainer[_transcripts_pb2.Message]
    signals: CompactionSignals
    def __init__(self, messages: _Optional[_Iterable[_Union[_transcripts_pb2.Message, _Mapping]]] = ..., signals: _Optional[_Union[CompactionSignals, _Mapping]] = ...) -> None: ...

class ScoreImportanceResponse(_message.Message):
    __slots__ = ("importances",)
    IMPORTANCES_FIELD_NUMBER: _ClassVar[int]
    importances: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, importances: _Optional[_Iterable[float]] = ...) -> None: ...

class SummarizeBlockRequest(_message.Message):
    __slots__ = ("messages", "signals")
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    messages: _containers.RepeatedCompositeFieldContainer[_transcripts_pb2.Message]
    signals: CompactionSignals
    def __init__(self, messages: _Optional[_Iterable[_Union[_transcripts_pb2.Message, _Mapping]]] = ..., signals: _Optional[_Union[CompactionSignals, _Mapping]] = ...) -> None: ...
