"""Walks the schema, and holds each role and namespace to its own: alone, batched and streamed."""

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass

from sessiondb_proto.v1 import SERVICES, options_pb2, store_pb2
from tests.server.servers import bearing, reason_of
from tests.support.helpers import say

RPCS = [rpc for service in SERVICES for rpc in service.methods]
ROLES = ["monitor", "read", "write", "admin"]
REFUSALS = {"ROLE_DENIED", "NAMESPACE_DENIED", "TOKEN_REQUIRED", "TOKEN_INVALID"}
# Written out, so that opening an RPC to monitors takes a change here as well as in the schema.
FOR_MONITORS = {"GetLiveState", "ListLiveStates", "WatchLiveStates", "ReadLiveChanges", "Batch"}
FOR_ADMINS = {"CreateToken", "ListTokens", "RevokeToken"}


def option(rpc, extension):
    return rpc.GetOptions().Extensions[extension]


def expected(rpc, role):
    """The reason for refusing a token in one of its own namespaces, or None."""
    is_store_wide = option(rpc, options_pb2.store_wide)
    needs_admin = option(rpc, options_pb2.needs) == options_pb2.TOKEN_ROLE_ADMIN
    if rpc.name in FOR_ADMINS or needs_admin or is_store_wide:
        least = "admin"
    elif rpc.name in FOR_MONITORS:
        least = "monitor"
    else:
        least = "read" if option(rpc, options_pb2.access) == options_pb2.ACCESS_READ else "write"
    if ROLES.index(role) < ROLES.index(least):
        return "ROLE_DENIED"
    return "NAMESPACE_DENIED" if is_store_wide else None


def request_for(rpc):
    request = GetMessageClass(rpc.input_type)()
    wishes = {"session_id": "s1", "from_oldest": True, "query": "private"}
    for name in wishes.keys() & rpc.input_type.fields_by_name.keys():
        setattr(request, name, wishes[name])
    return request


class Caller:
    def __init__(self, channel, metadata):
        self._channel, self._metadata = channel, metadata
        self.received = b""

    def send(self, rpc, request):
        path = f"/{rpc.containing_service.full_name}/{rpc.name}"
        invoke = self._channel.unary_stream if rpc.server_streaming else self._channel.unary_unary
        answer = invoke(path)(request.SerializeToString(), metadata=self._metadata, timeout=60)
        body = next(answer) if rpc.server_streaming else answer
        self.received += body
        return body

    def alone(self, rpc, request=None):
        try:
            self.send(rpc, request or request_for(rpc))
        except grpc.RpcError as failure:
            self.received += failure.details().encode()
            return reason_of(failure) if reason_of(failure) in REFUSALS else None
        return None

    def in_a_batch(self, rpc):
        return self.alone(BATCH, batch_of([rpc]))

    def side_by_side(self, rpcs):
        body = self.send(BATCH, batch_of(rpcs, independent=True))
        reasons = [each.error.reason for each in store_pb2.BatchResponse.FromString(body).results]
        return [reason if reason in REFUSALS else None for reason in reasons]


(BATCH,) = [rpc for rpc in RPCS if rpc.name == "Batch"]


def batch_of(rpcs, **fields):
    batch = store_pb2.BatchRequest(**fields)
    for rpc in rpcs:
        batch.requests.add().Pack(request_for(rpc))
    return batch


@pytest.fixture
def channel(site):
    return site.channel(site.serve(require_token=True))


def fill(db, text):
    db.create_session(session_id="s1", title=text)
    say(db, "s1", text)
    db.save_tasks("s1", {"plan": {"goal": text}})
    db.update_live_state("s1", slug="live")
    return db.read_events().latest_revision


@pytest.mark.parametrize("role", ROLES)
def test_each_role_gets_what_it_needs_and_no_more(site, channel, role):
    own, other = (site.connect(site.path, namespace=name) for name in ("team", "other"))
    revisions = [fill(own, "private to team"), fill(other, "private to other")]
    caller = Caller(channel, bearing(site.secret(role, "team"), "team"))
    wanted = {rpc.name: expected(rpc, role) for rpc in RPCS}

    assert {rpc.name: caller.alone(rpc) for rpc in RPCS} == wanted
    assert {rpc.name: caller.in_a_batch(rpc) for rpc in RPCS} == wanted
    assert caller.side_by_side(RPCS) == list(wanted.values())

    assert (b"private to team" in caller.received) == (role != "monitor")
    assert b"private to other" not in caller.received
    assert (own.read_events().latest_revision == revisions[0]) == (role in ("monitor", "read"))
    assert other.read_events().latest_revision == revisions[1]


@pytest.mark.parametrize("role", ROLES)
def test_no_rpc_reaches_another_namespace(site, channel, role):
    caller = Caller(channel, bearing(site.secret(role, "team", "other2", "othe"), "other"))

    assert {caller.alone(rpc) for rpc in RPCS} == {"NAMESPACE_DENIED"}
    assert caller.alone(BATCH, batch_of(RPCS, independent=True)) == "NAMESPACE_DENIED"


@pytest.mark.parametrize(
    ("metadata", "reason"),
    [
        ([], "TOKEN_REQUIRED"),
        (bearing("x" * 43), "TOKEN_INVALID"),
        ([("authorization", "Basic eDp5")], "TOKEN_INVALID"),
    ],
)
def test_no_rpc_runs_without_a_valid_token(site, channel, metadata, reason):
    site.secret("admin", "*")

    assert {Caller(channel, metadata).alone(rpc) for rpc in RPCS} == {reason}


def test_the_whole_store_is_for_an_admin_of_every_namespace(site, channel):
    reaching = [rpc for rpc in RPCS if "all_namespaces" in rpc.input_type.fields_by_name]
    assert reaching

    for role, namespace, reason in [
        ("admin", "*", None),
        ("admin", "default", "NAMESPACE_DENIED"),
        ("write", "*", "ROLE_DENIED"),
    ]:
        caller = Caller(channel, bearing(site.secret(role, namespace)))
        for rpc in reaching:
            assert caller.alone(rpc, GetMessageClass(rpc.input_type)(all_namespaces=True)) == reason


def test_no_wrapping_hides_a_write_from_the_rules(site, channel):
    (create,) = [rpc for rpc in RPCS if rpc.name == "CreateSession"]
    caller = Caller(channel, bearing(site.secret("read")))
    batch = batch_of([create], independent=True)
    batch.requests[0].type_url = "a/b/" + create.input_type.full_name
    batch.requests.add(type_url=create.input_type.full_name)
    batch.requests.add().Pack(batch_of([create]))
    batch.requests.add(type_url="nothing")

    results = store_pb2.BatchResponse.FromString(caller.send(BATCH, batch)).results

    reasons = [result.error.reason for result in results]
    assert reasons == ["ROLE_DENIED", "ROLE_DENIED", "NOT_IN_TRANSACTION", "UNKNOWN_REQUEST"]
    assert site.holder.get_stats().sessions == 0
