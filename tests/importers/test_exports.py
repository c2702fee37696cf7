"""Our own JSON Lines, out and in again."""

import json
import random

import pytest

from sessiondb._formats.exported import KINDS
from sessiondb._transfer.exporting import records
from sessiondb._transfer.exporting.selection import every_session
from sessiondb._transfer.importing import restorer
from tests.importers.test_running_again import TRANSCRIPT
from tests.importers.transcripts import load, revision, sessions, write_lines
from tests.support.helpers import contents, say, user

NOISE = random.Random(0).randbytes(200_000)


def exported(db):
    lines = (line for each in every_session(db) for line in records.session_lines(db, each))
    return records.first_line() + "".join(lines)


def holdings(db):
    """Read without the exporter, so that what it forgets shows."""
    found = [list(db.list_spend(by)) for by in ("day_and_model", "phase")]
    for session in sessions(db):
        name, tasks = session.id, db.get_tasks(session.id)
        values = list(db.list_values(session_id=name))
        session.transcript_revision = 0
        steps = list(db.list_steps(name))
        for each in (session, tasks, *values, *steps):
            each.revision = 0
        found += [session, tasks, values, steps, db.get_cost(name), db.get_savings(name)]
        found += [db.get_tracker(name), list(db.list_messages(name, view="log"))]
        lists = (db.list_messages, db.list_snapshots, db.list_tool_calls, db.list_tracked_files)
        found += [list(each(name)) for each in (*lists, db.list_timeline_events)]
        found.append(db.get_timeline(name).start_time)
    return found


def fill(db, clock):
    name = db.create_session(session_id="s", title="Café\u2028", owner="me", labels={"a": "b"}).id
    db.set_critic(name, {"enabled": True})
    clock.advance(minutes=1)
    say(db, name, *"abcdefgh")
    db.append_messages(name, [user("\0", payload=b"\xff", tokens=0, metadata={"z": "", "y": "1"})])
    db.save_snapshot(name, summary="Before", anchors=["x.py"], phase="repair")
    db.compact(name, keep_recent=2)
    say(db, name, "kept", "popped")
    db.pop_message(name)
    db.fork_from_message(name, "kept")
    db.save_tasks(name, {"plan": {"goal": "Fix"}, "tasks": [{"id": "7", "title": "Look"}]})
    db.add_task(name, "Mend", depends_on="7", max_attempts=2)
    db.run_once(name, "paid", lambda: {"receipt": 1}, name="pay", arguments={"usd": 5})
    db.release_lease(db.begin_step(name, "unknown").lease)
    db.begin_step(name, "asked", needs_approval=True)
    for feedback in ("First", "Second"):
        db.push_critic_feedback(name, feedback)
    db.put_value(["k"], b"\xfe", format="raw", ttl_seconds=3600, session_id=name)
    for size in (20_000, 30_000):
        db.put_value(str(size), NOISE[:size], deduplicate=True, session_id=name)
    db.record_usage(name, call_id="m", model="big", phase="review", output_tokens=5, cost_usd=0.1)
    db.record_usage(name, model="big", input_tokens=1, cost_nano_usd=1)
    db.record_usage(name, model="big", cache_write_1h_tokens=2)
    db.set_budget(name, max_tokens=0, max_cost_usd=0.3)
    db.record_tool_call(name, "grep", phase="localize", error="timeout", duration_ms=3)
    db.resize_tracker(name, 9)
    for path in ("a.py", "b.py"):
        db.record_delivery(name, path, "h", "full_fresh", original_tokens=9, delivered_tokens=4)
    db.import_timeline(name, events=[{"type": "milestone"}], start_time=clock.now)
    db.update_session(name, pinned=True, prompt_override="Be brief", project_id="p")
    db.record_usage(db.create_session(session_id="a", spawned_by=name).id, input_tokens=7)
    db.rewrite_messages("a", [user("new")])
    clock.advance(minutes=1)


def test_an_export_imports_with_nothing_lost_and_exports_the_same(store, client, clock, file):
    fill(client, clock)
    text, copy = exported(client), store.connect(namespace="copy")
    file.write_text(text)

    assert load(copy, file) == []

    assert {next(iter(json.loads(line))) for line in text.splitlines()[1:]} == set(KINDS)
    assert holdings(copy) == holdings(client)
    assert exported(copy) == text
    before = revision(copy)
    assert (load(copy, file), revision(copy)) == ([], before)
    assert not copy.record_usage("s", call_id="m", output_tokens=5).changed
    assert [copy.take_pending_critic_feedback("s").feedback for _ in "12"] == ["First", "Second"]


