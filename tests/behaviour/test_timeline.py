import re
from datetime import UTC, datetime, timedelta

from google.protobuf.timestamp_pb2 import Timestamp

import sessiondb
from sessiondb_engine.domains.timeline.recording import MAX_EVENT_BYTES
from tests.support.helpers import fails, ids, moment, reclaim_all, say

MS = 1_000_000
RULE = "═" * 39


def rendered(client, sid, **options):
    return "".join(line.text for line in client.render_timeline(sid, **options))


def event_lines(client, sid, **options):
    return [line.text[:-1] for line in client.render_timeline(sid, **options) if line.event_id]


def test_a_timeline_is_rendered_and_summarised(client, sid, clock):
    client.add_timeline_event(sid, "user_input", "Fix login")
    clock.advance(seconds=2)
    client.add_action(sid, "Read", "auth.py", duration_ns=100 * MS)
    clock.advance(seconds=88)
    client.add_milestone(sid, "Tests pass")
    clock.advance(hours=1)

    assert client.get_timeline(sid).summary == (
        "Session s1 lasted 1m 30s with 3 total events. 1 actions were performed. "
        "1 milestones were reached. Final milestone: Tests pass."
    )
    for page_size in (1, 2, 3, 7, 100):
        assert rendered(client, sid, max_width=80, page_size=page_size) == (
            f"Session Timeline (1m 30s):\n{RULE}\n"
            '00:00  📝 User: "Fix login"\n'
            "00:02  🔍 Read: auth.py (0.1s)\n"
            "01:30  ✅ Milestone: Tests pass\n"
            f"{RULE}\nDuration: 1m 30s | Actions: 1 | Decisions: 0\n"
        )


def test_each_kind_of_event(client, sid):
    added = [
        client.add_action(sid, "Grep", "todo", duration_ns=50 * MS + 999_999),
        client.add_decision(sid, "Use {LMDB}", reason="fast"),
        client.add_error(sid, "disk\r\nfull\n"),
        client.add_file_change(sid, "a.py", "édit"),
        client.add_timeline_event(sid, "note", "hm", metadata={"a": "b"}, duration_ns=3_200 * MS),
        client.add_timeline_event(sid, "action", "bare"),
        client.add_timeline_event(sid, "file_change", "half", metadata={"path": "p"}),
    ]

    assert list(client.list_timeline_events(sid)) == added
    assert [(e.id, e.type, e.content, dict(e.metadata)) for e in added[:5]] == [
        ("evt_1", "action", "Grep todo", {"tool": "Grep", "target": "todo"}),
        ("evt_2", "decision", "Use {LMDB}", {"reason": "fast"}),
        ("evt_3", "error", "disk\r\nfull\n", {}),
        ("evt_4", "file_change", "édit a.py", {"path": "a.py", "action": "édit"}),
        ("evt_5", "note", "hm", {"a": "b"}),
    ]
    assert [line.removeprefix("00:00  ") for line in event_lines(client, sid)] == [
        "🔍 Grep: todo (50ms)",
        "💡 Decision: Use {LMDB}",
        "❌ Error: disk full ",
        "\u270f\ufe0f Édit a.py",
        "• hm (3.2s)",
        "🔍 bare",
        "\u270f\ufe0f half",
    ]
    assert client.get_timeline(sid).summary == (
        "Session s1 lasted 0s with 7 total events. 2 actions were performed. "
        "1 decisions were made. 2 files were changed. 1 errors occurred."
    )


def test_an_empty_timeline_lasts_until_now(client, sid, clock):
    start = clock.now
    for seconds, text in {-9: "0s", 0.5: "0s", 5: "5s", 60: "1m", 3690: "61m 30s"}.items():
        clock.now = start + timedelta(seconds=seconds)
        assert rendered(client, sid).startswith(f"Session Timeline ({text}):\n{RULE}\n{RULE}\n")

    timeline = client.get_timeline(sid)

    assert (moment(timeline.start_time), timeline.duration_ns) == (start, 3_690_000 * MS)
    assert timeline.summary == "Empty session with no recorded events."


def test_long_lines_are_cut(client, sid):
    for length in (31, 32, 100):
        client.add_timeline_event(sid, "note", "é" * length)

    whole, cut = "00:00  • " + "é" * 31, "00:00  • " + "é" * 30 + "…"
    assert event_lines(client, sid, max_width=0) == [whole, cut, cut]
    assert [len(line) for line in event_lines(client, sid)] == [40, 41, 80]


