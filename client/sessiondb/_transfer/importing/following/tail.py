"""Reads the lines that have been added to a file since the last time."""

import os
from collections.abc import Iterator
from pathlib import Path

from sessiondb._formats.files.json_lines import Record, parse_line
from sessiondb._formats.findings import Damage

_REMEMBERED_BYTES = 1024


class Tail:
    """It holds no file open between reads."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._inode = 0
        self._offset = 0
        self._line_number = 1
        self._last_bytes = b""

    def has_only_grown(self) -> bool:
        """False once the file has been cut, replaced or written over. Raises OSError."""
        with self._path.open("rb") as file:
            file.seek(self._offset - len(self._last_bytes))
            is_same_file = os.fstat(file.fileno()).st_ino == self._inode
            return is_same_file and file.read(len(self._last_bytes)) == self._last_bytes

    def new_lines(self) -> Iterator[Record | Damage]:
        """An unfinished last line is left for the next read. Raises OSError."""
        with self._path.open("rb") as file:
            self._inode = os.fstat(file.fileno()).st_ino
            file.seek(self._offset)
            for line in file:
                found = parse_line(self._line_number, line.decode(errors="surrogateescape"))
                is_ended = line.endswith(b"\n")
                if not (is_ended or (isinstance(found, Record) and isinstance(found.value, dict))):
                    return
                self._offset += len(line)
                self._line_number += is_ended
                self._last_bytes = (self._last_bytes + line[-_REMEMBERED_BYTES:])[
                    -_REMEMBERED_BYTES:
                ]
                if found:
                    yield found
