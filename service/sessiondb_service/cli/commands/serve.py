"""`sessiondb serve`."""

import asyncio
import importlib
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

import sessiondb
from sessiondb._transports.addresses import Address, parse_address
from sessiondb._transports.base import DEFAULT_TIMEOUT_SECONDS
from sessiondb._transports.targets import parse_target
from sessiondb.types import RedactionPolicy

from ..settings import Settings

if TYPE_CHECKING:
    from sessiondb_engine.engine import Engine

# The writer gives up the GIL at each storage call, and by default waits 5 ms to get it back.
_SWITCH_INTERVAL_SECONDS = 0.0005
_REDACTABLE = {name.replace("_", "-"): name for name in RedactionPolicy.DESCRIPTOR.fields_by_name}


@click.command()
@click.option(
    "--listen",
    metavar="ADDRESS",
    help="unix:PATH, or HOST:PORT on loopback. By default a private socket in the store's folder.",
)
@click.option(
    "--hooks",
    "hook_modules",
    metavar="MODULE",
    multiple=True,
    help="A module or .py file whose register(db) adds transactional hooks for every namespace.",
)
@click.option(
    "--redact",
    "redacted",
    type=click.Choice([*_REDACTABLE, "all"]),
    multiple=True,
    help="Blank this part of the live state in every answer. Repeat it for each part.",
)
@click.pass_obj
def serve(
    settings: Settings, listen: str | None, hook_modules: tuple[str, ...], redacted: tuple[str, ...]
) -> None:
    """Serve the store over gRPC until interrupted, and sweep its live states."""
    from sessiondb._transports.local import LocalTransport
    from sessiondb_engine.engine import open_engine

    from ...grpc.sockets import default_socket

    store = parse_target(settings.target)
    if not isinstance(store, Path):
        raise click.UsageError("To serve, --db must be a folder. The address goes in --listen.")
    address = None if listen is None else parse_address(listen)
    registrations = [_load_hooks(name) for name in hook_modules]
    policy = RedactionPolicy(
        **{name: flag in redacted or "all" in redacted for flag, name in _REDACTABLE.items()}
    )

    sys.setswitchinterval(_SWITCH_INTERVAL_SECONDS)
    transport = LocalTransport(open_engine(store), settings.namespace, DEFAULT_TIMEOUT_SECONDS)
    transport.hook_namespace = None
    with sessiondb.Client(transport) as db:
        for register in registrations:
            register(db)
        address = address or default_socket(store)
        asyncio.run(_serve_until_signalled(transport.engine, address, policy))


async def _serve_until_signalled(
    engine: "Engine", address: Address, policy: RedactionPolicy
) -> None:
    from ...grpc.server import serving
    from ...grpc.sweeper import sweeping

    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with serving(engine, address, policy) as bound:
        with sweeping(engine):
            click.echo(f"Serving on {bound.target}")
            await stop.wait()


def _load_hooks(name: str) -> Callable[[sessiondb.Client], object]:
    folder, module_name = Path.cwd(), name
    if name.endswith(".py"):
        folder, module_name = Path(name).absolute().parent, Path(name).stem
    sys.path.insert(0, os.fspath(folder))
    try:
        module = importlib.import_module(module_name)
    except ImportError as error:
        raise click.BadParameter(f"cannot import {name}: {error}", param_hint="--hooks") from None
    register: Callable[[sessiondb.Client], object] | None = getattr(module, "register", None)
    if not callable(register):
        raise click.BadParameter(f"{name} has no function register(db).", param_hint="--hooks")
    return register
