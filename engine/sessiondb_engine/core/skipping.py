"""Lists the values that one part of the keys has, without reading all the rows that share each."""

from collections.abc import Iterator

from ..storage import remote
from ..storage.interface import Snapshot
from .keys import KeyPart, end_of, first_part, pack


def distinct_parts(
    snapshot: Snapshot, prefix: bytes, start: bytes, end: bytes, reverse: bool = False
) -> Iterator[KeyPart]:
    """The part that follows `prefix` in the keys from `start` up to `end`, each value once."""
    far = remote.current.snapshot
    while True:
        if far:
            far.prefetch_skipping(remote.Range(start, end, reverse), len(prefix))
        if (row := next(snapshot.scan(start, end, reverse), None)) is None:
            return
        yield (part := first_part(row[0][len(prefix) :]))
        shared = prefix + pack(part)
        start, end = (start, shared) if reverse else (end_of(shared), end)
