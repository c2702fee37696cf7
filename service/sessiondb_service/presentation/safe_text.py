"""Stored text comes from models, tools and the web. None of it may steer the terminal."""

import re

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]*m")
# Controls but for tab and newline, what reorders or breaks a line, and what cannot be encoded.
UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def safe(text: str) -> str:
    """Drops colour codes, and spells out every other control character, as in `\\x1b`."""
    plain = _COLOUR_CODE.sub("", text).replace("\r\n", "\n")
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], plain)


def safe_line(text: str) -> str:
    """For a place that has room for one line only."""
    return re.sub(r"[\t\n]+", " ", safe(text))
