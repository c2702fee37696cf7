"""The hits of either search, as people read them."""

from collections.abc import Iterator

from sessiondb.types import HitSource, RankedHit, SearchHit, TextRange

Hit = RankedHit | SearchHit

_SOURCES = {
    HitSource.HIT_SOURCE_TOOL_CALL: "tool call",
    HitSource.HIT_SOURCE_THINKING: "thinking",
    HitSource.HIT_SOURCE_TITLE: "title",
}


def source_of(hit: Hit) -> str:
    """Where the snippet comes from. Empty for a message's content."""
    if isinstance(hit, SearchHit):
        return "tool call" * hit.in_tool_arguments
    return _SOURCES.get(hit.source, "")


def snippet_parts(hit: Hit) -> Iterator[tuple[str, bool]]:
    """The snippet in pieces, each with whether it is a match."""
    if isinstance(hit, SearchHit):
        matches = [TextRange(start=hit.match_start, end=hit.match_end)]
    else:
        matches = list(hit.matches)
    position = 0
    for match in matches:
        yield hit.snippet[position : match.start], False
        yield hit.snippet[match.start : match.end], True
        position = match.end
    yield hit.snippet[position:], False


def matched_words(hit: Hit) -> list[str]:
    return list(dict.fromkeys(text for text, is_match in snippet_parts(hit) if is_match))
