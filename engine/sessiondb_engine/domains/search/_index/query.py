"""Reads a query. Anything can be read: what is neither a word nor a pair of quotes is ignored."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sessiondb_engine.core.english import COMMON_WORDS, IRREGULAR_FORMS
from sessiondb_engine.core.text import fold

from . import words

# Matching a phrase costs by its length times the length of a message.
MAX_PHRASE_WORDS = 32

_QUOTED = re.compile(r'["“„«「]([^"“”„«»「」]*)["”“»」]')
# How an identifier's weight is shared between its forms. Together they count a little more than a
# word: as one word, as its parts in a row, and as its parts anywhere.
_WHOLE_WEIGHT, _IN_A_ROW_WEIGHT, _PARTS_WEIGHT = 0.6, 0.35, 0.35

_FORMS_OF = {
    stem: stems
    for stems in (tuple(words.terms_of(" ".join(forms))) for forms in IRREGULAR_FORMS)
    for stem in stems
}

# One term, or several that must follow one another.
Phrase = tuple[str, ...]


class Clause(NamedTuple):
    """Something to look for. Any of its forms matches."""

    forms: tuple[Phrase, ...]
    weight: float = 1.0
    # Shared by the clauses that stand for one identifier.
    compound: str = ""
    # It is only a part of what was asked for.
    is_part: bool = False


def parse(query: str) -> list[Clause]:
    quoted = (tuple(words.terms_of(text)[:MAX_PHRASE_WORDS]) for text in _QUOTED.findall(query))
    clauses = [Clause((phrase,)) for phrase in quoted if phrase]
    rest = _QUOTED.sub(" ", query)
    clauses += _unquoted(rest)
    if not clauses:  # It has only common words, so they are what is asked for.
        clauses += (Clause(((term,),)) for term in words.terms_of(rest))
    heaviest_last = sorted(clauses, key=lambda clause: clause.weight)
    return list({clause.forms: clause for clause in heaviest_last}.values())


def _unquoted(text: str) -> Iterator[Clause]:
    compounds = words.compounds_in(text)
    for compound in dict.fromkeys(compounds):
        yield from _compound(compound)
    rest, end = [], 0
    for compound in compounds:
        start = text.index(compound, end)
        rest.append(text[end:start])
        end = start + len(compound)
    folded = fold(" ".join([*rest, text[end:]]))
    for run in words.UNSPACED_RUN.findall(folded):
        for pair in words.pairs_of(run) or [run]:
            yield from (Clause(((term,),)) for term in words.stems_of_forms(pair))
    yield from map(Clause, _telling_words(words.UNSPACED_RUN.sub(" ", folded)))


def _compound(compound: str) -> Iterator[Clause]:
    for forms in _telling_words(words.joined(compound)):
        yield Clause(forms, _WHOLE_WEIGHT, compound)
    in_a_row = words.terms_of(compound)
    if len(in_a_row) == 1:
        in_a_row = words.terms_of(words.split_at_humps(compound))
    if phrase := tuple(in_a_row[:MAX_PHRASE_WORDS]):
        yield Clause((phrase,), _IN_A_ROW_WEIGHT / len(phrase), compound)
    for forms in _telling_words(f"{compound} {words.other_forms_of_compound(compound)}"):
        yield Clause(forms, _PARTS_WEIGHT / max(1, len(in_a_row)), compound, is_part=True)


def _telling_words(text: str) -> Iterator[tuple[Phrase, ...]]:
    """The forms of each word that is not a common one."""
    telling = " ".join(word for word in words.words_of(text) if word not in COMMON_WORDS)
    for term in words.stems_of_forms(telling):
        yield tuple((form,) for form in _FORMS_OF.get(term, [term]))
