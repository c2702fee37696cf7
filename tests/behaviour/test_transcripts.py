import json
import uuid
from datetime import UTC, datetime

import pytest

import sessiondb
from sessiondb import types
from tests.support.helpers import assistant, contents, fails, ids, moment, say, user
from tests.support.stores import START


def test_every_field_comes_back_as_given(client, sid):
    given = types.Message(
        id="m1",
        role=" Assistant ",
        content=" a\x00b\u2028 ",
        timestamp={"seconds": 5, "nanos": 123456789},
        kind=types.MESSAGE_KIND_SUMMARY,
        group_id="g",
        tool_calls=[{"id": "c", "name": "grep", "arguments": "not json"}],
        tool_call_id="c0",
        tool_name="t",
        tool_args="{}",
        tool_is_error=True,
        tokens=0,
        metadata={"k": "v"},
        payload=bytes(range(256)) * 100,
        payload_format="raw",
    )

    client.append_messages(sid, [given])

    given.seq = 1
    assert list(client.list_messages(sid)) == [given]


def test_defaults_are_filled_in(client, sid, clock):
    earlier = datetime(2020, 1, 2, 3, 4, 5, tzinfo=UTC)
    later = clock.advance(minutes=1)

    response = client.append_messages(sid, [user("hello world"), user("x", timestamp=earlier)])

    first, second = client.list_messages(sid)
    assert [(r.id, r.seq) for r in response.receipts] == [(first.id, 1), (second.id, 2)]
    assert (moment(first.timestamp), moment(second.timestamp)) == (later, earlier)
    assert (first.kind, first.tokens) == (types.MESSAGE_KIND_ORDINARY, 2)
    minted = uuid.UUID(second.id)
    assert (minted.version, minted.int >> 80) == (7, earlier.timestamp() * 1000)
    session = client.get_session(sid)
    assert (moment(session.updated_at), session.message_count) == (later, 2)


def test_token_estimates(client):
    texts = ["", "abc", "hello world", "안녕하세요", "hi 世界", "😀" * 8, "。ー。ー"]
    messages = [user(text) for text in texts]
    messages += [assistant("1234", tool_calls=[{"arguments": {"a": 123}}]), user("x", tokens=50)]

    estimate = client.estimate_tokens(messages)

    assert estimate.message_tokens == [1, 1, 2, 7, 3, 2, 1, 3, 50]
    assert (estimate.tokens, client.estimate_tokens([]).tokens) == (70, 0)


def test_an_append_is_all_or_none(client, sid):
    for bad in ({"content": "no role"}, user("x", tokens=-1), user("x", kind=77)):
        with fails(sessiondb.InvalidArgument, "INVALID_FIELD", match=r"messages\[1\]"):
            client.append_messages(sid, [user("fine"), bad])

    assert contents(client, sid, view="log") == []


def test_equal_messages_without_ids_are_all_kept(client, sid):
    client.append_messages(sid, [user("again"), user("again")])

    assert contents(client, sid) == ["again", "again"]


def test_a_repeated_id_is_stored_once(client, sid, clock):
    minted = client.append_messages(sid, [user("a")]).receipts[0].id
    revision = say(client, sid, "b").revision
    clock.advance(minutes=1)

    unchanged = client.append_messages(sid, [user("a", id=minted), user("b", id=" b ")])
    assert unchanged.revision == revision
    assert moment(client.get_session(sid).updated_at) == START

    mixed = say(client, sid, "b", "c", "c")
    assert [(r.seq, r.repeated) for r in mixed.receipts] == [(2, True), (3, False), (3, True)]
    assert contents(client, sid) == ["a", "b", "c"]


def test_a_repeated_id_with_another_body_is_refused(client, sid):
    say(client, sid, "a")

    for change in ({"content": "other"}, {"role": "tool"}, {"payload": b"x"}, {"tool_name": "t"}):
        with fails(sessiondb.AlreadyExists, "MESSAGE_EXISTS", match=f"its {min(change)} differs"):
            client.append_messages(sid, [user("new"), user("a", id="a") | change])

    assert contents(client, sid) == ["a"]


def test_ranges(client, sid):
    say(client, sid, *"abcdef")

    def found(**options):
        assert contents(client, sid, page_size=2, **options) == contents(client, sid, **options)
        return "".join(contents(client, sid, **options))

    assert (found(), found(last=3), found(last=99), found(last=0)) == (
        "abcdef",
        "def",
        "abcdef",
        "",
    )
    assert (found(after_seq=4), found(before_seq=3), found(after_seq=6)) == ("ef", "ab", "")
    assert (found(after_seq=1, before_seq=6, last=3), found(before_seq=0)) == ("cde", "")
    assert (found(offset=4), found(offset=9), found(offset=1, last=2)) == ("ef", "", "ef")
    for name in ("last", "offset", "page_size"):
        with fails(sessiondb.InvalidArgument, match=name):
            contents(client, sid, **{name: -1})


