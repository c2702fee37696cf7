"""`sessiondb search`."""

import re
import shlex
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import click

import sessiondb
from sessiondb.types import RankedHit

from ...presentation.hits import Hit, snippet_parts, source_of
from ...presentation.safe_text import safe_line
from ...presentation.wording import local_time
from ..completing import complete_session
from ..label_option import label_option
from ..output.json_output import json_option, print_json
from ..output.progress import count_progress
from ..output.terminal import bold, dim, fit, note, say
from ..session_lookup import find_session
from ..settings import Settings
from ..time_options import time_range_options

_DEFAULT_HITS = 50
_DEFAULT_RANKED_HITS = 10
_MAX_PAGE_SIZE = 1_000
_TITLE_WIDTH = 60


@click.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option(
    "--ranked", "-r", is_flag=True, help="Match any word of TEXT, and list the best first."
)
@click.option(
    "--session",
    metavar="SESSION",
    help="Only this session, by its id or a beginning.",
    shell_complete=complete_session,
)
@click.option("--owner", help="Only this owner's sessions.")
@click.option(
    "--limit",
    "-n",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help=f"At most this many messages. By default {_DEFAULT_HITS}, {_DEFAULT_RANKED_HITS} with "
    "--ranked, or all with --json.",
)
@click.option(
    "--project", metavar="NAME", help="Only this project's, by its id or its folder's name."
)
@label_option
@click.option("--role", help="Only the messages with this role, such as user.")
@time_range_options
@click.option("--one-per-session", is_flag=True, help="Only the best hit of each session.")
@json_option
@click.pass_obj
def search(
    settings: Settings,
    /,
    words: tuple[str, ...],
    ranked: bool,
    session: str | None,
    owner: str | None,
    limit: int | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Find messages by their text, or by any of its words.

    By default it lists the messages that contain TEXT whole, ignoring case. With --ranked, TEXT can
    be a question, and titles and thinking are searched too. The options from --project to
    --one-per-session need --ranked. Both forms find messages that were compacted away.
    """
    text = " ".join(words)
    filters = {name: value for name, value in options.items() if value not in (None, {}, False)}
    if filters and not ranked:
        flags = {each.name: each.opts[0] for each in search.params}
        raise click.UsageError(f"{flags[min(filters)]} works only with --ranked. Add that.")
    limit = limit or (None if as_json else _DEFAULT_RANKED_HITS if ranked else _DEFAULT_HITS)
    # One more than is shown, to learn whether there are more.
    page_size = min(limit + 1, _MAX_PAGE_SIZE) if limit else _MAX_PAGE_SIZE
    with settings.reading() as db:
        session_id = None if session is None else find_session(db, session).id
        find = _ranked_hits if ranked else sessiondb.Client.search_messages
        hits: Iterator[Hit] = iter(
            find(db, text, session_id=session_id, owner=owner, page_size=page_size, **filters)
        )
        if as_json:
            print_json({"hits": islice(hits, limit)})
        elif not _print_hits(islice(hits, limit)):
            is_filtered = bool(filters) or (session, owner) != (None, None)
            say(safe_line(_why_empty(db, text, ranked, is_filtered)))
        elif next(hits, None) is not None:
            which = "best" if ranked else "first"
            note(f"These are the {which} {limit:,}. Raise --limit to see more.")


def _ranked_hits(db: sessiondb.Client, text: str, **options: Any) -> Iterator[RankedHit]:
    pages = db.search(text, **options).pages()
    page = next(pages)
    if page.HasField("indexing"):
        with count_progress("Indexing messages for the first search") as show:
            while page.HasField("indexing"):
                show(page.indexing.indexed_messages, page.indexing.total_messages)
                page = next(pages)
    return chain.from_iterable(each.hits for each in chain([page], pages))


def _why_empty(db: sessiondb.Client, text: str, is_ranked: bool, is_filtered: bool) -> str:
    if not db.get_stats().messages:
        return "No messages yet. Bring some in with `sessiondb import PATH`, or check --namespace."
    if is_ranked:
        advice = "Try other words" + ", or fewer filters" * is_filtered
        return f"No message has a word of {text!r}. {advice}."
    return (
        f"No message contains {text!r}. It is matched whole. To match any of its words, run: "
        f"sessiondb search --ranked {'-- ' * text.startswith('-')}{shlex.quote(text)}"
    )


def _print_hits(hits: Iterator[Hit]) -> bool:
    """Returns whether there were any."""
    session_id = None
    for hit in hits:
        if hit.session_id != session_id:
            heading = bold(safe_line(hit.session_id), "blue")
            if isinstance(hit, RankedHit) and hit.title:
                heading += "  " + fit(safe_line(hit.title), _TITLE_WIDTH)
            say(("" if session_id is None else "\n") + heading)
            session_id = hit.session_id
        source = source_of(hit)
        role = safe_line(hit.role) + f" ({source})" * bool(source)
        say(dim(f"  #{hit.seq}  {local_time(hit.timestamp)}  {role}" if hit.seq else "  title"))
        parts = ((re.sub(" +", " ", safe_line(text)), match) for text, match in snippet_parts(hit))
        say("    " + "".join(bold(text, "red") if match else text for text, match in parts).strip())
    return session_id is not None
