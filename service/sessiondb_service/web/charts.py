"""The geometry of charts. Sizes are percentages, so a chart stretches and its text does not."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count

# The stylesheet has this many colours, and a grey for the rest.
_COLOURS = 5
_DATE_LABELS = 5


@dataclass(frozen=True)
class Piece:
    series: str
    colour: int
    amount: int
    top: float
    height: float


@dataclass(frozen=True)
class Column:
    day: date
    left: float
    pieces: list[Piece]
    is_labelled: bool


@dataclass(frozen=True)
class DayChart:
    columns: list[Column]
    column_width: float
    ceiling: int
    legend: dict[str, int]


def colours(largest_first: Iterable[str]) -> dict[str, int]:
    """From 1. A series that is left out has the colour 0."""
    return dict(zip(largest_first, range(1, _COLOURS + 1), strict=False))


def day_chart(
    amounts: Iterable[tuple[date, str, int]], first: date, last: date, palette: dict[str, int]
) -> DayChart:
    """A column for each day, stacked by series."""
    by_day: defaultdict[date, Counter[tuple[int, str]]] = defaultdict(Counter)
    for day, series, amount in amounts:
        if amount:
            by_day[day][(palette[series], series) if series in palette else (0, "others")] += amount
    ceiling = _round_up(max((stack.total() for stack in by_day.values()), default=0))
    length = (last - first).days + 1
    stride = max(1, length // _DATE_LABELS)

    columns = []
    for position in range(length):
        day, top, pieces = first + timedelta(position), 100.0, []
        for (colour, series), amount in sorted(by_day[day].items()):
            height = 100 * amount / ceiling
            top -= height
            pieces.append(Piece(series, colour, amount, top, height))
        columns.append(
            Column(day, 100 * position / length, pieces, position % stride == stride // 2)
        )
    drawn = {series: colour for stack in by_day.values() for colour, series in stack}
    legend = dict(sorted(drawn.items(), key=lambda item: item[1] or _COLOURS + 1))
    return DayChart(columns, 100 / length, ceiling, legend)


def _round_up(amount: int) -> int:
    """To a figure that reads well, and whose half does."""
    steps = (
        step * 10**power for power in count() for step in (12, 16, 20, 30, 40, 50, 60, 80, 100)
    )
    return int(next(step for step in steps if step >= amount))
