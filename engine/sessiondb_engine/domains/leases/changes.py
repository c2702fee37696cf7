"""What the domains that grant leases share with the lease operations."""

from collections.abc import Callable

from sessiondb_engine.core import leases
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1.feed_pb2 import EVENT_KIND_LEASE_CHANGED, Event
from sessiondb_proto.v1.leases_pb2 import Lease

# Given a session and the lease of it that has just been released.
Release = Callable[[WriteTxn, SessionRecord, Lease], None]

RELEASES: dict[int, Release] = {}


def on_release(kind: int) -> Callable[[Release], Release]:
    """Registers what else must happen when a holder gives up a lease of this kind."""
    return lambda release: RELEASES.setdefault(kind, release)


def publish_lease(txn: WriteTxn, old: Lease | None, new: Lease | None) -> None:
    lease = new or old
    assert lease is not None
    event = Event(kind=EVENT_KIND_LEASE_CHANGED, session_id=lease.session_id, name=lease.name)
    txn.publish(event, old, new)


def ask_to_stop(txn: WriteTxn, found: list[Lease], reason: str) -> int:
    """Returns how many of the leases had a holder to ask."""
    held = [lease for lease in found if not leases.is_void(txn, lease)]
    for old in held:
        new = clone(old)
        new.stop_requested, new.stop_reason = True, reason
        if new != old:
            leases.update(txn, new)
            publish_lease(txn, old, new)
    return len(held)
