"""Removes checkpoints, and then the chunks that nothing needs any more.

Finding those chunks takes a while, and a writer may meanwhile count on any of them. So removal
holds a lease, which writers wait for. Taking it moves the thread's revision, which fails a write
that was planned before. It expires if its holder dies, and each commit checks that it has not.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, Self, TypeVar

from sessiondb import Conflict, NotFound

from . import _chunks, _rows
from ._commits import Step, batches, busy, put, retrying
from ._rows import Checkpoint, Row
from ._thread import FULL_PAGE, Removed, Thread

T = TypeVar("T")

LEASE_SECONDS = 15
_LEASE_KEY = (_rows.ROOT, _rows.LEASE)


# The channels that have a version in a checkpoint, but no value.
EmptyChannels = Callable[[Checkpoint], Collection[str]]
# From one namespace's checkpoints, newest first, the ids of those to keep.
Choice = Callable[[Sequence[Checkpoint]], set[str]]


def remove_checkpoints(thread: Thread, choose: Choice, empty_in: EmptyChannels) -> None:
    """Keeps the chosen ones, and the ancestors from which their delta channels are rebuilt."""
    known: dict[bytes, Collection[str]] = {}

    def remembered(checkpoint: Checkpoint) -> Collection[str]:
        if (stored := checkpoint.encode()) not in known:
            known[stored] = empty_in(checkpoint)
        return known[stored]

    def attempt() -> None:
        status = thread.status()
        if status is None:
            return
        if status.is_leased:
            raise busy(thread.session_id)
        try:
            # Writers need not wait for this first look, which also does most of the decoding.
            if _plan(list(thread.rows()), choose, remembered).doomed:
                with _Lease(thread, status.revision) as lease:
                    _remove(thread, lease, choose, remembered)
        except Removed:
            raise busy(thread.session_id) from None

    retrying(attempt)


class _Plan(NamedTuple):
    doomed: list[Checkpoint]
    remnants: list[Checkpoint]


class _Lease:
    def __init__(self, thread: Thread, thread_revision: int) -> None:
        self._thread = thread
        self._revision = 0
        self._renew_at = 0.0
        self._fence = put(
            [_rows.ROOT, _rows.THREAD],
            thread.describe(was_pruned=True),
            format="json",
            session_id=thread.session_id,
            expected_revision=thread_revision,
        )

    def __enter__(self) -> Self:
        self._renew([self._fence])
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(Conflict, NotFound):
            self._thread.db.delete_value(
                _LEASE_KEY, session_id=self._thread.session_id, expected_revision=self._revision
            )

    def commit(self, steps: Iterable[Step]) -> None:
        for group in batches(steps):
            self._renew(group)

    def keep_alive(self) -> None:
        if time.monotonic() > self._renew_at:
            self._renew([])

    def through(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self.keep_alive()
            yield item

    def _renew(self, steps: Iterable[Step]) -> None:
        with self._thread.db.batch() as batch:
            renewed = batch.put_value(
                _LEASE_KEY,
                b"",
                ttl_seconds=LEASE_SECONDS,
                session_id=self._thread.session_id,
                expected_revision=self._revision,
            )
            for step in steps:
                step.add_to(batch)
        self._revision = renewed.result().revision
        self._renew_at = time.monotonic() + LEASE_SECONDS / 3


def _remove(thread: Thread, lease: _Lease, choose: Choice, empty_in: EmptyChannels) -> None:
    session_id = thread.session_id

    def delete_under(key: Sequence[str]) -> Step:
        return Step(lambda batch: batch.delete_values(key, session_id=session_id))

    def names_under(prefix: Sequence[str]) -> set[str]:
        values = thread.db.list_values(
            prefix=prefix, keys_only=True, session_id=session_id, page_size=FULL_PAGE
        )
        return {value.key[-1] for value in lease.through(values)}

    def inner_chunks(names: list[str]) -> dict[str, bytes]:
        lease.keep_alive()
        return thread.inner_chunks(names)

    rows = list(lease.through(thread.rows()))
    plan = _plan(rows, choose, empty_in)
    doomed_keys = {checkpoint.key for checkpoint in plan.doomed}
    kept = [row for row in rows if row.key[: _rows.CHECKPOINT_KEY_PARTS] not in doomed_keys]
    needed = _chunks.descend((row.outline for row in kept), inner_chunks)
    spare_chunks = sorted(names_under(_rows.CHUNKS) - needed, reverse=True)
    spare_runs = names_under(_rows.RUNS) - {r.run_id for r in kept if isinstance(r, Checkpoint)}
    # Newest first, so that being cut short leaves no checkpoint without its ancestors.
    lease.commit(
        [
            *(
                put(r.key, r.encode(), format="msgpack", session_id=session_id)
                for r in plan.remnants
            ),
            *(delete_under(checkpoint.key) for checkpoint in plan.doomed),
            *(delete_under([*_rows.CHUNKS, name]) for name in spare_chunks),
            *(delete_under([*_rows.RUNS, run_id]) for run_id in spare_runs),
        ]
    )


def _plan(rows: Sequence[Row], choose: Choice, empty_in: EmptyChannels) -> _Plan:
    by_namespace: defaultdict[str, dict[str, Checkpoint]] = defaultdict(dict)
    for row in rows:
        if isinstance(row, Checkpoint):
            by_namespace[row.namespace][row.id] = row
    plan = _Plan([], [])
    for checkpoints in by_namespace.values():
        kept = choose([each for each in checkpoints.values() if not each.is_remnant])
        if len(kept) < len(checkpoints) and any(c.delta_channels for c in checkpoints.values()):
            family = _Family(checkpoints, empty_in)
            ancestors = family.replayed_by(kept) - kept
            kept |= ancestors
            cut_off = family.cut_off(kept) & ancestors
            plan.remnants.extend(checkpoints[each]._replace(is_remnant=True) for each in cut_off)
        plan.doomed.extend(each for each in checkpoints.values() if each.id not in kept)
    return plan


class _Family:
    """One namespace's checkpoints, and how their delta channels depend on their ancestors."""

    def __init__(self, checkpoints: dict[str, Checkpoint], empty_in: EmptyChannels) -> None:
        self._checkpoints = checkpoints
        self._empty_in = empty_in
        # Other channels are often empty too, and nothing is replayed for them.
        self._deltas = {name for each in checkpoints.values() for name in each.delta_channels}

    def replayed_by(self, ids: set[str]) -> set[str]:
        reached: set[tuple[str, str]] = set()
        for start in ids:
            for channel in self._deltas:
                child = self._checkpoints[start]
                while channel in self._empty_in(child):
                    parent = self._checkpoints.get(child.parent_id)
                    if parent is None or (parent.id, channel) in reached:
                        break
                    reached.add((parent.id, channel))
                    child = parent
        return {checkpoint_id for checkpoint_id, _ in reached}

    def cut_off(self, kept: set[str]) -> set[str]:
        """Those that would lack an ancestor for some channel, were only these kept."""
        children = defaultdict(list)
        for each in kept:
            children[self._checkpoints[each].parent_id].append(self._checkpoints[each])
        gaps = [(gone, self._deltas) for gone in children if gone and gone not in kept]
        found = set()
        while gaps:
            parent_id, channels = gaps.pop()
            for child in children.get(parent_id, ()):
                if lacking := channels.intersection(self._empty_in(child)):
                    found.add(child.id)
                    gaps.append((child.id, lacking))
        return found
