"""Makes a store usable again after rows have been lost, without inventing what they held."""

import collections
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1.transcripts_pb2 import Message

from ..core import quotas
from ..core.buffer import WriteBuffer
from ..core.hooks import Hooks
from ..core.keys import pack, unpack
from ..core.layout import Counter, Space, number_in
from ..core.tables import table_of
from ..core.times import set_time
from ..core.txn import EVENTS, ReadTxn, WriteTxn, namespaces_in
from ..domains.sessions.records import SESSIONS
from ..domains.store.check import is_index_entry
from ..domains.transcripts import segments
from ..domains.transcripts.view import SPANS, View, ViewName
from ..domains.values.integrity import mend_chunks
from ..errors import DataLoss, quote
from ..storage.interface import Changes, Snapshot
from ..storage.lmdb.data_file import DataFile

LOST_TEXT = "[This message was lost to damage in the store.]"

# It reads through the first, which keeps nothing in memory. It yields what the user should know.
_Step = Callable[[ReadTxn, WriteTxn], Iterator[str]]


def mend(rows: DataFile, now_ns: int) -> list[str]:
    repairs: list[str] = []

    def take(step: _Step, namespace: str, snapshot: Snapshot) -> Changes:
        buffer = WriteBuffer(snapshot)
        txn = WriteTxn(buffer, namespace, now_ns, Hooks())
        notes = step(ReadTxn(snapshot, namespace, now_ns), txn)
        repairs.extend(f"{namespace}: {note}" for note in notes)
        return buffer.changes

    for namespace in rows.read(lambda snapshot: list(namespaces_in(snapshot))):
        for step in (
            _restore_sessions,
            _mark_lost_messages,
            _mend_values,
            _rebuild_indexes,
            _recount,
            _resize,
        ):
            rows.write(partial(take, step, namespace))
    return repairs


def _restore_sessions(old: ReadTxn, txn: WriteTxn) -> Iterator[str]:
    """A session whose record is lost gets a bare one, so that what it holds can be reached."""
    for entry, key in old.scan(pack(Space.SESSION_BY_ID)):
        if old.get(key) is not None:
            continue
        number, session_id = number_in(key), str(unpack(entry)[-1])
        own = [hold.segment for _, hold in segments.holds_of(old, number) if not hold.first_seq]
        record = SessionRecord(number=number, segment=max(own, default=number), next_seq=1)
        session = record.session
        session.id = session.root_session_id = session_id
        set_time(session.created_at, txn.now_ns)
        set_time(session.updated_at, txn.now_ns)
        for span_key, span in old.records(SPANS, SPANS.key(number)):
            txn.remove(SPANS, span_key, span)
        segments.hold_own_segment(txn, record)
        for _, message in old.records(segments.MESSAGES, segments.MESSAGES.key(record.segment)):
            record.next_seq = message.seq + 1
            for name in [ViewName.LOG] if message.log_only else ViewName:
                View(txn, record, name).extend(txn, record.segment, message.seq, record.next_seq)
        session.message_count = record.live.length
        txn.insert(SESSIONS, key, record)
        yield (
            f"Session {quote(session_id)} lost its record, with its title, owner and settings. Its "
            "transcript is now every message that it had stored itself."
        )


def _mark_lost_messages(old: ReadTxn, txn: WriteTxn) -> Iterator[str]:
    for record in _sessions(old):
        lost = set()
        with suppress(DataLoss):  # The view itself has lost a row, which `check` will say.
            for view in (View(old, record, name) for name in ViewName):
                for span in view.spans(0, len(view)):
                    for seq in range(span.first_seq, span.end_seq):
                        if old.get(key := segments.MESSAGES.key(span.segment, seq)) is None:
                            lost.add(seq)
                            txn.save(segments.MESSAGES, key, _placeholder(seq, txn.now_ns))
        if lost:
            yield (
                f"Session {quote(record.session.id)} has a note in place of each lost message: "
                f"{len(lost):,}, the first with sequence number {min(lost)}."
            )


def _mend_values(old: ReadTxn, txn: WriteTxn) -> Iterator[str]:
    for record in _sessions(old):
        yield from mend_chunks(old, txn, record)


def _placeholder(seq: int, now_ns: int) -> Message:
    message = Message(id=f"lost-{seq}", seq=seq, role="system", content=LOST_TEXT)
    set_time(message.timestamp, now_ns)
    return message


def _sessions(txn: ReadTxn) -> Iterator[SessionRecord]:
    start = pack(Space.NUMBERED)
    while row := next(txn.scan(start, pack(Space.NUMBERED + 1)), None):
        if record := txn.load(SESSIONS, SESSIONS.key(number := number_in(row[0]))):
            yield record
        start = pack(Space.NUMBERED, number + 1)


def _rebuild_indexes(old: ReadTxn, txn: WriteTxn) -> Iterator[str]:
    prefix = pack(old.namespace)
    wanted: dict[bytes, bytes] = {}
    for key, stored in old.scan(b""):
        if is_index_entry(unpack(key)):
            table = table_of(stored)
            record = table and old.load(table, stored)
            if table is None or record is None or key not in table.entries(stored, record):
                txn.buffer.set(prefix + key, None)
        elif (table := table_of(key)) and table.index:
            entries = table.entries(key, table.decode(stored))
            wanted |= {entry: key for entry in entries if old.get(entry) != key}
    for entry, key in wanted.items():
        txn.buffer.set(prefix + entry, key)
    yield from ()


def _recount(old: ReadTxn, txn: WriteTxn) -> Iterator[str]:
    """Also cuts the feed back to its last gap, so that no watcher misses an event unawares."""
    counts = collections.Counter(dict.fromkeys(segments.tally([]), 0) | {Counter.SESSIONS: 0})
    revision, number = old.counter(Counter.REVISION), old.counter(Counter.NUMBER)
    for key, stored in old.scan(pack(Space.NUMBERED)):
        number = max(number, number_in(key))
        if (table := table_of(key)) is SESSIONS:
            session = SESSIONS.decode(stored).session
            revision = max(revision, session.revision, session.transcript_revision)
            counts[Counter.SESSIONS] += 1
        elif table is segments.MESSAGES:
            counts.update(segments.tally([segments.MESSAGES.decode(stored)]))
    trimmed = None
    for key, _ in old.scan(EVENTS.key(), reverse=True):
        found = int(unpack(key)[-1])
        revision = max(revision, found)
        if found == (revision if trimmed is None else trimmed):
            trimmed = found - 1
        else:
            txn.buffer.set(pack(old.namespace) + key, None)
    trimmed = revision if trimmed is None else trimmed
    if trimmed > old.counter(Counter.TRIMMED_REVISION):
        yield f"The feed now begins after revision {trimmed}."
    positions = {Counter.REVISION: revision, Counter.TRIMMED_REVISION: trimmed}
    for counter, value in {**counts, **positions, Counter.NUMBER: number}.items():
        txn.increment(counter, value - txn.counter(counter))


def _resize(old: ReadTxn, txn: WriteTxn) -> Iterator[str]:
    if old.get(quotas.GROWN_KEY) or old.get(quotas.BASE_KEY):
        txn.increment(Counter.GROWN_BYTES, 0)
        quotas.set_counter(txn, Counter.BASE_BYTES, quotas.measure_base(old))
    yield from ()
