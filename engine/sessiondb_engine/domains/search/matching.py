"""Finds a query in a message, and the text around it."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

from sessiondb_engine.core.text import fold, whole_characters
from sessiondb_proto.v1.search_pb2 import SearchHit
from sessiondb_proto.v1.transcripts_pb2 import Message

_SNIPPET_MARGIN = 60
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]*m")
_JSON_START = re.compile(r'\s*[{["]')
_JSON_ESCAPE = re.compile(r'\\(?:u[0-9a-fA-F]{4}(?:\\u[0-9a-fA-F]{4})*|["\\/bfnrt])')
_BLOCK_CHARACTERS = 2_048
# More than any run of characters that folding joins into one.
_CONTEXT_CHARACTERS = 32


def without_colour(text: str) -> str:
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text


def find(message: Message, folded_query: str, session_id: str) -> SearchHit | None:
    for position, coloured in enumerate(_texts(message)):
        text = without_colour(coloured)
        found = fold(text).find(folded_query)
        if found >= 0:
            hit = SearchHit(
                session_id=session_id,
                message_id=message.id,
                seq=message.seq,
                role=message.role,
                timestamp=message.timestamp,
                in_tool_arguments=position > 0,
            )
            _set_snippet(hit, text, *_unfolded_range(text, found, found + len(folded_query)))
            return hit
    return None


def _texts(message: Message) -> Iterator[str]:
    yield message.content
    if message.tool_args:
        yield unescaped(message.tool_args)
    for call in message.tool_calls:
        yield unescaped(call.arguments)


def unescaped(arguments: str) -> str:
    """JSON as it reads, so that `café` finds `caf\\u00e9`. It need not be whole or valid."""
    if "\\" not in arguments or not _JSON_START.match(arguments):
        return arguments
    text = _JSON_ESCAPE.sub(lambda escape: _meaning_of(escape[0]), arguments)
    # An escape can stand for half an emoji, which no string field can hold.
    return whole_characters(text)


@lru_cache(maxsize=256)
def _meaning_of(escape: str) -> str:
    return str(json.loads(f'"{escape}"'))


def _unfolded_range(text: str, folded_start: int, folded_end: int) -> tuple[int, int]:
    """Folding changes lengths: ß becomes two letters, and a letter and its accent become one."""
    if text.isascii():
        return folded_start, folded_end
    start, _ = _longest_prefix(text, folded_start)
    end, folded_length = _longest_prefix(text, folded_end)
    return start, end if folded_length == folded_end else end + 1


def _longest_prefix(text: str, max_folded: int) -> tuple[int, int]:
    """The length, before and after folding, of the longest prefix that folds to at most so much."""
    block = folded_before_block = 0

    def folded_length(stop: int) -> int:
        context = max(0, block - _CONTEXT_CHARACTERS)
        return folded_before_block + len(fold(text[context:stop])) - len(fold(text[context:block]))

    while (stop := block + _BLOCK_CHARACTERS) < len(text):
        if (length := folded_length(stop)) > max_folded:
            break
        block, folded_before_block = stop, length
    stops = range(block, min(stop, len(text)) + 1)
    longest = stops[bisect_right(stops, max_folded, key=folded_length) - 1]
    return longest, folded_length(longest)


def _set_snippet(hit: SearchHit, text: str, start: int, end: int) -> None:
    first, stop = max(0, start - _SNIPPET_MARGIN), end + _SNIPPET_MARGIN
    before = "…" * (first > 0) + text[first:start]
    hit.snippet = before + text[start:stop] + "…" * (stop < len(text))
    hit.match_start, hit.match_end = len(before), len(before) + end - start
