"""The filter that a request's `since` and `until` make."""

from typing import Any

from .times import require_time

# Past either end of the years 1 to 9999.
_ALL_TIME = range(-(2**68), 2**68)


def time_range(request: Any) -> range:
    """In nanoseconds. It includes `since`, and leaves out `until`."""
    start, stop = (
        require_time(getattr(request, name), name) if request.HasField(name) else default
        for name, default in (("since", _ALL_TIME.start), ("until", _ALL_TIME.stop))
    )
    return range(start, stop)
