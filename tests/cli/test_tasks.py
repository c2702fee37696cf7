import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "command-line.md"
EVIDENCE = {
    "id": "ev_1",
    "type": "test_result",
    "status": "failed",
    "summary": "2 red",
    "command": "make test",
}
RELEASE = {
    "plan": {"goal": "Ship v1", "constraints": "No new deps", "created_at": "2026-05-01T09:00:00Z"},
    "contract": {
        "goal": "Ship v1",
        "done_criteria": ["The suite is green"],
        "verification_commands": ["make test"],
        "status": "approved",
    },
    "tasks": [
        {"id": "1", "title": "Schema", "status": "completed"},
        {"id": "2", "title": "Engine", "status": "in_progress", "evidence": [EVIDENCE]},
        {"id": "3", "title": "Docs"},
        {"id": "4", "title": "Logo", "status": "cancelled"},
    ],
}


def planned(db, session_id, tasks, **session):
    db.import_session({"id": session_id, **session}, tasks=tasks)


def test_the_list_and_a_plan_read_as_in_the_manual(run, db):
    planned(db, "s1", RELEASE, title="Release")
    example = re.search(r"## tasks\n\n```console\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]

    listing, plan = run("tasks").stdout, run("tasks", "s").stdout

    assert example == f"$ sessiondb tasks\n{listing}\n$ sessiondb tasks s1\n{plan}"
    assert run.json("tasks", "s1")["tasks"]["proof_status"] == "review"


def test_finished_and_hidden_plans_are_listed_on_request(run, db):
    assert "No session has a plan" in run("tasks").stdout
    planned(db, "secret", {"plan": {"goal": "B"}}, hidden=True)
    assert "Add --hidden to" in run("tasks").stdout
    planned(db, "done", {"plan": {"goal": "A", "status": "completed"}})
    assert "Add --finished" in run("tasks").stdout

    def listed(*options):
        return {each["session"]["id"] for each in run.json("tasks", *options)["plans"]}

    assert (listed(), listed("--finished"), listed("--hidden")) == (set(), {"done"}, {"secret"})
    assert "Raise --limit" in run("tasks", "--finished", "--hidden", "-n", 1).stderr
    assert "for the list" in run("tasks", "done", "--hidden", status=2).stderr


def test_a_session_may_have_nothing_or_tasks_without_a_plan(run, db):
    db.create_session(session_id="s1")
    assert "has no plan and no tasks" in run("tasks", "s1").stdout
    db.add_task("s1", "Alone")

    assert "  [ ] 1  Alone\n" in run("tasks", "s1").stdout
    assert "There is no session" in run("tasks", "nope", status=1).stderr


def test_a_verdict_says_who_gave_it(run, db):
    own = {"id": "ev_1", "proof_state": "passed"}
    checked = {**own, "id": "ev_2", "proof_origin": "independent_verifier", "verifier_id": "ci"}
    planned(db, "s1", {"tasks": [{"id": "1", "evidence": [own, checked]}]})

    shown = run("tasks", "s1").stdout

    assert "ev_1  Command output: passed, but not by an independent verifier\n" in shown
    assert "ev_2  Command output: passed, verifier ci\n" in shown


def test_stored_text_cannot_steer_the_terminal(run, db):
    text = "a\x1b]0;b\x07"
    names = ("id", "title", "summary", "url", "command", "path", "status", "rationale")
    task = dict.fromkeys(("id", "title", "description", "run_id"), text)
    lists = ("done_criteria", "verification_commands", "artifacts")
    tasks = {
        "plan": {"goal": text, "constraints": text},
        "contract": dict.fromkeys(("scope", *lists), text),
        "tasks": [{**task, "evidence": [dict.fromkeys(names, text)]}],
    }
    planned(db, text, tasks, title=text)

    for shown in (run("tasks").stdout, run("tasks", "a").stdout):
        assert ("\x07" in shown, "a\\x1b]0;b\\x07" in shown) == (False, True)


SHOWN_OF_WORK = [
    "held by w1, expired",
    "attempt 1 of 3",
    "blocked by 1",
    "Out of disk",
    "call_1",
    "begun by w1",
    "unknown",
    "awaiting approval",
    '{"table":"users"}',
    "held by w2, asked to stop: Enough",
]


def put_to_work(db, clock):
    tasks = [{"id": "1", "max_attempts": 3}, {"id": "2", "depends_on": "1"}]
    tasks.append({"id": "3", "status": "failed", "result": "Out of disk"})
    planned(db, "s1", {"plan": {"goal": "Ship"}, "tasks": tasks})
    db.claim_task("s1", holder="w1", ttl_seconds=0.001)
    db.release_lease(db.begin_step("s1", "call_1", name="pay", holder="w1").lease)
    db.begin_step("s1", "call_2", name="drop", arguments={"table": "users"}, needs_approval=True)
    clock.advance(seconds=1)
    db.acquire_lease("driver", session_id="s1", holder="w2", ttl_seconds=10**9)
    db.request_stop("driver", session_id="s1", reason="Enough")


def test_holders_blocked_tasks_unknown_steps_and_waiting_approvals_are_shown(run, db, clock):
    put_to_work(db, clock)

    shown = run("tasks", "s1").stdout

    assert [each for each in SHOWN_OF_WORK if each not in shown] == []
    assert "[1 held] [1 blocked] [1 failed] [1 unknown] [1 to approve] Ship" in run("tasks").stdout
    as_json = run.json("tasks", "s1")
    assert [step["status"] for step in as_json["steps"]] == ["unknown", "awaiting_approval"]
    assert [lease["holder"] for lease in as_json["leases"]] == ["w2", "w1"]
    db.clear_tasks("s1")
    assert "awaiting approval" in run("tasks", "s1").stdout
