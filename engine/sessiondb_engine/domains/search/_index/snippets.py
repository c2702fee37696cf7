"""Chooses the part of a text that shows best why it matched."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from sessiondb_proto.v1.search_pb2 import HitSource, RankedHit

from . import words
from .documents import Part
from .query import Phrase

_SNIPPET_CHARACTERS = 200
# The matches lie within so many, which leaves room for some context on each side.
_MATCHES_CHARACTERS = 150
_LONGEST_WORD = 128
# Bounds the time spent on a huge text.
_WORDS_TRIED = 20_000
_SPACE = re.compile(r"\s+")
_LETTER = rf"(?:[^\W_{words.UNSPACED}]|[{words.OPTIONAL_MARKS}\u0900-\u0963\u0980-\u0dff])"
# A word with such a letter may fold to a term without looking like it.
_FOLDED_LETTER = f"[{words.OPTIONAL_MARKS}\u00c0-\u058f\u1e00-\u1fff\ufb00-\ufb06\uff10-\uff5a]"
_LETTERS = re.compile(f"{_LETTER}{{0,{_LONGEST_WORD}}}")


class _Mark(NamedTuple):
    start: int
    end: int
    term: str


class Quoter:
    def __init__(self, weights: Mapping[Phrase, float]) -> None:
        self._weights: dict[str, float] = {}
        for phrase, weight in weights.items():
            for term in phrase:
                self._weights[term] = max(weight / len(phrase), self._weights.get(term, 0))
        self._loose = {phrase[0] for phrase in weights if len(phrase) == 1}
        self._phrases = [phrase for phrase in weights if len(phrase) > 1]
        self._unspaced = {term for term in self._weights if words.UNSPACED_RUN.fullmatch(term)}
        # Stemming every word would take too long. A stem is its word's start, but for an ending.
        starts = {term[: max(3, len(term) - 1)] for term in self._weights.keys() - self._unspaced}
        self._signs = "|".join(map(re.escape, sorted(starts | self._unspaced, reverse=True)))

    def quote(self, hit: RankedHit, parts: Iterable[Part]) -> None:
        """Sets the hit's source, snippet and matches."""
        choices = ((*self._best_marks(text), source, text) for source, text in parts)
        no_text: tuple[float, list[_Mark], HitSource, str] = 0.0, [], hit.source, ""
        _, marks, hit.source, text = max(choices, key=lambda choice: choice[0], default=no_text)
        start, end = _window(text, marks)
        snippet = "…" if text[:start].strip() else ""
        for mark in marks:
            if mark.start > start or not hit.matches:
                snippet += _SPACE.sub(" ", text[start : mark.start])
                snippet = snippet.lstrip()
                hit.matches.add(start=len(snippet))
            snippet += text[max(start, mark.start) : mark.end]
            start = max(start, mark.end)
            hit.matches[-1].end = len(snippet)
        snippet = (snippet + _SPACE.sub(" ", text[start:end])).strip()
        hit.snippet = snippet + ("…" if text[end:].strip() else "")

    def _best_marks(self, text: str) -> tuple[float, list[_Mark]]:
        """The matches that lie close together and have the most weight, and that weight."""
        marks = self._wanted_marks(text)
        best, first = (0.0, 0, 0), 0
        inside: Counter[str] = Counter()
        for last, mark in enumerate(marks):
            inside[mark.term] += 1
            while first < last and mark.end - marks[first].start > _MATCHES_CHARACTERS:
                inside[marks[first].term] -= 1
                first += 1
            weight = sum(each for term, each in self._weights.items() if inside.get(term))
            if weight > best[0] or (weight == best[0] and first == best[1]):
                best = weight, first, last + 1
        return best[0], marks[best[1] : best[2]]

    def _wanted_marks(self, text: str) -> list[_Mark]:
        """A word of a phrase is marked only within that phrase."""
        marks = list(self._marks(text))
        wanted = {n for n, mark in enumerate(marks) if mark.term in self._loose}
        for phrase in self._phrases:
            for n in (n for n, mark in enumerate(marks) if mark.term == phrase[0]):
                run = marks[n : n + len(phrase)]
                is_phrase = tuple(mark.term for mark in run) == phrase
                if is_phrase and len(words.words_of(text[run[0].start : run[-1].end])) <= len(run):
                    wanted.update(range(n, n + len(phrase)))
        return [marks[n] for n in sorted(wanted)]

    def _marks(self, text: str) -> Iterator[_Mark]:
        # The one letter whose lower case is longer would shift every position.
        lowered = text.replace("İ", "i").lower()
        signs = re.compile(self._signs if text.isascii() else f"{self._signs}|{_FOLDED_LETTER}")
        end = 0
        for _ in range(_WORDS_TRIED):
            if not (sign := signs.search(lowered, end)):
                return
            if sign[0] in self._unspaced:
                yield _Mark(sign.start(), sign.end(), sign[0])
                end = sign.start() + 1
                continue
            before = text[max(end, sign.start() - _LONGEST_WORD) : sign.start()]
            start = sign.start() - _letters_at(before[::-1], 0)
            end = sign.start() + max(1, _letters_at(text, sign.start()))
            for term in _terms_of_word(text[start:end]):
                if term in self._weights:
                    yield _Mark(start, end, term)


@lru_cache(maxsize=4_096)
def _terms_of_word(word: str) -> tuple[str, ...]:
    return tuple(words.terms_of(word) + words.stems_of_forms(words.other_forms(word)))


def _letters_at(text: str, start: int) -> int:
    letters = _LETTERS.match(text, start)
    return len(letters[0]) if letters else 0


def _window(text: str, marks: list[_Mark]) -> tuple[int, int]:
    """A stretch around the marks, which begins and ends between words if it can."""
    first, last = (marks[0].start, marks[-1].end) if marks else (0, 0)
    room = max(0, _SNIPPET_CHARACTERS - (last - first))
    start = max(0, min(first - room // 3, len(text) - room - (last - first)))
    end = max(last, start + _SNIPPET_CHARACTERS)
    if start and (space := _SPACE.search(text, start, first)):
        start = space.end()
    if end < len(text) and (cut := text.rfind(" ", last, end)) >= 0:
        end = cut
    return start, end
