"""The table of agents, kept up to date on the whole terminal."""

import os
import select
import signal
import sys
import termios
import time
import tty
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from sessiondb.types import LiveState

from ...presentation.agents import summarise_agents
from ...presentation.safe_text import safe_line
from . import agents
from .terminal import cell_width, fit

_STYLES = {"waiting": "bold yellow", "working": "green", "stale": "red", "ended": "dim"}
_MAX_WIDTHS = {"AGENT": 24, "MODEL": 24, "WHERE": 200}
_DEFAULT_MAX_WIDTH = 14
_MIN_WHERE_WIDTH = 16
_GAP_WIDTH = 2
_DROPPED_WHEN_NARROW = ("WHERE", "MODEL", "CALLS", "MSGS", "SOURCE", "TOOL", "SEEN", "CONTEXT")
# The summary, a blank line, the headings and the last line.
_LINES_BESIDE_ROWS = 4


def show_until_quit(
    read_states: Callable[[], Iterable[LiveState]], interval_seconds: float, if_empty: str
) -> None:
    states = list(read_states())  # First, so that an error comes before the screen is taken.
    console = Console()
    # So that the terminal is put back however the command is ended.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        _keyboard() as keyboard,
        Live(console=console, screen=True, auto_refresh=False) as live,
    ):
        while True:
            screen = (
                _draw(states, *console.size) if states else Text(f"{if_empty} Press q to leave.")
            )
            live.update(screen, refresh=True)
            if select.select(keyboard, [], [], interval_seconds)[0]:
                keys = os.read(keyboard[0], 64)
                if not keys or b"q" in keys.lower():
                    return
            states = list(read_states())


@contextmanager
def _keyboard() -> Iterator[list[int]]:
    """The descriptor on which single key presses arrive, if there is one."""
    if not sys.stdin.isatty():
        yield []
        return
    descriptor = sys.stdin.fileno()
    modes = termios.tcgetattr(descriptor)
    try:
        tty.setcbreak(descriptor)
        yield [descriptor]
    finally:
        termios.tcsetattr(descriptor, termios.TCSAFLUSH, modes)


def _draw(states: list[LiveState], width: int, height: int) -> RenderableType:
    rows = agents.rows(states, time.time())
    shown = [
        {heading: safe_line(cell) for heading, cell in row.items()}
        for row in rows[: max(1, height - _LINES_BESIDE_ROWS)]
    ]
    widths = _column_widths(shown, width)
    table = Table(box=None, pad_edge=False)
    for heading in widths:
        is_number = heading in agents.RIGHT_ALIGNED
        table.add_column(heading, justify="right" if is_number else "left", no_wrap=True)
    for row in shown:
        style = _STYLES.get(row["STATE"], "")
        table.add_row(
            *(
                Text(fit(row[heading], room), style if heading == "STATE" else "")
                for heading, room in widths.items()
            )
        )
    left_out = f"… and {len(rows) - len(shown):,} more. " if len(rows) > len(shown) else ""
    return Group(
        Text(fit(safe_line(summarise_agents(states)), width), "bold"),
        Text(),
        table,
        Text(fit(f"{left_out}Press q to leave.", width), "dim"),
    )


def _column_widths(rows: list[agents.Row], available: int) -> dict[str, int]:
    """Empty columns are left out and then, until the rest fit, the least telling ones."""
    widths = {}
    for heading in agents.HEADINGS:
        if widest := max(cell_width(row[heading]) for row in rows):
            limit = _MAX_WIDTHS.get(heading, _DEFAULT_MAX_WIDTH)
            widths[heading] = max(len(heading), min(widest, limit))
    for heading in _DROPPED_WHEN_NARROW:
        excess = sum(widths.values()) + _GAP_WIDTH * (len(widths) - 1) - available
        if excess <= 0:
            break
        if heading == "WHERE" and widths.get(heading, 0) - excess >= _MIN_WHERE_WIDTH:
            widths[heading] -= excess
        else:
            widths.pop(heading, None)
    return widths
