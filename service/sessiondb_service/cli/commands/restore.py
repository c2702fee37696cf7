"""`sessiondb restore`."""

from pathlib import Path

import click

from ...presentation.safe_text import safe_line
from ...presentation.wording import counted
from ..output.json_output import json_option, print_json
from ..output.terminal import say
from ..settings import Settings
from ..store_folder import store_folder


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Discard the store that the folder holds.")
@click.option("--accept-faults", is_flag=True, help="Go on even if `check` finds faults in it.")
@json_option
@click.pass_obj
def restore(
    settings: Settings, file: Path, replace: bool, accept_faults: bool, as_json: bool
) -> None:
    """Verify the backup in FILE, then make it the store at --db."""
    from sessiondb_engine.maintenance import backups

    store = store_folder(
        settings,
        on_a_server="Stop the server, and run it there with the server's own --db.",
        in_postgresql="use pg_restore.",
    )
    checked = backups.restore(file, store, replace, accept_faults)
    rows, faults = checked.checked_rows, checked.fault_count
    if as_json:
        print_json({"path": str(store), "rows": rows, "fault_count": faults})
    else:
        found = (
            f"{counted(faults, 'fault')}, which `sessiondb check` lists" if faults else "no faults"
        )
        say(safe_line(f"Restored {counted(rows, 'row')} to {store}, with {found}."))
