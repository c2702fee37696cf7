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
