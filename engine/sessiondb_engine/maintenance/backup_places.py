"""Where backups are kept: files in a folder, or objects under a prefix."""

import os
import re
import secrets
import tempfile
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from ..errors import (
    AlreadyExists,
    DataLoss,
    Error,
    FailedPrecondition,
    InvalidArgument,
    LimitExceeded,
)
from ..storage.lmdb import failures, files
from . import backup_file, buckets
from .buckets import ObjectUrl

Location = Path | ObjectUrl

# What a killed backup leaves in a folder. The group is the name that it would have got.
PARTIAL = re.compile(r"\.backup-(.*)-\w+\.partial")
_ANY_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*://|(s3|gs|az):/")


def parse_location(text: str) -> Location:
    return ObjectUrl.parse(text) if _ANY_URL.match(text) else Path(os.path.expanduser(text))


def require_free(file: Location, replace: bool) -> None:
    if isinstance(file, Path):
        exists, is_file = os.path.lexists(file), os.path.isfile(file)
    elif not file.name:
        raise InvalidArgument("INVALID_TARGET", f"{file} is a prefix. Add a name for the backup.")
    else:
        exists = is_file = buckets.exists(file)
    if exists and not (replace and is_file):
        advice = " or pass --replace" if is_file else ", or - for a pipe"
        raise AlreadyExists("BACKUP_EXISTS", f"{file} already exists. Name a new file{advice}.")


def require_working(folder: Location) -> None:
    """Something that is no object store can answer a listing too, and so look like an empty one."""
    name = f".probe-{secrets.token_hex(8)}"
    if isinstance(folder, Path):
        with _explained("write", folder):
            (folder / name).touch()
    else:
        buckets.write(folder / name, [b"sessiondb"])
    is_listed = name in names_in(folder)
    with suppress(Error):  # Backups can be kept where nothing may be deleted.
        delete(folder / name)
    if not is_listed:
        raise FailedPrecondition(
            "BUCKET_UNUSABLE", f"{folder} does not list what is written to it. Check the endpoint."
        )


def save(file: Location, pieces: Iterable[bytes], replaces: bool = False) -> int:
    """The backup appears whole and durable, or not at all. Returns its size, once read back."""
    if isinstance(file, Path):
        with _explained("write", file):
            return _save_file(file, pieces)
    buckets.write(file, pieces)
    try:
        return _read_back(file)
    except Error as error:
        # Of a backup that has replaced another, even an unverified one is better than none.
        if not replaces or isinstance(error, DataLoss | InvalidArgument):
            with suppress(Error):
                buckets.delete(file)
        raise


def read(file: Location) -> Generator[bytes]:
    if isinstance(file, ObjectUrl):
        yield from buckets.read(file)
        return
    try:
        with file.open("rb") as opened:
            yield from iter(partial(opened.read, backup_file.PIECE_BYTES), b"")
    except OSError as error:
        raise backup_file.not_a_backup(file, str(error.strerror)) from None


def names_in(folder: Location) -> list[str]:
    """A folder that is missing is an error, as it may be a volume that was not mounted."""
    if isinstance(folder, ObjectUrl):
        return buckets.names_in(folder)
    with _explained("list", folder):
        return os.listdir(folder)


def delete(file: Location) -> None:
    if isinstance(file, ObjectUrl):
        buckets.delete(file)
        return
    with _explained("delete", file):
        file.unlink(missing_ok=True)


def _save_file(file: Path, pieces: Iterable[bytes]) -> int:
    label = file.name.encode("ascii", "ignore")[:100].decode()
    descriptor, name = tempfile.mkstemp(".partial", f".backup-{label}-", file.parent)
    unfinished = Path(name)
    try:
        with open(descriptor, "wb") as output:
            output.writelines(pieces)
        files.sync(unfinished)
        size_bytes = _read_back(unfinished)
        unfinished.rename(file)
        files.sync(file.parent)
        return size_bytes
    finally:
        with suppress(OSError):
            unfinished.unlink()


def _read_back(file: Location) -> int:
    sizes: list[int] = []

    def measured() -> Iterator[bytes]:
        for piece in read(file):
            sizes.append(len(piece))
            yield piece

    backup_file.verify(measured(), file)
    return sum(sizes)


@contextmanager
def _explained(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in failures.NO_ROOM:
            raise LimitExceeded(
                "DISK_FULL",
                f"The disk that holds {path} is full, so the backup was not written. Free some "
                "space there, such as by deleting old backups.",
            ) from None
        raise FailedPrecondition(
            "BACKUP_UNWRITABLE",
            f"Cannot {verb} {path}: {error.strerror}. Check its folder and permissions.",
        ) from None
