"""Writes the sample store of the current format, and what it answers. Run it once for a format:

python -m tests.formats.make
"""

import json
import random
import sys
import tempfile
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import sessiondb
from sessiondb_engine.core.keys import unpack
from sessiondb_engine.core.layout import Part, Space
from sessiondb_engine.core.writer import Writer
from sessiondb_engine.storage.lmdb.folder import FORMAT_VERSION
from tests.engine.rows import rows_of
from tests.formats.samples import LONG_ID, NOW, SECRET, answer, pack
from tests.support.helpers import user
from torture.sample_data import add_sample_data

_OF_A_SESSION = """
    get_session list_messages list_lineage list_fork_tree get_tasks list_pending_critic_feedback
    list_snapshots list_values get_timeline list_timeline_events get_cost list_tool_calls
    list_tool_profiles get_savings get_tracker list_tracked_files get_live_state
"""
_OF_A_NAMESPACE = """
    list_sessions list_sessions_with_plans list_values list_consumers export_lessons
    list_lesson_scopes list_tool_profiles list_savings list_live_states get_settings list_tokens
    get_stats
"""
_READS = [
    *((name, {"session_id": "s"}) for name in _OF_A_SESSION.split()),
    *((name, {}) for name in _OF_A_NAMESPACE.split()),
    ("list_messages", {"session_id": "s", "view": "log"}),
    ("list_messages", {"session_id": "fork"}),
    ("list_messages", {"session_id": LONG_ID, "view": "log"}),
    ("build_context", {"session_id": "s", "max_tokens": 2000}),
    ("find_message_ids", {"session_id": "fork", "message_ids": ["m2", "none"]}),
    ("list_sessions", {"labels": {"k": "v"}, "owner": "o"}),
    ("list_sessions", {"include_hidden": True, "pinned": True}),
    ("list_values", {"owner": "o"}),
    ("list_relevant_insights", {"task": "Fix a parser"}),
    ("list_failure_resolutions", {"error_message": "IndexError"}),
    *(("list_spend", {"by": by}) for by in ("day_and_model", "phase", "session")),
    ("list_spend", {"by": "call", "session_id": "s"}),
    *((name, {"session_id": "w"}) for name in ("get_tasks", "list_steps", "list_leases")),
    ("list_rules", {}),
    *(("list_messages", {"session_id": each}) for each in ("popped", "sharer")),
    ("get_value", {"key": "later", "session_id": "w"}),
    ("list_spend", {"by": "owner"}),
    ("read_events", {"consumer": "k"}),
    ("verify_token", {"secret": SECRET}),
]


def fill(db):
    add_sample_data(db)
    db.ensure_main()
    db.update_session(db.ensure_worker("p").id, pinned=True)
    db.create_session(session_id=LONG_ID, title="長い \x00 id")
    db.append_messages(LONG_ID, [{"payload": b"\xff\x00", "payload_format": "raw"}])
    db.append_messages(LONG_ID, [user("Aside", log_only=True)])
    db.put_value(["a", "b"], b"\x00", owner="o")
    db.set_quota(10**9)
    db.update_settings(stale_threshold_seconds=600, retention_locked=True)
    db.create_token("reader", secret=SECRET, role="read", expires_at=NOW + timedelta(days=1))
    db.compact("s", keep_recent=5)
    db.append_messages("s", [user("Once")], request_id="remembered")

    db.update_session("fork", automation_consent={"auto_resume": True})
    plan = {"goal": "Done", "status": "completed", "auto_continue_enabled": True}
    db.save_tasks("fork", {"plan": plan})
    db.claim_auto_continue("fork")

    db.create_session(session_id="w")
    db.set_critic("w", {"enabled": True})
    tasks = [{"id": "1", "description": "x" * 600}, {"id": "2", "depends_on": "1"}]
    db.save_tasks("w", {"tasks": tasks})
    db.add_evidence("w", "1", {"type": "image", "title": "t"})
    db.claim_task("w", holder="w1")
    db.acquire_lease("shared")
    db.release_lease(db.acquire_lease("done"))
    db.begin_step("w", "asked", needs_approval=True)
    db.run_once("w", "paid", lambda: "paid")
    db.put_rule("always", kinds="snapshot_saved", expression="true")

    # Each pop leaves a span behind, and enough of those make a chunk.
    db.create_session(session_id="popped", owner="o")
    for _ in range(40):
        db.append_items("popped", [{"role": "user", "content": "Hi"}] * 2, format="anthropic")
        db.pop_message("popped")
    db.save_tasks("popped", {"tasks": [{"id": "1"}]})  # Never edited, so still one record.

    db.fork_from_message("popped", list(db.list_messages("popped"))[-1].id, new_session_id="sharer")

    state = random.Random(0).randbytes(12_000)
    db.put_value("earlier", state[:9_000], session_id="w", deduplicate=True)
    db.put_value("later", state, session_id="w", deduplicate=True)

    db.create_session(session_id="gone", owner="o")
    db.record_usage("gone", call_id="c9", model="m", input_tokens=9)
    db.delete_session("gone")

    # Too long to be reclaimed in the commit that deletes it.
    db.create_session(session_id="deleted")
    db.append_messages("deleted", [user("x")] * 1_100)
    db.delete_session("deleted")


def missing_kinds(store):
    keys = [unpack(key) for key in rows_of(store)]
    spaces = {key[1] for key in keys if len(key) > 1}
    parts = {key[3] for key in keys if key[1:2] == (Space.NUMBERED,)}
    return [*(s for s in Space if s not in spaces), *(p for p in Part if p not in parts)]


def main():
    sample = Path(__file__).with_name(str(FORMAT_VERSION))
    with tempfile.TemporaryDirectory() as folder, patch.object(Writer, "_queue_upkeep", _skip):
        with sessiondb.connect(folder, clock=lambda: NOW) as db:
            fill(db)
            answers = [[name, given, answer(db, name, given)] for name, given in _READS]
        if missing := missing_kinds(Path(folder)):
            sys.exit(f"The store has no rows of these kinds: {missing}")
        pack(Path(folder), sample)
    (sample / "answers.jsonl").write_text("".join(json.dumps(each) + "\n" for each in answers))


def _skip(writer):
    writer._upkeep.take_due()


if __name__ == "__main__":
    main()
