"""The store's names for what a framework has named.

The store trims ids, bounds their length and takes whole characters only. A framework does none of
that, and two names that differ there must differ here.
"""

import hashlib
import re

from sessiondb import InvalidArgument

_MAX_ID_BYTES = 1024
# Four of these and their separators fit in an id.
_MAX_PART_BYTES = 240
_READABLE_CHARACTERS = 40
_UNREADABLE = re.compile(r"[^A-Za-z0-9_.-]+")
_SURROGATE = re.compile("[\ud800-\udfff]")


def stored_name(name: str, *, without: str = "", max_bytes: int = _MAX_ID_BYTES) -> str:
    """The name itself if the store would keep it, and otherwise its gist and a digest."""
    if not isinstance(name, str):
        raise InvalidArgument(
            "INVALID_FIELD", f"An id or a name must be a string, not {type(name).__name__}."
        )
    encoded = name.encode(errors="surrogatepass")
    is_plain = 0 < len(encoded) <= max_bytes and name == name.strip()
    if is_plain and not (without and without in name) and not _SURROGATE.search(name):
        return name
    gist = _UNREADABLE.sub("_", name[:_READABLE_CHARACTERS])
    return f"{gist}~{hashlib.blake2b(encoded, digest_size=12).hexdigest()}"


def scoped_id(own_id: str, kind: str, *scope: str) -> str:
    """As in `trip@adk/app/user`. The framework's id is first, as commands take an id's start."""
    own = stored_name(own_id, without="@", max_bytes=_MAX_PART_BYTES)
    parts = (stored_name(part, without="/", max_bytes=_MAX_PART_BYTES) for part in scope)
    return f"{own}@{'/'.join([kind, *parts])}"


def child_id(parent_id: str, path: str) -> str:
    return f"{parent_id}/{stored_name(path, max_bytes=_MAX_PART_BYTES)}"
