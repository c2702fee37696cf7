"""The row that says what a store is: its format and its epoch."""

import secrets
from contextlib import suppress
from pathlib import Path

from google.protobuf.message import DecodeError

from sessiondb_proto.stored.v1.records_pb2 import StoreHeader

from .core.layout import STORE_HEADER_KEY
from .errors import FailedPrecondition
from .storage.database_url import DatabaseUrl
from .storage.interface import Changes
from .storage.lmdb import failures, folder


def new_header(unfinished_copy: bool = False) -> Changes:
    header = StoreHeader(
        format_version=folder.FORMAT_VERSION,
        epoch=secrets.token_bytes(16),
        unfinished_copy=unfinished_copy,
    )
    return {STORE_HEADER_KEY: header.SerializeToString()}


def load_header(stored: bytes | None, place: Path | DatabaseUrl) -> StoreHeader:
    """Refuses what is not the header of a known format."""
    with suppress(DecodeError):
        header = StoreHeader.FromString(stored or b"")
        folder.require_known_format(header.format_version, place)
        if header.epoch:
            return header
    if isinstance(place, Path):
        raise failures.damaged(place, "its header is missing or garbled")
    raise FailedPrecondition(
        "NOT_A_STORE",
        f"The table of rows at {place} was emptied, or not written by sessiondb. Restore it, or "
        "name another database or schema. Nothing was changed.",
    )
