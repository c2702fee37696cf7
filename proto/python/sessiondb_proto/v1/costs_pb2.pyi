from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from sessiondb_proto.v1 import phase_pb2 as _phase_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SpendGrouping(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SPEND_GROUPING_UNSPECIFIED: _ClassVar[SpendGrouping]
    SPEND_GROUPING_DAY: _ClassVar[SpendGrouping]
    SPEND_GROUPING_MODEL: _ClassVar[SpendGrouping]
    SPEND_GROUPING_DAY_AND_MODEL: _ClassVar[SpendGrouping]
    SPEND_GROUPING_PHASE: _ClassVar[SpendGrouping]
    SPEND_GROUPING_SESSION: _ClassVar[SpendGrouping]
    SPEND_GROUPING_CALL: _ClassVar[SpendGrouping]
    SPEND_GROUPING_OWNER: _ClassVar[SpendGrouping]
SPEND_GROUPING_UNSPECIFIED: SpendGrouping
SPEND_GROUPING_DAY: SpendGrouping
SPEND_GROUPING_MODEL: SpendGrouping
SPEND_GROUPING_DAY_AND_MODEL: SpendGrouping
SPEND_GROUPING_PHASE: SpendGrouping
SPEND_GROUPING_SESSION: SpendGrouping
SPEND_GROUPING_CALL: SpendGrouping
SPEND_GROUPING_OWNER: SpendGrouping

class Usage(_message.Message):
    __slots__ = ("calls", "input_tokens", "output_tokens", "cache_read_tokens", "cache_write_5m_tokens", "cache_write_1h_tokens", "total_tokens", "cost_nano_usd", "cost_usd", "unpriced_calls")
    CALLS_FIELD_NUMBER: _ClassVar[int]
    INPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    CACHE_READ_TOKENS_FIELD_NUMBER: _ClassVar[int]
    CACHE_WRITE_5M_TOKENS_FIELD_NUMBER: _ClassVar[int]
    CACHE_WRITE_1H_TOKENS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_TOKENS_FIELD_NUMBER: _ClassVar[int]
    COST_NANO_USD_FIELD_NUMBER: _ClassVar[int]
    COST_USD_FIELD_NUMBER: _ClassVar[int]
    UNPRICED_CALLS_FIELD_NUMBER: _ClassVar[int]
    calls: int
    input_tokens: int
    output_tokens: int
    cache_read_tokens: int
    cache_write_5m_tokens: int
    cache_write_1h_tokens: int
    total_tokens: int
    cost_nano_usd: int
    cost_usd: float
    unpriced_calls: int
    def __init__(self, calls: _Optional[int] = ..., input_tokens: _Optional[int] = ..., output_tokens: _Optional[int] = ..., cache_read_tokens: _Optional[int] = ..., cache_write_5m_tokens: _Optional[int] = ..., cache_write_1h_tokens: _Optional[int] = ..., total_tokens: _Optional[int] = ..., cost_nano_usd: _Optional[int] = ..., cost_usd: _Optional[float] = ..., unpriced_calls: _Optional[int] = ...) -> None: ...

class Cost(_message.Message):
    __slots__ = ("session_id", "total_tokens", "total_cost_usd", "own", "with_subagents", "by_phase", "budget", "remaining", "summary")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    TOTAL_TOKENS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_COST_USD_FIELD_NUMBER: _ClassVar[int]
    OWN_FIELD_NUMBER: _ClassVar[int]
    WITH_SUBAGENTS_FIELD_NUMBER: _ClassVar[int]
    BY_PHASE_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    REMAINING_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    total_tokens: int
    total_cost_usd: float
    own: Usage
    with_subagents: Usage
    by_phase: _containers.RepeatedCompositeFieldContainer[PhaseUsage]
    budget: Budget
    remaining: RemainingBudget
    summary: str
    def __init__(self, session_id: _Optional[str] = ..., total_tokens: _Optional[int] = ..., total_cost_usd: _Optional[float] = ..., own: _Optional[_Union[Usage, _Mapping]] = ..., with_subagents: _Optional[_Union[Usage, _Mapping]] = ..., by_phase: _Optional[_Iterable[_Union[PhaseUsage, _Mapping]]] = ..., budget: _Optional[_Union[Budget, _Mapping]] = ..., remaining: _Optional[_Union[RemainingBudget, _Mapping]] = ..., summary: _Optional[str] = ...) -> None: ...

class PhaseUsage(_message.Message):
    __slots__ = ("phase", "usage", "share")
    PHASE_FIELD_NUMBER: _ClassVar[int]
    USAGE_FIELD_NUMBER: _ClassVar[int]
    SHARE_FIELD_NUMBER: _ClassVar[int]
    phase: _phase_pb2.Phase
    usage: Usage
    share: float
    def __init__(self, phase: _Optional[_Union[_phase_pb2.Phase, str]] = ..., usage: _Optional[_Union[Usage, _Mapping]] = ..., share: _Optional[float] = ...) -> None: ...

class Budget(_message.Message):
    __slots__ = ("max_tokens", "max_cost_nano_usd", "max_cost_usd")
    MAX_TOKENS_FIELD_NUMBER: _ClassVar[int]
    MAX_COST_NANO_USD_FIELD_NUMBER: _ClassVar[int]
    MAX_COST_USD_FIELD_NUMBER: _ClassVar[int]
    max_tokens: int
    max_cost_nano_usd: int
    max_cost_usd: float
    def __init__(self, max_tokens: _Optional[int] = ..., max_cost_nano_usd: _Optional[int] = ..., max_cost_usd: _Optional[float] = ...) -> None: ...

class RemainingBudget(_message.Message):
    __slots__ = ("tokens", "cost_nano_usd", "cost_usd", "exceeded")
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    COST_NANO_USD_FIELD_NUMBER: _ClassVar[int]
    COST_USD_FIELD_NUMBER: _ClassVar[int]
    EXCEEDED_FIELD_NUMBER: _ClassVar[int]
    tokens: int
    cost_nano_usd: int
    cost_usd: float
    exceeded: bool
    def __init__(self, tokens: _Optional[int] = ..., cost_nano_usd: _Optional[int] = ..., cost_usd: _Optional[float] = ..., exceeded: bool = ...) -> None: ...

class Spend(_message.Message):
    __slots__ = ("day", "model", "phase", "session_id", "usage", "call_id", "owner", "top_session_id")
    DAY_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    USAGE_FIELD_NUMBER: _ClassVar[int]
    CALL_ID_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    TOP_SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    day: str
    model: str
    phase: _phase_pb2.Phase
    session_id: str
    usage: Usage
    call_id: str
    owner: str
    top_session_id: str
    def __init__(self, day: _Optional[str] = ..., model: _Optional[str] = ..., phase: _Optional[_Union[_phase_pb2.Phase, str]] = ..., session_id: _Optional[str] = ..., usage: _Optional[_Union[Usage, _Mapping]] = ..., call_id: _Optional[str] = ..., owner: _Optional[str] = ..., top_session_id: _Optional[str] = ...) -> None: ...

class RecordUsageRequest(_message.Message):
    __slots__ = ("session_id", "call_id", "model", "phase", "input_tokens", "output_tokens", "cache_read_tokens", "cache_write_5m_tokens", "cache_write_1h_tokens", "cost_usd", "cost_nano_usd", "timestamp", "usage", "format", "service_tier", "call_costs", "former_call_id", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    CALL_ID_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    INPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    CACHE_READ_TOKENS_FIELD_NUMBER: _ClassVar[int]
    CACHE_WRITE_5M_TOKENS_FIELD_NUMBER: _ClassVar[int]
    CACHE_WRITE_1H_TOKENS_FIELD_NUMBER: _ClassVar[int]
    COST_USD_FIELD_NUMBER: _ClassVar[int]
    COST_NANO_USD_FIELD_NUMBER: _ClassVar[int]
    TIMESTAMP_FIELD_NUMBER: _ClassVar[int]
    USAGE_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    SERVICE_TIER_FIELD_NUMBER: _ClassVar[int]
    CALL_COSTS_FIELD_NUMBER: _ClassVar[int]
    FORMER_CALL_ID_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    call_id: str
    model: str
    phase: _phase_pb2.Phase
    input_tokens: int
    output_tokens: int
    cache_read_tokens: int
    cache_write_5m_tokens: int
    cache_write_1h_tokens: int
    cost_usd: float
    cost_nano_usd: int
    timestamp: _timestamp_pb2.Timestamp
    usage: str
    format: str
    service_tier: str
    call_costs: _containers.RepeatedCompositeFieldContainer[CallCost]
    former_call_id: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., call_id: _Optional[str] = ..., model: _Optional[str] = ..., phase: _Optional[_Union[_phase_pb2.Phase, str]] = ..., input_tokens: _Optional[int] = ..., output_tokens: _Optional[int] = ..., cache_read_tokens: _Optional[int] = ..., cache_write_5m_tokens: _Optional[int] = ..., cache_write_1h_tokens: _Optional[int] = ..., cost_usd: _Optional[float] = ..., cost_nano_usd: _Optional[int] = ..., timestamp: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., usage: _Optional[str] = ..., format: _Optional[str] = ..., service_tier: _Optional[str] = ..., call_costs: _Optional[_Iterable[_Union[CallCost, _Mapping]]] = ..., former_call_id: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class CallCost(_message.Message):
    __slots__ = ("index", "total_tokens", "cost_nano_usd")
    INDEX_FIELD_NUMBER: _ClassVar[int]
    TOTAL_TOKENS_FIELD_NUMBER: _ClassVar[int]
    COST_NANO_USD_FIELD_NUMBER: _ClassVar[int]
    index: int
    total_tokens: int
    cost_nano_usd: int
    def __init__(self, index: _Optional[int] = ..., total_tokens: _Optional[int] = ..., cost_nano_usd: _Optional[int] = ...) -> None: ...

class RecordUsageResponse(_message.Message):
    __slots__ = ("changed", "usage", "remaining")
    CHANGED_FIELD_NUMBER: _ClassVar[int]
    USAGE_FIELD_NUMBER: _ClassVar[int]
    REMAINING_FIELD_NUMBER: _ClassVar[int]
    changed: bool
    usage: Usage
    remaining: RemainingBudget
    def __init__(self, changed: bool = ..., usage: _Optional[_Union[Usage, _Mapping]] = ..., remaining: _Optional[_Union[RemainingBudget, _Mapping]] = ...) -> None: ...

class GetCostRequest(_message.Message):
    __slots__ = ("session_id",)
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    def __init__(self, session_id: _Optional[str] = ...) -> None: ...

class ListSpendRequest(_message.Message):
    __slots__ = ("by", "session_id", "first_day", "last_day", "owner", "labels", "page_size", "page_token")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    BY_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    FIRST_DAY_FIELD_NUMBER: _ClassVar[int]
    LAST_DAY_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    by: SpendGrouping
    session_id: str
    first_day: str
    last_day: str
    owner: str
    labels: _containers.ScalarMap[str, str]
    page_size: int
    page_token: str
    def __init__(self, by: _Optional[_Union[SpendGrouping, str]] = ..., session_id: _Optional[str] = ..., first_day: _Optional[str] = ..., last_day: _Optional[str] = ..., owner: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListSpendResponse(_message.Message):
    __slots__ = ("rows", "total", "next_page_token")
    ROWS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    rows: _containers.RepeatedCompositeFieldContainer[Spend]
    total: Usage
    next_page_token: str
    def __init__(self, rows: _Optional[_Iterable[_Union[Spend, _Mapping]]] = ..., total: _Optional[_Union[Usage, _Mapping]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class SetBudgetRequest(_message.Message):
    __slots__ = ("session_id", "max_tokens", "max_cost_usd", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    MAX_TOKENS_FIELD_NUMBER: _ClassVar[int]
    MAX_COST_USD_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    max_tokens: int
    max_cost_usd: float
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., max_tokens: _Optional[int] = ..., max_cost_usd: _Optional[float] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ImportCostRequest(_message.Message):
    __slots__ = ("session_id", "by_phase", "replace", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    BY_PHASE_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    by_phase: _containers.RepeatedCompositeFieldContainer[PhaseUsage]
    replace: bool
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., by_phase: _Optional[_Iterable[_Union[PhaseUsage, _Mapping]]] = ..., replace: bool = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...
