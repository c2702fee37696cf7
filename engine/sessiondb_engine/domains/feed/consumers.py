"""Named consumers. Their writes make no events, or acknowledging one would make the next."""

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import end_of, just_after, pack
from sessiondb_engine.core.layout import Space
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.read_ahead import reading_ahead
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.times import set_time
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import invalid, require_id
from sessiondb_engine.errors import AlreadyExists, Conflict, NotFound, quote
from sessiondb_proto.v1 import feed_pb2 as pb

from .cursors import Cursors


def _by_revision(key: bytes, consumer: pb.Consumer) -> list[bytes]:
    return [pack(Space.CONSUMER_BY_REVISION, consumer.revision, consumer.name)]


CONSUMERS = Table(Space.CONSUMER, pb.Consumer, _by_revision)


def load_consumer(txn: ReadTxn, name: str) -> pb.Consumer:
    consumer = txn.load(CONSUMERS, _key(name))
    if consumer is None:
        raise NotFound(
            "CONSUMER_NOT_FOUND",
            f"There is no consumer {quote(name)}. Call create_consumer first.",
            name=name,
        )
    return _with_cursor(consumer, Cursors(txn))


def slowest_revision(txn: ReadTxn, at_least: int) -> int | None:
    """Where the consumer furthest behind is, of those that have not yet lost their place."""
    index = pack(Space.CONSUMER_BY_REVISION)
    for _, key in txn.scan(index + pack(at_least), end_of(index)):
        return txn.follow(CONSUMERS, key).revision
    return None


@operation
def create_consumer(txn: WriteTxn, request: pb.CreateConsumerRequest) -> pb.Consumer:
    name = require_id(request.name, "name")
    if existing := txn.load(CONSUMERS, _key(name)):
        if request.exist_ok:
            return _with_cursor(existing, Cursors(txn))
        raise AlreadyExists(
            "CONSUMER_EXISTS",
            f"Consumer {quote(name)} already exists. Pass exist_ok to go on from its cursor.",
            name=name,
        )
    cursors = Cursors(txn)
    return _move(txn, name, cursors, cursors.trimmed if request.from_oldest else cursors.latest)


@operation
def get_consumer(txn: ReadTxn, request: pb.GetConsumerRequest) -> pb.Consumer:
    return load_consumer(txn, request.name)


@operation
def list_consumers(txn: ReadTxn, request: pb.ListConsumersRequest) -> pb.ListConsumersResponse:
    prefix, after = CONSUMERS.key(), paging.read_token(txn, request)
    rows = txn.records(CONSUMERS, max(prefix, just_after(after or b"")), end_of(prefix))
    cursors = Cursors(txn)
    rows = reading_ahead(txn, rows, lambda row: cursors.at(row[1].revision))
    consumers = ((key, _with_cursor(consumer, cursors)) for key, consumer in rows)
    return paging.answer(txn, request, pb.ListConsumersResponse(), consumers)


@operation
def acknowledge_events(txn: WriteTxn, request: pb.AcknowledgeEventsRequest) -> pb.Consumer:
    consumer, cursors = load_consumer(txn, request.name), Cursors(txn)
    revision = cursors.revision_of(request.cursor)
    if cursors.revision_of(request.expected_cursor) != consumer.revision:
        raise Conflict(
            "STALE_CURSOR",
            f"Consumer {quote(consumer.name)} is at {consumer.cursor}, but the request expected "
            f"{request.expected_cursor}. Nothing was written. Read on from its current cursor.",
            current_cursor=consumer.cursor,
        )
    if revision < consumer.revision:
        raise invalid("cursor", "is before the consumer's own. To go back, create a new consumer.")
    if revision == consumer.revision:
        return consumer
    return _move(txn, consumer.name, cursors, revision)


@operation
def delete_consumer(txn: WriteTxn, request: pb.DeleteConsumerRequest) -> pb.DeleteConsumerResponse:
    consumer = txn.load(CONSUMERS, _key(request.name))
    if consumer:
        txn.remove(CONSUMERS, _key(request.name), consumer)
    return pb.DeleteConsumerResponse(deleted_count=int(consumer is not None))


def _key(name: str) -> bytes:
    return CONSUMERS.key(require_id(name, "name"))


def _move(txn: WriteTxn, name: str, cursors: Cursors, revision: int) -> pb.Consumer:
    consumer = pb.Consumer(name=name, revision=revision)
    set_time(consumer.updated_at, txn.now_ns)
    txn.save(CONSUMERS, _key(name), consumer)
    return _with_cursor(consumer, cursors)


def _with_cursor(consumer: pb.Consumer, cursors: Cursors) -> pb.Consumer:
    """Only the revision is stored, so that a consumer keeps its place through a restore."""
    consumer.cursor = cursors.at(consumer.revision)
    return consumer
