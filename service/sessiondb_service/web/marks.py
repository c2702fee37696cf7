"""The words that a search matched, and the part of a long text that has them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from ..presentation.safe_text import safe

_MOST_TERMS = 30
_MOST_MATCHES = 5_000
# About the length of a hit's snippet.
_NEIGHBOURHOOD = 200
_SHOWN_BEFORE_A_MATCH = 600


@dataclass(frozen=True)
class Excerpt:
    text: str
    # How many characters are left out on each side.
    before: int
    after: int


class Marks:
    def __init__(self, terms: Iterable[str] = ()) -> None:
        words = (term.split() for term in islice(terms, _MOST_TERMS))
        patterns = {r"\s+".join(map(re.escape, each)) for each in words if each}
        longest_first = sorted(patterns, key=len, reverse=True)
        self._pattern = re.compile("|".join(longest_first), re.IGNORECASE) if patterns else None
        # Code spans would hide it.
        self.has_backtick = any("`" in pattern for pattern in patterns)

    @classmethod
    def among(cls, lines: str, texts: Iterable[str]) -> "Marks":
        """A match that takes in JSON's own syntax is not shown whole, but its words are."""
        whole = cls(safe(lines).split("\n"))
        return whole if whole and any(map(whole.are_in, texts)) else cls(re.findall(r"\w+", lines))

    def __bool__(self) -> bool:
        return self._pattern is not None

    def are_in(self, text: str) -> bool:
        return bool(self._pattern and self._pattern.search(safe(text)))

    def split(self, text: str) -> Iterator[tuple[str, bool]]:
        """The text in pieces, each with whether it is a match."""
        position = 0
        for match in self._matches(text):
            yield text[position : match.start()], False
            yield match[0], True
            position = match.end()
        yield text[position:], False

    def excerpt(self, text: str, limit: int | None) -> Excerpt:
        """The text's beginning, unless the best match lies beyond that."""
        if limit is None or not self:
            shown = text[:limit]
            return Excerpt(safe(shown), 0, len(text) - len(shown))
        text, start = safe(text), 0
        if (best := self._best_match(text)) + _NEIGHBOURHOOD > limit and len(text) > limit:
            start = max(0, best - _SHOWN_BEFORE_A_MATCH)
            start = text.find("\n", start, best) + 1 or start
        shown = text[start : start + limit]
        return Excerpt(shown, start, len(text) - start - len(shown))

    def _best_match(self, text: str) -> int:
        """Where the most of the terms are close together."""
        found = [(match.start(), match[0].casefold()) for match in self._matches(text)]

        def variety(index: int) -> int:
            end = found[index][0] + _NEIGHBOURHOOD
            return len({term for at, term in found[index : index + _MOST_TERMS] if at < end})

        return found[max(range(len(found)), key=variety)][0] if found else 0

    def _matches(self, text: str) -> Iterator[re.Match[str]]:
        return islice(self._pattern.finditer(text) if self._pattern else (), _MOST_MATCHES)
