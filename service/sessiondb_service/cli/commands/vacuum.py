"""`sessiondb vacuum`."""

import click

from ..output.json_output import json_option, print_json
from ..output.terminal import say
from ..settings import Settings
from ..store_folder import file_size, store_folder


@click.command()
@json_option
@click.pass_obj
def vacuum(settings: Settings, as_json: bool) -> None:
    """Give space back, and erase deleted text. Nothing else may have the store open."""
    from sessiondb_engine.maintenance import vacuum as maintenance

    store = store_folder(
        settings,
        on_a_server="Stop the server, and run it there with the server's own --db.",
        in_postgresql="run VACUUM FULL a day or more after the delete, once its events are gone.",
    )
    done = maintenance.vacuum(store)
    if as_json:
        print_json(vars(done))
    else:
        before, after = file_size(done.bytes_before), file_size(done.bytes_after)
        say(f"Vacuumed the store from {before} to {after}.")
