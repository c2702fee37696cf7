"""Hints that let a remote back end fetch many rows in one round trip. A folder ignores them.

A loop that reads for each of its items goes through `reading_ahead`, which finds the rows by
trying the loop's reads on what has been fetched so far. So the round trips grow with how many reads
one item needs, not with the items, and no list of keys has to be kept in step with the code. A loop
that only follows the entries of an index needs no hint: see `storage/remote.py`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from itertools import islice
from typing import TypeVar

from google.protobuf.message import DecodeError, Message

from sessiondb_proto.v1.store_pb2 import BatchRequest

from ..limits import MAX_ID_BYTES
from ..methods import BY_REQUEST_NAME
from ..storage import remote
from ..storage.interface import Snapshot
from .hooks import Hooks
from .keys import pack
from .layout import Counter, Space
from .txn import ReadTxn, WriteTxn

T = TypeVar("T")
R = TypeVar("R")

_COUNTER_KEYS = [pack(Space.COUNTER, counter) for counter in Counter]
_REMEMBERED_SESSIONS = 4096
# The longest chain of reads, each resting on the last, that is fetched together.
_LONGEST_CHAIN = 40

# Where each session's record was when it was last looked up. Only a guess, and no more is needed.
_records: dict[bytes, bytes] = {}


def reading_ahead(
    txn: ReadTxn, items: Iterable[T], read: Callable[[T], object], expected: int = 0
) -> Iterator[T]:
    """The same items, with the rows that `read` needs for each fetched together.

    `read` is tried many times, is cut short at any read, and its errors are ignored. It may write
    to `txn`, which is undone, but must change nothing else. Items are taken before they are needed,
    so where each is dear, say how many are `expected` to be.
    """
    snapshot = remote.current.snapshot
    return iter(items) if snapshot is None else _in_steps(snapshot, txn, items, read, expected)


def map_ahead(
    txn: ReadTxn, work: Callable[[T], R], items: Iterable[T], expected: int = 0
) -> Iterator[R]:
    """`map`, for work that is fit for `reading_ahead`."""
    return map(work, reading_ahead(txn, items, work, expected))


def for_each(txn: WriteTxn, items: Iterable[T], work: Callable[[T], object]) -> None:
    """Likewise, for work that only writes."""
    for item in reading_ahead(txn, items, work):
        work(item)


def read_together(txn: ReadTxn, items: Iterable[T], read: Callable[[T], object]) -> None:
    """Like `reading_ahead`, but fetches for all the items at once, and now."""
    snapshot = remote.current.snapshot
    if snapshot is None:
        return
    unfinished = list(items)

    def try_all() -> None:
        unfinished[:] = [item for item in unfinished if not _finishes(txn, read, item)]

    if len(unfinished) > 1:
        with _on_trial(txn) if isinstance(txn, WriteTxn) else nullcontext():
            snapshot.fetch_for(try_all, _LONGEST_CHAIN)


def read_ahead(
    snapshot: Snapshot, requests: Iterable[tuple[str, Message]], writes: bool = True
) -> None:
    """Fetches what nearly every request begins with. Takes each request with its namespace."""
    if remote.current.snapshot is None:
        return
    keys, entries, namespaces = [], {}, set()
    for namespace, request in _with_batches_opened(requests):
        namespaces.add(prefix := pack(namespace))
        if request_id := _id_in(request, "request_id"):
            keys.append(prefix + pack(Space.REQUEST, request_id))
        if session_id := _id_in(request, "session_id"):
            entries[prefix + pack(Space.SESSION_BY_ID, session_id)] = prefix
    if writes:
        keys += [prefix + counter for prefix in namespaces for counter in _COUNTER_KEYS]
    snapshot.prefetch([*keys, *entries, *filter(None, map(_records.get, entries))])

    found = {entry: p + key for entry, p in entries.items() if (key := snapshot.get(entry))}
    snapshot.prefetch(found.values())
    if len(_records) > _REMEMBERED_SESSIONS:
        _records.clear()
    _records.update(found)


def _in_steps(
    snapshot: remote.RemoteSnapshot,
    txn: ReadTxn,
    items: Iterable[T],
    read: Callable[[T], object],
    size: int,
) -> Iterator[T]:
    """Trials take time, so they begin only after an item that has cost a round trip."""
    rest = iter(items)
    size = size or (remote.LONGEST_STEP if isinstance(items, Sequence) else remote.FIRST_STEP)
    if not snapshot.is_in_trial:
        for item in rest:
            before = snapshot.round_trips
            yield item
            if snapshot.round_trips > before:
                break
    while step := list(snapshot.until_laden(islice(rest, size))):
        read_together(txn, step, read)
        yield from step
        size = remote.longer_step(size)


def _finishes(txn: ReadTxn, read: Callable[[T], object], item: T) -> bool:
    """What an item writes stays for the others to see, since they may rest on it."""
    mark = txn.buffer.mark() if isinstance(txn, WriteTxn) else 0
    with suppress(remote.NotFetched, Exception):
        read(item)
        return True
    if isinstance(txn, WriteTxn):
        txn.buffer.rollback(mark)
    return False


@contextmanager
def _on_trial(txn: WriteTxn) -> Iterator[None]:
    """The transaction is a fresh one with no hooks, until the block ends and all is undone."""
    buffer, state = txn.buffer, vars(txn)
    mark, size_bytes = buffer.mark(), buffer.size_bytes
    txn.__dict__ = vars(WriteTxn(buffer, txn.namespace, txn.now_ns, Hooks()))
    try:
        yield
    finally:
        txn.__dict__ = state
        buffer.rollback(mark)
        buffer.size_bytes = size_bytes


def _with_batches_opened(requests: Iterable[tuple[str, Message]]) -> Iterator[tuple[str, Message]]:
    for namespace, request in requests:
        yield namespace, request
        for packed in request.requests if isinstance(request, BatchRequest) else ():
            with suppress(KeyError, DecodeError):  # The batch itself will say what is wrong.
                method = BY_REQUEST_NAME[packed.TypeName()]
                yield namespace, method.request_type.FromString(packed.value)


def _id_in(request: Message, field: str) -> str:
    """Nothing has been validated yet."""
    text: str = getattr(request, field, "")
    return text if len(text) <= MAX_ID_BYTES else ""
