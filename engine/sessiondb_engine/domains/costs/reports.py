"""What a report says of a call, and which of two reports counts."""

from contextlib import suppress
from datetime import date, timedelta

from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.times import NS_PER_SECOND
from sessiondb_engine.core.validation import invalid, known_or, optional_id, require_known
from sessiondb_engine.errors import quote
from sessiondb_engine.providers.usage import MAX_CALL_TOKENS, Call
from sessiondb_proto.v1.costs_pb2 import PhaseUsage, RecordUsageRequest, Spend, Usage
from sessiondb_proto.v1.phase_pb2 import PHASE_UNSPECIFIED, Phase

from .amounts import MAX_CALL_NANO_USD, TOKEN_FIELDS, show_dollars, to_nano_usd

_MAX_IMPORTED_CALLS = 1_000_000_000


def utc_day(time_ns: int) -> str:
    return (date(1970, 1, 1) + timedelta(days=time_ns // (86_400 * NS_PER_SECOND))).isoformat()


def read_call(call: Call, nano_usd: int | None, day: str, phase: int) -> Spend:
    usage = read_amounts(Usage(**call.tokens, cost_nano_usd=nano_usd), "")
    usage.calls = 1
    usage.unpriced_calls = int(nano_usd is None)
    show_dollars(usage)
    return Spend(
        day=day,
        model=optional_id(call.model, "model"),
        phase=known_or(Phase, phase, PHASE_UNSPECIFIED),
        usage=usage,
    )


def read_imported(row: PhaseUsage | Spend, day: str, where: str) -> Spend:
    require_known(row, "phase", f"{where}.phase")
    where += ".usage."
    usage = read_amounts(row.usage, where)
    usage.unpriced_calls = _bounded(row.usage, "unpriced_calls", _MAX_IMPORTED_CALLS, where)
    priced_calls = int(usage.cost_nano_usd > 0)
    calls = _bounded(row.usage, "calls", _MAX_IMPORTED_CALLS, where)
    usage.calls = max(calls, usage.unpriced_calls + priced_calls, 1)
    show_dollars(usage)
    return Spend(day=day, phase=row.phase, usage=usage)


def read_listed(row: Spend, where: str) -> Spend:
    spend = read_imported(row, read_day(row.day, f"{where}.day"), where)
    spend.model = optional_id(row.model, f"{where}.model")
    if row.call_id and spend.usage.calls != 1:
        raise invalid(f"{where}.call_id", "is for one call, priced or not. Leave it out of a sum.")
    return spend


def read_day(text: str, field: str) -> str:
    with suppress(ValueError):
        return date.fromisoformat(text).isoformat()
    raise invalid(field, f"is {quote(text)}, which is no day. Write it as 2026-05-01.")


def reconcile(known: Spend, report: Spend) -> Spend:
    """Which tokens count does not depend on the order of reports, so a replay changes nothing."""
    known_rank, report_rank = _rank(known.usage), _rank(report.usage)
    if report_rank < known_rank:
        return known
    is_later = report_rank > known_rank
    first, second = (report, known) if is_later else (known, report)
    call = clone(known)
    call.model = first.model or second.model
    call.phase = first.phase or second.phase
    if is_later or not report.usage.unpriced_calls:
        call.usage.CopyFrom(report.usage)
    return call


def _rank(usage: Usage) -> tuple[int, ...]:
    return usage.output_tokens, usage.total_tokens, *(getattr(usage, f) for f in TOKEN_FIELDS)


def read_amounts(given: RecordUsageRequest | Usage, where: str) -> Usage:
    usage = Usage()
    for field in TOKEN_FIELDS:
        count = _bounded(given, field, MAX_CALL_TOKENS, where)
        setattr(usage, field, count)
        usage.total_tokens += count
    exact = _bounded(given, "cost_nano_usd", MAX_CALL_NANO_USD, where)
    usage.cost_nano_usd = exact or to_nano_usd(given.cost_usd, f"{where}cost_usd")
    return usage


def _bounded(given: RecordUsageRequest | Usage, field: str, limit: int, where: str) -> int:
    amount: int = getattr(given, field)
    if not 0 <= amount <= limit:
        raise invalid(where + field, f"is {amount}. Give 0 to {limit:,}.")
    return amount
