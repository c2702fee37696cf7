"""`sessiondb serve`."""

import asyncio
import dataclasses
import importlib
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import sessiondb
from sessiondb_common.addresses import Address, TcpAddress, parse_address
from sessiondb_common.targets import parse_target
from sessiondb_engine.storage.lmdb.failures import NO_ROOM

from ...grpc.logs import start_logging
from ...grpc.options import ServerOptions
from ..backup_options import backup_location, backup_options
from ..output.streams import discard_output
from ..redaction_option import PARTS, policy_of
from ..settings import F, Settings, option

if TYPE_CHECKING:
    from sessiondb_engine.engine import Engine

    from ...grpc.certificates import Certificates

# The writer gives up the GIL at each storage call, and by default waits 5 ms to get it back.
_SWITCH_INTERVAL_SECONDS = 0.0005

logger = logging.getLogger("sessiondb")


def _limit(flag: str, default: int, text: str) -> Callable[[F], F]:
    return option(
        flag, type=click.IntRange(min=1), metavar="N", default=default, show_default=True, help=text
    )


@click.command()
@option(
    "--listen",
    metavar="ADDRESS",
    help="unix:PATH or HOST:PORT. By default a private socket in the store's folder.",
)
@option("--tls-cert", metavar="FILE", help="Serve TLS with this chain of certificates, as PEM.")
@option("--tls-key", metavar="FILE", help="Its key, unless that is in the same file.")
@option(
    "--tls-client-ca",
    metavar="FILE",
    help="Mutual TLS: take only clients with a certificate from these authorities.",
)
@option("--require-token", is_flag=True, help="Refuse calls that have no token.")
@option("--allow-insecure", is_flag=True, help="Listen beyond loopback without TLS or credentials.")
@option(
    "--hooks",
    metavar="MODULE",
    multiple=True,
    help="A module or .py file whose register(db) adds transactional hooks for every namespace.",
)
@option(
    "--prices",
    metavar="FILE|genai-prices",
    multiple=True,
    help="Price calls that come with no cost, from a JSON table or from that package. "
    "Repeat it to try several in order.",
)
@option(
    "--redact",
    type=PARTS,
    multiple=True,
    help="Blank this part of the live state in every answer. Repeat it for each part.",
)
@_limit("--max-calls", ServerOptions.max_calls, "Calls in flight, apart from watches and waits.")
@_limit("--max-watches", ServerOptions.max_watches, "Open watches and waits.")
@_limit("--max-request-mib", ServerOptions.max_request_mib, "MiB of all requests in flight.")
@option(
    "--drain-seconds",
    type=click.IntRange(min=0, max=3_600),
    metavar="N",
    default=ServerOptions.drain_seconds,
    show_default=True,
    help="How long calls in flight get to finish after SIGTERM.",
)
@option(
    "--exit-with-stdin",
    is_flag=True,
    help="Stop when standard input ends, as a pipe does when the program that holds it dies.",
)
@backup_options
@option("--metrics", metavar="HOST:PORT", help="Serve Prometheus metrics here, over HTTP.")
@option(
    "--log-level",
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
    default="info",
    show_default=True,
    help="At debug, every call is logged.",
)
@option(
    "--log-format",
    type=click.Choice(["json", "text"], case_sensitive=False),
    help="By default text on a terminal, and otherwise JSON.",
)
@click.pass_obj
def serve(
    settings: Settings,
    /,
    listen: str | None,
    hooks: tuple[str, ...],
    prices: tuple[str, ...],
    redact: tuple[str, ...],
    exit_with_stdin: bool,
    backup_to: str | None,
    backup_interval_seconds: int,
    backup_keep: int,
    restore_if_empty: bool,
    metrics: str | None,
    log_level: str,
    log_format: str | None,
    **plain_options: Any,
) -> None:
    """Serve the store over gRPC until interrupted.

    It also sweeps the live states. SIGHUP makes it read its certificates again.
    """
    import uvloop

    from sessiondb._hosting import host_client
    from sessiondb._transfer import read_prices
    from sessiondb_engine.domains.costs.prices import Pricer
    from sessiondb_engine.engine import open_engine

    from ...backup_schedule import BackupSchedule, prepare_folder
    from ...grpc.certificates import reload_at_sighup
    from ...grpc.server import secure
    from ...grpc.sockets import default_socket

    store = parse_target(settings.target)
    if isinstance(store, tuple):
        raise click.UsageError(
            "To serve, --db must be a folder or a database. The address goes in --listen."
        )
    options = ServerOptions(
        redact=policy_of(redact), metrics=_metrics_address(metrics), **plain_options
    )
    if listen is not None:
        address = parse_address(listen)
    elif isinstance(store, Path):
        address = default_socket(store)
    else:
        raise click.UsageError("A database has no folder for a socket. Give --listen ADDRESS.")
    certificates = secure(address, options)  # A mistake is refused before a store is made.
    backups = backup_location(backup_to, store, restore_if_empty)
    pricer = Pricer([read_prices(name) for name in prices])
    start_logging(log_level, log_format)
    reload_at_sighup(certificates)
    registrations = [_load_hooks(name) for name in hooks]

    if backups and isinstance(store, Path):
        prepare_folder(store, backups, restore_if_empty)
    sys.setswitchinterval(_SWITCH_INTERVAL_SECONDS)
    engine = open_engine(store)
    engine.hooks.price = pricer.price if pricer else None
    with host_client(engine, settings.namespace) as db:
        for register in registrations:
            register(db)
        _warn_of_gaps(db, address, options)
        schedule = None
        if backups:
            schedule = BackupSchedule(engine, backups, backup_interval_seconds, backup_keep)
            options = dataclasses.replace(options, backups=schedule)
        with schedule.running() if schedule else nullcontext():
            uvloop.run(  # Each call takes several turns of the loop, and its turns cost less.
                _serve_until_signalled(engine, address, options, certificates, exit_with_stdin)
            )
            if schedule:  # A second signal, as --exit-with-stdin sends, must spare the last backup.
                signal.signal(signal.SIGTERM, signal.SIG_IGN)
    logger.info("Stopped")


