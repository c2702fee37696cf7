"""Ids for calls to models and tools. The store counts each once in a namespace."""

import re

from .json_values import fingerprint

# `call_1` and `functions.read:0` are used again in every conversation. A long random one is not.
_RANDOM = re.compile(
    r"(?:[a-z]{1,16}[_-]){1,2}[0-9A-Za-z]{16,200}"
    r"|(?:[a-z]{1,16}[_-])?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
)


def call_id(given: str, *place: object) -> str:
    """The provider's own id if no other call can have it, or else one made from its place."""
    return given if _RANDOM.fullmatch(given) else f"derived_{fingerprint(given, *place)}"
