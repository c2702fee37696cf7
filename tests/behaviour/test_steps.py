import pytest

import sessiondb
from sessiondb import types
from sessiondb_engine import limits
from tests.support.helpers import assistant, contents, fails, ids, user
from tests.support.waits import waiting


@pytest.fixture
def db(embedded):
    client = embedded.connect()
    client.create_session(session_id="s")
    return client


def lost():
    return fails(sessiondb.Conflict, "LEASE_LOST")


def status(db, step_id="c", sid="s"):
    return types.StepStatus.Name(db.get_step(sid, step_id).status)[len("STEP_STATUS_") :].lower()


def calls(*call_ids):
    return assistant("", id="calls", tool_calls=[{"id": each, "name": "pay"} for each in call_ids])


def test_a_step_runs_once_and_its_result_commits_with_its_message_and_cost(client, sid):
    assert status(client, "call_1", sid) == "not_begun"
    assert [client.begin_step(sid, "call_1").should_run for _ in range(2)] == [True, False]

    def finish():
        with client.batch() as batch:
            batch.append_messages(
                sid, [{"role": "tool", "tool_call_id": "call_1", "content": "ok"}]
            )
            batch.record_usage(sid, input_tokens=9)
            batch.finish_step(sid, "call_1", result="paid")

    with waiting(client.begin_step, sid, "call_1") as follower:
        finish()
    with lost():
        finish()

    again = follower.result()
    assert (again.should_run, again.status, again.result) == (False, types.STEP_STATUS_DONE, "paid")
    assert (contents(client, sid), client.get_cost(sid).total_tokens) == (["ok"], 9)
    assert list(client.list_leases(session_id=sid)) == []


def test_an_unknown_step_does_not_run_again_but_may_still_be_finished(db, clock):
    db.begin_step("s", "c", ttl_seconds=5)
    clock.advance(seconds=5)

    again = db.begin_step("s", "c", idempotent=True)

    assert (again.should_run, again.status) == (False, types.STEP_STATUS_UNKNOWN)
    assert db.finish_step("s", "c", result={"late": True}).result == '{"late":true}'


@pytest.mark.parametrize("idempotent", [True, False])
def test_only_the_latest_attempt_can_finish(store, client, sid, clock, idempotent):
    other, stranger = store.connect(), store.connect()
    first = client.begin_step(sid, "c", idempotent=idempotent)
    clock.advance(seconds=30)
    if not idempotent:
        other.resolve_step(sid, "c", "retry")
        with lost():
            client.finish_step(sid, "c")

    assert other.begin_step(sid, "c").should_run

    for stale in (client, stranger, other.under(first.lease)):
        with lost():
            stale.finish_step(sid, "c", result="stale")
    with lost():
        other.finish_step(sid, "c", lease=first.lease)
    assert other.finish_step(sid, "c", result="paid").attempts == 2


def test_a_step_begun_under_a_lease_runs_while_that_is_live(db, clock):
    driver = db.acquire_lease("driver", holder="w1", ttl_seconds=600)
    assert db.under(driver).begin_step("s", "c").holder == "w1"
    clock.advance(seconds=599)
    assert status(db) == "running"

    db.release_lease(driver)

    assert status(db) == "unknown"
    with lost():
        db.finish_step("s", "c")
    db.add_task("s", "t")
    worker = db.under(db.claim_task("s").lease)
    worker.begin_step("s", "d")
    with worker.batch() as batch:
        batch.update_task("s", "1", status="completed")
        batch.finish_step("s", "d")


def test_resolving_fits_the_status(db, clock):
    db.begin_step("s", "c")
    for step_id, resolution in (("c", "done"), ("c", "retry"), ("c", "deny"), ("none", "deny")):
        with fails(sessiondb.FailedPrecondition, "STEP_MOVE_FORBIDDEN"):
            db.resolve_step("s", step_id, resolution)
    with fails(sessiondb.FailedPrecondition, "STEP_NOT_BEGUN"):
        db.finish_step("s", "none")
    clock.advance(seconds=30)
    with fails(sessiondb.Conflict, "STALE_REVISION"):
        db.resolve_step("s", "c", "retry", expected_revision=1)

    db.resolve_step("s", "c", "done", result="found in the ledger")

    with lost():
        db.finish_step("s", "c", result="late")
    assert db.begin_step("s", "c").result == "found in the ledger"


