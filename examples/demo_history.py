"""Fills a store with a month of invented work, so that the demo leaves something to look at.

The projects, models and prices are made up.
"""

import random
import sys
from datetime import UTC, datetime, timedelta
from typing import Any

import sessiondb
from sessiondb import types

# Dollars for a million tokens.
PRICES = {
    "atlas-large": {"input": 5.0, "output": 25.0, "cache_read": 0.5},
    "atlas-medium": {"input": 2.0, "output": 10.0, "cache_read": 0.2},
    "atlas-small": {"input": 0.8, "output": 4.0, "cache_read": 0.08},
}
# A phase, its model, its tool, and the part of a plain answer that the tool sends.
STAGES = [
    (types.PHASE_PLANNING, "atlas-large", "search", 0.55),
    (types.PHASE_LOCALIZE, "atlas-small", "read", 0.3),
    (types.PHASE_REPAIR, "atlas-large", "edit", 1.0),
    (types.PHASE_VALIDATE, "atlas-medium", "run", 0.4),
    (types.PHASE_REVIEW, "atlas-medium", "diff", 0.7),
]
# An id, a project, the days on which it was worked on (counted back from today), and a title.
CHORES = [
    ("currency-rounding", "billing", range(29, 22, -1), "Round currency amounts half to even"),
    ("slow-search", "storefront", range(24, 15, -1), "Find out why product search is slow"),
    ("release-notes", "docs", range(16, 13, -1), "Draft the release notes for 4.2"),
    ("flaky-checkout", "storefront", range(13, 4, -1), "Stop the checkout test from flaking"),
    ("orders-index", "billing", range(6, 0, -1), "Index orders by customer without locking"),
    ("image-resize", "storefront", range(3, 0, -1), "Move image resizing to a queue"),
]
WEBHOOKS, AUDIT, FORK = "webhook-retries", "webhook-retries-audit", "webhook-retries-outbox"
CHECK = "pytest tests/webhooks -q"


class History:
    """It is the store's clock too, so that everything is stamped with the time of the story."""

    def __init__(self, store: str) -> None:
        self.today = datetime.now(UTC)
        self.now = self.today - timedelta(days=30)
        self.random = random.Random(7)
        self.db = sessiondb.connect(store, prices=PRICES, clock=lambda: self.now)

    def say(self, session_id: str, role: str, content: str) -> str:
        self.now += timedelta(seconds=self.random.randint(20, 70))
        message = {"role": role, "content": content}
        return self.db.append_messages(session_id, [message]).receipts[0].id

    def use(self, session_id: str, tool: str, target: str, output: str, **result: Any) -> None:
        seconds = self.random.uniform(2, 9) if tool in ("run", "delegate") else 0.04
        self.now += timedelta(seconds=seconds + 25)
        argument = {"run": "command", "search": "pattern", "delegate": "task"}.get(tool, "path")
        call_id = f"call_{self.random.getrandbits(32):08x}"
        call = {"id": call_id, "name": tool, "arguments": {argument: target}}
        answer = {"role": "tool", "tool_call_id": call_id, "content": output, **result}
        with self.db.batch() as batch:
            batch.append_messages(session_id, [{"role": "assistant", "tool_calls": [call]}, answer])
            if tool == "edit":
                batch.add_file_change(session_id, target, "modify")
            else:
                batch.add_action(session_id, tool, target, duration_ns=int(seconds * 1e9))

    def spend(self, session_id: str, rounds: int) -> None:
        between = self.random.randint
        with self.db.batch() as batch:
            for phase, model, tool, part_sent in STAGES * rounds:
                scale = 3 if tool in ("read", "edit") else 1
                batch.record_usage(
                    session_id,
                    model=model,
                    phase=phase,
                    input_tokens=scale * between(4_000, 20_000),
                    cache_read_tokens=scale * between(40_000, 150_000),
                    output_tokens=scale * between(800, 4_000),
                )
                plain = scale * between(1_000, 9_000)
                sent = int(plain * part_sent)
                error = "exit status 1" if tool == "run" and between(0, 3) == 0 else ""
                batch.record_tool_call(
                    session_id, tool, phase=phase, output_tokens=sent, error=error
                )
                if sent < plain:
                    batch.record_savings(
                        session_id, tool, original_tokens=plain, delivered_tokens=sent
                    )


