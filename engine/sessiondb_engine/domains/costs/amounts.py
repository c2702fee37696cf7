"""Exact money, and sums that cannot overflow."""

from collections.abc import Iterable
from fractions import Fraction

from google.protobuf.message import Message

from sessiondb_engine.core.validation import invalid, require_not_negative
from sessiondb_engine.errors import InvalidArgument
from sessiondb_proto.v1.costs_pb2 import Usage

NANO_USD_PER_USD = 1_000_000_000
# A namespace's totals are kept for good, so one absurd report must not be able to fill them.
MAX_CALL_NANO_USD = 1_000_000 * NANO_USD_PER_USD
MAX_INT64 = 2**63 - 1

TOKEN_FIELDS = (
    "input_tokens",
    "output_tokens",
    "cache_read_tokens",
    "cache_write_5m_tokens",
    "cache_write_1h_tokens",
)
_USAGE_SUMS = ("calls", *TOKEN_FIELDS, "total_tokens", "cost_nano_usd", "unpriced_calls")


def to_nano_usd(dollars: float, field: str, limit: int = MAX_CALL_NANO_USD) -> int:
    """Goes by the float's shortest decimal text, which is what the caller wrote."""
    if not dollars:
        return 0
    require_not_negative(dollars, field)
    nano_usd = round(Fraction(repr(dollars)) * NANO_USD_PER_USD)
    if nano_usd > limit:
        raise invalid(field, f"is {dollars}. Give at most ${limit // NANO_USD_PER_USD:,}.")
    return nano_usd


def to_usd(nano_usd: int) -> float:
    return nano_usd / NANO_USD_PER_USD


def format_usd(nano_usd: int) -> str:
    """To four places, as in `$0.0240`."""
    dollars, rest = divmod(round(Fraction(nano_usd, NANO_USD_PER_USD // 10_000)), 10_000)
    return f"${dollars}.{rest:04}"


def require_amounts(message: Message, fields: Iterable[str], where: str = "") -> None:
    for field in fields:
        require_not_negative(getattr(message, field), where + field)


def checked_sum(total: int, amount: int, field: str) -> int:
    if total + amount > MAX_INT64:
        raise InvalidArgument(
            "AMOUNT_OVERFLOW",
            f"Adding {amount:,} to {field} would pass the largest 64-bit number. Nothing was "
            "written. Check the amount and its unit.",
            field=field,
        )
    return total + amount


def add_fields(total: Message, part: Message, fields: Iterable[str], sign: int = 1) -> None:
    for field in fields:
        if amount := getattr(part, field):
            setattr(total, field, checked_sum(getattr(total, field), sign * amount, field))


def add_usage(total: Usage, part: Usage, sign: int = 1) -> None:
    add_fields(total, part, _USAGE_SUMS, sign)
    show_dollars(total)


def sum_usage(parts: Iterable[Usage]) -> Usage:
    total = Usage(cost_usd=0)
    for part in parts:
        add_usage(total, part)
    return total


def show_dollars(usage: Usage) -> None:
    if 0 < usage.calls == usage.unpriced_calls:
        usage.ClearField("cost_usd")
    else:
        usage.cost_usd = to_usd(usage.cost_nano_usd)
