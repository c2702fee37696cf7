"""What a vacuum takes out of the rows that outlive a session: events, and stored responses."""

from collections.abc import Iterator

from sessiondb_proto.v1 import feed_pb2

from ..core.keys import pack, read_number
from ..core.request_ids import REQUESTS
from ..core.txn import EVENTS, ReadTxn
from ..domains.costs.totals import OWNER_NAMES_KEY
from ..domains.erasure.events import without_text
from ..domains.tasks import history
from ..storage.interface import Row


def erased_rows(txn: ReadTxn) -> Iterator[Row]:
    """The rows of a namespace to keep, under their whole keys. No index entry is affected."""
    namespace, events, requests = pack(txn.namespace), EVENTS.key(), REQUESTS.key()
    # The feed is trimmed from its start, so an event is never kept longer than a later deletion.
    deleted_at = {
        event.session_id: read_number(key, len(events))
        for key, event in txn.records(EVENTS, events)
        if event.kind == feed_pb2.EVENT_KIND_SESSION_DELETED
    }
    for key, stored in txn.scan(b""):
        if key.startswith(OWNER_NAMES_KEY):
            continue  # An owner who has no session left is named nowhere else.
        if key.startswith(requests):
            # Nothing says which sessions a response quotes, so all go. The ids stay, and with
            # them the promise that a retry is not applied twice.
            record = REQUESTS.decode(stored)
            record.response, record.response_erased = b"", True
            stored = record.SerializeToString()
        elif deleted_at and key.startswith(events):
            event = EVENTS.decode(stored)
            if read_number(key, len(events)) <= deleted_at.get(event.session_id, 0):
                stored = without_text(event).SerializeToString()
        elif deleted_at and history.is_of_deleted_session(key, deleted_at):
            continue
        yield namespace + key, stored
