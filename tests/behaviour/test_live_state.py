"""How updates merge into a live state, and how it is read."""

from datetime import timedelta

from google.protobuf.timestamp_pb2 import Timestamp

import sessiondb
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.domains.sessions.records import load_session
from tests.support.helpers import fails, ids, moment, say, user
from tests.support.live import session_ids
from tests.support.stores import START


def test_updates_overlay_add_clear_and_reset(client):
    client.update_live_state(
        "s",
        model="m",
        context_tokens=1000,
        max_context_tokens=8000,
        message_count_delta=3,
        current_tool="Bash",
    )

    state = client.update_live_state("s", message_count_delta=2)

    assert (state.model, state.context_tokens, state.context_utilization) == ("m", 1000, 0.125)
    assert (state.message_count, state.current_tool, state.activity) == (5, "Bash", "idle")
    assert client.update_live_state("s", current_tool="").current_tool == ""
    assert client.update_live_state("s", reset=True, message_count_delta=1).message_count == 1
    state = client.update_live_state("s", model=None, output_tokens=7, activity=" thinking")
    assert (state.model, state.context_tokens, state.activity) == ("", 1000, " thinking")
    assert client.update_live_state("s", output_tokens=2).output_tokens == 2
    assert client.get_live_state("s").output_tokens == 2


def test_context_utilization_is_clamped(client):
    for tokens, maximum, expected in [
        (1000, 8000, 0.125),
        (200_000, 200_000, 1.0),
        (500, 0, 0),
        (500, -1, 0),
        (300, 200, 1.0),
    ]:
        state = client.update_live_state("s", context_tokens=tokens, max_context_tokens=maximum)
        assert (state.context_tokens, state.context_utilization) == (tokens, expected)


def test_the_earliest_start_and_the_latest_activity_win(client, clock):
    def at(hours):
        return START + timedelta(hours=hours)

    assert moment(client.update_live_state("s").started_at) == START
    clock.advance(seconds=1)
    for hours, start, activity in [(2, 2, 2), (3, 2, 3), (1, 1, 3)]:
        state = client.update_live_state("s", started_at=at(hours), last_activity_at=at(hours))
        assert moment(state.started_at) == at(start)
        assert moment(state.last_activity_at) == at(activity)
    assert moment(state.last_data_received_at) == clock.now


def test_subagents_merge_by_id(client, clock):
    first = {"id": "a", "activity": "working", "model": "m", "message_count": 4}
    client.update_live_state("s", subagents=[first])
    now = clock.advance(seconds=1)

    state = client.update_live_state(
        "s", subagents=[{"id": "b", "activity": "idle"}, {"id": "a", "activity": "terminal"}]
    )

    a, b = state.subagents
    assert (a.id, a.activity, a.model, moment(a.completed_at)) == ("a", "terminal", "m", now)
    assert (b.id, b.activity, b.HasField("completed_at")) == ("b", "idle", False)
    assert (a.message_count, state.message_count) == (4, 0)
    again = {"id": "a", "activity": "working", "model": ""}
    a, _ = client.update_live_state("s", subagents=[again]).subagents
    assert (a.model, a.HasField("completed_at")) == ("", False)
    assert client.update_live_state("s", terminal=True).subagents[0].activity == "working"
    assert ids(client.update_live_state("s", reset=True, subagents=[{"id": "c"}]).subagents) == [
        "c"
    ]


def test_only_an_update_discovers_a_session(client, sid):
    for session_id in (sid, "new"):
        with fails(sessiondb.NotFound, "LIVE_STATE_NOT_FOUND"):
            client.get_live_state(session_id)

    client.update_live_state("new")
    say(client, "new", "hello")

    assert client.get_live_state("new").message_count == 0
    assert session_ids(client.list_live_states()) == ["new"]


def test_the_list_is_by_source_then_id(store, client):
    for session_id, source in [("b", "codex"), ("c", "claude"), ("a", "codex"), ("d", "")]:
        client.update_live_state(session_id, source=source)

    assert session_ids(client.list_live_states(page_size=1)) == ["d", "c", "a", "b"]
    assert session_ids(client.list_live_states(source="codex", page_size=1)) == ["a", "b"]
    assert session_ids(client.list_live_states(source="")) == ["d"]
    assert session_ids(store.connect(namespace="other").list_live_states()) == []
    token = next(iter(client.list_live_states(page_size=2).pages())).next_page_token
    client.delete_session("c")
    assert session_ids(client.list_live_states(page_token=token)) == ["a", "b"]


