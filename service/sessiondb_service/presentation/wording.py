"""Numbers and times, as people read them."""

from contextlib import suppress
from datetime import UTC

from google.protobuf.timestamp_pb2 import Timestamp


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def local_time(timestamp: Timestamp) -> str:
    """As in `2026-05-01 09:00`."""
    moment = timestamp.ToDatetime(UTC)
    with suppress(OverflowError, ValueError):  # The first or last day of the calendar.
        moment = moment.astimezone()
    return f"{moment.date()} {moment:%H:%M}"


def short_count(count: int) -> str:
    if count >= 999_500:
        return f"{count / 1e6:,.1f}M"
    return f"{count / 1e3:.0f}k" if count >= 1_000 else str(count)


def short_age(seconds: float) -> str:
    for unit, size in (("d", 86_400), ("h", 3_600), ("m", 60)):
        if seconds >= size:
            return f"{seconds // size:.0f}{unit}"
    return f"{max(0, int(seconds))}s"
