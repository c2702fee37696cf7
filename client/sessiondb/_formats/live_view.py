"""Which of a session's messages are still in play, as far as its file has been read."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, takewhile

from sessiondb_engine.providers.json_values import fingerprint

from .findings import Rewind, SessionDraft


class LiveView:
    def __init__(self, session: SessionDraft) -> None:
        self._session = session
        self._ids: dict[str, None] = {}
        self._withdrawn: set[str] = set()
        self._rewind_count = 0

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def add(self, message_id: str) -> None:
        """A line that is written again does not bring its message back."""
        if message_id not in self._withdrawn:
            self._ids[message_id] = None

    def since(self, message_id: str) -> list[str]:
        """That message and all that follow it, or nothing if it is not in play."""
        return list(dropwhile(lambda each: each != message_id, self._ids))

    def become(self, line: int, wanted: Sequence[str]) -> Iterator[Rewind]:
        """Leaves exactly these in play, in this order."""
        staying = set(wanted)
        pairs = zip((each for each in self._ids if each in staying), wanted, strict=False)
        in_place = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        leaving = [each for each in self._ids if each not in staying]
        return self.rewind(line, leaving, wanted[in_place:])

    def rewind(
        self, line: int, withdrawn: Iterable[str], ending: Sequence[str] = ()
    ) -> Iterator[Rewind]:
        """Takes messages out of play, and then puts those of `ending` last, in that order."""
        leaving = tuple(each for each in withdrawn if each in self._ids)
        if leaving or ending:
            for each in (*leaving, *ending):
                self._ids.pop(each, None)
            self._withdrawn.update(leaving)
            self._ids.update(dict.fromkeys(ending))
            self._rewind_count += 1
            name = fingerprint(self._rewind_count, leaving, list(ending))
            yield Rewind(self._session, line, name, leaving, tuple(ending))
