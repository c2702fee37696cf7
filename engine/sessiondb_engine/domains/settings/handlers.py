"""Reading and changing the settings. Only what differs from the defaults is stored."""

from sessiondb_engine.core.layout import Space
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.paths import clean_path
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import (
    invalid,
    masked_fields,
    require_not_negative,
    require_short,
)
from sessiondb_engine.errors import FailedPrecondition
from sessiondb_proto.stored.v1.settings_records_pb2 import SettingsRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1 import settings_pb2 as pb

MAX_SETTING_SECONDS = 100 * 365 * 86_400

SETTINGS = Table(Space.SETTINGS, SettingsRecord)
_DEFAULTS = pb.Settings(
    stale_threshold_seconds=300,
    completion_retention_seconds=30,
    sweep_interval_seconds=2,
    session_retention_seconds=0,
)


def load_settings(txn: ReadTxn) -> pb.Settings:
    return _with_defaults(load_settings_record(txn).settings)


def load_settings_record(txn: ReadTxn) -> SettingsRecord:
    return txn.load(SETTINGS, SETTINGS.key()) or SettingsRecord()


@operation
def get_settings(txn: ReadTxn, request: pb.GetSettingsRequest) -> pb.Settings:
    return load_settings(txn)


@operation
def update_settings(txn: WriteTxn, request: pb.UpdateSettingsRequest) -> pb.Settings:
    stored = load_settings_record(txn).settings
    changed = clone(stored)
    given = {field.name: value for field, value in request.ListFields()}
    for name in sorted(masked_fields(request, never=set())):
        changed.ClearField(name)
        if name in given:
            setattr(changed, name, _checked(name, given[name]))
    if not changed.retention_locked:  # So that a writer can send back the settings that it read.
        changed.ClearField("retention_locked")
    old, new = _with_defaults(stored), _with_defaults(changed)
    changes_retention = new.session_retention_seconds != old.session_retention_seconds
    if old.retention_locked and changes_retention and not names_the_lock(request):
        raise FailedPrecondition(
            "RETENTION_LOCKED",
            "The namespace's retention is locked. Nothing was written. An admin can change it by "
            "giving retention_locked in the same call, or with `sessiondb retention --lock`.",
        )
    if new != old:
        txn.save(SETTINGS, SETTINGS.key(), SettingsRecord(settings=changed))
        txn.publish(feed_pb2.Event(kind=feed_pb2.EVENT_KIND_SETTINGS_UPDATED), old, new)
    return new


def names_the_lock(request: pb.UpdateSettingsRequest) -> bool:
    """A server takes such a request only from an admin."""
    return "retention_locked" in masked_fields(request, never=set())


def _with_defaults(stored: pb.Settings) -> pb.Settings:
    settings = clone(_DEFAULTS)
    settings.MergeFrom(stored)
    return settings


def _checked(name: str, value: str | float) -> str | float:
    if isinstance(value, str):
        return clean_path(require_short(value, name), name)
    require_not_negative(value, name)
    if value > MAX_SETTING_SECONDS:
        raise invalid(name, f"is {value:g}, over 100 years. Give a shorter time.")
    if name == "sweep_interval_seconds" and not value:
        raise invalid(name, "is 0. Give a number above 0.")
    return value