def add_history(store: str) -> None:
    """Does nothing to a store that has it already."""
    history = History(store)
    with history.db as db:
        if any(db.list_sessions(labels={"source": "demo"}, include_hidden=True)):
            return
        for chore in CHORES:
            _add_chore(history, *chore)
        history.now = history.today - timedelta(minutes=45)
        _find_the_fault(history)
        _fix_the_fault(history)
        history.now = history.today
        _report_agents(db)


def _begin(db: sessiondb.Client, session_id: str, title: str, project: str, **more: Any) -> None:
    labels = {"source": "demo"}
    db.create_session(session_id=session_id, title=title, project_id=project, labels=labels, **more)


def _add_chore(history: History, session_id: str, project: str, days: range, title: str) -> None:
    db = history.db
    noon = history.today.replace(hour=12)  # So that no day's work runs past midnight.
    history.now = noon - timedelta(days=days[0])
    _begin(db, session_id, title, project)
    history.say(session_id, "user", f"{title}, please.")
    history.say(session_id, "assistant", "I will start from what the tests say today.")
    for day in days:
        history.now = noon - timedelta(days=day)
        history.use(session_id, "run", f"pytest tests/{project} -q", f"{140 - day} passed")
        history.spend(session_id, rounds=1 if day % 7 in (3, 4) else history.random.randint(2, 4))
    is_done = days[-1] > 1
    db.set_plan(session_id, title)
    db.add_task(session_id, "Study the code", status="in_progress")
    db.add_task(session_id, "Make the change", status="completed" if is_done else "in_progress")
    db.add_task(session_id, "Have it reviewed", status="completed" if is_done else "pending")
    db.update_task(session_id, "1", status="completed")
    if is_done:
        history.say(session_id, "assistant", "That is done, and it has been reviewed.")
    else:
        history.now = history.today - timedelta(minutes=7 * len(days))
        history.say(session_id, "assistant", "The first part is ready. Shall I try it on staging?")


def _find_the_fault(history: History) -> None:
    db, say, use = history.db, history.say, history.use
    _begin(db, WEBHOOKS, "Stop webhook retries from charging twice", "billing")
    db.set_budget(WEBHOOKS, max_cost_usd=10)
    say(WEBHOOKS, "user", "Three customers were charged twice last night. Can you find out why?")
    say(WEBHOOKS, "assistant", "I will follow a payment from the webhook to the charge.")
    use(WEBHOOKS, "search", "create_charge", "billing/webhooks.py:48\nbilling/renewals.py:112")
    use(WEBHOOKS, "read", "billing/webhooks.py", "def handle(event):\n    create_charge(event)")
    use(WEBHOOKS, "read", "logs/webhooks.log", "02:14:07 evt_81 timed out\n02:14:37 evt_81 ok")
    say(WEBHOOKS, "assistant", "The provider retries after a timeout, and we charge each time.")
    db.add_milestone(WEBHOOKS, "Found the cause: a retried event is handled as a new one")
    db.set_plan(
        WEBHOOKS,
        "Charge once for each event, however often it is delivered",
        constraints="No change to the public API. The migration must not lock the charges table.",
        contract={
            "done_criteria": ["A repeated event makes no charge", "Nor do two that arrive at once"],
            "verification_commands": [CHECK],
        },
    )
    for title in (
        "Reproduce the double charge",
        "Record each event id with its charge",
        "Handle two deliveries at once",
        "List the customers to refund",
    ):
        db.add_task(WEBHOOKS, title)
    db.propose_plan(WEBHOOKS)
    db.approve_plan(WEBHOOKS)


