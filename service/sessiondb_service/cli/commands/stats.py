"""`sessiondb stats`."""

import click

import sessiondb

from ..output.json_output import json_option, print_json
from ..output.terminal import say
from ..settings import Settings


@click.command()
@click.option("--quick", is_flag=True, help="Leave the size out if it would have to be measured.")
@json_option
@click.pass_obj
def stats(settings: Settings, quick: bool, as_json: bool) -> None:
    """Count the namespace's sessions, messages, tokens and bytes."""
    with settings.reading() as db:
        try:
            totals = db.get_stats() if quick else db.measure_stats()
        except sessiondb.Error as error:
            if error.reason != "UNKNOWN_METHOD":  # From an older server.
                raise
            totals = db.get_stats()
    counts, tokens = sessiondb.to_json(totals), sessiondb.to_json(totals.tokens)
    counts.pop("tokens", None)
    if as_json:
        print_json({**counts, "tokens": tokens})
        return
    counts |= {f"{name}_tokens": count for name, count in tokens.items()}
    figures = {name.replace("_", " "): f"{count:,}" for name, count in counts.items()}
    name_width, figure_width = max(map(len, figures)), max(map(len, figures.values()))
    for name, figure in figures.items():
        say(f"{name.capitalize():<{name_width}}  {figure:>{figure_width}}")
