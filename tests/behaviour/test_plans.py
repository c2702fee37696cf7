import sessiondb
from sessiondb import types
from tests.support.helpers import fails, ids, moment, say

NINE = "2026-05-01T09:00:00Z"
A_MINUTE_LATER = "2026-05-01T09:01:00Z"
STATUSES = ["drafting", "proposed", "executing", "paused", "completed", "aborted"]
MOVES = {
    "propose_plan": {"drafting": "proposed"},
    "approve_plan": {"proposed": "executing"},
    "pause_plan": {"executing": "paused"},
    "resume_plan": {"paused": "executing"},
    "abort_plan": dict.fromkeys(STATUSES[:4], "aborted"),
}


def status(tasks):
    return STATUSES[tasks.plan.status - 1]


def test_set_plan_replaces_everything_and_returns_an_account_of_it(client, sid):
    client.add_task(sid, "old")

    replaced = client.set_plan(sid, " Ship ", constraints="No deps", contract={"artifacts": ["a"]})

    assert replaced.archive_summary.endswith("1 pending\n  [ ] 1: old\n")
    value = client.get_tasks(sid)
    assert value == replaced.tasks
    assert value.plan == types.Plan(
        goal="Ship", constraints="No deps", status=1, created_at=NINE, updated_at=NINE
    )
    assert (value.contract.goal, value.contract.scope) == ("Ship", "No deps")
    assert (value.contract.status, value.contract.done_criteria) == (
        types.CONTRACT_STATUS_DRAFT,
        [],
    )
    assert (value.tasks, value.next_task_id, value.plan_active) == ([], "1", True)
    with fails(sessiondb.InvalidArgument, match="goal is blank"):
        client.set_plan(sid, " ")
    cleared = client.clear_tasks(sid)
    assert cleared.archive_summary.startswith("Plan: Ship (created: ")
    assert not cleared.tasks.HasField("plan")


def test_every_move_from_every_status(client, sid):
    for name, allowed in MOVES.items():
        client.clear_tasks(sid)
        with fails(sessiondb.FailedPrecondition, "NO_PLAN"):
            getattr(client, name)(sid)
        for before in STATUSES:
            saved = client.save_tasks(sid, {"plan": {"status": before}, "contract": {}})
            if before not in allowed:
                with fails(sessiondb.FailedPrecondition, "PLAN_MOVE_FORBIDDEN", match=before):
                    getattr(client, name)(sid, expected_revision=saved.revision)
                continue
            moved = getattr(client, name)(sid)
            assert (status(moved), moved.plan.updated_at) == (allowed[before], NINE)
            is_approved = moved.contract.status == types.CONTRACT_STATUS_APPROVED
            assert is_approved == bool(moved.contract.updated_at) == (status(moved) == "executing")


def test_contracts(client, sid, clock):
    with fails(sessiondb.FailedPrecondition, "NO_PLAN"):
        client.approve_contract(sid)
    client.save_tasks(sid, {"plan": {"goal": "g", "constraints": "c"}})

    approved = client.approve_contract(sid).contract
    clock.advance(minutes=1)
    redrafted = client.set_contract(sid, {"scope": "narrow", "status": "approved"}).contract

    assert approved == types.TaskContract(
        goal="g", scope="c", status=2, created_at=NINE, updated_at=NINE
    )
    assert (redrafted.goal, redrafted.scope, redrafted.created_at) == (
        "g",
        "narrow",
        A_MINUTE_LATER,
    )
    assert redrafted.status == types.CONTRACT_STATUS_DRAFT


