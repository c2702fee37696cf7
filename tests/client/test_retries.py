"""The sync client on grpcio-testing's fake channel, with the test playing the server."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import grpc
import grpc_testing
import pytest

import sessiondb
from sessiondb import types
from sessiondb._transports.remote import GrpcTransport
from sessiondb_common.addresses import parse_address
from sessiondb_engine.methods import BY_SNAKE_NAME, snake_case
from sessiondb_proto.v1 import SERVICES
from tests.support.helpers import fails

RPCS = {method.name: method for service in SERVICES for method in service.methods}
Code = grpc.StatusCode
OVERLOADED = types.ErrorDetail(code=14, reason="OVERLOADED")


class Fake:
    def __init__(self, pool, timeout_seconds):
        self.pool = pool
        self.time = grpc_testing.strict_fake_time(0)
        self.channel = grpc_testing.channel(SERVICES, self.time)
        self.timeouts = []
        servers = (parse_address("unix:/fake"),)
        self.db = sessiondb.Client(
            GrpcTransport(servers, lambda _: self, "team", timeout_seconds, multiplexes=False)
        )

    def unary_unary(self, path):
        stub = self.channel.unary_unary(path)

        def invoke(request, timeout, metadata):
            self.timeouts.append(timeout)
            # The fake's own futures lack `exception`.
            return self.pool.submit(stub, request, timeout, metadata)

        return SimpleNamespace(future=invoke)

    def close(self):
        pass

    def start(self, name, *arguments, **options):
        return self.pool.submit(getattr(self.db, name), *arguments, **options)

    def answer(self, name, code=Code.OK, response=None, detail=None, after=None):
        """Ends the next call. Returns its request."""
        self.metadata, request, rpc = self.channel.take_unary_unary(RPCS[name])
        if after:
            after()
        trailers = [("sessiondb-error-bin", detail.SerializeToString())] if detail else []
        rpc.terminate(response and response.SerializeToString(), trailers, code, "from gRPC")
        return BY_SNAKE_NAME[snake_case(name)].request_type.FromString(request)


@pytest.fixture
def fake():
    with ThreadPoolExecutor(2) as pool:
        yield Fake(pool, 30)


@pytest.fixture
def stopwatch(monkeypatch):
    """Given seconds, returns a function that moves the monotonic clock on by so many."""
    skipped, monotonic = [], time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: monotonic() + sum(skipped))
    return lambda seconds: lambda: skipped.append(seconds)


def test_a_write_is_retried_under_one_request_id_and_one_deadline(fake):
    call = fake.start("create_session", title="t")
    closing = types.ErrorDetail(code=14, reason="STORE_CLOSED")

    requests = [
        fake.answer("CreateSession", Code.UNAVAILABLE),
        fake.answer("CreateSession", Code.UNAVAILABLE, detail=closing),
        fake.answer("CreateSession", Code.CANCELLED),
        fake.answer("CreateSession", response=types.Session(id="s")),
    ]

    assert call.result().id == "s"
    assert requests[0].request_id
    assert requests == [requests[0]] * 4
    assert ("sessiondb-namespace", "team") in fake.metadata
    assert 30 >= fake.timeouts[0] > fake.timeouts[1] > fake.timeouts[2] > fake.timeouts[3]


def test_each_write_has_a_new_id_unless_the_caller_gives_one(fake):
    def sent_id(**options):
        fake.start("create_session", **options)
        return fake.answer("CreateSession", response=types.Session()).request_id

    assert sent_id() != sent_id()
    assert sent_id(request_id="mine") == "mine"


def test_a_wait_lengthens_the_deadline_and_a_retry_waits_only_for_the_rest(fake):
    fake.start("take_pending_critic_feedback", "s", wait_seconds=100)

    first = fake.answer("TakePendingCriticFeedback", Code.UNAVAILABLE)
    second = fake.answer("TakePendingCriticFeedback", response=types.PendingCriticFeedback())

    assert 100 < fake.timeouts[0] <= 130
    assert 0 < second.wait_seconds < first.wait_seconds == 100


def test_retries_end_at_the_deadline(fake, stopwatch):
    call = fake.start("get_stats")
    fake.answer("GetStats", Code.UNAVAILABLE, after=stopwatch(30))

    with fails(sessiondb.Unavailable, "SERVER_UNREACHABLE", match="unix:/fake"):
        call.result()


@pytest.mark.parametrize(
    ("seconds_left", "reason"), [(0.9, "OVERLOADED"), (20, "DEADLINE_EXCEEDED")]
)
def test_a_last_try_with_little_time_does_not_hide_the_cause(fake, stopwatch, seconds_left, reason):
    call = fake.start("get_stats")
    fake.answer("GetStats", Code.UNAVAILABLE, detail=OVERLOADED, after=stopwatch(30 - seconds_left))
    fake.answer("GetStats", Code.DEADLINE_EXCEEDED)

    with fails(sessiondb.Error, reason):
        call.result()


def test_a_refusal_does_not_hide_that_an_earlier_try_may_have_been_applied(fake, stopwatch):
    call = fake.start("create_session")
    fake.answer("CreateSession", Code.UNAVAILABLE)
    fake.answer("CreateSession", Code.UNAVAILABLE, detail=OVERLOADED, after=stopwatch(31))

    with fails(sessiondb.Unavailable, "OVERLOADED", match="may have been applied"):
        call.result()


def test_a_server_that_has_never_answered_is_given_up_early(fake, stopwatch):
    call = fake.start("get_stats")
    for _ in range(3):
        fake.answer("GetStats", Code.UNAVAILABLE, after=stopwatch(3))

    with fails(sessiondb.Unavailable, "SERVER_UNREACHABLE"):
        call.result()


@pytest.mark.parametrize("first", [OVERLOADED, types.ErrorDetail(code=14, reason="STORE_CLOSED")])
def test_one_that_has_answered_at_all_is_tried_until_the_deadline(fake, stopwatch, first):
    call = fake.start("get_stats")
    fake.answer("GetStats", Code.UNAVAILABLE, detail=first)
    for detail in (OVERLOADED, None, None):
        fake.answer("GetStats", Code.UNAVAILABLE, detail=detail, after=stopwatch(9))
    fake.answer("GetStats", response=types.Stats(sessions=1))

    assert call.result().sessions == 1


def test_a_long_wait_rides_out_restarts_that_are_far_apart(fake, stopwatch):
    call = fake.start("read_events", wait_seconds=3600)
    closing = types.ErrorDetail(code=14, reason="STORE_CLOSED")
    for _ in range(3):
        fake.answer("ReadEvents", Code.UNAVAILABLE, detail=closing, after=stopwatch(600))
    fake.answer("ReadEvents", response=types.EventPage(revision=7))

    assert call.result().revision == 7


def test_a_write_past_its_deadline_says_how_to_repeat_it_safely(fake):
    call = fake.start("create_session")
    request = fake.answer("CreateSession", Code.DEADLINE_EXCEEDED)

    with fails(sessiondb.DeadlineExceeded, match="may have been applied") as caught:
        call.result()
    assert caught.value.request_id == request.request_id


@pytest.mark.parametrize(
    ("code", "error_type"),
    [
        (Code.INVALID_ARGUMENT, sessiondb.InvalidArgument),
        (Code.NOT_FOUND, sessiondb.NotFound),
        (Code.ALREADY_EXISTS, sessiondb.AlreadyExists),
        (Code.ABORTED, sessiondb.Conflict),
        (Code.FAILED_PRECONDITION, sessiondb.FailedPrecondition),
        (Code.RESOURCE_EXHAUSTED, sessiondb.LimitExceeded),
        (Code.OUT_OF_RANGE, sessiondb.OutOfRange),
        (Code.INTERNAL, sessiondb.Internal),
        (Code.DATA_LOSS, sessiondb.DataLoss),
    ],
)
def test_the_servers_errors_are_raised_as_sent_and_not_retried(fake, code, error_type):
    facts = {"revision": types.ErrorFact(number=0), "name": types.ErrorFact(text="7")}
    detail = types.ErrorDetail(code=code.value[0], reason="WHY", message="Do this.", facts=facts)
    call = fake.start("get_stats")
    fake.answer("GetStats", code, detail=detail)

    with fails(error_type, "WHY", match=r"^Do this\.$") as caught:
        call.result()
    assert (caught.value.revision, caught.value.name, len(fake.timeouts)) == (0, "7", 1)


@pytest.mark.parametrize(
    ("code", "error_type", "reason"),
    [
        (Code.UNIMPLEMENTED, sessiondb.FailedPrecondition, "UNKNOWN_METHOD"),
        (Code.RESOURCE_EXHAUSTED, sessiondb.LimitExceeded, "RESOURCE_EXHAUSTED"),
        (Code.PERMISSION_DENIED, sessiondb.Error, "PERMISSION_DENIED"),
    ],
)
def test_grpcs_own_errors_become_ours(fake, code, error_type, reason):
    call = fake.start("get_stats")
    fake.answer("GetStats", code)

    with fails(error_type, reason):
        call.result()
