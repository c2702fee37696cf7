"""Rewriting a store's data file with nothing in it but what is still held."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from ..core import quotas
from ..core.buffer import WriteBuffer
from ..core.hooks import Hooks
from ..core.keys import pack, text_range
from ..core.layout import STORE_HEADER_KEY, Counter
from ..core.txn import ReadTxn, WriteTxn, namespaces_in
from ..domains import load_handlers
from ..domains.search.location import erase_indexes
from ..domains.store.handlers import sweep
from ..header import load_header
from ..storage.interface import Changes, Row, Snapshot, Storage
from ..storage.lmdb import files, folder
from ..storage.lmdb.data_file import require_sound
from ..storage.lmdb.lmdb_storage import LmdbStorage
from ..storage.lmdb.rebuilding import rebuilding
from .erasure import erased_rows
from .upgrade import upgrade

_ROWS_PER_COMMIT = 20_000


@dataclass(frozen=True)
class Vacuumed:
    bytes_before: int
    bytes_after: int


def vacuum(store: Path) -> Vacuumed:
    """The new file replaces the old in one step, so a crash leaves one or the other."""
    load_handlers()
    folder.require_store(store)
    with suppress(folder.NeedsUpgrade):
        return _rewrite(store)
    upgrade(store)
    return _rewrite(store)


def _rewrite(store: Path) -> Vacuumed:
    now_ns = time.time_ns()
    with rebuilding(store) as rebuild:
        folder.require_data(store)
        require_sound(store)
        bytes_before = _data_bytes(store)
        with closing(LmdbStorage(store, {}, access=rebuild.access)) as old:
            load_header(old.read(lambda snapshot: snapshot.get(STORE_HEADER_KEY)), store)
            for namespace in old.read(lambda snapshot: list(namespaces_in(snapshot))):
                _finish_clean_up(old, namespace, now_ns)
            old.read(lambda snapshot: rebuild.fill(_rows_to_keep(snapshot, now_ns)))
        erase_indexes(store)
        return Vacuumed(bytes_before, _data_bytes(store / folder.STAGING))


def _finish_clean_up(storage: Storage, namespace: str, now_ns: int) -> None:
    more = True

    def take_steps(snapshot: Snapshot) -> Changes:
        nonlocal more
        buffer = WriteBuffer(snapshot)
        txn = WriteTxn(buffer, namespace, now_ns, Hooks())
        while (more := sweep(txn)) and len(buffer.changes) < _ROWS_PER_COMMIT:
            pass
        return buffer.changes

    while more:
        storage.write(take_steps, use_reserve=True)


def _rows_to_keep(snapshot: Snapshot, now_ns: int) -> Iterator[Row]:
    for namespace in namespaces_in(snapshot):
        yield from _erased_and_recounted(ReadTxn(snapshot, namespace, now_ns))
    # Then the rows of the store as a whole, whose keys begin with a number.
    yield from snapshot.scan(text_range(b"", "")[1], b"\xff")


def _erased_and_recounted(txn: ReadTxn) -> Iterator[Row]:
    base_key = pack(txn.namespace) + quotas.BASE_KEY
    for key, value in erased_rows(txn):
        if key == base_key:
            size = quotas.size_of(txn.namespace, erased_rows(txn))
            value = (size - txn.counter(Counter.GROWN_BYTES)).to_bytes(8, signed=True)
        yield key, value


def _data_bytes(path: Path) -> int:
    return (path / files.DATA_FILE).stat().st_size
