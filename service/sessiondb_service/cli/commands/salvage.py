"""`sessiondb salvage`."""

from pathlib import Path

import click

from ...presentation.safe_text import safe_line
from ...presentation.wording import counted
from ..output.json_output import json_option, print_json
from ..output.terminal import say
from ..settings import Settings
from ..store_folder import store_folder


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@json_option
@click.pass_obj
def salvage(settings: Settings, folder: Path, as_json: bool) -> None:
    """Copy what is still sound in a damaged store to FOLDER.

    FOLDER becomes a new store. It says what was lost, and leaves the damaged store as it is.
    """
    from sessiondb_engine.maintenance import salvage as salvaging

    store = store_folder(
        settings,
        on_a_server="Stop the server, and run it there with the server's own --db.",
        in_postgresql="restore a backup, or use `export --all --skip-damaged`.",
    )
    result = salvaging.salvage(store, folder)
    rows, faults = result.checked.checked_rows, result.checked.fault_count
    if as_json:
        report = {"losses": result.losses, "repairs": result.repairs, "fault_count": faults}
        print_json({"path": str(folder), "rows": rows, **report})
        return
    for heading, lines in (("Lost:", result.losses), ("Mended:", result.repairs)):
        if lines:
            say(heading)
        for line in lines:
            say(safe_line(f"  {line}"))
    outcome = "" if result.losses else " Nothing was lost."
    if faults:
        outcome += f" It has {counted(faults, 'fault')}, which `sessiondb check` lists."
    say(safe_line(f"Salvaged {counted(rows, 'row')} into a new store at {folder}.{outcome}"))
