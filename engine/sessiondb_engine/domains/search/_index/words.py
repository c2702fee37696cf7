"""Turns text into the terms that the index holds. A change here needs a new `documents.VERSION`."""

import re
import threading
from functools import lru_cache
from itertools import pairwise

import regex
from tantivy import Filter, TextAnalyzer, TextAnalyzerBuilder, Tokenizer

from sessiondb_engine.core.text import fold

# Thai, Lao, Myanmar, Khmer, kana, Han and Hangul. A space does not mark where their words end, so
# each letter is a term, and so is each pair of letters.
UNSPACED = (
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ece\u1000-\u103f\u1780-\u17d3\u3005-\u3007\u3041-\u30fa"
    "\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U000323af"
)
UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")

# Accents, and the points and vowel marks of Hebrew and Arabic, which people mostly leave out.
OPTIONAL_MARKS = "\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670"
_OPTIONAL_MARK = re.compile(f"[{OPTIONAL_MARKS}]")
# tantivy takes the accents off Latin letters only.
_ACCENTED, _UNACCENTED = "άέήίόύώϊϋΐΰё", "αεηιουωιυιυе"
_WITHOUT_ACCENT = dict(zip(_ACCENTED, _UNACCENTED, strict=True))
_ACCENTED_LETTER = re.compile(f"[{_ACCENTED}]")

_LETTER = rf"[^\W_{UNSPACED}]"
_WORD_OR_COMPOUND = re.compile(rf"{_LETTER}++(?:(?:_++|::|[-./\\]){_LETTER}++)*+")
# A mark belongs to the letter before it. After anything else, such as an emoji, it is noise.
_NOT_WORDS = regex.compile(r"(?:^\p{M}+|[^\p{L}\p{N}\p{M} ]\p{M}*)+")
_ASCII_WORDS = {code: chr(code).lower() if chr(code).isalnum() else " " for code in range(128)}
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_PATH_SEPARATOR = re.compile(r"::|[./\\]")
_SEPARATOR = re.compile(r"[-_:./\\]+")
# A longer word is encoded data. This one still fits a SHA-512 in hex.
_LONGEST_TERM_BYTES = 128
_LONGEST_COMPOUND = 512


def new_analyzer() -> TextAnalyzer:
    """`plain` has found the words already, several times faster than a pattern in tantivy would."""
    builder = TextAnalyzerBuilder(Tokenizer.whitespace())
    builder = builder.filter(Filter.remove_long(_LONGEST_TERM_BYTES + 1))
    return builder.filter(Filter.ascii_fold()).filter(Filter.stemmer("english")).build()


class _Analyzer(threading.local):
    """An analyzer cannot be shared between threads."""

    def __init__(self) -> None:
        self.analyze = new_analyzer().analyze


_analyzer = _Analyzer()


def plain(text: str) -> str:
    """The text as the analyzer is given it: folded words, with spaces between them."""
    if text.isascii():
        return text.translate(_ASCII_WORDS)
    bare = _ACCENTED_LETTER.sub(lambda letter: _WITHOUT_ACCENT[letter[0]], fold(text))
    spaced = _NOT_WORDS.sub(" ", _OPTIONAL_MARK.sub("", bare))
    return UNSPACED_RUN.sub(lambda run: f" {' '.join(run[0])} ", spaced)


def words_of(text: str) -> list[str]:
    """Folded, and not yet stemmed."""
    return plain(text).split()


def terms_of(text: str) -> list[str]:
    return stems_of_forms(plain(text))


def compounds_in(text: str) -> list[str]:
    """The paths and identifiers that are made of several words."""
    found = (each for each in _WORD_OR_COMPOUND.findall(text) if len(each) <= _LONGEST_COMPOUND)
    return [each for each in found if not each.isalnum() or _HUMP.search(each)]


def joined(compound: str) -> str:
    """One word for `team_sheet`, `team-sheet` and `TeamSheet`. A date or a number has none."""
    return _SEPARATOR.sub("", compound) if compound.upper() != compound.lower() else ""


def split_at_humps(compound: str) -> str:
    return _HUMP.sub(" ", compound)


def pairs_of(run: str) -> list[str]:
    return [run[n : n + 2] for n in range(len(run) - 1)]


def other_forms(text: str) -> str:
    """The further words that a text is found by, as the analyzer is given them."""
    odd_ones = [word for word in text.split() if not (word.isalpha() and word.islower())]
    forms = " ".join(
        (_remembered_forms if len(word) <= _LONGEST_COMPOUND else _forms)(word) for word in odd_ones
    )
    if text.isascii():
        return forms
    pairs = (pair for run in UNSPACED_RUN.findall(fold(text)) for pair in pairs_of(run))
    return " ".join([forms, *pairs])


def _forms(word: str) -> str:
    return " ".join(map(other_forms_of_compound, compounds_in(word)))


_remembered_forms = lru_cache(maxsize=65_536)(_forms)


def other_forms_of_compound(compound: str) -> str:
    """The whole as one word, each name in a path as one word, and the parts of camel case."""
    wholes = dict.fromkeys([compound, *_PATH_SEPARATOR.split(compound)])
    forms = [joined(each) for each in wholes if _SEPARATOR.search(each)]
    for word in _SEPARATOR.split(compound):
        if len(word) <= _LONGEST_TERM_BYTES and (parts := split_at_humps(word)) != word:
            forms += parts, *_inner_names(parts.split())
    return plain(" ".join(forms))


def _inner_names(parts: list[str]) -> list[str]:
    """Each two neighbours as one word, since people type "github" for `GitHubClient`."""
    return [first + second for first, second in pairwise(parts)] if len(parts) > 2 else []


def stems_of_forms(forms: str) -> list[str]:
    """For text that is already as the analyzer is given it."""
    return _analyzer.analyze(forms)
