"""Takes the outcome of a future without leaving a reference cycle behind."""

import copy
from concurrent.futures import Future
from typing import TypeVar

from ..errors import Error

T = TypeVar("T")


def result_of(future: Future[T]) -> T:
    """Like `future.result()`, for a future that nobody else will ask.

    An error refers to the frames that it passed through, and they to the request and the future.
    If the future referred to that error too, only the garbage collector could free the request,
    and it runs by the count of objects, whatever their size. So a copy is raised.
    """
    error = future.exception()
    if isinstance(error, Error):
        raise successor_of(error)
    return future.result()


def successor_of(error: Error) -> Error:
    successor = copy.copy(error).with_traceback(error.__traceback__)
    successor.__cause__ = error.__cause__
    error.__traceback__ = error.__cause__ = error.__context__ = None
    return successor
