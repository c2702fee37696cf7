"""`sessiondb copy`."""

from contextlib import ExitStack
from dataclasses import asdict

import click

from sessiondb_common.targets import parse_target
from sessiondb_engine.maintenance.copying import copy_store
from sessiondb_engine.opening import Place

from ...presentation.safe_text import safe_line
from ...presentation.wording import counted
from ..output.json_output import json_option, print_json
from ..output.progress import ShowProgress, byte_progress
from ..output.terminal import say


@click.command()
@click.argument("source")
@click.argument("target")
@json_option
def copy(source: str, target: str, as_json: bool) -> None:
    """Copy a whole store, and verify the copy.

    SOURCE and TARGET are each a folder or a postgresql:// URL. TARGET must be new or empty.
    """
    places = _place(source, "SOURCE"), _place(target, "TARGET")
    bars: dict[str, ShowProgress] = {}
    with ExitStack() as shown:

        def progress(stage: str, done: int, total: int | None) -> None:
            if stage not in bars:
                shown.close()
                bars[stage] = shown.enter_context(byte_progress(stage))
            bars[stage](done, total)

        copied = copy_store(*places, progress)
    if as_json:
        print_json(asdict(copied))
        return
    size = f"{copied.size_bytes / 1e6:,.1f} MB"
    say(safe_line(f"Copied and verified {counted(copied.rows, 'row')} ({size}) to {places[1]}."))
    if copied.source_changed:
        say("The source was written meanwhile, and the copy lacks those writes.")


def _place(text: str, name: str) -> Place:
    place = parse_target(text)
    if not isinstance(place, Place):
        raise click.BadParameter("give the server's folder or database.", param_hint=name)
    return place
