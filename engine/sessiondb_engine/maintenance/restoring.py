"""Making a store of a backup."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path

from sessiondb_proto.stored.v1.records_pb2 import StoreHeader
from sessiondb_proto.v1.store_pb2 import CheckResponse

from ..core.layout import STORE_HEADER_KEY
from ..domains import load_handlers
from ..domains.search.location import erase_indexes
from ..domains.store.check import check_all
from ..errors import AlreadyExists, DataLoss, Error, InvalidArgument, NotFound
from ..header import load_header
from ..opening import Place, open_storage
from ..storage.database_url import DatabaseUrl
from ..storage.interface import Row
from ..storage.lmdb import folder
from ..storage.lmdb.rebuilding import rebuilding
from . import backup_file, backup_places, backup_series
from .backup_places import Location
from .copying import Target

_UNCHANGED = "Nothing was changed."


def restore(
    file: Location, store: Place, replace: bool = False, accept_faults: bool = False
) -> CheckResponse:
    """Makes the store hold what the backup does, once that has been verified and checked."""
    if isinstance(file, Path) and file.is_file():  # It is cheap to find damage before we begin.
        backup_file.verify(backup_places.read(file), file)
    with closing(backup_places.read(file)) as pieces:
        return restore_from(pieces, str(file), store, replace, accept_faults)


def restore_from(
    pieces: Iterable[bytes], name: str, store: Place, replace: bool, accept_faults: bool
) -> CheckResponse:
    """Reads the backup only once, so it may be a pipe."""
    load_handlers()
    if replace and isinstance(store, DatabaseUrl):
        raise InvalidArgument(
            "INVALID_TARGET",
            "--replace is for a folder, where it is sure that no program has the store open. "
            f"Restore to a new database or schema. {_UNCHANGED}",
        )
    backup = _Backup(pieces, name, accept_faults)
    if isinstance(store, Path):
        return _into_folder(backup, store, replace)
    return _into_database(backup, store)


def is_empty(store: Path) -> bool:
    """True also of what a killed restore has left. A damaged store is an error."""
    try:
        folder.require_store(store)
    except NotFound:
        return True
    return False


class _Backup:
    def __init__(self, pieces: Iterable[bytes], name: str, accept_faults: bool) -> None:
        self.header = b""
        self._name = name
        self._accept_faults = accept_faults
        rows = backup_file.decode(pieces, name)
        # So that what cannot be read, or is no backup, is refused before a store is begun.
        self._rows = chain(list(islice(rows, 1)), rows)

    def rows(self) -> Iterator[Row]:
        for key, value in self._rows:
            if key == STORE_HEADER_KEY:
                with self.damage_first():
                    header = load_header(value, Path(self._name))
                value = self.header = self._in_new_epoch(header)
            yield key, value

    @contextmanager
    def damage_first(self) -> Iterator[None]:
        """Garbled rows can cause any error before the checksum at the end says why."""
        try:
            yield
        except Error:
            for _ in self._rows:
                pass
            raise

    def judge(self, result: CheckResponse) -> CheckResponse:
        if result.fault_count and not self._accept_faults:
            fault = result.faults[0]
            raise DataLoss(
                "BACKUP_HAS_FAULTS",
                f"The store had faults when the backup in {self._name} was made: "
                f"{result.fault_count:,}, such as {fault.key}, which {fault.problem}. Use an "
                "earlier backup, or run `sessiondb restore --accept-faults` to take this one as it "
                f"is. {_UNCHANGED}",
                fault_count=result.fault_count,
            )
        return result

    def _in_new_epoch(self, header: StoreHeader) -> bytes:
        """Revisions after the backup will be given out again, so no earlier cursor may pass."""
        backup_series.note_restore(header, self._name.rpartition("/")[2])
        header.epoch = secrets.token_bytes(len(header.epoch))
        header.format_version = folder.FORMAT_VERSION
        return header.SerializeToString()


def _into_folder(backup: _Backup, store: Path, replace: bool) -> CheckResponse:
    folder.identify(store)
    with rebuilding(store, discards=True) as rebuild:
        if rebuild.access.version and not replace:
            raise AlreadyExists(
                "STORE_EXISTS",
                f"There is already a store at {store}. Restore to a new folder, or pass --replace "
                f"to discard all that it holds. {_UNCHANGED}",
            )
        with backup.damage_first():
            rebuild.fill(backup.rows())
        result = backup.judge(rebuild.read(check_all))
        erase_indexes(store)
    return result


def _into_database(backup: _Backup, store: DatabaseUrl) -> CheckResponse:
    with closing(open_storage(store, for_copy=True)) as storage:
        target = Target(storage, store)
        try:
            target.verify(target.fill(backup.rows()))
            result = backup.judge(storage.read(check_all))
        except Error as error:
            advice = f"The store at {store} cannot be opened until a restore to it has succeeded."
            message = f"{error.message.removesuffix(_UNCHANGED).rstrip()} {advice}"
            raise type(error)(error.reason, message, **error.facts) from None
        target.write(lambda _: {STORE_HEADER_KEY: backup.header})
    return result
