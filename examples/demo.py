"""Plays an agent's session, first embedded and then through a sidecar, on one store."""

import shlex
import subprocess
import sys
import threading
from pathlib import Path

import sessiondb
from sessiondb import types


def play(db: sessiondb.Client, title: str) -> str:
    session = db.create_session(title=title, owner="demo")
    db.on_tasks_saved(report_progress)

    call = {"id": "call_1", "name": "run", "arguments": {"command": "pytest -q"}}
    receipts = db.append_messages(
        session.id,
        [
            {"role": "user", "content": "The parser fails on empty input. Can you fix it?"},
            {"role": "assistant", "content": "I will reproduce it first.", "tool_calls": [call]},
            {
                "role": "tool",
                "tool_call_id": "call_1",
                "tool_name": "run",
                "tool_is_error": True,
                "content": "FAILED tests/test_parser.py::test_empty - IndexError",
            },
        ],
    ).receipts
    say("agent", f"stored {len(receipts)} messages in session {session.id}")

    tasks = db.save_tasks(
        session.id,
        {
            "plan": {"goal": "Parse empty input"},
            "tasks": [
                {"id": "1", "title": "Reproduce the failure", "status": "completed"},
                {"id": "2", "title": "Guard the first token", "status": "in_progress"},
            ],
        },
    )

    # The critic would be another process; the agent waits for it without polling.
    db.set_critic(session.id, {"enabled": True})
    critic = threading.Thread(
        target=db.push_critic_feedback, args=(session.id, "Cover whitespace-only input too.")
    )
    critic.start()
    feedback = db.take_pending_critic_feedback(session.id, wait_seconds=10).feedback
    critic.join()
    say("critic", feedback)

    # The reply and the finished task commit together, and only if nobody else saved in between.
    tasks.tasks[1].status = types.TASK_STATUS_COMPLETED
    with db.batch() as batch:
        batch.append_messages(
            session.id,
            [
                {"role": "system", "content": feedback},
                {"role": "assistant", "content": "Fixed. Empty and blank input now parse to []."},
            ],
        )
        batch.save_tasks(session.id, tasks, expected_revision=tasks.revision)

    fork = db.fork_from_message(session.id, receipts[0].id, reason="Try another approach")
    db.append_messages(fork.id, [{"role": "assistant", "content": "Or we could reject it."}])
    say("agent", f"forked {fork.id}, which shares the first message without a copy")
    return session.id


def report_progress(session_id: str, tasks: types.SessionTasks) -> None:
    done = f"{tasks.summary.completed} of {tasks.summary.total} tasks done"
    say("hook", f"{session_id}: {tasks.plan.goal}, {done}")


def say(who: str, what: str) -> None:
    sys.stdout.write(f"  {who:<7}{what}\n")  # One write, as callbacks have their own thread.


def main(store: str) -> None:
    print(f"Embedded, in {store}")
    with sessiondb.connect(store) as db:
        play(db, "Fix the parser (embedded)")

    command = [str(Path(sys.executable).with_name("sessiondb")), "--db", store]
    serve = [*command, "serve", "--log-level", "warning"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as sidecar:
        try:
            banner = sidecar.stdout.readline() if sidecar.stdout else ""
            if not banner:
                sys.exit("The sidecar did not start.")
            target = banner.removeprefix("Serving on ").strip()
            print(f"\nThrough a sidecar, at {target}")
            with sessiondb.connect(target) as db:
                session_id = play(db, "Fix the parser (sidecar)")
        finally:
            sidecar.terminate()

    subprocess.run([sys.executable, Path(__file__).with_name("demo_history.py"), store], check=True)
    print("\nThe store is still there, now with a month of invented work too. Look at it with:")
    for arguments in (["list"], ["show", session_id], ["check"]):
        print(f"  {shlex.join(command + arguments)}")
    print(f"\nOr in a browser, at the address that this prints:\n  {shlex.join([*command, 'ui'])}")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "demo-store")
