"""Brings a folder from format 1 to format 2, by rewriting its rows with checksums."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from ..core.layout import STORE_HEADER_KEY
from ..errors import FailedPrecondition
from ..header import load_header
from ..storage.interface import Changes, Row, Snapshot
from ..storage.lmdb import folder
from ..storage.lmdb.data_file import require_sound
from ..storage.lmdb.lmdb_storage import LmdbStorage
from ..storage.lmdb.rebuilding import all_rows, rebuilding


class _DoneAlready(Exception):
    pass


def open_for_writing(store: Path, first_rows: Changes) -> LmdbStorage:
    """Upgrades the store if it needs that."""
    with suppress(folder.NeedsUpgrade):
        return LmdbStorage(store, first_rows)
    try:
        upgrade(store)
    except FailedPrecondition as error:
        # It may be in use because another process has just upgraded it.
        if error.reason != "STORE_IN_USE":
            raise
    try:
        return LmdbStorage(store, first_rows)
    except folder.NeedsUpgrade:
        raise FailedPrecondition(
            "UPGRADE_NEEDED",
            f"The store at {store} has format 1, and must be upgraded before this sessiondb can "
            "write to it. That needs the store to itself, and a program has it open. Stop every "
            "program that uses the folder, then retry, or connect with read_only=True. Nothing was "
            "changed.",
        ) from None


def upgrade(store: Path) -> None:
    def copy(snapshot: Snapshot) -> None:
        load_header(snapshot.get(STORE_HEADER_KEY), store)
        rebuild.fill(_in_this_format(all_rows(snapshot), store))

    with (
        suppress(_DoneAlready),
        rebuilding(store, openers_wait=True) as rebuild,
        closing(LmdbStorage(store, {}, read_only=True, access=rebuild.access)) as old,
    ):
        if old.has_checksums:
            raise _DoneAlready
        require_sound(store)
        old.read(copy)


def _in_this_format(rows: Iterable[Row], store: Path) -> Iterator[Row]:
    for key, value in rows:
        if key == STORE_HEADER_KEY:
            header = load_header(value, store)
            header.format_version = folder.FORMAT_VERSION
            value = header.SerializeToString()
        yield key, value
