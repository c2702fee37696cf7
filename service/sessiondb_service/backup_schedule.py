"""A server's backups: the restore before it starts, those on a schedule, and the last one."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sessiondb_engine.core.layout import STORE_HEADER_KEY
from sessiondb_engine.engine import Engine
from sessiondb_engine.errors import DataLoss, Error, FailedPrecondition, InvalidArgument
from sessiondb_engine.maintenance import backup_places, backup_series, restoring
from sessiondb_engine.maintenance.backup_places import Location
from sessiondb_engine.maintenance.backup_series import Entry, Series
from sessiondb_engine.maintenance.backup_stream import BackupStream
from sessiondb_proto.stored.v1.records_pb2 import StoreHeader

_RETRY_SECONDS = 60
# While another server of the store takes the backups, this one waits so many intervals. At just
# one, both would begin together, and neither would see the other's in time.
_STANDBY_INTERVALS = 1.5
# These errors name only the backups' place, so they can be logged. Others may name what is stored.
_REASONS_OF_THE_PLACE = ("BACKUP", "BUCKET", "DISK_FULL")

logger = logging.getLogger("sessiondb")


def prepare_folder(store: Path, where: Location, restore_if_empty: bool) -> None:
    """Lets a new store begin only once it is certain that there is no backup to go on from."""
    if not restoring.is_empty(store):
        return
    entries = backup_series.entries_among(names := backup_places.names_in(where))
    if not entries:
        if restore_if_empty and (others := [name for name in names if name.endswith(".backup")]):
            raise FailedPrecondition(
                "BACKUP_NOT_SCHEDULED",
                f"{where} holds no scheduled backup, but it does hold {min(others)}. Restore that "
                "with `sessiondb restore`, or start once without --restore-if-empty.",
            )
        backup_places.require_working(where)
        level = logging.WARNING if restore_if_empty else logging.INFO
        logger.log(level, "Starting a new store, as there is no backup", extra=_facts(place=where))
        return
    if not restore_if_empty:
        raise FailedPrecondition(
            "BACKUPS_OF_ANOTHER_STORE",
            f"There is no store at {store}, but {where} holds backups. Pass --restore-if-empty to "
            "go on from the latest, or give --backup-to a new place. Nothing was changed.",
        )
    latest = backup_series.latest(entries, where)
    logger.info("Restoring", extra=_facts(backup=where / latest.name))
    try:
        checked = restoring.restore(where / latest.name, store)
    except (DataLoss, InvalidArgument) as error:
        if len(entries) == 1:
            raise
        # Whether to give up the writes in between is the operator's to say.
        advice = (
            "To go back to the backup before it, and lose the writes since, move this one away or "
            f"run `sessiondb restore {where / entries[-2].name}`."
        )
        raise type(error)(error.reason, f"{error.message} {advice}", **error.facts) from None
    logger.info("Restored", extra={"facts": {"rows": checked.checked_rows}})


class BackupSchedule:
    def __init__(self, engine: Engine, where: Location, every_seconds: int, keep: int) -> None:
        self.every_seconds = every_seconds
        # When the last good backup began, in seconds since 1970.
        self.last_good_at = 0.0
        self.failures = 0
        self._engine = engine
        self._where = where
        self._keep = keep
        self._stopped = threading.Event()
        self._stream: BackupStream | None = None
        self._last_seen: Entry | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        """Backs up while the block runs, and once more when it has ended."""
        try:
            self._series()
        except Error as error:
            # Backups that are out of reach are no reason not to serve. The thread will log it.
            if error.reason == "BACKUPS_OF_ANOTHER_STORE":
                raise
        thread = threading.Thread(target=self._run, name="sessiondb-schedule", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopped.set()
            if stream := self._stream:
                stream.close()
            thread.join()
        if not self._engine.is_remote:  # A folder may go with its server, as a pod's does.
            self._back_up_last()

    def _back_up_last(self) -> None:
        try:
            self._back_up(self._series())
        except Error as error:
            message = (
                f"The last backup failed, so the latest writes are only in the folder. {error}"
            )
            raise type(error)(error.reason, message, **error.facts) from None

    def _run(self) -> None:
        pause = 0.0
        while not self._stopped.wait(pause):
            try:
                pause = self._back_up_if_due()
            except Exception as exception:
                if not self._stopped.is_set():
                    self._note_failure("A backup failed", exception)
                pause = min(self.every_seconds, _RETRY_SECONDS)

    def _back_up_if_due(self) -> float:
        """Returns the seconds until the next."""
        started, series = time.monotonic(), self._series()
        # One from before a restart, or by another server of the same database, counts too.
        if series.own and (last := series.own[-1]) != self._last_seen:
            is_standby = self._last_seen is not None and last.number >= self._last_seen.number
            due = self.every_seconds * (_STANDBY_INTERVALS if is_standby else 1)
            self._last_seen, age = last, time.time() - last.taken_at.timestamp()
            if age >= 0:  # Or a clock has gone back, and its age is unknown.
                self.last_good_at = last.taken_at.timestamp()
                if age < due and last == series.entries[-1]:
                    return due - age
        if not self._stopped.is_set():
            self._back_up(series)
        return started + self.every_seconds - time.monotonic()

    def _back_up(self, series: Series) -> None:
        if rival := series.rival():
            logger.warning(
                "Another copy of this store has been backed up to the same place. If its server "
                "still runs, give each its own --backup-to",
                extra=_facts(backup=self._where / rival.name),
            )
        entry = self._last_seen = series.next_entry(datetime.now(UTC))
        file = self._where / entry.name
        with closing(BackupStream(self._engine.read_snapshot)) as self._stream:
            size_bytes = backup_places.save(file, self._stream)
        self.last_good_at = entry.taken_at.timestamp()
        logger.info("Backed up", extra={"facts": {"backup": str(file), "size_bytes": size_bytes}})
        try:
            series.prune(self._keep)
        except Error as error:
            self._note_failure("Old backups could not be deleted", error)

    def _series(self) -> Series:
        header = self._engine.read_snapshot(lambda snapshot: snapshot.get(STORE_HEADER_KEY))
        return Series(self._where, StoreHeader.FromString(header or b""))

    def _note_failure(self, what: str, exception: Exception) -> None:
        self.failures += 1
        if isinstance(exception, Error) and exception.reason.startswith(_REASONS_OF_THE_PLACE):
            logger.error(what, extra=_facts(reason=exception.reason, problem=exception.message))
        else:
            logger.error(what, exc_info=exception)


def _facts(**facts: object) -> dict[str, Any]:
    return {"facts": {name: str(value) for name, value in facts.items()}}
