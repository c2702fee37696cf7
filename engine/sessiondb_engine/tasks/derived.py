"""The fields of SessionTasks that follow from the others."""

import re
from collections import Counter
from collections.abc import Iterable

from sessiondb_proto.v1 import task_pb2 as pb

_EVIDENCE_PREFIX = "ev_"
_LEADING_INTEGER = re.compile(r"\s*([+-]?[0-9]+)")


def derive(value: pb.SessionTasks, earlier: pb.SessionTasks) -> None:
    """`earlier` supplies the marks below which no id is given out again."""
    statuses = Counter(task.status for task in value.tasks)
    summary = pb.TaskSummary(
        total=len(value.tasks),
        pending=statuses[pb.TASK_STATUS_PENDING],
        in_progress=statuses[pb.TASK_STATUS_IN_PROGRESS],
        completed=statuses[pb.TASK_STATUS_COMPLETED],
        cancelled=statuses[pb.TASK_STATUS_CANCELLED],
    )
    value.summary.CopyFrom(summary)
    value.next_task_id = _next_id("", (task.id for task in value.tasks), earlier.next_task_id)
    evidence_ids = (evidence.id for task in value.tasks for evidence in task.evidence)
    value.next_evidence_id = _next_id(_EVIDENCE_PREFIX, evidence_ids, earlier.next_evidence_id)


def _next_id(prefix: str, ids: Iterable[str], earlier_next_id: str) -> str:
    highest = max((_number_in(prefix, each) for each in ids), default=0)
    return f"{prefix}{max(1, highest + 1, _number_in(prefix, earlier_next_id))}"


def _number_in(prefix: str, text: str) -> int:
    match = _LEADING_INTEGER.match(text, len(prefix)) if text.startswith(prefix) else None
    return int(match[1]) if match else 0
