"""Runs the benchmarks and prints their tables as Markdown."""

import argparse
import asyncio
import tempfile
from pathlib import Path

from . import beside_sqlite, compaction, long_sessions

NAMES = ("sqlite", "length", "compaction")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=NAMES)
    parser.add_argument("--rounds", type=int, default=7)
    # Not the system's temporary folder, which is often in memory, where a sync costs nothing.
    parser.add_argument("--folder", type=Path, default=Path.cwd(), help="on the disk to measure")
    parser.add_argument(
        "--transcripts",
        type=Path,
        default=Path("../shared/samples"),
        help="a folder of transcripts to compact, in any format that can be imported",
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=arguments.folder) as folder:
        scratch = Path(folder)
        if arguments.only in (None, "sqlite"):
            print(asyncio.run(beside_sqlite.compare(scratch, arguments.rounds)), flush=True)
        if arguments.only in (None, "length"):
            print(long_sessions.compare(scratch, arguments.rounds), flush=True)
        if arguments.only in (None, "compaction"):
            if arguments.transcripts.is_dir():
                print(compaction.compare(scratch, arguments.transcripts))
            else:
                print("Compaction was not measured: name a folder with --transcripts.")


if __name__ == "__main__":
    main()
