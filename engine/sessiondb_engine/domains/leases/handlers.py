"""Acquiring, renewing and releasing leases, and asking their holders to stop."""

from collections.abc import Iterator
from typing import Any

from sessiondb_engine.core import leases, paging
from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.keys import just_after
from sessiondb_engine.core.layout import Counter
from sessiondb_engine.core.leases import Leases
from sessiondb_engine.core.operations import operation, waiting_operation
from sessiondb_engine.core.times import set_time
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import invalid, optional_id, require_id, require_known
from sessiondb_engine.errors import Conflict, quote
from sessiondb_proto.v1 import leases_pb2 as pb

from ..sessions.records import load_session
from .changes import RELEASES, ask_to_stop, publish_lease


# The waiting room waits out LEASE_HELD, so every response will do.
@waiting_operation(retry=lambda request, lease: None)
def acquire_lease(txn: WriteTxn, request: pb.AcquireLeaseRequest) -> pb.Lease:
    name, terms = require_id(request.name, "name"), leases.terms_of(request, txn.now_ns)
    named = _leases_for(txn, request, pb.LEASE_KIND_NAMED)
    old = named.find(name)
    if old and leases.is_live(txn, old):
        until = old.expires_at.ToJsonString()
        raise Conflict(
            "LEASE_HELD",
            f"Lease {quote(name)} is held by {quote(old.holder)} until {until}, or for longer if "
            "it is renewed. Wait for it with wait_seconds, or call request_stop.",
            name=name,
            holder=old.holder,
            expires_at=until,
        )
    lease = named.grant(txn, name, terms)
    publish_lease(txn, old, lease)
    return lease


@operation
def renew_lease(txn: WriteTxn, request: pb.RenewLeaseRequest) -> pb.Lease:
    lease = leases.require_held(txn, request.lease.id)
    if request.HasField("ttl_seconds"):
        lease.ttl_seconds = request.ttl_seconds
    set_time(lease.expires_at, leases.expiry_after(lease.ttl_seconds, txn.now_ns))
    leases.update(txn, lease)
    return lease


@operation
def release_lease(txn: WriteTxn, request: pb.ReleaseLeaseRequest) -> pb.ReleaseLeaseResponse:
    lease = leases.find_held(txn, leases.require_lease_id(request.lease.id))
    if lease is None:
        return pb.ReleaseLeaseResponse(lost=not leases.was_finished(txn, request.lease.id))
    leases.finish(txn, lease)
    publish_lease(txn, lease, None)
    if release := RELEASES.get(lease.kind):
        release(txn, load_session(txn, lease.session_id), lease)
    return pb.ReleaseLeaseResponse()


@waiting_operation(retry=lambda request, lease: None if lease.stop_requested else request)
def check_lease(txn: ReadTxn, request: pb.CheckLeaseRequest) -> pb.Lease:
    return _as_of_now(txn, leases.require_held(txn, request.lease.id))


@operation
def request_stop(txn: WriteTxn, request: pb.RequestStopRequest) -> pb.RequestStopResponse:
    require_known(request, "kind", "kind")
    if request.HasField("name"):
        of_kind = _leases_for(txn, request, request.kind or pb.LEASE_KIND_NAMED)
        lease = of_kind.find(require_id(request.name, "name"))
        found = [lease] if lease else []
    elif request.HasField("session_id"):
        found = [lease for _, lease in _leases_for(txn, request, request.kind).scan()]
    else:
        raise invalid("name", "is missing. Give a lease's name, a session_id, or both.")
    count = ask_to_stop(txn, found, optional_id(request.reason, "reason"))
    return pb.RequestStopResponse(lease_count=count)


@operation
def list_leases(txn: ReadTxn, request: pb.ListLeasesRequest) -> pb.ListLeasesResponse:
    require_known(request, "kind", "kind")
    start = just_after(paging.read_token(txn, request) or b"")
    rows = (
        (key, None if leases.is_void(txn, lease) else _as_of_now(txn, lease))
        for key, lease in _leases_for(txn, request, request.kind).scan(start)
    )
    return paging.answer(txn, request, pb.ListLeasesResponse(), rows)


def _leases_for(txn: ReadTxn, request: Any, kind: pb.LeaseKind) -> Leases:
    record = load_session(txn, request.session_id) if request.HasField("session_id") else None
    return Leases(txn, record, kind)


def _as_of_now(txn: ReadTxn, lease: pb.Lease) -> pb.Lease:
    lease.expired = leases.has_expired(lease, txn.now_ns)
    return lease


@checks(leases.SESSION_LEASES)
@checks(leases.NAMESPACE_LEASES)
def _check_token(txn: ReadTxn, key: bytes, lease: pb.Lease) -> Iterator[str]:
    if lease.token > txn.counter(Counter.LEASE_TOKEN):
        yield "has a token that was never given out"
