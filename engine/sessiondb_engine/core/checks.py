"""Lets a domain add its own rules to the integrity checker."""

from collections.abc import Callable, Iterable
from typing import Any

from .protobufs import M
from .tables import Table
from .txn import ReadTxn

# Given a record and its key, yields what is wrong with it.
RecordCheck = Callable[[ReadTxn, bytes, M], Iterable[str]]

RECORD_CHECKS: dict[Table[Any], list[RecordCheck[Any]]] = {}


def checks(table: Table[M]) -> Callable[[RecordCheck[M]], RecordCheck[M]]:
    """Registers a check of each record. Indexes need none: the checker verifies them all."""

    def register(check: RecordCheck[M]) -> RecordCheck[M]:
        RECORD_CHECKS.setdefault(table, []).append(check)
        return check

    return register
