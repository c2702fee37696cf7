"""Makes a new store of all that is still sound in a damaged one."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from sessiondb_proto.v1.store_pb2 import CheckResponse

from ..core.layout import STORE_HEADER_KEY
from ..domains import load_handlers
from ..domains.store.check import check_all, describe_key, split_namespace
from ..errors import AlreadyExists, InvalidArgument
from ..header import new_header
from ..storage.lmdb import failures, files, folder
from ..storage.lmdb.data_file import DataFile
from ..storage.lmdb.locks import FileLock
from ..storage.lmdb.rebuilding import all_rows, rebuilding
from ..storage.lmdb.rows import POSITION_KEY
from ..storage.lmdb.salvaging import Findings, collect
from .mending import mend


@dataclass(frozen=True)
class Salvaged:
    # Each in a sentence.
    losses: list[str]
    repairs: list[str]
    # Of the new store.
    checked: CheckResponse


def salvage(store: Path, target: Path) -> Salvaged:
    """The damaged store is only read. The new one appears whole or not at all."""
    load_handlers()
    if not (store / files.DATA_FILE).exists():
        folder.require_store(store)
        folder.require_data(store)
    if store.resolve() in (target.resolve(), *target.resolve().parents):
        raise InvalidArgument("INVALID_TARGET", f"{target} lies in the store. Name a new folder.")
    with failures.explained(store), ExitStack() as held:
        held.enter_context(closing(folder.take_turn(store)))
        if (store / files.MARKER).exists():
            marker = held.enter_context(closing(FileLock(store / files.MARKER)))
            if not marker.take():
                raise folder.in_use(store)
            if version := folder.version_in(store):  # The marker may be what is garbled.
                folder.require_known_format(version, store)
        folder.identify(target)
        return _salvage_into(target, store)


def _salvage_into(target: Path, store: Path) -> Salvaged:
    with rebuilding(target) as rebuild:
        if rebuild.access.version:
            raise AlreadyExists(
                "STORE_EXISTS",
                f"There is already a store at {target}. Name a new folder. Nothing was changed.",
            )
        with (
            tempfile.TemporaryDirectory(dir=target / folder.STAGING) as scratch,
            closing(DataFile(Path(scratch), has_locks=False)) as rows,
        ):
            losses = list(_losses(collect(store, rows)))
            # With a new epoch, as the revisions of lost commits will be given out again.
            rows.write(lambda _: new_header())
            repairs = mend(rows, time.time_ns()) if losses else []
            rows.read(lambda snapshot: rebuild.fill(all_rows(snapshot)))
        return Salvaged(losses, repairs, rebuild.read(check_all))


def _losses(findings: Findings) -> Iterator[str]:
    for key in findings.damaged_keys:
        if key not in (POSITION_KEY, STORE_HEADER_KEY):
            namespace, rest = split_namespace(key)
            yield f"{namespace}: {describe_key(rest)}: is damaged"
    if findings.unreachable_rows:
        yield f"Rows on pages that are garbled or cut off: {findings.unreachable_rows:,}"
    if findings.lost_commits:
        yield f"Latest commits that cannot be read: {findings.lost_commits:,}"
    if findings.is_journal_unreadable:
        yield "The journal is missing or garbled, so the latest commits may be lost"
