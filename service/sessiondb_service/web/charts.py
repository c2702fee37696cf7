"""The geometry of charts. Sizes are percentages, so a chart stretches and its text does not."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from itertools import count

# The stylesheet has this many colours, and a grey for the rest.
_COLOURS = 5
_DATE_LABELS = 5
_MOST_COLUMNS = 366


@dataclass(frozen=True)
class Unit:
    """What one column stands for."""

    name: str
    # The number of the column that a day is in, and that column's first day.
    number: Callable[[date], int]
    start: Callable[[int], date]
    # For `str.format`, with the first day.
    label: str
    title: str


_UNITS = (
    Unit("day", date.toordinal, date.fromordinal, "{0:%b} {0.day}", "{0}"),
    # The calendar's first day is a Monday.
    Unit(
        "week",
        lambda day: (day.toordinal() - 1) // 7,
        lambda number: date.fromordinal(7 * number + 1),
        "{0:%b} {0.year}",
        "The week of {0}",
    ),
    Unit(
        "month",
        lambda day: 12 * day.year + day.month - 1,
        lambda number: date(number // 12, number % 12 + 1, 1),
        "{0:%b} {0.year}",
        "{0:%B} {0.year}",
    ),
    Unit("year", lambda day: day.year, lambda number: date(number, 1, 1), "{0.year}", "{0.year}"),
)


@dataclass(frozen=True)
class Piece:
    series: str
    colour: int
    amount: int
    top: float
    height: float


@dataclass(frozen=True)
class Column:
    title: str
    left: float
    pieces: list[Piece]
    # Empty for most.
    label: str


@dataclass(frozen=True)
class DayChart:
    first: date
    last: date
    unit: str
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
    """A column for each day, or week, month or year if days are too many, stacked by series."""
    fitting = (each for each in _UNITS if each.number(last) - each.number(first) < _MOST_COLUMNS)
    unit = next(fitting, _UNITS[-1])
    stacks: defaultdict[int, Counter[tuple[int, str]]] = defaultdict(Counter)
    for day, series, amount in amounts:
        if amount:
            key = (palette[series], series) if series in palette else (0, "others")
            stacks[unit.number(day)][key] += amount
    ceiling = _round_up(max((stack.total() for stack in stacks.values()), default=0))
    numbers = range(unit.number(first), unit.number(last) + 1)
    length = len(numbers)
    stride = max(1, length // _DATE_LABELS)

    columns = []
    for position, number in enumerate(numbers):
        day, top, pieces = unit.start(number), 100.0, []
        for (colour, series), amount in sorted(stacks[number].items()):
            height = 100 * amount / ceiling
            top -= height
            pieces.append(Piece(series, colour, amount, top, height))
        label = unit.label.format(day) if position % stride == stride // 2 else ""
        columns.append(Column(unit.title.format(day), 100 * position / length, pieces, label))
    drawn = {series: colour for stack in stacks.values() for colour, series in stack}
    legend = dict(sorted(drawn.items(), key=lambda item: item[1] or _COLOURS + 1))
    return DayChart(first, last, unit.name, columns, 100 / length, ceiling, legend)


def _round_up(amount: int) -> int:
    """To a figure that reads well, and whose half does."""
    steps = (
        step * 10**power for power in count() for step in (12, 16, 20, 30, 40, 50, 60, 80, 100)
    )
    return int(next(step for step in steps if step >= amount))
