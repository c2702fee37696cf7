"""Spends what is left of a budget on brief summaries.

Going from a standard summary to a brief one drops nearly all that it named, and often far more than
the budget asked for. So files and facts are put back by turns, newest first, while they fit.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from sessiondb_engine.core.long_work import while_wanted

from ..transcripts import estimate as tokens
from .blocks import Run
from .notes import FILE_FACT, Note


class _Extra(NamedTuple):
    run: Run
    goes_in: list[str]
    text: str
    # What its list adds around it.
    punctuation: str


def top_up(runs: Sequence[Run], notes: Sequence[Note], spare_tokens: int) -> None:
    brief = [run for run in reversed(runs) if run.is_brief and not run.is_deleted]
    weights = {run: tokens.weigh(run.brief_text()) for run in brief}
    named = {text for run in brief for text in (*run.brief_files, *run.brief_facts)}
    by_turns = chain.from_iterable(zip_longest(_facts(brief, notes), _files(brief, notes)))
    for extra in while_wanted(filter(None, by_turns)):
        before = weights[extra.run]
        after = before + tokens.weigh(extra.text + extra.punctuation)
        price = tokens.of_weight(after) - tokens.of_weight(before)
        if extra.text not in named and price <= spare_tokens:
            named.add(extra.text)
            extra.goes_in.append(extra.text)
            weights[extra.run] = after
            spare_tokens -= price


def _files(runs: Sequence[Run], notes: Sequence[Note]) -> Iterator[_Extra]:
    for run in runs:
        for note in reversed(notes[run.start : run.stop]):
            yield from (_Extra(run, run.brief_files, file, ", ") for file in note.files)


def _facts(runs: Sequence[Run], notes: Sequence[Note]) -> Iterator[_Extra]:
    for run in runs:
        for note in reversed(notes[run.start : run.stop]):
            for fact in (*note.facts, *note.more_errors):
                if not fact.startswith(FILE_FACT):
                    yield _Extra(run, run.brief_facts, fact, "- \n")
