"""A store that is put back to an earlier state knows none of its leases."""

import subprocess

import sessiondb
from sessiondb import types
from tests.support.helpers import fails
from tests.support.processes import COMMAND


def test_a_restore_voids_every_lease_and_reuses_no_token(tmp_path):
    store, backup, restored = (tmp_path / name for name in ("store", "backup", "restored"))
    with sessiondb.connect(store) as db:
        db.create_session(session_id="s")
        db.add_task("s", "t")
        db.set_critic("s", {"pending_feedback": "A"})
        old = [
            db.acquire_lease("driver", ttl_seconds=3600),
            db.claim_task("s", ttl_seconds=3600).lease,
            db.take_pending_critic_feedback("s", ttl_seconds=3600).lease,
            db.begin_step("s", "c", ttl_seconds=3600).lease,
        ]
        subprocess.run([*COMMAND, "--db", store, "backup", backup], check=True)
        old.append(db.acquire_lease("after the backup"))
    subprocess.run([*COMMAND, "--db", restored, "restore", backup], check=True)

    with sessiondb.connect(restored) as db:
        for lease in old:
            with fails(sessiondb.Conflict, "LEASE_LOST", match="restore"):
                db.under(lease).put_value("k", "v")
        assert list(db.list_leases(session_id="s")) == []
        assert db.acquire_lease("driver").token > old[-1].token
        assert db.claim_task("s").task.attempts == 2
        assert db.take_pending_critic_feedback("s").feedback == "A"
        assert db.get_step("s", "c").status == types.STEP_STATUS_UNKNOWN
        assert list(db.check().faults) == []
