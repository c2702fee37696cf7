"""How costs, tool calls, savings and the tracker share their two index tags."""

from enum import IntEnum

from sessiondb_engine.core.keys import KeyPart, pack
from sessiondb_engine.core.layout import Part, Space, numbered


class Facet(IntEnum):
    """Part of the stored format."""

    SESSION_BY_COST = 1
    TOOL_CALL_BY_ID = 2
    PROFILE_BY_TOKENS = 3
    LEDGER_BY_SAVINGS = 4
    FILE_BY_TURN = 5
    CALL_BY_SESSION = 6
    DELETED_BY_OWNER = 7


def index_key(facet: Facet, number: int | None, *parts: KeyPart) -> bytes:
    """An entry, or a prefix, in the index of a session or, for None, of the namespace."""
    tag = pack(Space.USAGE_INDEX) if number is None else numbered(number, Part.ACCOUNTING_INDEX)
    return tag + pack(facet, *parts)
