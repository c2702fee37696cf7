"""Taking a backup of a store while it runs."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..errors import InvalidArgument
from ..opening import Place, open_storage
from . import backup_places
from .backup_places import Location
from .backup_stream import BackupStream


def back_up(store: Place, file: Location, replace: bool = False) -> int:
    """Writes one moment of the store, and returns the backup's size."""
    own_folder = store.resolve() if isinstance(store, Path) else None
    if isinstance(file, Path) and file.parent.resolve() == own_folder:
        raise InvalidArgument(
            "BACKUP_IN_STORE", f"{file} is in the store's own folder. Name a file outside it."
        )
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