def test_queries_go_by_time_and_then_by_arrival(client, sid, clock):
    def at(seconds):
        return clock.now + timedelta(seconds=seconds)

    def found(**filters):
        events = list(client.list_timeline_events(sid, page_size=1, **filters))
        assert len(event_lines(client, sid, page_size=2, **filters)) == len(events)
        return "".join(event.content for event in events)

    client.add_milestone(sid, "d", timestamp=at(6_000))
    client.add_milestone(sid, "b", timestamp=at(10))
    client.add_error(sid, "c", timestamp=at(10))
    client.add_milestone(sid, "a", timestamp=at(-5))

    assert found() == "abcd"
    assert found(type="milestone") == "abd"
    assert found(type="Milestone") == found(type="mile") == ""
    assert found(start_time=at(10), end_time=at(10)) == "bc"
    assert found(start_time=at(10), type="milestone") == "bd"
    assert found(start_time=at(11), end_time=at(9)) == ""
    offsets = [line.split()[0] for line in event_lines(client, sid)]
    assert offsets == ["00:00", "00:10", "00:10", "100:00"]
    assert client.get_timeline(sid).summary.endswith("Final milestone: d.")


def test_import_keeps_ids_and_renames_repeats(client, sid, clock):
    client.add_milestone(sid, "own")
    given = ["evt_1", "x", "x", "evt_2", "", "evt_8"]
    start = clock.now - timedelta(minutes=2)

    timeline = client.import_timeline(sid, [{"id": id} for id in given], start_time=start)

    assert (timeline.event_count, timeline.duration_ns) == (7, 120_000 * MS)
    stored = ids(client.list_timeline_events(sid))
    assert stored == ["evt_1", "evt_3", "x", "evt_5", "evt_2", "evt_7", "evt_8"]
    assert client.add_error(sid, "next").id == "evt_9"


def test_the_ends_of_the_calendar(client, sid):
    first, last = datetime(1, 1, 2, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)
    events = [{"timestamp": last, "duration_ns": 2**63 - 1}, {"timestamp": first}]

    assert client.import_timeline(sid, events, start_time=first).duration_ns == 2**63 - 1
    assert [line.event_id for line in client.render_timeline(sid, page_size=1)] == [
        *("", ""),
        *("evt_2", "evt_1"),
        *("", ""),
    ]


def test_bad_input_is_named_and_changes_nothing(client, sid):
    never = Timestamp(seconds=2**60)
    calls = [
        ("type", lambda: client.add_timeline_event(sid, " ", "c")),
        ("tool", lambda: client.add_action(sid, "", "t")),
        ("path", lambda: client.add_file_change(sid, "", "create")),
        ("duration_ns", lambda: client.add_action(sid, "t", "t", duration_ns=-1)),
        ("timestamp", lambda: client.add_error(sid, "e", timestamp=never)),
        ("events[1].duration_ns", lambda: client.import_timeline(sid, [{}, {"duration_ns": -1}])),
        ("start_time", lambda: client.import_timeline(sid, [{}], start_time=never)),
        ("end_time", lambda: rendered(client, sid, end_time=never)),
    ]
    for field, call in calls:
        with fails(sessiondb.InvalidArgument, match=re.escape(field)):
            call()
    with fails(sessiondb.LimitExceeded):
        client.add_error(sid, "x" * MAX_EVENT_BYTES)
    with fails(sessiondb.LimitExceeded):
        client.add_timeline_event(sid, "t" * 1025, "c")
    with fails(sessiondb.NotFound):
        client.add_milestone("nobody", "m")
    assert client.get_timeline(sid).event_count == 0


def test_a_timeline_is_not_inherited_and_dies_with_its_session(client, sid):
    say(client, sid, "a")
    client.import_timeline(sid, [{"type": "action"}] * 1_100)
    fork = client.fork_from_message(sid, "a")

    client.delete_session(sid)
    client.create_session(session_id=sid)
    reclaim_all(client)

    assert list(client.list_timeline_events(fork.id)) == []
    assert list(client.list_timeline_events(sid, type="action")) == []


def test_events_reach_hooks_and_the_feed_without_their_text(store, client, sid):
    seen = []
    store.holder.add_hook("timeline_extended", lambda txn, change: seen.append(change))

    event = client.add_milestone(sid, "secret", request_id="r")
    client.add_milestone(sid, "secret", request_id="r")
    client.import_timeline(sid, [])

    assert [(change.session_id, change.old, change.new) for change in seen] == [
        (sid, None, [event])
    ]
    assert b"secret" not in client.read_events(from_oldest=True).SerializeToString()
