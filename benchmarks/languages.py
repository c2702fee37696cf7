"""The Go and TypeScript clients beside the Python one, each with a sidecar of its own."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median

from . import contestants
from .contest import SESSIONS, Work, all_append, hold, one_appends
from .messages import make_messages
from .tables import markdown

_CLIENTS = Path(__file__).parents[1] / "client"
_COMMANDS = {
    "Go": (_CLIENTS / "go", ["go", "test", "-run", "^$", "-bench", ".", "-benchtime", "1s"]),
    "TypeScript": (_CLIENTS / "typescript", ["npm", "run", "--silent", "bench", "--", "1"]),
}
_RATE = re.compile(r"callers=(\d+)\b.*?([\d.]+) appends/s")
_WORKS: dict[int, Work] = {1: one_appends, SESSIONS: all_append}


def table(scratch: Path, rounds: int) -> str:
    if not (shutil.which("go") and shutil.which("npm")):
        return "The other clients were not measured: install Go and Node.\n"
    subprocess.run(["npm", "ci"], cwd=_CLIENTS / "typescript", check=True, capture_output=True)
    rates: dict[str, list[dict[int, float]]] = {name: [] for name in ("Python", *_COMMANDS)}
    for _ in range(rounds):
        rates["Python"].append(asyncio.run(_of_python(scratch)))
        for name, (folder, command) in _COMMANDS.items():
            rates[name].append(_of_command(scratch, folder, command))

    def cell(name: str, callers: int) -> str:
        rate, pythons = (median(each[callers] for each in rates[n]) for n in (name, "Python"))
        return f"{rate:,.0f}/s, {rate / pythons:.2f} of Python's"

    rows = ([name, *(cell(name, callers) for callers in _WORKS)] for name in rates)
    return markdown(["Appends through a sidecar", "1 caller", f"{SESSIONS} callers"], rows)


async def _of_python(scratch: Path) -> dict[int, float]:
    opener = contestants.sidecar
    scores = await hold(scratch, 1, [opener], list(_WORKS.values()), make_messages(1_000))
    return {callers: scores[opener, work].rate for callers, work in _WORKS.items()}


def _of_command(scratch: Path, folder: Path, command: list[str]) -> dict[int, float]:
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "TMPDIR": str(scratch)}
    printed = subprocess.check_output(command, cwd=folder, env=environment, text=True)
    return {int(callers): float(rate) for callers, rate in _RATE.findall(printed)}
