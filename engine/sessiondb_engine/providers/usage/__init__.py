"""Reads what providers and frameworks say that a call used. Nothing here touches a store."""

from .calls import TOKEN_FIELD_OF_RATE, Amounts, Call, UsageError, amounts
from .counts import MAX_CALL_TOKENS, tiers_in
from .responses import FORMATS, find_calls, named, read_calls

__all__ = [
    "FORMATS",
    "MAX_CALL_TOKENS",
    "TOKEN_FIELD_OF_RATE",
    "Amounts",
    "Call",
    "UsageError",
    "amounts",
    "find_calls",
    "named",
    "read_calls",
    "tiers_in",
]
