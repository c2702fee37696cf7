"""Puts the usage that a framework reports in the ledger."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from sessiondb import AsyncClient
from sessiondb._formats.findings import Fields

if TYPE_CHECKING:
    from sessiondb._batch import AsyncBatch

_CALLS_PER_BATCH = 500


@asynccontextmanager
async def batch_with_usage(
    db: AsyncClient, session_id: str, calls: Sequence[Fields]
) -> AsyncIterator["AsyncBatch"]:
    """A batch that ends with the calls. Those that do not fit follow once it has committed."""
    async with db.batch() as batch:
        yield batch
        for each in calls[:_CALLS_PER_BATCH]:
            batch.record_usage(session_id, **each)
    for start in range(_CALLS_PER_BATCH, len(calls), _CALLS_PER_BATCH):
        async with db.batch() as batch:
            for each in calls[start : start + _CALLS_PER_BATCH]:
                batch.record_usage(session_id, **each)
