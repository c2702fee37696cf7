"""`sessiondb list`."""

from itertools import islice
from typing import Any

import click

import sessiondb
from sessiondb.types import Session

from ...presentation.wording import local_time
from ..completing import complete_session
from ..label_option import label_option
from ..output.json_output import json_option, print_json
from ..output.tables import print_table
from ..output.terminal import note, say
from ..settings import Settings
from ..time_options import time_range_options

_DEFAULT_TABLE_ROWS = 50


@click.command("list")
@click.option("--hidden", is_flag=True, help="Include hidden sessions, such as subagents.")
@click.option("--kind", help="Only this kind, such as subagent.")
@click.option("--owner", help="Only this owner's.")
@click.option(
    "--project", metavar="NAME", help="Only this project's, by its id or its folder's name."
)
@label_option
@click.option(
    "--spawned-by",
    metavar="SESSION",
    help="Only this session's subagents.",
    shell_complete=complete_session,
)
@click.option(
    "--forks-of",
    "parent_session_id",
    metavar="SESSION",
    help="Only its forks.",
    shell_complete=complete_session,
)
@click.option("--pinned/--not-pinned", default=None, help="Only those pinned, or not.")
@click.option("--archived/--not-archived", default=None, help="Only those archived, or not.")
@time_range_options
@click.option(
    "--limit",
    "-n",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help=f"At most this many. By default {_DEFAULT_TABLE_ROWS}, or all with --json.",
)
@json_option
@click.pass_obj
def list_(
    settings: Settings, /, hidden: bool, limit: int | None, as_json: bool, **options: Any
) -> None:
    """List sessions, most recently updated first.

    --since and --until go by the time of a session's last update.
    """
    filters = {name: value for name, value in options.items() if value not in (None, {})}
    # Whoever asks for subagents wants to see them, hidden as they are.
    hidden = hidden or "spawned_by" in filters or filters.get("kind") == "subagent"
    with settings.reading() as db:
        sessions = iter(db.list_sessions(include_hidden=hidden, **filters))
        if as_json:
            print_json({"sessions": islice(sessions, limit)})
        elif shown := list(islice(sessions, limit or _DEFAULT_TABLE_ROWS)):
            print_table(("ID", "UPDATED", "MSGS", "TITLE"), map(_row, shown), {"MSGS"})
            if next(sessions, None) is not None:
                note(f"These are the latest {len(shown):,}. Raise --limit to see more.")
        else:
            say(_why_empty(db, filters))


def _row(session: Session) -> tuple[str, ...]:
    marks = (
        session.kind or (session.hidden and "hidden"),
        session.HasField("pinned_at") and "pinned",
        session.HasField("archived_at") and "archived",
    )
    title = "".join(f"[{mark}] " for mark in marks if mark) + (session.title or "(untitled)")
    return session.id, local_time(session.updated_at), f"{session.message_count:,}", title


def _why_empty(db: sessiondb.Client, filters: dict[str, Any]) -> str:
    if not db.get_stats().sessions:
        return "No sessions yet. Bring some in with `sessiondb import PATH`, or check --namespace."
    if any(db.list_sessions(include_hidden=True, page_size=1, **filters)):
        return "Only hidden sessions match. Add --hidden to see them."
    return "No session matches. Try fewer filters."
