"""A primer's text, and the lessons that go into one that has a budget."""

import math
import re
from collections.abc import Iterable, Mapping
from itertools import chain, product, zip_longest

from sessiondb_engine.core.english import COMMON_WORDS
from sessiondb_engine.core.read_ahead import read_together
from sessiondb_engine.core.text import fold, squash
from sessiondb_proto.v1 import lessons_pb2 as pb

from ..transcripts import estimate
from .rules import without_labels
from .scope import Scope
from .tables import CONVENTIONS, FAILURES, INSIGHTS, Facet
from .words import words

INSIGHTS_HEADING = "Relevant Insights"
CONVENTIONS_HEADING = "Conventions"
PITFALLS_HEADING = "Known Pitfalls"

# Nearly every task has some of these, and a few lessons are too few to show that.
_TASK_WORDS = frozenset(
    words(
        "add approach broken bug change code create error fail failure fix get implement improve "
        "issue make need new please problem repair resolve task try update use want work"
    )
)
_SHORT_WORD = re.compile(r"\b[a-z][a-z0-9]\b")
_ENDINGS = ("ing", "ed", "es", "s", "e")
_SHORTEST_STEM = 3
# The letter that "-ing" or "-ed" has doubled, as in "logging".
_DOUBLED = re.compile(r"(?<=..([bdgmnprt]))\1(?=(?:ing|ed)$)")
# A lesson that bears on the task so much less than the best one does is left out.
_LEAST_SHARE_OF_BEST = 0.25


def render(sections: Mapping[str, list[str]]) -> str:
    lines = ["## Cross-Session Learning"]
    for heading, items in sections.items():
        if items:
            lines += ["", f"### {heading}", *(f"- {item}" for item in items)]
    return "\n".join(lines) + "\n"


def describe_insight(insight: pb.Insight) -> str:
    return f"{insight.content} (confidence: {insight.confidence:.2g})"


def describe_pitfall(failure: pb.FailurePattern) -> str:
    return f"{failure.pattern}: {failure.resolution}" if failure.resolution else failure.pattern


def within_budget(
    scope: Scope, task: str, max_tokens: int, include_unrelated: bool
) -> pb.SessionPrimer:
    """The sections take turns, so that a long one cannot crowd out the others."""
    stems = {_stem(word) for word in words(task) + _short_words(task) if word not in COMMON_WORDS}
    stems -= set(map(_stem, _TASK_WORDS))
    ranked = {
        INSIGHTS_HEADING: _insights(scope, stems, include_unrelated),
        CONVENTIONS_HEADING: _conventions(scope, stems),
        PITFALLS_HEADING: _pitfalls(scope, stems, include_unrelated),
    }
    chosen: dict[str, list[str]] = {heading: [] for heading in ranked}
    weight, omitted = estimate.weigh(render(chosen)), 0
    estimate.require_room(estimate.of_weight(weight), max_tokens, "the primer's heading")
    for turn in zip_longest(*ranked.values()):
        for heading, item in zip(ranked, turn, strict=True):
            if item is not None:
                line = squash(item)
                more = estimate.weigh(f"\n### {heading}\n" * (not chosen[heading]) + f"- {line}\n")
                if estimate.of_weight(weight + more) <= max_tokens:
                    chosen[heading].append(line)
                    weight += more
                else:
                    omitted += 1
    text = render(chosen)
    return pb.SessionPrimer(text=text, tokens=estimate.of_text(text), omitted_count=omitted)


def _insights(scope: Scope, stems: set[str], include_unrelated: bool) -> list[str]:
    texts = ((key, without_labels(each.content)) for key, each in scope.all(INSIGHTS))
    bearing = _bearing(scope, stems, [Facet.INSIGHT_WORD], texts, scope.totals.insight_count)
    related = scope.load_each(INSIGHTS, sorted(bearing))
    insights = list(scope.all(INSIGHTS) if include_unrelated else related)
    insights.sort(key=lambda row: (-bearing.get(row[0], 0), -row[1].confidence))
    return [describe_insight(insight) for _, insight in insights]


def _conventions(scope: Scope, stems: set[str]) -> list[str]:
    """Every convention applies to every task. Those that name its subject come first."""

    def rank(convention: pb.Convention) -> tuple[int, float]:
        return -len(stems.intersection(map(_stem, words(convention.rule)))), -convention.confidence

    return [each.rule for each in sorted((each for _, each in scope.all(CONVENTIONS)), key=rank)]


def _pitfalls(scope: Scope, stems: set[str], include_unrelated: bool) -> list[str]:
    facets = [Facet.PATTERN_WORD, Facet.CONTEXT_WORD]
    texts = ((key, f"{each.pattern} {each.context}") for key, each in scope.all(FAILURES))
    bearing = _bearing(scope, stems, facets, texts, scope.totals.failure_count)
    related = scope.load_each(FAILURES, sorted(bearing))
    failures = list(scope.all(FAILURES) if include_unrelated else related)
    failures.sort(key=lambda row: (-bearing.get(row[0], 0), -row[1].occurrences))
    return [describe_pitfall(failure) for _, failure in failures]


def _bearing(
    scope: Scope,
    stems: set[str],
    facets: list[Facet],
    texts: Iterable[tuple[bytes, str]],
    total: int,
) -> dict[bytes, float]:
    """How much each lesson bears on the task, by key. A word counts more the fewer have it."""
    terms = {stem: list(product(facets, _spellings(stem))) for stem in sorted(stems)}
    read_together(scope.txn, chain(*terms.values()), lambda term: scope.oldest_under(*term))
    keys_with = {
        stem: {key for term in terms[stem] for key in scope.keys_under(*term)} for stem in terms
    }
    # The index has no word as short as "CI" or "S3", so for those the texts are read.
    if short := {stem for stem in stems if _SHORT_WORD.fullmatch(stem)}:
        for key, text in texts:
            for word in short.intersection(_short_words(text)):
                keys_with[word].add(key)
    scores: dict[bytes, float] = {}
    for keys in keys_with.values():
        for key in keys:
            scores[key] = scores.get(key, 0) + math.log((total + 1) / (len(keys) + 0.5))
    least = max(scores.values(), default=0) * _LEAST_SHARE_OF_BEST
    return {key: score for key, score in scores.items() if score >= least}


def _spellings(stem: str) -> list[str]:
    """The index has words as they were written, so each ending is looked up."""
    starts = dict.fromkeys([stem, stem + stem[-1], stem[:-1] + "y"])
    spellings = (start + ending for start in starts for ending in ("", *_ENDINGS))
    return [each for each in spellings if _stem(each) == stem]


def _short_words(text: str) -> list[str]:
    return _SHORT_WORD.findall(fold(text))


def _stem(word: str) -> str:
    """A last "y" becomes "i", so that "query" meets "queries"."""
    stem = _without_ending(_DOUBLED.sub("", word))
    return stem[:-1] + "i" if stem.endswith("y") and len(stem) >= _SHORTEST_STEM else stem


def _without_ending(word: str) -> str:
    for ending in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) >= _SHORTEST_STEM and not word.endswith("ss"):
            return stem
    return word
