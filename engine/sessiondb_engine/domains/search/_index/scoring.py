"""BM25 scores of a query's clauses, from every layer of an index."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tantivy import Occur, Query, Searcher

from . import documents
from .contents import Contents, all_of, numbers, top
from .documents import INJECTED_TEXT, SCHEMA, TEXT
from .query import Clause, Phrase

# The rarest are kept. The rest of a pasted page would cost time and add little.
MAX_SEARCH_TERMS = 64

_COLUMNS = "place", "digest", "is_tool_use"
# Commands and their output are most of an agent's transcript, and mention much that they are not
# about. What a person or the model said comes first.
_TOOL_USE_WEIGHT = 0.75
_SEARCHED_KINDS = documents.MESSAGE_TAG, documents.TITLE_TAG
_FIELD_WEIGHTS = {TEXT: 1.0, INJECTED_TEXT: 0.1}
# Counting a word's messages among more than these takes longer than the search.
_LARGEST_OWN_COLLECTION = 100_000


class Match(NamedTuple):
    score: float
    place: int
    digest: int


class Scorer:
    def __init__(self, contents: Contents, clauses: list[Clause], sessions: Query | None) -> None:
        """`sessions` matches the documents of the sessions that are searched, if not all are."""
        self._contents = contents
        # A word that is in half of one owner's messages tells them apart badly, however rare it is
        # in the store. So rarity is measured among the sessions that are searched.
        size = contents.count(sessions) if sessions else 0
        self._collection = sessions if 0 < size <= _LARGEST_OWN_COLLECTION else None
        everything = sum(_size_of(each, _SEARCHED_KINDS) for each in contents.layers)
        self._size = size if self._collection else everything
        self._frequency_in = cache(lambda layer, field, term: layer.doc_freq(field, term))
        self._frequency = cache(self._count_documents)

        present = [clause for clause in clauses if any(map(self._is_present, clause.forms))]
        if len(present) > MAX_SEARCH_TERMS:
            present = sorted(present, key=self._frequency_in_store)[:MAX_SEARCH_TERMS]
        self.weights = {
            form: clause.weight * self._rarity(clause)
            for clause in present
            for form in clause.forms
        }
        self.every_word = _every_word(present)
        self._queries = [(layer, self._query_for(layer)) for layer in contents.layers]

    def best(
        self, limit: int, required: Sequence[Query] = (), excluded: Sequence[Query] = ()
    ) -> list[Match]:
        """Up to `limit` from each layer, best first. Among equals the newest session leads."""
        conditions = [(Occur.Must, Query.const_score_query(each, 0)) for each in required]
        conditions += [(Occur.MustNot, each) for each in excluded]
        matches: dict[int, Match] = {}
        for layer, query in self._queries:
            if conditions:
                query = Query.boolean_query([(Occur.Must, query), *conditions])
            if hits := top(layer, query, limit):
                scores, addresses = [score for score, _ in hits], [address for _, address in hits]
                columns = (numbers(layer, name, addresses) for name in _COLUMNS)
                # A title that has changed is in two layers, and the later one is right.
                for score, place, digest, is_tool_use in zip(scores, *columns, strict=True):
                    weight = _TOOL_USE_WEIGHT if is_tool_use else 1
                    matches[place] = Match(score * weight, place, digest)
        return sorted(matches.values(), key=order)

    def _is_present(self, phrase: Phrase) -> bool:
        return documents.PADDING_TERM not in phrase and all(map(self._documents_in_store, phrase))

    def _documents_in_store(self, term: str) -> int:
        layers = self._contents.layers
        return sum(
            self._frequency_in(each, field, term) for each in layers for field in _FIELD_WEIGHTS
        )

    def _frequency_in_store(self, clause: Clause) -> int:
        return sum(min(map(self._documents_in_store, form)) for form in clause.forms)

    def _count_documents(self, term: str) -> int:
        if self._collection is None:
            return self._documents_in_store(term)
        terms = [(Occur.Should, documents.having(field, term)) for field in _FIELD_WEIGHTS]
        return self._contents.count(all_of(self._collection, Query.boolean_query(terms)))

    def _rarity(self, clause: Clause) -> float:
        """A phrase is worth its words together, and the forms of a word count as one word."""
        columns = zip(*clause.forms, strict=True)
        return sum(_idf(sum(map(self._frequency, terms)), self._size) for terms in columns)

    def _query_for(self, layer: Searcher) -> Query:
        """tantivy weighs a term by its rarity in one layer. A boost puts ours in its place."""
        clauses, size = [], _size_of(layer, documents.KINDS)
        for field, field_weight in _FIELD_WEIGHTS.items():
            for phrase, weight in self.weights.items():
                frequencies = [self._frequency_in(layer, field, term) for term in phrase]
                if all(frequencies):
                    boost = field_weight * weight / sum(_idf(each, size) for each in frequencies)
                    query = Query.boost_query(_containing(field, phrase), boost)
                    clauses.append((Occur.Should, query))
        return Query.boolean_query(clauses)


def order(match: Match) -> tuple[float, int]:
    """With its seq inverted, a place sorts the newest session first, and its oldest message."""
    return -match.score, -(match.place ^ documents.LAST_SEQ)


def _every_word(clauses: list[Clause]) -> Query | None:
    """Matches what has all the words of a query. None if it has just one."""
    alternatives: dict[object, list[tuple[Occur, Query]]] = {}
    for clause in clauses:
        if not clause.is_part:
            queries = [(Occur.Should, _containing(TEXT, form)) for form in clause.forms]
            alternatives.setdefault(clause.compound or clause.forms, []).extend(queries)
    if len(alternatives) < 2:
        return None
    return all_of(*map(Query.boolean_query, alternatives.values()))


def _containing(field: str, phrase: Phrase) -> Query:
    if len(phrase) == 1:
        return Query.term_query(SCHEMA, field, phrase[0], index_option="freq")
    return Query.phrase_query(SCHEMA, field, list(phrase))


def _size_of(layer: Searcher, kinds: Sequence[str]) -> int:
    """As in a term's frequency, deleted documents count until tantivy has merged them away."""
    return sum(layer.doc_freq("tag", kind) for kind in kinds)


def _idf(frequency: int, size: int) -> float:
    return math.log(1 + (max(0, size - frequency) + 0.5) / (frequency + 0.5))
