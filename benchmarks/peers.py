"""sessiondb beside the session stores of the OpenAI Agents SDK."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tools.postgres import find_programs, throwaway_cluster

from . import contestants as stores
from .contest import (
    SESSIONS,
    TAIL,
    Opener,
    Score,
    Work,
    all_append,
    hold,
    one_appends,
    one_appends_beside_a_busy_thread,
    one_reads,
    one_takes_first_turns,
    one_takes_turns,
)
from .tables import markdown

_WORDS: dict[Work, str] = {
    one_reads: f"last {TAIL}",
    one_appends: "append, 1 writer",
    all_append: f"append, {SESSIONS} tasks",
    one_appends_beside_a_busy_thread: "append beside a busy thread",
    one_takes_first_turns: "a whole turn, the first",
    one_takes_turns: "a whole turn, a later one",
}


@dataclass(frozen=True)
class Result:
    work: str
    peer: str
    ours: Score
    theirs: Score

    @property
    def ratio(self) -> float:
        return self.ours.rate / self.theirs.rate


def table(results: list[Result]) -> str:
    rows = ([r.work, str(r.ours), r.peer, str(r.theirs), f"{r.ratio:.2f}"] for r in results)
    return markdown(["Work", "sessiondb", "Peer", "The peer's rate", "Ratio"], rows)


@dataclass(frozen=True)
class Contests:
    scratch: Path
    rounds: int
    messages: list[Any]

    async def embedded(self) -> list[Result]:
        ours: dict[str, Opener] = {"Embedded": stores.embedded, "OpenAI adapter": stores.adapter}
        peer, alone = ("SQLiteSession", stores.sqlite), {"Embedded, blocking": stores.blocking}
        return [
            *await self._run(alone, *peer, [one_appends]),
            *await self._run(ours, *peer, list(_WORDS)),
        ]

    async def sidecar(self) -> list[Result]:
        if not shutil.which("redis-server"):
            print("The sidecar was not measured: install redis-server.")
            return []
        works = [work for work in _WORDS if work is not one_appends_beside_a_busy_thread]
        return await self._run({"Sidecar": stores.sidecar}, "RedisSession", stores.redis, works)

    async def postgres(self) -> list[Result]:
        if not (programs := find_programs()):
            print("PostgreSQL was not measured: install its server.")
            return []
        self.scratch.chmod(0o711)  # Under root, PostgreSQL runs as a user of its own.
        with throwaway_cluster(programs, durable=True, parent=self.scratch) as cluster:
            ours = {
                "PostgreSQL, 1 server": stores.servers_on(cluster, 1),
                "PostgreSQL, 3 servers": stores.servers_on(cluster, 3),
            }
            works: list[Work] = [one_appends, all_append]
            return await self._run(ours, "SQLAlchemySession", stores.sqlalchemy_on(cluster), works)

    async def _run(
        self, ours: Mapping[str, Opener], peer_name: str, peer: Opener, works: list[Work]
    ) -> list[Result]:
        scores = await hold(self.scratch, self.rounds, [*ours.values(), peer], works, self.messages)
        return [
            Result(f"{name}: {_WORDS[work]}", peer_name, scores[opener, work], scores[peer, work])
            for name, opener in ours.items()
            for work in works
        ]
