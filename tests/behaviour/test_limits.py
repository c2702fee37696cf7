"""Each limit from both sides, and arguments of the wrong shape."""

from datetime import datetime

import sessiondb
from sessiondb import types
from tests.support.helpers import contents, fails, ids, user

MIB = 2**20


def test_ids_of_up_to_1_kib(client):
    longest = "é" * 512
    client.create_session(session_id=longest, owner=longest, labels={longest: longest})
    client.append_messages(longest, [user("hi", id=longest)], request_id=longest)

    assert ids(client.list_sessions(owner=longest, labels={longest: longest})) == [longest]
    assert client.fork_from_message(longest, longest).message_count == 1
    for call in (
        lambda: client.create_session(session_id=longest + "x"),
        lambda: client.create_session(owner=longest + "x"),
        lambda: client.create_session(request_id=longest + "x"),
        lambda: client.append_messages(longest, [user("hi", id=longest + "x")]),
    ):
        with fails(sessiondb.LimitExceeded, "TOO_LARGE", match="1,025 bytes"):
            call()


def test_a_message_of_up_to_32_mib_in_a_request_of_up_to_64(client, sid):
    largest = types.Message(payload=bytes(32 * MIB - 6))
    assert largest.ByteSize() == 32 * MIB

    client.append_messages(sid, [largest])
    assert next(iter(client.list_messages(sid))).payload == largest.payload

    with fails(sessiondb.LimitExceeded, match="The request has"):
        client.append_messages(sid, [largest, largest])
    largest.payload += b"x"
    with fails(sessiondb.LimitExceeded, match=r"messages\[0\] has 33,554,433 bytes"):
        client.append_messages(sid, [largest])


def test_pages_are_bounded_by_bytes_and_count(client, sid):
    client.append_messages(sid, [user(str(n) * MIB) for n in range(5)])
    for number in range(5):
        client.put_value(str(number), bytes(MIB))

    assert [len(page.messages) for page in client.list_messages(sid).pages()] == [2, 2, 1]
    assert [len(page.values) for page in client.list_values().pages()] == [2, 2, 1]
    assert len(contents(client, sid, page_size=1000, last=1)) == 1
    with fails(sessiondb.LimitExceeded):
        contents(client, sid, page_size=1001)


def test_json_of_up_to_200_levels(client, sid):
    def save(depth):
        text = "[" * depth + '"[[[ \\" ]"' + "]" * depth
        client.save_tasks(sid, {"tasks": [{"id": "1", "evidence": [{"id": "e", "input": text}]}]})

    save(200)
    for depth in (201, 100_000):
        with fails(sessiondb.LimitExceeded, "TOO_DEEP"):
            save(depth)


def test_smaller_limits(client, sid):
    def batch_of(count):
        with client.batch() as batch:
            for _ in range(count):
                batch.get_stats()

    def take(seconds):
        client.push_critic_feedback(sid, "ready")
        client.take_pending_critic_feedback(sid, wait_seconds=seconds)

    client.set_critic(sid, {})
    for call, limit in [
        (batch_of, 1000),
        (take, 3600),
        (lambda count: client.create_session(labels={str(n): "" for n in range(count)}), 64),
        (lambda count: client.put_value([""] * count, b""), 64),
        (lambda size: client.put_value("k" * size, b""), 8192),
    ]:
        call(limit)
        with fails(sessiondb.LimitExceeded, "TOO_LARGE") as caught:
            call(limit + 1)
        assert caught.value.limit == limit
    with fails(sessiondb.LimitExceeded):
        client.update_session(sid, prompt_override="x" * MIB)


def test_a_wrong_argument_is_named(client, sid):
    for message, said in [
        (
            {"role": "user", "contnet": "x"},
            r"contnet is not a field of Message. Did you mean content",
        ),
        (user(["parts"]), "content must be a string, not list"),
        (user("x", tokens=True), "tokens must be an integer, not bool"),
        (user("x", tokens=2**63), "tokens does not fit in 64 bits"),
        (user("x", kind="secret"), "kind is 'secret'. Use one of: ordinary, summary"),
        (user("x", metadata={"n": 1}), r"metadata\['n'\] must have a string"),
        (user("x", timestamp=datetime(2026, 1, 1)), "timestamp has no time zone"),
        (user("x", timestamp="yesterday"), "timestamp is not a valid time"),
        (user("x", tool_calls=[{"arguments": {1, 2}}]), r"tool_calls\[0\].arguments cannot be"),
        (types.Message(role="u", timestamp={"seconds": 2**50}), "timestamp is not a time in"),
    ]:
        with fails(sessiondb.InvalidArgument, "INVALID_FIELD", match=r"messages\[0\]\." + said):
            client.append_messages(sid, [message])
    with fails(sessiondb.InvalidArgument, match="session_id must be a string, not Session"):
        client.get_session(client.get_session(sid))
    with fails(sessiondb.InvalidArgument, match="wait_seconds"):
        client.take_pending_critic_feedback(sid, wait_seconds=float("nan"))


def test_a_closed_client_says_so(client):
    client.close()

    with fails(sessiondb.FailedPrecondition, "CLIENT_CLOSED"):
        client.get_stats()
