"""Leases: who holds what, and the check that fences a write.

The clock decides only whether a lease may be taken over. Its holder may write for as long as its
row is there. A lease's id begins with the store's epoch, so a rewound store knows none of them.
"""

import time
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any

from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.stored.v1.work_records_pb2 import FinishedLease
from sessiondb_proto.v1.leases_pb2 import Lease, LeaseKind

from .. import limits
from ..errors import Conflict, quote
from .epochs import current_epoch
from .keys import end_of, pack
from .layout import Counter, Part, Space, number_in, numbered
from .tables import Table
from .times import CLOCK_SKEW_NS, NS_PER_SECOND, set_time, to_ns
from .txn import ReadTxn, WriteTxn
from .validation import invalid, optional_id, require_short

_BY_ID = pack(Space.LEASE_INDEX, 1)
_BY_EXPIRY = pack(Space.LEASE_INDEX, 2)
_BY_FINISH = pack(Space.LEASE_INDEX, 3)
_NAMESPACE_LEASES = pack(Space.LEASE)
_UNNAMED_HOLDER = "unnamed"


def _index(key: bytes, lease: Lease) -> list[bytes]:
    expiry = pack(to_ns(lease.expires_at), lease.token)
    keys = [_BY_ID + pack(lease.id), _BY_EXPIRY + expiry]
    if lease.session_id:
        of_kind = numbered(number_in(key), Part.LEASE_INDEX) + pack(lease.kind)
        keys.append(of_kind + pack(_epoch_of(lease.id)) + expiry)
    return keys


# Keyed by kind and name.
SESSION_LEASES = Table(Part.LEASE, Lease, _index)
NAMESPACE_LEASES = Table(Space.LEASE, Lease, _index)
# Keyed by id.
FINISHED = Table(
    Space.FINISHED_LEASE,
    FinishedLease,
    lambda key, record: [_BY_FINISH + pack(record.finished_at_ns) + key],
)


