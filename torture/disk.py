"""A model of what the disk under a folder holds, and of what a power cut could leave of it.

What has been synced stays. Of the rest, each sector holds any version that it has had, or the
beginning of one and the end of the one before. A file has any length that it has had, and each
change to the folder's names has happened or not. A sync that fails forgets what it should have
written, as Linux does, so a later sync does not save it.
"""

import fcntl
import os
import random
import stat
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from .disk_calls import Call, Kind
from .harness import require

SECTOR_BYTES = 512
# What is synced, as `Disk.ignored_syncs` names it.
SYNCED = ("journal", "data.mdb", "data.mdb's meta page", "FORMAT", "the folder")

# It is rebuilt by the first process to open a store. Reading it would drop our locks.
_LOCK_FILE = "lock.mdb"

Files = dict[str, bytes]


@dataclass(frozen=True)
class _File:
    # As the process sees it, and as the disk has it for certain.
    cached: bytes = b""
    durable: bytes = b""
    # For each sector, the versions that may have reached the disk since.
    unsynced: dict[int, tuple[bytes, ...]] = field(default_factory=dict)
    forgotten: frozenset[int] = frozenset()
    lengths: tuple[int, ...] = ()

    def written(self, offset: int, data: bytes) -> "_File":
        cached = (
            self.cached[:offset].ljust(offset, b"\0") + data + self.cached[offset + len(data) :]
        )
        unsynced, sectors = dict(self.unsynced), _sectors(offset, len(data))
        for sector in sectors:
            unsynced[sector] = (*unsynced.get(sector, ()), _sector_of(cached, sector))
        lengths = (*self.lengths, len(cached))
        return _File(cached, self.durable, unsynced, self.forgotten.difference(sectors), lengths)

    def truncated(self, length: int) -> "_File":
        cached = self.cached[:length].ljust(length, b"\0")
        return replace(self, cached=cached, lengths=(*self.lengths, length))

    def synced(self, only: range | None = None) -> "_File":
        saved = set(self.unsynced if only is None else only) - self.forgotten
        length = len(self.cached if only is None else self.durable)
        durable = self._with({each: _sector_of(self.cached, each) for each in saved}, length)
        unsynced = {each: kept for each, kept in self.unsynced.items() if each not in saved}
        lengths = () if only is None else self.lengths
        return _File(self.cached, durable, unsynced, self.forgotten, lengths)

    def after_a_cut(self, chance: random.Random, arrives: Callable[[], bool]) -> bytes:
        landed = {}
        for sector, versions in self.unsynced.items():
            if arrives():
                which = len(versions) - 1 if arrives() else chance.randrange(len(versions))
                landed[sector] = versions[which]
                if not arrives():
                    before = versions[which - 1] if which else _sector_of(self.durable, sector)
                    # Headers are short, so most tears that matter are near a sector's start.
                    tear = chance.randrange(chance.choice((160, SECTOR_BYTES)))
                    landed[sector] = versions[which][:tear] + before[tear:]
        lengths = (len(self.durable), *self.lengths)
        return self._with(landed, lengths[-1] if arrives() else chance.choice(lengths))

    def _with(self, sectors: dict[int, bytes], length: int) -> bytes:
        content = bytearray(self.durable.ljust(length + SECTOR_BYTES, b"\0"))
        for sector, data in sectors.items():
            content[sector * SECTOR_BYTES : (sector + 1) * SECTOR_BYTES] = data
        return bytes(content[:length])


@dataclass(frozen=True)
class Moment:
    files: dict[int, _File]
    # The folder's names as they were last synced, then as they were after each change.
    listings: tuple[dict[str, int], ...]

    def after_a_cut(self, chance: random.Random) -> Files:
        share = chance.choice((0.0, 0.1, 0.5, 0.8, 0.95, 0.99, 1.0))

        def arrives() -> bool:
            return chance.random() < share

        names = dict(self.listings[0])
        for before, after in zip(self.listings, self.listings[1:], strict=False):
            if chance.random() < 0.5:
                names = {
                    name: n for name, n in names.items() if name in after or name not in before
                }
                names |= {name: n for name, n in after.items() if before.get(name) != n}
        return {name: self.files[n].after_a_cut(chance, arrives) for name, n in names.items()}


