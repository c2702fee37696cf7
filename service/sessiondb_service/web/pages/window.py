"""The part of a transcript that one page shows."""

from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

import sessiondb
from sessiondb.types import Message, Session

from ..query import Query

WINDOW = 200
# A page that is open grows as messages arrive, so that nothing leaves from under its reader.
GROWN_WINDOW = 400
_SHOWN_BEFORE_A_HIT = 20
# Each names a message by its seq. The first that an address has decides.
_PLACES = ("from", "at", "after", "before")


@dataclass(frozen=True)
class Window:
    view: str
    messages: list[Message]
    # The position of the first message, and the length of the whole view.
    start: int
    length: int

    @property
    def stop(self) -> int:
        return self.start + len(self.messages)

    @property
    def has_later(self) -> bool:
        return self.stop < self.length


class View:
    """Read by position, as a compaction leaves seqs out of order, in a fork's log too."""

    def __init__(self, db: sessiondb.Client, session_id: str, name: str) -> None:
        self._db = db
        self._session_id = session_id
        self.name = name

    def read(self, count: int, **where: Any) -> list[Message]:
        return list(islice(self._list(count, where), count))

    def position(self, **where: Any) -> int | None:
        """Of the first message that would be listed."""
        page = next(self._list(1, where).pages())
        return page.first_index if page.messages else None

    def stop(self, **where: Any) -> int:
        """The position after the last message that would be listed."""
        last = self.position(last=1, **where)
        return 0 if last is None else last + 1

    def _list(self, count: int, where: dict[str, Any]) -> Any:
        options = {"view": self.name, "page_size": count, **where}
        return self._db.list_messages(self._session_id, **options)


def read_window(db: sessiondb.Client, session: Session, query: Query) -> Window:
    """A place that has left the live view is shown in the log."""
    view = View(db, session.id, query.choice("view", ("live", "log")))
    seqs = ((name, query.number(name)) for name in _PLACES)
    place, seq = next(((name, seq) for name, seq in seqs if seq is not None), ("", 0))
    position = view.position(first_seq=seq) if place else None
    if place and position is None:
        log = View(db, session.id, "log")
        if (position := _position_in_log(db, session.id, log, seq)) is not None:
            view = log
    length = session.message_count if view.name == "live" else view.stop()

    start, size = query.number("start"), WINDOW
    if place == "before":
        stop = view.stop(before_seq=seq) if position is None else position
        start, size = max(0, stop - WINDOW), min(stop, WINDOW) or WINDOW
    elif place == "after":
        start = view.position(after_seq=seq) if position is None else position + 1
    elif place == "from" and position is not None:
        start, size = position, GROWN_WINDOW
    elif position is not None:
        start = max(0, position - _SHOWN_BEFORE_A_HIT)
    if start is None or start >= length:
        start = max(0, length - WINDOW)
    messages = view.read(size, offset=start)
    return Window(view.name, messages, start, max(length, start + len(messages)))


def _position_in_log(db: sessiondb.Client, session_id: str, log: View, seq: int) -> int | None:
    """A summary that is not in the log is shown after the last message that it replaced."""
    if (position := log.position(first_seq=seq)) is None:
        for compaction in db.list_compactions(session_id, summary_seq=seq):
            if compaction.replaced:
                return log.position(first_seq=compaction.replaced[-1].last_seq)
    return position


def no_longer_live(db: sessiondb.Client, session_id: str, messages: list[Message]) -> set[int]:
    """The seqs of those of these messages of the log that are not in the live view."""
    if not messages:
        return set()
    live = View(db, session_id, "live")
    nearby = live.read(GROWN_WINDOW, before_seq=messages[-1].seq + 1, last=GROWN_WINDOW)
    present, absent = {message.seq for message in nearby}, set()
    for is_present, run in groupby((each.seq for each in messages), present.__contains__):
        seqs = list(run)
        # A replacement puts new messages among much older ones, far from their neighbours here.
        if not is_present and live.position(first_seq=seqs[0]) is None:
            absent.update(seqs)
    return absent
