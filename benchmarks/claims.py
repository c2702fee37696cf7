"""Whether claiming and completing a task costs more in a large plan than in a small one."""

import time
from pathlib import Path
from statistics import mean, median

import sessiondb

from .tables import markdown

_SIZES = (100, 10_000)
_CLAIMS_PER_ROUND = 50


def table(folder: Path, rounds: int) -> str:
    """The front half of each plan is blocked, so a claim that searched would show it."""
    seconds: dict[tuple[str, int], list[tuple[float, float]]] = {}
    with sessiondb.connect(folder / "claims") as db:
        for _ in range(rounds):
            for size in _SIZES:
                for call, timings in _one_round(db, size).items():
                    means = mean(cpu for cpu, _ in timings), mean(wall for _, wall in timings)
                    seconds.setdefault((call, size), []).append(means)
    rows = []
    for call in dict.fromkeys(call for call, _ in seconds):
        for place, clock in enumerate(("CPU", "elapsed")):
            small, large = (median(each[place] for each in seconds[call, size]) for size in _SIZES)
            figures = [f"{small * 1e6:,.0f} µs", f"{large * 1e6:,.0f} µs", f"{large / small:.2f}"]
            rows.append([f"{call}, {clock}", *figures])
    return markdown(["", *(f"{size:,} tasks" for size in _SIZES), "Ratio"], rows)


def _one_round(db: sessiondb.Client, size: int) -> dict[str, list[tuple[float, float]]]:
    sid, last = db.create_session().id, str(size - 1)
    tasks = [
        {
            "id": str(n),
            "title": f"Carry out part {n} of the work",
            "depends_on": [last] * (n < size / 2 - 1),
        }
        for n in range(size)
    ]
    db.save_tasks(sid, {"plan": {"goal": "Finish"}, "tasks": tasks})
    timings: dict[str, list[tuple[float, float]]] = {"Claim": [], "Complete under the lease": []}
    claims, completions = timings.values()
    for _ in range(_CLAIMS_PER_ROUND):
        began = _clocks()
        claim = db.claim_task(sid, holder="w1")
        claimed = _clocks()
        db.under(claim.lease).update_task(sid, claim.task.id, status="completed")
        ended = _clocks()
        claims.append((claimed[0] - began[0], claimed[1] - began[1]))
        completions.append((ended[0] - claimed[0], ended[1] - claimed[1]))
    return timings


def _clocks() -> tuple[float, float]:
    return time.process_time(), time.perf_counter()