def test_task_edits(client, sid):
    first = client.add_task(sid, " a ", description=" d ", run_id="r")
    second = client.add_task(sid, "b")

    assert first == types.Task(id="1", title="a", description="d", run_id="r", status=1)
    updated = client.update_task(sid, "1", status="completed", run_id=None)
    assert (updated.title, updated.description, updated.run_id) == ("a", "d", "")
    assert client.remove_task(sid, "2") == second
    assert client.add_task(sid, "c").id == "3"
    before = client.get_tasks(sid)
    assert (ids(before.tasks), before.HasField("plan")) == (["1", "3"], False)

    client.update_task(sid, "1", title="a")
    for call in (client.update_task, client.remove_task):
        with fails(sessiondb.NotFound, "TASK_NOT_FOUND"):
            call(sid, "2")
    with fails(sessiondb.InvalidArgument, match="title is blank"):
        client.update_task(sid, "1", title=" ")
    with fails(sessiondb.InvalidArgument, match="status is 9"):
        client.add_task(sid, "d", status=9)
    with fails(sessiondb.Conflict):
        client.add_task(sid, "d", expected_revision=1)
    assert client.get_tasks(sid) == before
    client.clear_tasks(sid)
    assert client.add_task(sid, "afresh").id == "1"


def test_a_plan_follows_its_tasks(client, sid):
    def after(plan_status, edit, *arguments, **fields):
        tasks = [{"id": "1", "status": "cancelled"}, {"id": "2"}]
        client.save_tasks(sid, {"plan": {"status": plan_status}, "tasks": tasks})
        edit(sid, *arguments, **fields)
        value = client.get_tasks(sid)
        assert bool(value.plan.updated_at) == (status(value) != plan_status)
        return status(value)

    assert after("proposed", client.update_task, "2", status="in_progress") == "executing"
    assert after("drafting", client.update_task, "2", status="in_progress") == "drafting"
    assert after("paused", client.update_task, "2", status="completed") == "completed"
    assert after("drafting", client.remove_task, "2") == "completed"
    assert after("aborted", client.remove_task, "2") == "aborted"
    assert after("completed", client.add_task, "new") == "completed"
    assert after("executing", client.remove_task, "1") == "executing"
    client.remove_task(sid, "2")
    assert status(client.get_tasks(sid)) == "executing"


def test_auto_continue_is_counted_over_a_day_and_across_plans(client, sid, clock):
    def completed_plan(**fields):
        plan = {
            "status": "completed",
            "auto_continue_enabled": True,
            "auto_continue_max_iterations": 2,
        }
        return client.save_tasks(sid, {"plan": plan | fields})

    def claim(hours_later):
        clock.advance(hours=hours_later)
        return client.claim_auto_continue(sid).granted

    limits = [
        completed_plan(auto_continue_max_iterations=n).auto_continue_limit for n in (0, 7, 99)
    ]
    assert limits == [5, 7, 10]
    with fails(sessiondb.FailedPrecondition, "AUTO_CONTINUE_NOT_ALLOWED", match="consent"):
        claim(0)
    client.update_session(sid, automation_consent={"auto_resume": True})
    completed_plan(status="executing")
    with fails(sessiondb.FailedPrecondition, match="Only a completed plan"):
        claim(0)

    completed_plan()
    assert [claim(0), claim(1), claim(1)] == [True, True, False]
    with fails(sessiondb.FailedPrecondition, match="auto_continue_enabled is off"):
        claim(0)
    client.set_plan(sid, "another")
    completed_plan()
    assert not claim(22)  # The first turn is exactly a day old, and still counts.
    completed_plan()
    assert claim(0.001)


def test_injection_and_archive_texts(client, sid):
    def texts():
        return client.format_tasks_for_injection(sid).text, client.get_archive_summary(sid).text

    evidence = {
        "id": "ev_1",
        "type": "test_result",
        "status": "failed",
        "summary": "2 red",
        "command": "make test",
    }
    client.save_tasks(
        sid,
        {
            "plan": {"goal": "Ship v1", "constraints": "No new deps", "created_at": NINE},
            "contract": {
                "goal": "Ship v1",
                "verification_commands": ["make test"],
                "status": "approved",
            },
            "tasks": [
                {"id": "1", "title": "Schema", "status": "completed"},
                {"id": "2", "title": "Engine", "status": "in_progress", "evidence": [evidence]},
                {"id": "3", "title": "Docs"},
            ],
        },
    )

    assert texts() == (
        "## Active Plan (preserved across compression)\n\n**Plan:** Ship v1\n"
        "**Constraints:** No new deps\n\n**Contract Goal:** Ship v1\n**Verification Commands:**\n"
        "- `make test`\n\n- [>] 2: Engine\n  Evidence:\n"
        "  - Test result — status=failed — 2 red — `make test`\n- [ ] 3: Docs\n",
        f"Plan: Ship v1 (created: {NINE})\nContract: Ship v1 (approved)\nVerification:\n"
        "  - make test\nTasks: 3 total, 1 completed, 0 cancelled, 1 pending\n  [x] 1: Schema\n"
        "  [>] 2: Engine\n    evidence: Test result — 2 red\n  [ ] 3: Docs\n",
    )
    client.save_tasks(sid, {"contract": {"goal": "alone"}})
    assert texts() == ("", "")
    client.add_task(sid, "{braces}", status="cancelled")
    assert (texts()[0], texts()[1].splitlines()[-1]) == ("", "  [~] 4: {braces}")


