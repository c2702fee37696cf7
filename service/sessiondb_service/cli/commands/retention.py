"""`sessiondb retention`."""

from typing import Any

import click

from ...presentation.wording import counted
from ..output.json_output import json_option, print_json
from ..output.terminal import say
from ..settings import Settings
from ..time_options import parse_duration


def _parse_seconds(_: click.Context, __: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    if text.lower() == "forever":
        return 0.0
    if text.endswith("m"):  # Months taken for minutes would delete nearly every session.
        raise click.BadParameter(
            f"{text!r} could be minutes or months. Write it in other units, such as 600s or 180d."
        )
    if duration := parse_duration(text):
        return duration.total_seconds()
    raise click.BadParameter(f"{text!r} is not a retention. Write it as 12h, 30d, 8w or forever.")


@click.command()
@click.argument("seconds", metavar="[TIME]", required=False, callback=_parse_seconds)
@click.option("--lock/--unlock", default=None, help="Whether only an admin may change it.")
@json_option
@click.pass_obj
def retention(settings: Settings, seconds: float | None, lock: bool | None, as_json: bool) -> None:
    """Show or set how long idle sessions are kept.

    TIME is such as 12h, 30d or 8w, or `forever`. Unpinned sessions that have not been written for
    that long are deleted.
    """
    given = {"session_retention_seconds": seconds, "retention_locked": lock}
    changes: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    with settings.changing() if changes else settings.reading() as db:
        stored = db.update_settings(**changes) if changes else db.get_settings()
    if as_json:
        print_json({name: getattr(stored, name) for name in given})
        return
    who = "Only an admin" if stored.retention_locked else "Any writer"
    say(f"Sessions are kept {_in_words(stored.session_retention_seconds)}. {who} can change that.")


def _in_words(seconds: float) -> str:
    if not seconds:
        return "for ever"
    units = (("day", 86_400), ("hour", 3_600), ("minute", 60))
    whole = (counted(int(seconds // size), unit) for unit, size in units if not seconds % size)
    return f"until they have been idle for {next(whole, f'{seconds:,g} s')}"
