"""Reads a provider's count of tokens into the store's five kinds, which do not overlap."""

from collections.abc import Iterator
from typing import Any

from sessiondb_engine.domains.costs.amounts import MAX_CALL_TOKENS

from .findings import Damage, Fields, ModelCall, SessionDraft
from .names import stored_name

Tokens = dict[str, int]
# The arguments of `record_usage`.
Call = dict[str, Any]

# For each style whose input includes what was cached: the paths to input, reads and writes.
_NESTED_STYLES = (
    ("input_tokens", "cached_input_tokens", "cache_write_input_tokens"),
    ("input_tokens", "input_tokens_details.cached_tokens", ""),
    ("prompt_tokens", "prompt_tokens_details.cached_tokens", ""),
)


class _NoCount(Exception):
    """Its argument says what is wrong."""


def read_usage(
    session: SessionDraft, line: int, usage: Any, call: Fields, context_window: int = 0
) -> Iterator[ModelCall | Damage]:
    """`call` has the other arguments of `record_usage`. A count of nothing is no call."""
    try:
        tokens = _tokens(usage) if isinstance(usage, dict) else {}
    except _NoCount as problem:
        advice = "Its tokens were not counted. Mend it and import again."
        yield Damage(line, f"in the usage, {problem}. {advice}")
    else:
        if any(tokens.values()):
            yield ModelCall(session, line, call | tokens, context_window)


def _tokens(usage: dict[str, Any]) -> Tokens:
    output = _count(usage, "output_tokens") or _count(usage, "completion_tokens")
    for input_path, read_path, write_path in _NESTED_STYLES:
        is_style = input_path == "prompt_tokens" or read_path.partition(".")[0] in usage
        if is_style and input_path in usage:
            read = _count(usage, read_path)
            written = _count(usage, write_path) if write_path else 0
            if (uncached := _count(usage, input_path) - read - written) < 0:
                raise _NoCount(f"{input_path} is less than the cached tokens that it includes")
            return _as_fields(uncached, output, read, written, 0)
    written = _count(usage, "cache_creation_input_tokens")
    for_an_hour = min(written, _count(usage, "cache_creation.ephemeral_1h_input_tokens"))
    read = _count(usage, "cache_read_input_tokens")
    return _as_fields(_count(usage, "input_tokens"), output, read, written, for_an_hour)


def _as_fields(uncached: int, output: int, read: int, written: int, for_an_hour: int) -> Tokens:
    return {
        "input_tokens": uncached,
        "output_tokens": output,
        "cache_read_tokens": read,
        "cache_write_5m_tokens": written - for_an_hour,
        "cache_write_1h_tokens": for_an_hour,
    }


def _count(usage: dict[str, Any], path: str) -> int:
    value: Any = usage
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    if value is None:
        return 0
    if type(value) not in (int, float) or not 0 <= value <= MAX_CALL_TOKENS or value % 1:
        raise _NoCount(f"{path} is not a whole number from 0 to {MAX_CALL_TOKENS:,}")
    return int(value)


def count(reported: Any) -> int:
    """0 for what is no count of tokens: odd usage must not keep a message from being stored."""
    return reported if type(reported) is int and 0 <= reported <= MAX_CALL_TOKENS else 0


def call(call_id: str, model: str, **tokens: Any) -> Call:
    counts = {name: count(reported) for name, reported in tokens.items()}
    return {"call_id": stored_name(call_id), "model": model and stored_name(model), **counts}
