"""Reads a session's transcript."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from google.protobuf.timestamp_pb2 import Timestamp

from sessiondb.types import Message, Session
from sessiondb_engine import limits
from sessiondb_engine.core.text import trim
from sessiondb_engine.errors import quote
from sessiondb_engine.providers.json_values import fingerprint
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_INJECTION, MESSAGE_KIND_SUMMARY

from ..files.json_lines import NOT_AN_OBJECT, Record, read_lines
from ..files.source import Source
from ..findings import Damage
from ..ledger import Ledger
from .index import NAME
from .records import UNSET_TIME, Remarks, fill

_KEYS = {
    *("id", "role", "content", "timestamp"),
    *("tool_name", "tool_call_id", "tool_args", "tool_is_error"),
}
_SUMMARY_MARK = "[COMPACTION SUMMARY]"
_INJECTION_HEADERS = ("## Active Plan (preserved across compression)", "## Active Session Tasks")


class Line(NamedTuple):
    number: int
    message: Message
    remarks: Remarks


def read_transcript(path: Path, session: Session, original_path: str) -> Iterator[Line | Damage]:
    """`original_path` is where TARS had the workspace, if that is known."""
    if not path.is_file():
        return
    prefix = original_path and original_path.rstrip("/") + "/"
    reader = _Reader(f"{prefix}sessions/{session.id}.jsonl", session)
    with Source(path) as source:
        # A damaged line has a position too, so that mending it leaves the other ids alone.
        for position, record in enumerate(read_lines(source)):
            if isinstance(record, Damage):
                yield record
            elif isinstance(record.value, dict):
                yield reader.read(record, position)
            else:
                yield Damage(record.line, NOT_AN_OBJECT)


class _Reader:
    def __init__(self, path_in_ids: str, session: Session) -> None:
        self._path_in_ids = path_in_ids
        self._ids = Ledger()
        self._time = session.created_at if session.HasField("created_at") else None

    def read(self, record: Record, position: int) -> Line | Damage:
        message, remarks = Message(), Remarks()
        fill(message, record.value, remarks, _KEYS)
        self._settle_id(message, position, remarks)
        if message.HasField("timestamp"):
            self._time = message.timestamp
        elif self._time is not None:
            message.timestamp.CopyFrom(self._time)
        if trim(message.role).lower() == "tool":
            # Arguments are what shows that a result holds its own call.
            message.tool_args = message.tool_args or "{}"
        elif message.role == "system" and _SUMMARY_MARK in message.content:
            message.kind = MESSAGE_KIND_SUMMARY
        elif message.role == "system" and any(h in message.content for h in _INJECTION_HEADERS):
            message.kind = MESSAGE_KIND_INJECTION

        message.payload, message.payload_format = record.text.encode(), NAME
        if message.ByteSize() > limits.MAX_MESSAGE_BYTES and trim(message.role):
            message.payload, message.payload_format = b"", ""
            remarks.repairs.append("too large to keep together with its original line.")
        if (size := message.ByteSize()) > limits.MAX_MESSAGE_BYTES:
            return Damage(
                record.line,
                f"too large to store: it comes to {size:,} bytes where the limit is "
                f"{limits.MAX_MESSAGE_BYTES:,}. Shorten it and import again.",
            )
        return Line(record.line, message, remarks)

    def _settle_id(self, message: Message, position: int, remarks: Remarks) -> None:
        given = message.id = trim(message.id) or self._legacy_id(message, position)
        is_too_long = len(given.encode()) > limits.MAX_ID_BYTES
        # Derived, and not random, so that an import that is resumed knows the message again.
        while len(message.id.encode()) > limits.MAX_ID_BYTES or not self._ids.add(message.id):
            message.id = f"minted_{fingerprint(message.id, position)}"
        if message.id != given:
            flaw = "too long" if is_too_long else "repeated"
            remarks.repairs.append(f"the id {quote(given)} is {flaw}, and became {message.id}.")

    def _legacy_id(self, message: Message, position: int) -> str:
        parts = (
            self._path_in_ids,
            str(position),
            trim(message.role),
            trim(message.content),
            _spelled(message.timestamp) if message.HasField("timestamp") else UNSET_TIME,
            trim(message.tool_name),
            trim(message.tool_call_id),
            "true" if message.tool_is_error else "false",
        )
        digest = hashlib.sha256("\0".join(parts).encode(errors="surrogateescape"))
        return f"legacy_{digest.hexdigest()[:24]}"


def _spelled(time: Timestamp) -> str:
    """As TARS writes it: in UTC, with no trailing zeros in the fraction."""
    whole = Timestamp(seconds=time.seconds).ToJsonString().removesuffix("Z")
    return whole + f".{time.nanos:09}".rstrip("0").rstrip(".") + "Z"
