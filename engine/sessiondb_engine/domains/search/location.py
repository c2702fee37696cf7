"""Where a store's search indexes are kept: in its folder, or else in the user's cache folder."""

import hashlib
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from sessiondb_engine.storage.database_url import DatabaseUrl

SUBFOLDER = "search"

_PASSWORD = re.compile(r"(?<=://)([^:/@]*):[^@]*(?=@)|(?<=[?&])password=[^&]*")


def folder_in_store(place: Path | DatabaseUrl) -> Path | None:
    """None unless the store is this user's to write. Its owner could not erase another's files."""
    with suppress(OSError):
        is_ours = isinstance(place, Path) and place.stat().st_uid == os.geteuid()
        if isinstance(place, Path) and is_ours and os.access(place, os.W_OK):
            return place / SUBFOLDER
    return None


def folder_in_cache(place: Path | DatabaseUrl) -> Path:
    import platformdirs

    # A new password must not leave the old indexes behind, forgotten.
    name = place.resolve() if isinstance(place, Path) else _PASSWORD.sub(r"\1", place.secret_text)
    return platformdirs.user_cache_path("sessiondb") / SUBFOLDER / hashed_name(str(name))


def hashed_name(text: str) -> str:
    """Safe as a file's name, also where names ignore case."""
    return hashlib.blake2b(os.fsencode(text), digest_size=12).hexdigest()


def folders_of(place: Path | DatabaseUrl) -> list[Path]:
    """Every folder in which this user may have indexes of the store."""
    in_store = [place / SUBFOLDER] if isinstance(place, Path) else []
    return [*in_store, folder_in_cache(place)]


def erase_indexes(place: Path | DatabaseUrl) -> None:
    """The next search of each namespace builds its index anew."""
    for folder in folders_of(place):
        if folder.is_dir():
            shutil.rmtree(folder.resolve())


def erase_index(folder: Path, namespace: str) -> None:
    """What a process that is writing it leaves behind, the next search removes."""
    shutil.rmtree(folder / hashed_name(namespace), ignore_errors=True)
