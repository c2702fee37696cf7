"""`sessiondb check`."""

import click

from ...presentation.safe_text import safe_line
from ...presentation.wording import counted
from ..output.json_output import json_option, print_json
from ..output.terminal import say
from ..settings import Settings

_ADVICE = "Restore the store from a backup, or copy what is still sound with `sessiondb salvage`."


@click.command()
@json_option
@click.pass_obj
def check(settings: Settings, as_json: bool) -> None:
    """Verify the whole store. Exits with 1 if it has faults."""
    with settings.reading() as db:
        result = db.check(all_namespaces=True)
    rows = counted(result.checked_rows, "row")
    if as_json:
        print_json(result)
    elif not result.fault_count:
        say(f"No faults in {rows}.")
    else:
        for fault in result.faults:
            say(safe_line(f"{fault.namespace}: {fault.key}: {fault.problem}"))
        if unlisted := result.fault_count - len(result.faults):
            say(f"… and {unlisted:,} more")
        say(f"{counted(result.fault_count, 'fault')} in {rows}. {_ADVICE}")
    if result.fault_count:
        raise click.exceptions.Exit(1)
