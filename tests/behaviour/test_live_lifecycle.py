"""The transitions of a monitored session, the sweep and the settings."""

import math
from datetime import timedelta

import pytest

import sessiondb
from sessiondb_proto.v1.live_state_pb2 import LIFECYCLE_STATE_ACTIVE as ACTIVE
from sessiondb_proto.v1.live_state_pb2 import LIFECYCLE_STATE_TERMINAL as TERMINAL
from tests.support.helpers import contents, fails, ids, moment, say
from tests.support.live import transitions
from tests.support.stores import START

SILENT = "no data received past stale threshold"


def at(seconds):
    return START + timedelta(seconds=seconds)


@pytest.fixture
def watch(client):
    return client.watch_live_states(idle_seconds=0)


def test_a_whole_life(client, clock, watch):
    def step(seconds, **update):
        clock.now = at(seconds)
        client.update_live_state("s", **update) if update else client.sweep_live_states()
        return [event[1:] for event in transitions(watch)], next(
            iter(client.list_live_states()), None
        )

    events, state = step(0, activity="working", message_count_delta=3)
    assert (events, state.message_count) == ([("discovered", "", "active", "")], 3)
    events, state = step(10, message_count_delta=1)
    assert (events, state.message_count) == ([("updated", "active", "active", "")], 4)
    events, state = step(310)
    assert (events, state.lifecycle) == ([], ACTIVE)
    events, state = step(311)
    assert events == [("stale", "active", "terminal", SILENT)]
    assert (state.activity, moment(state.completed_at), state.stale) == ("terminal", at(311), True)
    events, state = step(320, message_count_delta=1)
    assert events == [("resumed", "terminal", "active", "")]
    assert (state.activity, state.message_count, state.stale) == ("idle", 5, False)
    assert not state.HasField("completed_at")
    events, state = step(330, terminal=True, end_reason="exit", ended_at=at(325))
    assert events == [("terminal", "active", "terminal", "exit")]
    assert moment(state.completed_at) == at(325)
    events, state = step(335, terminal=True)
    assert (events, moment(state.completed_at)) == ([], at(325))
    events, state = step(359)
    assert (events, state.lifecycle) == ([], TERMINAL)
    assert step(360) == ([("removed", "terminal", "", "retention expired")], None)
    assert step(399) == ([], None)
    events, state = step(400, message_count_delta=1)
    assert (events, state.message_count) == ([("resumed", "terminal", "active", "")], 6)


def test_a_restart_forgets_nothing_and_downtime_counts(tmp_path, clock):
    with sessiondb.connect(tmp_path, clock=clock) as db:
        db.update_settings(stale_threshold_seconds=10)
        db.update_live_state("removed", message_count_delta=5, terminal=True)
        clock.advance(seconds=30)
        db.update_live_state("silent")
        db.sweep_live_states()
        cursor = db.read_live_changes().cursor
    clock.advance(seconds=11)

    with sessiondb.connect(tmp_path, clock=clock) as db:
        assert db.update_live_state("removed", message_count_delta=1).message_count == 6
        db.sweep_live_states()
        events = transitions(db.watch_live_states(cursor=cursor, idle_seconds=0))
    assert [event[:2] for event in events] == [("removed", "resumed"), ("silent", "stale")]


def test_a_killed_agent_reads_as_stale_with_no_sweeper(client, clock):
    client.update_live_state("s", activity="working", current_tool="Bash")
    revision = client.read_events().latest_revision
    clock.advance(hours=1)

    state = client.get_live_state("s")

    assert (state.stale, state.lifecycle, state.activity) == (True, TERMINAL, "terminal")
    assert (state.current_tool, moment(state.completed_at)) == ("", at(300))
    assert list(client.list_live_states()) == [state] == list(client.read_live_changes().states)
    assert client.read_events().latest_revision == revision


def test_a_first_update_may_end_the_session(client, watch):
    state = client.update_live_state("s", activity="working", current_tool="Bash", terminal=True)

    assert [event[1] for event in transitions(watch)] == ["discovered", "terminal"]
    assert (state.lifecycle, state.activity, state.current_tool) == (TERMINAL, "terminal", "")


def test_activity_alone_ends_nothing(client):
    state = client.update_live_state("s", activity="terminal", last_activity_at=at(-(10**6)))

    assert (state.lifecycle, client.sweep_live_states().stale_count) == (ACTIVE, 0)


