"""What a long LangGraph thread takes on disk, and whether its history slows a read.

python -m benchmarks.checkpoints
"""

import argparse
import tempfile
import time
from collections.abc import Callable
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


def compare(scratch: Path, rounds: int, turns: int = TURNS) -> str:
    texts = [each["content"][:MESSAGE_CHARACTERS] for each in make_messages(2 * turns)]
    ours, theirs = scratch / "checkpoints", scratch / "checkpoints.sqlite"
    with SqliteSaver.from_conn_string(str(theirs)) as sqlite_saver:
        on_sqlite = _run(sqlite_saver, texts, rounds, lambda: _size(*scratch.glob("*.sqlite*")))
    with Saver(ours) as saver:
        on_ours = _run(saver, texts, rounds, lambda: _size(*ours.iterdir()))
    header = [f"{turns} turns, {sum(map(len, texts)) / 1e6:.2f} MB of text", "sessiondb", "SQLite"]
    return markdown(header, ([name, on_ours[name], on_sqlite[name]] for name in on_ours))


def _run(
    saver: BaseCheckpointSaver[str], texts: list[str], rounds: int, size: Callable[[], str]
) -> dict[str, str]:
    def reply(state: MessagesState) -> dict[str, Any]:
        return {"messages": [AIMessage(texts[len(state["messages"])])]}

    graph = StateGraph(MessagesState).add_node(reply).add_edge(START, "reply").compile(saver)
    figures, turns = {}, len(texts) // 2
    started = time.perf_counter()
    with tracing_context(enabled=False):
        for turn, text in enumerate(texts[::2], 1):
            graph.invoke({"messages": [HumanMessage(text)]}, _THREAD)
            if turn in (turns // 4, turns // 2, turns):
                figures[f"On disk after {turn} turns"] = size()
    figures["A turn, on average"] = f"{(time.perf_counter() - started) / turns * 1e3:.1f} ms"

    latest = saver.get_tuple(_THREAD)
    assert latest is not None
    alone: RunnableConfig = {"configurable": {"thread_id": "alone", "checkpoint_ns": ""}}
    saver.put(alone, latest.checkpoint, latest.metadata, latest.checkpoint["channel_versions"])
    figures["Reading the latest checkpoint"] = _read_time(saver, _THREAD, rounds)
    figures["The same state with no history"] = _read_time(saver, alone, rounds)
    return figures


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
