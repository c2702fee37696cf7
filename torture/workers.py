"""Eight workers in three languages finish a plan, as they and the server are killed and frozen."""

import os
import random
import shutil
import signal
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

import sessiondb

from .harness import PATIENCE_SECONDS, Child, Figures, Line, isolated, require, serve, target_of
from .worker import SESSION, TOOL_SECONDS, TTL_SECONDS, Worker
from .workers_audit import audit

_CLIENTS = Path(__file__).parents[1] / "client"
_LANGUAGES = ("Python", "Go", "TypeScript", "Python", "Go", "TypeScript", "Python", "Go")
_FAULTS_PER_TASK = 2
# A task depends on up to two of this many before it, which leaves work for all eight.
_DEPENDENCY_REACH = 25
_SHARE_OF_SERVER = 0.1
# The faults are spread over this much of the plan.
_SHARE_OF_PLAN = 0.9
_TICK_SECONDS = 0.02


class _Progress(NamedTuple):
    completed: int
    is_finished: bool
    holders: set[str]
    # Those who began a step that is now unknown.
    suspects: set[str]


class _Process:
    """A place in the team. Each process that fills it has a new name."""

    def __init__(self, role: str, start: Callable[[str], Child]) -> None:
        self.role = role
        self.thaw_at: float | None = None
        self._start = start
        self.name = f"{role}-0"
        self._lives = 0
        self.child = start(self.name)

    def restart(self) -> None:
        self.end()
        self._lives += 1
        self.name, self.thaw_at = f"{self.role}-{self._lives}", None
        self.child = self._start(self.name)

    def freeze(self, seconds: float) -> None:
        os.kill(self.child.pid, signal.SIGSTOP)
        self.thaw_at = time.monotonic() + seconds

    def tend(self) -> None:
        list(self.child.received())  # Raises a Python worker's own failure.
        has_ended = os.waitid(os.P_PID, self.child.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        require(not has_ended, f"{self.name} ended by itself")
        if self.thaw_at is not None and time.monotonic() >= self.thaw_at:
            os.kill(self.child.pid, signal.SIGCONT)
            self.thaw_at = None

    def end(self) -> None:
        self.child.__exit__()


def run(folder: Path, size: int, chance: random.Random) -> Figures:
    store, effects, dead = folder / "store", folder / "effects", folder / "dead"
    effects.touch()
    dead.touch()
    commands, task_count = _build(folder), max(1, size // _FAULTS_PER_TASK)
    isolated(partial(_make_plan, store, task_count, chance))

    def start_worker(language: str, name: str) -> Child:
        if language == "Python":
            return Child(lambda _: Worker(name, effects).run(target_of(store)))
        arguments = [target_of(store), name, effects, TTL_SECONDS, TOOL_SECONDS]
        command = [*commands[language], *map(str, arguments)]
        return Child(lambda _: os.execvp(command[0], command))

    with ExitStack() as ending:
        team = []
        for place, language in enumerate(_LANGUAGES):
            team.append(_Process(f"{language}-{place}", partial(start_worker, language)))
            ending.callback(team[-1].end)
        # The server comes last, or a short plan would be over before Node had started.
        while effects.read_text().count("started") < len(team):
            time.sleep(_TICK_SECONDS)
            for process in team:
                process.tend()
        team.insert(0, _Process("server", lambda _: Child(lambda _: serve(store))))
        ending.callback(team[0].end)
        operator = ending.enter_context(Child(partial(_operate, target_of(store), effects, dead)))
        tally = _Tormentor(team, dead, chance).run(operator, size, task_count)
    return dict(sorted(tally.items())) | isolated(partial(audit, store, effects), None)


class _Tormentor:
    def __init__(self, team: list[_Process], dead: Path, chance: random.Random) -> None:
        self._server, *self._workers = self._team = team
        self._dead = dead
        self._chance = chance
        self._tally: Counter[str] = Counter()

    def run(self, operator: Child, size: int, task_count: int) -> Counter[str]:
        progress, moved_at = _Progress(0, False, set(), set()), time.monotonic()
        while not progress.is_finished:
            time.sleep(_TICK_SECONDS)
            for news in operator.received():
                if not isinstance(news, _Progress):
                    self._tally[news] += 1
                    continue
                if news.completed > progress.completed:
                    moved_at = time.monotonic()
                progress = news
            for process in self._team:
                process.tend()
            share = (progress.completed + 1) / (task_count * _SHARE_OF_PLAN)
            if self._tally["faults"] < size * min(1, share):
                self._strike(progress.holders)
                if self._tally["faults"] == size:
                    operator.send(str(task_count))
            stalled_seconds = time.monotonic() - moved_at
            require(stalled_seconds < PATIENCE_SECONDS, "the plan made no progress")
            # A worker that lives on after giving up a step must die before that can be resolved.
            for worker in self._workers if stalled_seconds > 10 * TTL_SECONDS else ():
                if worker.name in progress.suspects:
                    self._kill(worker)
        require(self._tally["faults"] == size, "the plan was finished before all the faults")
        return self._tally

    def _strike(self, holders: set[str]) -> None:
        chance = self._chance
        awake = [each for each in self._workers if each.thaw_at is None]
        busy = [each for each in awake if each.name in holders]
        if chance.random() < _SHARE_OF_SERVER:
            victim, kind = self._server, "the server"
        else:
            victim, kind = chance.choice(busy or awake or self._workers), "workers"
            self._tally["faults of a worker last seen with a task"] += victim in busy
        if victim.thaw_at is None and chance.random() < 0.5:
            victim.freeze(chance.uniform(0.1, 3) * TTL_SECONDS)
            self._tally.update(["faults", f"freezes of {kind}"])
        else:
            self._kill(victim)
            self._tally.update(["faults", f"kills of {kind}"])

    def _kill(self, victim: _Process) -> None:
        name = victim.name
        victim.restart()
        with self._dead.open("a") as file:
            file.write(f"{name}\n")


def _operate(target: str, effects: Path, dead: Path, line: Line) -> None:
    """Reports the progress, and resolves each unknown step once its worker is dead.

    When it is sent a task's id, it opens that task to the workers.
    """
    db, to_open = sessiondb.connect(target, timeout_seconds=PATIENCE_SECONDS), None
    while True:
        time.sleep(2 * _TICK_SECONDS)
        if line.connection.poll():
            to_open = line.receive()
        with suppress(sessiondb.Unavailable, sessiondb.Conflict):
            if to_open:
                db.update_task(SESSION, to_open, status="pending", request_id="open")
                to_open = None
            unknown = list(db.list_steps(SESSION, open_only=True, statuses=["unknown"]))
            gone = dead.read_text().split("\n")[:-1]
            for step in (step for step in unknown if step.holder in gone):
                has_run = f"effect {step.id}" in effects.read_text().splitlines()
                resolution: Literal["done", "retry"] = "done" if has_run else "retry"
                result = f"made {step.id}" if has_run else None
                db.resolve_step(
                    SESSION, step.id, resolution, result=result, expected_revision=step.revision
                )
                line.send(f"unknown steps resolved as {resolution}")
            tasks = db.get_tasks(SESSION)
            is_finished = not (tasks.plan_active or any(db.list_pending_critic_feedback(SESSION)))
            holders = {task.holder for task in tasks.tasks}
            suspects = {step.holder for step in unknown}
            line.send(_Progress(tasks.summary.completed, is_finished, holders, suspects))


def _make_plan(store: Path, task_count: int, chance: random.Random) -> None:
    tasks = []
    for number in range(1, task_count + 1):
        before = range(max(1, number - _DEPENDENCY_REACH), number)
        needs = chance.sample(before, min(len(before), chance.randint(1, 2)))
        tasks.append({"id": str(number), "title": "Work", "depends_on": list(map(str, needs))})
    # Nobody can claim the last until every fault is struck, however fast the workers are.
    tasks[-1]["status"] = "in_progress"
    with sessiondb.connect(store) as db:
        db.create_session(session_id=SESSION)
        db.set_critic(SESSION, {"enabled": True})
        db.save_tasks(SESSION, {"plan": {"goal": "Finish"}, "tasks": tasks})


def _build(folder: Path) -> dict[str, list[str]]:
    """The commands that start a worker in Go and in TypeScript."""
    program, package = folder / "worker", folder / "typescript"
    left_out = shutil.ignore_patterns("node_modules", "dist")
    shutil.copytree(_CLIENTS / "typescript", package, ignore=left_out)
    for command, place in (
        (["go", "build", "-o", str(program), "./internal/worker"], _CLIENTS / "go"),
        (["npm", "ci", "--prefer-offline", "--no-audit"], package),
        (["npm", "run", "build"], package),
    ):
        require(shutil.which(command[0]), f"this part needs {command[0]}, which is not installed")
        built = subprocess.run(command, cwd=place, capture_output=True, text=True, check=False)
        require(built.returncode == 0, f"{' '.join(command)} failed: {built.stdout}{built.stderr}")
    return {"Go": [str(program)], "TypeScript": ["node", str(package / "dist/test/worker.js")]}
