import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import sessiondb
from sessiondb import types
from tests.support.helpers import fails, ids, say
from tests.support.waits import waiting


@pytest.fixture
def db(embedded):
    client = embedded.connect()
    client.create_session(session_id="s")
    return client


def lost():
    return fails(sessiondb.Conflict, "LEASE_LOST")


def complete(db, sid, claim, **fields):
    return db.under(claim.lease).update_task(sid, claim.task.id, status="completed", **fields)


def test_a_task_is_claimed_after_its_dependencies_and_completed_once(client, sid):
    client.add_task(sid, "Build")
    client.add_task(sid, "Test")
    assert client.add_task(sid, "Release", depends_on=["1", " 2", "1"]).blocked_by == ["1", "2"]

    first, second, none = (client.claim_task(sid, holder=f"w{n}", ttl_seconds=30) for n in "123")

    assert (first.task.id, first.task.holder, first.task.attempts) == ("1", "w1", 1)
    assert (none.task.id, none.lease.id, none.summary.in_progress) == ("", "", 2)
    done = complete(client, sid, first, result="built")
    assert (done.result, done.holder) == ("built", "")
    assert client.get_tasks(sid).tasks[2].blocked_by == ["2"]
    with lost():
        complete(client, sid, first)
    with waiting(client.claim_task, sid) as third:
        complete(client, sid, second)
    assert third.result().task.title == "Release"


def test_three_workers_finish_thirty_tasks_though_one_is_killed(client, sid, clock):
    client.save_tasks(sid, {"tasks": [{"id": str(n)} for n in range(30)]})
    killed, runs = client.claim_task(sid, holder="killed"), []

    def work(name):
        while (claim := client.claim_task(sid, holder=name)).task.id:
            runs.append(complete(client, sid, claim).id)

    with ThreadPoolExecutor() as pool:
        list(pool.map(work, ("a", "b")))
    with waiting(client.claim_task, sid) as takeover:
        clock.advance(seconds=30)
    with lost():
        complete(client, sid, killed)
    runs.append(complete(client, sid, takeover.result()).id)

    assert sorted(map(int, runs)) == list(range(30))
    assert client.get_tasks(sid).summary.completed == 30


@pytest.mark.parametrize(
    "change",
    [
        lambda db, state: (db.set_plan("s", "Another"), db.add_task("s", "New")),
        lambda db, state: (db.clear_tasks("s"), db.add_task("s", "New")),
        lambda db, state: db.save_tasks("s", state),
        lambda db, state: db.save_tasks("s", {"tasks": [{"id": "1", "status": "in_progress"}]}),
        lambda db, state: db.modify_tasks("s", lambda new: setattr(new.plan, "goal", "Another")),
        lambda db, state: db.modify_tasks("s", lambda new: setattr(new.tasks[0], "title", "New")),
        lambda db, state: db.update_task("s", "1", status="cancelled"),
        lambda db, state: db.update_task("s", "1", status="pending"),
        lambda db, state: db.remove_task("s", "1"),
    ],
)
def test_a_claim_does_not_outlive_its_task(db, change):
    task = {"id": "1", "title": "Old"}
    state = db.save_tasks("s", {"plan": {"goal": "First"}, "tasks": [task]})
    claim = db.claim_task("s")

    change(db, state)

    with lost():
        complete(db, "s", claim)
    assert not any(task.holder for task in db.get_tasks("s").tasks)


def test_a_claim_outlives_other_changes(db):
    db.save_tasks("s", {"plan": {"goal": "g"}, "tasks": [{"id": "1"}]})
    claim = db.claim_task("s")

    db.modify_tasks("s", lambda state: state.tasks.insert(0, types.Task(id="0")))
    db.under(claim.lease).modify_tasks("s", lambda state: setattr(state.tasks[1], "title", "Mine"))
    db.update_task("s", "1", title="Renamed")
    db.pause_plan("s")

    assert complete(db, "s", claim).title == "Renamed"


