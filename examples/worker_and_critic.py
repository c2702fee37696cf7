"""A worker and a critic in separate processes, joined only by the store.

The critic hears of each proposed plan through a callback, and its objections reach the worker
through the feedback queue. Run it on a folder, or on a sidecar's address.
"""

import multiprocessing
import sys
import tempfile
from multiprocessing.synchronize import Event

import sessiondb
from sessiondb import types


def run_critic(target: str, listening: Event, finished: Event) -> None:
    with sessiondb.connect(target) as db:

        def review(session_id: str, tasks: types.SessionTasks) -> None:
            if tasks.plan.status != types.PLAN_STATUS_PROPOSED:
                return
            subject = db.begin_critic_review(session_id)
            if not subject.should_review:
                return
            if any("test" in task.title for task in tasks.tasks):
                with db.batch() as batch:
                    batch.record_critic_verdict(session_id, subject, True)
                    batch.approve_plan(session_id, expected_revision=tasks.revision)
            else:
                db.record_critic_verdict(
                    session_id, subject, False, feedback="Add a regression test"
                )

        db.on_tasks_saved(review)
        listening.set()
        finished.wait()


def run_worker(target: str) -> None:
    with sessiondb.connect(target) as db:
        session_id = db.create_session(title="Fix the parser").id
        db.set_critic(session_id, {"enabled": True})
        db.set_plan(session_id, "Parse empty input")
        db.add_task(session_id, "Guard the first token")
        changes = db.watch(session_id=session_id, kinds="tasks_saved", idle_seconds=30)
        db.propose_plan(session_id)
        print("worker: proposed a plan")

        objection = db.take_pending_critic_feedback(session_id, wait_seconds=30)
        print(f"critic: {objection.feedback} (round {objection.round})")
        db.add_task(session_id, objection.feedback)

        for event in changes:
            if event.tasks.plan.status == types.PLAN_STATUS_EXECUTING:
                print(f"critic: approved the plan, with {event.tasks.summary.total} tasks")
                return
        sys.exit("The critic never approved the plan.")


def main(target: str) -> None:
    context = multiprocessing.get_context("spawn")  # An open store must not be forked.
    listening, finished = context.Event(), context.Event()
    critic = context.Process(target=run_critic, args=(target, listening, finished))
    critic.start()
    try:
        if not listening.wait(30):
            sys.exit("The critic did not start.")
        run_worker(target)
    finally:
        finished.set()
        critic.join()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1] if len(sys.argv) > 1 else scratch)