@pytest.mark.parametrize(
    ("other", "is_same"),
    [
        ({"arguments": '{ "b": [1.0], "a": "é" }'}, True),
        ({"arguments": '{"a": "\\u00e9", "b": [1]}'}, True),
        ({"arguments": {"a": "é", "b": [True]}}, False),
        ({"arguments": '{"a": "é", "b": [1.00000000000000000001]}'}, False),
        ({"arguments": "[" * 100_000}, False),
        ({"arguments": None}, False),
        ({"name": "refund"}, False),
    ],
    ids=range(7),
)
def test_an_id_is_for_one_call(db, other, is_same):
    call = {"name": "pay", "arguments": {"a": "é", "b": [1]}}
    db.begin_step("s", "c", **call)

    if is_same:
        assert not db.begin_step("s", "c", **call | other).should_run
    else:
        with fails(sessiondb.InvalidArgument, "STEP_ID_REUSED"):
            db.begin_step("s", "c", **call | other)


def test_a_step_awaits_approval_for_days_and_across_restarts(tmp_path, clock):
    with sessiondb.connect(tmp_path, clock=clock) as db:
        db.create_session(session_id="s")
        assert not any(db.begin_step("s", each, needs_approval=True).should_run for each in "cd")
    clock.advance(days=30)

    with sessiondb.connect(tmp_path, clock=clock) as db:
        assert ids(db.list_steps("s", statuses="awaiting_approval")) == ["c", "d"]
        assert not db.begin_step("s", "c").should_run
        db.resolve_step("s", "c", "approve")
        db.resolve_step("s", "d", "deny", result="Too dear")

        assert [db.begin_step("s", each).should_run for each in "cdc"] == [True, False, False]
        assert ids(db.list_steps("s", open_only=True, page_size=1)) == ["c"]


def test_a_wait_for_approval_ends_in_a_run(client, sid):
    with waiting(client.begin_step, sid, "c", needs_approval=True) as begun:
        client.resolve_step(sid, "c", "approve")

    assert (begun.result().should_run, begun.result().approved) == (True, True)


def test_a_repeated_request_id_replays_should_run(db):
    assert all(db.begin_step("s", "c", request_id="r").should_run for _ in range(2))


def test_the_context_says_how_each_unanswered_call_stands(db, clock):
    words = {
        "none": "unknown",
        "crashed": "outcome is unknown",
        "safe": "safe to repeat",
        "running": "still running",
        "done": "paid",
        "asked": "awaiting approval",
        "denied": "Too dear",
    }
    db.append_messages("s", [user("Pay"), calls(*words), user("Well?")])
    db.begin_step("s", "crashed")
    db.begin_step("s", "safe", idempotent=True)
    clock.advance(seconds=30)
    db.begin_step("s", "running")
    db.run_once("s", "done", lambda: "paid")
    db.begin_step("s", "asked", needs_approval=True)
    db.begin_step("s", "denied", needs_approval=True)
    db.resolve_step("s", "denied", "deny", result="Too dear")

    told = {
        each.tool_call_id: each.content for each in db.build_context("s", max_tokens=8000).messages
    }

    assert [each for each, said in words.items() if said not in told[each]] == []


def test_a_fork_does_not_run_an_inherited_call_again(db):
    db.append_messages("s", [user("Pay"), calls("done", "running", "approved")])
    db.run_once("s", "done", lambda: "paid")
    db.run_once("s", "of no inherited call", lambda: "paid")
    db.begin_step("s", "running")
    db.begin_step("s", "approved", needs_approval=True)
    db.resolve_step("s", "approved", "approve")

    fork = db.fork_from_message("s", "calls").id

    assert {each: status(db, each, fork) for each in ids(db.list_steps(fork))} == {
        "done": "done",
        "running": "unknown",
        "approved": "awaiting_approval",
    }


