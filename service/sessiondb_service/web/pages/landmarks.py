"""Where a transcript was compacted or forked."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import sessiondb
from sessiondb.types import MESSAGE_KIND_SUMMARY, Compaction, Message, Session

from ..query import Query
from .window import View

_COMPACTIONS_SHOWN = 100


class ForkPoint(NamedTuple):
    fork: Session
    # The last message that the fork shares with its parent, and its seq in each, if it is known.
    message_id: str
    seq: int | None
    parent_seq: int | None


class Landmarks:
    def __init__(
        self, db: sessiondb.Client, session: Session, relatives: Iterable[Session], query: Query
    ) -> None:
        listing = db.list_compactions(session.id, page_size=_COMPACTIONS_SHOWN + 1)
        newest = list(islice(listing, _COMPACTIONS_SHOWN + 1))
        self.has_older_compactions = len(newest) > _COMPACTIONS_SHOWN
        known = {each.summary_seq: each for each in newest[:_COMPACTIONS_SHOWN]}
        # Those that the address names come with their text, however old they are.
        followed = query.number("compaction")
        for seq in filter(None, {followed, query.number("at")}):
            named = db.list_compactions(session.id, summary_seq=seq)
            known |= {each.summary_seq: each for each in named}
        self.compactions = [known[seq] for seq in sorted(known)]
        self.followed = self.written_by(followed or 0)
        # Those whose replaced messages are in this log, each after the seqs that these lie among.
        self._here = [
            (range(each.replaced[0].first_seq, each.replaced[-1].last_seq + 1), each)
            for each in sorted(self.compactions, key=lambda each: each is not self.followed)
            if each.session_id == session.id and each.replaced
        ]

        own = _fork_point(db, session)
        self.fork_seq = own and own.seq
        children = (each for each in relatives if each.parent_session_id == session.id)
        self.forks_by_message: defaultdict[str, list[ForkPoint]] = defaultdict(list)
        for point in filter(None, (own, *(_fork_point(db, each) for each in children))):
            self.forks_by_message[point.message_id].append(point)

    def written_by(self, seq: int) -> Compaction | None:
        """The compaction that has this message as a summary."""
        return next(
            (e for e in self.compactions if e.summary_seq <= seq <= e.last_written_seq), None
        )

    def replaced_by(self, seq: int) -> Compaction | None:
        spanning = (each for seqs, each in self._here if seq in seqs)
        return next((each for each in spanning if first_replaced(each, seq) == seq), None)

    def summaries_after(self, seq: int) -> list[Message]:
        """Stand-ins for the summaries whose last replaced message this is."""
        return [
            Message(
                seq=each.summary_seq,
                kind=MESSAGE_KIND_SUMMARY,
                content=each.summary,
                timestamp=each.timestamp,
            )
            for seqs, each in self._here
            # An imported summary is in the log itself, next to what it replaced.
            if seqs[-1] == seq and not each.is_in_log
        ]


def first_replaced(compaction: Compaction, seq: int) -> int | None:
    """The first message that it replaced from this one on."""
    runs = compaction.replaced
    index = bisect_left(runs, seq, key=lambda run: run.last_seq)
    return max(seq, runs[index].first_seq) if index < len(runs) else None


def _fork_point(db: sessiondb.Client, fork: Session) -> ForkPoint | None:
    if not fork.parent_session_id:
        return None
    with suppress(sessiondb.NotFound):
        log = View(db, fork.id, "log")
        if message_id := fork.forked_from_message_id:
            found = log.read(1, offset=max(0, fork.forked_from_index))
            seq = next((each.seq for each in found if each.id == message_id), None)
            return ForkPoint(fork, message_id, seq, seq)
        if count := _count_copied(db, log, fork.parent_session_id):
            for last in log.read(1, offset=count - 1):
                twin = View(db, fork.parent_session_id, "log").read(1, offset=count - 1)
                parent_seq = next((each.seq for each in twin if each.id == last.id), None)
                return ForkPoint(fork, last.id, last.seq, parent_seq)
    return None


def _count_copied(db: sessiondb.Client, log: View, parent_id: str) -> int:
    """An imported fork names no message, but begins with copies of its parent's, ids and all."""

    def is_own(position: int) -> bool:
        ids = [each.id for each in log.read(1, offset=position)]
        return not db.find_message_ids(parent_id, ids).message_ids

    return bisect_left(range(log.stop()), True, key=is_own)
