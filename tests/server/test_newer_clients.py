"""A client whose schema has fields that the store's lacks."""

import grpc
import pytest

import sessiondb
from sessiondb import types
from sessiondb_engine.methods import BY_SNAKE_NAME, METHODS
from sessiondb_proto.v1.store_pb2 import BatchRequest, BatchResponse
from tests.server.servers import bearing, reason_of
from tests.support.helpers import contents, fails

FIELD_999 = b"\xb8\x3e\x01"


def newer(message):
    message.MergeFromString(FIELD_999)
    return message


def refusal(channel, method, body, **options):
    with pytest.raises(grpc.RpcError) as caught:
        channel.unary_unary(method.path)(body, **options)
    return reason_of(caught.value)


def test_every_write_refuses_an_unknown_field(site):
    channel = site.channel(site.serve())

    reasons = {refusal(channel, method, FIELD_999) for method in METHODS if method.writes}

    assert reasons == {"UNKNOWN_FIELD"}


def test_a_known_number_with_another_type_is_refused(site):
    channel, title_as_a_number = site.channel(site.serve()), b"\x08\x01"

    assert refusal(channel, BY_SNAKE_NAME["create_session"], title_as_a_number) == "UNKNOWN_FIELD"


def test_fields_in_another_order_are_known_and_hide_no_unknown_one(site):
    channel, method = site.channel(site.serve()), BY_SNAKE_NAME["create_session"]
    fields = method.request_type(request_id="r"), method.request_type(title="T")
    last_first = b"".join(each.SerializeToString() for each in fields)

    assert refusal(channel, method, last_first + FIELD_999) == "UNKNOWN_FIELD"
    assert types.Session.FromString(channel.unary_unary(method.path)(last_first)).title == "T"


def test_a_read_ignores_an_unknown_field(site):
    site.holder.create_session()
    get_stats = site.channel(site.serve()).unary_unary(BY_SNAKE_NAME["get_stats"].path)

    assert types.Stats.FromString(get_stats(FIELD_999)).sessions == 1


def test_a_nested_field_is_refused_by_its_place(client, sid):
    call = newer(types.ToolCall(id="c", name="f"))
    messages = [
        {"role": "user", "content": "a"},
        types.Message(role="assistant", tool_calls=[call]),
    ]

    with fails(sessiondb.InvalidArgument, "UNKNOWN_FIELD", r"messages\[1\].tool_calls\[0\] .* 999"):
        client.append_messages(sid, messages)
    with fails(sessiondb.InvalidArgument, "UNKNOWN_FIELD"), client.batch() as batch:
        batch.append_messages(sid, messages[:1])
        batch.append_messages(sid, messages)

    assert contents(client, sid) == []


@pytest.mark.parametrize("role", ["admin", "write"])
def test_an_independent_batch_refuses_only_the_request_that_has_one(site, role):
    create = BY_SNAKE_NAME["create_session"].request_type
    batch = BatchRequest(independent=True)
    batch.requests.add().Pack(newer(create(session_id="refused")))
    batch.requests.add().Pack(create(session_id="made"))
    send = site.channel(site.serve()).unary_unary(BY_SNAKE_NAME["batch"].path)

    answer = send(batch.SerializeToString(), metadata=bearing(site.secret(role, "*")))

    results = BatchResponse.FromString(answer).results
    assert [result.error.reason for result in results] == ["UNKNOWN_FIELD", ""]
    assert [session.id for session in site.holder.list_sessions()] == ["made"]
