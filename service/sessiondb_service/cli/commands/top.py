"""`sessiondb top`."""

import math
import sys
import time
from functools import partial

import click

from ..output import agents
from ..output.json_output import json_option, print_json
from ..output.tables import print_table
from ..output.terminal import say
from ..settings import Settings

_NOTHING_REPORTED = (
    "No agents are reporting. They appear here once they call update_live_state, or while "
    "`sessiondb import --follow` reads their transcripts."
)


@click.command()
@click.option("--source", help="Only the agents of this toolchain, such as claude.")
@click.option(
    "--interval",
    "interval_seconds",
    type=click.FloatRange(0.1, 3600),
    default=1.0,
    metavar="SECONDS",
    help="How often to refresh. By default every second.",
)
@click.option("--once", is_flag=True, help="Print one table, as when the output is no terminal.")
@json_option
@click.pass_obj
def top(
    settings: Settings, source: str | None, interval_seconds: float, once: bool, as_json: bool
) -> None:
    """Show what every agent is doing, live. Press q to leave."""
    if math.isnan(interval_seconds):
        raise click.BadParameter("give a number of seconds.", param_hint="--interval")
    is_live = sys.stdout.isatty() and not (once or as_json)
    if_empty = _NOTHING_REPORTED
    if source is not None:
        if_empty = f"No agents of {source!r} are reporting. Try without --source."
    with settings.following() if is_live else settings.reading() as db:
        # Polled, not watched: with no sweeper, going stale is no event.
        read_states = partial(db.list_live_states, source=source, page_size=1_000)
        if is_live:
            from ..output.agents_screen import show_until_quit

            show_until_quit(read_states, interval_seconds, if_empty)
        elif as_json:
            print_json({"states": iter(read_states())})
        elif rows := agents.rows(list(read_states()), time.time()):
            print_table(agents.HEADINGS, ([*row.values()] for row in rows), agents.RIGHT_ALIGNED)
        else:
            say(if_empty)
