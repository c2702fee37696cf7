"""The command group, and how its errors reach the user."""

import io
import os
import signal
import sys
from typing import Any

import click

import sessiondb

from .call import call
from .check import check
from .cost import cost
from .import_files import import_files
from .list_sessions import list_sessions
from .output.safe_text import safe
from .savings import savings
from .serve import serve
from .settings import Settings, default_target
from .show import show
from .stats import stats


class _Group(click.Group):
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


@click.group(
    cls=_Group,
    commands=[call, check, cost, savings, import_files, list_sessions, serve, show, stats],
)
@click.option(
    "--db",
    "target",
    metavar="TARGET",
    envvar="SESSIONDB_DB",
    show_envvar=True,
    default=default_target,
    help="A folder, unix:PATH or grpc://HOST:PORT. By default a folder in your user data.",
)
@click.option(
    "--namespace",
    metavar="NAME",
    envvar="SESSIONDB_NAMESPACE",
    show_envvar=True,
    default="default",
    help="A separate world within the store.",
)
@click.version_option(package_name="sessiondb")
@click.pass_context
def main(context: click.Context, target: str, namespace: str) -> None:
    """One transactional store for everything an AI agent keeps about a session."""
    context.obj = Settings(target, namespace)
