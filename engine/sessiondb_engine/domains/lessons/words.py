"""The words by which texts are matched."""

import re
from functools import cache
from typing import Any

from sessiondb_engine.core.text import fold

_MIN_WORD_LENGTH = 3
_ASCII_WORD = re.compile(f"[a-z0-9]{{{_MIN_WORD_LENGTH},}}")


def words(text: str) -> list[str]:
    """In order, with repeats."""
    folded = fold(text)
    if folded.isascii():
        return _ASCII_WORD.findall(folded)
    found = []
    for unspaced, spaced in _runs().findall(folded):
        if unspaced:
            found += [unspaced[n : n + 2] for n in range(max(1, len(unspaced) - 1))]
        elif len(spaced) >= _MIN_WORD_LENGTH:
            found.append(spaced)
    return found


@cache
def _runs() -> Any:
    import regex  # Kept out of start-up, being slow to import.

    # These scripts do not mark where a word ends, so pairs of their letters stand in for words.
    unspaced = r"[\p{L}&&[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}]]"
    spaced = r"[[\p{L}\p{M}\p{Nd}]--" + unspaced + "]"
    return regex.compile(f"({unspaced}+)|({spaced}+)", regex.V1)
