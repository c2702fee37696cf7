"""Says what to install when an adapter's framework is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str, distribution: str) -> Iterator[None]:
    """Goes round the imports of a framework, which may be absent or too old."""
    try:
        yield
    except ImportError as error:
        raise type(error)(
            f"This adapter needs a recent {distribution} ({error}). Install sessiondb with its "
            f"'{extra}' extra, or run: pip install --upgrade {distribution}",
            name=error.name,
        ) from error
