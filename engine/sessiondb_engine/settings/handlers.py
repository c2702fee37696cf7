"""Reading and changing the settings."""

from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1 import settings_pb2 as pb

from ..core.layout import Space
from ..core.operations import operation
from ..core.paths import clean_path
from ..core.protobufs import clone
from ..core.tables import Table
from ..core.txn import ReadTxn, WriteTxn
from ..core.validation import masked_fields, require_short

SETTINGS = Table(Space.SETTINGS, pb.Settings)


def load_settings(txn: ReadTxn) -> pb.Settings:
    return txn.load(SETTINGS, SETTINGS.key()) or pb.Settings()


@operation
def get_settings(txn: ReadTxn, request: pb.GetSettingsRequest) -> pb.Settings:
    return load_settings(txn)


@operation
def update_settings(txn: WriteTxn, request: pb.UpdateSettingsRequest) -> pb.Settings:
    old = load_settings(txn)
    new = clone(old)
    if "artifact_root" in masked_fields(request, never=set()):
        root = require_short(request.artifact_root, "artifact_root")
        new.artifact_root = clean_path(root, "artifact_root")
    if new != old:
        txn.save(SETTINGS, SETTINGS.key(), new)
        txn.publish(feed_pb2.Event(kind=feed_pb2.EVENT_KIND_SETTINGS_UPDATED), old, new)
    return new
