"""A backup of one moment of an open store, made piece by piece as it is read."""

import threading
from collections.abc import Callable, Iterator
from typing import Self

from sessiondb_proto.stored.v1.records_pb2 import StoreHeader

from ..core.layout import STORE_HEADER_KEY
from ..errors import Unavailable
from ..storage.interface import Row, Snapshot
from . import backup_file

# Runs work on a snapshot, as `Storage.read` does.
ReadSnapshot = Callable[[Callable[[Snapshot], None]], None]


class BackupStream:
    """A snapshot lasts for one call, so a thread makes that call and stays one piece ahead.

    The iteration ends without an error only if the backup is whole. Any thread may close it.
    """

    def __init__(self, read: ReadSnapshot) -> None:
        self._changed = threading.Condition()
        self._piece: bytes | None = None
        self._end: Exception | None = None
        self._has_begun = False
        threading.Thread(
            target=self._run, args=[read], name="sessiondb-backup", daemon=True
        ).start()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> bytes:
        with self._changed:
            self._changed.wait_for(lambda: self._piece or self._end)
            piece, self._piece = self._piece, None
            self._changed.notify_all()
        if piece is None:
            assert self._end is not None
            raise self._end
        return piece

    def close(self) -> None:
        """Lets go of the snapshot."""
        self._finish(Unavailable("BACKUP_STOPPED", "The backup was stopped before its end."))

    def _run(self, read: ReadSnapshot) -> None:
        try:
            read(self._send)
        except Exception as exception:
            self._finish(exception)
        else:
            self._finish(StopIteration())

    def _finish(self, end: Exception) -> None:
        with self._changed:
            self._end = self._end or end
            self._changed.notify_all()

    def _send(self, snapshot: Snapshot) -> None:
        if self._has_begun:  # A back end that loses its snapshot tries again with a newer one.
            raise Unavailable(
                "BACKUP_INTERRUPTED",
                "The connection to the database was lost during the backup. Take it again.",
            )
        # In the store's own format, so that the release that wrote it can restore it.
        version = StoreHeader.FromString(snapshot.get(STORE_HEADER_KEY) or b"").format_version
        self._has_begun = True
        for piece in backup_file.encode(self._rows(snapshot), version):
            with self._changed:
                self._changed.wait_for(lambda: not self._piece or self._end)
                if self._end:
                    raise self._end
                self._piece = piece
                self._changed.notify_all()

    def _rows(self, snapshot: Snapshot) -> Iterator[Row]:
        for row in snapshot.scan(b"\x00", b"\xff"):
            if self._end:
                raise self._end
            yield row
