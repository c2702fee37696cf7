import random

import pytest

from tests.support.helpers import reclaim_all


def noise(seed):
    return random.Random(seed).randbytes(500).hex()


@pytest.fixture
def db(embedded):
    client = embedded.connect()
    client.create_session(session_id="s")
    client.save_tasks("s", {"plan": {"goal": "g"}, "tasks": [{"id": "1"}, {"id": "2"}]})
    for seed in range(100):
        client.add_evidence("s", "1", {"type": "log_excerpt", "summary": noise(seed)})
    return client


def test_an_edit_takes_room_by_its_own_size_and_its_retry_gets_the_whole_answer(embedded, db):
    edits = [
        lambda **once: db.add_evidence("s", "1", {"type": "image", "title": "t"}, **once),
        lambda **once: db.update_task("s", "1", title="Renamed", **once),
        lambda **once: db.claim_task("s", **once),
        lambda **once: db.pause_plan("s", **once),
        lambda **once: db.add_task("s", "More", **once),
    ]
    before = len(embedded.all_bytes())

    answers = [edit(request_id=f"r{number}") for number, edit in enumerate(edits)]

    assert len(embedded.all_bytes()) - before < 5000 < db.get_tasks("s").ByteSize() / 10
    db.remove_evidence("s", "ev_1")
    assert [edit(request_id=f"r{number}") for number, edit in enumerate(edits)] == answers


def test_the_history_is_trimmed_with_the_feed(embedded, db, clock):
    clock.advance(hours=20)
    db.update_task("s", "2", title="Later")
    later = db.get_tasks("s")
    clock.advance(hours=5)
    reclaim_all(db)
    assert [event.tasks for event in db.read_events(from_oldest=True).events] == [later]
    with_history = len(embedded.all_bytes())

    clock.advance(hours=25)
    reclaim_all(db)

    assert len(embedded.all_bytes()) < 0.75 * with_history
    db.update_task("s", "2", title="Last")
    assert db.read_events(from_oldest=True).events[0].tasks == db.get_tasks("s")


def test_a_hook_sees_a_large_state_whole(db):
    before, seen = db.get_tasks("s"), []
    db.add_hook(
        "tasks_saved", lambda _, change: seen.extend([change.old, change.new, change.event.tasks])
    )

    db.add_task("s", "More")

    assert seen == [before, db.get_tasks("s"), db.get_tasks("s")]
