"""Reads one JSON value to a line, and gets past the lines that are not."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ..findings import Damage, Finding
from .source import BAD_UNIT, LINE_ENDS, PADDING, Source

NOT_AN_OBJECT = "not a JSON object. Mend the line and import again."

_UNDECODED_BYTE = re.compile(f"[{BAD_UNIT}\udc80-\udcff]")


@dataclass(frozen=True)
class Record:
    """A JSON value, with its text exactly as the source has it."""

    line: int
    text: str
    value: Any


def read_lines(source: Source, containing: str = "") -> Iterator[Record | Damage]:
    """Lines without the text `containing` are passed over unparsed."""
    for number, line in enumerate(source.from_start(), start=1):
        if containing in line and (found := parse_line(number, line)):
            yield found


def parse_line(number: int, line: str) -> Record | Damage | None:
    """None for a blank one."""
    if not (text := line.strip(PADDING)):
        return None
    try:
        record = Record(number, text, json.loads(text))
    except (ValueError, RecursionError) as error:
        if line.endswith(LINE_ENDS):
            return Damage(number, f"{explain(error)}. Mend the line and import again.")
        advice = "If the file is still being written, import it again later."
        message = f"the last line is unfinished: {explain(error)}. {advice}"
        return Damage(number, message, is_unfinished=True)
    return find_bad_encoding(record) or record


def read_objects(
    lines: Iterable[Record | Damage], read: Callable[[Record], Iterator[Finding]]
) -> Iterator[Finding]:
    """What `read` finds in each line that is a JSON object, and the damage among them."""
    for record in lines:
        if isinstance(record, Damage):
            yield record
        elif not isinstance(record.value, dict):
            yield Damage(record.line, NOT_AN_OBJECT)
        else:
            try:
                yield from list(read(record))
            except RecursionError as error:
                yield Damage(record.line, f"{explain(error)}. Flatten it and import again.")


def explain(error: ValueError | RecursionError) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON ({error.msg.removesuffix(' at').removesuffix(' starting')})"
    if isinstance(error, RecursionError):
        return "JSON that is nested too deeply to read"
    return "JSON with a number that is too long to read"


def find_bad_encoding(record: Record) -> Damage | None:
    found = None if record.text.isascii() else _UNDECODED_BYTE.search(record.text)
    if found is None:
        return None
    line = record.line + record.text.count("\n", 0, found.start())
    if found[0] == BAD_UNIT:
        return Damage(line, "a character is not valid UTF-16 or UTF-32. Mend it and import again.")
    byte = ord(found[0]) - 0xDC00
    return Damage(line, f"byte 0x{byte:X} is not UTF-8. Save the file as UTF-8 and import again.")
