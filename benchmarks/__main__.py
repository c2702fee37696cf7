"""Runs the benchmarks and prints their tables as Markdown."""

import argparse
import asyncio
import tempfile
from pathlib import Path

from . import beside_sqlite


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    # Not the system's temporary folder, which is often in memory, where a sync costs nothing.
    parser.add_argument("--folder", type=Path, default=Path.cwd(), help="on the disk to measure")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=arguments.folder) as scratch:
        print(asyncio.run(beside_sqlite.compare(Path(scratch), arguments.rounds)))


if __name__ == "__main__":
    main()
