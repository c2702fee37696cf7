"""Remembers what was worked out from some content, without keeping the content."""

from typing import TypeVar

T = TypeVar("T")

_MOST_REMEMBERED = 50_000


class Memo(dict[int, T]):
    """Its keys are hashes, so nothing in it goes out of date. When it is full, it begins again."""

    def keep(self, key: int, value: T) -> T:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        self[key] = value
        return value
