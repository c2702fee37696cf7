import random
from collections import Counter

import sessiondb
from sessiondb_engine import limits
from sessiondb_engine.domains.search import handlers
from tests.support.helpers import assistant, contents, fails, moment, say, user


def found(client, query, **options):
    return [(hit.session_id, hit.message_id) for hit in client.search_messages(query, **options)]


def matches(client, query):
    return [hit.snippet[hit.match_start : hit.match_end] for hit in client.search_messages(query)]


def test_a_hit_says_where_it_is(client, sid, clock):
    text = f"{'a' * 100} Needle, needle {'z' * 100}"
    client.append_messages(sid, [user("hay"), assistant(text, id="m")])

    (hit,) = client.search_messages("NEEDLE")

    assert (hit.session_id, hit.message_id, hit.seq, hit.role) == (sid, "m", 2, "assistant")
    assert (moment(hit.timestamp), hit.in_tool_arguments) == (clock.now, False)
    assert hit.snippet == f"…{text[41:167]}…"
    assert (hit.match_start, hit.match_end) == (61, 67)


def test_case_form_and_colour_are_ignored_and_the_match_is_shown_as_written(client, sid):
    written = {
        "STRASSE": "Straße",
        "café": "CAFE\u0301",
        "let's": "Let\u2019s",
        "file": "\ufb01le",
        "ガス": "ｶﾞｽ",
        "한": "\u1112\u1161\u11ab",
        "😀.*": "😀.*",
    }
    for lead in ("", "ßo\u0308" * 682 + "x", "ßo\u0308" * 3_000):
        client.rewrite_messages(sid, [user(f"{lead} {text} ß") for text in written.values()])
        for query, text in written.items():
            assert matches(client, query) == [text]

    client.rewrite_messages(sid, [user("build \x1b[1;31mFAI\x1b[0mLED"), user("Maß")])
    assert matches(client, "build failed") == ["build FAILED"]
    assert matches(client, "31m") == []
    assert matches(client, "mas") == ["Maß"]


def test_arguments_are_searched_as_they_read_and_payloads_are_not(client, sid):
    call = {"id": "c", "name": "sh", "arguments": r'{"run": "cat \"C:\\new\\caf\u00e9\""}'}
    client.append_messages(
        sid,
        [
            assistant("", tool_calls=[{"id": "b", "arguments": r"raw\new"}, call]),
            {"role": "tool", "tool_args": {"path": "a.py"}},
            user("", payload=b"hidden", metadata={"note": "hidden"}),
        ],
    )

    assert matches(client, r'"c:\new\CAFÉ"') == [r'"C:\new\café"']
    assert matches(client, r"raw\new") == [r"raw\new"]
    assert [hit.in_tool_arguments for hit in client.search_messages("a.py")] == [True]
    assert matches(client, "hidden") == []


def test_half_an_emoji(client, sid):
    call = {"id": "c", "arguments": r'["ok \ud83d", "\ud83d\ude00"]'}
    result = {"role": "tool", "content": "ok \ud83d", "payload": rb'"ok \ud83d"'}
    client.append_messages(sid, [assistant("", tool_calls=[call]), result])

    assert matches(client, "OK \ud83d") == ["ok \ufffd", "ok \ufffd"]
    assert matches(client, "😀") == ["😀"]


def test_the_log_is_searched_but_not_what_was_destroyed(client, sid):
    say(client, sid, "x1", "x2")
    client.clear_messages(sid)
    client.create_session(session_id="s2")
    client.update_session("s2", hidden=True)
    say(client, "s2", "x3")

    assert found(client, "x") == [("s2", "x3"), (sid, "x1"), (sid, "x2")]
    assert found(client, "x", session_id="s2") == [("s2", "x3")]
    client.rewrite_messages(sid, [user("x4", id="x4")])
    client.delete_session("s2")
    assert found(client, "x") == [(sid, "x4")]


