"""Says why a file is skipped."""

import re
from pathlib import Path

from ..json_cursor import BrokenDocument, JsonCursor
from ..source import Head, Source

_ARCHIVE_MARKS = {
    b"\x1f\x8b": "gzip",
    b"\x28\xb5\x2f\xfd": "zstd",
    b"\xfd7zXZ": "xz",
    b"BZh": "bzip2",
    b"PK\x03\x04": "zip",
}
_WRAPPERS = ("```", "//", "/*")
_CLAUDE_CODE_KEY = re.compile(r'"parentUuid"\s*:')
_TARS_INDEX_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*("[^"]+")\s*:\s*\{\s*"id"\s*:\s*\1')
_TARS_INDEX_START_BYTES = 4096
_MAX_DIAGNOSED_BYTES = 8 * 1024 * 1024


def known_but_unread(head: Head) -> str | None:
    """Asked before the formats are, as one of them might take such a file for its own."""
    for mark, name in _ARCHIVE_MARKS.items():
        if head.first_bytes.startswith(mark):
            return f"compressed with {name}. Unpack it and import the result."
    if _is_codex_rollout(head):
        return "a Codex rollout, which this version does not import."
    if head.path.suffix in (".json", ".jsonl") and _is_tars_index(head.path.parent):
        return "part of a TARS workspace, which this version does not import."
    return None


def why_unrecognised(head: Head, source: Source) -> str:
    may_be_document = head.text[0] in "{[" and not head.is_json_lines
    if may_be_document and head.path.stat().st_size <= _MAX_DIAGNOSED_BYTES:
        try:
            JsonCursor(source.from_start()).take()
        except BrokenDocument as broken:
            return f"line {broken.line} is {broken.problem}. Mend it and import again."
    if head.text[0] in "{[" and _CLAUDE_CODE_KEY.search(head.text):
        return (
            "a Claude Code transcript that has been reformatted. Import the original, or restore "
            "one object to a line."
        )
    if head.text.startswith(_WRAPPERS) and '"role"' in head.text:
        return "it begins with a comment or a code fence, which JSON does not allow. Remove that."
    return "neither a Claude Code transcript nor chat messages in JSON or JSON Lines."


def _is_codex_rollout(head: Head) -> bool:
    return any(
        (line.get("type") == "session_meta" and "payload" in line)
        or line.get("record_type") == "state"
        or (line.keys() >= {"id", "timestamp", "instructions"} and "role" not in line)
        for line in head.objects
    )


def _is_tars_index(folder: Path) -> bool:
    """A TARS transcript looks like any list of messages. The index beside it gives it away."""
    index = folder / "sessions.json"
    try:
        if not index.is_file():
            return False
        with index.open("rb") as file:
            return bool(_TARS_INDEX_START.match(file.read(_TARS_INDEX_START_BYTES)))
    except OSError:
        return False
