"""Tables whose last column is a bar."""

import sys
from collections.abc import Sequence

from .tables import print_table

_WIDTH = 16
_EIGHTHS = " ▏▎▍▌▋▊▉"


def print_bar_table(
    headings: Sequence[str], rows: Sequence[tuple[Sequence[str], float]], labels: int = 1
) -> None:
    """A row is its cells and its bar's size. The columns after the labels hold figures."""
    largest = max(size for _, size in rows)
    lines = ([*cells, _bar(size / largest) if size > 0 else ""] for cells, size in rows)
    print_table([*headings, ""], lines, headings[labels:])


def _bar(fraction: float) -> str:
    if not (sys.stdout.encoding or "").lower().startswith("utf"):
        return "#" * max(1, round(fraction * _WIDTH))
    whole, rest = divmod(max(1, round(fraction * _WIDTH * 8)), 8)
    return ("█" * whole + _EIGHTHS[rest]).rstrip()