def test_what_was_compacted_away_is_found_and_its_summary_is_not(client, sid):
    say(client, sid, "x1", "x2", "k1", "k2")

    assert "x1" in client.compact(sid, keep_recent_tokens=1).summary

    assert contents(client, sid)[1:] == ["k1", "k2"]
    assert found(client, "x1") == found(client, "x1", session_id=sid) == [(sid, "x1")]


def test_a_shared_message_is_listed_under_the_oldest_session_that_has_it(client, sid):
    say(client, sid, "x1", "x2", "x3")
    client.fork_from_message(sid, "x1", new_session_id="short")
    client.fork_from_message(sid, "x2", new_session_id="long")
    say(client, "long", "x4")

    assert found(client, "x") == [("long", "x4"), (sid, "x1"), (sid, "x2"), (sid, "x3")]
    assert [name for _, name in found(client, "x", session_id="long")] == ["x1", "x2", "x4"]
    client.delete_session(sid)
    assert found(client, "x") == [("long", "x2"), ("long", "x4"), ("short", "x1")]


def test_every_message_is_found_once_whatever_the_forks_and_pages(client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS_SCANNED_PER_PAGE", 3)
    chance = random.Random(11)
    sessions = [client.create_session().id]
    for step in range(80):
        session, action = chance.choice(sessions), chance.random()
        live = contents(client, session)
        if action < 0.3 and live:
            sessions.append(client.fork_from_message(session, chance.choice(live)).id)
        elif action < 0.45:
            client.pop_message(session)
        elif action < 0.5:
            client.rewrite_messages(session, [])
        elif action < 0.6 and len(sessions) > 1:
            client.delete_session(session)
            sessions.remove(session)
        else:
            say(client, session, f"m{step}a", f"m{step}b")
        if step % 20 == 19:
            newest_first = sessions[::-1]
            oldest = {m: each for each in newest_first for m in contents(client, each, view="log")}
            hits = found(client, "m", page_size=2)
            assert Counter(hits) == Counter((each, m) for m, each in oldest.items())


def test_a_page_reads_a_bounded_amount(client, sid, monkeypatch):
    client.append_messages(sid, [*[user("hay" * 1_000)] * 9, user("needle")])

    def page_lengths():
        pages = client.search_messages("needle", session_id=sid).pages()
        return [len(page.hits) for page in pages]

    assert page_lengths() == [1]
    monkeypatch.setattr(limits, "MAX_ROWS_SCANNED_PER_PAGE", 4)
    assert page_lengths() == [0, 0, 1]
    monkeypatch.setattr(handlers, "MAX_BYTES_READ_PER_PAGE", 9_000)
    assert page_lengths() == [0, 0, 0, 1]


def test_writes_between_pages_lose_nothing(client, sid):
    say(client, sid, "x1")
    client.create_session(session_id="s2")
    say(client, "s2", "x2", "x3")
    token = next(client.search_messages("x", page_size=1).pages()).next_page_token

    say(client, sid, "x4")
    assert found(client, "x", page_token=token) == [("s2", "x3"), (sid, "x1"), (sid, "x4")]
    client.rewrite_messages("s2", [user("x5", id="x5")])
    assert found(client, "x", page_token=token) == [("s2", "x5"), (sid, "x1"), (sid, "x4")]
    client.delete_session("s2")
    assert found(client, "x", page_token=token) == [(sid, "x1"), (sid, "x4")]


def test_bad_queries(client):
    for query in ("", " ", "\x1b[0m"):
        with fails(sessiondb.InvalidArgument, match="query is blank"):
            found(client, query)
    with fails(sessiondb.LimitExceeded):
        found(client, "x" * 1025)
    with fails(sessiondb.NotFound):
        found(client, "x", session_id="nobody")
    with fails(sessiondb.InvalidArgument, "INVALID_PAGE_TOKEN"):
        found(client, "x", page_token="other")