def test_only_an_executing_plan_gives_out_tasks(db):
    db.set_plan("s", "g")
    for title in "abc":
        db.add_task("s", title)
    got = [db.claim_task("s").task.id]
    for move in (db.propose_plan, db.approve_plan, db.pause_plan, db.resume_plan, db.abort_plan):
        move("s")
        got.append(db.claim_task("s").task.id)

    assert got == ["", "", "1", "", "2", ""]
    assert [lease.stop_requested for lease in db.list_leases(session_id="s")] == [True, True]


def test_a_task_fails_at_its_limit_of_attempts_and_blocks_what_needs_it(db, clock):
    db.add_task("s", "Poison", max_attempts=3)
    db.add_task("s", "After", depends_on="1")
    db.release_lease(db.claim_task("s").lease)
    db.under(db.claim_task("s").lease).update_task("s", "1", status="pending")
    assert db.claim_task("s").task.attempts == 3
    clock.advance(seconds=30)

    with waiting(db.claim_task, "s", request_id="same throughout") as next_claim:
        assert db.get_tasks("s").summary == types.TaskSummary(total=2, pending=1, failed=1)
        text = db.format_tasks_for_injection("s").text
        db.update_task("s", "1", status="pending")

    assert text.endswith("- [!] 1: Poison (failed)\n- [ ] 2: After (blocked by 1)\n")
    assert next_claim.result().task.attempts == 1


def test_a_last_attempt_that_expires_during_a_wait_fails_its_task(db, clock):
    db.add_task("s", "Poison", max_attempts=1)
    db.claim_task("s")

    with waiting(db.claim_task, "s") as next_claim:
        saves = db.watch(kinds="tasks_saved", idle_seconds=30)
        clock.advance(seconds=30)
        assert next(saves).tasks.summary == types.TaskSummary(total=1, failed=1)
        db.add_task("s", "Another")

    assert next_claim.result().task.title == "Another"


def test_a_named_task_is_claimed_only_if_it_is_ready(db, clock):
    db.save_tasks("s", {"tasks": [{"id": "a"}, {"id": "b"}, {"id": "c", "depends_on": "a"}]})

    assert [db.claim_task("s", task_id=each).task.id for each in "bbc"] == ["b", "", ""]
    clock.advance(seconds=30)
    assert db.claim_task("s", task_id="b").task.attempts == 2
    with fails(sessiondb.NotFound, "TASK_NOT_FOUND"):
        db.claim_task("s", task_id="d")


def test_dependencies_stay_sound(db):
    for needs in ([], "1", "2"):
        db.add_task("s", "t", depends_on=needs)
    before = db.get_tasks("s")
    ring = [{"id": str(n), "depends_on": str((n + 1) % 3000)} for n in range(3000)]

    with fails(sessiondb.InvalidArgument, "DEPENDENCY_CYCLE", match="'3' needs '2'"):
        db.update_task("s", "1", depends_on="3")
    with fails(sessiondb.InvalidArgument, "DEPENDENCY_CYCLE"):
        db.update_task("s", "1", depends_on="1")
    with fails(sessiondb.InvalidArgument, "DEPENDENCY_CYCLE"):
        db.save_tasks("s", {"tasks": ring})
    with fails(sessiondb.NotFound, "TASK_NOT_FOUND"):
        db.add_task("s", "Needs itself", depends_on="4")
    with fails(sessiondb.InvalidArgument, match=r"tasks\[0\].depends_on"):
        db.save_tasks("s", {"tasks": [{"id": "1", "depends_on": "2"}]})
    with fails(sessiondb.FailedPrecondition, "TASK_HAS_DEPENDENTS"):
        db.remove_task("s", "2")

    assert db.get_tasks("s") == before
    db.update_task("s", "3", depends_on=None)
    assert db.remove_task("s", "2").blocked_by == ["1"]