class Disk:
    """Follows one folder, whose present content counts as synced."""

    def __init__(self, folder: Path, ignored_syncs: str = "") -> None:
        self.ignored_syncs = ignored_syncs
        self._folder = folder
        self._files: dict[int, _File] = {}
        # Kept open, so that no other file is given the same inode.
        self._kept: list[int] = []
        self._listings: tuple[dict[str, int], ...] = (self._list(),)
        for name, inode in self._listings[0].items():
            content = (folder / name).read_bytes()
            self._files[inode] = _File(content, content)

    def moment(self) -> Moment:
        if (listing := self._list()) != self._listings[-1]:
            self._listings += (listing,)
        return Moment(dict(self._files), self._listings)

    def concerns(self, call: Call) -> bool:
        return call.kind is Kind.RENAME or _path_of(call).is_relative_to(self._folder)

    def apply(self, call: Call, has_failed: bool) -> list[Moment]:
        """Returns the moments just before the call and, if they differ from the next, within it."""
        moments = [self.moment()]
        if call.kind is Kind.RENAME or (path := _path_of(call)).name == _LOCK_FILE:
            return moments
        status = os.fstat(call.descriptor)
        if stat.S_ISDIR(status.st_mode):
            if path == self._folder and not has_failed and self.ignored_syncs != "the folder":
                self._listings = self._listings[-1:]
            return moments
        inode = self._follow(path)
        file = self._files[inode]
        if call.kind is Kind.SYNC and has_failed:
            file = replace(file, forgotten=frozenset(file.unsynced))
        elif has_failed:
            pass
        elif call.kind is Kind.TRUNCATE:
            file = file.truncated(call.offset)
        elif call.kind is Kind.SYNC:
            file = file if path.name == self.ignored_syncs else file.synced()
        else:
            file = self._files[inode] = file.written(call.offset, call.data)
            is_synchronous = fcntl.fcntl(call.descriptor, fcntl.F_GETFL) & os.O_DSYNC
            if is_synchronous and self.ignored_syncs != "data.mdb's meta page":
                moments.append(self.moment())
                file = file.synced(only=_sectors(call.offset, len(call.data)))
        self._files[inode] = file
        return moments

    def close(self) -> None:
        """Requires that no write has gone by unseen."""
        for name, inode in self._list().items():
            is_same = (self._folder / name).read_bytes() == self._files[inode].cached
            require(is_same, f"the model of the disk has missed a write to {name}")
        for descriptor in self._kept:
            os.close(descriptor)

    def _list(self) -> dict[str, int]:
        paths = (each for each in self._folder.iterdir() if each.name != _LOCK_FILE)
        return {each.name: self._follow(each) for each in paths if each.is_file()}

    def _follow(self, path: Path) -> int:
        inode = path.stat().st_ino
        if inode not in self._files:
            self._kept.append(os.open(path, os.O_RDONLY))
            self._files[inode] = _File()
        return inode


def lay_out(files: Files, folder: Path) -> None:
    for each in folder.iterdir():
        if each.name != _LOCK_FILE or "FORMAT" not in files:
            each.unlink()
    for name, content in files.items():
        (folder / name).write_bytes(content)


def _path_of(call: Call) -> Path:
    return Path(os.readlink(f"/proc/self/fd/{call.descriptor}"))


def _sectors(offset: int, size_bytes: int) -> range:
    return range(offset // SECTOR_BYTES, -(-(offset + size_bytes) // SECTOR_BYTES))


def _sector_of(content: bytes, sector: int) -> bytes:
    return content[sector * SECTOR_BYTES : (sector + 1) * SECTOR_BYTES].ljust(SECTOR_BYTES, b"\0")
