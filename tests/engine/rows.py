"""Looks into the files of a store that is closed."""

from contextlib import closing

from sessiondb_engine.core.keys import unpack
from sessiondb_engine.core.layout import Space
from sessiondb_engine.core.tables import expand
from sessiondb_engine.storage.lmdb.data_files import all_rows
from sessiondb_engine.storage.lmdb.lmdb_storage import LmdbStorage


def rows_of(path):
    with closing(LmdbStorage(path, {})) as storage:
        return storage.read(lambda snapshot: dict(all_rows(snapshot)))


def decoded_bytes(path):
    """Every key and value, decompressed."""
    return b"\n".join(
        key + (value if unpack(key)[1:2] == (Space.COUNTER,) else expand(value))
        for key, value in rows_of(path).items()
    )


def raw_bytes(path):
    return b"\n".join(each.read_bytes() for each in path.rglob("*") if each.is_file())
