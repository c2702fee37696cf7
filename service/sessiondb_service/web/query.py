"""The parameters of a page's address. Ids go here, as a path would lose one such as `..`."""

from collections.abc import Mapping, Sequence
from datetime import date

from sessiondb import InvalidArgument
from sessiondb_engine.errors import quote

_MAX_DIGITS = 18


class Query:
    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = values

    def text(self, name: str) -> str:
        return self._values.get(name, "")

    def number(self, name: str) -> int | None:
        if not (text := self.text(name)):
            return None
        if not text.isdecimal() or len(text) > _MAX_DIGITS:
            raise self.wrong(name, "a whole number")
        return int(text)

    def day(self, name: str) -> date | None:
        try:
            return date.fromisoformat(self.text(name)) if self.text(name) else None
        except ValueError:
            raise self.wrong(name, "a day, as in 2026-05-01") from None

    def choice(self, name: str, choices: Sequence[str]) -> str:
        """By default the first."""
        if (text := self.text(name) or choices[0]) not in choices:
            raise self.wrong(name, f"one of {', '.join(choices)}")
        return text

    def but(self, **changes: object) -> dict[str, object]:
        """The parameters of a link to the same page with a difference."""
        return {**self._values, **changes}

    def wrong(self, name: str, expected: str) -> InvalidArgument:
        given = quote(self.text(name))
        return InvalidArgument("INVALID_FIELD", f"{name} is {given}. Give {expected}.", field=name)