@pytest.mark.parametrize("result", ["paid", "[1]", {"receipt": [1, None]}, None])
def test_run_once_gives_the_same_result_each_time(client, sid, result):
    runs = []

    def run():
        return client.run_once(
            sid,
            "c",
            lambda: (runs.append(1), result)[1],
            commit=lambda batch, got: batch.append_messages(sid, [user(repr(got))]),
        )

    assert [run(), run()] == [result, result]
    assert (runs, contents(client, sid)) == ([1], [repr(result)])


def test_run_once_leaves_a_tool_that_raised_unknown(client, sid):
    with pytest.raises(ZeroDivisionError):
        client.run_once(sid, "c", lambda: 1 / 0)

    with fails(sessiondb.FailedPrecondition, "STEP_UNKNOWN"):
        client.run_once(sid, "c", pytest.fail)
    client.resolve_step(sid, "c", "retry")
    assert client.run_once(sid, "c", lambda: "paid") == "paid"


def test_run_once_says_why_it_has_no_result(db):
    db.begin_step("s", "running")
    db.begin_step("s", "failed")
    db.finish_step("s", "failed", result="declined", is_error=True)

    for step_id in ("running", "failed", "awaiting_approval"):
        with fails(sessiondb.Error, f"STEP_{step_id.upper()}"):
            db.run_once("s", step_id, pytest.fail, needs_approval=True)
    with fails(sessiondb.InvalidArgument, "INVALID_RESULT"):
        db.run_once("s", "c", object)


def test_run_once_keeps_the_result_when_the_lease_around_it_is_lost(db):
    driver = db.acquire_lease("driver")

    with lost():
        db.under(driver).run_once(
            "s",
            "c",
            lambda: (db.release_lease(driver), "paid")[1],
            commit=lambda batch, result: batch.append_messages("s", [user(result)]),
        )

    assert (db.run_once("s", "c", pytest.fail), contents(db, "s")) == ("paid", [])


def test_the_async_client_awaits_the_tool(embedded, db, loop):
    async def pay():
        return "paid"

    async def run():
        async with sessiondb.connect_async(embedded.target) as client:
            return await client.run_once("s", "c", pay)

    assert loop.run(run()) == "paid"
    with fails(sessiondb.InvalidArgument, match="connect_async"):
        db.run_once("s", "d", pay)


def test_a_result_past_the_limit_leaves_the_step_running(db):
    db.begin_step("s", "c")

    with fails(sessiondb.LimitExceeded, match="result"):
        db.finish_step("s", "c", result="x" * (limits.MAX_STEP_BYTES + 1))

    assert db.finish_step("s", "c", result="x" * limits.MAX_STEP_BYTES).attempts == 1


@pytest.mark.parametrize(
    ("name", "usd", "forgets"), [("pay", 5, False), ("mail", 5, True), ("pay", 7, True)]
)
def test_an_old_result_is_not_given_to_a_new_call_with_the_same_id(db, name, usd, forgets):
    def call(tool, amount, message_id):
        made = {"id": "call_0", "name": tool, "arguments": {"usd": amount}}
        db.append_messages("s", [user("Go"), assistant("", id=message_id, tool_calls=[made])])
        return db.build_context("s", 5000).messages[-1].content

    db.run_once("s", "call_0", lambda: "paid", name="pay", arguments={"usd": 5})
    assert call("pay", 5, "first") == "paid"
    db.append_messages("s", [{"role": "tool", "tool_call_id": "call_0", "content": "paid"}])
    if forgets:
        db.clear_messages("s")

    assert "unknown" in call(name, usd, "second")
    assert list(db.list_steps(db.fork_from_message("s", "second").id)) == []


def test_a_result_that_is_said_to_be_json_must_parse(db):
    db.begin_step("s", "c")

    with fails(sessiondb.InvalidArgument, match="result is not JSON"):
        db.finish_step("s", "c", result="not json", format="json")
