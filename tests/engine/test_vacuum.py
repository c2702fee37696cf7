"""Vacuum: space, erasure, and having the store alone."""

import os
import random
import secrets

import lmdb.verify
import pytest

import sessiondb
from sessiondb._transfer import import_paths
from sessiondb_engine.maintenance.vacuum import vacuum
from tests.cli.commands import Command
from tests.engine.rows import decoded_bytes, raw_bytes, rows_of
from tests.support.helpers import contents, fails, say, user


def fill(db, name, word):
    """Puts the word wherever a session takes text, both short and long enough to be compressed."""
    long = f"{word} " * 400

    def remembered():
        return {"request_id": os.urandom(8).hex()}

    db.create_session(session_id=name, title=word, owner=word, labels={word: word}, **remembered())
    db.update_session(name, prompt_override=long, project_id=word, **remembered())
    db.set_work_dirs(name, [f"/{word}"], **remembered())
    db.set_goal(name, {"description": word}, **remembered())
    db.append_messages(name, [user(word, id=word), user(long), user(long)], **remembered())
    db.append_messages(name, [user(word)] * 1500)
    db.pop_message(name, **remembered())
    db.compact(name, keep_recent=1, **remembered())
    db.save_snapshot(name, summary=word, anchors=[word], **remembered())
    for goal in (word, long):
        db.save_tasks(name, {"plan": {"goal": goal}}, **remembered())
    with db.batch(**remembered()) as batch:
        batch.add_task(name, title=word)
    db.set_critic(name, {"enabled": True})
    db.push_critic_feedback(name, word, **remembered())
    db.put_value([word, long], long, session_id=name, ttl_seconds=9999, **remembered())
    db.add_milestone(name, word, **remembered())
    db.record_tool_call(name, "Bash", error=word, **remembered())
    db.record_usage(name, call_id=name, input_tokens=1)
    db.record_savings(name, tool_name=word, original_tokens=2, delivered_tokens=1)
    db.track_file(name, f"/{word}", word, **remembered())
    db.update_live_state(name, source=word, slug=word, branch=word, **remembered())
    db.update_live_state(name, terminal=True, end_reason=word)
    child = db.create_session(spawned_by=name, title=word).id
    db.save_tasks(child, {"plan": {"goal": word}})


def test_nothing_of_a_deleted_session_remains(tmp_path):
    with sessiondb.connect(tmp_path) as db:
        fill(db, "gone", "quagga")
        fill(db, "kept", "okapi")
        cursor = db.read_events(from_oldest=True).start_cursor
        db.delete_session("gone")
        db.create_session(session_id="gone")
        db.save_tasks("gone", {"plan": {"goal": "second life"}})
        before = list(db.watch(cursor=cursor, idle_seconds=0))
    assert b"quagga" in raw_bytes(tmp_path)
    assert b"quagga " * 400 in decoded_bytes(tmp_path)

    vacuum(tmp_path)

    assert b"quagga" not in raw_bytes(tmp_path)
    assert b"quagga" not in decoded_bytes(tmp_path)
    with sessiondb.connect(tmp_path) as db:
        after = list(db.watch(cursor=cursor, idle_seconds=0))
        assert [(e.cursor, e.kind, e.session_id) for e in after] == [
            (e.cursor, e.kind, e.session_id) for e in before
        ]
        assert [e for e in after if e.session_id == "kept"] == [
            e for e in before if e.session_id == "kept"
        ]
        assert after[-1].tasks.plan.goal == "second life"
        assert contents(db, "kept", last=1) == ["okapi"]
        assert list(db.check().faults) == []


