"""What the engine needs of a back end."""

from collections.abc import Callable, Iterator, Mapping
from typing import Protocol, TypeVar

T = TypeVar("T")

Row = tuple[bytes, bytes]
# The new value of each key. None deletes it.
Changes = Mapping[bytes, bytes | None]


class Snapshot(Protocol):
    """One unchanging state of the store. Keys have any length and never start with 0xFF."""

    def get(self, key: bytes) -> bytes | None: ...

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        """The rows with start <= key < end, read as they are asked for."""


class Storage(Protocol):
    def read(self, work: Callable[[Snapshot], T]) -> T:
        """Runs `work` on a snapshot. Safe from any thread."""

    def write(self, work: Callable[[Snapshot], Changes]) -> None:
        """Runs `work` with other writers shut out, then commits its changes durably, all or none.

        `work` may be run again. Only one thread may call this.
        """

    def version(self) -> int:
        """A cheap number that differs after any process has committed."""

    def tidy(self) -> None:
        """Frees what dead processes have left behind."""

    def close(self) -> None: ...


def prefix_end(prefix: bytes) -> bytes:
    """The first key past all that start with these bytes."""
    stem = prefix.rstrip(b"\xff")
    return stem[:-1] + bytes([stem[-1] + 1])