def test_late_final_counts_are_kept_and_revive_nothing(client, clock, watch):
    client.update_live_state("s", terminal=True)
    say(client, "s", "kept")
    clock.advance(seconds=29)
    late = {"terminal": True, "activity": "working", "message_count_delta": 1}
    state = client.update_live_state("s", **late)
    assert (state.activity, state.message_count) == ("terminal", 1)
    clock.advance(seconds=1)
    assert client.sweep_live_states().removed_count == 1
    transitions(watch)

    client.update_live_state("s", **late)

    assert list(watch) == []
    with fails(sessiondb.NotFound):
        client.get_live_state("s")
    assert contents(client, "s") == ["kept"]
    state = client.update_live_state("s", activity="waiting")
    assert (state.activity, state.message_count) == ("waiting", 2)


def test_a_parent_ends_its_subagents_session_once(client, watch):
    done = [{"id": "a", "slug": "helper", "activity": "terminal"}]
    client.update_live_state("child", source="claude", slug="helper", current_tool="Read")
    client.update_live_state("stranger", source="codex", slug="helper")
    client.update_live_state("discovered", source="claude", subagents=done)
    client.update_live_state("parent", source="claude", slug="helper")
    assert {event[1] for event in transitions(watch)} == {"discovered"}

    client.update_live_state("parent", subagents=done)

    assert transitions(watch) == [
        ("parent", "updated", "active", "active", ""),
        ("child", "terminal", "active", "terminal", "parent reported subagent completion"),
    ]
    child = client.get_live_state("child")
    assert (child.activity, child.current_tool, child.stale) == ("terminal", "", False)
    client.update_live_state("child")
    client.update_live_state("parent", subagents=done)
    client.update_live_state("parent", subagents=done, reset=True)
    assert client.get_live_state("child").lifecycle == ACTIVE


def test_a_deleted_session_is_never_seen(client, watch):
    client.update_live_state("s", source="claude", message_count_delta=3)
    transitions(watch)

    client.delete_session("s")

    assert [(list(each.removed_ids), list(each.events)) for each in watch] == [(["s"], [])]
    assert ids(client.list_live_states()) == []
    assert client.update_live_state("s", source="codex").message_count == 0
    assert [event[1] for event in transitions(watch)] == ["discovered"]


def test_a_sweep_takes_stale_sessions_then_removals_oldest_first(client, clock, watch):
    client.update_settings(completion_retention_seconds=0)
    for names in ("zy", "ba"):
        clock.advance(seconds=1)
        for name in names:
            client.update_live_state(name, terminal=True)
            client.update_live_state(name * 2)
    transitions(watch)
    clock.advance(seconds=301)

    swept = client.sweep_live_states()

    assert (swept.stale_count, swept.removed_count, swept.more) == (4, 4, False)
    assert [event[0] for event in transitions(watch)] == ["yy", "zz", "aa", "bb", *"yzab"]
    assert client.sweep_live_states().removed_count == 4


def test_a_sweep_is_bounded(client, clock):
    with client.batch() as batch:
        for number in range(201):
            batch.update_live_state(str(number))
    clock.advance(seconds=301)

    sweeps = [client.sweep_live_states() for _ in range(2)]

    assert [(each.stale_count, each.more) for each in sweeps] == [(200, True), (1, False)]


def test_settings_hold_for_every_client_of_the_namespace(store, client, clock):
    def values(settings):
        return [getattr(settings, field.name) for field in settings.DESCRIPTOR.fields[1:4]]

    client.update_live_state("s")
    clock.advance(days=1)

    assert values(client.update_settings(stale_threshold_seconds=0)) == [0, 30, 2]

    assert not store.holder.get_live_state("s").stale
    assert store.holder.sweep_live_states().stale_count == 0
    assert values(store.connect(namespace="other").get_settings()) == [300, 30, 2]
    for name, value in [
        ("stale_threshold_seconds", -1),
        ("stale_threshold_seconds", math.nan),
        ("completion_retention_seconds", -1),
        ("completion_retention_seconds", 1e300),
        ("sweep_interval_seconds", 0),
    ]:
        with fails(sessiondb.InvalidArgument, match=name):
            client.update_settings(**{name: value})
    for _ in range(2):
        assert values(client.update_settings(stale_threshold_seconds=None)) == [300, 30, 2]
    assert len(client.read_events(from_oldest=True, kinds="settings_updated").events) == 2


def test_an_agent_last_heard_while_the_clock_was_ahead_is_stale(client, clock):
    clock.advance(days=365)
    client.update_live_state("silent", activity="working")
    clock.advance(days=-365, minutes=1)
    client.update_live_state("on a host a little ahead", activity="working")
    clock.advance(minutes=-1)

    assert [state.session_id for state in client.list_live_states() if state.stale] == ["silent"]
    assert client.sweep_live_states().stale_count == 1