async def _serve_until_signalled(
    engine: "Engine",
    address: Address,
    options: ServerOptions,
    certificates: "Certificates | None",
    exit_with_stdin: bool,
) -> None:
    from ...grpc.server import serving
    from ...grpc.sweeper import sweeping

    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    if exit_with_stdin:
        threading.Thread(target=_stop_with_stdin, name="sessiondb-stdin", daemon=True).start()
    async with serving(engine, address, options, certificates) as bound:
        with sweeping(engine):
            _announce(bound.target)
            logger.info("Started", extra={"facts": {"address": bound.target}})
            await stop.wait()
            logger.info("Draining")


def _announce(target: str) -> None:
    """The output may go to the store's own full disk, and a server is needed to delete."""
    try:
        click.echo(f"Serving on {target}")
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        discard_output()


def _stop_with_stdin() -> None:
    with suppress(OSError):
        while os.read(0, 4096):
            pass
    os.kill(os.getpid(), signal.SIGTERM)


def _metrics_address(text: str | None) -> TcpAddress | None:
    if text is None:
        return None
    address = None
    with suppress(sessiondb.InvalidArgument):  # Its advice is about targets.
        address = None if "://" in text else parse_address(text)
    if not isinstance(address, TcpAddress):
        raise click.BadParameter("give HOST:PORT, such as 127.0.0.1:9090.", param_hint="--metrics")
    return address


def _warn_of_gaps(db: sessiondb.Client, address: Address, options: ServerOptions) -> None:
    has_tokens = any(True for _ in db.list_tokens(page_size=1))
    if options.require_token and not has_tokens:
        logger.warning("Every call is refused until `sessiondb token create` makes a token")
    if has_tokens and not options.require_token:
        logger.warning("The store has tokens, but without --require-token a caller needs none")
    if not address.is_local and not (options.tls_cert and options.asks_for_credentials):
        logger.warning("Listening beyond loopback without TLS or without credentials")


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
