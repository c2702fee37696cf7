"""Our own JSON Lines, as `sessiondb export` writes them."""

from collections.abc import Iterator
from typing import Any

from google.protobuf import json_format
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import DecodeError, Message

from sessiondb import types
from sessiondb_engine.domains.values import chunking
from sessiondb_engine.errors import quote
from sessiondb_engine.providers.json_values import text_at
from sessiondb_proto.stored.v1.value_records_pb2 import ValueChunk
from sessiondb_proto.v1.imports_pb2 import ExportSessionResponse
from sessiondb_proto.v1.tracker_pb2 import ListTrackedFilesResponse

from .base import Format
from .files.json_lines import Record, read_lines
from .files.source import Head, Source
from .findings import Damage, Exported, Finding

MARK = "sessiondb_export"
VERSION = 1
BEGIN = "begin"
END = "end"
CHUNK = "value_chunk"
OUTLINED = "outlined_value"
KINDS: dict[str, type[Message]] = {
    BEGIN: ExportSessionResponse,
    "message": types.Message,
    "unlogged_message": types.Message,
    "live": types.SeqRange,
    "snapshot": types.ContextSnapshot,
    "value": types.Value,
    CHUNK: ValueChunk,
    OUTLINED: types.Value,
    "tool_call": types.ToolCallRecord,
    "spend": types.Spend,
    "step": types.Step,
    "budget": types.Budget,
    "savings": types.Savings,
    "tracker": types.Tracker,
    "tracked_files": ListTrackedFilesResponse,
    "timeline": types.Timeline,
    "timeline_event": types.TimelineEvent,
    END: Empty,
}

_MEND = "Mend the line and import again."
_CAUSE_CHARACTERS = 200


class OwnExport(Format):
    def recognises(self, head: Head, source: Source) -> bool:
        return head.is_json_lines and any(
            line.keys() == {MARK} or text_at(line, BEGIN, "session", "id") for line in head.objects
        )

    def goes_last(self, head: Head) -> bool:
        first = next((line for line in head.objects if BEGIN in line), {})
        return bool(text_at(first, BEGIN, "session", "spawned_by"))

    def read(self, source: Source) -> Iterator[Finding]:
        chunks: dict[bytes, chunking.Chunk] = {}
        for record in read_lines(source):
            if isinstance(record, Damage):
                yield record
            elif not (isinstance(record.value, dict) and len(record.value) == 1):
                yield Damage(record.line, f"not a JSON object with one member. {_MEND}")
            elif MARK not in record.value:
                yield from _joined(_parse(record, *record.value.popitem()), chunks)
            elif str(record.value[MARK]) != str(VERSION):
                problem = f"an export of version {quote(str(record.value[MARK]))}, not {VERSION}."
                yield Damage(record.line, f"{problem} Upgrade sessiondb and import again.")
                return


def _joined(found: Exported | Damage, chunks: dict[bytes, chunking.Chunk]) -> Iterator[Finding]:
    """Keeps a session's chunks in `chunks`, and gives each outlined value its data from them."""
    if isinstance(found, Damage):
        yield found
    elif found.kind == CHUNK:
        chunk = chunking.from_record(found.record)
        chunks[chunking.name_of(chunk)] = chunk
    elif found.kind == OUTLINED:
        value = found.record
        try:
            value.data = chunking.join(ValueChunk.FromString(value.data), lambda _: chunks)
        except (DecodeError, KeyError, ValueError):
            problem = f"this value needs a {CHUNK} line that is missing or has been changed."
            yield Damage(found.line, f"{problem} Export the session again.")
        else:
            yield Exported(found.line, "value", value)
    else:
        if found.kind == BEGIN:
            chunks.clear()
        yield found


def _parse(record: Record, kind: str, given: Any) -> Exported | Damage:
    if kind not in KINDS or not isinstance(given, dict):
        problem = f"{quote(kind)} is no kind of record, or holds no object."
        return Damage(record.line, f"{problem} Mend the line or upgrade sessiondb, and try again.")
    try:
        return Exported(record.line, kind, json_format.ParseDict(given, KINDS[kind]()))
    except SystemError:  # How protobuf fails to look up a name that is not valid text.
        return Damage(record.line, f"not a valid {kind}: a name has half a character. {_MEND}")
    except (json_format.ParseError, OverflowError, ValueError) as error:
        cause = str(error).partition("\n")[0][:_CAUSE_CHARACTERS].rstrip(".")
        return Damage(record.line, f"not a valid {kind}: {cause}. {_MEND}")
