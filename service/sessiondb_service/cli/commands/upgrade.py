"""`sessiondb upgrade`."""

from contextlib import closing

import click

from sessiondb_common.targets import parse_target
from sessiondb_engine.core.layout import STORE_HEADER_KEY
from sessiondb_engine.header import load_header, new_header
from sessiondb_engine.opening import Place, open_storage
from sessiondb_engine.storage.database_url import DatabaseUrl

from ..output.json_output import json_option, print_json
from ..output.terminal import say
from ..settings import Settings


@click.command()
@json_option
@click.pass_obj
def upgrade(settings: Settings, as_json: bool) -> None:
    """Bring a store to this release's format. Older releases cannot use it afterwards.

    A store upgrades by itself when it is opened for writing and nothing else is using it. On
    PostgreSQL this command goes ahead while other programs are connected, and from then on every
    call of an older sessiondb fails. A folder must not be open elsewhere.
    """
    place = parse_target(settings.target)
    if not isinstance(place, Place):
        raise click.UsageError("This does not work through a server. Give the server's own --db.")
    before = _format_of(place)
    if isinstance(place, DatabaseUrl):
        from sessiondb_engine.storage.postgres.postgres_storage import PostgresStorage

        PostgresStorage(place, new_header(), despite_others=True).close()
    else:
        open_storage(place).close()
    after = _format_of(place)
    if as_json:
        print_json({"format_before": before, "format_after": after})
    elif before == after:
        say(f"The store has format {after} already.")
    else:
        say(f"Upgraded the store from format {before} to format {after}.")


def _format_of(place: Place) -> int:
    with closing(open_storage(place, read_only=True)) as storage:
        return load_header(
            storage.read(lambda rows: rows.get(STORE_HEADER_KEY)), place
        ).format_version