def test_listing_sessions_with_plans(client, clock):
    done = [{"id": "1", "status": "completed"}, {"id": "2", "status": "cancelled"}]
    for name, plan, tasks in [
        ("blank", {"goal": " "}, []),
        ("stale", {"updated_at": " 2026-05-01T19:00:00+09:00 ", "created_at": NINE}, done),
        (
            "finished",
            {"status": "completed", "updated_at": "soon", "created_at": A_MINUTE_LATER},
            done,
        ),
        ("timeless", {"created_at": "2026-13-01T00:00:00Z"}, []),
        ("hidden", {"created_at": "2020-01-01T00:00:00Z"}, []),
    ]:
        client.create_session(session_id=name, hidden=name == "hidden")
        client.save_tasks(name, {"plan": {"goal": "g"} | plan, "tasks": tasks})
    client.update_session("stale", archived=True)

    def found(**options):
        return [row.session.id for row in client.list_sessions_with_plans(page_size=2, **options)]

    rows = list(client.list_sessions_with_plans())
    assert [(row.stale_completed, f"{moment(row.updated_at):%H:%M}") for row in rows] == [
        (True, "10:00"),
        (False, "09:01"),
        (False, "09:00"),
    ]
    assert rows[0].tasks == client.get_tasks("stale")
    assert found(include_hidden=True, active_only=True) == ["stale", "timeless", "hidden"]
    clock.advance(days=1)
    say(client, "timeless", "now its session is the newest")
    client.clear_tasks("finished")
    assert found() == ["timeless", "stale"]
    client.delete_session("stale")
    assert found() == ["timeless"]


def test_every_write_of_task_state_fires_both_sorts_of_hook(store, client, sid):
    hooked, heard = [], []
    store.holder.add_hook("tasks_saved", lambda txn, change: hooked.append(change.new))
    client.on_tasks_saved(lambda session_id, tasks: heard.append(tasks))
    client.update_session(sid, automation_consent={"auto_resume": True})
    writes = [
        lambda: client.set_plan(sid, "g", auto_continue_enabled=True),
        lambda: client.set_contract(sid, {"scope": "s"}),
        lambda: client.approve_contract(sid),
        lambda: client.propose_plan(sid),
        lambda: client.approve_plan(sid),
        lambda: client.pause_plan(sid),
        lambda: client.resume_plan(sid),
        lambda: client.add_task(sid, "t"),
        lambda: client.add_evidence(
            sid, "1", {"type": "image", "path": "p", "subject_digest": "a"}
        ),
        lambda: client.set_proof_state(sid, "ev_1", "pending"),
        lambda: client.mark_stale_evidence(sid, "b"),
        lambda: client.remove_evidence(sid, "ev_1"),
        lambda: client.update_task(sid, "1", status="completed"),
        lambda: client.claim_auto_continue(sid),
        lambda: client.remove_task(sid, "1"),
        lambda: client.save_tasks(sid, {"plan": {}}),
        lambda: client.abort_plan(sid),
        lambda: client.clear_tasks(sid),
    ]

    stored = []
    for write in writes:
        write()
        stored.append(client.get_tasks(sid))
    client.close()

    assert hooked == heard == stored
