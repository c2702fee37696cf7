"""Sends writes in as few batches as the limits allow, and retries work that lost a race."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from sessiondb import Client, Conflict, Error
from sessiondb._backoff import retry_conflicts
from sessiondb._batch import Batch

T = TypeVar("T")

# Under the store's limits, with room for a guard and for keys.
_STEPS_PER_BATCH = 990
_BYTES_PER_BATCH = 24 * 1024 * 1024
_RACES = {
    "STALE_REVISION",
    "SESSION_EXISTS",
    "SESSION_NOT_FOUND",
    "TRANSCRIPT_CHANGED",
    "THREAD_BUSY",
}


class Step(NamedTuple):
    """One request of a batch."""

    add_to: Callable[[Batch], object]
    size_bytes: int = 0


def put(key: Sequence[str], data: bytes, **options: Any) -> Step:
    return Step(lambda batch: batch.put_value(key, data, **options), len(data))


def batches(steps: Iterable[Step]) -> Iterator[list[Step]]:
    group: list[Step] = []
    size_bytes = 0
    for step in steps:
        size_bytes += step.size_bytes
        if group and (len(group) == _STEPS_PER_BATCH or size_bytes > _BYTES_PER_BATCH):
            yield group
            group, size_bytes = [], step.size_bytes
        group.append(step)
    if group:
        yield group


def commit(db: Client, steps: Iterable[Step], *guards: Step) -> None:
    """In order. Each batch begins with the guards."""
    for group in batches(steps):
        with db.batch() as batch:
            for step in (*guards, *group):
                step.add_to(batch)


def retrying(work: Callable[[], T], first: Callable[[], T] | None = None) -> T:
    """`first` is tried once before it."""
    try:
        if first:
            return first()
    except Error as error:
        if error.reason not in _RACES:
            raise
    return retry_conflicts(work, _RACES)


def busy(session_id: str) -> Conflict:
    return Conflict(
        "THREAD_BUSY",
        f"The thread of session {session_id!r} is being pruned. Try again when that has ended.",
        session_id=session_id,
    )
