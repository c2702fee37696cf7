"""`sessiondb ui`."""

import socket
from importlib.util import find_spec

import click

import sessiondb
from sessiondb_common.addresses import TcpAddress, parse_address

from ..output.terminal import note
from ..settings import Settings

_EXTRA = ("jinja2", "starlette", "uvicorn")


def _parse_listen(_: click.Context, __: click.Parameter, text: str) -> TcpAddress:
    try:
        address = parse_address(f"127.0.0.1:{text}" if text.isdecimal() else text)
    except sessiondb.InvalidArgument:
        address = None
    if not isinstance(address, TcpAddress):
        raise click.BadParameter(f"{text!r} is not PORT or HOST:PORT, as in 127.0.0.1:8400.")
    return address


@click.command()
@click.option(
    "--listen",
    "address",
    metavar="[HOST:]PORT",
    default="0",
    callback=_parse_listen,
    help="By default a free port on 127.0.0.1.",
)
@click.pass_obj
def ui(settings: Settings, address: TcpAddress) -> None:
    """Serve a read-only web page of agents, sessions and costs.

    It runs until interrupted. The address that it prints holds a token, which is new each time.
    Whoever has that address and can reach the port can read the whole namespace.
    """
    if missing := [name for name in _EXTRA if find_spec(name) is None]:
        raise click.ClickException(
            f"The web page needs the ui extra, which is not installed ({', '.join(missing)}). "
            "In sessiondb's source folder, run: pip install '.[ui]'"
        )
    from ...web.app import make_app
    from ...web.guard import Guard
    from ...web.server import serve_until_signalled

    with settings.following() as db:
        db.get_stats()  # A server that cannot be reached is an error now, not at the first page.
        with _listen(address) as listener:
            guard = Guard(address.host)
            app = make_app(db, guard, settings.target, settings.namespace)
            if not address.is_local:
                note(
                    "Other machines can reach this address, and nothing is encrypted, the token "
                    "included. An SSH tunnel to the default address is safer."
                )
            banner = f"Open {guard.address(listener.getsockname()[1])}"
            serve_until_signalled(app, listener, lambda: click.echo(banner))


def _listen(address: TcpAddress) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server((address.host.strip("[]"), address.port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise click.ClickException(
            f"Cannot listen on {address.host}:{address.port}: {cause}. "
            "Choose another address, or leave out --listen for a free port."
        ) from None
