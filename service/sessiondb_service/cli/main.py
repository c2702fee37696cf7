"""The command group, and how its errors reach the user."""

from typing import Any

import click
import platformdirs

import sessiondb

from .serve import serve
from .settings import Settings


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except sessiondb.Error as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Group, commands=[serve])
@click.option(
    "--db",
    "target",
    metavar="TARGET",
    envvar="SESSIONDB_DB",
    show_envvar=True,
    default=lambda: platformdirs.user_data_dir("sessiondb"),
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
