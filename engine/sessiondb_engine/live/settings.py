"""The lifecycle settings. They are in the store, so that every process judges alike."""

from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.live_pb2 import (
    GetLiveSettingsRequest,
    LiveSettings,
    UpdateLiveSettingsRequest,
)

from ..core.layout import Space
from ..core.operations import operation
from ..core.protobufs import clone
from ..core.tables import Table
from ..core.times import NS_PER_SECOND
from ..core.txn import ReadTxn, WriteTxn
from ..core.validation import invalid, masked_fields, require_not_negative

MAX_SETTING_SECONDS = 100 * 365 * 86_400

_SETTINGS = Table(Space.LIVE_SETTINGS, LiveSettings)
_DEFAULTS = LiveSettings(
    stale_threshold_seconds=300, completion_retention_seconds=30, sweep_interval_seconds=2
)


def load_settings(txn: ReadTxn) -> LiveSettings:
    return txn.load(_SETTINGS, _SETTINGS.key()) or clone(_DEFAULTS)


def stale_threshold_ns(txn: ReadTxn) -> int | None:
    """None if sessions never go stale."""
    seconds = load_settings(txn).stale_threshold_seconds
    return round(seconds * NS_PER_SECOND) if seconds else None


def retention_ns(txn: ReadTxn) -> int:
    return round(load_settings(txn).completion_retention_seconds * NS_PER_SECOND)


@operation
def get_live_settings(txn: ReadTxn, request: GetLiveSettingsRequest) -> LiveSettings:
    return load_settings(txn)


@operation
def update_live_settings(txn: WriteTxn, request: UpdateLiveSettingsRequest) -> LiveSettings:
    old = load_settings(txn)
    new = clone(old)
    given = {field.name: value for field, value in request.ListFields()}
    for name in sorted(masked_fields(request, never=set())):
        seconds = given.get(name, getattr(_DEFAULTS, name))
        require_not_negative(seconds, name)
        if seconds > MAX_SETTING_SECONDS:
            raise invalid(name, f"is {seconds:g}, over 100 years. Give a shorter time.")
        setattr(new, name, seconds)
    if not new.sweep_interval_seconds:
        raise invalid("sweep_interval_seconds", "is 0. Give a number above 0.")
    if new != old:
        txn.save(_SETTINGS, _SETTINGS.key(), new)
        txn.publish(feed_pb2.Event(kind=feed_pb2.EVENT_KIND_LIVE_SETTINGS_CHANGED), old, new)
    return new
