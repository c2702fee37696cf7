import json

import pytest


@pytest.fixture
def events(db, clock):
    db.create_session(session_id="first")
    db.add_action("first", "Read", "a\x1b[2J" + "x" * 200, duration_ns=5)
    clock.advance(minutes=1)
    db.add_milestone("first", "Done")
    return list(db.list_timeline_events("first"))


@pytest.mark.usefixtures("events")
def test_a_timeline_is_shown_filtered_and_summarised(run):
    def shown(*options):
        return run("timeline", "fir", *options).stdout.splitlines()[2:-2]

    action, milestone = rf"00:00  🔍 Read: a\x1b[2J{'x' * 200} (0ms)", "01:00  ✅ Milestone: Done"
    assert shown() == [action, milestone]
    assert shown("--type", "action") == shown("--until", "2026-05-01T11:00+02:00") == [action]
    assert shown("--since", "2026-05-01 09:01") == [milestone]
    assert "match none of its 2 events" in run("timeline", "first", "--type", "error").stderr
    assert "not a time" in run("timeline", "first", "--since", "noon", status=2).stderr
    assert run("timeline", "first", "--summary").stdout.endswith("Final milestone: Done.\n")
    document = run.json("timeline", "first", "--type", "milestone")
    assert (document["event_count"], [e["id"] for e in document["events"]]) == (2, ["evt_2"])


def test_a_timeline_moves_through_a_file(run, db, events, tmp_path):
    file = tmp_path / "timeline.json"
    db.create_session(session_id="second")
    assert "No events yet" in run("timeline", "second").stdout

    run("timeline", "first", "--export", file)
    run("timeline", "second", "--import", file)

    action, milestone = json.loads(file.read_text())["events"]
    assert (action["duration"], list(milestone)) == (5, ["id", "timestamp", "type", "content"])
    assert list(db.list_timeline_events("second")) == events
    assert db.get_timeline("second").start_time == db.get_timeline("first").start_time
    assert "already has 2 events" in run("timeline", "second", "--import", file, status=1).stderr


def test_a_bad_file_adds_nothing(run, db, tmp_path):
    db.create_session(session_id="s")
    (file := tmp_path / "bad.json").write_text('{"events": [{}, {"duration": -1}]}')

    assert "events[1].duration" in run("timeline", "s", "--import", file, status=1).stderr
    assert db.get_timeline("s").event_count == 0
