"""Columns of plain text."""

from collections.abc import Collection, Iterable, Sequence

from ...presentation.safe_text import safe_line
from .terminal import bold, cell_width, fit, say, terminal_width

_GAP = "  "
_MIN_LAST_COLUMN_WIDTH = 16


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], right_aligned: Collection[str] = ()
) -> None:
    """On a terminal the last column is cut to fit. The others are always whole, for copying."""
    lines = [list(headings), *([safe_line(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_width, column)) for column in zip(*lines, strict=True)]
    if available := terminal_width():
        room = available - sum(width + len(_GAP) for width in widths[:-1])
        widths[-1] = min(widths[-1], max(room, _MIN_LAST_COLUMN_WIDTH))
    for number, cells in enumerate(lines):
        padded = (
            _pad(fit(cell, width), width, heading in right_aligned)
            for cell, width, heading in zip(cells, widths, headings, strict=True)
        )
        text = _GAP.join(padded).rstrip()
        say(text if number else bold(text))


def _pad(cell: str, width: int, on_the_left: bool) -> str:
    padding = " " * (width - cell_width(cell))
    return padding + cell if on_the_left else cell + padding
