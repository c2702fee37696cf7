"""What a long LangGraph thread takes on disk, and whether its history slows a read.

python -m benchmarks.checkpoints
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from typing import Any

from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, MessagesState, StateGraph
from langsmith import tracing_context

from sessiondb.adapters.langgraph import Saver

from .messages import make_messages
from .tables import markdown

TURNS = 500
MESSAGE_CHARACTERS = 420
_THREAD: RunnableConfig = {"configurable": {"thread_id": "long"}}
_READS_PER_ROUND = 10
_TURNS_AT_A_TIME = 25


def compare(scratch: Path, rounds: int, turns: int = TURNS) -> str:
    texts = [each["content"][:MESSAGE_CHARACTERS] for each in make_messages(2 * turns)]
    with (
        Saver(scratch / "checkpoints") as ours,
        SqliteSaver.from_conn_string(str(scratch / "checkpoints.sqlite")) as theirs,
        tracing_context(enabled=False),
    ):
        threads = (
            _Thread(ours, texts, lambda: scratch.glob("checkpoints/*")),
            _Thread(theirs, texts, lambda: scratch.glob("checkpoints.sqlite*")),
        )
        # They take turns, so that both meet the machine in the same state.
        for first in range(0, turns, _TURNS_AT_A_TIME):
            for thread in threads:
                thread.run(range(first, min(first + _TURNS_AT_A_TIME, turns)))
        on_ours, on_sqlite = (thread.figures(rounds) for thread in threads)
    header = [f"{turns} turns, {sum(map(len, texts)) / 1e6:.2f} MB of text", "sessiondb", "SQLite"]
    return markdown(header, ([name, on_ours[name], on_sqlite[name]] for name in on_ours))


class _Thread:
    def __init__(
        self, saver: BaseCheckpointSaver[str], texts: list[str], files: Callable[[], Iterable[Path]]
    ) -> None:
        def reply(state: MessagesState) -> dict[str, Any]:
            return {"messages": [AIMessage(texts[len(state["messages"])])]}

        graph = StateGraph(MessagesState).add_node(reply).add_edge(START, "reply")
        self._graph = graph.compile(saver)
        self._saver, self._prompts, self._files = saver, texts[::2], files
        self._seconds = 0.0
        self._sizes: dict[str, str] = {}

    def run(self, turns: range) -> None:
        total = len(self._prompts)
        for turn in turns:
            started = time.perf_counter()
            self._graph.invoke({"messages": [HumanMessage(self._prompts[turn])]}, _THREAD)
            self._seconds += time.perf_counter() - started
            if turn + 1 in (total // 4, total // 2, total):
                self._sizes[f"On disk after {turn + 1} turns"] = _size(*self._files())

    def figures(self, rounds: int) -> dict[str, str]:
        saver, latest = self._saver, self._saver.get_tuple(_THREAD)
        assert latest is not None
        alone: RunnableConfig = {"configurable": {"thread_id": "alone", "checkpoint_ns": ""}}
        saver.put(alone, latest.checkpoint, latest.metadata, latest.checkpoint["channel_versions"])
        return self._sizes | {
            "A turn, on average": f"{self._seconds / len(self._prompts) * 1e3:.1f} ms",
            "Reading the latest checkpoint": _read_time(saver, _THREAD, rounds),
            "The same state with no history": _read_time(saver, alone, rounds),
        }


def _read_time(saver: BaseCheckpointSaver[str], config: RunnableConfig, rounds: int) -> str:
    seconds = []
    for _ in range(rounds * _READS_PER_ROUND):
        started = time.perf_counter()
        saver.get_tuple(config)
        seconds.append(time.perf_counter() - started)
    return f"{median(seconds) * 1e3:.1f} ms"


def _size(*files: Path) -> str:
    return f"{sum(file.stat().st_size for file in files) / 1e6:.1f} MB"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.checkpoints")
    parser.add_argument("--turns", type=int, default=TURNS)
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as folder:
        print(compare(Path(folder), rounds=5, turns=parser.parse_args().turns))
