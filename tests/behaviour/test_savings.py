from contextlib import ExitStack

import sessiondb
from tests.support.helpers import fails, moment
from tests.support.processes import python


def test_the_ledger_compares_what_was_sent_with_a_plain_answer(client, sid, clock):
    fresh = client.get_savings(sid)
    assert (fresh.savings_percent, fresh.by_tool, moment(fresh.start_time)) == (0, [], clock.now)

    client.record_savings(sid, "read", original_tokens=1000, delivered_tokens=250)
    ledger = client.record_savings(sid, "query", original_tokens=4000, delivered_tokens=1000)
    assert (ledger.total_delivered_tokens, ledger.savings_percent) == (1250, 75)

    for request_id in ("r1", "r2", "r2"):
        client.record_savings(sid, "impact", request_id=request_id)
    ledger = client.get_savings(sid)
    assert ledger.by_tool[0] == sessiondb.types.ToolSavings(tool_name="impact", calls=2)
    assert ledger.savings_percent == 75


def test_ledgers_are_listed_by_what_they_saved_which_can_be_negative(client, sid):
    lossy = client.record_savings(sid, "t", original_tokens=100, delivered_tokens=150)
    for name in ("good", "gone"):
        client.create_session(session_id=name)
        client.record_savings(name, "t", original_tokens=1)
    client.delete_session("gone")

    assert lossy.savings_percent == -50
    assert [each.session_id for each in client.list_savings(page_size=1)] == ["good", sid]


def test_bad_entries_are_refused(client, sid):
    before = client.record_savings(sid, "t", original_tokens=2**63 - 1)

    for tool, amount in [("", 0), ("t", -1), ("t", 1), ("other", 1)]:
        with fails(sessiondb.InvalidArgument):
            client.record_savings(sid, tool, original_tokens=amount)
    with fails(sessiondb.LimitExceeded, match="257 tools"):
        client.import_savings(sid, {"by_tool": [{"tool_name": f"t{n}"} for n in range(257)]})
    with fails(sessiondb.AlreadyExists):
        client.import_savings(sid, {})
    assert client.get_savings(sid) == before


def test_a_veto_leaves_the_ledger_and_the_tracker_unchanged(store, client, sid):
    def refuse(txn, change):
        raise ValueError(f"no {change.new.path}")

    store.holder.add_hook("tracker_changed", refuse)

    with fails(sessiondb.FailedPrecondition, "HOOK_REJECTED", match="no a.py"):
        client.record_delivery(sid, "a.py", "h", "full_fresh", delivered_tokens=5)

    assert (list(client.list_savings()), client.get_tracker(sid).file_count) == ([], 0)


def test_four_processes_lose_no_entry(tmp_path):
    program = (
        "import sys, sessiondb\n"
        "with sessiondb.connect(sys.argv[1]) as db:\n"
        "    for _ in range(250):\n"
        "        db.record_savings('s', 't', original_tokens=10, delivered_tokens=3)"
    )
    with sessiondb.connect(tmp_path) as db, ExitStack() as children:
        db.create_session(session_id="s")
        writers = [children.enter_context(python(program, tmp_path)) for _ in range(4)]
        assert [writer.wait() for writer in writers] == [0] * 4
        ledger = db.get_savings("s")

    assert (ledger.by_tool[0].calls, ledger.savings_percent) == (1000, 70)
    assert (ledger.total_original_tokens, ledger.total_delivered_tokens) == (10_000, 3000)
