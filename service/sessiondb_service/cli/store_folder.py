"""For the commands that work on a store's files, and so need its folder."""

from pathlib import Path

import click

from sessiondb_common.targets import parse_target

from .settings import Settings


def store_folder(settings: Settings, on_a_server: str, in_postgresql: str) -> Path:
    """The arguments say what to do instead when the target is no folder."""
    if settings.target.startswith(("postgres://", "postgresql://")):
        raise click.UsageError(f"This works on a store's folder. For PostgreSQL, {in_postgresql}")
    place = parse_target(settings.target)
    if not isinstance(place, Path):
        raise click.UsageError(
            f"This works on a store's folder, not through a server. {on_a_server}"
        )
    return place


def file_size(size_bytes: int) -> str:
    return f"{size_bytes / 1e6:,.1f} MB" if size_bytes >= 1e6 else f"{size_bytes / 1e3:,.1f} kB"
