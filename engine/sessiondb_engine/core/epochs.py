"""Tells a store from an earlier or later state of itself whose revisions were given out again."""

import hashlib

from sessiondb_proto.stored.v1.records_pb2 import StoreHeader

from ..storage.lineage import LINEAGE_KEY
from .layout import STORE_HEADER_KEY
from .txn import ReadTxn


def store_secret(txn: ReadTxn) -> bytes:
    """Random. A new store has a new one, and so has a `restore` or a `copy`."""
    return StoreHeader.FromString(txn.snapshot.get(STORE_HEADER_KEY) or b"").epoch


def current_epoch(txn: ReadTxn) -> bytes:
    """Eight bytes that change whenever the store may have lost its latest commits.

    That is after a restore or a copy, and after a failover or a restore of PostgreSQL. A restart
    leaves them as they are. Whatever must not outlive such a loss records them and compares.
    """
    lineage = txn.snapshot.get(LINEAGE_KEY) or b""
    return hashlib.blake2b(lineage, key=store_secret(txn), digest_size=8).digest()
