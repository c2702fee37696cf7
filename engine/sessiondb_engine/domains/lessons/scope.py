"""One scope's lessons: finding them through the index, and changing them."""

from collections import Counter
from collections.abc import Collection, Container, Iterator
from functools import partial

from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.keys import end_of, just_after
from sessiondb_engine.core.read_ahead import read_together
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.limits import require_within
from sessiondb_proto.stored.v1.lesson_records_pb2 import LessonScopeRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.lessons_pb2 import Lessons

from .limits import MAX_SCOPE_NAME_BYTES
from .tables import KINDS, SCOPES, Facet, Kind, L, facet_key, term_key
from .totals import lesson_count, require_room, require_small, tally

_DEFAULT_SCOPE = "default"


class Scope:
    def __init__(self, txn: ReadTxn, name: str) -> None:
        self.name = trim(name) or _DEFAULT_SCOPE
        size = len(self.name.encode())
        require_within(size, MAX_SCOPE_NAME_BYTES, "scope", "bytes", "Use a shorter name.")
        self.txn = txn
        self.totals = txn.load(SCOPES, SCOPES.key(self.name)) or LessonScopeRecord(name=self.name)

    def all(self, kind: Kind[L], after: bytes | None = None) -> Iterator[tuple[bytes, L]]:
        """Each lesson with its key, oldest first."""
        prefix = kind.table.key(self.name)
        start = prefix if after is None else max(prefix, just_after(after))
        return self.txn.records(kind.table, start, end_of(prefix))

    def load(self, kind: Kind[L], key: bytes) -> L:
        return self.txn.follow(kind.table, key)

    def load_each(self, kind: Kind[L], keys: Collection[bytes]) -> Iterator[tuple[bytes, L]]:
        self.txn.prefetch(keys)
        return ((key, self.load(kind, key)) for key in keys)

    def keys_under(self, facet: Facet, term: str) -> Iterator[bytes]:
        """The keys of the lessons that have a term, oldest first."""
        prefix = facet_key(self.name, facet) + term_key(term)
        return (key for _, key in self.txn.scan_raw(prefix, end_of(prefix)))

    def oldest_under(self, facet: Facet, term: str) -> bytes | None:
        return next(self.keys_under(facet, term), None)

    def overlaps(self, facet: Facet, query_words: list[str]) -> dict[bytes, float]:
        """The share of the query's words that a lesson has, by key, for those that have any."""
        shared: dict[bytes, int] = {}
        read_together(self.txn, query_words, partial(self.oldest_under, facet))
        for word, repeats in Counter(query_words).items():
            for key in self.keys_under(facet, word):
                shared[key] = shared.get(key, 0) + repeats
        return {key: count / len(query_words) for key, count in shared.items()}


class ScopeEditor(Scope):
    """Make the changes, then `publish` them as one."""

    txn: WriteTxn

    def __init__(self, txn: WriteTxn, name: str) -> None:
        super().__init__(txn, name)
        self._old, self._new = Lessons(), Lessons()

    def add(
        self,
        kind: Kind[L],
        lesson: L,
        id_prefix: str,
        reserved_ids: Container[str] = (),
        what: str = "The lesson",
    ) -> L:
        """A lesson with no id gets one that is neither in use nor reserved."""
        totals = self.totals
        totals.last_number += 1
        while not lesson.id:
            minted = f"{id_prefix}{totals.last_number}"
            if minted in reserved_ids or self.txn.get(kind.id_key(self.name, minted)):
                totals.last_number += 1
            else:
                lesson.id = minted
        self._note_new(kind, lesson, what)
        self.txn.insert(kind.table, kind.table.key(self.name, totals.last_number), lesson)
        return lesson

    def expect_new(self, kind: Kind[L], id_prefix: str, count: int) -> None:
        """A hint that so many lessons will be added."""
        numbers = range(self.totals.last_number + 1, self.totals.last_number + 1 + count)
        self.txn.prefetch(kind.id_key(self.name, f"{id_prefix}{number}") for number in numbers)

    def update(self, kind: Kind[L], key: bytes, new: L) -> L:
        old = self.load(kind, key)
        if new != old:
            self._note_old(kind, old)
            self._note_new(kind, new, "The lesson")
            self.txn.save(kind.table, key, new)
        return new

    def empty(self) -> None:
        for kind in KINDS:
            for key, lesson in self.all(kind):
                self._note_old(kind, lesson)
                self.txn.remove(kind.table, key, lesson)

    def publish(self) -> None:
        if self._old.ListFields() or self._new.ListFields():
            self.txn.save(SCOPES, SCOPES.key(self.name), self.totals)
            event = feed_pb2.Event(kind=feed_pb2.EVENT_KIND_LESSONS_CHANGED, scope=self.name)
            self.txn.publish(event, self._old, self._new)

    def _note_old(self, kind: Kind[L], lesson: L) -> None:
        tally(self.totals, lesson, -1)
        getattr(self._old, kind.list_field).append(lesson)

    def _note_new(self, kind: Kind[L], lesson: L, what: str) -> None:
        require_small(lesson, what)
        tally(self.totals, lesson, +1)
        require_room(self.totals)
        getattr(self._new, kind.list_field).append(lesson)


def owner_scope(owner: str) -> str:
    """The scope that is erased with an owner."""
    return f"owner:{owner}"


def erase_scope(txn: WriteTxn, name: str) -> int:
    """Leaves not even its name. Returns how many lessons it had."""
    totals = txn.load(SCOPES, SCOPES.key(name))
    if totals is None:
        return 0
    scope = ScopeEditor(txn, name)
    scope.empty()
    scope.publish()
    txn.remove(SCOPES, SCOPES.key(name), scope.totals)
    return lesson_count(totals)


@checks(SCOPES)
def _check_totals(txn: ReadTxn, key: bytes, stored: LessonScopeRecord) -> Iterator[str]:
    scope = Scope(txn, stored.name)
    counted = LessonScopeRecord(name=stored.name, last_number=stored.last_number)
    for kind in KINDS:
        for _, lesson in scope.all(kind):
            tally(counted, lesson, +1)
    if counted != stored:
        yield "has other totals than its lessons add up to"
