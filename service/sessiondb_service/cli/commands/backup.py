"""`sessiondb backup`."""

from pathlib import Path

import click

from ...presentation.safe_text import safe_line
from ..output.json_output import json_option, print_json
from ..output.terminal import say
from ..settings import Settings
from ..store_folder import file_size, store_folder


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--replace", is_flag=True, help="Write over FILE if it exists.")
@json_option
@click.pass_obj
def backup(settings: Settings, file: Path, replace: bool, as_json: bool) -> None:
    """Copy the whole store to FILE. Servers and programs may go on using it."""
    from sessiondb_engine.maintenance.backups import back_up

    store = store_folder(
        settings,
        on_a_server="Run it where the server runs, with the server's own --db. It need not stop.",
        in_postgresql="use pg_dump.",
    )
    back_up(store, file, replace)
    size_bytes = file.stat().st_size
    if as_json:
        print_json({"path": str(file), "size_bytes": size_bytes})
    else:
        say(safe_line(f"Backed up the store to {file} ({file_size(size_bytes)})."))
