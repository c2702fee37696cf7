"""What a run of the OpenAI Agents SDK used: by turn for the SDK, and by call for the ledger."""

from typing import TYPE_CHECKING, Any

from ..call_ids import call_id
from ..usage import Call, call, count

if TYPE_CHECKING:
    from agents.result import RunResultBase

TOTALS = ("requests", "input_tokens", "output_tokens", "total_tokens")
DETAILS = ("input_tokens_details", "output_tokens_details")


def turn_record(result: "RunResultBase") -> dict[str, Any]:
    usage = result.context_wrapper.usage
    record = {name: getattr(usage, name) or 0 for name in TOTALS}
    for name in DETAILS:
        details = getattr(usage, name)
        record[name] = dict(vars(details)) if details else None
    return record


def tokens_of(input_tokens: Any, output_tokens: Any, details: Any) -> dict[str, int]:
    """OpenAI's input includes what came from a cache or went to one, and the ledger's does not."""
    details = details if isinstance(details, dict) else {}
    read, written = count(details.get("cached_tokens")), count(details.get("cache_write_tokens"))
    return {
        "input_tokens": count(count(input_tokens) - read - written),
        "output_tokens": count(output_tokens),
        "cache_read_tokens": read,
        "cache_write_5m_tokens": written,
    }


def calls_of(result: "RunResultBase", turn_id: str, model: str | None) -> list[Call]:
    """A call with no id of its own is named by its turn, so that storing it again adds nothing."""
    agents = {id(item.raw_item): item.agent for item in result.new_items}
    unexplained = _tokens(result.context_wrapper.usage)
    calls = []
    for position, response in enumerate(result.raw_responses):
        tokens = _tokens(response.usage)
        authors = (agents[id(item)] for item in response.output if id(item) in agents)
        name = model or _model_of(next(authors, None) or result.last_agent)
        own_id = call_id(response.response_id or "", turn_id, position, tokens)
        calls.append(call(own_id, name, **tokens))
        for kind, amount in tokens.items():
            unexplained[kind] -= amount
    # Agents that ran as tools add to the run's total, and leave no response in its result.
    return [*calls, call(call_id("", turn_id, "nested"), model or "", **unexplained)]


def _tokens(usage: Any) -> dict[str, int]:
    details = usage.input_tokens_details
    return tokens_of(usage.input_tokens, usage.output_tokens, details and dict(details))


def _model_of(agent: Any) -> str:
    name = getattr(agent.model, "model", agent.model)
    return name if isinstance(name, str) else ""
