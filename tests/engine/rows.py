"""Looks into the files of a store that is closed."""

from contextlib import closing

from sessiondb_engine.core.keys import unpack
from sessiondb_engine.core.layout import Part, Space
from sessiondb_engine.core.tables import expand
from sessiondb_engine.storage.lmdb.lmdb_storage import LmdbStorage
from sessiondb_engine.storage.lmdb.rebuilding import all_rows


def rows_of(path):
    with closing(LmdbStorage(path, {}, read_only=True)) as storage:
        return storage.read(lambda snapshot: dict(all_rows(snapshot)))


def decoded_bytes(path):
    """Every key and value, decompressed."""
    return b"\n".join(
        key + (value if unpack(key)[1:2] == (Space.COUNTER,) else expand(value))
        for key, value in rows_of(path).items()
    )


def value_bytes(path):
    """What the sessions' values take as rows, with their chunks."""
    parts = [(Part.VALUE,), (Part.VALUE_CHUNK,), (Part.VALUE_CHUNK_USES,)]
    rows = ((unpack(key), len(key) + len(value)) for key, value in rows_of(path).items())
    return sum(size for key, size in rows if key[1:2] == (Space.NUMBERED,) and key[3:4] in parts)


def raw_bytes(path):
    return b"\n".join(each.read_bytes() for each in path.rglob("*") if each.is_file())


def change_rows(path, change):
    """Commits what `change(snapshot)` returns, with sound checksums and no regard for indexes."""
    with closing(LmdbStorage(path, {})) as storage:
        storage.write(change)
