"""`sessiondb copy`."""

from collections.abc import Generator
from contextlib import ExitStack, closing
from dataclasses import asdict

import click

from sessiondb_common.targets import parse_target
from sessiondb_engine.maintenance import backup_file, backup_places, backup_series, buckets
from sessiondb_engine.maintenance.copying import Copied, Progress, copy_backup, copy_store
from sessiondb_engine.opening import Place
from sessiondb_engine.storage.interface import Row

from ...presentation.safe_text import safe_line
from ...presentation.wording import counted
from ..output.json_output import json_option, print_json
from ..output.progress import ShowProgress, byte_progress
from ..output.terminal import say
from ..server_backups import backup_from
from ..settings import Settings
from .backup import write_backup


@click.command()
@click.argument("source")
@click.argument("target")
@json_option
@click.pass_obj
def copy(settings: Settings, source: str, target: str, as_json: bool) -> None:
    """Copy a whole store, and verify the copy.

    SOURCE and TARGET are each a folder or a postgresql:// URL. TARGET must be new or empty.
    SOURCE can also be a server, and either can be the URL of a backup in an object store.
    """
    if "-" in (source, target):
        raise click.UsageError("For a pipe, use `sessiondb backup -` and `sessiondb restore -`.")
    if target.startswith(buckets.SCHEMES):
        write_backup(settings, source, target, replace=False, as_json=as_json)
        return
    place = parse_target(target)
    if isinstance(place, tuple):
        raise click.BadParameter(
            "give a new folder or database, and serve it afterwards.", param_hint="TARGET"
        )
    bars: dict[str, ShowProgress] = {}
    with ExitStack() as shown:

        def progress(stage: str, done: int, total: int | None) -> None:
            if stage not in bars:
                shown.close()
                bars[stage] = shown.enter_context(byte_progress(stage))
            bars[stage](done, total)

        copied = _copy(settings, source, place, progress)
    if as_json:
        print_json(asdict(copied))
        return
    size = f"{copied.size_bytes / 1e6:,.1f} MB"
    say(safe_line(f"Copied and verified {counted(copied.rows, 'row')} ({size}) to {place}."))
    if copied.source_changed:
        say("The source was written meanwhile, and the copy lacks those writes.")


def _copy(settings: Settings, source: str, target: Place, progress: Progress) -> Copied:
    if source.startswith(buckets.SCHEMES):
        url = backup_series.resolve(backup_places.parse_location(source))
        return copy_backup(lambda: _rows(backup_places.read(url), url), target, progress, False)
    store = parse_target(source)
    if not isinstance(store, tuple):
        return copy_store(store, target, progress)
    return copy_backup(lambda: _rows(backup_from(store, settings), source), target, progress, True)


def _rows(pieces: Generator[bytes], where: object) -> Generator[Row]:
    with closing(pieces):
        yield from backup_file.decode(pieces, where)
