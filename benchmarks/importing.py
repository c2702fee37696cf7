"""How fast real transcripts are imported, and how fast unchanged ones are passed over."""

import re
import time
from collections.abc import Callable
from pathlib import Path

import sessiondb
from sessiondb._transfer import import_paths

from .tables import markdown

_MEGABYTE = 1_000_000
# Session, line and call ids. Their ends are changed, so that no copy repeats another.
_ID = re.compile(
    rb"(?<=[0-9a-f]{4}-[0-9a-f]{4}-)[0-9a-f]{6}|(?:(?<=msg_)|(?<=call_)|(?<=toolu_))\w{6}"
)


def table(folder: Path, transcripts: Path, megabytes: int = 1_000) -> str:
    """Imports copies of the Claude Code and Codex files under `transcripts`, twice."""
    copies = folder / "transcripts"
    size_bytes, file_count = write_copies(transcripts, copies, megabytes * _MEGABYTE)
    with sessiondb.connect(folder / "importing") as db:
        rows = [
            _row(name, size_bytes, lambda: import_paths(db, [copies]))
            for name in ("First import", "Unchanged")
        ]
    heading = f"{size_bytes / _MEGABYTE:,.0f} MB in {file_count:,} files"
    return markdown([heading, "Elapsed", "CPU", "MB/s elapsed", "MB/s of CPU"], rows)


def write_copies(transcripts: Path, folder: Path, least_bytes: int) -> tuple[int, int]:
    """Returns the size of what it wrote, and the number of files."""
    contents = (path.read_bytes() for path in sorted(transcripts.rglob("*.jsonl")))
    originals = [each for each in contents if b'"parentUuid"' in each or b'"session_meta"' in each]
    if not originals:
        raise SystemExit(f"{transcripts} has no transcripts of Claude Code or Codex.")
    folder.mkdir()
    size_bytes = count = 0
    while size_bytes < least_bytes:
        copy, index = divmod(count, len(originals))
        content = _ID.sub(b"%06x" % copy, originals[index])
        size_bytes += (folder / f"{count:06}.jsonl").write_bytes(content)
        count += 1
    return size_bytes, count


def _row(name: str, size_bytes: int, work: Callable[[], object]) -> list[str]:
    began = time.perf_counter(), time.process_time()
    work()
    seconds = time.perf_counter() - began[0], time.process_time() - began[1]
    speeds = (f"{size_bytes / _MEGABYTE / each:,.1f}" for each in seconds)
    return [name, *(f"{each:,.2f} s" for each in seconds), *speeds]
