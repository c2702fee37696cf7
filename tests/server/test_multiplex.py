"""The stream of many calls, as a client with only gRPC and the schema sees it."""

import logging
import math
import queue
import threading

import grpc
import pytest

from sessiondb_engine.methods import BY_REQUEST_TYPE
from sessiondb_proto.v1 import critic_pb2, sessions_pb2, store_pb2, tokens_pb2, values_pb2
from sessiondb_proto.v1.multiplex_pb2 import MultiplexCall, MultiplexRequest, MultiplexResponse
from sessiondb_service.grpc import multiplex
from tests.server.servers import bearing, calls_in, reason_of
from tests.support.conditions import eventually
from tests.support.processes import sidecar

STATS = store_pb2.GetStatsRequest()
CREATE = sessions_pb2.CreateSessionRequest()
TAKE = critic_pb2.TakePendingCriticFeedbackRequest(session_id="s", wait_seconds=60)


def call(number, request, **fields):
    fields.setdefault("method", BY_REQUEST_TYPE[type(request)].path)
    return MultiplexCall(number=number, request=request.SerializeToString(), **fields)


class Stream:
    def __init__(self, channel, metadata=()):
        self.requests = queue.SimpleQueue()
        method = channel.stream_stream(
            "/sessiondb.v1.MultiplexService/Multiplex",
            response_deserializer=MultiplexResponse.FromString,
        )
        self.responses = method(iter(self.requests.get, None), metadata=metadata)
        self.responses.add_done_callback(lambda _: self.requests.put(None))
        assert not next(self.responses).answers

    def send(self, *calls, cancels=()):
        self.requests.put(MultiplexRequest(calls=calls, cancels=cancels).SerializeToString())

    def outcomes(self, count):
        """The reason of each of the next answers, or OK, by its number."""
        found = {}
        while len(found) < count:
            found |= {
                each.number: each.error.reason or "OK" for each in next(self.responses).answers
            }
        return found


@pytest.fixture
def stream(site):
    site.holder.create_session(session_id="s")
    site.holder.set_critic("s", {"enabled": True})
    return Stream(site.channel(site.serve(max_watches=1)))


def test_each_call_has_its_own_outcome_and_is_logged_under_its_own_name(stream, caplog):
    caplog.set_level(logging.DEBUG, "sessiondb")
    get = sessions_pb2.GetSessionRequest(session_id="s")

    stream.send(
        call(1, get),
        call(2, get, namespace="other"),
        call(3, get, namespace="a b"),
        MultiplexCall(number=4, method=call(0, get).method, request=b"\xff"),
        call(5, get, method="/sessiondb.v1.FeedService/Watch"),
        call(6, get, timeout_seconds=math.nan),
        call(7, get, timeout_seconds=math.inf),
    )

    assert stream.outcomes(7) == {
        1: "OK",
        2: "SESSION_NOT_FOUND",
        3: "INVALID_NAMESPACE",
        4: "MALFORMED_REQUEST",
        5: "UNKNOWN_METHOD",
        6: "INVALID_FIELD",
        7: "OK",
    }
    assert {("GetSession", "OK"), ("GetSession", "SESSION_NOT_FOUND")} < set(calls_in(caplog))


def test_each_call_is_held_to_its_own_token_or_else_the_streams(site):
    channel = site.channel(site.serve(require_token=True))
    writer = site.secret("write", "a")
    bare, readers = Stream(channel), Stream(channel, bearing(site.secret("read", "a"), "a"))

    bare.send(call(1, STATS), call(2, CREATE, token=writer), call(3, STATS, token="é"))
    readers.send(call(1, STATS), call(2, CREATE), call(3, CREATE, token=writer))

    assert bare.outcomes(3) == {1: "TOKEN_REQUIRED", 2: "NAMESPACE_DENIED", 3: "TOKEN_INVALID"}
    assert readers.outcomes(3) == {1: "OK", 2: "ROLE_DENIED", 3: "OK"}


def test_revoking_a_token_ends_its_wait_and_refuses_its_next_call(site, stream):
    secret = site.secret("write", "default")
    (token,) = site.holder.list_tokens()
    stream.send(call(1, TAKE, token=secret), call(2, STATS, token=secret))
    assert stream.outcomes(1) == {2: "OK"}

    stream.send(call(3, tokens_pb2.RevokeTokenRequest(token_id=token.id)))
    assert stream.outcomes(2) == {1: "TOKEN_INVALID", 3: "OK"}

    stream.send(call(4, STATS, token=secret))
    assert stream.outcomes(1) == {4: "TOKEN_INVALID"}


