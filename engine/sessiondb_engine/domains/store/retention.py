"""Deleting the sessions that have not been written for the namespace's retention time.

Tasks, values, usage and the like do not move a session's `updated_at`, yet a session that gets them
is in use. Rather than make each such write dearer, clean-up learns of them from the feed.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import islice

from sessiondb_engine.core.executor import execute_nested
from sessiondb_engine.core.keys import end_of, pack
from sessiondb_engine.core.layout import Counter
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.read_ahead import map_ahead, read_together
from sessiondb_engine.core.times import NS_PER_SECOND, to_ns
from sessiondb_engine.core.txn import EVENTS, ReadTxn, WriteTxn
from sessiondb_engine.errors import Error
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.stored.v1.settings_records_pb2 import RetentionProgress
from sessiondb_proto.v1.feed_pb2 import EVENT_KIND_SESSION_DELETED, Event
from sessiondb_proto.v1.sessions_pb2 import DeleteSessionRequest

from ..sessions.deletion import read_for_deletion, with_subagents
from ..sessions.order import Facet, facet_key, scan_in_order
from ..sessions.records import SESSIONS, find_session, store_session
from ..settings.handlers import SETTINGS, load_settings_record

# More than a group of writes usually adds, so that reading catches up with a busy feed.
_EVENTS_PER_STEP = 2_000
_SESSIONS_PER_STEP = 100
_DELETIONS_PER_STEP = 10
# Many old sessions may be spared, and a busy namespace must not keep going through them.
_NS_BETWEEN_LONG_SEARCHES = 60 * NS_PER_SECOND


def apply(txn: WriteTxn) -> bool:
    """Takes one step. Returns whether more may remain."""
    record = load_settings_record(txn)
    kept_ns = round(record.settings.session_retention_seconds * NS_PER_SECOND)
    if not record.settings.session_retention_seconds:
        return False
    progress = clone(record.retention)
    more = _read_feed(txn, progress) or _search(txn, progress, txn.now_ns - kept_ns)
    if progress != record.retention:
        record = load_settings_record(txn)  # A hook may have changed the settings.
        record.retention.CopyFrom(progress)
        txn.save(SETTINGS, SETTINGS.key(), record)
    return more


def note_writes(txn: WriteTxn, events: Iterable[Event]) -> None:
    """Every event must come here before it is trimmed, in case retention is turned on later."""
    times = {event.session_id: to_ns(event.timestamp) for event in events if event.session_id}
    read_together(txn, times, partial(find_session, txn))
    for session_id, time_ns in times.items():
        record = find_session(txn, session_id)
        if record is not None and time_ns > _written_at_ns(record):
            record.written_at_ns = time_ns
            store_session(txn, record)


def _written_at_ns(record: SessionRecord) -> int:
    return max(record.written_at_ns, to_ns(record.session.updated_at))


def _read_feed(txn: WriteTxn, progress: RetentionProgress) -> bool:
    """Returns whether events remain unread. Until none does, no session's age is known."""
    start = max(progress.revision, txn.counter(Counter.TRIMMED_REVISION))
    rows = txn.records(EVENTS, EVENTS.key(start + 1), end_of(EVENTS.key()))
    events = [event for _, event in islice(rows, _EVENTS_PER_STEP)]
    note_writes(txn, events)
    progress.revision = start + len(events)
    return len(events) == _EVENTS_PER_STEP


def _search(txn: WriteTxn, progress: RetentionProgress, cutoff_ns: int) -> bool:
    was_under_way = bool(progress.position)
    is_resting = 0 <= txn.now_ns - progress.searched_at_ns < _NS_BETWEEN_LONG_SEARCHES
    if is_resting and not was_under_way:
        return False
    after = max(progress.position, pack(-cutoff_ns))
    old = list(islice(scan_in_order(txn, [facet_key(Facet.ALL)], after=after), _SESSIONS_PER_STEP))
    deletions, is_hooked = 0, txn.is_hooked(EVENT_KIND_SESSION_DELETED)
    expired = filter(None, map_ahead(txn, lambda row: _if_expired(txn, row[1], cutoff_ns), old))
    read_for_deletion(txn, with_subagents(txn, islice(expired, _DELETIONS_PER_STEP)))
    for position, key in old:
        progress.position = position
        if (record := _if_expired(txn, key, cutoff_ns)) is None:
            continue
        with suppress(Error):  # A hook may refuse, and so keep the session.
            execute_nested(txn, DeleteSessionRequest(session_id=record.session.id))
        deletions += 1
        # A hook may also have written to other sessions, which the next step will learn.
        if deletions == _DELETIONS_PER_STEP or txn.left_garbage or is_hooked:
            return True
    if len(old) == _SESSIONS_PER_STEP:
        return True
    progress.position = b""
    if was_under_way:
        progress.searched_at_ns = txn.now_ns
    return False


def _if_expired(txn: ReadTxn, key: bytes, cutoff_ns: int) -> SessionRecord | None:
    record = txn.load(SESSIONS, key)  # None for a subagent that has just gone with its spawner.
    return record if record and _has_expired(txn, record, cutoff_ns) else None


def _has_expired(txn: ReadTxn, first: SessionRecord, cutoff_ns: int) -> bool:
    """A subagent is part of the session that spawned it, and goes only with that."""
    return not first.session.spawned_by and all(
        _written_at_ns(record) <= cutoff_ns and not record.session.HasField("pinned_at")
        for record in with_subagents(txn, [first])
    )
