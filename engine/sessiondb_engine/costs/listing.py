"""A page of the rows under a prefix, in key order."""

from collections.abc import Callable, MutableSequence
from typing import Any

from ..core import paging
from ..core.keys import end_of, just_after
from ..core.protobufs import M
from ..core.txn import ReadTxn


def list_range(
    txn: ReadTxn,
    request: Any,
    page: MutableSequence[M],
    read: Callable[[bytes], M],
    start: bytes,
    end: bytes | None = None,
) -> str:
    """Fills `page` with what `read` makes of each row's value. Returns the next page's token."""
    after = paging.read_token(txn, request)
    rows = txn.scan(max(start, just_after(after or b"")), end or end_of(start))
    items = ((key, read(value)) for key, value in rows)
    return paging.make_token(txn, request, paging.fill_page(page, items, paging.page_size(request)))
