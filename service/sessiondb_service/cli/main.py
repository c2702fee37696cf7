"""The command group, and how its errors reach the user."""

import io
import os
import signal
import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

import sessiondb
from sessiondb._transports.credentials import Credentials

from ..presentation.safe_text import safe
from . import commands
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

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # Not every locale has every character.
        try:
            return super().invoke(ctx)
        except sessiondb.Error as error:
            raise click.ClickException(safe(str(error))) from None
        except click.ClickException as error:
            if (message := error.format_message()) == safe(message):
                raise
            if isinstance(error, click.UsageError):
                raise click.UsageError(safe(message), error.ctx) from None
            raise click.ClickException(safe(message)) from None
        except BrokenPipeError:
            # Or Python would complain as it flushed the rest on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(128 + signal.SIGPIPE)


@click.group(cls=_Group)
@option(
    "--db",
    "target",
    metavar="TARGET",
    default=default_target,
    help="A folder, unix:PATH, grpc://HOST:PORT or grpcs://HOST:PORT. By default a folder in your "
    "user data.",
)
@option("--namespace", metavar="NAME", default="default", help="A separate world within the store.")
@option(
    "--token",
    metavar="SECRET",
    help="A token for a server. Prefer the variable: other users can see a command's arguments.",
)
@option("--ca", metavar="FILE", help="The authorities to trust for grpcs://, as PEM.")
@option("--client-cert", metavar="FILE", help="This client's certificate for mutual TLS, as PEM.")
@option("--client-key", metavar="FILE", help="Its key, unless that is in the same file.")
@click.version_option(package_name="sessiondb")
@click.pass_context
def main(ctx: click.Context, /, target: str, namespace: str, **credentials: str | None) -> None:
    """One transactional store for everything an AI agent keeps about a session."""
    # gRPC's core prints its own lines for failures that we report better. It reads this on import.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    ctx.obj = Settings(target, namespace, Credentials(**credentials))
