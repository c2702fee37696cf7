"""Tokens belong to no namespace, so their rows follow the store's header."""

import hashlib
from collections.abc import Collection, Iterator

from sessiondb_engine.core.keys import end_of, just_after
from sessiondb_engine.core.layout import STORE_HEADER_KEY, Space
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.errors import DataLoss
from sessiondb_proto.stored.v1.token_records_pb2 import TokenRecord

_TOKENS = Table(Space.TOKEN, TokenRecord)
_ID_BYTES = 8

EVERY_NAMESPACE = "*"


def covers(held: Collection[str], wanted: Collection[str]) -> bool:
    """Whether a token with the namespaces `held` reaches all those `wanted`."""
    return EVERY_NAMESPACE in held or all(namespace in held for namespace in wanted)


def hash_secret(secret: str) -> bytes:
    # A slow, salted hash guards what people choose. These secrets are random and long.
    return hashlib.sha256(secret.encode()).digest()


def id_for(secret_sha256: bytes) -> str:
    return secret_sha256[:_ID_BYTES].hex()


def find_token(txn: ReadTxn, token_id: str) -> TokenRecord | None:
    stored = txn.snapshot.get(_key(token_id))
    return None if stored is None else _TOKENS.decode(stored)


def tokens_after(txn: ReadTxn, position: bytes) -> Iterator[tuple[bytes, TokenRecord]]:
    return ((key, _TOKENS.decode(stored)) for key, stored in _rows(txn, position))


def store_token(txn: WriteTxn, record: TokenRecord) -> None:
    txn.buffer.set(_key(record.token.id), record.SerializeToString())


def delete_token(txn: WriteTxn, token_id: str) -> None:
    txn.buffer.set(_key(token_id), None)


def check_tokens(txn: ReadTxn) -> Iterator[tuple[bytes, str | None]]:
    """Each token's key, and what is wrong with it."""
    for key, stored in _rows(txn):
        try:
            record = _TOKENS.decode(stored)
        except DataLoss:
            problem: str | None = "cannot be read"
        else:
            token_id = id_for(record.secret_sha256)
            is_sound = key == _key(token_id) and record.token.id == token_id
            problem = None if is_sound else "does not match its secret's hash"
        yield key.removeprefix(STORE_HEADER_KEY), problem


def _rows(txn: ReadTxn, after: bytes = b"") -> Iterator[tuple[bytes, bytes]]:
    return txn.snapshot.scan(max(_key(), just_after(after)), end_of(_key()))


def _key(*token_id: str) -> bytes:
    return STORE_HEADER_KEY + _TOKENS.key(*token_id)
