"""The range of a view that a list goes through, from one page to the next."""

from collections.abc import Callable, Sequence
from typing import Any

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import pack, unpack_numbers
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.core.validation import require_known
from sessiondb_engine.errors import Conflict, quote
from sessiondb_proto.v1.transcripts_pb2 import TRANSCRIPT_VIEW_LOG, Message

from ..sessions.records import load_session
from .view import View, ViewName


class MessageRange:
    """For a request that has a `session_id`, a `view` and a `page_token`. `select` gives the range
    on the first page, which fixes it."""

    def __init__(
        self, txn: ReadTxn, request: Any, select: Callable[[View], tuple[int, int]]
    ) -> None:
        require_known(request, "view", "view")
        record = load_session(txn, request.session_id)
        name = ViewName.LOG if request.view == TRANSCRIPT_VIEW_LOG else ViewName.LIVE
        self.view = view = View(txn, record, name)
        self.revision = record.session.transcript_revision
        self._txn, self._request, self._number = txn, request, record.number

        position = paging.read_token(txn, request)
        if position is None:
            self.start, self.stop = select(view)
            return
        number, start, stop, seq_before, last_segment, last_seq = unpack_numbers(position)
        if number != record.number or start > len(view) or view.seq_at(start - 1) != seq_before:
            raise Conflict(
                "TRANSCRIPT_CHANGED",
                f"Messages that were already listed have left session {quote(record.session.id)}. "
                "List it again from the first page.",
            )
        # A replacement further on moves the last message of the range, and a pop removes it.
        last = view.index_of(last_segment, last_seq)
        self.start, self.stop = start, min(stop, len(view)) if last is None else last + 1

    def token_after(self, page: Sequence[Message]) -> str:
        start, stop = self.start + len(page), self.stop
        if start >= stop:
            return ""
        end = next(self.view.spans(stop - 1, stop))
        position = pack(self._number, start, stop, page[-1].seq, end.segment, end.first_seq)
        return paging.make_token(self._txn, self._request, position)
