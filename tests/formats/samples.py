"""What the maker of a sample store and its test must agree on."""

import shutil
import sys
from datetime import UTC, datetime

import zstandard
from google.protobuf.json_format import MessageToDict

import sessiondb

NOW = datetime(2026, 5, 1, 9, tzinfo=UTC)
SECRET = "not-a-secret-" + "0123456789" * 3
# Longer than a key of LMDB.
LONG_ID = "long-" * 150


def answer(db, method, arguments):
    result = getattr(db, method)(**arguments)
    items = result if isinstance(result, sessiondb.Listing) else [result]
    return [MessageToDict(item, preserving_proto_field_name=True) for item in items]


def pack(store, sample):
    if sample.exists():
        sys.exit(f"{sample} stands for stores that users have, so it is never made anew.")
    sample.mkdir()
    for name in ("data.mdb", "journal"):
        packed = zstandard.compress((store / name).read_bytes(), level=19)
        (sample / f"{name}.zst").write_bytes(packed)
    shutil.copy(store / "FORMAT", sample)


def unpack(sample, store):
    shutil.copy(sample / "FORMAT", store)
    for packed in sample.glob("*.zst"):
        (store / packed.stem).write_bytes(zstandard.decompress(packed.read_bytes()))
