"""Puts the usage that a framework reports in the ledger."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

from sessiondb import AsyncClient

from ._names import stored_name

if TYPE_CHECKING:
    from sessiondb._batch import AsyncBatch

# The arguments of `record_usage`.
Call = dict[str, Any]

_CALLS_PER_BATCH = 500
_MAX_TOKENS = 10**12


def count(reported: Any) -> int:
    """0 for what is no count of tokens: odd usage must not keep a message from being stored."""
    return reported if type(reported) is int and 0 <= reported <= _MAX_TOKENS else 0


def call(call_id: str, model: str, **tokens: Any) -> Call:
    counts = {name: count(reported) for name, reported in tokens.items()}
    return {"call_id": stored_name(call_id), "model": model and stored_name(model), **counts}


@asynccontextmanager
async def batch_with_usage(
    db: AsyncClient, session_id: str, calls: Sequence[Call]
) -> AsyncIterator["AsyncBatch"]:
    """A batch that ends with the calls. Those that do not fit follow once it has committed."""
    calls = [each for each in calls if any(type(n) is int and n for n in each.values())]
    async with db.batch() as batch:
        yield batch
        for each in calls[:_CALLS_PER_BATCH]:
            batch.record_usage(session_id, **each)
    for start in range(_CALLS_PER_BATCH, len(calls), _CALLS_PER_BATCH):
        async with db.batch() as batch:
            for each in calls[start : start + _CALLS_PER_BATCH]:
                batch.record_usage(session_id, **each)
