"""What a client in another language sees: plain gRPC and the schema, with none of our client."""

import grpc
import pytest
from google.protobuf.descriptor_pool import DescriptorPool
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from grpc_status import rpc_status

import sessiondb
from sessiondb_proto.v1 import errors_pb2, feed_pb2, session_pb2, sessions_pb2, store_pb2
from tests.support.helpers import say
from tests.support.processes import sidecar

pytestmark = pytest.mark.parametrize("store", ["grpc"], indirect=True)


@pytest.fixture
def channel(store):
    with grpc.insecure_channel(store.target) as opened:
        yield opened


def watch(channel, **fields):
    call = channel.unary_stream(
        "/sessiondb.v1.FeedService/Watch",
        feed_pb2.WatchRequest.SerializeToString,
        feed_pb2.EventPage.FromString,
    )
    return call(feed_pb2.WatchRequest(**fields))


def failure(call, *arguments, **options):
    with pytest.raises(grpc.RpcError) as caught:
        call(*arguments, **options)
    trailers = dict(caught.value.trailing_metadata())
    detail = errors_pb2.ErrorDetail.FromString(trailers["sessiondb-error-bin"])
    assert detail.message == caught.value.details()
    return caught.value.code().name, detail.reason


def test_health_and_reflection(channel):
    health = health_pb2_grpc.HealthStub(channel)
    reflected = ProtoReflectionDescriptorDatabase(channel)

    for service in ("", "sessiondb.v1.TaskService"):
        answer = health.Check(health_pb2.HealthCheckRequest(service=service))
        assert answer.status == answer.SERVING
    assert "sessiondb.v1.TaskService" in reflected.get_services()
    tasks = DescriptorPool(reflected).FindServiceByName("sessiondb.v1.TaskService")
    assert tasks.methods_by_name["SaveTasks"].output_type.name == "SessionTasks"


def test_errors_are_status_codes_with_a_detail(channel):
    get = channel.unary_unary("/sessiondb.v1.SessionService/GetSession")
    ghost = sessions_pb2.GetSessionRequest(session_id="ghost").SerializeToString()
    bad_namespace = [("sessiondb-namespace", "a b")]

    assert failure(get, ghost) == ("NOT_FOUND", "SESSION_NOT_FOUND")
    assert failure(get, b"\xff") == ("INVALID_ARGUMENT", "MALFORMED_REQUEST")
    assert failure(get, ghost, metadata=bad_namespace) == ("INVALID_ARGUMENT", "INVALID_NAMESPACE")
    assert failure(next, watch(channel, cursor="x")) == ("INVALID_ARGUMENT", "INVALID_CURSOR")


def standard_error(channel):
    create = channel.unary_unary("/sessiondb.v1.SessionService/CreateSession")
    with pytest.raises(grpc.RpcError) as caught:
        create(sessions_pb2.CreateSessionRequest(session_id="s1").SerializeToString())
    (packed,) = rpc_status.from_call(caught.value).details
    info = ErrorInfo()
    assert packed.Unpack(info)
    return caught.value.code().name, info


def test_errors_are_also_the_standard_status(channel, sid):
    info = ErrorInfo(reason="SESSION_EXISTS", domain="sessiondb", metadata={"session_id": sid})

    assert standard_error(channel) == ("ALREADY_EXISTS", info)


def test_a_huge_error_keeps_its_reason(store, site):
    def veto(txn, change):
        raise sessiondb.Conflict("HUGE", "é" * 200, a="a" * 2000, b="b" * 2000, c="c" * 2000)

    site.holder.add_hook("session_created", veto)

    info = ErrorInfo(reason="HUGE", domain="sessiondb")
    assert standard_error(site.channel(site.serve())) == ("ABORTED", info)


def test_an_update_without_a_mask_changes_the_fields_that_are_set(channel, client):
    client.create_session(session_id="s", title="old", owner="ada")
    update = channel.unary_unary(
        "/sessiondb.v1.SessionService/UpdateSession",
        sessions_pb2.UpdateSessionRequest.SerializeToString,
        session_pb2.Session.FromString,
    )

    updated = update(sessions_pb2.UpdateSessionRequest(session_id="s", title=""))

    assert (updated.title, updated.owner) == ("", "ada")
    masked = sessions_pb2.UpdateSessionRequest(session_id="s", update_mask={"paths": ["id"]})
    assert failure(update, masked) == ("INVALID_ARGUMENT", "INVALID_FIELD")


def test_a_batch_holds_only_unary_requests(channel):
    batch = channel.unary_unary("/sessiondb.v1.StoreService/Batch")

    for inner, reason in [
        (session_pb2.Session(), "UNKNOWN_REQUEST"),
        (feed_pb2.WatchRequest(), "NOT_IN_TRANSACTION"),
        (store_pb2.BatchRequest(), "NOT_IN_TRANSACTION"),
        (store_pb2.CheckRequest(), "NOT_IN_TRANSACTION"),
    ]:
        request = store_pb2.BatchRequest()
        request.requests.add().Pack(inner)
        assert failure(batch, request.SerializeToString()) == ("INVALID_ARGUMENT", reason)


def test_watch_streams_filters_and_resumes(channel, client, sid):
    wanted = {"kinds": [feed_pb2.EVENT_KIND_MESSAGES_APPENDED], "session_id": sid}
    stream = watch(channel, **wanted)
    assert next(stream).cursor == client.read_events().cursor

    client.save_tasks(sid, {})
    say(client, sid, "a")
    first = next(stream)
    stream.cancel()
    say(client, sid, "b")

    assert [event.first_seq for event in first.events] == [1]
    resumed = next(watch(channel, cursor=first.cursor, **wanted))
    assert [event.first_seq for event in resumed.events] == [2]


def test_many_idle_watches_starve_no_call(channel, client, sid):
    streams = [watch(channel) for _ in range(50)]
    for stream in streams:
        next(stream)

    say(client, sid, "a")

    assert [len(next(stream).events) for stream in streams] == [1] * 50


def test_shutdown_ends_a_watch_with_an_error_to_retry(store, short_path):
    with sidecar(short_path) as server, grpc.insecure_channel(server.target) as channel:
        stream = watch(channel)
        next(stream)

        server.terminate()

        assert failure(next, stream) == ("UNAVAILABLE", "STORE_CLOSED")
        assert server.wait() == 0
