"""Simulated power cuts at every write and sync, and an I/O error or a full disk at each."""

import errno
import itertools
import random
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from .disk import SYNCED
from .harness import Failure, Figures, isolated, require
from .lives import Cut, Fault, Life, require_recovery, shrink_files

_COMMITS_PER_LIFE = 40
_COMMITS_AROUND_A_FAULT = 16
_TRIES_PER_MOMENT = 8
_ONE_THOROUGH_IN = 4
_STATES_TO_MISS_A_SYNC = 20_000
_FAULTS = {
    "one I/O error": (errno.EIO, 1),
    "I/O errors until a call is refused": (errno.EIO, 10**6),
    "no room for one call": (errno.ENOSPC, 1),
    "no room until a call is refused": (errno.ENOSPC, 10**6),
}


def run(folder: Path, size: int, chance: random.Random) -> Figures:
    shrink_files()
    with _in_memory() as scratch:
        figures: Figures = dict(_cut_power(scratch, size, chance))
        for synced in SYNCED:
            try:
                isolated(partial(_cut_power, scratch, _STATES_TO_MISS_A_SYNC, chance, synced), None)
            except Failure as failure:
                require("Traceback" not in str(failure), str(failure))
                figures[f"without the syncs of {synced}"] = "caught"
            else:
                raise Failure(f"the syncs of {synced} were left out, and no state showed it")
    return figures


def run_faults(folder: Path, size: int, chance: random.Random) -> Figures:
    """Each fault strikes every step of a life, or `size` of them if that is fewer."""
    shrink_files()
    tally: Counter[str] = Counter()
    with _in_memory() as scratch:
        for is_old in (False, True):
            live = partial(_live_with, scratch, chance.random(), is_old)
            steps = live(None).steps
            for (name, (code, calls)), step in itertools.product(
                _FAULTS.items(), sorted(chance.sample(range(steps), min(size, steps)))
            ):
                try:
                    life = live(Fault(code, step, calls))
                    # What the fault has broken shows when the power fails later.
                    for cut in [*chance.sample(life.cuts[step : step + 30], 4), life.cuts[-1]]:
                        files = cut.moment.after_a_cut(chance)
                        require_recovery(files, cut.possible, scratch / "cut", thoroughly=True)
                        tally["power cuts after a fault"] += 1
                except Failure as failure:
                    raise Failure(f"{name}, at step {step}: {failure}") from None
                tally.update({f"steps with {name}": 1, "calls refused": life.refusals})
    require(tally["calls refused"], "no fault was noticed, so nothing was tested")
    return dict(sorted(tally.items()))


def _live_with(scratch: Path, seed: float, is_old: bool, fault: Fault | None) -> Life:
    life = Life(_emptied(scratch / "live"), random.Random(seed), fault)
    if is_old:
        life.begin_in_format_1()
    life.live(_COMMITS_AROUND_A_FAULT)
    return life


def _cut_power(
    scratch: Path, states: int, chance: random.Random, ignored_syncs: str = ""
) -> Counter[str]:
    tally: Counter[str] = Counter()
    earlier: list[Cut] = []
    store = _emptied(scratch / "cut")
    for beginning in itertools.cycle(("format 1", "nothing", "a power cut", "a power cut")):
        life = Life(_emptied(scratch / "live"), chance)
        if beginning == "format 1":
            life.begin_in_format_1()
        elif beginning == "a power cut":
            life.begin_after(chance.choice(earlier))
        life.live(_COMMITS_PER_LIFE, ignored_syncs)
        earlier, seen = life.cuts, set()
        tally.update({f"lives that began with {beginning}": 1, "writes and syncs": life.steps})
        # A short run tries each moment less often, so that it still sees every kind of life.
        for cut in life.cuts:
            for _ in range(min(_TRIES_PER_MOMENT, 1 + states // 2000)):
                files = cut.moment.after_a_cut(chance)
                state = hash((*sorted(files.items()), id(cut.possible)))
                if state not in seen:
                    seen.add(state)
                    thoroughly = tally["states"] % _ONE_THOROUGH_IN == 0
                    require_recovery(files, cut.possible, store, thoroughly)
                    tally["states"] += 1
        if tally["states"] >= states:
            break
    return tally


def _emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


@contextmanager
def _in_memory() -> Iterator[Path]:
    """The disk is simulated, so real syncs would only take time."""
    with tempfile.TemporaryDirectory(prefix="torture-", dir="/dev/shm") as name:
        (Path(name) / "cut").mkdir()
        yield Path(name)
