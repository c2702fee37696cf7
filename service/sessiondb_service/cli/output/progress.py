"""Progress bars. A bar is drawn on a terminal only, and is gone afterwards."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from .terminal import note

ShowProgress = Callable[[int, int | None], None]


def byte_progress(description: str) -> AbstractContextManager[ShowProgress]:
    """Yields a function of the bytes done and the total."""
    return _progress(description, counts_bytes=True)


def count_progress(description: str) -> AbstractContextManager[ShowProgress]:
    """Likewise for things that are counted. With no terminal, one line explains the wait."""
    if not sys.stderr.isatty():
        note(f"{description}…")
    return _progress(description, counts_bytes=False)


@contextmanager
def _progress(description: str, counts_bytes: bool) -> Iterator[ShowProgress]:
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return

    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn(description, markup=False),
        progress.BarColumn(),
        progress.DownloadColumn() if counts_bytes else progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
