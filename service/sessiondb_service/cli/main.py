"""The command group, and how its errors reach the user."""

import difflib
import errno
import os
import signal
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

import sessiondb
from sessiondb_common.credentials import Credentials
from sessiondb_engine.storage.lmdb.failures import NO_ROOM

from ..presentation.safe_text import safe
from . import commands
from .completing import complete_path
from .output.streams import discard_output, prepare_streams
from .settings import Settings, default_target, option

# A module loads only when its command runs. `import_` and `list_` give `import` and `list`.
_MODULES = {module.name.rstrip("_"): module.name for module in iter_modules(commands.__path__)}


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if not (name := _MODULES.get(cmd_name)):
            return None
        command: click.Command = getattr(import_module(f".{name}", commands.__name__), name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        is_unknown = args[0] not in _MODULES and not ctx.resilient_parsing
        if is_unknown and (close := difflib.get_close_matches(args[0], _MODULES, n=1)):
            ctx.fail(f"No such command {args[0]!r}. Did you mean {close[0]!r}?")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        prepare_streams()
        try:
            return super().invoke(ctx)
        except sessiondb.Error as error:
            raise click.ClickException(safe(str(error))) from None
        except click.ClickException as error:
            if isinstance(error, click.NoSuchOption):
                self._explain_if_misplaced(error.option_name, ctx)
            if (message := error.format_message()) == safe(message):
                raise
            if isinstance(error, click.UsageError):
                raise click.UsageError(safe(message), error.ctx) from None
            raise click.ClickException(safe(message)) from None
        except BrokenPipeError:
            discard_output()
            ctx.exit(128 + signal.SIGPIPE)
        except OSError as error:
            if error.filename or error.errno not in {*NO_ROOM, errno.EIO}:
                raise
            discard_output()
            raise click.ClickException(
                f"Cannot write all of the output: {error.strerror}. Check the disk that it goes to."
            ) from None

    def _explain_if_misplaced(self, flag: str, ctx: click.Context) -> None:
        for own in self.params:
            if flag in own.opts and own.metavar:
                example = f"sessiondb {flag} {own.metavar} {ctx.invoked_subcommand}"
                ctx.fail(f"{flag} goes before the command, as in `{example}`.")


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@option(
    "--db",
    "target",
    metavar="TARGET",
    default=default_target,
    shell_complete=complete_path,
    help="A folder, a server (unix:PATH, grpc://HOST:PORT, grpcs://HOST:PORT) or a postgresql:// "
    "URL. By default a folder in your user data.",
)
@option("--namespace", metavar="NAME", default="default", help="A separate world within the store.")
@option(
    "--token",
    metavar="SECRET",
    help="A token for a server. Prefer the variable: other users can see a command's arguments.",
)
@option(
    "--ca",
    metavar="FILE",
    shell_complete=complete_path,
    help="The authorities to trust for grpcs://, as PEM.",
)
@option(
    "--client-cert",
    metavar="FILE",
    shell_complete=complete_path,
    help="This client's certificate for mutual TLS, as PEM.",
)
@option(
    "--client-key",
    metavar="FILE",
    shell_complete=complete_path,
    help="Its key, unless that is in the same file.",
)
@click.version_option(package_name="sessiondb")
@click.pass_context
def main(ctx: click.Context, /, target: str, namespace: str, **credentials: str | None) -> None:
    """One transactional store for everything an AI agent keeps about a session."""
    # gRPC's core prints its own lines for failures that we report better. It reads this on import.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    ctx.obj = Settings(target, namespace, Credentials(**credentials))
