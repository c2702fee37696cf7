"""Backups of a store under load, and SIGKILL for vacuums and restores."""

import random
import shutil
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import sessiondb
from sessiondb_engine.maintenance.backups import back_up
from sessiondb_engine.maintenance.restoring import restore
from sessiondb_engine.maintenance.vacuum import vacuum
from sessiondb_engine.storage.lmdb import files, journal, rebuilding

from . import stages, workload
from .harness import Child, Figures, Line, isolated, require, server, target_of

# From the first write of the new file to the moment after it has taken the old one's place.
_REBUILD_STAGES: tuple[tuple[stages.Stage, int], ...] = (
    ((rebuilding, "position_row"), 1),
    ((rebuilding.Rebuild, "fill"), 1),
    ((journal, "create"), 1),
    ((files, "give_to_owner"), 1),
    ((Path, "rename"), 1),
    ((Path, "rename"), 2),
)


def run(folder: Path, size: int, chance: random.Random) -> Figures:
    store, acknowledged = folder / "store", dict.fromkeys(workload.WRITERS, 0)
    isolated(partial(workload.prepare, store))
    tally: Counter[str] = Counter()

    def write(line: Line) -> None:
        workload.write_until_told(sessiondb.connect(target_of(store)), line, acknowledged)

    taken = []
    with server(store), Child(write) as writers:
        for number in range(size):
            workload.note_answers(acknowledged, [writers.receive(), *writers.received()])
            taken.append((folder / f"backup{number}", dict(acknowledged)))
            isolated(partial(back_up, store, taken[-1][0]))
            workload.note_answers(acknowledged, during := list(writers.received()))
            tally["writes answered while a backup ran"] += len(during)
        writers.send("stop")
        workload.note_answers(acknowledged, iter(writers.receive, None))
    require(tally.total(), "nothing was written during any backup, so nothing was tested")

    for file, before in taken:
        isolated(partial(restore, file, folder / "restored"))
        isolated(partial(workload.audit, folder / "restored", before))
        shutil.rmtree(folder / "restored")
        tally["backups restored and audited"] += 1

    # Of the settled store, so that the old content and the new must both pass the same audit.
    isolated(partial(back_up, store, folder / "last"))
    rebuilds = (partial(vacuum, store), partial(restore, folder / "last", store, replace=True))
    for stage, passes in _REBUILD_STAGES:
        for rebuild in rebuilds:
            _kill_during(rebuild, stage, passes)
            isolated(partial(workload.audit, store, acknowledged, is_settled=True))
            left = {each.name for each in store.iterdir()} - {
                "FORMAT",
                "data.mdb",
                "journal",
                "lock.mdb",
            }
            require(not left, f"a killed rebuild left {left} behind")
            tally["kills of a vacuum or a restore"] += 1
    return dict(tally)


def _kill_during(work: Callable[[], object], stage: stages.Stage, passes: int) -> None:
    def doomed(_: Line) -> None:
        stages.after(stage, passes, stages.die)
        work()

    with Child(doomed) as victim:
        victim.await_kill()
