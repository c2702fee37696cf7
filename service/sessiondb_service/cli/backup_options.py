"""The options of `sessiondb serve` that are about backups."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from sessiondb_engine.opening import Place

from .settings import F, option

if TYPE_CHECKING:
    from sessiondb_engine.maintenance.backup_places import Location

_OPTIONS = (
    option(
        "--backup-to",
        metavar="FOLDER|URL",
        help="Back up on a schedule, to a folder or to a prefix such as s3://BUCKET/PATH.",
    ),
    option(
        "--backup-interval-seconds",
        type=click.IntRange(min=1, max=366 * 86_400),
        metavar="N",
        default=3_600,
        show_default=True,
        help="The time from one backup to the next.",
    ),
    option(
        "--backup-keep",
        type=click.IntRange(min=1),
        metavar="N",
        default=24,
        show_default=True,
        help="How many of this store's backups to keep.",
    ),
    option(
        "--restore-if-empty",
        is_flag=True,
        help="If the folder holds no store, restore the latest backup before serving.",
    ),
)


def backup_options(command: F) -> F:
    for add in reversed(_OPTIONS):
        command = add(command)
    return command


def backup_location(text: str | None, store: Place, restore_if_empty: bool) -> "Location | None":
    """Refuses options that would leave an operator believing in backups that are not taken."""
    from sessiondb_engine.maintenance import backup_places

    if text is None:
        source_of = click.get_current_context().get_parameter_source
        numbers = ("backup_interval_seconds", "backup_keep")
        if restore_if_empty or any(source_of(n) is not ParameterSource.DEFAULT for n in numbers):
            raise click.UsageError("The options about backups need --backup-to.")
        return None
    if restore_if_empty and not isinstance(store, Path):
        raise click.UsageError(
            "--restore-if-empty is for a folder. For PostgreSQL, run `sessiondb restore` once."
        )
    if text in ("", "-") or text.endswith(".backup"):
        raise click.BadParameter("give a folder or a prefix, not a file.", param_hint="--backup-to")
    location = backup_places.parse_location(text)
    own_folder = store.resolve() if isinstance(store, Path) else None
    if own_folder and isinstance(location, Path) and location.resolve().is_relative_to(own_folder):
        raise click.BadParameter(
            "backups in the store's own folder would be lost with it. Keep them outside.",
            param_hint="--backup-to",
        )
    return location