class Leases:
    """Those of one kind, in a session or else in the namespace."""

    def __init__(self, txn: ReadTxn, record: SessionRecord | None, kind: LeaseKind) -> None:
        self._txn = txn
        self._record = record
        self._kind = kind
        whole = SESSION_LEASES.key(record.number) if record else _NAMESPACE_LEASES
        # With no kind, for listing them all.
        self.prefix = whole + pack(kind) if kind else whole
        self._table = _table_at(whole)

    def find(self, name: str) -> Lease | None:
        """The last one to be granted, even if it has expired or is void."""
        return self._txn.load(self._table, self.prefix + pack(name))

    def live(self, name: str) -> Lease | None:
        lease = self.find(name)
        return lease if lease and is_live(self._txn, lease) else None

    def scan(self, start: bytes = b"") -> Iterator[tuple[bytes, Lease]]:
        return self._txn.records(self._table, max(start, self.prefix), end_of(self.prefix))

    def lapsed(self) -> Iterator[Lease]:
        """A session's void and expired ones, without reading the live ones."""
        txn = self._txn
        assert self._record is not None
        index = numbered(self._record.number, Part.LEASE_INDEX) + pack(self._kind)
        present = index + pack(current_epoch(txn).hex())

        def between(start: bytes, end: bytes, reverse: bool = False) -> Iterator[Lease]:
            return (txn.follow(self._table, key) for _, key in txn.scan(start, end, reverse))

        # Void ones lie on both sides of the present epoch's, and those from the future at its end.
        yield from between(index, present + pack(txn.now_ns + 1))
        yield from between(end_of(present), end_of(index))
        far = between(present + pack(txn.now_ns + CLOCK_SKEW_NS), end_of(present), reverse=True)
        yield from takewhile(lambda lease: has_expired(lease, txn.now_ns), far)

    def grant(self, txn: WriteTxn, name: str, terms: Lease) -> Lease:
        """Takes the name from whoever had it. `terms` come from `terms_of`."""
        # From the real clock, since a restore would give a plain counter's numbers out again.
        step = max(1, time.time_ns() // 1000 - txn.counter(Counter.LEASE_TOKEN))
        token = txn.increment(Counter.LEASE_TOKEN, step)
        lease = Lease(
            id=f"{current_epoch(txn).hex()}-{token}",
            token=token,
            kind=self._kind,
            name=name,
            session_id=self._record.session.id if self._record else "",
        )
        lease.MergeFrom(terms)
        set_time(lease.acquired_at, txn.now_ns)
        txn.save(self._table, self.prefix + pack(name), lease)
        return lease

    def revoke(self, txn: WriteTxn, name: str) -> None:
        if lease := self.find(name):
            txn.remove(self._table, self.prefix + pack(name), lease)


def terms_of(request: Any, now_ns: int) -> Lease:
    """The `holder` and `ttl_seconds` of a request, checked, as the start of a lease."""
    is_given = request.HasField("ttl_seconds")
    terms = Lease(
        holder=optional_id(request.holder, "holder") or _UNNAMED_HOLDER,
        ttl_seconds=request.ttl_seconds if is_given else limits.DEFAULT_LEASE_SECONDS,
    )
    set_time(terms.expires_at, expiry_after(terms.ttl_seconds, now_ns))
    return terms


def expiry_after(ttl_seconds: float, now_ns: int) -> int:
    if not 0 < ttl_seconds <= limits.MAX_TTL_SECONDS:
        raise invalid("ttl_seconds", f"is {ttl_seconds}. Give more than 0, up to 100 years.")
    return now_ns + round(ttl_seconds * NS_PER_SECOND)


def is_void(txn: ReadTxn, lease: Lease) -> bool:
    return _epoch_of(lease.id) != current_epoch(txn).hex()


def is_live(txn: ReadTxn, lease: Lease) -> bool:
    return not (has_expired(lease, txn.now_ns) or is_void(txn, lease))


def has_expired(lease: Lease, now_ns: int) -> bool:
    """So has one that was renewed while the clock was far ahead, or it would stick for as long."""
    left_ns = to_ns(lease.expires_at) - now_ns
    return not 0 < left_ns <= lease.ttl_seconds * NS_PER_SECOND + CLOCK_SKEW_NS


def find_held(txn: ReadTxn, lease_id: str) -> Lease | None:
    """The lease with this id, unless it has been lost. It may have expired."""
    key = txn.get(_BY_ID + pack(require_short(lease_id, "lease")))
    if key is None:
        return None
    lease = txn.follow(_table_at(key), key)
    # A deleted session's rows are reclaimed later.
    is_orphan = lease.session_id and txn.get(numbered(number_in(key), Part.SESSION)) is None
    return None if is_orphan or is_void(txn, lease) else lease


def require_held(txn: ReadTxn, lease_id: str) -> Lease:
    lease = find_held(txn, require_lease_id(lease_id))
    if lease is None:
        raise lost(txn, lease_id)
    return lease


def require_lease_id(lease_id: str) -> str:
    if not lease_id:
        raise invalid("lease", "is empty. Check that the call which was to give it took something.")
    return lease_id


def lost(txn: ReadTxn, lease_id: str) -> Conflict:
    is_finished = was_finished(txn, lease_id)
    if is_finished:
        cause = "its holder has released it, or has finished what it was for"
    elif _epoch_of(lease_id) != current_epoch(txn).hex():
        cause = "it is from another store, or from before a restore or a failover"
    else:
        cause = "someone has taken it over, or what it was for has been changed or deleted"
    return Conflict(
        "LEASE_LOST",
        f"Lease {quote(lease_id)} is no longer held: {cause}. Nothing was written. Stop the work "
        "that it covered.",
        lease_id=lease_id,
        finished=int(is_finished),
    )


def update(txn: WriteTxn, lease: Lease) -> None:
    key = _key_of(txn, lease)
    txn.save(_table_at(key), key, lease)


def finish(txn: WriteTxn, lease: Lease) -> None:
    """Ends a lease at its holder's wish."""
    key = _key_of(txn, lease)
    txn.remove(_table_at(key), key, lease)
    note_if_finished(txn, lease.id)


def note_if_finished(txn: WriteTxn, lease_id: str) -> None:
    """After a write by a lease's holder. If that ended the lease, nobody has taken it away."""
    if find_held(txn, lease_id) is None:
        txn.save(FINISHED, FINISHED.key(lease_id), FinishedLease(finished_at_ns=txn.now_ns))


def was_finished(txn: ReadTxn, lease_id: str) -> bool:
    return txn.get(FINISHED.key(lease_id)) is not None


def forget_finished(txn: WriteTxn, max_rows: int) -> bool:
    """Returns whether more may remain."""
    cutoff_ns = txn.now_ns - limits.REQUEST_RETENTION_SECONDS * NS_PER_SECOND
    due = txn.scan(_BY_FINISH, _BY_FINISH + pack(cutoff_ns + 1))
    keys = [key for _, key in islice(due, max_rows)]
    for key in keys:
        txn.remove(FINISHED, key, txn.follow(FINISHED, key))
    return len(keys) == max_rows


def last_lapse(txn: ReadTxn) -> bytes:
    """Changes whenever a lease expires, which no commit announces."""
    expired = txn.scan(_BY_EXPIRY, _BY_EXPIRY + pack(txn.now_ns + 1), reverse=True)
    return next((entry for entry, _ in expired), b"")


def _epoch_of(lease_id: str) -> str:
    return lease_id.partition("-")[0]


def _table_at(key: bytes) -> Table[Lease]:
    return NAMESPACE_LEASES if key.startswith(_NAMESPACE_LEASES) else SESSION_LEASES


def _key_of(txn: ReadTxn, lease: Lease) -> bytes:
    key = txn.get(_BY_ID + pack(lease.id))
    assert key is not None
    return key
