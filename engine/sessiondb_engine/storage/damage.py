"""Lets the checker scan past the rows that fail their checksums, which stop any other reader."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..errors import DataLoss

# Stands for a damaged value. Compare it by identity. It is no valid record either.
DAMAGED = b"\xff damaged"

_garbled_keys: ContextVar[set[bytes] | None] = ContextVar("garbled_keys", default=None)


@contextmanager
def scanning_past_damage() -> Iterator[set[bytes]]:
    """Scans give DAMAGED for a damaged value. A row whose key is damaged goes into the set."""
    garbled: set[bytes] = set()
    token = _garbled_keys.set(garbled)
    try:
        yield garbled
    finally:
        _garbled_keys.reset(token)


def report_damage(garbled_key: bytes | None = None) -> None:
    """For a back end's scan. Raises DataLoss, unless the scan is to go on."""
    garbled = _garbled_keys.get()
    if garbled is None:
        raise row_damaged()
    if garbled_key is not None:
        garbled.add(garbled_key)


def row_damaged() -> DataLoss:
    return DataLoss(
        "RECORD_DAMAGED",
        "A stored row does not match its checksum. Run `sessiondb check` to find it. Then restore "
        "a backup, or copy what is still sound with `sessiondb salvage`.",
    )
