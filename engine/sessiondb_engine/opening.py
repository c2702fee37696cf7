"""Opens the storage at a place, and refuses what is not a whole store of a known format."""

import os
from collections.abc import Hashable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, cast

from .core.layout import STORE_HEADER_KEY
from .errors import FailedPrecondition
from .forking import postponing_forks
from .header import load_header, new_header
from .storage.database_url import DatabaseUrl
from .storage.interface import Changes, Storage
from .storage.lmdb import files, folder

if TYPE_CHECKING:
    from .storage.lmdb.lmdb_storage import LmdbStorage

Place = Path | DatabaseUrl


def identify(place: Place, create: bool = True) -> Hashable:
    return folder.identify(place, create) if isinstance(place, Path) else place


def holds_store(place: Place) -> bool:
    """True also for a file or half a store, where opening it gives the better explanation."""
    if isinstance(place, DatabaseUrl):
        _require_psycopg()
        from .storage.postgres.postgres_storage import has_table

        return has_table(place)
    try:
        names = {entry.name for entry in place.iterdir()}
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    return not names.isdisjoint({files.MARKER, files.DATA_FILE})


def open_storage(place: Place, read_only: bool = False, for_copy: bool = False) -> Storage:
    """Unless it is only to be read, creates the store if there is none, and upgrades an old one."""
    _fill_standard_descriptors()
    with postponing_forks():
        storage = _back_end(place, new_header(unfinished_copy=for_copy), read_only)
    try:
        header = load_header(storage.read(lambda rows: rows.get(STORE_HEADER_KEY)), place)
        if header.unfinished_copy and not for_copy:
            raise FailedPrecondition(
                "COPY_UNFINISHED",
                f"The store at {place} is an unfinished copy. Wait for `sessiondb copy`, or run "
                "it again.",
            )
    except BaseException:
        storage.close()
        raise
    return storage


def is_replaced(storage: Storage, place: Place) -> bool:
    """Whether an open store's files have left their folder."""
    return isinstance(place, Path) and cast("LmdbStorage", storage).is_replaced()


def has_left(place: Place, identity: Hashable) -> bool:
    """Whether a store that is not open has been removed from its folder, or moved with it."""
    return isinstance(place, Path) and not (
        holds_store(place) and identify(place, create=False) == identity
    )


def _fill_standard_descriptors() -> None:
    """A daemon may have closed them. Our files would take their numbers, and get what it prints."""
    with suppress(OSError):
        while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
            os.set_inheritable(descriptor, True)
        os.close(descriptor)


def _back_end(place: Place, first_rows: Changes, read_only: bool) -> Storage:
    if isinstance(place, Path):
        from .maintenance.upgrade import open_for_writing
        from .storage.lmdb.lmdb_storage import LmdbStorage

        return LmdbStorage(place, {}, True) if read_only else open_for_writing(place, first_rows)
    _require_psycopg()
    from .storage.postgres.postgres_storage import PostgresStorage

    return PostgresStorage(place, first_rows, read_only=read_only)


def _require_psycopg() -> None:
    if find_spec("psycopg") is None:
        raise FailedPrecondition(
            "EXTRA_MISSING",
            "PostgreSQL needs psycopg, which the extra `postgres` installs. "
            "Run: pip install 'psycopg[binary]'",
        )