def test_what_is_still_waiting_to_be_reclaimed_is_erased_and_a_fork_keeps_its_share(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sessiondb_engine.core.upkeep.UpkeepSchedule.take_due", lambda _: None)
        with sessiondb.connect(tmp_path, namespace="other") as db:
            db.create_session(session_id="s")
            say(db, "s", "shared")
            db.fork_from_message("s", "shared", new_session_id="fork")
            db.append_messages("s", [user("quagga")] * 2500)
            db.put_value("k", "quagga", ttl_seconds=1e-6)
            db.delete_session("s")
    assert b"quagga" in decoded_bytes(tmp_path)

    vacuum(tmp_path)

    assert b"quagga" not in raw_bytes(tmp_path) + decoded_bytes(tmp_path)
    with sessiondb.connect(tmp_path, namespace="other") as db:
        assert contents(db, "fork") == ["shared"]
        assert list(db.check().faults) == []


def test_a_retry_after_a_vacuum_is_not_applied_again(tmp_path):
    with sessiondb.connect(tmp_path) as db:
        db.create_session(session_id="s")
        db.append_messages("s", [user("once")], request_id="r1")
    vacuum(tmp_path)

    with sessiondb.connect(tmp_path) as db:
        with fails(sessiondb.AlreadyExists, "REQUEST_ALREADY_APPLIED"):
            db.append_messages("s", [user("once")], request_id="r1")
        assert contents(db, "s") == ["once"]


def test_space_is_given_back_and_pages_are_packed(tmp_path):
    chance = random.Random(1)
    with sessiondb.connect(tmp_path) as db:
        db.put_value("big", chance.randbytes(2_000_000))
        with db.batch() as batch:
            for _ in range(1000):
                batch.put_value(chance.randbytes(8).hex(), chance.randbytes(100))
        db.delete_value("big")
        db.put_value("long" * 500, "key")
        db.create_token("t", secret=secrets.token_urlsafe(), role="read")
    rows = rows_of(tmp_path)

    sizes = Command(tmp_path).json("vacuum")

    assert rows_of(tmp_path) == rows
    held = sum(len(key) + len(value) + 18 for key, value in rows.items())  # LMDB's and checksums.
    assert sizes["bytes_before"] > 2_000_000
    assert sizes["bytes_after"] == (tmp_path / "data.mdb").stat().st_size < held * 1.05 + 6 * 4096


def test_the_imported_samples_take_less_room_than_their_files(tmp_path, samples):
    sources = [each for each in samples.iterdir() if each.is_dir()]
    with sessiondb.connect(tmp_path) as db:
        import_paths(db, sources)

    size_bytes = vacuum(tmp_path).bytes_after

    files = [each for source in sources for each in source.rglob("*") if each.is_file()]
    assert size_bytes < sum(each.stat().st_size for each in files)


def test_a_vacuum_and_users_of_the_store_keep_one_another_out(tmp_path, monkeypatch):
    with sessiondb.connect(tmp_path) as db:
        db.put_value("k", "kept")
        with fails(sessiondb.FailedPrecondition, "STORE_IN_USE"):
            vacuum(tmp_path)

    def interrupted(*_):
        with fails(sessiondb.Unavailable, "STORE_BUSY"):
            sessiondb.connect(tmp_path)
        raise KeyboardInterrupt

    monkeypatch.setattr(lmdb.verify, "verify", interrupted)
    with pytest.raises(KeyboardInterrupt):
        vacuum(tmp_path)
    monkeypatch.undo()

    assert sorted(os.listdir(tmp_path)) == ["FORMAT", "data.mdb", "journal", "lock.mdb"]
    with sessiondb.connect(tmp_path) as db:
        assert db.get_value("k").data == b"kept"


def test_a_garbled_store_is_left_as_it_is(tmp_path):
    with sessiondb.connect(tmp_path) as db:
        db.put_value("k", "kept")
    with lmdb.open(str(tmp_path)) as env:
        page_bytes = env.stat()["psize"]
    data = (tmp_path / "data.mdb").read_bytes()
    garbled = data[: 2 * page_bytes].ljust(len(data), b"\x07")
    (tmp_path / "data.mdb").write_bytes(garbled)

    with fails(sessiondb.DataLoss, "STORE_DAMAGED"):
        vacuum(tmp_path)

    assert (tmp_path / "data.mdb").read_bytes() == garbled
