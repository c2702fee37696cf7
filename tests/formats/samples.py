"""What the maker of a sample store and its test must agree on."""

from datetime import UTC, datetime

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
