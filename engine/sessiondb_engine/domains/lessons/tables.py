"""Where lessons are stored. A lesson's key is (kind, scope, number), and so is in order of age.

An index entry is (scope, facet, term, number). That of an id, being unique, needs no number.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from typing import Any, Generic, TypeVar

from sessiondb_engine.core.keys import pack, unpack
from sessiondb_engine.core.layout import Space
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.text import trim
from sessiondb_proto.stored.v1.lesson_records_pb2 import LessonScopeRecord
from sessiondb_proto.v1.lessons_pb2 import Convention, FailurePattern, Insight

from .rules import without_labels
from .words import words

Lesson = Insight | Convention | FailurePattern
L = TypeVar("L", Insight, Convention, FailurePattern)

_MAX_TERM_CHARACTERS = 40


class Facet(IntEnum):
    """Part of the stored format."""

    INSIGHT_ID = 1
    INSIGHT_WORD = 2
    CONVENTION_ID = 3
    RULE = 4
    FAILURE_ID = 5
    PATTERN = 6
    PATTERN_WORD = 7
    CONTEXT_WORD = 8
    RESOLVED = 9


# The terms that a lesson is found by, under each facet.
Terms = Iterator[tuple[Facet, Iterable[str]]]


def facet_key(scope: str, facet: Facet) -> bytes:
    return pack(Space.LESSON_INDEX, scope, facet)


def term_key(term: str) -> bytes:
    """A long term is stored as a digest, which is longer than any term that is stored as it is."""
    if len(term) > _MAX_TERM_CHARACTERS:
        term = hashlib.blake2b(term.encode(), digest_size=24).hexdigest()
    return pack(term)


class Kind(Generic[L]):
    """One of the three kinds of lesson."""

    def __init__(
        self,
        space: Space,
        lesson_type: type[L],
        list_field: str,
        id_facet: Facet,
        terms: Callable[[L], Terms],
    ) -> None:
        self.table: Table[L] = Table(space, lesson_type, self._index)
        # The field of `Lessons` that holds this kind.
        self.list_field = list_field
        self._id_facet = id_facet
        self._terms: Callable[[L], Terms] = terms

    def id_key(self, scope: str, lesson_id: str) -> bytes:
        return facet_key(scope, self._id_facet) + term_key(lesson_id)

    def _index(self, key: bytes, lesson: L) -> set[bytes]:
        _, scope, number = unpack(key)
        ending = pack(number)
        entries = {self.id_key(str(scope), lesson.id)}
        for facet, terms in self._terms(lesson):
            prefix = facet_key(str(scope), facet)
            entries.update(prefix + term_key(term) + ending for term in terms)
        return entries


def _insight_terms(insight: Insight) -> Terms:
    yield Facet.INSIGHT_WORD, set(words(without_labels(insight.content)))


def _convention_terms(convention: Convention) -> Terms:
    yield Facet.RULE, [trim(convention.rule)]


def _failure_terms(failure: FailurePattern) -> Terms:
    yield Facet.PATTERN, [trim(failure.pattern)]
    yield Facet.PATTERN_WORD, set(words(failure.pattern))
    yield Facet.CONTEXT_WORD, set(words(failure.context))
    if failure.resolution:
        yield Facet.RESOLVED, [""]


SCOPES = Table(Space.LESSON_SCOPE, LessonScopeRecord)
INSIGHTS = Kind(Space.INSIGHT, Insight, "insights", Facet.INSIGHT_ID, _insight_terms)
CONVENTIONS = Kind(
    Space.CONVENTION, Convention, "conventions", Facet.CONVENTION_ID, _convention_terms
)
FAILURES = Kind(Space.FAILURE, FailurePattern, "failure_patterns", Facet.FAILURE_ID, _failure_terms)
KINDS: tuple[Kind[Any], ...] = (INSIGHTS, CONVENTIONS, FAILURES)
