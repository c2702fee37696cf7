"""The options that come before the command, and the store that they name."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import click
import platformdirs

import sessiondb
from sessiondb._transports.targets import parse_target
from sessiondb_engine.storage.folder import DATA_FILE


def default_target() -> str:
    return platformdirs.user_data_dir("sessiondb")


@dataclass(frozen=True)
class Settings:
    target: str
    namespace: str

    @property
    def is_default(self) -> bool:
        return self.target == default_target()

    def connect(self) -> sessiondb.Client:
        return sessiondb.connect(self.target, namespace=self.namespace)

    @contextmanager
    def reading(self) -> Iterator[sessiondb.Client]:
        """Like `connect`, but a mistyped folder is an error and not a new store."""
        with ExitStack() as cleanup:
            target, place = self.target, parse_target(self.target)
            if isinstance(place, Path) and _holds_no_store(place):
                if not self.is_default:
                    raise click.ClickException(
                        f"There is no store at {place}. Check --db and SESSIONDB_DB, or make one "
                        "there with `sessiondb import` or `sessiondb serve`."
                    )
                # Before its first write the default store is empty, and any empty store will do.
                target = cleanup.enter_context(tempfile.TemporaryDirectory())
            yield cleanup.enter_context(sessiondb.connect(target, namespace=self.namespace))


def _holds_no_store(path: Path) -> bool:
    """False also for a file or half a store, where opening it gives the better explanation."""
    try:
        names = {entry.name for entry in path.iterdir()}
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return names.isdisjoint({"FORMAT", DATA_FILE})
