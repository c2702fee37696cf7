"""Remembers the answer to a write, so that a retry gets it and is not applied again."""

import hashlib
from collections.abc import Callable
from itertools import islice
from typing import Any, NamedTuple

from google.protobuf.message import Message

from sessiondb_proto.stored.v1.records_pb2 import RequestRecord

from ..errors import AlreadyExists, InvalidArgument, quote
from ..limits import REQUEST_RETENTION_SECONDS
from ..methods import Method
from .keys import pack
from .layout import Space
from .protobufs import clone
from .tables import Table
from .times import NS_PER_SECOND
from .txn import ReadTxn, WriteTxn
from .validation import require_short


def _by_expiry(key: bytes, record: RequestRecord) -> list[bytes]:
    # Newest first, which is next to the newest of the ids that our clients make.
    return [pack(Space.REQUEST_BY_EXPIRY, -record.expires_at_ns, record.request_id)]


REQUESTS = Table(Space.REQUEST, RequestRecord, _by_expiry)


class Abridger(NamedTuple):
    """Spares a small write from storing a large response that the store holds anyway."""

    # Given a request and its response: what to store, and the key of the rest if any is left out.
    abridge: Callable[[ReadTxn, Any, Any], tuple[Message, bytes]]
    # Puts the rest back.
    restore: Callable[[ReadTxn, Any, bytes], None]


# By the type of response.
ABRIDGERS: dict[type[Message], Abridger] = {}


def fingerprint(method: Method, request: Any) -> bytes:
    if method.can_wait:  # A retry waits only for the time that is left.
        request = clone(request)
        request.ClearField("wait_seconds")
    if getattr(request, "fence", ()):  # It may come from whoever took the lease over.
        request = clone(request)
        request.ClearField("fence")
    body = method.name.encode() + b"\x00" + request.SerializeToString(deterministic=True)
    return hashlib.sha256(body).digest()[:16]


def recall(txn: ReadTxn, method: Method, request_id: str, digest: bytes) -> Message | None:
    record = txn.load(REQUESTS, REQUESTS.key(require_short(request_id, "request_id")))
    if record is None or record.expires_at_ns <= txn.now_ns:
        return None
    if record.fingerprint != digest:
        raise InvalidArgument(
            "REQUEST_ID_REUSED",
            f"request_id {quote(request_id)} was used for a different request. Nothing was "
            "written. Give each write an id of its own.",
            request_id=request_id,
        )
    if record.response_erased:
        raise AlreadyExists(
            "REQUEST_ALREADY_APPLIED",
            f"The write with request_id {quote(request_id)} was applied, and a vacuum has since "
            "erased its answer. It was not applied again. Read the current state.",
            request_id=request_id,
        )
    response = method.response_type.FromString(record.response)
    if record.rest_at:
        ABRIDGERS[method.response_type].restore(txn, response, record.rest_at)
    return response


def remember(txn: WriteTxn, request: Any, digest: bytes, response: Message) -> None:
    request_id, rest_at = request.request_id, b""
    if abridger := ABRIDGERS.get(type(response)):
        response, rest_at = abridger.abridge(txn, request, response)
    record = RequestRecord(
        request_id=request_id,
        rest_at=rest_at,
        fingerprint=digest,
        response=response.SerializeToString(),
        expires_at_ns=txn.now_ns + REQUEST_RETENTION_SECONDS * NS_PER_SECOND,
    )
    txn.save(REQUESTS, REQUESTS.key(request_id), record)


def forget_expired(txn: WriteTxn, max_rows: int) -> bool:
    """Returns whether more may remain."""
    start, end = pack(Space.REQUEST_BY_EXPIRY, -txn.now_ns), pack(Space.REQUEST_BY_EXPIRY + 1)
    expired = list(islice(txn.scan(start, end, reverse=True), max_rows))
    for _, key in expired:
        txn.remove(REQUESTS, key, txn.follow(REQUESTS, key))
    return len(expired) == max_rows
