"""`sessiondb show`."""

import click

from sessiondb.types import Session

from ...presentation.safe_text import safe_line
from ...presentation.wording import counted, local_time
from ..completing import complete_session
from ..output.json_output import json_option, print_json
from ..output.tables import print_table
from ..output.terminal import bold, dim, say
from ..output.transcript import TranscriptPrinter
from ..session_lookup import find_session
from ..settings import Settings


@click.command()
@click.argument("name", metavar="SESSION", shell_complete=complete_session)
@click.option("--full", is_flag=True, help="Fold nothing.")
@click.option(
    "--last", type=click.IntRange(0, 10**9), metavar="N", help="Only the last N messages."
)
@click.option(
    "--log", is_flag=True, help="Include messages that were popped, cleared or compacted."
)
@json_option
@click.pass_obj
def show(
    settings: Settings, name: str, full: bool, last: int | None, log: bool, as_json: bool
) -> None:
    """Print a session's transcript.

    SESSION is an id, or enough of its beginning to tell it from the others.
    """
    with settings.reading() as db:
        session = find_session(db, name)
        messages = db.list_messages(session.id, view="log" if log else "live", last=last)
        spawned = db.list_sessions(spawned_by=session.id, include_hidden=True)
        subagents = sorted(spawned, key=lambda each: (each.created_at.ToNanoseconds(), each.id))
        if as_json:
            print_json(
                {"session": session, "messages": iter(messages), "subagents": iter(subagents)}
            )
            return

        _print_heading(session)
        if last is not None and not log and session.message_count > last:
            say("\n" + dim(f"… {counted(session.message_count - last, 'earlier message')}"))
        printer = TranscriptPrinter(full, session.labels.get("cwd", ""))
        for message in messages:
            printer.print(message)
    if not session.message_count and not log:
        say("\n" + dim("No messages. --log shows any that were popped or cleared."))
    if subagents:
        say()
        rows = ((each.id, f"{each.message_count:,}", each.title) for each in subagents)
        print_table(("SUBAGENT", "MSGS", "TITLE"), rows, {"MSGS"})
    if printer.has_folded:
        say("\n" + dim("Long parts are folded. --full shows them whole."))


def _print_heading(session: Session) -> None:
    times = (local_time(session.created_at), local_time(session.updated_at))
    facts = {
        "id": session.id,
        "time": " to ".join(dict.fromkeys(times)),
        "messages": f"{session.message_count:,}",
        "kind": session.kind,
        "owner": session.owner,
        "project": session.project_id,
        "spawned by": session.spawned_by,
        "forked from": session.parent_session_id,
    }
    rows = [
        (safe_line(name), safe_line(value))
        for name, value in (*facts.items(), *sorted(session.labels.items()))
        if value
    ]
    width = max(len(name) for name, _ in rows)
    say(bold(safe_line(session.title) or "(untitled)"))
    for name, value in rows:
        say(f"{dim(name.ljust(width))}  {value}")
