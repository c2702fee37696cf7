"""`sessiondb search`."""

import re
from collections.abc import Iterator
from itertools import islice

import click

from sessiondb.types import SearchHit

from ...presentation.safe_text import safe_line
from ...presentation.wording import local_time
from ..completing import complete_session
from ..output.json_output import json_option, print_json
from ..output.terminal import bold, dim, note, say
from ..session_lookup import find_session
from ..settings import Settings

_DEFAULT_HITS = 50
_MAX_PAGE_SIZE = 1_000


@click.command()
@click.argument("text")
@click.option(
    "--session",
    metavar="SESSION",
    help="Only this session, by its id or a beginning.",
    shell_complete=complete_session,
)
@click.option(
    "--limit",
    "-n",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help=f"At most this many messages. By default {_DEFAULT_HITS}, or all with --json.",
)
@json_option
@click.pass_obj
def search(
    settings: Settings, text: str, session: str | None, limit: int | None, as_json: bool
) -> None:
    """Find the messages that contain TEXT, ignoring case.

    It looks in content and tool-call arguments, also of messages that were compacted away.
    """
    limit = limit or (None if as_json else _DEFAULT_HITS)
    # One more than is shown, to learn whether there are more.
    page_size = min(limit + 1, _MAX_PAGE_SIZE) if limit else _MAX_PAGE_SIZE
    with settings.reading() as db:
        session_id = None if session is None else find_session(db, session).id
        hits = iter(db.search_messages(text, session_id=session_id, page_size=page_size))
        if as_json:
            print_json({"hits": islice(hits, limit)})
        elif _print_hits(islice(hits, limit)):
            if next(hits, None) is not None:
                note(f"These are the first {limit:,}. Raise --limit to see more.")
        elif db.get_stats().messages:
            say(
                safe_line(f"No message contains {text!r}. It is matched whole; try a shorter text.")
            )
        else:
            say(
                "No messages yet. Bring some in with `sessiondb import PATH`, or check --namespace."
            )


def _print_hits(hits: Iterator[SearchHit]) -> bool:
    """Returns whether there were any."""
    session_id = None
    for hit in hits:
        if hit.session_id != session_id:
            say(("" if session_id is None else "\n") + bold(safe_line(hit.session_id), "blue"))
            session_id = hit.session_id
        role = safe_line(hit.role) + " (tool call)" * hit.in_tool_arguments
        say(dim(f"  #{hit.seq}  {local_time(hit.timestamp)}  {role}"))
        start, end = hit.match_start, hit.match_end
        parts = hit.snippet[:start], hit.snippet[start:end], hit.snippet[end:]
        before, match, after = (re.sub(" +", " ", safe_line(part)) for part in parts)
        say(f"    {before.lstrip()}{bold(match, 'red')}{after.rstrip()}")
    return session_id is not None
