"""Reads one JSON value to a line, and gets past the lines that are not."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .findings import Damage
from .source import PADDING, Source

_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Record:
    """A JSON value, with its text exactly as the source has it."""

    line: int
    text: str
    value: Any


def read_lines(source: Source, containing: str = "") -> Iterator[Record | Damage]:
    """Lines without the text `containing` are passed over unparsed."""
    for number, line in enumerate(source.from_start(), start=1):
        if containing not in line or not (text := line.strip(PADDING)):
            continue
        try:
            record = Record(number, text, json.loads(text))
        except (ValueError, RecursionError) as error:
            if line.endswith(source.newline):
                yield Damage(number, f"{explain(error)}. Mend the line and import again.")
            else:
                advice = "If the file is still being written, import it again later."
                yield Damage(number, f"the last line is unfinished: {explain(error)}. {advice}")
        else:
            yield find_bad_encoding(record) or record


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
    byte = ord(found[0]) - 0xDC00
    return Damage(line, f"byte 0x{byte:X} is not UTF-8. Save the file as UTF-8 and import again.")
