"""Names the rows that requests will read, so that a remote back end fetches them together."""

from collections.abc import Iterable, Iterator

from google.protobuf.message import Message

from ..storage.interface import Snapshot
from .keys import pack
from .layout import Counter, Space


def read_ahead(snapshot: Snapshot, requests: Iterable[tuple[str, Message]]) -> None:
    """Takes each request with its namespace. It costs two round trips, or nothing at all."""
    sessions: list[tuple[str, bytes]] = []

    def known_keys() -> Iterator[bytes]:
        namespaces = set()
        for namespace, request in requests:
            namespaces.add(namespace)
            if request_id := getattr(request, "request_id", ""):
                yield pack(namespace, Space.REQUEST, request_id)
            if session_id := getattr(request, "session_id", ""):
                sessions.append((namespace, pack(namespace, Space.SESSION_BY_ID, session_id)))
                yield sessions[-1][1]
        yield from (pack(name, Space.COUNTER, each) for name in namespaces for each in Counter)

    snapshot.prefetch(known_keys())
    if sessions:
        found = [(namespace, snapshot.get(entry)) for namespace, entry in sessions]
        snapshot.prefetch(pack(namespace) + key for namespace, key in found if key)
