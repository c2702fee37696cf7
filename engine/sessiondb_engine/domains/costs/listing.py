"""A page of the rows under a prefix, in key order."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import end_of, just_after
from sessiondb_engine.core.protobufs import M
from sessiondb_engine.core.txn import ReadTxn


def list_range(
    txn: ReadTxn,
    request: Any,
    response: M,
    read: Callable[[bytes], Message],
    start: bytes,
    end: bytes | None = None,
) -> M:
    """Fills a list response with what `read` makes of each row's value."""
    after = paging.read_token(txn, request)
    rows = txn.scan(max(start, just_after(after or b"")), end or end_of(start))
    return paging.answer(txn, request, response, ((key, read(value)) for key, value in rows))
