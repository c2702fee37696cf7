"""Checks changes against the namespace's rules, which are CEL expressions."""

import re
import threading
from functools import cache
from typing import Any

from google.protobuf import descriptor_pool

from sessiondb_proto.v1.feed_pb2 import EventKind
from sessiondb_proto.v1.rules_pb2 import Rule

from ..errors import FailedPrecondition, InvalidArgument, quote
from .hooks import Change
from .layout import Space
from .protobufs import short_name
from .tables import Table
from .txn import ReadTxn

RULES = Table(Space.RULE, Rule)

_PACKAGE = "sessiondb.v1"
_REMEMBERED_PROGRAMS = 256
_MAX_COMPLAINT_CHARACTERS = 400
# The type of `old` and `new` for each kind of change. Those of other kinds are checked as they run.
_KINDS_BY_TYPE = {
    "Session": "session_created session_updated session_deleted",
    "Message": "message_popped",
    "[Message]": "messages_appended messages_cleared messages_rewritten messages_replaced "
    "messages_compacted compaction_undone",
    "SessionTasks": "tasks_saved",
    "PendingCriticFeedback": "feedback_pushed feedback_taken feedback_acknowledged",
    "Value": "value_put value_deleted",
    "ContextSnapshot": "snapshot_saved",
    "Lessons": "lessons_changed",
    "[TimelineEvent]": "timeline_extended",
    "Spend": "usage_recorded",
    "Budget": "budget_set budget_exceeded",
    "ToolCallRecord": "tool_call_recorded",
    "Savings": "savings_recorded",
    "LiveState": "live_state_changed",
    "Settings": "settings_updated",
    "Lease": "lease_changed",
    "Step": "step_changed",
}
_TYPES = {kind: name for name, kinds in _KINDS_BY_TYPE.items() for kind in kinds.split()}
# CEL's complaints end in their status code again.
_TRAILING_CODE = re.compile(r" \[[A-Z_]+\]$")


def require_valid(rule: Rule) -> None:
    for number in rule.kinds:
        kind = short_name(EventKind, number)
        try:
            result = _environment(_TYPES.get(kind, "")).compile(rule.expression).return_type()
        except RuntimeError as error:
            complaint = _TRAILING_CODE.sub("", str(error)).partition(": ")[2]
            raise _invalid(f"does not compile for {kind}: {complaint}") from None
        if result.name() not in ("BOOL", "DYN"):
            raise _invalid(f"gives {result.name().lower()}. Write one that is true or false.")


def enforce(txn: ReadTxn, change: Change) -> None:
    absent: list[Any] | None = [] if _TYPES.get(change.kind, "").startswith("[") else None
    variables = {
        "old": absent if change.old is None else change.old,
        "new": absent if change.new is None else change.new,
        "event": change.event,
    }
    for _, rule in txn.records(RULES, RULES.key()):
        if change.event.kind in rule.kinds and not _holds(rule, variables):
            message = rule.message or f"Rule {quote(rule.name)} refused {change.kind}."
            raise FailedPrecondition("RULE_REJECTED", message, rule=rule.name)


def _holds(rule: Rule, variables: dict[str, Any]) -> bool:
    try:
        result = _programs.get(rule.expression).eval(data=variables)
    except RuntimeError as error:
        if "Iteration budget" not in str(error):
            raise _undecided("RULE_FAILED", rule, _without_data(str(error))) from None
        raise _undecided("RULE_TOO_COSTLY", rule, "its loops ran too long") from None
    outcome = result.type().name()
    if outcome != "BOOL":
        cause = _without_data(result.value()) if outcome == "ERROR" else "it gave no bool"
        raise _undecided("RULE_FAILED", rule, cause)
    return bool(result.value())


class _Programs(threading.local):
    """Compiled without types, as only then does the library take None for an absent value."""

    def __init__(self) -> None:
        self._compiled: dict[str, Any] = {}

    def get(self, expression: str) -> Any:
        if expression not in self._compiled:
            if len(self._compiled) >= _REMEMBERED_PROGRAMS:
                self._compiled.clear()
            self._compiled[expression] = _environment("").compile(expression)
        return self._compiled[expression]


_programs = _Programs()


@cache
def _environment(type_name: str) -> Any:
    try:
        from cel_expr_python import cel
        from cel_expr_python.ext import ext_strings
    except ImportError:
        raise FailedPrecondition(
            "RULES_UNAVAILABLE",
            "This write needs a rule to be checked, and the process that holds the store cannot "
            "check rules. Nothing was written. Install sessiondb[rules] there, or delete the rule.",
        ) from None
    value = cel.Type(f"{_PACKAGE}.{type_name.strip('[]')}") if type_name else cel.Type.DYN
    if type_name.startswith("["):
        value = cel.Type.List(value)
    return cel.NewEnv(
        descriptor_pool=descriptor_pool.Default(),
        container=_PACKAGE,
        variables={"old": value, "new": value, "event": cel.Type(f"{_PACKAGE}.Event")},
        extensions=[ext_strings.ExtStrings()],
    )


def _without_data(complaint: str) -> str:
    """CEL's code and cause. What follows them may quote a message's text."""
    cause = complaint.partition(": ")[2]
    return re.split(r"""[:"']""", cause)[0].strip() or "an error"


def _undecided(reason: str, rule: Rule, cause: str) -> FailedPrecondition:
    return FailedPrecondition(
        reason,
        f"Rule {quote(rule.name)} could not be checked ({cause}), so nothing was written. An admin "
        "must correct or delete it. Note that `old` is null for what is new.",
        rule=rule.name,
    )


def _invalid(problem: str) -> InvalidArgument:
    text = f"expression {problem}"[:_MAX_COMPLAINT_CHARACTERS]
    return InvalidArgument("INVALID_RULE", text, field="expression")
