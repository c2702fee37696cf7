"""Times and durations on the command line."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

_DURATION = re.compile(r"(\d{1,9}) ?([smhdw])")
_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_DAYS_AGO = {"today": 0, "yesterday": 1}
_FORMS = "2026-05-01, 2026-05-01T09:30, today, yesterday, or a time ago such as 30m, 12h, 7d or 2w"


def time_range_options(command: F) -> F:
    """Gives the command `since` (included) and `until` (not included), each a datetime or None."""
    since = click.option(
        "--since", metavar="TIME", callback=_parse, help=f"From this local time on: {_FORMS}."
    )
    until = click.option(
        "--until", metavar="TIME", callback=_parse, help="Before this time, or to this day's end."
    )
    return since(until(command))


def parse_duration(text: str) -> timedelta | None:
    """None unless the text is such as 90s, 30m, 12h, 7d or 2w."""
    match = _DURATION.fullmatch(text)
    try:
        return timedelta(**{_UNITS[match[2]]: int(match[1])}) if match else None
    except OverflowError:
        return None


def _parse(context: click.Context, option: click.Parameter, text: str | None) -> datetime | None:
    if text is None:
        return None
    try:
        moment = _moment(text.strip(), is_end=option.name == "until").astimezone(UTC)
    except (ValueError, OverflowError):
        raise click.BadParameter(f"{text!r} is not a time. Write it as {_FORMS}.") from None
    times = {**context.params, option.name: moment}
    since, until = times.get("since"), times.get("until")
    if isinstance(since, datetime) and isinstance(until, datetime) and since > until:
        raise click.UsageError("--since is later than --until. Swap them.")
    return moment


def _moment(text: str, is_end: bool) -> datetime:
    if (ago := parse_duration(text)) is not None:
        return datetime.now(UTC) - ago
    if text.lower() in _DAYS_AGO:
        day = date.today() - timedelta(days=_DAYS_AGO[text.lower()])
    else:
        try:
            day = date.fromisoformat(text)
        except ValueError:
            return datetime.fromisoformat(text)
    return datetime.combine(day + timedelta(days=is_end), time())
