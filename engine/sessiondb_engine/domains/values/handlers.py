"""The key-value operations."""

from collections.abc import Iterable
from functools import partial

from sessiondb_engine import limits
from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import just_after
from sessiondb_engine.core.leases import expiry_after
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.read_ahead import reading_ahead
from sessiondb_engine.core.times import set_time
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import require_revision, require_short
from sessiondb_proto.v1 import values_pb2 as pb

from .space import ValueSpace, bytes_when_whole, describe


@operation
def get_value(txn: ReadTxn, request: pb.GetValueRequest) -> pb.Value:
    space = ValueSpace(txn, request)
    value = space.find(request.key)
    require_revision(request, value.revision if value else 0, describe(request.key))
    return space.whole(value or space.load(request.key))


@operation
def list_named_values(txn: ReadTxn, request: pb.ListNamedValuesRequest) -> pb.ListValuesResponse:
    names = request.names
    limits.require_within(len(names), limits.MAX_PAGE_SIZE, "names", "items", "Ask for fewer.")
    size = paging.page_size(request, default=limits.MAX_PAGE_SIZE)
    position = paging.read_token(txn, request)
    start = int.from_bytes(position) if position else 0
    space = ValueSpace(txn, request)
    values = space.find_each(request.prefix, names[start:])
    rows = ((done.to_bytes(2), value) for done, value in enumerate(values, start + 1))
    return _page(txn, request, space, rows, size)


@operation
def put_value(txn: WriteTxn, request: pb.PutValueRequest) -> pb.Value:
    data = request.data
    limits.require_within(
        len(data), limits.MAX_VALUE_BYTES, "data", "bytes", "Split it over several keys."
    )
    space = ValueSpace(txn, request)
    old = space.find(request.key)
    require_revision(request, old.revision if old else 0, describe(request.key))
    new = pb.Value(key=request.key, data=data, format=require_short(request.format, "format"))
    new.deduplicated = request.deduplicate
    set_time(new.updated_at, txn.now_ns)
    new.created_at.CopyFrom(old.created_at if old else new.updated_at)
    if request.HasField("ttl_seconds"):
        _set_lifetime(new, request.ttl_seconds, txn.now_ns)
    space.put(txn, old, new)
    return _without_data(new)


@operation
def renew_value(txn: WriteTxn, request: pb.RenewValueRequest) -> pb.Value:
    space = ValueSpace(txn, request)
    old = space.load(request.key)
    require_revision(request, old.revision, describe(request.key))
    new = clone(space.whole(old))
    if request.HasField("ttl_seconds") or old.ttl_seconds:
        ttl_seconds = request.ttl_seconds if request.HasField("ttl_seconds") else old.ttl_seconds
        _set_lifetime(new, ttl_seconds, txn.now_ns)
        space.put(txn, old, new)
    return _without_data(new)


@operation
def delete_value(txn: WriteTxn, request: pb.DeleteValueRequest) -> pb.DeleteValuesResponse:
    space = ValueSpace(txn, request)
    old = space.find(request.key)
    require_revision(request, old.revision if old else 0, describe(request.key))
    if old:
        space.delete(txn, old)
    return pb.DeleteValuesResponse(deleted_count=int(old is not None))


@operation
def delete_values(txn: WriteTxn, request: pb.DeleteValuesRequest) -> pb.DeleteValuesResponse:
    space = ValueSpace(txn, request)
    response = pb.DeleteValuesResponse()
    values = (value for _, value in space.scan(*space.range(request.prefix, request.starts_with)))
    for value in reading_ahead(txn, values, partial(space.delete, txn)):
        if space.if_alive(value):
            space.delete(txn, value)
            response.deleted_count += 1
    return response


@operation
def list_values(txn: ReadTxn, request: pb.ListValuesRequest) -> pb.ListValuesResponse:
    space = ValueSpace(txn, request)
    start, end = space.range(request.prefix, request.starts_with)
    if request.after:
        start = max(start, just_after(space.locate(request.after, "after")))
    if request.before:
        end = min(end, space.locate(request.before, "before"))
    if position := paging.read_token(txn, request):
        if request.reverse:
            end = min(end, position)
        else:
            start = max(start, just_after(position))

    rows = ((key, space.if_alive(value)) for key, value in space.scan(start, end, request.reverse))
    return _page(txn, request, space, rows, paging.page_size(request))


def _page(
    txn: ReadTxn,
    request: pb.ListValuesRequest | pb.ListNamedValuesRequest,
    space: ValueSpace,
    rows: Iterable[tuple[bytes, pb.Value | None]],
    size: int,
) -> pb.ListValuesResponse:
    """Chooses the values that fit before it reads the chunks of any."""
    if request.keys_only:
        rows = ((position, value and _without_data(value)) for position, value in rows)
    response = pb.ListValuesResponse()
    position = paging.fill_page(response.values, rows, size, bytes_when_whole)
    response.next_page_token = paging.make_token(txn, request, position)
    if not request.keys_only:
        space.fill_in(response.values)
    return response


def _set_lifetime(value: pb.Value, ttl_seconds: float, now_ns: int) -> None:
    set_time(value.expires_at, expiry_after(ttl_seconds, now_ns))
    value.ttl_seconds = ttl_seconds


def _without_data(value: pb.Value) -> pb.Value:
    value.ClearField("data")
    return value
