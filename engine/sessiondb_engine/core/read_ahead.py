"""Names the rows that requests will read, so that a remote back end fetches them together."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from google.protobuf.message import DecodeError, Message

from sessiondb_proto.v1.store_pb2 import BatchRequest

from ..limits import MAX_ID_BYTES
from ..methods import BY_REQUEST_NAME
from ..storage.interface import Snapshot
from .keys import pack
from .layout import Counter, Space


def read_ahead(snapshot: Snapshot, requests: Iterable[tuple[str, Message]]) -> None:
    """Takes each request with its namespace. It costs two round trips, or nothing at all."""
    sessions: list[tuple[str, bytes]] = []

    def known_keys() -> Iterator[bytes]:
        namespaces = set()
        for namespace, request in _with_batches_opened(requests):
            namespaces.add(namespace)
            if request_id := _id_in(request, "request_id"):
                yield pack(namespace, Space.REQUEST, request_id)
            if session_id := _id_in(request, "session_id"):
                sessions.append((namespace, pack(namespace, Space.SESSION_BY_ID, session_id)))
                yield sessions[-1][1]
        yield from (pack(name, Space.COUNTER, each) for name in namespaces for each in Counter)

    snapshot.prefetch(known_keys())
    if sessions:
        found = [(namespace, snapshot.get(entry)) for namespace, entry in sessions]
        snapshot.prefetch(pack(namespace) + key for namespace, key in found if key)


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
