"""Lets many additions to running totals cost as one."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import cast

from .protobufs import M
from .txn import WriteTxn


@contextmanager
def summing(txn: WriteTxn) -> Iterator[None]:
    """Holds back what is added to totals, and stores it when the block ends.

    The block must not read those totals, nor go on after a failure. Hooks and rules could do
    either, so with any of them nothing is held back.
    """
    if txn.sums is not None or txn.has_hooks_or_rules():
        yield
        return
    txn.sums = {}
    try:
        yield
    finally:
        sums, txn.sums = txn.sums, None
    for total, store in sums.values():
        store(total)


def held_sum(
    txn: WriteTxn, group: Hashable, begin: Callable[[], M], store: Callable[[M], None]
) -> M:
    """The sum of a group to add to, within `summing`. `store` will be given it."""
    assert txn.sums is not None
    if group not in txn.sums:
        txn.sums[group] = begin(), store
    return cast(M, txn.sums[group][0])
