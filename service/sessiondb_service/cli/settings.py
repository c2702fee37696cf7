"""The options that come before the command, and the store that they name."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import click
import platformdirs

import sessiondb
from sessiondb_common.addresses import Servers
from sessiondb_common.credentials import NO_CREDENTIALS, Credentials
from sessiondb_common.targets import parse_target
from sessiondb_engine.opening import holds_store

F = TypeVar("F", bound=Callable[..., Any])


def option(flag: str, *names: str, **attributes: Any) -> Callable[[F], F]:
    """An option that the variable of its name can also give: SESSIONDB_TLS_KEY for --tls-key."""
    variable = "SESSIONDB_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, *names, envvar=variable, show_envvar=True, **attributes)


def default_target() -> str:
    return platformdirs.user_data_dir("sessiondb")


@dataclass(frozen=True)
class Settings:
    target: str = field(repr=False)  # It may hold a password.
    namespace: str
    credentials: Credentials = NO_CREDENTIALS

    @property
    def is_default(self) -> bool:
        return self.target == default_target()

    def connect(self) -> sessiondb.Client:
        return self._connect_to(self.target, read_only=False)

    def reading(self) -> AbstractContextManager[sessiondb.Client]:
        """For a command that only looks. It changes nothing, and upgrades nothing."""
        return self._existing(read_only=True)

    def changing(self) -> AbstractContextManager[sessiondb.Client]:
        """Like `connect`, but a mistyped target is an error and not a new store."""
        return self._existing(read_only=False)

    def following(self) -> AbstractContextManager[sessiondb.Client]:
        """Like `reading`, but it makes the default store, or it would never see the first write."""
        if self.is_default and not holds_store(Path(self.target)):
            self.connect().close()
        return self.reading()

    @contextmanager
    def _existing(self, read_only: bool) -> Iterator[sessiondb.Client]:
        with ExitStack() as cleanup:
            target, place = self.target, parse_target(self.target)
            if not isinstance(place, tuple) and not holds_store(place):
                if not self.is_default:
                    raise click.ClickException(
                        f"There is no store at {place}. Check --db and SESSIONDB_DB, or make one "
                        "there with `sessiondb import` or `sessiondb serve`."
                    )
                # Before its first write the default store is empty, and any empty store will do.
                target = cleanup.enter_context(tempfile.TemporaryDirectory())
                self._connect_to(target, read_only=False).close()
            yield cleanup.enter_context(self._connect_to(target, read_only))

    def credentials_for(self, servers: Servers) -> Credentials:
        """Variables stay set from one command to the next, so those of no use here are dropped."""
        if not servers:
            return NO_CREDENTIALS
        return self.credentials if servers[0].has_tls else Credentials(self.credentials.token)

    def _connect_to(self, target: str, read_only: bool) -> sessiondb.Client:
        place = parse_target(target)
        credentials = self.credentials_for(place if isinstance(place, tuple) else ())
        return sessiondb.connect(
            target, namespace=self.namespace, read_only=read_only, **asdict(credentials)
        )
