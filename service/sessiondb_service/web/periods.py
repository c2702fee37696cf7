"""The days that the costs cover."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from .query import Query


@dataclass(frozen=True)
class Period:
    first: date = date.min
    last: date = date.max

    def __bool__(self) -> bool:
        """Whether it leaves any day out."""
        return self != Period()

    def __contains__(self, day: str) -> bool:
        return self.first.isoformat() <= day <= self.last.isoformat()

    def as_options(self) -> dict[str, Any]:
        """The arguments of `list_spend`."""
        first = {"first_day": self.first.isoformat()} if self.first != date.min else {}
        return first | ({"last_day": self.last.isoformat()} if self.last != date.max else {})


def read_period(query: Query, last_spent: date) -> Period:
    """A number of days ends on the last one with any spend, so that an old store shows some."""
    first, last = query.day("from"), query.day("to")
    if first and last and first > last:
        raise query.wrong("from", f"a day no later than {last}")
    if first or last:
        return Period(first or date.min, last or date.max)
    if (days := query.number("days")) == 0:
        raise query.wrong("days", "a number from 1")
    return Period(days_before(last_spent, days - 1), last_spent) if days else Period()


def days_before(day: date, count: int) -> date:
    return date.fromordinal(max(1, day.toordinal() - count))
