"""Paths on an agent's machine. They are only ever text here: the server may be far away."""

import posixpath
import re

from ..errors import quote
from .text import trim
from .validation import invalid

_DRIVE_LETTER = re.compile(r"[A-Za-z]:[\\/]")


def clean_path(text: str, field: str) -> str:
    """Empty for blank text."""
    path = trim(text)
    if path.startswith("/"):
        return posixpath.normpath("/" + path.lstrip("/"))  # It would keep two leading slashes.
    if path and not _DRIVE_LETTER.match(path):
        raise invalid(field, f"is {quote(path)}. Give an absolute path, such as /a/b or C:\\a\\b.")
    return path