def _fix_the_fault(history: History) -> None:
    db, say, use = history.db, history.say, history.use
    go_on = say(WEBHOOKS, "user", "Good find. Fix it, and check that no other handler does this.")
    say(WEBHOOKS, "assistant", "First a test that delivers `evt_81` twice.")
    use(WEBHOOKS, "edit", "tests/webhooks/test_retries.py", "Added 18 lines.")
    failure = "FAILED test_retries.py::test_repeat - assert 2 == 1\n1 failed, 23 passed"
    use(WEBHOOKS, "run", CHECK, failure, tool_is_error=True)
    db.add_error(WEBHOOKS, "test_repeat fails: two charges for one event")
    claim = {"type": "test_result", "command": CHECK}
    db.add_evidence(WEBHOOKS, "1", claim | {"status": "failed", "summary": "1 failed, 23 passed"})
    db.update_task(WEBHOOKS, "1", status="completed")

    task = "Check the other handlers for repeats"
    _begin(db, AUDIT, task, "billing", kind="subagent", hidden=True, spawned_by=WEBHOOKS)
    say(AUDIT, "user", "Does any handler but `handle` act twice on a repeated event?")
    use(AUDIT, "search", "@webhook", "billing/refunds.py:20\nbilling/disputes.py:31")
    verdict = "No. Refunds and disputes both look up the event id first."
    say(AUDIT, "assistant", verdict)
    history.spend(AUDIT, rounds=1)
    use(WEBHOOKS, "delegate", task, verdict, metadata={"subagent": AUDIT})

    db.add_decision(WEBHOOKS, "Use a unique index", reason="A look-up alone leaves a race")
    use(WEBHOOKS, "edit", "billing/webhooks.py", "Changed 9 lines.")
    use(WEBHOOKS, "run", CHECK, "24 passed")
    checked = {"proof_state": "passed", "proof_origin": "independent_verifier", "verifier_id": "ci"}
    db.add_evidence(WEBHOOKS, "2", claim | checked | {"summary": "24 passed"})
    db.update_task(WEBHOOKS, "2", status="completed")
    db.update_task(WEBHOOKS, "3", status="in_progress")
    db.add_milestone(WEBHOOKS, "A repeated event makes no charge")

    title, reason = "Try an outbox table instead", "Compare with the unique index"
    db.fork_from_message(WEBHOOKS, go_on, new_session_id=FORK, title=title, reason=reason)
    say(FORK, "assistant", "An outbox would work too, but it needs a worker that we do not run.")
    history.spend(FORK, rounds=1)

    say(
        WEBHOOKS,
        "assistant",
        "The event id is now stored with the charge, in the same transaction, so a retry finds it "
        "and stops. No other handler has the fault. Next: two deliveries that arrive at once.",
    )
    history.spend(WEBHOOKS, rounds=4)
    db.compact(WEBHOOKS, keep_recent=13)
    db.set_critic(WEBHOOKS, {"enabled": True})
    feedback = "Answer 200 to a repeat, or the provider will keep retrying it for three days."
    db.push_critic_feedback(WEBHOOKS, feedback, trigger="assistant_turn", round=1)


def _report_agents(db: sessiondb.Client) -> None:
    # No real agent keeps these fresh, so they must not go stale.
    db.update_settings(stale_threshold_seconds=0)
    helper = {"id": "a1", "slug": "list-refunds", "activity": "working", "current_tool": "search"}
    helper_counts = {"context_tokens": 21_000, "message_count": 9, "tool_call_count": 4}
    for session_id, activity, tool, model, tokens in [
        (WEBHOOKS, "working", "run", "atlas-large", 86_000),
        ("orders-index", "waiting", "", "atlas-large", 164_000),
        ("image-resize", "working", "edit", "atlas-medium", 41_000),
        (FORK, "idle", "", "atlas-medium", 18_000),
    ]:
        session = db.get_session(session_id)
        subagents = [{**helper, **helper_counts, "model": "atlas-small"}]
        db.update_live_state(
            session_id,
            source="demo",
            activity=activity,
            current_tool=tool,
            model=model,
            context_tokens=tokens,
            max_context_tokens=200_000,
            working_dir=f"~/src/{session.project_id}",
            branch=session_id,
            message_count_delta=session.message_count,
            tool_call_count_delta=db.get_timeline(session_id).action_count,
            subagents=subagents if session_id == WEBHOOKS else [],
        )


if __name__ == "__main__":
    add_history(sys.argv[1] if len(sys.argv) > 1 else "demo-store")