def test_what_values_share_is_exported_once_and_a_lost_line_is_named(embedded, db, file):
    db.create_session(session_id="s")
    for size in range(10_000, 200_001, 10_000):
        db.put_value(str(size), NOISE[:size], deduplicate=True, session_id="s")
    lines, copy = exported(db).splitlines(keepends=True), embedded.connect(namespace="copy")
    assert sum(map(len, lines)) < 450_000  # The values add up to 2.1 MB.
    lines.remove(next(line for line in lines if line.startswith('{"value_chunk"')))
    file.write_text("".join(lines))

    assert "value_chunk line that is missing" in str(load(copy, file)[0])
    assert list(copy.list_values(starts_with="1", session_id="s")) == []


def test_the_source_of_an_exported_session_adds_nothing_to_its_copy(embedded, db, folder, file):
    source = write_lines(folder / "source", *TRANSCRIPT)
    load(db, source)
    file.write_text(exported(db))
    copy = embedded.connect(namespace="copy")
    load(copy, file)
    before = revision(copy)

    assert (load(copy, source), revision(copy)) == ([], before)


def test_a_prefix_and_then_the_whole_equals_the_whole(embedded, db, clock, file, monkeypatch):
    monkeypatch.setattr(restorer, "MAX_RECORDS_PER_COMMIT", 7)
    fill(db, clock)
    text = exported(db)

    for cut in range(30, len(text), len(text) // 6):
        copy = embedded.connect(namespace=f"cut-{cut}")
        file.write_text(text[:cut])
        assert load(copy, file) != []
        file.write_text(text)

        assert (load(copy, file), exported(copy)) == ([], text)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("{", "not valid JSON"),
        ('{"lesson": {}}', "no kind of record"),
        ('{"message": {"seq": "many"}}', "not a valid message"),
        ('{"message": {"seq": "1", "role": "user"}}', "the store refused it"),
        ('{"message": {"kind": 1e999}}', "not a valid message"),
        ('{"message": {"kind": "\\ud83d"}}', "not a valid message"),
        ('{"message": {"\\ud83d": 1}}', "not a valid message"),
    ],
)
def test_a_damaged_session_waits_for_its_file_to_be_mended(embedded, db, file, bad, cause):
    for name in "ab":
        say(db, db.create_session(session_id=name).id, "one", "two")
    lines, copy = exported(db).splitlines(), embedded.connect(namespace="copy")

    problems = load(copy, write_lines(file, *lines[:3], bad, *lines[4:]))

    assert cause in problems[0].message
    assert contents(copy, "b") == ["one", "two"]
    assert (load(copy, write_lines(file, *lines)), exported(copy)) == ([], exported(db))


def test_a_part_of_one_export_is_not_finished_from_another(embedded, db, file):
    say(db, db.create_session(session_id="s").id, "one", "two")
    copy = embedded.connect(namespace="copy")
    load(copy, write_lines(file, *exported(db).splitlines()[:3]))
    db.rewrite_messages("s", [user("other")])
    file.write_text(exported(db))

    (problem,) = load(copy, file)

    assert "another export" in problem.message
    assert contents(copy, "s", view="log") == ["one"]


def test_a_subagent_without_its_parent_stands_alone(embedded, db, file):
    db.create_session(session_id="a", spawned_by=db.create_session().id)
    file.write_text("".join(records.session_lines(db, "a")))
    copy = embedded.connect(namespace="copy")

    assert [problem.kind for problem in load(copy, file)] == ["repaired"]
    assert copy.get_session("a").spawned_by == ""


def test_a_later_version_is_refused(db, file):
    (problem,) = load(db, write_lines(file, {records.MARK: 2}, {"begin": {"session": {"id": "s"}}}))

    assert ("Upgrade" in problem.message, sessions(db)) == (True, [])


def test_a_session_that_changes_while_they_are_listed_is_not_missed(db, clock, monkeypatch):
    def list_while_one_changes(**options):
        pages = list_sessions(**options | {"page_size": 1})
        clock.advance(minutes=1)
        say(db, "a", "more")
        return pages

    for name in "abc":
        db.create_session(session_id=name)
        clock.advance(minutes=1)
    list_sessions = db.list_sessions
    monkeypatch.setattr(db, "list_sessions", list_while_one_changes)

    assert list(every_session(db)) == ["a", "b", "c"]
