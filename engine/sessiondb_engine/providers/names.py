"""The store's name for what a framework has named.

The store trims ids, bounds their length and takes whole characters only. A framework does none of
that, and two names that differ there must differ here. The TypeScript adapters have the same rule.
"""

import hashlib
import re

from ..errors import InvalidArgument
from ..limits import MAX_ID_BYTES

_READABLE_CHARACTERS = 40
_UNREADABLE = re.compile(r"[^A-Za-z0-9_.-]+")
_SURROGATE = re.compile("[\ud800-\udfff]")


def stored_name(name: str, *, without: str = "", max_bytes: int = MAX_ID_BYTES) -> str:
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
