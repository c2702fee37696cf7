"""Looks up in the store what the index found. The index alone is never believed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sessiondb_engine.core.read_ahead import read_together
from sessiondb_engine.core.times import to_ns
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1.transcripts_pb2 import Message

from ...sessions.records import SESSIONS
from ...transcripts.holders import sessions_holding
from ...transcripts.messages import seq_named_by, version_id
from ...transcripts.segments import MESSAGES, whole
from ...transcripts.transcript import Transcript
from ...transcripts.view import View, ViewName
from . import documents
from .filters import Filters
from .scoring import Match


class Found(NamedTuple):
    record: SessionRecord
    # None for a title.
    message: Message | None


class Confirmer:
    def __init__(self, txn: ReadTxn, filters: Filters) -> None:
        self._txn = txn
        self._filters = filters
        self._holders: dict[int, list[int]] = {}
        self._records: dict[int, SessionRecord | None] = {}

    def find(self, match: Match) -> Found | None:
        """Under the oldest session that passes the filters and has the match in its log."""
        segment, seq = documents.segment_and_seq(match.place)
        for record in filter(None, map(self._admitted, self._holders_of(segment))):
            if not seq:
                session = record.session
                if record.segment == segment and documents.title_digest(session) == match.digest:
                    is_in_time = to_ns(session.created_at) in self._filters.times
                    return Found(record, None) if is_in_time else None
            elif View(self._txn, record, ViewName.LOG).index_of(segment, seq) is not None:
                message = self._txn.follow(MESSAGES, MESSAGES.key(segment, seq))
                is_in_time = to_ns(message.timestamp) in self._filters.times
                return Found(record, message) if is_in_time else None
        return None

    def read(self, matches: Iterable[Match]) -> None:
        """A hint that these will be looked up."""
        read_together(self._txn, matches, lambda m: (f := self.find(m)) and self.latest_version(f))

    def latest_version(self, found: Found) -> Message | None:
        """The newest form of an item that was saved several times, as a streamed answer is."""
        if found.message is None or seq_named_by(found.message.id) == found.message.seq:
            return None
        item_id, _, _ = found.message.id.partition(version_id("", None))
        place = Transcript(self._txn, found.record).find_latest(item_id)
        latest = place and place.message()
        return latest if latest and latest.id != item_id else None

    def _holders_of(self, segment: int) -> Iterator[int]:
        """Oldest first."""
        yield segment  # A session's first segment has its number, which mostly spares the rest.
        if segment not in self._holders:
            self._holders[segment] = sorted(sessions_holding(self._txn, whole(segment)))
        yield from self._holders[segment]

    def _admitted(self, number: int) -> SessionRecord | None:
        if number not in self._records:
            record = self._txn.load(SESSIONS, SESSIONS.key(number))
            is_admitted = record and self._filters.admits(record.session)
            self._records[number] = record if is_admitted else None
        return self._records[number]
