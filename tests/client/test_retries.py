"""The sync client on grpcio-testing's fake channel, with the test playing the server."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import grpc
import grpc_testing
import pytest

import sessiondb
from sessiondb import types
from sessiondb._transports import attempts
from sessiondb._transports.remote import GrpcTransport
from sessiondb_proto.v1 import SERVICES
from tests.support.helpers import fails

RPCS = {method.name: method for service in SERVICES for method in service.methods}
Code = grpc.StatusCode


class Fake:
    def __init__(self, pool, timeout_seconds):
        self.pool = pool
        self.time = grpc_testing.strict_fake_time(0)
        self.channel = grpc_testing.channel(SERVICES, self.time)
        self.timeouts = []
        self.db = sessiondb.Client(GrpcTransport({"unix:/fake": self}, "team", timeout_seconds))

    def unary_unary(self, *arguments, **options):
        stub = self.channel.unary_unary(*arguments, **options)

        def invoke(request, timeout, metadata):
            self.timeouts.append(timeout)
            return stub(request, timeout, metadata)

        return invoke

    def start(self, name, *arguments, **options):
        return self.pool.submit(getattr(self.db, name), *arguments, **options)

    def answer(self, name, code=Code.OK, response=None, detail=None):
        """Ends the next call. Returns its request."""
        self.metadata, request, rpc = self.channel.take_unary_unary(RPCS[name])
        trailers = [("sessiondb-error-bin", detail.SerializeToString())] if detail else []
        rpc.terminate(response, trailers, code, "from gRPC")
        return request


@pytest.fixture
def fake(request):
    with ThreadPoolExecutor(1) as pool:
        yield Fake(pool, getattr(request, "param", 30))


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


@pytest.mark.parametrize("fake", [0.01], indirect=True)
def test_retries_end_at_the_deadline(fake):
    call = fake.start("get_stats")
    fake.answer("GetStats", Code.UNAVAILABLE)

    with fails(sessiondb.Unavailable, "SERVER_UNREACHABLE", match="unix:/fake"):
        call.result()


@pytest.mark.parametrize("fake", [0.5], indirect=True)
def test_a_refusal_does_not_hide_that_an_earlier_try_may_have_been_applied(fake, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(attempts, "time", SimpleNamespace(monotonic=lambda: now[0], time_ns=int))
    call = fake.start("create_session")
    fake.answer("CreateSession", Code.UNAVAILABLE)
    _, _, second_try = fake.channel.take_unary_unary(RPCS["CreateSession"])
    now[0] = 1.0
    overloaded = types.ErrorDetail(code=14, reason="OVERLOADED").SerializeToString()
    second_try.terminate(None, [("sessiondb-error-bin", overloaded)], Code.UNAVAILABLE, "")

    with fails(sessiondb.Unavailable, "OVERLOADED", match="may have been applied"):
        call.result()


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
