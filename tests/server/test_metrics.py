"""What a server tells Prometheus of its store."""

import logging
import threading
from datetime import timedelta

import pytest

import sessiondb
from sessiondb_common.addresses import parse_address
from sessiondb_engine.domains.store import survey
from sessiondb_engine.engine import Engine, open_engine
from sessiondb_service.grpc import store_metrics
from sessiondb_service.grpc.options import ServerOptions
from sessiondb_service.grpc.server import serving
from tests.support.blocking import Blocking
from tests.support.helpers import reclaim_all
from tests.support.metrics import scrape


@pytest.fixture
def url(embedded, loop, caplog):
    caplog.set_level(logging.INFO, "sessiondb")
    engine, loopback = open_engine(embedded.path), parse_address("127.0.0.1:0")
    with Blocking(serving(engine, loopback, ServerOptions(metrics=loopback)), loop):
        yield next(each.facts["url"] for each in caplog.records if each.msg == "Serving metrics")
    engine.release()


def by_tenant(metrics, name):
    return {key[1]: value for key, value in metrics.items() if key[0] == name}


def test_commits_the_store_and_its_disk(embedded, url):
    for _ in range(5):
        embedded.holder.create_session()

    metrics = scrape(url)

    assert metrics["sessiondb_store_up",] == 1
    assert metrics["sessiondb_commit_requests_sum",] >= 5
    assert 0 < metrics["sessiondb_commit_seconds_sum",] < 100
    files = [embedded.path / "data.mdb", embedded.path / "journal"]
    assert 0 < metrics["sessiondb_store_size_bytes",] <= sum(f.stat().st_size for f in files)
    assert 0 < metrics["sessiondb_disk_free_bytes",] < metrics["sessiondb_disk_size_bytes",]


def test_a_consumers_lag_rises_and_falls(embedded, url, clock):
    db = embedded.connect(namespace="team")
    consumer = db.create_consumer("slow")
    for _ in range(3):
        db.create_session()
        clock.advance(seconds=10)
    db.create_consumer("quick")

    def lag():
        metrics = scrape(url)
        return [metrics[f"sessiondb_consumer_lag_{unit}", "team"] for unit in ("events", "seconds")]

    assert lag() == [3, 30]
    db.acknowledge_events("slow", cursor=db.read_events().cursor, expected_cursor=consumer.cursor)
    assert lag() == [0, 0]

    db.create_session()
    clock.advance(days=8)
    db.create_session()
    reclaim_all(db)
    clock.advance(hours=1)
    assert lag() == [2, timedelta(hours=1).total_seconds()]


def test_scrapes_go_round_the_namespaces_and_keep_the_fullest(embedded, url, monkeypatch):
    monkeypatch.setattr(survey, "_NAMESPACES_PER_STEP", 3)
    monkeypatch.setattr(survey, "_NAMESPACES_LISTED", 2)
    quotas = {"a": 1_000, "b": 9_000, "c": 8_000, "d": 0, "e": 7_000, "f": 6_000, "g": 2_000}
    tenants = {name: embedded.connect(namespace=name) for name in quotas}
    for name, db in tenants.items():
        db.create_session(session_id="s")
        db.set_quota(quotas[name])

    def fullest():
        return by_tenant(scrape(url), "sessiondb_namespace_quota_bytes")

    assert [sorted(fullest()) for _ in range(3)] == [["a", "c"], ["a", "f"], ["a", "g"]]
    tenants["g"].set_quota(1)
    assert fullest() == {"a": 1_000, "g": 1}
    size = by_tenant(scrape(url), "sessiondb_namespace_size_bytes")["a"]
    assert size == tenants["a"].get_stats().size_bytes


@pytest.mark.parametrize("trouble", ["fails", "hangs"])
def test_a_store_in_trouble_does_not_hide_the_other_metrics(url, monkeypatch, trouble):
    released = threading.Event()

    def size_bytes(_):
        if trouble == "hangs":
            released.wait()
        raise sessiondb.Unavailable("DATABASE_UNREACHABLE", "It is away.")

    monkeypatch.setattr(Engine, "size_bytes", size_bytes)
    monkeypatch.setattr(store_metrics, "_PATIENCE_SECONDS", 0.05)
    try:
        metrics = scrape(url)
    finally:
        released.set()

    assert (metrics["sessiondb_store_up",], metrics["sessiondb_calls_in_flight",]) == (0, 0)
