"""`sessiondb timeline`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

import sessiondb
from sessiondb import to_json
from sessiondb._transfer import load_timeline, save_timeline
from sessiondb.types import Timeline

from ...presentation.safe_text import safe_line
from ...presentation.wording import counted
from ..completing import complete_session
from ..output.json_output import json_option, print_json
from ..output.terminal import fit, note, say, terminal_width
from ..session_lookup import find_session
from ..settings import Settings

_PAGE_SIZE = 1_000
_WHOLE_LINES = 2**31 - 1


def _parse_time(_: click.Context, __: click.Parameter, text: str | None) -> datetime | None:
    try:
        return None if text is None else datetime.fromisoformat(text).astimezone(UTC)
    except (ValueError, OverflowError):
        raise click.BadParameter(f"{text!r} is not a time such as '2026-05-01 09:00'.") from None


@click.command()
@click.argument("session", shell_complete=complete_session)
@click.option("--type", metavar="TYPE", help="Only events of this type, such as milestone.")
@click.option(
    "--since",
    "start_time",
    metavar="TIME",
    callback=_parse_time,
    help="Only events from this time on, as in '2026-05-01 09:00'. Local, unless it has an offset.",
)
@click.option("--until", "end_time", metavar="TIME", callback=_parse_time, help="Only up to this.")
@click.option("--summary", is_flag=True, help="Print only a few sentences.")
@click.option(
    "--import",
    "source",
    type=click.Path(exists=True, dir_okay=False, readable=False, path_type=Path),
    help="Fill an empty timeline from a JSON file.",
)
@click.option(
    "--export",
    "destination",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the timeline to a JSON file.",
)
@json_option
@click.pass_obj
def timeline(
    settings: Settings,
    /,
    session: str,
    summary: bool,
    source: Path | None,
    destination: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Show what happened in a session, in order of time.

    SESSION is an id, or the beginning of one.
    """
    filters = {name: value for name, value in options.items() if value is not None}
    if sum(map(bool, (filters, summary, source, destination))) > 1:
        raise click.UsageError("--summary, --import and --export take no filter, nor each other.")
    with settings.changing() if source else settings.reading() as db:
        whole = db.get_timeline(find_session(db, session).id)
        if destination:
            _export(db, whole, destination, as_json)
        elif source or summary:
            whole = _import(db, whole, source) if source else whole
            if as_json:
                print_json(whole)
            else:
                say(safe_line(whole.summary))
        elif as_json:
            events = db.list_timeline_events(whole.session_id, page_size=_PAGE_SIZE, **filters)
            print_json(to_json(whole) | {"events": iter(events)})
        else:
            _print_lines(db, whole, filters)


def _import(db: sessiondb.Client, whole: Timeline, path: Path) -> Timeline:
    # No event can be taken out again, so importing a file twice would be a lasting mistake.
    if whole.event_count:
        raise click.ClickException(
            f"This timeline already has {counted(whole.event_count, 'event')}. Import into a "
            "session that has none, or add to this one with `sessiondb call ImportTimeline`."
        )
    return load_timeline(db, whole.session_id, path)


def _export(db: sessiondb.Client, whole: Timeline, path: Path, as_json: bool) -> None:
    count = save_timeline(db, whole.session_id, path)
    if as_json:
        print_json({"path": str(path), "event_count": count})
    else:
        say(safe_line(f"Wrote {counted(count, 'event')} to {path}."))


def _print_lines(db: sessiondb.Client, whole: Timeline, filters: dict[str, Any]) -> None:
    if not whole.event_count:
        say("No events yet. Agents add them with add_action, add_milestone and the like.")
        return
    # Cut here and not by the store, which counts code points and not terminal cells.
    width, has_events = terminal_width(), False
    for line in db.render_timeline(
        whole.session_id, max_width=_WHOLE_LINES, page_size=_PAGE_SIZE, **filters
    ):
        text = safe_line(line.text.removesuffix("\n"))
        say(fit(text, width) if width else text)
        has_events = has_events or bool(line.event_id)
    if not has_events:
        note(f"The filters match none of its {counted(whole.event_count, 'event')}.")