def test_a_copy_of_a_session_has_its_tasks_and_none_of_its_claims(db):
    say(db, "s", "m")
    db.add_task("s", "Claimed")
    db.add_task("s", "After", depends_on="1")
    claim = db.claim_task("s", holder="w1")
    db.fork_from_message("s", "m", new_session_id="fork")
    db.import_session({"id": "copy"}, tasks=db.export_session("s").tasks)

    for sid in ("fork", "copy"):
        assert [db.claim_task(sid).task.id for _ in range(2)] == ["1", ""]
    complete(db, "s", claim)


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_keep_readiness_true_and_each_event_its_state(db, clock, seed):
    chance, saved = random.Random(seed), {}

    def some_id():
        return chance.choice(ids(db.get_tasks("s").tasks) or ["none"])

    def text():
        return "x" * chance.choice([1, 1, 300, 3000])

    def claim():
        ready = [
            task.id
            for task in db.get_tasks("s").tasks
            if task.status == types.TASK_STATUS_PENDING and not task.blocked_by
        ]
        has_lapsed = any(lease.expired for lease in db.list_leases(session_id="s"))
        assert db.claim_task("s").task.id == [*ready, ""][0] or has_lapsed

    statuses = ["pending", "completed", "completed", "cancelled", "failed"]
    edits = [
        lambda: db.add_task("s", text()),
        lambda: db.add_task("s", text(), depends_on=[some_id(), some_id()]),
        lambda: db.update_task("s", some_id(), status=chance.choice(statuses)),
        lambda: db.update_task("s", some_id(), depends_on=[some_id()]),
        lambda: db.remove_task("s", some_id()),
        lambda: db.add_evidence("s", some_id(), {"type": "image", "summary": text()}),
        lambda: db.remove_evidence("s", f"ev_{chance.randint(1, 9)}"),
        lambda: db.modify_tasks("s", lambda state: state.tasks.reverse()),
        lambda: db.set_contract("s", {"scope": text()}),
        lambda: clock.advance(seconds=20),
        claim,
    ]
    for _ in range(150):
        try:
            db.clear_tasks("s") if chance.random() < 0.02 else chance.choice(edits)()
        except (sessiondb.NotFound, sessiondb.InvalidArgument, sessiondb.FailedPrecondition):
            continue
        state = db.get_tasks("s")
        saved[state.revision] = state
    saved.pop(0, None)
    assert list(db.check().faults) == []
    db.delete_session("s")

    events = db.watch(from_oldest=True, kinds="tasks_saved", idle_seconds=0)
    assert {event.revision: event.tasks for event in events} == saved


def test_the_calls_that_share_work_run_together(client, sid):
    db = client
    db.set_critic(sid, {"pending_feedback": "Cover empty input"})
    db.save_tasks(sid, {"tasks": [{"id": str(n)} for n in range(1, 300)]})

    lease = db.acquire_lease("driver", session_id=sid, holder="w1", ttl_seconds=30)
    db.under(lease).append_messages(sid, [{"role": "user", "content": "Go"}])
    db.add_task(sid, "Release", depends_on=["1", "2"])
    claim = db.claim_task(sid, holder="w1", ttl_seconds=30)
    db.under(claim.lease).update_task(sid, claim.task.id, status="completed")
    entry = db.take_pending_critic_feedback(sid, ttl_seconds=30)
    db.acknowledge_critic_feedback(sid, entry.lease)
    step = db.begin_step(sid, "call_1")
    db.finish_step(sid, "call_1", result="paid")

    assert (step.should_run, db.get_tasks(sid).tasks[-1].blocked_by) == (True, ["2"])
    assert list(db.list_leases(session_id=sid)) == [lease]


def test_a_dead_workers_task_does_not_stay_in_progress_in_an_aborted_plan(db, clock):
    db.save_tasks("s", {"plan": {"goal": "g"}, "tasks": [{"id": "1"}]})
    db.claim_task("s")
    db.abort_plan("s")
    assert db.claim_task("s").summary.in_progress == 1

    clock.advance(seconds=30)

    assert db.claim_task("s") == types.TaskClaim(summary={"total": 1, "pending": 1})
