"""A cursor is a revision, marked with the store, the namespace and the history that it is good for.

A store that has lost its latest commits gives their revisions out again, to other events. Every
event is stored with a random stamp, and a cursor carries the stamp of the last event before it. So
a cursor is refused exactly when that event is gone, however the store was rewound. Events of format
1 have no stamp.
"""

import hashlib
import re

from sessiondb_engine.core.epochs import store_secret
from sessiondb_engine.core.layout import Counter
from sessiondb_engine.core.txn import EVENTS, ReadTxn, WriteTxn
from sessiondb_engine.errors import InvalidArgument, OutOfRange, quote
from sessiondb_proto.v1.feed_pb2 import Event

_CURSOR = re.compile(r"([0-9a-f]{12})-(?:([0-9a-f]{8})-)?([0-9]{1,19})")
# Set in the stored number of a stamp, so that 0 can stand for none.
_HAS_STAMP = 1 << 32


class Cursors:
    def __init__(self, txn: ReadTxn) -> None:
        self._txn = txn
        key = store_secret(txn)
        self.mark = hashlib.blake2b(txn.namespace.encode(), digest_size=6, key=key).hexdigest()
        self.latest = txn.counter(Counter.REVISION)
        self.trimmed = txn.counter(Counter.TRIMMED_REVISION)
        self._stamps = {0: ""}

    def at(self, revision: int) -> str:
        stamp = self.stamp_at(revision)
        return f"{self.mark}-{stamp}-{revision}" if stamp else f"{self.mark}-{revision}"

    def fill_in(self, event: Event, revision: int) -> None:
        """Gives an event, as it was stored, its revision and its cursor."""
        self._stamps[revision] = event.cursor
        event.revision, event.cursor = revision, self.at(revision)

    def stamp_at(self, revision: int) -> str:
        """Empty if the event has none, or was trimmed long ago."""
        if revision not in self._stamps:
            stamp = ""
            if revision > self.trimmed:
                stamp = self._txn.follow(EVENTS, EVENTS.key(revision)).cursor
            elif revision == self.trimmed and (kept := self._txn.counter(Counter.TRIMMED_STAMP)):
                stamp = f"{kept ^ _HAS_STAMP:08x}"
            self._stamps[revision] = stamp
        return self._stamps[revision]

    def has_had(self, revision: int, stamp: str) -> bool:
        """Whether this history led through that event, as far as can still be told."""
        if revision < self.trimmed:
            return True
        return revision <= self.latest and stamp == self.stamp_at(revision)

    def revision_of(self, cursor: str) -> int:
        match = _CURSOR.fullmatch(cursor)
        if not match or match[1] != self.mark or not self.has_had(int(match[3]), match[2] or ""):
            raise InvalidArgument(
                "INVALID_CURSOR",
                f"{quote(cursor)} is not a cursor of this store and namespace, or is from before a "
                "restore or a failover that lost events. Read the current state, then pass the "
                "cursor of an event, a page or a consumer.",
            )
        return int(match[3])

    def require_kept(self, revision: int) -> None:
        if revision < self.trimmed:
            raise OutOfRange(
                "CURSOR_TRIMMED",
                f"The feed has been trimmed up to revision {self.trimmed}, and the cursor is at "
                f"{revision}. Read the current state, then go on from a new cursor.",
                oldest_cursor=self.at(self.trimmed),
            )


def keep_stamp(txn: WriteTxn, last_trimmed: Event) -> None:
    """A watcher that has seen everything still stands at that event."""
    number = int(last_trimmed.cursor, 16) | _HAS_STAMP if last_trimmed.cursor else 0
    if change := number - txn.counter(Counter.TRIMMED_STAMP):
        txn.increment(Counter.TRIMMED_STAMP, change)
