"""Reads and writes one JSON document as Go programs keep it."""

import secrets
from collections.abc import Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from google.protobuf.timestamp_pb2 import Timestamp

from sessiondb._batch import Batch
from sessiondb._client import Client
from sessiondb._formats.files.record_files import UNSET_TIME, read_json, write_object
from sessiondb_engine.core import times
from sessiondb_engine.errors import Error, FailedPrecondition, InvalidArgument, quote


@dataclass(frozen=True)
class Imported:
    session_ids: list[str]
    warnings: list[str] = field(default_factory=list)


class Node:
    """A JSON value and its place in a file. A missing key or null reads as the zero value."""

    def __init__(self, path: Path, place: str, value: Any) -> None:
        self.value = value
        self._path = path
        self._place = place

    def __getitem__(self, key: str) -> "Node":
        name = quote(key)[1:-1] or '""'
        place = f"{self._place}.{name}".removeprefix(".")
        return Node(self._path, place, self._as(dict, "an object", {}).get(key))

    def members(self) -> list[tuple[str, "Node"]]:
        return [(key, self[key]) for key in self._as(dict, "an object", {})]

    def elements(self) -> list["Node"]:
        values = self._as(list, "an array", [])
        return [Node(self._path, f"{self._place}[{i}]", each) for i, each in enumerate(values)]

    def text(self) -> str:
        return str(self._as(str, "a string", ""))

    def count(self) -> int:
        is_whole = isinstance(self.value, float) and self.value.is_integer()
        count = int(self.value if is_whole else self._as(int, "a whole number", 0))
        if not 0 <= count < 2**63:
            raise self.refuse("must be 0 or more, and fit in 64 bits.")
        return count

    def number(self) -> float:
        return self._as(int | float, "a number", 0)  # type: ignore[no-any-return]

    def time(self) -> Timestamp | None:
        timestamp = times.from_text(self.text())
        if timestamp is None and self.text() not in ("", UNSET_TIME):
            raise self.refuse("must be a time such as 2026-05-01T09:00:00Z.")
        return timestamp

    def expect(self, keys: Set[str], what: str) -> "Node":
        """Unknown keys are ignored, so a file of another kind would pass for an empty one."""
        found = self._as(dict, f"an object with {what}", {}).keys()
        if found and keys.isdisjoint(found):
            raise self.refuse(f"is not {what}: it has none of {', '.join(sorted(keys))}.")
        return self

    def refuse(self, problem: str) -> InvalidArgument:
        return _bad_file(self._path, f"{self._place or 'the document'} {problem}")

    def _as(self, kind: Any, wanted: str, zero: Any) -> Any:
        if self.value is None:
            return zero
        if isinstance(self.value, bool) or not isinstance(self.value, kind):
            raise self.refuse(f"must be {wanted}.")
        return self.value


def read_document(path: Path) -> Node:
    try:
        value = read_json(path)
    except OSError as error:
        raise _bad_file(path, f"cannot be read: {error.strerror}. Check the path.") from None
    except InvalidArgument as error:
        raise _bad_file(path, error.message) from None
    if value is None:
        raise _bad_file(path, "holds only null.")
    return Node(path, "", value)


def write_document(path: Path, value: Any) -> None:
    """A reader sees the old file or the new one, never a part."""
    try:
        path.parent.mkdir(0o755, parents=True, exist_ok=True)
        write_object(path, value)
    except OSError as error:
        message = f"{path} cannot be written: {error.strerror or error}. Choose another place."
        raise FailedPrecondition("EXPORT_FAILED", message) from None


def choose_session(asked: str | None, named: Node) -> str:
    return asked or named.text().strip() or secrets.token_hex(8)


@contextmanager
def importing(db: Client, path: Path, session_ids: list[str]) -> Iterator[Batch]:
    """One transaction that also makes the sessions that are missing. Its errors name the file."""
    try:
        with db.batch() as batch:
            for session_id in session_ids:
                batch.create_session(session_id=session_id, exist_ok=True)
            yield batch
    except Error as error:
        # The batch is our own affair, so its preamble would only puzzle.
        cause = error.message.partition(": ")[2] if "batch_index" in error.facts else error.message
        raise type(error)(error.reason, f"{path}: {cause}", **error.facts) from None


def _bad_file(path: Path, problem: str) -> InvalidArgument:
    return InvalidArgument("INVALID_FILE", f"{path}: {problem} Nothing was imported.")
