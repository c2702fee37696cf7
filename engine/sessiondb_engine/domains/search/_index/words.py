"""Turns text into the terms that the index holds. A change here needs a new `documents.VERSION`."""

import re
import threading
from functools import lru_cache

from tantivy import Filter, TextAnalyzer, TextAnalyzerBuilder, Tokenizer

from sessiondb_engine.core.text import fold

# Thai, Lao, Myanmar, Khmer, kana, Han and Hangul. A space does not mark where their words end, so
# each letter is a term, and so is each pair of letters.
UNSPACED = (
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ece\u1000-\u103f\u1780-\u17d3\u3005-\u3007\u3041-\u30fa"
    "\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U000323af"
)
UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")

_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]"
_WORD = rf"[\p{{L}}\p{{N}}{UNSPACED}][\p{{L}}\p{{N}}\p{{M}}]*"
_JOINED = rf"{_LETTER}+(?:(?:_+|::|[-./\\]){_LETTER}+)+"
_CAMEL_CASE = rf"{_LETTER}*(?:[a-z0-9][A-Z]|[A-Z]{{2}}[a-z]{{2}}){_LETTER}*"
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_PATH_SEPARATOR = re.compile(r"::|[./\\]")
_SEPARATOR = re.compile(r"[-_:./\\]+")
# A longer word is encoded data. This one still fits a SHA-512 in hex.
_LONGEST_TERM_BYTES = 128
_LONGEST_COMPOUND = 512


def new_analyzer() -> TextAnalyzer:
    builder = TextAnalyzerBuilder(Tokenizer.regex(_WORD))
    builder = builder.filter(Filter.remove_long(_LONGEST_TERM_BYTES + 1))
    return builder.filter(Filter.ascii_fold()).filter(Filter.stemmer("english")).build()


class _Analyzers(threading.local):
    """An analyzer cannot be shared between threads."""

    def __init__(self) -> None:
        self.stems = new_analyzer().analyze
        self.words = TextAnalyzerBuilder(Tokenizer.regex(_WORD)).build().analyze
        compounds = Tokenizer.regex(f"{_JOINED}|{_CAMEL_CASE}")
        self.compounds = TextAnalyzerBuilder(compounds).build().analyze


_analyzers = _Analyzers()


def plain(text: str) -> str:
    """The text as the analyzer is given it."""
    if text.isascii():
        return text.lower()
    # Folding leaves the dot of a Turkish capital I behind as a mark.
    folded = fold(text).replace("i\u0307", "i")
    return UNSPACED_RUN.sub(lambda run: f" {' '.join(run[0])} ", folded)


def words_of(text: str) -> list[str]:
    """Folded, and not yet stemmed."""
    return _analyzers.words(plain(text))


def terms_of(text: str) -> list[str]:
    return _analyzers.stems(plain(text))


def compounds_in(text: str) -> list[str]:
    """The paths and identifiers that are made of several words."""
    return [each for each in _analyzers.compounds(text) if len(each) <= _LONGEST_COMPOUND]


def joined(compound: str) -> str:
    """One word for `team_sheet`, `team-sheet` and `TeamSheet`. A date or a number has none."""
    return _SEPARATOR.sub("", compound) if compound.upper() != compound.lower() else ""


def split_at_humps(compound: str) -> str:
    return _HUMP.sub(" ", compound)


def pairs_of(run: str) -> list[str]:
    return [run[n : n + 2] for n in range(len(run) - 1)]


def other_forms(text: str) -> str:
    """The further words that a text is found by, as the analyzer is given them."""
    forms = " ".join(map(other_forms_of_compound, compounds_in(text)))
    if text.isascii():
        return forms
    pairs = (pair for run in UNSPACED_RUN.findall(fold(text)) for pair in pairs_of(run))
    return " ".join([forms, *pairs])


@lru_cache(maxsize=16_384)
def other_forms_of_compound(compound: str) -> str:
    """The whole as one word, each name in a path as one word, and the parts of camel case."""
    wholes = dict.fromkeys([compound, *_PATH_SEPARATOR.split(compound)])
    forms = [joined(each) for each in wholes if _SEPARATOR.search(each)]
    for word in _SEPARATOR.split(compound):
        if len(word) <= _LONGEST_TERM_BYTES and (parts := split_at_humps(word)) != word:
            forms.append(parts)
    return plain(" ".join(forms))


def stems_of_forms(forms: str) -> list[str]:
    """For text that is already as the analyzer is given it."""
    return _analyzers.stems(forms)
