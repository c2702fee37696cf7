"""Making sure that a folder holds a store, without making one there."""

from contextlib import suppress
from pathlib import Path

from google.protobuf.message import DecodeError

from sessiondb_proto.stored.v1.records_pb2 import StoreHeader

from ..errors import NotFound
from ..storage.lmdb import folder


def require_store(path: Path) -> None:
    if not folder.holds_store(path):
        raise NotFound(
            "STORE_NOT_FOUND", f"There is no store at {path}. Check the path and its permissions."
        )


def load_header(stored: bytes | None, where: Path) -> StoreHeader:
    with suppress(DecodeError):
        header = StoreHeader.FromString(stored or b"")
        if header.epoch:
            folder.require_known_format(header.format_version, where)
            return header
    raise folder.damaged(where, "its header is missing or garbled")
