"""Time inside the engine is an integer of nanoseconds since 1970, in UTC."""

import re
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from google.protobuf.timestamp_pb2 import Timestamp

from ..errors import InvalidArgument

Clock = Callable[[], datetime]

NS_PER_SECOND = 1_000_000_000
# Hosts' clocks differ. A stored time that is further ahead comes from a clock since put right.
CLOCK_SKEW_NS = 3600 * NS_PER_SECOND

_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]\d\d:\d\d)", re.ASCII)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_YEAR_1_TO_9999 = range(-62_135_596_800, 253_402_300_800)


def time_source(clock: Clock | None) -> Callable[[], int]:
    if clock is None:
        return time.time_ns
    return lambda: (clock().astimezone(UTC) - _EPOCH) // timedelta(microseconds=1) * 1000


def to_ns(timestamp: Timestamp) -> int:
    return timestamp.seconds * NS_PER_SECOND + timestamp.nanos


def set_time(timestamp: Timestamp, ns: int) -> None:
    timestamp.seconds, timestamp.nanos = divmod(ns, NS_PER_SECOND)


def require_time(timestamp: Timestamp, field: str) -> int:
    if timestamp.seconds not in _YEAR_1_TO_9999 or not 0 <= timestamp.nanos < NS_PER_SECOND:
        raise InvalidArgument(
            "INVALID_FIELD",
            f"{field} is not a time in the years 1 to 9999. Check that it counts seconds.",
            field=field,
        )
    return to_ns(timestamp)


def to_text(ns: int) -> str:
    """RFC 3339 in UTC, in whole seconds."""
    return Timestamp(seconds=ns // NS_PER_SECOND).ToJsonString()


def from_text(text: str) -> Timestamp | None:
    """None unless the text is an RFC 3339 time, and not the zero time of other stores."""
    timestamp = Timestamp()
    try:
        timestamp.FromJsonString(text if _RFC_3339.fullmatch(text) else "")
    except ValueError:
        return None
    return timestamp if timestamp.seconds in _YEAR_1_TO_9999[1:] else None


def stamp(timestamp: Timestamp, given: Any, name: str, now_ns: int) -> None:
    """Takes a time from a field of what the caller gave or, if that is unset, uses now."""
    is_given = given.HasField(name)
    set_time(timestamp, require_time(getattr(given, name), name) if is_given else now_ns)
