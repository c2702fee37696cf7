"""Walks a JSON document of any size, holding one value of it at a time."""

import io
import json
import re
from collections.abc import Iterator

from ..findings import Damage
from .json_lines import Record, explain, find_bad_encoding
from .source import BAD_UNIT, PADDING, Source

_CHUNK_CHARACTERS = 256 * 1024
# A number, an escape or a word such as `false` can be cut this far from the buffer's end.
_LONGEST_CUT_TOKEN = 16
_SPACE = re.compile(f"[{PADDING}]*")
_DECODER = json.JSONDecoder()


class BrokenDocument(Exception):
    def __init__(self, line: int, problem: str) -> None:
        self.line = line
        self.problem = problem


class JsonCursor:
    def __init__(self, text: io.TextIOBase, line: int = 1) -> None:
        self.line = line
        self._text = text
        self._buffer = ""
        self._at = 0

    def peek(self) -> str:
        """The next character that is not space, or nothing at the end."""
        while True:
            if space := _SPACE.match(self._buffer, self._at):
                self._advance(space.end())
            if self._at < len(self._buffer) or not self._read_more():
                return self._buffer[self._at : self._at + 1]

    def take(self) -> Record:
        """Parses the next value whole."""
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                # An open string is reported at its start, however far the buffer reaches.
                is_cut = self._is_near_end(error.pos) or error.msg.startswith("Unterminated")
                if is_cut and self._read_more():
                    continue
                line = self.line + self._buffer.count("\n", self._at, error.pos)
                raise BrokenDocument(line, explain(error)) from None
            except (ValueError, RecursionError) as error:
                raise BrokenDocument(self.line, explain(error)) from None
            if not (self._is_near_end(end) and self._read_more()):
                record = Record(self.line, self._buffer[self._at : end], value)
                self._advance(end)
                return record

    def take_decoded(self) -> Record:
        """Like `take`, for a document that a wrong encoding spoils as a whole."""
        record = self.take()
        if damage := find_bad_encoding(record):
            raise BrokenDocument(
                damage.line,
                "not valid UTF-16 or UTF-32" if BAD_UNIT in record.text else "not UTF-8",
            )
        return record

    def require_end(self) -> None:
        if self.peek():
            raise self._expected("the end of the file")

    def skip(self) -> None:
        """Passes over the next value, which may be a container too large to hold."""
        opener = self.peek()
        if opener not in ("[", "{"):
            self.take()
            return
        for _ in self.elements() if opener == "[" else self.members():
            self.take()

    def elements(self) -> Iterator[None]:
        """Stops before each element of the array that comes next. The caller consumes it."""
        return self._items("[", "]")

    def members(self) -> Iterator[Record]:
        """Yields each key of the object that comes next. The caller consumes its value."""
        for _ in self._items("{", "}"):
            if self.peek() != '"':
                raise self._expected("a name in double quotes")
            key = self.take()
            self._consume(":")
            yield key

    def _items(self, opener: str, closer: str) -> Iterator[None]:
        self._consume(opener)
        while self.peek() != closer:
            yield
            if self.peek() != closer:
                self._consume(",")
        self._consume(closer)

    def _consume(self, character: str) -> None:
        if self.peek() != character:
            raise self._expected(repr(character))
        self._at += 1

    def _expected(self, wanted: str) -> BrokenDocument:
        finding = f"Expecting {wanted}" if self.peek() else "the file ends too soon"
        return BrokenDocument(self.line, f"not valid JSON ({finding})")

    def _advance(self, to: int) -> None:
        self.line += self._buffer.count("\n", self._at, to)
        self._at = to

    def _is_near_end(self, position: int) -> bool:
        return position + _LONGEST_CUT_TOKEN > len(self._buffer)

    def _read_more(self) -> bool:
        # Doubling keeps the repeated attempts at one large value linear.
        more = self._text.read(max(_CHUNK_CHARACTERS, len(self._buffer) - self._at))
        if more:
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)


def read_values(source: Source) -> Iterator[Record | Damage]:
    """The values that follow one another in a file, with each array's elements in its place."""
    cursor = JsonCursor(source.from_start())
    try:
        while opener := cursor.peek():
            for _ in cursor.elements() if opener == "[" else [None]:
                record = cursor.take()
                yield find_bad_encoding(record) or record
    except BrokenDocument as broken:
        advice = "What follows was not imported. Mend it and import again."
        yield Damage(broken.line, f"{broken.problem}. {advice}")
