"""Reading live states. No error here quotes an id or a source, which a policy may hide."""

from collections.abc import Iterator

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import end_of, just_after
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.times import CLOCK_SKEW_NS, to_ns
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.core.validation import optional_id
from sessiondb_engine.errors import InvalidArgument, NotFound
from sessiondb_proto.stored.v1.live_records_pb2 import LiveRecord
from sessiondb_proto.v1.live_pb2 import (
    GetLiveStateRequest,
    ListLiveStatesRequest,
    ListLiveStatesResponse,
)
from sessiondb_proto.v1.live_state_pb2 import LiveState

from .cursor_cipher import CursorCipher
from .lifecycle import show_as_ended, stale_threshold_ns
from .records import LIVE_STATES, Facet, facet_key, find_live_record, is_active
from .redaction import redact


class LiveView:
    """The live list at the transaction's moment, in which a silent session is already stale."""

    def __init__(self, txn: ReadTxn) -> None:
        self._txn = txn
        self._threshold_ns = stale_threshold_ns(txn)

    def state_of(self, record: LiveRecord) -> LiveState:
        state = record.state
        if self._threshold_ns is not None and is_active(state):
            heard_ns, now_ns = to_ns(state.last_data_received_at), self._txn.now_ns
            if not now_ns - self._threshold_ns <= heard_ns <= now_ns + CLOCK_SKEW_NS:
                show_as_ended(state, min(heard_ns + self._threshold_ns, now_ns), stale=True)
        return state

    def rows(self, after: bytes | None, *source: str) -> Iterator[tuple[bytes, LiveState]]:
        """The position and state of each listed session, or of those of one source."""
        prefix = facet_key(Facet.LISTED_BY_SOURCE, *source)
        start = just_after(prefix + after) if after else prefix
        for entry, key in self._txn.scan(start, end_of(prefix)):
            yield entry[len(prefix) :], self.state_of(self._txn.follow(LIVE_STATES, key))


@operation
def get_live_state(txn: ReadTxn, request: GetLiveStateRequest) -> LiveState:
    record = find_live_record(txn, request.session_id)
    # The same error whether or not the session exists: that is not a monitor's to know.
    if record is None or record.removed:
        raise NotFound(
            "LIVE_STATE_NOT_FOUND",
            f"That session is not on the live list of namespace {txn.namespace!r}: it was never "
            "reported, or it ended and was removed. Check the id, or call update_live_state.",
        )
    return redact(LiveView(txn).state_of(record), request.redact)


@operation
def list_live_states(txn: ReadTxn, request: ListLiveStatesRequest) -> ListLiveStatesResponse:
    source = [optional_id(request.source, "source")] if request.HasField("source") else []
    cipher = CursorCipher(txn)
    after = paging.read_token(txn, request)
    if after is not None and (after := cipher.decrypt(after)) is None:
        raise InvalidArgument(
            "INVALID_PAGE_TOKEN", "page_token comes from another store. Start again without it."
        )
    response = ListLiveStatesResponse()
    rows = LiveView(txn).rows(after, *source)
    position = paging.fill_page(response.states, rows, paging.page_size(request))
    response.next_page_token = paging.make_token(
        txn, request, position and cipher.encrypt(position)
    )
    return redact(response, request.redact)
