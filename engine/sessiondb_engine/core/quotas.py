"""Counts a namespace's bytes, and holds it to its quota. Without a quota nothing is counted.

The size is the sum of two counters. Each write adds to GROWN_BYTES, and BASE_BYTES is what a scan
found besides. So a namespace can be measured on a snapshot while its writes go on.

A namespace that is given less than it holds still needs headroom to tidy up. So the headroom begins
EXCESS_BYTES above the quota, and that number falls as the namespace shrinks.
"""

import math
from collections.abc import Iterable
from typing import Any

from sessiondb_proto.v1.sessions_pb2 import UpdateSessionRequest
from sessiondb_proto.v1.store_pb2 import BatchRequest

from ..errors import LimitExceeded, quote
from ..limits import MIB
from ..methods import BY_REQUEST_NAME, BY_SNAKE_NAME, Method
from ..storage.interface import Row
from .keys import pack
from .layout import Counter, Space
from .txn import ReadTxn, WriteTxn
from .validation import masked_fields

GROWN_KEY = pack(Space.COUNTER, Counter.GROWN_BYTES)
BASE_KEY = pack(Space.COUNTER, Counter.BASE_BYTES)

_LEAST_HEADROOM_BYTES = 1 * MIB


def _methods(*names: str) -> frozenset[Method]:
    return frozenset(BY_SNAKE_NAME[name] for name in names)


# A delete leaves an event and a request record, but only as often as there is something to delete.
_NEVER_REFUSED = _methods(
    "delete_consumer",
    "delete_rule",
    "delete_session",
    "delete_value",
    "delete_values",
    "erase_namespace",
    "erase_owner",
    "reclaim",
    "revoke_token",
    "set_quota",
    "sweep_live_states",
)
# These tidy up, or end work that is under way. They can be repeated without end, so they get only
# the headroom above the quota.
_MAY_USE_HEADROOM = _methods(
    "acknowledge_critic_feedback",
    "acknowledge_events",
    "acquire_lease",
    "clear_goal",
    "clear_messages",
    "clear_tasks",
    "create_token",
    "finish_step",
    "pop_message",
    "release_lease",
    "remove_evidence",
    "remove_task",
    "renew_lease",
    "renew_value",
    "request_stop",
    "reset_tracker",
    "take_pending_critic_feedback",
    "update_settings",
)
# So does an update of only these. Retention spares what is pinned, and an adapter gives a session
# its owner before it deletes it.
_TIDYING_FIELDS = {"archived", "hidden", "owner", "pinned"}


def counted_size(txn: ReadTxn) -> int | None:
    """None unless the namespace has been given a quota, and its first scan has ended."""
    if txn.get(BASE_KEY) is None:
        return None
    return txn.counter(Counter.BASE_BYTES) + txn.counter(Counter.GROWN_BYTES)


def size_of(namespace: str, rows: Iterable[Row]) -> int:
    """Takes rows under their whole keys. Counters are left out, as these two are among them."""
    prefix, counters = pack(namespace), pack(namespace, Space.COUNTER)
    return sum(
        len(key) + len(value)
        for key, value in rows
        if key.startswith(prefix) and not key.startswith(counters)
    )


def measure(txn: ReadTxn) -> int:
    return size_of(txn.namespace, txn.scan_raw(b"", b"\xfe"))


def measure_base(txn: ReadTxn) -> int:
    """What BASE_BYTES should be. Later writes do not change that."""
    return measure(txn) - txn.counter(Counter.GROWN_BYTES)


def set_counter(txn: WriteTxn, counter: Counter, value: int) -> None:
    txn.increment(counter, value - txn.counter(counter))


def excess(txn: ReadTxn) -> int:
    """How far the namespace is over its quota."""
    quota = txn.counter(Counter.MAX_BYTES)
    return max(0, (counted_size(txn) or 0) - quota) if quota else 0


def charge(txn: WriteTxn, method: Method, request: Any, mark: int) -> None:
    """Counts what a request has written since `mark`, and raises if that is too much."""
    before = txn.buffer.values_at(mark)
    after = ((key, txn.buffer.get(key)) for key in before)
    growth = size_of(txn.namespace, _present(after))
    growth -= size_of(txn.namespace, _present(before.items()))
    # The requests of an independent batch have been charged one by one.
    grown_key = pack(txn.namespace) + GROWN_KEY
    charged = 0
    if grown_key in before:
        grown_before = int.from_bytes(before[grown_key] or b"", signed=True)
        charged = txn.counter(Counter.GROWN_BYTES) - grown_before
    if growth != charged:
        txn.increment(Counter.GROWN_BYTES, growth - charged)
    if growth > max(0, charged):
        _require_room(txn, method, request, growth)
    elif excess(txn) < txn.counter(Counter.EXCESS_BYTES):
        set_counter(txn, Counter.EXCESS_BYTES, excess(txn))


def _present(rows: Iterable[tuple[bytes, bytes | None]]) -> Iterable[Row]:
    return ((key, value) for key, value in rows if value is not None)


def _require_room(txn: WriteTxn, method: Method, request: Any, growth: int) -> None:
    if not (over := excess(txn)):
        return
    quota = txn.counter(Counter.MAX_BYTES)
    headroom = txn.counter(Counter.EXCESS_BYTES) + max(quota // 10, _LEAST_HEADROOM_BYTES)
    if over > _allowance(method, request, headroom):
        size = quota + over - growth
        raise LimitExceeded(
            "QUOTA_EXCEEDED",
            f"Namespace {quote(txn.namespace)} holds {size:,} bytes, and {growth:,} more "
            f"would pass its quota of {quota:,}. Nothing was written. Delete sessions or values, "
            "or ask an admin to raise the quota.",
            size_bytes=size,
            max_bytes=quota,
        )


def _allowance(method: Method, request: Any, headroom: int) -> float:
    """How far a request may take the namespace past its quota."""
    if isinstance(request, UpdateSessionRequest):
        return headroom if masked_fields(request, never={"session_id"}) <= _TIDYING_FIELDS else 0
    if not isinstance(request, BatchRequest):
        if method in _NEVER_REFUSED:
            return math.inf
        # The answer to a read is stored with the batch that it is in.
        return headroom if method in _MAY_USE_HEADROOM or not method.writes else 0
    if request.independent:
        return headroom
    members = (BY_REQUEST_NAME[each.type_url.rpartition("/")[2]] for each in request.requests)
    return min(_allowance(member, None, headroom) for member in members)
