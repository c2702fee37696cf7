"""Says why a file is skipped."""

import re

from .files.json_cursor import BrokenDocument, JsonCursor
from .files.source import Head, Source
from .files.sqlite import SQLITE_MARK

_ARCHIVE_MARKS = {
    b"\x1f\x8b": "gzip",
    b"\xfd7zXZ": "xz",
    b"BZh": "bzip2",
    b"PK\x03\x04": "zip",
}
_WRAPPERS = ("```", "//", "/*")
_SIGNS_OF_LINES = {
    "a Claude Code transcript": re.compile(r'"parentUuid"\s*:'),
    "an export of sessiondb": re.compile(r'"sessiondb_export"\s*:'),
    "a Codex rollout": re.compile(r'"type"\s*:\s*"session_meta"|"record_type"\s*:\s*"state"'),
}
_MAX_DIAGNOSED_BYTES = 8 * 1024 * 1024


def known_but_unread(head: Head) -> str | None:
    """Asked before the formats are, as one of them might take such a file for its own."""
    if head.first_bytes.startswith(SQLITE_MARK):
        return "an SQLite file. Import it uncompressed, and without --follow."
    for mark, name in _ARCHIVE_MARKS.items():
        if head.first_bytes.startswith(mark):
            return f"compressed with {name}. Unpack it and import the result."
    return None


def why_unrecognised(head: Head, source: Source) -> str:
    may_be_document = head.text[0] in "{[" and not head.is_json_lines
    if may_be_document and head.path.stat().st_size <= _MAX_DIAGNOSED_BYTES:
        try:
            JsonCursor(source.from_start()).take()
        except BrokenDocument as broken:
            return f"line {broken.line} is {broken.problem}. Mend it and import again."
    for name, sign in _SIGNS_OF_LINES.items():
        if head.text[0] in "{[" and sign.search(head.text):
            advice = "Import the original, or restore one object to a line."
            return f"{name} that has been reformatted. {advice}"
    if head.text.startswith(_WRAPPERS) and '"role"' in head.text:
        return "it begins with a comment or a code fence, which JSON does not allow. Remove that."
    return (
        "neither a Claude Code, Codex or TARS transcript nor chat messages in JSON or JSON Lines."
    )
