"""Keeps the graph of dependencies sound: every id is a task's, and there is no cycle."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from sessiondb_engine.core.validation import invalid
from sessiondb_engine.errors import InvalidArgument, quote
from sessiondb_proto.v1.task_pb2 import Task

from .editor import TaskEditor

_MAX_IDS_SHOWN = 8


def require_sound_graph(tasks: Sequence[Task]) -> None:
    graph = {task.id: task.depends_on for task in tasks if task.depends_on}
    known = {task.id for task in tasks} if graph else set()
    for position, task in enumerate(tasks if graph else ()):
        if unknown := [each for each in task.depends_on if each not in known]:
            problem = f"names {quote(unknown[0])}, which is no task's id. Add it or leave it out."
            raise invalid(f"tasks[{position}].depends_on", problem)
    _require_no_cycle(graph)


def require_no_new_cycle(editor: TaskEditor, old: Task, new: Task) -> None:
    """Reads only the tasks that the added dependencies lead to."""
    added = sorted(set(new.depends_on).difference(old.depends_on))
    graph: dict[str, Sequence[str]] = {new.id: added}
    unread = list(added)
    while unread:
        if (task_id := unread.pop()) not in graph:
            graph[task_id] = editor.find(task_id, "depends_on").task.depends_on
            unread += graph[task_id]
    _require_no_cycle(graph)


def _require_no_cycle(graph: Mapping[str, Sequence[str]]) -> None:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle = [quote(each) for each in reversed(error.args[1])]
        shown = cycle if len(cycle) <= _MAX_IDS_SHOWN else [*cycle[:_MAX_IDS_SHOWN], "…"]
        raise InvalidArgument(
            "DEPENDENCY_CYCLE",
            f"These tasks would wait for one another: {' needs '.join(shown)}. Nothing was "
            "written. Leave out one of those dependencies.",
            field="depends_on",
        ) from None
