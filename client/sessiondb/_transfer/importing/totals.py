"""Compares what a file says that its session used with what the store has counted."""

from sessiondb import Client, NotFound
from sessiondb._formats.findings import StatedTotal

# Tools round, and their price lists are not ours.
_COST_TOLERANCE = 0.01


def difference(db: Client, total: StatedTotal) -> str:
    """In words, or nothing if they agree."""
    try:
        usage = db.get_cost(total.session.id).with_subagents
    except NotFound:
        return ""
    if usage.total_tokens != total.tokens:
        return (
            f"the file gives the session {total.tokens:,} tokens, but the calls that were "
            f"imported for it come to {usage.total_tokens:,}. A tool may bill calls that it does "
            "not write down, and a call that forks share is counted for only one of them."
        )
    if total.cost_usd and not usage.unpriced_calls:
        is_close = abs(usage.cost_usd - total.cost_usd) <= total.cost_usd * _COST_TOLERANCE
        if not is_close:
            return (
                f"the file gives the session a cost of ${total.cost_usd:,.4f}, but at the prices "
                f"that were used its calls come to ${usage.cost_usd:,.4f}."
            )
    return ""
