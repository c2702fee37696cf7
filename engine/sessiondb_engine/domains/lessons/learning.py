"""The operations that add to lessons, reinforce them and let them fade."""

from collections.abc import Iterable
from heapq import nlargest

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.times import set_time
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.core.validation import invalid, require_not_negative, require_text
from sessiondb_proto.v1 import lessons_pb2 as pb

from . import rules
from .scope import ScopeEditor
from .tables import CONVENTIONS, FAILURES, INSIGHTS, Facet
from .totals import require_small, stats_of
from .words import words

_WORDS_LOOKED_UP = 8
_MAX_COUNT = 2**63 - 1


@operation
def learn_from_outcome(
    txn: WriteTxn, request: pb.LearnFromOutcomeRequest
) -> pb.LearnFromOutcomeResponse:
    task, approach = require_text(request.task, "task"), trim(request.approach)
    tools = _require_texts(request.tools_used, "tools_used")
    language = rules.language_of(_require_texts(request.files_modified, "files_modified"))
    scope = ScopeEditor(txn, request.scope)
    if request.success:
        insight = pb.Insight(
            content=rules.describe_success(task, approach, tools), language=language
        )
        require_small(insight, "The lesson")  # Before any time goes into its words.
        insight.category = rules.category_of(approach, tools)
        response = pb.LearnFromOutcomeResponse(insight=_count_success(scope, insight))
    else:
        pattern = rules.describe_failure(task, approach)
        failure = pb.FailurePattern(pattern=pattern, context=task, language=language)
        failure = _count_failure(scope, failure, "failure-")
        response = pb.LearnFromOutcomeResponse(failure_pattern=failure)
    scope.publish()
    return response


@operation
def learn_convention(txn: WriteTxn, request: pb.LearnConventionRequest) -> pb.Convention:
    rule = require_text(request.rule, "rule")
    scope = ScopeEditor(txn, request.scope)
    if key := scope.oldest_under(Facet.RULE, rule):
        convention = scope.load(CONVENTIONS, key)
        convention.applied_count = _one_more(convention.applied_count, "applied_count")
        convention.confidence = rules.reinforced(convention.confidence)
        _add_unseen_examples(convention, request.examples)
        scope.update(CONVENTIONS, key, convention)
    else:
        convention = pb.Convention(
            rule=rule,
            source=request.source,
            confidence=rules.NEW_CONVENTION_CONFIDENCE,
            applied_count=1,
        )
        _add_unseen_examples(convention, request.examples)
        scope.add(CONVENTIONS, convention, "conv-")
    scope.publish()
    return convention


@operation
def record_failure(txn: WriteTxn, request: pb.RecordFailureRequest) -> pb.FailurePattern:
    failure = pb.FailurePattern(
        pattern=require_text(request.pattern, "pattern"),
        context=request.context,
        resolution=trim(request.resolution),
    )
    scope = ScopeEditor(txn, request.scope)
    failure = _count_failure(scope, failure, "fail-")
    scope.publish()
    return failure


@operation
def decay_lessons(txn: WriteTxn, request: pb.DecayLessonsRequest) -> pb.LessonStats:
    if not 0 <= request.factor <= 1:
        raise invalid("factor", f"is {request.factor}. Give a number from 0 to 1.")
    require_not_negative(request.min_idle_seconds, "min_idle_seconds")
    scope = ScopeEditor(txn, request.scope)
    for key, insight in scope.all(INSIGHTS):
        if rules.idle_seconds(insight, txn.now_ns) >= request.min_idle_seconds:
            insight.confidence = rules.decayed(insight.confidence, request.factor)
            scope.update(INSIGHTS, key, insight)
    if not request.HasField("min_idle_seconds"):
        for key, convention in scope.all(CONVENTIONS):
            convention.confidence = rules.decayed(convention.confidence, request.factor)
            scope.update(CONVENTIONS, key, convention)
    scope.publish()
    return stats_of(scope.totals)


def _count_success(scope: ScopeEditor, new: pb.Insight) -> pb.Insight:
    set_time(new.last_used_at, scope.txn.now_ns)
    gist = rules.gist(new.content)
    for key, known in _insights_with(scope, words(" ".join(gist))):
        if known.category == new.category and rules.gist(known.content) == gist:
            known.success_count = _one_more(known.success_count, "success_count")
            known.confidence = rules.reinforced(known.confidence)
            known.last_used_at.CopyFrom(new.last_used_at)
            return scope.update(INSIGHTS, key, known)
    new.success_count = 1
    new.confidence = rules.NEW_INSIGHT_CONFIDENCE
    new.created_at.CopyFrom(new.last_used_at)
    return scope.add(INSIGHTS, new, "insight-")


def _insights_with(scope: ScopeEditor, wanted: list[str]) -> Iterable[tuple[bytes, pb.Insight]]:
    """Those that may have all of some words, oldest first. The longest are likely the rarest."""
    if not wanted:
        return scope.all(INSIGHTS)
    overlaps = scope.overlaps(Facet.INSIGHT_WORD, nlargest(_WORDS_LOOKED_UP, set(wanted), key=len))
    return ((key, scope.load(INSIGHTS, key)) for key in sorted(overlaps) if overlaps[key] == 1)


def _count_failure(scope: ScopeEditor, new: pb.FailurePattern, id_prefix: str) -> pb.FailurePattern:
    set_time(new.last_seen_at, scope.txn.now_ns)
    if key := scope.oldest_under(Facet.PATTERN, trim(new.pattern)):
        known = scope.load(FAILURES, key)
        known.occurrences = _one_more(known.occurrences, "occurrences")
        known.resolution = new.resolution or known.resolution
        known.last_seen_at.CopyFrom(new.last_seen_at)
        return scope.update(FAILURES, key, known)
    new.occurrences = 1
    return scope.add(FAILURES, new, id_prefix)


def _add_unseen_examples(convention: pb.Convention, examples: Iterable[str]) -> None:
    seen = set(convention.examples)
    convention.examples.extend(each for each in dict.fromkeys(examples) if each not in seen)


def _require_texts(texts: Iterable[str], field: str) -> list[str]:
    return [require_text(text, f"{field}[{n}]") for n, text in enumerate(texts)]


def _one_more(count: int, field: str) -> int:
    if count == _MAX_COUNT:
        raise invalid(field, "would not fit in 64 bits. Import the lesson with a lower count.")
    return count + 1
