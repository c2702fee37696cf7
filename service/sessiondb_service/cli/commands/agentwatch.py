"""`sessiondb agentwatch`."""

from pathlib import Path

import click

from ...presentation.wording import counted
from ..output.json_output import json_option, print_json
from ..output.terminal import say
from ..settings import Settings


@click.group()
def agentwatch() -> None:
    """Move live state in and out as agentwatch's JSON."""


@agentwatch.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@json_option
@click.pass_obj
def import_file(settings: Settings, file: Path, as_json: bool) -> None:
    """Apply all of FILE's updates and states, or none."""
    from sessiondb._transfer import import_agentwatch

    with settings.connect() as db:
        try:
            count = import_agentwatch(db, file)
        except OSError as error:
            raise click.ClickException(f"Cannot read {file}: {error.strerror}.") from None
    if as_json:
        print_json({"imported": count})
    else:
        say(f"Imported {counted(count, 'record')}." if count else "The file holds no records.")


@agentwatch.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@json_option
@click.pass_obj
def export_file(settings: Settings, file: Path, as_json: bool) -> None:
    """Write the live list to FILE."""
    from sessiondb._transfer import export_agentwatch

    with settings.reading() as db:
        try:
            count = export_agentwatch(db, file)
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror or error}.") from None
    if as_json:
        print_json({"exported": count})
    else:
        say(f"Exported {counted(count, 'live state')}.")
