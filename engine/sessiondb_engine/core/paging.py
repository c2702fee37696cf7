"""Pages, bounded by count, bytes and rows read, and the tokens that join them."""

import base64
import hashlib
from collections.abc import Callable, Iterable, MutableSequence
from typing import Any

from google.protobuf.message import Message

from .. import limits
from ..errors import InvalidArgument
from .protobufs import M, clone
from .txn import ReadTxn
from .validation import require_not_negative

_DIGEST_BYTES = 8


def page_size(request: Any, default: int = limits.DEFAULT_PAGE_SIZE) -> int:
    size: int = request.page_size
    require_not_negative(size, "page_size")
    limits.require_within(size, limits.MAX_PAGE_SIZE, "The page", "items", "Ask for fewer.")
    return size or default


def fill_page(
    page: MutableSequence[M],
    rows: Iterable[tuple[bytes, M | None]],
    size: int,
    bytes_of: Callable[[M], int] = lambda item: item.ByteSize(),
) -> bytes | None:
    """Moves items from `rows` to `page`. A row is a position, and None if a filter left it out.

    Returns the position to go on after, or None if the rows ran out.
    """
    last_position = None
    room_bytes = limits.MAX_PAGE_BYTES
    for scanned, (position, item) in enumerate(rows):
        if scanned == limits.MAX_ROWS_SCANNED_PER_PAGE:
            return last_position
        if item is not None:
            room_bytes -= bytes_of(item)
            if len(page) == size or (room_bytes < 0 and page):
                return last_position
            page.append(item)
        last_position = position
    return None


def make_token(txn: ReadTxn, request: Any, position: bytes | None) -> str:
    if position is None:
        return ""
    return base64.urlsafe_b64encode(_digest(txn, request, position) + position).decode()


def read_token(txn: ReadTxn, request: Any) -> bytes | None:
    """The position in the request's page token, if it has one."""
    if not request.page_token:
        return None
    try:
        token = base64.urlsafe_b64decode(request.page_token)
    except ValueError:
        token = b""
    digest, position = token[:_DIGEST_BYTES], token[_DIGEST_BYTES:]
    if digest != _digest(txn, request, position):
        raise InvalidArgument(
            "INVALID_PAGE_TOKEN",
            "page_token does not come from this query. Repeat the first page's arguments with it, "
            "or start again without it.",
        )
    return position


def _digest(txn: ReadTxn, request: Any, position: bytes) -> bytes:
    query = clone(request)
    query.ClearField("page_token")
    query.ClearField("page_size")
    digest = hashlib.blake2b(digest_size=_DIGEST_BYTES, key=txn.namespace.encode())
    digest.update(query.DESCRIPTOR.name.encode() + query.SerializeToString(deterministic=True))
    digest.update(position)
    return digest.digest()


def answer(
    txn: ReadTxn, request: Any, response: M, rows: Iterable[tuple[bytes, Message | None]]
) -> M:
    """Fills a list response: its first field from `rows`, as in `fill_page`, and its token."""
    page: Any = response
    position = fill_page(getattr(page, page.DESCRIPTOR.fields[0].name), rows, page_size(request))
    page.next_page_token = make_token(txn, request, position)
    return response
