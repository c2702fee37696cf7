"""Remembers what was worked out from some content, without keeping the content."""

from typing import TypeVar

T = TypeVar("T")

_MOST_REMEMBERED = 50_000


class Memo(dict[int, T]):
    """Its keys are hashes, so nothing goes out of date. When it is full, the older half goes."""

    def keep(self, key: int, value: T) -> T:
        if len(self) >= _MOST_REMEMBERED:
            for old in list(self)[: _MOST_REMEMBERED // 2]:
                self.pop(old, None)  # Another thread may be doing the same.
        self[key] = value
        return value
