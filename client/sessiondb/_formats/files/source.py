"""A file as text, however it was saved, and what its beginning looks like."""

import codecs
import io
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Self

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# A crash leaves runs of NUL, and joining files leaves byte-order marks.
PADDING = " \t\r\n\0\ufeff\x1a"
LINE_ENDS = ("\n", "\r")
# Stands for bytes that are not the UTF-16 or UTF-32 that the rest of the file is.
BAD_UNIT = "\udc00"

codecs.register_error("sessiondb-bad-unit", lambda error: (BAD_UNIT, error.end))

_FIRST_BYTES = 64 * 1024
_HEAD_LINES = 200
_HEAD_CHARACTERS = 8 * 1024 * 1024
_ZSTD_MARK = b"\x28\xb5\x2f\xfd"
_LONE_CR = re.compile(rb"\r[^\n]")


@dataclass(frozen=True)
class Head:
    """What a format has to go on when it decides whether a file is its own."""

    path: Path
    first_bytes: bytes
    # The first characters, without padding. Empty only for a blank file.
    text: str
    # Those of the first lines that are a whole JSON object or array.
    values: list[Any]
    # One value to a line, as against a document that spans lines.
    is_json_lines: bool
    # The very first line is among the values.
    starts_whole: bool

    @property
    def objects(self) -> list[dict[str, Any]]:
        return [value for value in self.values if isinstance(value, dict)]


class _ZstdFile(zstd.ZstdFile):
    """It ends where the data is cut or corrupt, so that the lines before that are imported."""

    fault = ""

    def read1(self, size: int | None = -1) -> bytes:
        try:
            return super().read1(size)
        except EOFError:
            self.fault = "the zstd data ends too soon"
        except zstd.ZstdError:
            self.fault = "the zstd data is corrupt"
        return b""


class Source:
    """An open file, unpacked if it is zstd.

    Bytes that are not UTF-8 come through as the surrogates U+DC80 to U+DCFF.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    def __enter__(self) -> Self:
        self._file = self.path.open("rb")
        self._unpacked: _ZstdFile | None = None
        content: Any = self._file
        try:
            if self._file.peek().startswith(_ZSTD_MARK):
                content = self._unpacked = _ZstdFile(self._file)
            self._first_bytes = content.read1(_FIRST_BYTES)
        except OSError:
            self._file.close()
            raise
        # A run of padding would pass for UTF-32.
        self._encoding = json.detect_encoding(re.sub(rb"^\0{4,}", b"", self._first_bytes))
        errors = "surrogateescape" if self._encoding.startswith("utf-8") else "sessiondb-bad-unit"
        self._text = io.TextIOWrapper(content, self._encoding, errors, newline="")
        return self

    def __exit__(self, *_: object) -> None:
        self._text.close()
        self._file.close()

    @property
    def fault(self) -> str:
        """Why reading has stopped short of the content's end, if it has."""
        return self._unpacked.fault if self._unpacked else ""

    @property
    def is_plain(self) -> bool:
        """Whether its bytes are UTF-8 lines as they stand, so that an offset can mark a place."""
        is_utf8 = self._unpacked is None and self._encoding.startswith("utf-8")
        return is_utf8 and not _LONE_CR.search(self._first_bytes)

    @property
    def bytes_read(self) -> int:
        return self._file.tell()

    def from_start(self) -> io.TextIOBase:
        self._text.seek(0)
        return self._text

    def head(self) -> Head:
        return self._head

    @cached_property
    def _head(self) -> Head:
        lines = list(islice(self._head_lines(), _HEAD_LINES))
        values = [_whole_value(line) for line in lines]
        return Head(
            path=self.path,
            first_bytes=self._first_bytes,
            text="\n".join(line[:_FIRST_BYTES] for line in lines)[:_FIRST_BYTES],
            values=[value for value in values if value is not None],
            is_json_lines=_is_json_lines(lines, values),
            starts_whole=bool(values) and values[0] is not None,
        )

    def _head_lines(self) -> Iterator[str]:
        """Lines that are not blank. One too long to hold is cut, as it may be a whole document."""
        text, held = self.from_start(), 0
        while held < _HEAD_CHARACTERS and (line := text.readline(_HEAD_CHARACTERS)):
            if len(line) == _HEAD_CHARACTERS:
                rest, line = line, line[:_FIRST_BYTES]
                while rest and not rest.endswith(LINE_ENDS):
                    rest = text.readline(_FIRST_BYTES)
            if line := line.strip(PADDING):
                held += len(line)
                yield line


def _is_json_lines(lines: list[str], values: list[Any]) -> bool:
    """Inside a document, a whole value is followed by a comma or a closing bracket."""
    is_whole = [value is not None for value in values]
    starts_value = [line[0] in "{[" for line in lines[1:]] + [len(lines) < _HEAD_LINES]
    return any(is_whole[:1]) or any(map(all, zip(is_whole, starts_value, strict=False)))


def _whole_value(line: str) -> Any:
    try:
        return json.loads(line) if line[0] in "{[" else None
    except (ValueError, RecursionError):
        return None
