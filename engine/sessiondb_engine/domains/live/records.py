"""Storing live states, and the indexes that spare lists and sweeps a scan."""

from collections.abc import Iterator
from enum import IntEnum

from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.keys import KeyPart, pack
from sessiondb_engine.core.layout import Part, Space, number_in
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.times import to_ns
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.live_records_pb2 import LiveRecord
from sessiondb_proto.v1.live_state_pb2 import LIFECYCLE_STATE_ACTIVE, LiveState

from ..sessions.records import SESSIONS, find_session


class Facet(IntEnum):
    """Part of the stored format. Every entry ends in the session's id."""

    LISTED_BY_SOURCE = 0
    ACTIVE_BY_LAST_DATA = 1
    ACTIVE_BY_SOURCE_AND_SLUG = 2
    TERMINAL_BY_END = 3


def facet_key(facet: Facet, *parts: KeyPart) -> bytes:
    return pack(Space.LIVE_INDEX, facet, *parts)


def is_active(state: LiveState) -> bool:
    return state.lifecycle == LIFECYCLE_STATE_ACTIVE


def _index(key: bytes, record: LiveRecord) -> list[bytes]:
    if record.removed:
        return []
    state = record.state
    prefixes = [facet_key(Facet.LISTED_BY_SOURCE, state.source)]
    if is_active(state):
        prefixes.append(facet_key(Facet.ACTIVE_BY_LAST_DATA, to_ns(state.last_data_received_at)))
        if state.slug:
            prefixes.append(facet_key(Facet.ACTIVE_BY_SOURCE_AND_SLUG, state.source, state.slug))
    else:
        prefixes.append(facet_key(Facet.TERMINAL_BY_END, record.ended_at_ns))
    return [prefix + pack(state.session_id) for prefix in prefixes]


LIVE_STATES = Table(Part.LIVE_STATE, LiveRecord, _index)


def find_live_record(txn: ReadTxn, session_id: str) -> LiveRecord | None:
    session = find_session(txn, session_id)
    return None if session is None else txn.load(LIVE_STATES, LIVE_STATES.key(session.number))


@checks(LIVE_STATES)
def _check_live_record(txn: ReadTxn, key: bytes, record: LiveRecord) -> Iterator[str]:
    state = record.state
    if state.session_id != txn.follow(SESSIONS, SESSIONS.key(number_in(key))).session.id:
        yield "is the live state of another session"
    if is_active(state) == state.HasField("completed_at"):
        yield "has a lifecycle and a completion time that disagree"
    if is_active(state) and (record.removed or state.stale):
        yield "is active, yet removed or stale"
