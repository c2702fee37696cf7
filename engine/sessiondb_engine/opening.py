"""Opens the storage at a place, and refuses what is not a whole store of a known format."""

import secrets
from collections.abc import Hashable
from importlib.util import find_spec
from pathlib import Path

from sessiondb_proto.stored.v1.records_pb2 import StoreHeader

from .core.layout import STORE_HEADER_KEY
from .errors import FailedPrecondition
from .storage.database_url import DatabaseUrl
from .storage.interface import Changes, Storage
from .storage.lmdb import folder

Place = Path | DatabaseUrl


def identify(place: Place) -> Hashable:
    return folder.identify(place) if isinstance(place, Path) else place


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
    return not names.isdisjoint({"FORMAT", folder.DATA_FILE})


def new_header(unfinished_copy: bool = False) -> Changes:
    header = StoreHeader(
        format_version=folder.FORMAT_VERSION,
        epoch=secrets.token_bytes(16),
        unfinished_copy=unfinished_copy,
    )
    return {STORE_HEADER_KEY: header.SerializeToString()}


def read_header(storage: Storage, place: Place) -> StoreHeader:
    stored = storage.read(lambda snapshot: snapshot.get(STORE_HEADER_KEY))
    if stored is None and isinstance(place, Path):
        raise folder.damaged(place, f"{folder.DATA_FILE} was not written by sessiondb")
    if stored is None:
        raise FailedPrecondition(
            "NOT_A_STORE",
            f"The table sessiondb_rows at {place} was emptied, or not written by sessiondb. "
            "Restore it, or name another database or schema. Nothing was changed.",
        )
    header = StoreHeader.FromString(stored)
    folder.require_known_format(header.format_version, place)
    return header


def open_storage(place: Place, for_copy: bool = False) -> Storage:
    """Creates the store if there is none."""
    storage = _back_end(place, new_header(unfinished_copy=for_copy))
    try:
        if read_header(storage, place).unfinished_copy and not for_copy:
            raise FailedPrecondition(
                "COPY_UNFINISHED",
                f"The store at {place} is an unfinished copy. Wait for `sessiondb copy`, or run "
                "it again.",
            )
    except BaseException:
        storage.close()
        raise
    return storage


def _back_end(place: Place, first_rows: Changes) -> Storage:
    if isinstance(place, Path):
        from .storage.lmdb.lmdb_storage import LmdbStorage

        return LmdbStorage(place, first_rows)
    _require_psycopg()
    from .storage.postgres.postgres_storage import PostgresStorage

    return PostgresStorage(place, first_rows)


def _require_psycopg() -> None:
    if find_spec("psycopg") is None:
        raise FailedPrecondition(
            "EXTRA_MISSING",
            "PostgreSQL needs psycopg, which the extra `postgres` installs. "
            "Run: pip install 'psycopg[binary]'",
        )
