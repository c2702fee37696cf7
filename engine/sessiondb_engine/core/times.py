"""Time inside the engine is an integer of nanoseconds since 1970, in UTC."""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from google.protobuf.timestamp_pb2 import Timestamp

from ..errors import InvalidArgument

Clock = Callable[[], datetime]

NS_PER_SECOND = 1_000_000_000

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
