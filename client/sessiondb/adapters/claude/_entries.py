"""Entries of a Claude transcript as messages, read as an import reads the same lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from sessiondb._formats.claude_code.transcript import NAME, TranscriptReader
from sessiondb._formats.files.json_lines import Record
from sessiondb._formats.findings import Entry, Fields, ModelCall, Title
from sessiondb._formats.messages import to_json, with_original
from sessiondb._formats.names import stored_name
from sessiondb_engine.providers.json_values import text_at, time_at

FORMAT = NAME

_MAX_BYTES_PER_COMMIT = 8 * 1024 * 1024
_MAX_ENTRIES_PER_COMMIT = 10_000


@dataclass
class Projected:
    """What one entry comes to."""

    entry: Any
    # Empty for an entry that has no uuid, and so is stored each time that it comes.
    message_id: str
    messages: list[Fields] = field(default_factory=list)
    titles: list[Title] = field(default_factory=list)
    calls: list[Fields] = field(default_factory=list)


def project(session_id: str, entries: Sequence[Any]) -> list[Projected]:
    transcript = TranscriptReader(session_id, {})
    return [_project(transcript, entry) for entry in entries]


def in_commits(projected: Sequence[Projected]) -> Iterator[list[Projected]]:
    """What the SDK mirrors fits in one. A fork or an import may bring a whole session at once."""
    part: list[Projected] = []
    size_bytes = 0
    for each in projected:
        entry_bytes = len(each.messages[0]["payload"])
        is_full = size_bytes + entry_bytes > _MAX_BYTES_PER_COMMIT
        if part and (is_full or len(part) == _MAX_ENTRIES_PER_COMMIT):
            yield part
            part, size_bytes = [], 0
        part.append(each)
        size_bytes += entry_bytes
    if part:
        yield part


def _project(transcript: TranscriptReader, entry: Any) -> Projected:
    uuid = text_at(entry, "uuid")
    projected, messages = Projected(entry, uuid and stored_name(uuid)), []
    for finding in transcript.read(Record(0, "", entry)):
        if isinstance(finding, Entry):
            messages.append({**finding.fields, "id": None})
        elif isinstance(finding, Title):
            projected.titles.append(finding)
        elif isinstance(finding, ModelCall) and "forkedFrom" not in entry:
            projected.calls.append(finding.fields)
    projected.messages = with_original(messages, to_json(entry), FORMAT)
    projected.messages[0].update(id=projected.message_id, timestamp=time_at(entry, "timestamp"))
    return projected