def test_the_tail_is_exact_even_if_it_starts_with_a_tool_result(client, sid):
    call = assistant("", tool_calls=[{"id": "c", "name": "ls"}])
    result = {"role": "tool", "tool_call_id": "c", "content": "result"}
    client.append_messages(sid, [user("U"), call, result, assistant("A")])

    assert contents(client, sid, last=2) == ["result", "A"]
    assert client.get_stats() == types.Stats(sessions=1, messages=4, tool_calls=1, tool_results=1)


def test_half_an_emoji_survives_in_the_payload_and_is_replaced_in_the_text(client, sid):
    line = rb'{"output": "ok \ud83d"}'

    client.append_messages(
        sid, [{"role": "tool", "content": json.loads(line)["output"], "payload": line}]
    )

    (stored,) = client.list_messages(sid)
    assert (stored.content, stored.payload) == ("ok \ufffd", line)


def test_pages_keep_the_range_that_they_began_with(client, sid):
    say(client, sid, *"abcd")
    pages = client.list_messages(sid, last=3, page_size=2).pages()
    first = next(pages)

    say(client, sid, "e")

    assert [ids(page.messages) for page in (first, *pages)] == [["b", "c"], ["d"]]


@pytest.mark.parametrize("new", ["xyz", ""])
def test_pages_end_with_the_same_message_when_a_run_ahead_changes_its_length(client, sid, new):
    say(client, sid, *"abcde")
    pages = client.list_messages(sid, page_size=2).pages()
    next(pages)

    client.replace_messages(sid, ["c"], [user(text, id=text) for text in new])
    say(client, sid, "later")

    assert [message.id for page in pages for message in page.messages] == [*new, "d", "e"]


def test_pages_never_splice_two_histories(client, sid):
    say(client, sid, *"abcd")
    pages = client.list_messages(sid, page_size=2).pages()
    next(pages)

    client.clear_messages(sid)
    say(client, sid, *"wxyz")

    with fails(sessiondb.Conflict, "TRANSCRIPT_CHANGED"):
        next(pages)


def test_pop_and_clear_change_only_the_live_view(client, sid):
    say(client, sid, *"abc")

    assert client.pop_message(sid).content == "c"
    say(client, sid, "d")
    assert [(m.id, m.seq) for m in client.list_messages(sid)] == [("a", 1), ("b", 2), ("d", 4)]
    assert contents(client, sid, after_seq=3) == ["d"]
    cleared = client.clear_messages(sid)

    assert (cleared.cleared_count, contents(client, sid)) == (3, [])
    assert contents(client, sid, view="log") == list("abcd")
    assert client.pop_message(sid) == types.Message()
    assert client.clear_messages(sid).revision == cleared.revision


def test_a_popped_message_can_be_put_back(client, sid):
    say(client, sid, *"abc")
    popped = [client.pop_message(sid), client.pop_message(sid)]

    response = client.append_messages(sid, [*reversed(popped), user("d")])

    assert [receipt.repeated for receipt in response.receipts] == [False, False, False]
    assert contents(client, sid) == contents(client, sid, view="log") == list("abcd")


def test_every_transcript_write_takes_an_expected_revision(client, sid):
    stale = say(client, sid, "a").revision
    current = client.append_messages(sid, [user("b")], expected_revision=stale).revision

    for call, arguments in [
        (client.append_messages, [[user("c")]]),
        (client.rewrite_messages, [[]]),
        (client.pop_message, []),
        (client.clear_messages, []),
    ]:
        with fails(sessiondb.Conflict, "STALE_REVISION") as caught:
            call(sid, *arguments, expected_revision=stale)
        assert caught.value.current_revision == current
    page = next(client.list_messages(sid).pages())
    assert (len(page.messages), page.revision) == (2, current)


def test_rewrite_replaces_the_log_too(client, sid):
    say(client, sid, "secret", "kept")
    kept = list(client.list_messages(sid))[1]
    kept.content = "kept, but now much longer"

    client.rewrite_messages(sid, [kept, user("new")])

    log = list(client.list_messages(sid, view="log"))
    assert [(m.content, m.seq, m.tokens) for m in log] == [(kept.content, 3, 6), ("new", 4, 1)]
    assert (log[0].id, client.get_stats().messages) == ("kept", 2)
    with fails(sessiondb.InvalidArgument, match="repeats 'x'"):
        client.rewrite_messages(sid, [user("1", id="x"), user("2", id="x")])
    assert list(client.list_messages(sid)) == log
    client.rewrite_messages(sid, [])
    assert contents(client, sid, view="log") == []


def test_an_offset_far_past_the_end_lists_nothing(client, sid):
    say(client, sid, "a", "b")

    assert list(client.list_messages(sid, after_seq=1, offset=2**63 - 1)) == []
