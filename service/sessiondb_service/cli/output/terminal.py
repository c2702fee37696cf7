"""Where output goes, and how much room there is."""

import os
import shutil
import sys

import click

from ...presentation.safe_text import safe_line


def say(line: str = "") -> None:
    """Prints to standard output. Pass stored text through `safe` before styling it."""
    click.echo(line, color=False if os.environ.get("NO_COLOR") else None)


def note(text: str) -> None:
    """Prints a remark to standard error, where it cannot get into a pipe's data."""
    # Named here, as a progress bar replaces the stream in order to stay below what is printed.
    click.echo(safe_line(text), file=sys.stderr)


def dim(text: str) -> str:
    return click.style(text, dim=True)


def bold(text: str, colour: str | None = None) -> str:
    return click.style(text, bold=True, fg=colour)


def terminal_width() -> int | None:
    """None if the output is not a terminal."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def cell_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def fit(text: str, width: int) -> str:
    """Cuts a line to a width in terminal cells, and shows that it did."""
    if cell_width(text) <= width:
        return text
    from rich.cells import set_cell_size

    return set_cell_size(text[: width * 4], width - 1).rstrip() + "…"
