"""What earlier imports gave a session, kept among its values.

The transcript cannot say: its owner may since have popped, cleared or rewritten it, and appending
a popped message would put it back.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Self

from sessiondb import Client, NotFound

MESSAGES_KEY = ("import", "messages")
ORIGINALS_KEY = ("import", "originals")
REWINDS_KEY = ("import", "rewinds")

_DIGEST_BYTES = 12


class Ledger:
    """A set of ids, held as digests in shared buffers: a `set` would take eight times the room."""

    def __init__(self) -> None:
        self._buckets: defaultdict[bytes, bytearray] = defaultdict(bytearray)
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def __contains__(self, name: str) -> bool:
        digest = _digest(name)
        return digest in self._buckets.get(digest[:2], b"")

    def add(self, name: str) -> bool:
        """Returns whether it is new."""
        return self._add_digest(_digest(name))

    def add_packed(self, packed: bytes) -> None:
        for start in range(0, len(packed), _DIGEST_BYTES):
            self._add_digest(packed[start : start + _DIGEST_BYTES])

    def _add_digest(self, digest: bytes) -> bool:
        bucket = self._buckets[digest[:2]]
        if digest in bucket:
            return False
        bucket += digest
        self._count += 1
        return True


class Rewinds:
    """Those that have been applied to a session."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self.withdrawn = Ledger()

    @classmethod
    def load(cls, db: Client, session_id: str) -> Self:
        rewinds = cls()
        with suppress(NotFound):
            for value in db.list_values(prefix=REWINDS_KEY, session_id=session_id):
                rewinds.add(value.key[-1], value.data)
        return rewinds

    def add(self, name: str, withdrawn: bytes) -> None:
        self.names.add(name)
        self.withdrawn.add_packed(withdrawn)


def imported_messages(db: Client, session_id: str) -> Ledger:
    ledger = Ledger()
    with suppress(NotFound):
        for value in db.list_values(prefix=MESSAGES_KEY, session_id=session_id):
            ledger.add_packed(value.data)
    return ledger


def imported_originals(db: Client, session_id: str) -> Ledger:
    ledger = Ledger()
    with suppress(NotFound):
        for value in db.list_values(prefix=ORIGINALS_KEY, keys_only=True, session_id=session_id):
            ledger.add(value.key[-1])
    return ledger


def ledger_page(message_ids: Iterable[str]) -> tuple[tuple[str, ...], bytes]:
    """The key and data of the value to commit together with these messages."""
    packed = packed_ids(message_ids)
    # Named by its content, so that two imports at once cannot overwrite each other's pages.
    return (*MESSAGES_KEY, hashlib.blake2b(packed, digest_size=8).hexdigest()), packed


def packed_ids(message_ids: Iterable[str]) -> bytes:
    return b"".join(map(_digest, message_ids))


def original_name(text: str) -> str:
    return _digest(text).hex()


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=_DIGEST_BYTES).digest()
