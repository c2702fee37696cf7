"""`sessiondb stats`."""

import click

from ...presentation.json_form import to_json
from ..output.json_output import json_option, print_json
from ..output.terminal import say
from ..settings import Settings


@click.command()
@json_option
@click.pass_obj
def stats(settings: Settings, as_json: bool) -> None:
    """Count the namespace's sessions, messages and tokens."""
    with settings.reading() as db:
        totals = db.get_stats()
    counts, tokens = to_json(totals), to_json(totals.tokens)
    counts.pop("tokens", None)
    if as_json:
        print_json({**counts, "tokens": tokens})
        return
    counts |= {f"{name}_tokens": count for name, count in tokens.items()}
    figures = {name.replace("_", " "): f"{count:,}" for name, count in counts.items()}
    name_width, figure_width = max(map(len, figures)), max(map(len, figures.values()))
    for name, figure in figures.items():
        say(f"{name.capitalize():<{name_width}}  {figure:>{figure_width}}")
