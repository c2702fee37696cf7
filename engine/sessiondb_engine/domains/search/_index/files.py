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
# A file of tantivy's ends in JSON that has a checksum, that JSON's length, and a magic number.
_FOOTER_END_BYTES = 8

# A file's name, inode, size and time of last change.
_FileState = tuple[str, int, int, int]


class IndexFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._verified: set[_FileState] = set()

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
        self._verify()
        return Contents().with_layer(self.open())

    def open(self) -> Index:
        return prepared(Index.open(str(self.path)))

    def create(self) -> Index:
        """Replaces whatever is there. The caller has the lock."""
        self.remove()
        self.path.mkdir(mode=0o700)
        return prepared(Index(SCHEMA, str(self.path)))

    def remove(self) -> None:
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
        try:
            listed = json.loads((self.path / _META).read_bytes())["segments"]
            in_use = {segment["segment_id"].replace("-", "") for segment in listed}
        except (KeyError, TypeError, AttributeError):
            raise ValueError(f"{_META} is garbled") from None
        files = {file for file in self.state() if file[0].partition(".")[0] in in_use}
        for name, *_ in files - self._verified:
            # The next commit's list of deletions may be half written.
            if not name.endswith(".del") or _is_listed_deletion(name, listed):
                _require_checksum(self.path / name)
        self._verified = {file for file in files if not file[0].endswith(".del")}


def _is_listed_deletion(name: str, segments: list[dict[str, dict[str, int]]]) -> bool:
    stamps = (segment["deletes"].get("opstamp") for segment in segments if segment.get("deletes"))
    return any(name.endswith(f".{stamp}.del") for stamp in stamps)


def _require_checksum(path: Path) -> None:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        footer_end = len(data) - _FOOTER_END_BYTES
        footer_start = footer_end - int.from_bytes(data[footer_end : footer_end + 4], "little")
        with memoryview(data) as view, view[: max(0, footer_start)] as body:
            checksum = zlib.crc32(body)
        if f'"crc":{checksum}}}'.encode() not in data[max(0, footer_start) : footer_end]:
            raise ValueError(f"{path.name} is garbled")
