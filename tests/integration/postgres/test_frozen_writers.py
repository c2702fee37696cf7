"""A writer that freezes while it has a namespace's lock."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import sessiondb
from tests.support.conditions import eventually

from .relay import relayed

HOLDERS = """
    SELECT state, wait_event FROM pg_stat_activity JOIN pg_locks USING (pid)
    WHERE locktype = 'advisory' AND granted
"""


def test_its_lock_is_freed_whether_it_was_idle_or_being_sent_a_row(url, sql, postgres):
    """Side by side, as each takes the whole documented time."""
    thawed = threading.Event()
    with (
        ThreadPoolExecutor(4) as pool,
        relayed(postgres, url) as (relay, through),
        sessiondb.connect(url, namespace="receiving", timeout_seconds=25) as rival,
        sessiondb.connect(url, namespace="idle", timeout_seconds=25) as rival_of_idle,
        sessiondb.connect(through, namespace="receiving") as receiving,
        sessiondb.connect(f"{url}&application_name=idle", namespace="idle") as idle,
    ):
        rival.put_value("large", os.urandom(30 << 20))
        idle.add_hook("value_put", lambda txn, change: thawed.wait())
        try:
            relay.stall_at_a_large_row(until=thawed)
            pool.submit(receiving.renew_value, "large", ttl_seconds=3600)
            pool.submit(idle.put_value, "k", "frozen")
            frozen = {("active", "ClientWrite"), ("idle in transaction", "ClientRead")}
            assert eventually(lambda: set(sql(HOLDERS)) == frozen)

            writes = [pool.submit(db.put_value, "other", "v") for db in (rival, rival_of_idle)]

            assert all(write.result().revision for write in writes)
        finally:
            thawed.set()
