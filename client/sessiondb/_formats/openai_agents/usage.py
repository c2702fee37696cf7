"""What a run of the OpenAI Agents SDK used: by turn for the SDK, and by call for the ledger."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from sessiondb_engine.providers.call_ids import call_id
from sessiondb_engine.providers.json_values import text_at
from sessiondb_engine.providers.usage import MAX_CALL_TOKENS

from ..findings import Fields
from ..usage import reported_usage

if TYPE_CHECKING:
    from agents.result import RunResultBase

TOTALS = ("requests", "input_tokens", "output_tokens", "total_tokens")
DETAILS = ("input_tokens_details", "output_tokens_details")

_CACHE_DETAILS = ("cached_tokens", "cache_write_tokens")
# An id that is made up for a call is a digest of these counts, among other things.
_COUNTS_IN_AN_ID = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_5m_tokens")


def count(reported: Any) -> int:
    """0 for what is no count of tokens."""
    return reported if type(reported) is int and 0 <= reported <= MAX_CALL_TOKENS else 0


def usage_record(usage: Any) -> dict[str, Any]:
    """The SDK's Usage, as AdvancedSQLiteSession keeps it."""
    record = {name: getattr(usage, name) or 0 for name in TOTALS}
    for name in DETAILS:
        details = getattr(usage, name)
        record[name] = details.model_dump() if details else None
    return record


def calls_of(result: "RunResultBase", turn_id: str, model: str | None) -> list[Fields]:
    """A call with no id of its own is named by its turn, so that storing it again adds nothing."""
    agents = {id(item.raw_item): item.agent for item in result.new_items}
    unexplained = _counts(result.context_wrapper.usage)
    calls = []
    for position, response in enumerate(result.raw_responses):
        authors = (agents[id(item)] for item in response.output if id(item) in agents)
        agent = next(authors, None) or result.last_agent
        report = {
            "usage": usage_record(response.usage),
            "raw_usage": getattr(response, "raw_usage", None),
            "service_tier": _tier_of(agent),
        }
        unexplained -= (counts := _counts(response.usage))
        own_id = call_id(response.response_id or "", turn_id, position, _ledger_tokens(counts))
        calls += reported_usage(report, own_id, model or _model_of(agent))
    # Agents that ran as tools add to the run's total, and leave no response in its result.
    details = {name: unexplained.pop(name, 0) for name in _CACHE_DETAILS}
    nested = {"usage": {"input_tokens": 0, **unexplained, "input_tokens_details": details}}
    return calls + reported_usage(nested, call_id("", turn_id, "nested"), model or "")


def _counts(usage: Any) -> Counter[str]:
    counts = {name: getattr(usage, name) for name in ("requests", "input_tokens", "output_tokens")}
    counts |= {name: getattr(usage.input_tokens_details, name, 0) for name in _CACHE_DETAILS}
    return Counter({name: count(reported) for name, reported in counts.items()})


def _ledger_tokens(counts: Counter[str]) -> dict[str, int]:
    read, written = (counts[name] for name in _CACHE_DETAILS)
    uncached = max(0, counts["input_tokens"] - read - written)
    amounts = (uncached, counts["output_tokens"], read, written)
    return dict(zip(_COUNTS_IN_AN_ID, amounts, strict=True))


def _model_of(agent: Any) -> str:
    name = getattr(agent.model, "model", agent.model)
    return name if isinstance(name, str) else ""


def _tier_of(agent: Any) -> str:
    """The one that the agent asks for. The SDK drops the one that the response names."""
    settings = agent.model_settings
    return text_at(settings.extra_args, "service_tier") or text_at(
        settings.extra_body, "service_tier"
    )
