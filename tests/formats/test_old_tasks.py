"""Format 1 kept a session's task state in one record."""

from pathlib import Path

import sessiondb
from tests.formats.samples import NOW, unpack


def test_its_tasks_can_be_edited_and_claimed_and_its_events_stay_whole(tmp_path):
    unpack(Path(__file__).with_name("1"), tmp_path)
    with sessiondb.connect(tmp_path, clock=lambda: NOW, read_only=True) as db:
        before = db.get_tasks("s")
    with sessiondb.connect(tmp_path, clock=lambda: NOW) as db:
        added = db.add_task("s", "New", depends_on=before.tasks[0].id)
        after = db.get_tasks("s")
        assert (list(after.tasks), after.contract) == ([*before.tasks, added], before.contract)
        saved = db.watch(from_oldest=True, kinds="tasks_saved", session_id="s", idle_seconds=0)
        assert [event.tasks for event in saved][-2:] == [before, after]

        db.update_task("s", before.tasks[0].id, status="completed")
        db.modify_tasks("s", lambda state: state.ClearField("plan"))

        assert db.claim_task("s", task_id=added.id).task.id == added.id
        assert db.check(all_namespaces=True).faults == []
