"""One session's events. A key is (time, number), which is also an event's position in a list."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from enum import IntEnum

from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.keys import pack
from sessiondb_engine.core.layout import Part, number_in, numbered
from sessiondb_engine.core.read_ahead import read_together
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.times import to_ns
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.stored.v1.timeline_records_pb2 import TimelineRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.timeline_pb2 import TimelineEvent

from ..sessions.records import load_session

COUNTED_TYPES = ("action", "decision", "file_change", "milestone", "error")


class _Facet(IntEnum):
    """Part of the stored format."""

    ID = 1
    TYPE = 2


def _facet_key(number: int, facet: _Facet, value: str) -> bytes:
    return numbered(number, Part.TIMELINE_INDEX) + pack(facet, value)


def _index(key: bytes, event: TimelineEvent) -> list[bytes]:
    number = number_in(key)
    position = key.removeprefix(EVENTS.key(number))
    return [
        _facet_key(number, _Facet.ID, event.id),
        _facet_key(number, _Facet.TYPE, event.type) + position,
    ]


TIMELINES = Table(Part.TIMELINE, TimelineRecord)
EVENTS: Table[TimelineEvent] = Table(Part.TIMELINE_EVENT, TimelineEvent, _index)


class Events:
    def __init__(self, txn: ReadTxn, session_id: str) -> None:
        record = load_session(txn, session_id)
        self._txn = txn
        self._number = record.number
        self.session_id = record.session.id
        stored = txn.load(TIMELINES, TIMELINES.key(record.number))
        self.totals = stored or TimelineRecord(start_time=record.session.created_at)

    def scan(
        self, event_type: str | None, start: bytes, end: bytes
    ) -> Iterator[tuple[bytes, TimelineEvent]]:
        """The events of one type or of all, with their positions, from `start` up to `end`."""
        prefix = self._prefix(event_type)
        if start < end:
            for key, value in self._txn.scan(prefix + start, prefix + end):
                yield key[len(prefix) :], self._read(event_type, value)

    def last(self, event_type: str | None = None) -> TimelineEvent | None:
        row = next(self._txn.scan(self._prefix(event_type), reverse=True), None)
        return None if row is None else self._read(event_type, row[1])

    def has_id(self, event_id: str) -> bool:
        return self._txn.get(_facet_key(self._number, _Facet.ID, event_id)) is not None

    def offset_ns(self, event: TimelineEvent | None) -> int:
        """From the start to an event or, given none, to now."""
        time_ns = self._txn.now_ns if event is None else to_ns(event.timestamp)
        return max(0, time_ns - to_ns(self.totals.start_time))

    def _prefix(self, event_type: str | None) -> bytes:
        if event_type is None:
            return EVENTS.key(self._number)
        return _facet_key(self._number, _Facet.TYPE, event_type)

    def _read(self, event_type: str | None, value: bytes) -> TimelineEvent:
        return EVENTS.decode(value) if event_type is None else self._txn.follow(EVENTS, value)


class EventsEditor(Events):
    _txn: WriteTxn

    def __init__(self, txn: WriteTxn, session_id: str) -> None:
        super().__init__(txn, session_id)

    def extend(self, events: Sequence[TimelineEvent]) -> None:
        """Stores and publishes events. One whose id is blank or taken is given another."""
        totals, given_ids = self.totals, {event.id for event in events}
        read_together(self._txn, given_ids, self.has_id)
        for event in events:
            totals.last_number += 1
            if not event.id or self.has_id(event.id):
                event.id = self._mint_id(given_ids)
            key = EVENTS.key(self._number, to_ns(event.timestamp), totals.last_number)
            self._txn.insert(EVENTS, key, event)
            totals.event_count += 1
            if event.type in COUNTED_TYPES:
                totals.counts[event.type] += 1
        self._txn.save(TIMELINES, TIMELINES.key(self._number), totals)
        kind = feed_pb2.EVENT_KIND_TIMELINE_EXTENDED
        self._txn.publish(feed_pb2.Event(kind=kind, session_id=self.session_id), new=events)

    def _mint_id(self, reserved: Container[str]) -> str:
        while (minted := f"evt_{self.totals.last_number}") in reserved or self.has_id(minted):
            self.totals.last_number += 1
        return minted


@checks(TIMELINES)
def _check_totals(txn: ReadTxn, key: bytes, totals: TimelineRecord) -> Iterator[str]:
    types = Counter(event.type for _, event in txn.records(EVENTS, EVENTS.key(number_in(key))))
    counts = {name: count for name, count in types.items() if name in COUNTED_TYPES}
    if (types.total(), counts) != (totals.event_count, dict(totals.counts)):
        yield "has other totals than its events add up to"
