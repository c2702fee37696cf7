"""Taking a backup of a store while it runs."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..opening import Place, open_storage
from . import backup_places
from .backup_places import Location
from .backup_stream import BackupStream


def back_up(store: Place, file: Location, replace: bool = False) -> int:
    """Writes one moment of the store, and returns the backup's size."""
    if isinstance(file, Path):
        backup_places.require_outside(file.parent, store)
    backup_places.require_free(file, replace)
    with backup_of(store) as pieces:
        return backup_places.save(file, pieces, replace)


@contextmanager
def backup_of(store: Place) -> Iterator[BackupStream]:
    """LMDB allows a process one handle on a store, so this one must not have it open."""
    with (
        closing(open_storage(store, read_only=True)) as storage,
        closing(BackupStream(storage.read)) as pieces,
    ):
        yield pieces
