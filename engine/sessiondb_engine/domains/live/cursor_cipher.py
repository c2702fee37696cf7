"""Encrypts the live list's page tokens and cursors.

A place in the live list is a source and an id, which a policy may hide, and a revision tells how
busy the rest of the namespace is. So both are encrypted, under the store's secret.
"""

import hashlib

from sessiondb_engine.core.epochs import store_secret
from sessiondb_engine.core.txn import ReadTxn

# Content is padded to a multiple of this, so that its length says little.
_BLOCK_BYTES = 32


class CursorCipher:
    """AES-SIV, which needs no nonce: the same place always gives the same cursor."""

    def __init__(self, txn: ReadTxn) -> None:
        # Imported late, as it takes longer to load than most stores take to open.
        from cryptography.hazmat.primitives.ciphers.aead import AESSIV

        self._cipher = AESSIV(hashlib.sha256(store_secret(txn)).digest())
        self._namespace = [txn.namespace.encode()]

    def encrypt(self, content: bytes) -> bytes:
        padded = content + b"\x01" + bytes(-(len(content) + 1) % _BLOCK_BYTES)
        return self._cipher.encrypt(padded, self._namespace)

    def decrypt(self, encrypted: bytes) -> bytes | None:
        """None unless this store and namespace encrypted it."""
        from cryptography.exceptions import InvalidTag

        try:
            return self._cipher.decrypt(encrypted, self._namespace).rstrip(b"\x00")[:-1]
        except (InvalidTag, ValueError):
            return None
