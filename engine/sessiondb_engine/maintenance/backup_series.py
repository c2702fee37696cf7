"""The scheduled backups in one folder or prefix: their names, their order, and whose they are.

The names say all of that, so there is no index to fall out of step. A store's id comes from its
epoch, so each restore makes a new one. Its origin is the id of the first store in its line.
"""

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sessiondb_proto.stored.v1.records_pb2 import StoreHeader

from ..errors import FailedPrecondition
from . import backup_file, backup_places, buckets
from .backup_places import Location
from .buckets import ObjectUrl

_NAME = re.compile(
    r"sessiondb-(\d{8})-(\d{8}T\d{6}\.\d{3}Z)-([0-9a-f]{8})-([0-9a-f]{8})\.backup", re.ASCII
)
# The header is read often, so it stays small. A forgotten ancestor's backups are never deleted.
_ANCESTORS_REMEMBERED = 16


class Entry(NamedTuple):
    # One more than the highest that was there. It gives the order, as a clock can go back.
    number: int
    taken_at: datetime
    origin: str
    store_id: str

    @property
    def name(self) -> str:
        time = f"{self.taken_at:%Y%m%dT%H%M%S.%f}"[:-3]
        return f"sessiondb-{self.number:08}-{time}Z-{self.origin}-{self.store_id}.backup"


def parse_name(name: str) -> Entry | None:
    if found := _NAME.fullmatch(name):
        with suppress(ValueError):
            return Entry(int(found[1]), datetime.fromisoformat(found[2]), found[3], found[4])
    return None


def entries_among(names: Iterable[str]) -> list[Entry]:
    """Oldest first."""
    return sorted(filter(None, map(parse_name, names)))


def latest(entries: list[Entry], where: Location) -> Entry:
    """Refuses to choose between two servers, as either may hold writes that the other lacks."""
    last = entries[-1]
    turns = [store_id for store_id, _ in groupby(entry.store_id for entry in entries)]
    for other in reversed(entries):
        took_turns = turns.count(last.store_id) > 1 or other.number == last.number
        if other.store_id != last.store_id and (took_turns or other.origin != last.origin):
            raise FailedPrecondition(
                "BACKUPS_DIVERGED",
                f"Two servers with different data have backed up to {where}. Their latest backups "
                f"are {last.name} and {other.name}. Restore one by name, or move the other "
                "server's backups away. Nothing was changed.",
            )
    return last


def resolve(named: Location) -> Location:
    """A folder or a prefix stands for its latest backup."""
    if not (os.path.isdir(named) if isinstance(named, Path) else _is_prefix(named)):
        return named
    if not (entries := entries_among(backup_places.names_in(named))):
        raise backup_file.not_a_backup(named, "it holds no scheduled backup")
    return named / latest(entries, named).name


def _is_prefix(url: ObjectUrl) -> bool:
    """`--backup-to` takes one without its final slash, so that is how people have it."""
    return not url.name or (not buckets.exists(url) and bool(buckets.names_in(url)))


def note_restore(header: StoreHeader, name: str) -> None:
    """Call before the header, which is that of the backup with this name, gets its new epoch."""
    store_id = _store_id(header)
    header.origin = header.origin or store_id
    if (entry := parse_name(name)) and entry.store_id == store_id:
        header.ancestors[store_id] = entry.number
    if len(header.ancestors) > _ANCESTORS_REMEMBERED:
        del header.ancestors[min(header.ancestors, key=header.ancestors.__getitem__)]


class Series:
    """The backups in one place, at one moment, as one store sees them."""

    def __init__(self, where: Location, header: StoreHeader) -> None:
        """Refuses a place that another store uses: its restores would get this store's data."""
        self._where = where
        self._store_id = _store_id(header)
        self._origin = header.origin or self._store_id
        self._ancestors = header.ancestors
        self._names = backup_places.names_in(where)
        self.entries = entries_among(self._names)
        self._last_number = self.entries[-1].number if self.entries else 0
        self.own = [entry for entry in self.entries if self._is_own(entry)]
        if self.entries and all(entry.origin != self._origin for entry in self.entries):
            raise FailedPrecondition(
                "BACKUPS_OF_ANOTHER_STORE",
                f"{where} holds the backups of another store, so this one is not backed up there. "
                "To go on from them, run `sessiondb restore` on the latest, "
                f"{self.entries[-1].name}. Otherwise give --backup-to a new place.",
            )

    def rival(self) -> Entry | None:
        """The latest backup that another store has made since this one's last."""
        since = self.own[-1].number if self.own else 0
        others = (entry for entry in self.entries if not self._is_own(entry))
        return max((entry for entry in others if entry.number >= since), default=None)

    def next_entry(self, now: datetime) -> Entry:
        now = now.replace(microsecond=now.microsecond // 1000 * 1000)
        return Entry(self._last_number + 1, now, self._origin, self._store_id)

    def prune(self, keep: int) -> None:
        """Call once the next backup has been verified. It counts as one of those to keep."""
        if self.rival():  # With only one, `latest` could not see that they take turns.
            keep = max(keep, 2)
        names = [entry.name for entry in self.own[: max(0, len(self.own) + 1 - keep)]]
        for name in self._names:
            partial = backup_places.PARTIAL.fullmatch(name)
            entry = parse_name(partial[1]) if partial else None
            # One with a later number may be what another server of this store is writing.
            if entry and entry.origin == self._origin and entry.number <= self._last_number:
                names.append(name)
        for name in names:
            backup_places.delete(self._where / name)

    def _is_own(self, entry: Entry) -> bool:
        """Also those of a store that this one was restored from, up to the one restored."""
        restored = self._ancestors.get(entry.store_id, -1)
        return entry.store_id == self._store_id or entry.number <= restored


def _store_id(header: StoreHeader) -> str:
    return hashlib.blake2b(b"backups", key=header.epoch, digest_size=4).hexdigest()
