"""Files that are one JSON object of records, whose keys are named as a message's fields are."""

import io
import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from google.protobuf.message import Message

from sessiondb import FailedPrecondition, InvalidArgument
from sessiondb_common.requests import is_repeated
from sessiondb_engine import limits

from .json_lines import Record, explain, find_bad_encoding
from .source import PADDING, Source

UNSET_TIME = "0001-01-01T00:00:00Z"
_FILE_MODE = 0o644


def malformed(problem: str) -> InvalidArgument:
    return InvalidArgument("MALFORMED_FILE", problem)


def file_error(step: str, path: Path, error: OSError) -> FailedPrecondition:
    cause = error.strerror or error
    return FailedPrecondition(
        "FILE_UNUSABLE", f"{step}: {path}: {cause}. Check the path and its permissions."
    )


def read_json(path: Path) -> Any:
    """A whole file's value. Raises OSError, or InvalidArgument with what is wrong."""
    with Source(path) as source:
        text = source.from_start().read(limits.MAX_REQUEST_BYTES + 1)
    if len(text) > limits.MAX_REQUEST_BYTES:
        raise malformed(f"it is over {limits.MAX_REQUEST_BYTES // limits.MIB} MiB.")
    # With one kind of line end, so that errors count lines rightly.
    text = io.StringIO(text, newline=None).read().rstrip(PADDING).lstrip("\ufeff")
    if not text:
        raise malformed("it is empty.")
    if damage := find_bad_encoding(Record(1, text, None)):
        raise malformed(f"line {damage.line}: {damage.message}")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        place = f"line {error.lineno}: " if isinstance(error, json.JSONDecodeError) else ""
        raise malformed(f"{place}{explain(error)}. Mend it and import again.") from None


def read_object(path: Path, expected_keys: list[str] | None = None) -> dict[str, Any]:
    """As `read_json`, for a file that must be an object of the expected kind."""
    document = read_json(path)
    if expected_keys is None:
        if not isinstance(document, dict):
            raise malformed("it is not a JSON object.")
        return document
    # Unknown keys are ignored, so without this any JSON file would pass for an empty one.
    if not isinstance(document, dict) or (document and document.keys().isdisjoint(expected_keys)):
        raise malformed(f"it is not a JSON object with any of the keys {', '.join(expected_keys)}.")
    return document


def known_fields(given: Any, descriptor: Any) -> Any:
    """Leaves out unknown keys and unset times. A value of the wrong type is left to the client."""
    if isinstance(given, list):
        return [
            known_fields(item, descriptor) if isinstance(item, dict) else item for item in given
        ]
    if not isinstance(given, dict):
        return given
    fields: dict[str, Any] = {}
    for name in given.keys() & descriptor.fields_by_name.keys():
        value, nested = given[name], descriptor.fields_by_name[name].message_type
        if isinstance(value, float) and value.is_integer():
            fields[name] = int(value)  # JSON does not tell 3.0 from 3.
        elif nested is None or nested.GetOptions().map_entry:
            fields[name] = value
        elif nested.name != "Timestamp" or not isinstance(value, str):
            fields[name] = known_fields(value, nested)
        elif (time := value.replace(" ", "T", 1)) != UNSET_TIME:  # RFC 3339 allows the space.
            fields[name] = time
    return fields


def all_fields(message: Message) -> dict[str, Any]:
    """The reverse of `known_fields`."""
    fields = {}
    for field in message.DESCRIPTOR.fields:
        value = getattr(message, field.name)
        if isinstance(value, Mapping):
            value = dict(sorted(value.items()))
        elif is_repeated(field):
            value = [all_fields(item) if field.message_type else item for item in value]
        elif field.message_type:
            value = value.ToJsonString() if message.HasField(field.name) else UNSET_TIME
        fields[field.name] = value
    return fields


def write_object(path: Path, document: Mapping[str, Any] | list[Any]) -> None:
    """As `replacing` does."""
    with replacing(path, _FILE_MODE) as file:
        file.write((json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode())


@contextmanager
def replacing(path: Path, mode: int) -> Iterator[BinaryIO]:
    """A reader sees the old file or the new one, and never a part. Raises OSError."""
    path = Path(os.path.realpath(path))
    if path.exists() and not path.is_file():  # The rename would put a file in place of a device.
        raise OSError("Not a regular file")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".sessiondb-") as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.chmod(mode)
        draft.replace(path)
