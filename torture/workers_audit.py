"""Judges a finished plan by its feed, its transcript and the effects outside the store."""

from collections import Counter
from pathlib import Path

import sessiondb
from sessiondb import types

from .harness import Figures, require, require_sound
from .worker import SESSION


def audit(store: Path, effects: Path) -> Figures:
    with sessiondb.connect(store) as db:
        require_sound(db)
        said = {each.seq: each.content for each in db.list_messages(SESSION, page_size=1000)}
        completions = _follow_feed(db, said)
        tasks, results = (
            db.get_tasks(SESSION).tasks,
            {s.id: s.result for s in db.list_steps(SESSION)},
        )
    noted = Counter(effects.read_text().splitlines())
    heard = Counter(" ".join(text.split()[:2]) for text in said.values())
    for task in tasks:
        for what, count in {
            "was completed": completions[task.id],
            "was said to be completed": heard[f"completed {task.id}"],
            "had its effect": noted[f"effect {task.id}"],
            "had its feedback delivered": heard[f"feedback {task.id}"],
        }.items():
            require(count == 1, f"task {task.id} {what} {count} times")
        require(results.get(task.id) == f"made {task.id}", f"step {task.id} has another result")
    finishers = Counter(
        text.split()[3].partition("-")[0] for text in said.values() if text.startswith("completed")
    )
    return {
        "tasks completed": len(tasks),
        **{f"completed in {language}": count for language, count in sorted(finishers.items())},
        "claims taken over or given back": sum(task.attempts - 1 for task in tasks),
        "times that a worker was told of a lost lease": noted["refused LEASE_LOST"],
    }


def _follow_feed(db: sessiondb.Client, said: dict[int, str]) -> Counter[str]:
    """Checks each claim and each write against the tasks as they then stood."""
    completions: Counter[str] = Counter()
    tasks: dict[str, types.Task] = {}
    # Who held each task last, as its messages are stamped. A holder speaks as it completes one.
    stamps: dict[str, str] = {}
    for event in db.watch(from_oldest=True, session_id=SESSION, idle_seconds=0):
        for task in event.tasks.tasks:
            before = tasks.get(task.id, task)
            if task.status != types.TASK_STATUS_PENDING and task != before:
                undone = [each for each in task.depends_on if not completions[each]]
                require(not undone, f"task {task.id} was begun before its dependencies {undone}")
            if task.status == types.TASK_STATUS_COMPLETED:
                completions[task.id] += before.status != task.status
            else:
                stamps[task.id] = f"{task.attempts} {task.holder}"
            tasks[task.id] = task
        if event.kind == types.EVENT_KIND_MESSAGES_APPENDED:
            word, task_id, *stamp = said[event.first_seq].split()
            is_late = word == "began" and completions[task_id]
            is_holders = word == "feedback" or (" ".join(stamp) == stamps[task_id] and not is_late)
            require(is_holders, f"{said[event.first_seq]!r} was written under a lost lease")
    return completions
