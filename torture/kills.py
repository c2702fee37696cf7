"""SIGKILL for embedded writers and for servers, with an audit after each."""

import random
import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, nullcontext
from functools import partial
from itertools import cycle
from pathlib import Path

import sessiondb

from . import stages, workload
from .disk_calls import watching
from .harness import Child, Figures, Line, isolated, require, serve, server, target_of
from .lives import shrink_files

_AT_RANDOM = "at random"
_IN_LMDB = "as LMDB's commit became durable"
_LONGEST_DELAY_SECONDS = 0.03
# Then a new store, so that checking all of it after every kill stays cheap.
_KILLS_PER_STORE = 28
_STAGES = stages.WRITE_STAGES | stages.RARE_STAGES


def run(folder: Path, size: int, chance: random.Random) -> Figures:
    shrink_files()
    tally: Counter[str] = Counter()
    moments = cycle(moment for stage in (_IN_LMDB, *_STAGES) for moment in (_AT_RANDOM, stage))
    # Unless a rival keeps it open, an embedded store is opened cold after each kill.
    kinds = cycle((_Trial.of_rivals, _Trial.of_servers, _Trial.of_writers, _Trial.of_servers))
    for done in range(0, size, _KILLS_PER_STORE):
        trial = _Trial(folder / f"store{done}", chance, tally)
        next(kinds)(trial, [next(moments) for _ in range(min(_KILLS_PER_STORE, size - done))])
        shutil.rmtree(trial.store)
    return dict(sorted(tally.items()))


class _Trial:
    def __init__(self, store: Path, chance: random.Random, tally: Counter[str]) -> None:
        self.store = store
        self._chance = chance
        self._tally = tally
        self._has_hook = False
        self._acknowledged = dict.fromkeys(workload.WRITERS, 0)
        isolated(partial(workload.prepare, store))

    def of_writers(self, moments: list[str]) -> None:
        for moment in moments:
            with self._victim(self._write_embedded, moment, "writers") as victim:
                self._audit(victim.received())
        with Child(self._write_embedded) as survivor:
            self._settle(survivor)

    def of_rivals(self, moments: list[str]) -> None:
        """Another process writes all along, and so takes over from each that is killed."""
        rival = {"c": self._acknowledged.pop("c")}

        def write(line: Line) -> None:
            with sessiondb.connect(self.store) as db:
                workload.write_until_told(db, line, rival, pause_seconds=0.01)

        watch = partial(workload.watch_to_the_end, str(self.store))
        with Child(write) as survivor, Child(watch) as watcher:
            watcher.receive()
            for moment in moments:
                with self._victim(self._write_embedded, moment, "writers beside a rival") as victim:
                    workload.note_answers(rival, [*survivor.received(), survivor.receive()])
                    self._audit(victim.received())
            survivor.send("stop")
            workload.note_answers(rival, iter(survivor.receive, None))
            isolated(partial(workload.audit, self.store, rival, is_settled=True))
            self._tally["writes acknowledged"] += rival["c"]
            self.of_writers([])
            self._compare_watch(watcher)

    def of_servers(self, moments: list[str]) -> None:
        """The clients live through every kill, and retry by themselves."""
        target = target_of(self.store)

        def write(line: Line) -> None:
            workload.write_until_told(sessiondb.connect(target), line, self._acknowledged)

        with ExitStack() as children:
            with server(self.store):
                writers = children.enter_context(Child(write))
                watcher = children.enter_context(Child(partial(workload.watch_to_the_end, target)))
                watcher.receive()  # A client that has never reached a server soon gives up.
                workload.note_answers(self._acknowledged, [writers.receive()])
            for moment in moments:
                with self._victim(self._serve, moment, "servers"):
                    self._audit(writers.received())
            with server(self.store):
                self._settle(writers)
                self._compare_watch(watcher)

    def _serve(self, line: Line) -> None:
        serve(self.store, "--hooks", stages.__name__)

    def _write_embedded(self, line: Line) -> None:
        with sessiondb.connect(self.store) as db:
            if self._has_hook:
                stages.register(db)
            workload.write_until_told(db, line, self._acknowledged)

    def _victim(self, work: Callable[[Line], object], moment: str, kind: str) -> Child:
        """Returns it dead."""
        passes = 1 if moment in stages.RARE_STAGES else self._chance.randint(1, 10)
        # Without one, a thread that finds the writer idle commits by itself.
        self._has_hook = moment == "hook run" or self._chance.random() < 0.25

        def doomed(line: Line) -> None:
            if moment == _AT_RANDOM:
                stages.after(_STAGES["queued"], 1, lambda: line.send("busy"))
            elif moment != _IN_LMDB:
                stages.after(_STAGES[moment], passes, stages.die)
            with watching(stages.die_in_lmdb) if moment == _IN_LMDB else nullcontext():
                work(line)

        with ExitStack() as unless_dead:
            victim = unless_dead.enter_context(Child(doomed))
            if moment == _AT_RANDOM:
                while (message := victim.receive()) != "busy":
                    workload.note_answers(self._acknowledged, [message])
                time.sleep(self._chance.uniform(0, _LONGEST_DELAY_SECONDS))
                victim.kill()
            victim.await_kill()
            unless_dead.pop_all()
        self._tally.update([f"kills of {kind}", f"killed {moment}"])
        return victim

    def _audit(self, answers: Iterator[object]) -> None:
        workload.note_answers(self._acknowledged, answers)
        unanswered = isolated(partial(workload.audit, self.store, self._acknowledged))
        self._tally["kills that left a write stored but unanswered"] += bool(unanswered)

    def _settle(self, writers: Child) -> None:
        writers.send("stop")
        workload.note_answers(self._acknowledged, iter(writers.receive, None))
        isolated(partial(workload.audit, self.store, self._acknowledged, is_settled=True))
        self._tally["writes acknowledged"] += sum(self._acknowledged.values())

    def _compare_watch(self, watcher: Child) -> None:
        isolated(partial(workload.mark_the_end, self.store))
        seen = watcher.receive()
        stored = isolated(partial(workload.watch_to_the_end, str(self.store)))
        require(seen == stored, "a watcher saw an event that the feed does not hold")
        self._tally["events watched"] += len(seen)
