"""Makes page tokens and cursors opaque.

A place in the live list is a source and an id, which a policy may hide, and a revision tells how
busy the rest of the namespace is. So both are encrypted with the store's random epoch: a keyed hash
of the content is the tag, and the tag chooses the key stream.
"""

import hashlib
import hmac

from sessiondb_engine.core.layout import STORE_HEADER_KEY
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.records_pb2 import StoreHeader

_TAG_BYTES = 16
# Content is padded to a multiple of this, so that its length says little.
_BLOCK_BYTES = 32


class Seal:
    def __init__(self, txn: ReadTxn) -> None:
        epoch = StoreHeader.FromString(txn.snapshot.get(STORE_HEADER_KEY) or b"").epoch
        self._key = hashlib.blake2b(txn.namespace.encode(), key=epoch, person=b"live").digest()

    def close(self, content: bytes) -> bytes:
        padded = content + b"\x01" + bytes(-(len(content) + 1) % _BLOCK_BYTES)
        tag = self._tag(padded)
        return tag + self._mask(tag, padded)

    def open(self, sealed: bytes) -> bytes | None:
        """None unless this store and namespace sealed it."""
        tag = sealed[:_TAG_BYTES]
        padded = self._mask(tag, sealed[_TAG_BYTES:])
        return padded.rstrip(b"\x00")[:-1] if hmac.compare_digest(tag, self._tag(padded)) else None

    def _tag(self, padded: bytes) -> bytes:
        return hashlib.blake2b(padded, key=self._key, digest_size=_TAG_BYTES).digest()

    def _mask(self, tag: bytes, data: bytes) -> bytes:
        stream = hashlib.shake_256(self._key + tag).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))
