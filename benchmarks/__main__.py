"""Runs the benchmarks and prints their tables as Markdown."""

import argparse
import asyncio
import tempfile
from collections.abc import Iterator
from pathlib import Path

from . import (
    chart,
    checkpoints,
    claims,
    compaction,
    floors,
    importing,
    languages,
    namespaces,
    operations,
    peers,
    scale,
    search,
)
from .messages import make_messages, real_messages

_CONTESTS = ("embedded", "sidecar", "postgres")
_NEED_TRANSCRIPTS = ("real", "compaction", "recall", "importing")
_PARTS = (
    *_CONTESTS,
    *_NEED_TRANSCRIPTS,
    "floors",
    "languages",
    "namespaces",
    "scale",
    "operations",
    "checkpoints",
    "search",
    "claims",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=_PARTS, nargs="+", default=_PARTS)
    parser.add_argument("--rounds", type=int, default=5)
    # Not the system's temporary folder, which is often in memory, where a sync costs nothing.
    parser.add_argument("--folder", type=Path, default=Path.cwd(), help="on the disk to measure")
    parser.add_argument("--transcripts", type=Path, help="a folder of real transcripts")
    parser.add_argument("--chart", type=Path, help="where to draw the ratios, as SVG")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=arguments.folder.absolute()) as folder:
        for text in _run(arguments, Path(folder)):
            print(text, flush=True)


def _run(arguments: argparse.Namespace, scratch: Path) -> Iterator[str]:
    parts, rounds, transcripts = set(arguments.only), arguments.rounds, arguments.transcripts
    if not transcripts and (left_out := parts.intersection(_NEED_TRANSCRIPTS)):
        yield f"Not measured without --transcripts: {', '.join(sorted(left_out))}.\n"
        parts -= left_out

    contests = peers.Contests(scratch, rounds, make_messages(1_000))
    results = [
        result
        for name in _CONTESTS
        if name in parts
        for result in asyncio.run(getattr(contests, name)())
    ]
    if results:
        yield peers.table(results)
        if arguments.chart:
            arguments.chart.write_text(chart.draw(results))
    if "real" in parts:
        contests = peers.Contests(scratch, rounds, real_messages(scratch, transcripts))
        results = asyncio.run(contests.embedded()) + asyncio.run(contests.sidecar())
        yield f"With real messages:\n\n{peers.table(results)}"
    if "floors" in parts:
        yield asyncio.run(floors.measure(scratch, rounds))
    if "languages" in parts:
        yield languages.table(scratch, rounds)
    if "namespaces" in parts:
        yield namespaces.table(scratch, rounds)
    if "importing" in parts:
        yield importing.table(scratch, transcripts)
    if "claims" in parts:
        yield claims.table(scratch, rounds)
    if "recall" in parts:
        yield search.recall(scratch, transcripts)
    if "search" in parts:
        yield search.speed(scratch)
    if "operations" in parts:
        yield operations.measure(scratch, rounds, transcripts)
    if "compaction" in parts:
        yield compaction.compare(scratch, transcripts)
    if "checkpoints" in parts:
        yield checkpoints.compare(scratch, rounds)
    if "scale" in parts:
        yield scale.compare(scratch, rounds)


if __name__ == "__main__":
    main()
