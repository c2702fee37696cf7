"""Running totals by day, model and phase, for the namespace and for each session."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.keys import KeyPart, pack
from sessiondb_engine.core.layout import Part, Space
from sessiondb_engine.core.read_ahead import for_each, map_ahead
from sessiondb_engine.core.sums import held_sum
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.providers.json_values import fingerprint
from sessiondb_proto.v1 import costs_pb2 as pb

from .amounts import add_usage, sum_usage

# Keyed by grouping, then by the fields that it groups by. Grouping 0 has the one grand total.
SPEND = Table(Space.SPEND, pb.Spend)
# The same under a session's number, but for the grand total, which is in its cost record.
SESSION_SPEND = Table(Part.COST_ROW, pb.Spend)

GROUPED_FIELDS: dict[int, tuple[str, ...]] = {
    pb.SPEND_GROUPING_DAY: ("day",),
    pb.SPEND_GROUPING_MODEL: ("model",),
    pb.SPEND_GROUPING_DAY_AND_MODEL: ("day", "model"),
    pb.SPEND_GROUPING_PHASE: ("phase",),
}
# Only a session has these rows, and they hold only its calls that have no id.
_UNNAMED_FIELDS = ("day", "model", "phase")
_GRAND_TOTAL = SPEND.key(0)
# Under this is a row with the name of each owner whose deleted sessions had spend. A vacuum
# drops these, as it leaves no text of a deleted session. The totals stay, under a digest.
OWNER_NAMES_KEY = SPEND.key(pb.SPEND_GROUPING_OWNER, 0)


def owner_digest(owner: str) -> str:
    return fingerprint(owner)


def owner_key(digest: str, *parts: KeyPart) -> bytes:
    """Under it are the same groupings as the namespace has, for the owner's deleted sessions."""
    return SPEND.key(pb.SPEND_GROUPING_OWNER, digest, *parts)


def namespace_total(txn: ReadTxn) -> pb.Usage:
    row = txn.load(SPEND, _GRAND_TOTAL)
    return row.usage if row else sum_usage([])


def session_rows(txn: ReadTxn, number: int, grouping: int) -> list[pb.Spend]:
    return [row for _, row in txn.records(SESSION_SPEND, SESSION_SPEND.key(number, grouping))]


def rows_of_sessions(txn: ReadTxn, numbers: Iterable[int], grouping: int) -> Iterator[pb.Spend]:
    return chain.from_iterable(map_ahead(txn, lambda n: session_rows(txn, n, grouping), numbers))


def merged(rows: Iterable[pb.Spend], grouping: int) -> list[tuple[bytes, pb.Spend]]:
    """Adds up rows of one grouping. Gives each sum with its position, in order."""
    sums: dict[bytes, pb.Spend] = {}
    for row in rows:
        first = sums.setdefault(pack(*_values(row, grouping)), row)
        if first is not row:
            add_usage(first.usage, row.usage)
    return sorted(sums.items())


def count(txn: WriteTxn, number: int | None, spend: pb.Spend, sign: int) -> None:
    """Adds to the namespace's totals, or takes from them, and a session's if one is given."""
    if txn.sums is not None:
        day, model, phase = spend.day, spend.model, spend.phase
        held = held_sum(
            txn,
            (SPEND, number, day, model, phase),
            lambda: pb.Spend(day=day, model=model, phase=phase),
            lambda total: count(txn, number, total, 1),
        )
        add_usage(held.usage, spend.usage, sign)
        return
    txn.prefetch(_keys_of_totals(number, spend))
    _add(txn, SPEND, _GRAND_TOTAL, spend, (), sign)
    for grouping in GROUPED_FIELDS:
        _count_in_grouping(txn, number, grouping, spend, sign)


def count_unnamed(txn: WriteTxn, number: int, spend: pb.Spend, sign: int = 1) -> None:
    values = [getattr(spend, field) for field in _UNNAMED_FIELDS]
    key = SESSION_SPEND.key(number, pb.SPEND_GROUPING_CALL, *values)
    _add(txn, SESSION_SPEND, key, spend, _UNNAMED_FIELDS, sign)


def count_for_owner(
    txn: WriteTxn, digest: str, grouping: int, spend: pb.Spend, sign: int = 1
) -> None:
    key = owner_key(digest, grouping, *_values(spend, grouping))
    _add(txn, SPEND, key, spend, GROUPED_FIELDS[grouping], sign)


def withdraw_session(txn: WriteTxn, number: int, own: pb.Usage) -> None:
    """Takes all of a session's own spend out of the totals."""
    _add(txn, SPEND, _GRAND_TOTAL, pb.Spend(usage=own), (), -1)
    for grouping in GROUPED_FIELDS:
        withdraw = partial(_count_in_grouping, txn, number, grouping, sign=-1)
        for_each(txn, session_rows(txn, number, grouping), withdraw)
    for row in session_rows(txn, number, pb.SPEND_GROUPING_CALL):
        count_unnamed(txn, number, row, -1)


def _count_in_grouping(
    txn: WriteTxn, number: int | None, grouping: int, spend: pb.Spend, sign: int
) -> None:
    fields, values = GROUPED_FIELDS[grouping], _values(spend, grouping)
    _add(txn, SPEND, SPEND.key(grouping, *values), spend, fields, sign)
    if number is not None:
        _add(txn, SESSION_SPEND, SESSION_SPEND.key(number, grouping, *values), spend, fields, sign)


def _keys_of_totals(number: int | None, spend: pb.Spend) -> Iterator[bytes]:
    yield _GRAND_TOTAL
    for grouping in GROUPED_FIELDS:
        yield SPEND.key(grouping, *(values := _values(spend, grouping)))
        if number is not None:
            yield SESSION_SPEND.key(number, grouping, *values)


def _values(spend: pb.Spend, grouping: int) -> list[KeyPart]:
    return [getattr(spend, field) for field in GROUPED_FIELDS[grouping]]


def _add(
    txn: WriteTxn,
    table: Table[pb.Spend],
    key: bytes,
    spend: pb.Spend,
    fields: tuple[str, ...],
    sign: int,
) -> None:
    row = txn.load(table, key) or pb.Spend(**{field: getattr(spend, field) for field in fields})
    add_usage(row.usage, spend.usage, sign)
    if row.usage.calls:
        txn.save(table, key, row)
    else:
        txn.remove(table, key, row)


@checks(SPEND)
def _check_groupings(txn: ReadTxn, key: bytes, total: pb.Spend) -> Iterator[str]:
    for grouping, fields in GROUPED_FIELDS.items() if key == _GRAND_TOTAL else ():
        rows = txn.records(SPEND, SPEND.key(grouping))
        if sum_usage(row.usage for _, row in rows) != total.usage:
            yield f"is not the sum of the spend by {' and '.join(fields)}"
