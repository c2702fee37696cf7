"""The tools that search and read past sessions. Their docstrings are written for the model."""

import time
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import islice, zip_longest
from typing import Annotated, Literal

from pydantic import Field

from sessiondb.types import Message, RankedHit

from ..presentation.hits import source_of
from ..presentation.safe_text import safe
from ..presentation.wording import local_time
from .access import Access
from .answers import Answer, Record, shortened

_TITLE_CHARACTERS = 80
_ROLE_CHARACTERS = 40
# Clients give a tool about a minute.
_INDEXING_SECONDS = 20
_LAST_SEQ = 2**62


class HistoryTools:
    def __init__(self, access: Access) -> None:
        self._access = access

    def search_sessions(
        self,
        query: Annotated[str, Field(description='Keywords or a question. "Quotes" make a phrase.')],
        limit: Annotated[int, Field(ge=1, le=50, description="The most hits to return.")] = 10,
        session_id: Annotated[str, Field(description="Search only this session.")] = "",
        project: Annotated[str, Field(description="Only this project, or folder's name.")] = "",
        role: Annotated[
            Literal["user", "assistant", "tool"] | None, Field(description="Only this role.")
        ] = None,
        since: Annotated[date | None, Field(description="The first day, as YYYY-MM-DD.")] = None,
        until: Annotated[date | None, Field(description="The last day, as YYYY-MM-DD.")] = None,
        one_per_session: Annotated[bool, Field(description="Only each session's best.")] = False,
    ) -> str:
        """Search earlier agent sessions: what was asked, decided, run and printed. Use it when the
        user refers to past work, or to see whether an error or a task has come up before. It
        matches words, not meaning, so include distinctive ones such as names, paths or error text.
        Hits come best first. Pass a hit's session_id and seq to read_session to see its context."""
        access = self._access
        pages = access.db.search(
            query,
            owner=access.owner,
            session_id=access.session(session_id).id if session_id else None,
            project=project or None,
            role=role,
            since=_start_of(since),
            until=_start_of(until, days_later=1),
            one_per_session=one_per_session,
            page_size=limit,
        ).pages()
        deadline = time.monotonic() + _INDEXING_SECONDS
        while (page := next(pages)).HasField("indexing"):
            if time.monotonic() > deadline:
                return (
                    f"The search index is being built: {page.indexing.indexed_messages:,} of "
                    f"{page.indexing.total_messages:,} messages are done. Call again to go on."
                )
        if not page.hits:
            return "Nothing matches. Try other words, or fewer filters."
        answer = Answer(access.max_tokens)
        best, *rest = map(_describe_hit, page.hits)
        if not answer.add(best):  # Where it is matters most, and then as much as fits of its text.
            where = {name: best[name] for name in ("session_id", "seq")}
            answer.add({**where, "snippet": shortened(page.hits[0].snippet, answer.room // 4)})
        if not answer.add_all(rest):
            return answer.text("More hits did not fit. Narrow the search to see others.")
        return answer.text("There are more hits." * bool(page.next_page_token))

    def read_session(
        self,
        session_id: Annotated[str, Field(description="From a hit of search_sessions.")],
        seq: Annotated[
            int, Field(ge=0, le=_LAST_SEQ, description="The message to read. 0 is the first.")
        ] = 0,
        before: Annotated[int, Field(ge=0, le=50, description="Messages to add before it.")] = 2,
        after: Annotated[int, Field(ge=0, le=50, description="Messages to add after it.")] = 3,
        offset: Annotated[
            int, Field(ge=0, description="A next_offset, to read on in a message that was cut.")
        ] = 0,
    ) -> str:
        """Read one message of an earlier session, with the messages around it, oldest first. A long
        message is cut and has a next_offset: call again with its seq and that offset to read on."""
        access = self._access
        session_id = access.session(session_id).id
        before, after = (0, 0) if offset else (before, after)
        listing = access.db.list_messages(
            session_id, view="log", after_seq=max(0, seq - 1), page_size=after + 1
        )
        later = list(islice(listing, after + 1))
        if not later:
            return "The session has no message from this seq on."
        earlier = access.db.list_messages(session_id, view="log", before_seq=seq, last=before)
        chosen, *later = later
        sides = {True: list(earlier)[::-1], False: later}

        answer, others = Answer(access.max_tokens), sum(map(len, sides.values()))
        share = answer.room // 2 if others else answer.room
        if not answer.add_text(_describe(chosen), _text_of(chosen), share, offset):
            answer.add_text(_describe(chosen), _text_of(chosen), answer.room, offset)
        wanted = others + 1
        for is_earlier, message in _nearest_first(sides):
            share = max(answer.room // (wanted - len(answer)), access.max_tokens // 20)
            if not answer.add_text(_describe(message), _text_of(message), share, first=is_earlier):
                return answer.text("Further messages did not fit. Call again with another seq.")
        return answer.text()


def _nearest_first(sides: dict[bool, list[Message]]) -> Iterator[tuple[bool, Message]]:
    for pair in zip_longest(*sides.values()):
        yield from ((side, each) for side, each in zip(sides, pair, strict=True) if each)


def _start_of(day: date | None, days_later: int = 0) -> datetime | None:
    """None also at the ends of the calendar, where a bound leaves nothing out."""
    if day is None or not date.min.year < day.year < date.max.year:
        return None
    return datetime.combine(day + timedelta(days=days_later), datetime.min.time()).astimezone()


def _describe_hit(hit: RankedHit) -> Record:
    return {
        "session_id": hit.session_id,
        "title": shortened(hit.title, _TITLE_CHARACTERS),
        "seq": hit.seq,
        "time": local_time(hit.timestamp),
        "role": shortened(hit.role, _ROLE_CHARACTERS),
        "in": source_of(hit),
        "snippet": hit.snippet,
    }


def _describe(message: Message) -> Record:
    role = shortened(message.role, _ROLE_CHARACTERS)
    return {"seq": message.seq, "time": local_time(message.timestamp), "role": role}


def _text_of(message: Message) -> str:
    thinking = message.metadata.get("thinking")
    parts = [
        f"[thinking] {thinking}" if thinking else "",
        f"[call {message.tool_name}] {message.tool_args}" if message.tool_args else "",
        message.content,
        *(f"[call {call.name}] {call.arguments}" for call in message.tool_calls),
    ]
    return safe("\n".join(filter(None, parts)))
