"""The operations that export and import a whole scope."""

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.times import require_time
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import invalid, optional_id, require_not_negative
from sessiondb_engine.errors import AlreadyExists, quote
from sessiondb_proto.v1 import lessons_pb2 as pb

from . import rules
from .scope import Scope, ScopeEditor
from .tables import CONVENTIONS, FAILURES, INSIGHTS, KINDS, Kind, L, Lesson
from .totals import stats_of


@operation
def export_lessons(txn: ReadTxn, request: pb.ExportLessonsRequest) -> pb.Lessons:
    scope = Scope(txn, request.scope)
    return pb.Lessons(**{kind.list_field: [each for _, each in scope.all(kind)] for kind in KINDS})


@operation
def import_lessons(txn: WriteTxn, request: pb.ImportLessonsRequest) -> pb.LessonStats:
    if not request.HasField("lessons"):
        raise invalid("lessons", "is missing. To empty the scope, give it with no lessons in it.")
    scope = ScopeEditor(txn, request.scope)
    if not request.replace and any(next(scope.all(kind), None) for kind in KINDS):
        raise AlreadyExists(
            "IMPORT_TARGET_EXISTS",
            f"Scope {quote(scope.name)} already has lessons. Nothing was written. Import into "
            "another scope, or ask to replace what is there.",
        )
    scope.empty()
    _add_all(scope, INSIGHTS, request.lessons, "insight-")
    _add_all(scope, CONVENTIONS, request.lessons, "conv-")
    _add_all(scope, FAILURES, request.lessons, "fail-")
    scope.publish()
    return stats_of(scope.totals)


def _add_all(scope: ScopeEditor, kind: Kind[L], given: pb.Lessons, id_prefix: str) -> None:
    lessons: dict[str, L] = {}
    ids: set[str] = set()
    for position, original in enumerate(getattr(given, kind.list_field)):
        where = f"lessons.{kind.list_field}[{position}]"
        lesson = lessons[where] = clone(original)
        _normalise(lesson, where)
        if lesson.id in ids:
            lesson.id = ""
        ids.add(lesson.id)
    scope.expect_new(kind, id_prefix, len(lessons))
    for where, lesson in lessons.items():
        scope.add(kind, lesson, id_prefix, reserved_ids=ids, what=where)


def _normalise(lesson: Lesson, where: str) -> None:
    lesson.id = optional_id(lesson.id, f"{where}.id")
    for field, value in lesson.ListFields():
        if isinstance(value, int):
            require_not_negative(value, f"{where}.{field.name}")
        elif field.message_type is not None:
            require_time(value, f"{where}.{field.name}")
    if not isinstance(lesson, pb.FailurePattern):
        if not 0 <= rules.rounded(lesson.confidence) <= 1:
            problem = f"is {lesson.confidence}. Give a number from 0 to 1."
            raise invalid(f"{where}.confidence", problem)
        lesson.confidence = abs(rules.rounded(lesson.confidence))
