"""Keeps each namespace's index open and current, on disk if possible and otherwise in memory."""

import logging
import threading
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path
from typing import Any

from tantivy import Index

from sessiondb_engine.core.epochs import current_epoch
from sessiondb_engine.core.layout import Counter
from sessiondb_engine.core.series import Series
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.forking import postponing_forks
from sessiondb_engine.storage.database_url import DatabaseUrl

from .. import location
from . import documents, updating
from .contents import Contents, IndexFault, index_faults, prepared
from .files import IndexFolder

_OPEN_INDEXES = 32
_PAUSED_SEARCHES = 16
_WRITER_HEAP_BYTES = 64_000_000

logger = logging.getLogger("sessiondb")


class Indexes:
    """Those of one open store."""

    def __init__(self, place: Path | DatabaseUrl) -> None:
        in_store = location.folder_in_store(place)
        self._folder = in_store or location.folder_in_cache(place)
        self._is_in_store = in_store is not None
        self._open: OrderedDict[str, NamespaceIndex] = OrderedDict()
        self._lock = threading.Lock()

    def of(self, namespace: str) -> "NamespaceIndex":
        with self._lock:
            if namespace not in self._open:
                folder = IndexFolder(self._folder / location.hashed_name(namespace))
                self._open[namespace] = NamespaceIndex(folder, self._is_in_store)
                if len(self._open) > _OPEN_INDEXES:
                    self._open.popitem(last=False)
            self._open.move_to_end(namespace)
            return self._open[namespace]

    def close(self) -> None:
        self._open.clear()


class NamespaceIndex:
    def __init__(self, folder: IndexFolder, is_in_store: bool) -> None:
        self._folder = folder
        self._is_in_store = is_in_store
        # Guards all below, and lets one thread at a time update the index. Forks wait meanwhile,
        # since a child's copy of a file would keep tantivy's lock on it taken.
        self._lock = threading.Lock()
        self._state: object = None
        self._on_disk = self._below_tail = self._contents = Contents()
        # What the index on disk lacks, while that cannot be written.
        self._tail: Index | None = None
        # Searches that have a next page, by its token. They go on in the order that they began in.
        self._paused: OrderedDict[str, Any] = OrderedDict()

    def identity(self, txn: ReadTxn) -> str:
        # No vacuum reaches a cache folder, so erased words leave it by a rebuild.
        erasures = 0 if self._is_in_store else txn.counter(Counter.ERASURES)
        return f"{documents.VERSION} {current_epoch(txn).hex()} {erasures}"

    def contents(self) -> Contents:
        """Call it before taking a snapshot, or the index could be ahead of that snapshot."""
        with self._lock, postponing_forks():
            self._notice_changes()
            return self._contents

    def update(self, series: Series) -> Contents:
        """Takes one step towards the store's present state."""
        with self._lock, postponing_forks():
            try:
                with index_faults(), self._folder.locked():
                    self._update_on_disk(series)
            except IndexFault as fault:
                if not isinstance(fault.__cause__, BlockingIOError):
                    logger.warning("%s Until then it is kept in memory.", fault)
                with index_faults():
                    self._update_in_memory(series)
            return self._contents

    def discard(self) -> None:
        """Removes the index, unless another process is writing it."""
        with self._lock, postponing_forks():
            if self._folder.path.exists():
                with suppress(OSError), self._folder.locked():
                    self._folder.remove()
            self._state = self._folder.state()
            self._start_from(Contents())
            self._paused.clear()

    def pause(self, token: str, search: Any) -> None:
        with self._lock:
            self._paused[token] = search
            if len(self._paused) > _PAUSED_SEARCHES:
                self._paused.popitem(last=False)

    def resume(self, token: str) -> Any:
        with self._lock:
            return self._paused.pop(token, None)

    def _notice_changes(self) -> None:
        state = self._folder.state()
        if state != self._state:
            self._state, on_disk = state, Contents()
            with suppress(IndexFault), index_faults():
                on_disk = self._folder.read()
            # Failing again and again to make the index must not undo the work done in memory.
            if on_disk.position != self._on_disk.position or self._tail is None:
                self._start_from(on_disk)
            self._on_disk = on_disk

    def _start_from(self, on_disk: Contents) -> None:
        self._on_disk = self._contents = on_disk
        self._tail = None

    def _is_usable(self, series: Series, contents: Contents) -> bool:
        position = contents.position
        revision = series.read(lambda txn: updating.revision_of(txn, position, self.identity(txn)))
        return revision is not None

    def _update_on_disk(self, series: Series) -> None:
        if self._on_disk.position is None:
            self._state = None  # It may only have seemed damaged, in the middle of a commit.
        self._notice_changes()
        if self._is_usable(series, self._on_disk):
            index, indexed = self._folder.open_to_write(), self._on_disk
        else:
            self._paused.clear()
            index, indexed = self._folder.create(), Contents()
        self._write(series, index, indexed)
        self._state = self._folder.state()
        self._start_from(self._folder.read())

    def _update_in_memory(self, series: Series) -> None:
        self._notice_changes()
        if self._tail is None or not self._is_usable(series, self._contents):
            is_usable = self._is_usable(series, self._on_disk)
            self._contents = self._on_disk if is_usable else Contents()
            self._tail = prepared(Index(documents.SCHEMA))
            self._below_tail = self._contents
        self._write(series, self._tail, self._contents)
        self._contents = self._below_tail.with_layer(self._tail)

    def _write(self, series: Series, index: Index, indexed: Contents) -> None:
        writer = index.writer(_WRITER_HEAP_BYTES, num_threads=1)
        attempts = 0

        def take_step(txn: ReadTxn) -> None:
            nonlocal attempts
            with index_faults():
                if attempts:  # Storage lost its connection, and runs this again.
                    writer.rollback()
                attempts += 1
                updating.Step(txn, indexed, writer).take(self.identity(txn))

        try:
            series.read(take_step)
            writer.commit()
        finally:
            writer.wait_merging_threads()  # This also gives up tantivy's lock.
