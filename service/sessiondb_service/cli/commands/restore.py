"""`sessiondb restore`."""

import sys
from functools import partial

import click

from sessiondb_common.targets import parse_target

from ...presentation.safe_text import safe_line
from ...presentation.wording import counted
from ..output.json_output import json_option, print_json
from ..output.terminal import note, say
from ..settings import Settings


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@click.option("--replace", is_flag=True, help="Discard the store that the folder holds.")
@click.option("--accept-faults", is_flag=True, help="Go on even if `check` finds faults in it.")
@json_option
@click.pass_obj
def restore(
    settings: Settings, file: str, replace: bool, accept_faults: bool, as_json: bool
) -> None:
    """Verify the backup in FILE, then make it the store at --db.

    FILE can also be an object store's URL, or - for standard input. A folder, or a prefix in a
    bucket, stands for the latest backup that `serve --backup-to` has put there.
    """
    from sessiondb_engine.maintenance import backup_file, backup_places, backup_series, restoring

    store = parse_target(settings.target)
    if isinstance(store, tuple):
        raise click.UsageError(
            "This works on a store's folder or database, not through a server. Stop the server, "
            "and run it there with the server's own --db."
        )
    if file == "-":
        if sys.stdin.isatty():
            raise click.UsageError("With -, send the backup to standard input.")
        pieces = iter(partial(sys.stdin.buffer.read, backup_file.PIECE_BYTES), b"")
        checked = restoring.restore_from(pieces, "standard input", store, replace, accept_faults)
    else:
        named = backup_places.parse_location(file)
        if (location := backup_series.resolve(named)) != named:
            note(f"The latest backup is {location}.")
        checked = restoring.restore(location, store, replace, accept_faults)
    rows, faults = checked.checked_rows, checked.fault_count
    if as_json:
        print_json({"path": str(store), "rows": rows, "fault_count": faults})
    else:
        found = (
            f"{counted(faults, 'fault')}, which `sessiondb check` lists" if faults else "no faults"
        )
        say(safe_line(f"Restored {counted(rows, 'row')} to {store}, with {found}."))
