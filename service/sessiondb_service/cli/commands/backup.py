"""`sessiondb backup`."""

import sys
from contextlib import closing

import click

from sessiondb_common.targets import parse_target

from ...presentation.safe_text import safe_line
from ..output.json_output import json_option, print_json
from ..output.terminal import say
from ..server_backups import backup_from
from ..settings import Settings
from ..store_folder import file_size


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@click.option("--replace", is_flag=True, help="Write over FILE if it exists.")
@json_option
@click.pass_obj
def backup(settings: Settings, file: str, replace: bool, as_json: bool) -> None:
    """Copy the whole store to FILE. Servers and programs may go on using it.

    FILE can also be an object store's URL, such as s3://BUCKET/NAME, or - for standard output.
    Through a server, it needs an admin token for every namespace.
    """
    if file == "-":
        _to_standard_output(settings, as_json)
        return
    write_backup(settings, settings.target, file, replace, as_json)


def write_backup(settings: Settings, source: str, file: str, replace: bool, as_json: bool) -> None:
    from sessiondb_engine.maintenance import backup_places
    from sessiondb_engine.maintenance.backups import back_up

    store, location = parse_target(source), backup_places.parse_location(file)
    if isinstance(store, tuple):
        backup_places.require_free(location, replace)
        with closing(backup_from(store, settings)) as pieces:
            size_bytes = backup_places.save(location, pieces, replace)
    else:
        size_bytes = back_up(store, location, replace)
    if as_json:
        print_json({"path": str(location), "size_bytes": size_bytes})
    else:
        say(safe_line(f"Backed up the store to {location} ({file_size(size_bytes)})."))


def _to_standard_output(settings: Settings, as_json: bool) -> None:
    from sessiondb_engine.maintenance.backups import backup_of

    if as_json:
        raise click.UsageError("With -, standard output holds the backup. Leave out --json.")
    if sys.__stdout__ is None:
        raise click.UsageError("Standard output is closed. Send the backup to a pipe or a file.")
    if sys.stdout.isatty():
        raise click.UsageError("A backup is not text. Send it to a pipe or a file.")
    store = parse_target(settings.target)
    taking = closing(backup_from(store, settings)) if isinstance(store, tuple) else backup_of(store)
    with taking as pieces:
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.buffer.flush()
