"""Bounded queues. A hook holds the writer, so that calls stay in flight for as long as we like."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pytest

from sessiondb_proto.v1 import feed_pb2, sessions_pb2, transcripts_pb2
from tests.server.servers import calls_in, reason_of
from tests.support.conditions import eventually
from tests.support.helpers import user

CREATE = "/sessiondb.v1.SessionService/CreateSession"
APPEND = "/sessiondb.v1.TranscriptService/AppendMessages"
STATS = "/sessiondb.v1.StoreService/GetStats"
WATCH = "/sessiondb.v1.FeedService/Watch"


@contextmanager
def writer_held(site):
    """Yields an event that is set once a write has reached the hook."""
    reached, released = threading.Event(), threading.Event()
    site.holder.add_hook(None, lambda txn, change: (reached.set(), released.wait(60)))
    try:
        yield reached
    finally:
        released.set()


def is_refused(channel, path, body=b""):
    try:
        channel.unary_unary(path)(body, timeout=60)
    except grpc.RpcError as failure:
        return (failure.code().name, reason_of(failure)) == ("UNAVAILABLE", "OVERLOADED")
    return False


def test_calls_past_the_limit_are_refused_unstarted_and_the_client_rides_it_out(site, caplog):
    caplog.set_level(logging.DEBUG, "sessiondb")
    target = site.serve(max_calls=1)
    channel = site.channel(target)
    late = sessions_pb2.CreateSessionRequest(session_id="late")

    with ThreadPoolExecutor(1) as pool, writer_held(site) as reached:
        first = channel.unary_unary(CREATE).future(b"")
        reached.wait()
        assert is_refused(channel, CREATE, late.SerializeToString())
        assert next(channel.unary_stream(WATCH)(b""))
        retried = pool.submit(site.connect(target).create_session, session_id="late")
        assert eventually(lambda: calls_in(caplog).count(("CreateSession", "OVERLOADED")) > 2)

    assert first.result()
    assert retried.result().id == "late"
    assert site.holder.get_stats().sessions == 2


def test_bytes_in_flight_are_bounded_but_one_request_always_fits(site):
    channel = site.channel(site.serve(max_request_mib=1))
    site.holder.create_session(session_id="s")

    def append(size_bytes):
        fields = {"session_id": "s", "messages": [user("x" * size_bytes)]}
        return transcripts_pb2.AppendMessagesRequest(**fields).SerializeToString()

    with writer_held(site) as reached:
        first = channel.unary_unary(APPEND).future(append(700_000))
        reached.wait()
        assert is_refused(channel, APPEND, append(400_000))
        assert not is_refused(channel, STATS)

    assert first.result()
    assert not is_refused(channel, APPEND, append(2_000_000))
    assert site.holder.get_stats().messages == 2


def test_watches_and_waits_share_a_limit_and_a_cancelled_one_frees_its_place(site):
    channel = site.channel(site.serve(max_watches=2))
    wait = feed_pb2.ReadEventsRequest(wait_seconds=0.01).SerializeToString()
    streams = [channel.unary_stream(WATCH)(b"") for _ in range(2)]
    assert all(next(stream) for stream in streams)

    with pytest.raises(grpc.RpcError, match="--max-watches"):
        next(channel.unary_stream(WATCH)(b""))
    assert is_refused(channel, "/sessiondb.v1.FeedService/ReadEvents", wait)
    assert not is_refused(channel, STATS)

    streams[0].cancel()
    assert eventually(lambda: not is_refused(channel, "/sessiondb.v1.FeedService/ReadEvents", wait))


def test_the_defaults_take_a_thousand_watchers_beside_two_hundred_writers(site):
    channel = site.channel(site.serve())
    watch = feed_pb2.WatchRequest(kinds=[feed_pb2.EVENT_KIND_TASKS_SAVED]).SerializeToString()
    streams = [channel.unary_stream(WATCH)(watch) for _ in range(1_000)]
    assert all(next(stream) for stream in streams)

    with writer_held(site):
        writes = [channel.unary_unary(CREATE).future(b"") for _ in range(200)]
        assert not is_refused(channel, STATS)

    assert all(write.result() for write in writes)
    assert not any(stream.done() for stream in streams)
