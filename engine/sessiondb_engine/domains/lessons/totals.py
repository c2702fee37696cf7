"""A scope's running totals, and the limits that they are held to."""

from sessiondb_engine.errors import quote
from sessiondb_engine.limits import require_within
from sessiondb_proto.stored.v1.lesson_records_pb2 import LessonScopeRecord
from sessiondb_proto.v1.lessons_pb2 import Convention, Insight, LessonStats

from . import limits, rules
from .tables import Lesson


def tally(totals: LessonScopeRecord, lesson: Lesson, sign: int) -> None:
    totals.text_bytes += sign * (_text_bytes(lesson) + _examples_bytes(lesson))
    if isinstance(lesson, Insight):
        totals.insight_count += sign
        totals.confidence_billionths += sign * rules.billionths(lesson.confidence)
    elif isinstance(lesson, Convention):
        totals.convention_count += sign
    else:
        totals.failure_count += sign


def lesson_count(totals: LessonScopeRecord) -> int:
    return totals.insight_count + totals.convention_count + totals.failure_count


def stats_of(totals: LessonScopeRecord) -> LessonStats:
    mean = totals.confidence_billionths / (rules.billionths(1) * max(1, totals.insight_count))
    return LessonStats(
        scope=totals.name,
        insight_count=totals.insight_count,
        convention_count=totals.convention_count,
        failure_count=totals.failure_count,
        avg_confidence=rules.rounded(mean),
    )


def require_small(lesson: Lesson, what: str) -> None:
    limit, advice = limits.MAX_LESSON_TEXT_BYTES, "Give the gist."
    require_within(_text_bytes(lesson), limit, what, "bytes of text", advice)
    limit, advice = limits.MAX_EXAMPLES_BYTES, "Give fewer examples, or none."
    require_within(_examples_bytes(lesson), limit, what, "bytes of examples", advice)


def require_room(totals: LessonScopeRecord) -> None:
    what = f"With this write, scope {quote(totals.name)}"
    advice = "Use another scope, or export this one and import what is worth keeping."
    require_within(lesson_count(totals), limits.MAX_LESSONS_PER_SCOPE, what, "lessons", advice)
    require_within(totals.text_bytes, limits.MAX_SCOPE_TEXT_BYTES, what, "bytes of text", advice)


def _text_bytes(lesson: Lesson) -> int:
    """The id is left out, so that a lesson that fits still does when it is given another."""
    fields = lesson.ListFields()
    return sum(len(v.encode()) for field, v in fields if isinstance(v, str) and field.name != "id")


def _examples_bytes(lesson: Lesson) -> int:
    if not isinstance(lesson, Convention):
        return 0
    return Convention(examples=lesson.examples).ByteSize()
