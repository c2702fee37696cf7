"""`python -m torture`."""

import importlib
import os
import random
import shutil
import tempfile
import time
from functools import partial
from pathlib import Path

import click

from . import (
    backups,
    damage,
    faults,
    files,
    histories,
    kills,
    limits,
    power,
    requests,
    soak,
    workers,
)
from .disk_calls import restart_with_hook
from .harness import Failure, isolated

# Each with its full size.
_PARTS = {
    "kills": (kills.run, 1000),
    "power": (power.run, 100_000),
    "errors": (power.run_faults, 1000),
    "histories": (histories.run, 600),
    "faults": (faults.run, 20),
    "damage": (damage.run, 1200),
    "requests": (requests.run, 300),
    "files": (files.run, 400),
    "limits": (limits.run, 2),
    "backups": (backups.run, 10),
    "workers": (workers.run, 1000),
    "soak": (soak.run, 600),
}
# Loaded once here, and not by each of a thousand children.
_SERVER_MODULES = (
    "sessiondb._transports.remote",
    "sessiondb._transports.local",
    "sessiondb_service.cli.commands.serve",
    "sessiondb_service.grpc.server",
)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(_PARTS)))
@click.option("--size", type=click.IntRange(1), help="In place of the full size.")
@click.option("--seed", default=1, show_default=True, help="Fixes the inputs, not the timing.")
def main(parts: tuple[str, ...], size: int | None, seed: int) -> None:
    """Try to break sessiondb, by default in every way and at full size. Exits with 1 if it broke.

    \b
    The size counts:
      kills      processes killed
      power      states after a power cut
      errors     steps at which the disk fails, at most
      histories  races of six clients
      faults     repeats of each fault
      damage     spoiled data files
      requests   requests for each RPC
      files      files for each importer
      limits     nothing; 1 leaves out the slow ones
      backups    backups under load
      workers    kills and freezes, two for each task; needs Go and Node
      soak       seconds
    """
    if {"kills", "power", "errors"} & set(parts or _PARTS):
        restart_with_hook()
    for module in _SERVER_MODULES:
        importlib.import_module(module)
    # Options for the user's own store must not reach the servers and commands that run here.
    for name in [name for name in os.environ if name.startswith("SESSIONDB_")]:
        del os.environ[name]
    held = [_run_part(name, size or _PARTS[name][1], seed) for name in parts or _PARTS]
    if not all(held):
        raise click.exceptions.Exit(1)


def _run_part(name: str, size: int, seed: int) -> bool:
    click.echo(f"{name} (size {size:,}, seed {seed})")
    folder = Path(tempfile.mkdtemp(prefix="torture-"))
    started, cpu_before = time.monotonic(), sum(os.times()[:4])
    try:
        # In a fork, or a server would inherit the heap of the parts before and count it as its own.
        figures = isolated(partial(_PARTS[name][0], folder, size, random.Random(seed)), None)
    except Failure as failure:
        click.echo(f"  FAILED: {failure}\n  Its files are in {folder}")
        return False
    shutil.rmtree(folder)
    for label, figure in figures.items():
        click.echo(f"  {label}: {figure:,}" if isinstance(figure, int) else f"  {label}: {figure}")
    seconds, cpu_seconds = time.monotonic() - started, sum(os.times()[:4]) - cpu_before
    click.echo(f"  passed in {seconds:.0f} s, using {cpu_seconds:.0f} s of CPU")
    return True


if __name__ == "__main__":
    main()
