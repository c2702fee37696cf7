"""The lifecycle's times, from the namespace's settings."""

from sessiondb_engine.core.times import NS_PER_SECOND
from sessiondb_engine.core.txn import ReadTxn

from ..settings.handlers import load_settings


def stale_threshold_ns(txn: ReadTxn) -> int | None:
    """None if sessions never go stale."""
    seconds = load_settings(txn).stale_threshold_seconds
    return round(seconds * NS_PER_SECOND) if seconds else None


def retention_ns(txn: ReadTxn) -> int:
    return round(load_settings(txn).completion_retention_seconds * NS_PER_SECOND)
