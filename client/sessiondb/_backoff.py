"""Trying again after a pause that is random, and that grows with each failure."""

from collections.abc import Awaitable, Callable, Container, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import tenacity

from sessiondb_engine.errors import Conflict, Error

T = TypeVar("T")

# For a caller that has no deadline of its own, such as a framework's adapter.
_PATIENCE_SECONDS = 120.0
_AFTER_A_CONFLICT = tenacity.wait_random_exponential(multiplier=0.002, max=0.1)
_AFTER_AN_OUTAGE = tenacity.wait_random_exponential(multiplier=0.02, min=0.01, max=0.5)


def retry_conflicts(
    attempt: Callable[[], T],
    reasons: Container[str] | None = None,
    seconds: float = _PATIENCE_SECONDS,
) -> T:
    """Starts over whenever another writer gets in between, and at last raises the error.

    `reasons` are the errors that mean so. By default, every Conflict does.
    """
    with _suppressing_conflict(reasons):
        return attempt()
    return tenacity.Retrying(**_policy(reasons, seconds))(attempt)


async def retry_conflicts_async(
    attempt: Callable[[], Awaitable[T]],
    reasons: Container[str] | None = None,
    seconds: float = _PATIENCE_SECONDS,
) -> T:
    async def awaited() -> T:  # Tenacity awaits only what is declared `async`.
        return await attempt()

    with _suppressing_conflict(reasons):
        return await attempt()
    return await tenacity.AsyncRetrying(**_policy(reasons, seconds))(awaited)


def outage_pause_seconds(failures: int) -> float:
    """How long to leave a server or a database alone that has failed this many times running."""
    state = tenacity.RetryCallState(tenacity.Retrying(), None, (), {})
    state.attempt_number = failures
    return _AFTER_AN_OUTAGE(state)


@contextmanager
def _suppressing_conflict(reasons: Container[str] | None) -> Iterator[None]:
    """For the first attempt. It nearly always succeeds, and costs less than a retrier does."""
    try:
        yield
    except Error as error:
        if not _is_conflict(reasons, error):
            raise


def _is_conflict(reasons: Container[str] | None, error: BaseException) -> bool:
    if reasons is None:
        return isinstance(error, Conflict)
    return isinstance(error, Error) and error.reason in reasons


def _policy(reasons: Container[str] | None, seconds: float) -> dict[str, Any]:
    return {
        "retry": tenacity.retry_if_exception(partial(_is_conflict, reasons)),
        "wait": _AFTER_A_CONFLICT,
        "stop": tenacity.stop_after_delay(seconds),
        "reraise": True,
    }
