"""Running totals of tool calls by tool and phase, for the namespace and for each session."""

from collections.abc import Iterable, Iterator, Mapping

from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.layout import Part, Space, number_in
from sessiondb_engine.core.sums import held_sum
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1.phase_pb2 import Phase
from sessiondb_proto.v1.tool_calls_pb2 import PhaseBudget, ToolCallRecord, ToolProfile

from ..costs.amounts import add_fields, checked_sum
from ..costs.indexes import Facet, index_key
from ..sessions.deletion import before_deletion

# The rows under this name add up every tool, so that a split reads one row for each phase.
_ALL_TOOLS = ""
_SUMS = ("calls", "errors", "input_tokens", "output_tokens", "total_tokens", "duration_ms")


def _ranked(number: int | None, row: ToolProfile) -> list[bytes]:
    place = (-row.total_tokens, row.tool_name, row.phase)
    return [index_key(Facet.PROFILE_BY_TOKENS, number, *place)] if row.tool_name else []


# Both are keyed by tool and phase.
PROFILES = Table(Space.TOOL_PROFILE, ToolProfile, lambda key, row: _ranked(None, row))
SESSION_PROFILES = Table(
    Part.TOOL_PROFILE, ToolProfile, lambda key, row: _ranked(number_in(key), row)
)


def count(txn: WriteTxn, number: int, call: ToolCallRecord, sign: int = 1) -> None:
    part = ToolProfile(
        tool_name=call.tool_name,
        phase=call.phase,
        calls=1,
        errors=int(bool(call.error)),
        input_tokens=call.input_tokens,
        output_tokens=call.output_tokens,
        total_tokens=checked_sum(call.input_tokens, call.output_tokens, "total_tokens"),
        duration_ms=call.duration_ms,
    )
    if txn.sums is None:
        _count(txn, number, part, sign)
        return
    held = held_sum(
        txn,
        (PROFILES, number, call.tool_name, call.phase),
        lambda: ToolProfile(tool_name=call.tool_name, phase=call.phase),
        lambda total: _count(txn, number, total, 1),
    )
    add_fields(held, part, _SUMS, sign)


def prefetch(txn: WriteTxn, number: int, calls: Iterable[ToolCallRecord]) -> None:
    """A hint that these will be counted."""
    rows = ((name, call.phase) for call in calls for name in (call.tool_name, _ALL_TOOLS))
    txn.prefetch(
        key for row in rows for key in (PROFILES.key(*row), SESSION_PROFILES.key(number, *row))
    )


def _count(txn: WriteTxn, number: int, part: ToolProfile, sign: int) -> None:
    for name in (part.tool_name, _ALL_TOOLS):
        part.tool_name = name
        _add(txn, PROFILES, PROFILES.key(name, part.phase), part, sign)
        _add(txn, SESSION_PROFILES, SESSION_PROFILES.key(number, name, part.phase), part, sign)


def read_with_means(txn: ReadTxn, number: int | None, key: bytes) -> ToolProfile:
    row = txn.follow(PROFILES if number is None else SESSION_PROFILES, key)
    row.mean_tokens = row.total_tokens / row.calls
    row.mean_duration_ms = row.duration_ms / row.calls
    return row


def phase_totals(txn: ReadTxn, number: int | None) -> list[ToolProfile]:
    if number is None:
        rows = txn.records(PROFILES, PROFILES.key(_ALL_TOOLS))
    else:
        rows = txn.records(SESSION_PROFILES, SESSION_PROFILES.key(number, _ALL_TOOLS))
    return [row for _, row in rows]


def split(tokens: int, used: Mapping[Phase, int]) -> list[PhaseBudget]:
    phases = sorted((phase for phase in used if used[phase]), key=lambda p: (-used[p], p))
    all_used = sum(used.values())
    shares = [PhaseBudget(phase=p, tokens=tokens * used[p] // all_used) for p in phases]
    if shares:
        shares[0].tokens += tokens - sum(share.tokens for share in shares)
    return shares


def _add(
    txn: WriteTxn, table: Table[ToolProfile], key: bytes, part: ToolProfile, sign: int
) -> None:
    old = txn.load(table, key)
    row = ToolProfile(tool_name=part.tool_name, phase=part.phase)
    if old:
        row.CopyFrom(old)
    add_fields(row, part, _SUMS, sign)
    if row.calls:
        txn.save(table, key, row)
    elif old:
        txn.remove(table, key, old)


@before_deletion
def _leave_the_namespace_profile(txn: WriteTxn, record: SessionRecord) -> None:
    rows = [row for _, row in txn.records(SESSION_PROFILES, SESSION_PROFILES.key(record.number))]
    txn.prefetch(PROFILES.key(row.tool_name, row.phase) for row in rows)
    for row in rows:
        _add(txn, PROFILES, PROFILES.key(row.tool_name, row.phase), row, -1)


def _check_phase_total(
    txn: ReadTxn, table: Table[ToolProfile], prefix: bytes, total: ToolProfile
) -> Iterator[str]:
    if total.tool_name == _ALL_TOOLS:
        expected = ToolProfile(phase=total.phase)
        for _, row in txn.records(table, prefix):
            if row.tool_name and row.phase == total.phase:
                add_fields(expected, row, _SUMS)
        if expected != total:
            yield "is not the sum of its phase's tools"


@checks(PROFILES)
def _check_namespace(txn: ReadTxn, key: bytes, row: ToolProfile) -> Iterator[str]:
    return _check_phase_total(txn, PROFILES, PROFILES.key(), row)


@checks(SESSION_PROFILES)
def _check_session(txn: ReadTxn, key: bytes, row: ToolProfile) -> Iterator[str]:
    return _check_phase_total(txn, SESSION_PROFILES, SESSION_PROFILES.key(number_in(key)), row)
