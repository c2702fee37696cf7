"""Finds the session that a command's argument names."""

from contextlib import suppress

import click

import sessiondb
from sessiondb.types import Session
from sessiondb_engine.errors import quote

_CANDIDATES_NAMED = 5
_PAGE_SIZE = 1_000


def find_session(db: sessiondb.Client, name: str) -> Session:
    """By its id, or by a beginning that only it and its own subagents have."""
    with suppress(sessiondb.NotFound):
        return db.get_session(name)
    everything = db.list_sessions(include_hidden=True, page_size=_PAGE_SIZE)
    matches = {each.id: each for each in everything if each.id.startswith(name.strip())}
    candidates = [each for each in matches.values() if each.spawned_by not in matches]
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        raise click.ClickException(
            f"There is no session {quote(name)}. `sessiondb list --hidden` shows them all; "
            "check --db and --namespace too."
        )
    examples = ", ".join(quote(each.id) for each in candidates[:_CANDIDATES_NAMED])
    raise click.ClickException(
        f"{len(candidates):,} sessions begin with {quote(name)}, such as {examples}. "
        "Give more of the id."
    )
