"""One index's folder: its lock, its privacy, and whether its files are whole."""

import fcntl
import json
import mmap
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tantivy import Index

from .contents import Contents, prepared
from .documents import SCHEMA

_META = "meta.json"
_SEGMENT_FILES = "idx", "pos", "term", "store", "fast", "fieldnorm"
# A file of tantivy's ends in JSON that has a checksum, that JSON's length, and a magic number.
_FOOTER_END_BYTES = 8

# A file's name, inode, size and time of last change.
_FileState = tuple[str, int, int, int]


class IndexFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._verified: set[_FileState] = set()
        # Kept, so that a commit does not unmap the files that it leaves as they were.
        self._reader: Index | None = None

    def state(self) -> frozenset[_FileState]:
        """Differs once anything in the folder has changed. Empty if there is no index."""
        files = set()
        with suppress(OSError), os.scandir(self.path) as entries:
            for entry in entries:
                if not entry.name.endswith(".lock"):
                    with suppress(FileNotFoundError):
                        status = entry.stat()
                        files.add((entry.name, status.st_ino, status.st_size, status.st_mtime_ns))
        return frozenset(files)

    def read(self) -> Contents:
        """Raises ValueError or OSError unless the index is there and whole."""
        reader, self._reader = self._reader, None
        self._verify()
        reader = reader or prepared(Index.open(str(self.path)))
        contents, self._reader = Contents().with_layer(reader), reader
        return contents

    def open_to_write(self) -> Index:
        """Afresh, to learn of the files that other processes made. The caller has the lock."""
        # The next commit would choose the same names as one that was killed, and fail.
        committed = self._committed_files()
        for file in self.path.glob("*.del"):
            if file.name not in committed:
                file.unlink(missing_ok=True)
        return prepared(Index.open(str(self.path)))

    def create(self) -> Index:
        """Replaces whatever is there. The caller has the lock."""
        self.remove()
        self.path.mkdir(mode=0o700)
        return prepared(Index(SCHEMA, str(self.path)))

    def remove(self) -> None:
        self._reader = None
        with suppress(FileNotFoundError):
            if self.path.is_dir():
                shutil.rmtree(self.path)
            else:
                self.path.unlink()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Raises BlockingIOError if another process is writing the index."""
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # tantivy's own lock is inside the folder, and so cannot guard its replacement.
        lock = os.open(self.path.with_suffix(".lock"), os.O_RDWR | os.O_CREAT, 0o600)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            try:
                yield
            finally:
                self._make_private()
        finally:
            fcntl.flock(lock, fcntl.LOCK_UN)  # A forked child may have a copy.
            os.close(lock)

    def _make_private(self) -> None:
        """tantivy makes its files by the umask. Until this runs, the folder's mode guards them."""
        for file in self.path.glob("*"):
            with suppress(FileNotFoundError):
                file.chmod(0o600)

    def _verify(self) -> None:
        """tantivy does not check its checksums, and garbled data can give wrong answers."""
        committed = self._committed_files()
        files = {file for file in self.state() if file[0] in committed}
        for name, *_ in files - self._verified:
            _require_checksum(self.path / name)
        self._verified = files

    def _committed_files(self) -> set[str]:
        """The names of the files in use. Any other may be half written."""
        names: set[str] = set()
        try:
            for segment in json.loads((self.path / _META).read_bytes())["segments"]:
                stem = segment["segment_id"].replace("-", "")
                names.update(f"{stem}.{ending}" for ending in _SEGMENT_FILES)
                if deletes := segment.get("deletes"):
                    names.add(f"{stem}.{deletes['opstamp']}.del")
        except (KeyError, TypeError, AttributeError):
            raise ValueError(f"{_META} is garbled") from None
        return names


def _require_checksum(path: Path) -> None:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        footer_end = len(data) - _FOOTER_END_BYTES
        footer_start = footer_end - int.from_bytes(data[footer_end : footer_end + 4], "little")
        with memoryview(data) as view, view[: max(0, footer_start)] as body:
            checksum = zlib.crc32(body)
        if f'"crc":{checksum}}}'.encode() not in data[max(0, footer_start) : footer_end]:
            raise ValueError(f"{path.name} is garbled")