def test_a_bad_update_changes_nothing(client):
    before = client.update_live_state("s", source="claude", message_count_delta=1)
    cursor = client.read_events().cursor

    for error, said, fields in [
        (sessiondb.AlreadyExists, "another source", {"source": "codex"}),
        (sessiondb.InvalidArgument, "context_tokens is -1", {"context_tokens": -1}),
        (sessiondb.InvalidArgument, "delta is -1", {"tool_call_count_delta": -1}),
        (sessiondb.InvalidArgument, "past 64 bits", {"message_count_delta": 2**63 - 1}),
        (sessiondb.InvalidArgument, "ended_at", {"ended_at": Timestamp(seconds=2**60)}),
        (sessiondb.InvalidArgument, r"subagents\[0\].id is blank", {"subagents": [{"id": " "}]}),
        (sessiondb.InvalidArgument, "is -2", {"subagents": [{"id": "a", "output_tokens": -2}]}),
        (sessiondb.LimitExceeded, "slug has 1,025", {"slug": "x" * 1025}),
        (sessiondb.LimitExceeded, "working_dir has 4,097", {"working_dir": "x" * 4097}),
    ]:
        with fails(error, match=said):
            client.update_live_state("s", model="changed", **fields)
    with fails(sessiondb.InvalidArgument, match="session_id is blank"):
        client.update_live_state(" ")

    assert client.get_live_state("s") == before
    assert not client.read_events(cursor=cursor).events


def test_a_state_may_reach_its_limits_but_not_pass_them(client):
    longest = {"source": "a" * 1024, "slug": "b" * 1024, "working_dir": "c" * 4096}
    client.update_live_state("d" * 1024, **longest)
    client.update_live_state("s", subagents=[{"id": str(n)} for n in range(1000)])

    with fails(sessiondb.LimitExceeded, match="1,001 subagents"):
        client.update_live_state("s", subagents=[{"id": "one more"}])
    wordy = [{"id": str(n), "model": "m" * 1024, "slug": "s" * 99} for n in range(1000)]
    with fails(sessiondb.LimitExceeded, match="bytes"):
        client.update_live_state("s", subagents=wordy)


def test_a_retried_update_counts_once(client):
    for _ in range(2):
        client.update_live_state("s", message_count_delta=1, request_id="r1")

    assert client.get_live_state("s").message_count == 1


def test_a_heartbeat_makes_no_writer_stale(store, client, sid):
    older = store.connect()
    seen = older.get_session(sid).transcript_revision
    first = client.append_messages(sid, [user("a")], expected_revision=seen)
    session = client.get_session(sid)

    client.update_live_state(sid, activity="working", compaction_count_delta=1)

    assert client.get_session(sid) == session
    second = client.append_messages(sid, [user("b")], expected_revision=first.revision)
    with fails(sessiondb.Conflict) as caught:
        older.append_messages(sid, [user("c")], expected_revision=seen)
    assert caught.value.current_revision == second.revision


def test_a_rise_in_compactions_marks_the_session_as_compacted(store, client):
    def compacted_revision():  # No RPC gives it.
        storage = store.holder._transport.engine._storage
        session = storage.read(lambda rows: load_session(ReadTxn(rows, "default", 0), "s"))
        return session.compacted_revision

    client.update_live_state("s")
    assert compacted_revision() == 0

    client.update_live_state("s", compaction_count_delta=2)
    revision = client.read_events().latest_revision
    client.update_live_state("s")
    client.update_live_state("s", reset=True, compaction_count_delta=2)

    assert compacted_revision() == revision


def test_hooks_see_old_and_new_and_may_veto(store, client):
    seen = []

    def guard(txn, change):
        seen.append((change.old and change.old.activity, change.new.activity))
        if change.new.activity == "forbidden":
            raise ValueError("no")

    store.holder.add_hook("live_state_changed", guard)
    client.update_live_state("s", activity="working")
    cursor = client.read_events().cursor
    with fails(sessiondb.FailedPrecondition, "HOOK_REJECTED"):
        client.update_live_state("s", activity="forbidden")

    assert seen == [(None, "working"), ("working", "forbidden")]
    assert client.get_live_state("s").activity == "working"
    assert not client.read_events(cursor=cursor).events
