"""Copying a store to a file while it runs, and making a store of such a file."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from sessiondb_proto.v1.store_pb2 import CheckResponse

from ..core.layout import STORE_HEADER_KEY
from ..domains import load_handlers
from ..domains.search.location import erase_indexes
from ..domains.store.check import check_all
from ..errors import AlreadyExists, DataLoss, FailedPrecondition, InvalidArgument
from ..header import load_header
from ..storage.interface import Row, Snapshot
from ..storage.lmdb import failures, files, folder
from ..storage.lmdb.lmdb_storage import LmdbStorage
from ..storage.lmdb.rebuilding import all_rows, rebuilding
from . import backup_file


def back_up(store: Path, file: Path, replace: bool = False) -> None:
    """Writes one moment of the store. The file appears whole, verified and durable, or not at all.

    LMDB allows a process one handle on a store, so this one must not have it open.
    """
    folder.require_store(store)
    if file.parent.resolve() == store.resolve():
        raise InvalidArgument(
            "BACKUP_IN_STORE", f"{file} is in the store's own folder. Name a file outside it."
        )
    if os.path.lexists(file) and not (replace and os.path.isfile(file)):
        advice = " or pass --replace" if os.path.isfile(file) else ""
        raise AlreadyExists("BACKUP_EXISTS", f"{file} already exists. Name a new file{advice}.")
    try:
        _write_backup(store, file)
    except OSError as error:
        if error.errno in failures.NO_ROOM:
            raise failures.disk_full(file) from None
        raise FailedPrecondition(
            "BACKUP_UNWRITABLE",
            f"Cannot write {file}: {error.strerror}. Check its folder and permissions.",
        ) from None


def restore(
    file: Path, store: Path, replace: bool = False, accept_faults: bool = False
) -> CheckResponse:
    """Makes the folder hold what the backup does, once that has been verified and checked."""
    load_handlers()
    _read_through(file)
    folder.identify(store)
    with rebuilding(store, discards=True) as rebuild:
        if rebuild.access.version and not replace:
            raise AlreadyExists(
                "STORE_EXISTS",
                f"There is already a store at {store}. Restore to a new folder, or pass --replace "
                "to discard all that it holds. Nothing was changed.",
            )
        rebuild.fill(_in_new_epoch(file))
        result = rebuild.read(check_all)
        if result.fault_count and not accept_faults:
            fault = result.faults[0]
            raise DataLoss(
                "BACKUP_HAS_FAULTS",
                f"The store had faults when {file} was made: {result.fault_count:,}, such as "
                f"{fault.key}, which {fault.problem}. Use an earlier backup, or pass "
                "--accept-faults to take this one as it is. Nothing was changed.",
                fault_count=result.fault_count,
            )
        erase_indexes(store)
    return result


def _write_backup(store: Path, file: Path) -> None:
    descriptor, name = tempfile.mkstemp(dir=file.parent, prefix=".backup-", suffix=".partial")
    partial = Path(name)

    def copy(snapshot: Snapshot) -> None:
        header = load_header(snapshot.get(STORE_HEADER_KEY), store)
        with partial.open("wb") as output:
            # In the store's own format, so that the release that wrote it can restore it.
            backup_file.write_rows(output, all_rows(snapshot), header.format_version)

    try:
        os.close(descriptor)
        with closing(LmdbStorage(store, {}, read_only=True)) as storage:
            storage.read(copy)
        files.sync(partial)
        _read_through(partial)
        partial.rename(file)
        files.sync(file.parent)
    finally:
        partial.unlink(missing_ok=True)


def _read_through(file: Path) -> None:
    for _ in backup_file.read_rows(file):
        pass


def _in_new_epoch(file: Path) -> Iterator[Row]:
    """Revisions after the backup will be given out again, so no earlier cursor may be accepted."""
    for key, value in backup_file.read_rows(file):
        if key == STORE_HEADER_KEY:
            header = load_header(value, file)
            header.epoch = secrets.token_bytes(len(header.epoch))
            header.format_version = folder.FORMAT_VERSION
            value = header.SerializeToString()
        yield key, value
