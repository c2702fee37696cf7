"""What the engine needs of a back end."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Protocol, TypeVar, runtime_checkable

T = TypeVar("T")

Row = tuple[bytes, bytes]
# The new value of each key. None deletes it.
Changes = Mapping[bytes, bytes | None]

# The reason of the Unavailable that `write` raises when it has not had its turn yet.
WRITE_LOCK_HELD = "WRITE_LOCK_HELD"


class Snapshot(Protocol):
    """One unchanging state of the store. Keys have any length and never start with 0xFF."""

    def get(self, key: bytes) -> bytes | None: ...

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        """The rows with start <= key < end, read as they are asked for."""

    def prefetch(self, keys: Iterable[bytes]) -> None:
        """A hint that these will be read. A back end with cheap reads never looks at them."""


class Storage(Protocol):
    # Whether each call crosses a network, and so may block or find nobody there.
    is_remote: bool
    # How many partitions may be written at once. With 1, all are one partition.
    parallel_writes: int

    def read(self, work: Callable[[Snapshot], T]) -> T:
        """Runs `work` on a snapshot. Safe from any thread."""

    def write(
        self, work: Callable[[Snapshot], Changes], partition: str = "", use_reserve: bool = False
    ) -> None:
        """Runs `work` with the partition's other writers shut out, then commits its changes
        durably, all or none.

        `work` may be run again. It is guarded only against writers of the same partition.
        `use_reserve` is for deletes: they may have the room that is kept back on a full disk.
        """

    def require_writable(self) -> None:
        """Raises the error that a write would meet, if there is reason to expect one."""

    def size_bytes(self) -> int:
        """What the store takes on disk, with its free pages."""

    def version(self) -> int:
        """A cheap number that differs soon after another process has committed."""

    def listen(self, on_commit: Callable[[], None]) -> None:
        """Asks for a call when `version` changes, if the back end can tell."""

    def tidy(self) -> None:
        """Called now and then. Frees what dead processes have left behind, and does idle work."""

    def close(self) -> None: ...


@runtime_checkable
class LocalStorage(Storage, Protocol):
    """A back end whose commits are so quick that changing threads for one shows."""

    def write_if_free(self, work: Callable[[Snapshot], Changes]) -> bool:
        """As `write`, but safe under Ctrl-C. False if it would have to wait or to do more than
        commit, and then nothing was written."""


def prefix_end(prefix: bytes) -> bytes:
    """The first key past all that start with these bytes."""
    stem = prefix.rstrip(b"\xff")
    return stem[:-1] + bytes([stem[-1] + 1])
