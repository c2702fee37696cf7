"""A cursor is a revision, marked with the store and namespace that it is good for."""

import hashlib
import re

from sessiondb_engine.core.layout import STORE_HEADER_KEY, Counter
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.errors import InvalidArgument, OutOfRange, quote
from sessiondb_proto.stored.v1.records_pb2 import StoreHeader

_CURSOR = re.compile(r"([0-9a-f]{12})-([0-9]{1,19})")


class Cursors:
    def __init__(self, txn: ReadTxn) -> None:
        epoch = StoreHeader.FromString(txn.snapshot.get(STORE_HEADER_KEY) or b"").epoch
        self._mark = hashlib.blake2b(txn.namespace.encode(), digest_size=6, key=epoch).hexdigest()
        self.latest = txn.counter(Counter.REVISION)
        self.trimmed = txn.counter(Counter.TRIMMED_REVISION)

    def at(self, revision: int) -> str:
        return f"{self._mark}-{revision}"

    def revision_of(self, cursor: str) -> int:
        match = _CURSOR.fullmatch(cursor)
        if not match or match[1] != self._mark or int(match[2]) > self.latest:
            raise InvalidArgument(
                "INVALID_CURSOR",
                f"{quote(cursor)} is not a cursor of this store and namespace, or is from before a "
                "restore. Pass the cursor of an event, a page or a consumer.",
            )
        return int(match[2])

    def require_kept(self, revision: int) -> None:
        if revision < self.trimmed:
            raise OutOfRange(
                "CURSOR_TRIMMED",
                f"The feed has been trimmed up to revision {self.trimmed}, and the cursor is at "
                f"{revision}. Read the current state, then go on from a new cursor.",
                oldest_cursor=self.at(self.trimmed),
            )
