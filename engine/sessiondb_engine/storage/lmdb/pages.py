"""Reads the rows of a data file without LMDB, for a salvage. It steps over what is garbled."""

import os
import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..interface import Row

# These are LMDB 0.9's, in the byte order of the 64-bit machine that wrote them.
# A page's number, its flags, and where its list of nodes ends.
_PAGE = struct.Struct("=Q2xHH2x")
# Magic, page size, the count of rows, the root page, and the transaction's id.
_META = struct.Struct("=I20xI44x32xQQ8xQ")
# A value's length (or most of a child's number), flags, and the key's length.
_NODE = struct.Struct("=IHH")
_MAGIC = 0xBEEFC0DE
_BRANCH, _LEAF = 1, 2
_ON_PAGES_OF_ITS_OWN = 1
_PAGE_SIZES = (4096, 8192, 16384, 32768)


class Root(NamedTuple):
    transaction: int
    page: int
    rows: int
    page_bytes: int


class Pages:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._file_bytes = os.fstat(descriptor).st_size

    def roots(self) -> list[Root]:
        """Of LMDB's last two commits, those that can be found. The later comes first."""
        found = []
        for offset in (0, *_PAGE_SIZES):
            with suppress(struct.error):
                magic, size, rows, page, transaction = _META.unpack(
                    self._read(offset + _PAGE.size, _META.size)
                )
                if magic == _MAGIC and size in _PAGE_SIZES and offset in (0, size):
                    found.append(Root(transaction, page, rows, size))
        return sorted(found, reverse=True)

    def rows(self, root: Root) -> Iterator[Row]:
        """As they are stored, and in the tree's order. Only their checksums can vouch for them."""
        waiting, seen = [root.page], set()
        while waiting:
            if (number := waiting.pop()) in seen:
                continue
            seen.add(number)
            page = self._read(number * root.page_bytes, root.page_bytes)
            if len(page) < root.page_bytes:
                continue
            own_number, flags, nodes_end = _PAGE.unpack_from(page)
            if own_number != number or flags not in (_BRANCH, _LEAF):
                continue
            nodes = _nodes(page, nodes_end)
            if flags == _BRANCH:
                waiting += reversed([low | high << 32 for low, high, _, _ in nodes])
                continue
            for size, node_flags, key, at in nodes:
                if node_flags & _ON_PAGES_OF_ITS_OWN and at + 8 <= len(page):
                    (first,) = struct.unpack_from("=Q", page, at)
                    yield key, self._read(first * root.page_bytes + _PAGE.size, size)
                else:
                    yield key, page[at : at + size]

    def _read(self, offset: int, size_bytes: int) -> bytes:
        if offset + size_bytes <= self._file_bytes:
            with suppress(OSError):  # A bad sector.
                return os.pread(self._descriptor, size_bytes, offset)
        return b""


def _nodes(page: bytes, nodes_end: int) -> Iterator[tuple[int, int, bytes, int]]:
    """Each node's two numbers, its key, and where the key ends."""
    for (at,) in struct.iter_unpack("=H", page[_PAGE.size : nodes_end & ~1]):
        if _PAGE.size < at <= len(page) - _NODE.size:
            size, flags, key_bytes = _NODE.unpack_from(page, at)
            key_end = at + _NODE.size + key_bytes
            yield size, flags, page[at + _NODE.size : key_end], key_end