def test_a_slow_call_holds_up_no_other_and_has_its_own_deadline(site, stream):
    release = threading.Event()
    site.holder.add_hook("session_created", lambda txn, change: release.wait())

    try:
        stream.send(call(1, CREATE, timeout_seconds=600), call(2, STATS))
        assert stream.outcomes(1) == {2: "OK"}
        stream.send(call(3, TAKE, timeout_seconds=0.01), call(4, CREATE, timeout_seconds=0.03))
        assert stream.outcomes(2) == {3: "DEADLINE_EXCEEDED", 4: "DEADLINE_EXCEEDED"}
    finally:
        release.set()

    assert stream.outcomes(1) == {1: "OK"}


@pytest.mark.parametrize("whole_stream", [False, True])
def test_a_cancelled_wait_frees_its_place_and_takes_nothing(site, stream, caplog, whole_stream):
    caplog.set_level(logging.DEBUG, "sessiondb")
    stream.send(call(1, TAKE), call(2, TAKE))
    assert stream.outcomes(1) == {2: "OVERLOADED"}

    if whole_stream:
        stream.responses.cancel()
    else:
        stream.send(cancels=[1, 99])
    assert eventually(lambda: ("TakePendingCriticFeedback", "CANCELLED") in calls_in(caplog))

    site.holder.push_critic_feedback("s", "kept")
    assert site.holder.take_pending_critic_feedback("s").feedback == "kept"
    if not whole_stream:
        stream.send(call(1, TAKE))
        site.holder.push_critic_feedback("s", "next")
        assert stream.outcomes(1) == {1: "OK"}


def test_a_client_that_stops_sending_still_gets_its_answers(stream):
    stream.send(*(call(number, CREATE) for number in range(300)))
    stream.requests.put(None)

    assert stream.outcomes(300) == dict.fromkeys(range(300), "OK")
    assert list(stream.responses) == []


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b"\xff", "MALFORMED_REQUEST"),
        (MultiplexRequest(calls=[call(1, TAKE)] * 2).SerializeToString(), "CALL_NUMBER_IN_USE"),
        (bytes(4 * 2**20 + 1), "TOO_LARGE"),
    ],
    ids=["garbage", "number", "size"],
)
def test_breaking_the_protocol_ends_the_stream(stream, body, reason):
    stream.requests.put(body)

    with pytest.raises(grpc.RpcError) as caught:
        next(stream.responses)
    assert reason_of(caught.value) == reason


def test_a_client_that_does_not_read_is_kept_few_answers(site, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG, "sessiondb")
    monkeypatch.setattr(multiplex, "MAX_UNREAD_BYTES", 8 * 2**20)
    site.holder.put_value("k", bytes(2**20))
    get = values_pb2.GetValueRequest(key=["k"])
    target = site.serve()
    # Or gRPC would soon read ahead for us.
    options = [("grpc.http2.bdp_probe", 0), ("grpc.enable_http_proxy", 0)]
    with grpc.insecure_channel(target.removeprefix("grpc://"), options) as channel:
        stream = Stream(channel)
        stream.send(*(call(number, get) for number in range(30)))
        assert eventually(lambda: len(calls_in(caplog)) == 30)
        stream.send(call(30, CREATE))

        assert site.connect(target).get_stats().sessions == 0
        outcomes = stream.outcomes(31)

    assert outcomes.pop(30) == "OK"
    assert set(outcomes.values()) == {"OK", "ANSWERS_UNREAD"}
    assert list(outcomes.values()).count("OK") < 20


def test_an_old_stream_is_asked_to_close_and_serves_until_it_does(site, monkeypatch):
    monkeypatch.setattr(multiplex, "_LIFETIME_SECONDS", 0.01)
    stream = Stream(site.channel(site.serve()))

    assert next(stream.responses).closing
    stream.send(call(1, STATS))
    assert stream.outcomes(1) == {1: "OK"}


def test_a_server_that_stops_answers_what_it_began_and_waits_for_no_stream(short_path):
    with (
        sidecar(short_path, "--drain-seconds", 600) as server,
        grpc.insecure_channel(server.target) as channel,
    ):
        idle, busy = Stream(channel), Stream(channel)
        busy.send(call(1, sessions_pb2.CreateSessionRequest(session_id="s")))
        assert busy.outcomes(1) == {1: "OK"}
        busy.send(call(2, TAKE), call(3, STATS))
        assert busy.outcomes(1) == {3: "OK"}

        server.terminate()

        assert [response.closing for response in idle.responses] == [True]
        assert busy.outcomes(1) == {2: "STORE_CLOSED"}
        assert server.wait() == 0
