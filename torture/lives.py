"""The life of a small store, from its making or its upgrade, with every call to the disk followed.

It commits rows straight to storage, so that any state can be compared, whole, with a dict.
"""

import errno
import random
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import lmdb

from sessiondb_engine.core.layout import STORE_HEADER_KEY
from sessiondb_engine.errors import Error, NotFound
from sessiondb_engine.header import new_header
from sessiondb_engine.opening import open_storage
from sessiondb_engine.storage.interface import Changes, Storage
from sessiondb_engine.storage.lmdb import data_file, journal
from sessiondb_engine.storage.lmdb.rebuilding import all_rows, rebuilding
from sessiondb_proto.stored.v1.records_pb2 import StoreHeader

from .disk import Disk, Files, Moment, lay_out
from .disk_calls import Call, Kind, watching
from .harness import Failure, require

Rows = dict[bytes, bytes]

_JOURNAL_BYTES = 16 * 1024
_KEYS = [b"k%d" % number for number in range(24)] + [b"long" * 130 + b"%d" % n for n in range(2)]
_REASONS = {errno.EIO: {"IO_ERROR"}, errno.ENOSPC: {"DISK_FULL", "IO_ERROR"}}


@dataclass(frozen=True)
class Fault:
    code: int
    # The number of the first call that fails, and how many fail at most before the disk recovers.
    step: int
    calls: int


@dataclass(frozen=True)
class Cut:
    moment: Moment
    # The store must hold one of these.
    possible: list[Rows]


def shrink_files() -> None:
    """So that checkpoints come every few commits, and a state is quick to lay out."""
    journal.JOURNAL_BYTES = data_file.LEAST_RESERVE_BYTES = _JOURNAL_BYTES


class Life:
    def __init__(self, store: Path, chance: random.Random, fault: Fault | None = None) -> None:
        self.cuts: list[Cut] = []
        self.steps = self.refusals = 0
        self._store, self._chance, self._fault = store, chance, fault
        self._possible: list[Rows] = [{}]
        self._is_mended = False

    def begin_in_format_1(self) -> None:
        rows = _changed({}, {key: self._chance.randbytes(300) for key in _KEYS[:20]})
        header = StoreHeader(format_version=1, epoch=b"e" * 16).SerializeToString()
        (self._store / "FORMAT").write_text("sessiondb format 1\n")
        with lmdb.open(str(self._store), lib_version=0) as env, env.begin(write=True) as txn:
            txn.cursor().putmulti([*rows.items(), (STORE_HEADER_KEY, header)])
        self._possible = [rows]

    def begin_after(self, cut: Cut) -> None:
        """So that the power fails again during the recovery."""
        lay_out(cut.moment.after_a_cut(self._chance), self._store)
        self._possible = cut.possible

    def live(self, commits: int, ignored_syncs: str = "") -> None:
        self._disk = Disk(self._store, ignored_syncs)
        with watching(self._decide):
            self._commit_for_a_while(commits - commits // 4)
            self._rebuild()
            self._commit_for_a_while(commits // 4)
        self._expect(self._possible)
        self._disk.close()

    def _commit_for_a_while(self, commits: int) -> None:
        opened: list[Storage] = []
        while not opened:
            self._attempt(lambda: opened.append(open_storage(self._store)), self._possible)
        with closing(opened[0]) as storage:
            for _ in range(commits):
                self._commit(storage, self._some_changes())

    def _commit(self, storage: Storage, changes: Changes) -> None:
        after = [_changed(rows, changes) for rows in self._possible]
        if self._attempt(lambda: storage.write(lambda _: changes), after):
            found = rows_in(storage)
            require(found in after, "an acknowledged commit cannot be read")
            self._expect([found])
        else:
            require(rows_in(storage) in self._possible, "a refused commit changed the store")

    def _rebuild(self) -> None:
        """As a restore does."""
        rows = _changed({}, self._some_changes())

        def rebuild() -> None:
            with rebuilding(self._store) as new:
                new.fill(sorted(_changed(rows, new_header()).items()))

        self._attempt(rebuild, [rows])

    def _attempt(self, action: Callable[[], object], after: list[Rows]) -> bool:
        before = self._possible
        self._expect(before if after is before else before + after)
        try:
            action()
        except Error as error:
            expected = _REASONS[self._fault.code] if self._fault else set()
            require(error.reason in expected and not self._is_mended, f"{error.reason}: {error}")
            if error.reason == "DISK_FULL":  # It says that nothing was written.
                self._expect(before)
            self._is_mended = True
            self.refusals += 1
            return False
        self._expect(after)
        return True

    def _expect(self, possible: list[Rows]) -> None:
        self._possible = possible
        self.cuts.append(Cut(self._disk.moment(), possible))

    def _decide(self, call: Call) -> int:
        if not self._disk.concerns(call):
            return len(call.data)
        answer, fault = len(call.data), self._fault
        is_due = fault and fault.step <= self.steps < fault.step + fault.calls
        if fault and is_due and not self._is_mended and call.kind is not Kind.TRUNCATE:
            answer = -fault.code
            # A disk that fills takes what fits first.
            if fault.code == errno.ENOSPC and fault.calls > 1 and self.steps == fault.step:
                answer = len(call.data) // 1024 * 512 or answer
        self.steps += 1
        moments = self._disk.apply(call._replace(data=call.data[: max(answer, 0)]), answer < 0)
        self.cuts += (Cut(moment, self._possible) for moment in moments)
        return answer

    def _some_changes(self) -> Changes:
        chance, changes = self._chance, dict[bytes, bytes | None]()
        for key in chance.sample(_KEYS, chance.randint(1, 5)):
            size = chance.choices((-1, 0, 40, 400, 2500, _JOURNAL_BYTES), (12, 2, 20, 20, 6, 1))[0]
            changes[key] = None if size < 0 else chance.randbytes(size)
        return changes | {b"commit": chance.randbytes(8)}


def rows_in(storage: Storage) -> Rows:
    rows = storage.read(lambda snapshot: dict(all_rows(snapshot)))
    del rows[STORE_HEADER_KEY]
    return rows


def require_recovery(files: Files, possible: list[Rows], store: Path, thoroughly: bool) -> None:
    """Opens what a power cut has left. Thoroughly is read-only first, and with a later commit."""
    lay_out(files, store)
    try:
        seen = _read_only(store) if thoroughly else None
        with closing(open_storage(store)) as storage:
            found = rows_in(storage)
            if thoroughly:
                storage.write(lambda _: {b"later": b""})
        require(found in possible, "an acknowledged commit is lost, or half of one is stored")
        if thoroughly:
            require(seen == found, "a read-only opener saw other rows than a writer")
            require(_read_only(store) == found | {b"later": b""}, "a later commit went wrong")
    except Error as error:
        raise Failure(f"the store does not open after a power cut: {error}") from None


def _read_only(store: Path) -> Rows:
    try:
        with closing(open_storage(store, read_only=True)) as storage:
            return rows_in(storage)
    except NotFound:
        return {}


def _changed(rows: Rows, changes: Changes) -> Rows:
    return {key: value for key, value in {**rows, **changes}.items() if value is not None}
