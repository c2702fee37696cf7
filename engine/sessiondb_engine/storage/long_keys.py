"""Keys of any length, in exact order, on a back end that limits their length.

A key that reaches the limit is split. Its head stays in place as a marker, and its tail goes under
a hash of that head, where it may be split again. A scan that meets a marker descends into it.
"""

import hashlib
from collections.abc import Iterable, Iterator

from .interface import Changes, Row, Snapshot, prefix_end

MAX_KEY_BYTES = 511


def _bucket(head: bytes) -> bytes:
    return b"\xff" + hashlib.blake2b(head, digest_size=24).digest()


def _split(key: bytes) -> tuple[list[bytes], bytes]:
    """The markers that lead to a key, outermost first, and where its value is."""
    markers = []
    while len(key) >= MAX_KEY_BYTES:
        markers.append(key[:MAX_KEY_BYTES])
        key = _bucket(markers[-1]) + key[MAX_KEY_BYTES:]
    return markers, key


class LongKeySnapshot:
    __slots__ = ("_short",)

    def __init__(self, short: Snapshot) -> None:
        self._short = short

    def get(self, key: bytes) -> bytes | None:
        return self._short.get(key if len(key) < MAX_KEY_BYTES else _split(key)[1])

    def prefetch(self, keys: Iterable[bytes]) -> None:
        self._short.prefetch(key if len(key) < MAX_KEY_BYTES else _split(key)[1] for key in keys)

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        # A long end may lie inside a bucket, whose marker must then be visited.
        short_end = end if len(end) <= MAX_KEY_BYTES else prefix_end(end[:MAX_KEY_BYTES])
        for row in self._short.scan(start[:MAX_KEY_BYTES], short_end, reverse):
            head = row[0]
            if len(head) < MAX_KEY_BYTES:
                yield row
                continue
            bucket = _bucket(head)
            low = bucket + start[MAX_KEY_BYTES:] if start.startswith(head) else bucket
            high = bucket + end[MAX_KEY_BYTES:] if end.startswith(head) else prefix_end(bucket)
            for key, value in self.scan(low, high, reverse):
                yield head + key[len(bucket) :], value


def shorten(changes: Changes) -> tuple[Changes, list[bytes]]:
    """The changes with every long key split, and the markers that may now lead to nothing.

    The markers come innermost first. Delete each for which `is_empty` holds, in that order.
    """
    if max(map(len, changes)) < MAX_KEY_BYTES:
        return changes, []
    short: dict[bytes, bytes | None] = {}
    depth_of_suspect: dict[bytes, int] = {}
    for key, value in changes.items():
        markers, place = _split(key)
        short[place] = value
        if value is None:
            depth_of_suspect.update((marker, depth) for depth, marker in enumerate(markers))
        else:
            short.update(dict.fromkeys(markers, b""))
    return short, sorted(depth_of_suspect, key=depth_of_suspect.__getitem__, reverse=True)


def is_empty(short: Snapshot, marker: bytes) -> bool:
    return next(short.scan(*range_under(marker)), None) is None


def range_under(marker: bytes) -> tuple[bytes, bytes]:
    bucket = _bucket(marker)
    return bucket, prefix_end(bucket)
