"""`sessiondb quota`."""

import re
from decimal import Decimal

import click

from ..output.json_output import json_option, print_json
from ..output.terminal import note, say
from ..settings import Settings

_SIZE = re.compile(r"(\d{1,19}(?:\.\d{1,9})?) ?(?:([kmgt])(i?))?b?", re.IGNORECASE | re.ASCII)


def _parse_size(context: click.Context, argument: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    if text.lower() == "none":
        return 0
    if match := _SIZE.fullmatch(text):
        power = " kmgt".index((match[2] or " ").lower())
        size_bytes = int(Decimal(match[1]) * (1024 if match[3] else 1000) ** power)
        if 0 < size_bytes < 2**63:
            return size_bytes
    raise click.BadParameter(f"{text!r} is not a quota. Write it as 500MB, 1.5GiB or none.")


@click.command()
@click.argument("max_bytes", metavar="[SIZE]", required=False, callback=_parse_size)
@json_option
@click.pass_obj
def quota(settings: Settings, max_bytes: int | None, as_json: bool) -> None:
    """Show or set how much the namespace may hold.

    SIZE is such as 500MB or 1.5GiB, or `none` to lift the quota.
    """
    with settings.reading() if max_bytes is None else settings.changing() as db:
        stats = db.measure_stats() if max_bytes is None else db.set_quota(max_bytes)
    size, limit = stats.size_bytes, stats.max_bytes
    if as_json:
        print_json({"size_bytes": size, "max_bytes": limit or None})
        return
    held = f"Namespace {settings.namespace} holds {size:,} bytes"
    if not limit:
        say(f"{held}, and has no quota.")
        return
    say(f"{held}, {size / limit:.0%} of its quota of {limit:,}.")
    if size >= limit:
        note("Writes that would grow it are refused.")
