"""One worker of the part "workers". The Go and TypeScript clients each have its twin.

It goes round for ever. It delivers one entry of feedback to the transcript. Then it claims a task,
says that it has begun, runs a tool once, and completes the task together with a message and new
feedback. The tool's effect is a line in a file outside the store. The worker pays no heed to the
loss of its lease, so only fencing stops it.
"""

import time
from dataclasses import dataclass
from pathlib import Path

import sessiondb

SESSION = "plan"
TTL_SECONDS = 0.6
TOOL_SECONDS = 0.1

_EXPECTED = {
    "LEASE_LOST",
    "STEP_RUNNING",
    "STEP_UNKNOWN",
    "DEADLINE_EXCEEDED",
    "SERVER_UNREACHABLE",
    "STORE_CLOSED",
}


@dataclass(frozen=True)
class Worker:
    name: str
    effects: Path

    def run(self, target: str) -> None:
        db = sessiondb.connect(target)
        self._note("started")
        while True:
            for one_round in (self._deliver, self._work):
                try:
                    one_round(db)
                except sessiondb.Error as error:
                    if error.reason not in _EXPECTED:
                        raise
                    self._note(f"refused {error.reason}")

    def _deliver(self, db: sessiondb.Client) -> None:
        entry = db.take_pending_critic_feedback(SESSION, ttl_seconds=TTL_SECONDS)
        if entry.feedback:
            time.sleep(TOOL_SECONDS / 4)
            with db.batch() as batch:
                batch.append_messages(SESSION, _say(entry.feedback))
                batch.acknowledge_critic_feedback(SESSION, entry.lease)

    def _work(self, db: sessiondb.Client) -> None:
        name, ttl = self.name, TTL_SECONDS
        claim = db.claim_task(SESSION, holder=name, ttl_seconds=ttl, wait_seconds=ttl)
        if not (task_id := claim.task.id):
            return

        def tool() -> str:
            time.sleep(TOOL_SECONDS / 2)
            self._note(f"effect {task_id}")
            time.sleep(TOOL_SECONDS / 2)
            return f"made {task_id}"

        stamp = f"{task_id} {claim.task.attempts} {name}"
        with db.hold(claim.lease) as held:
            held.db.append_messages(SESSION, _say(f"began {stamp}"))
            held.db.run_once(SESSION, task_id, tool, holder=name, ttl_seconds=ttl, wait_seconds=ttl)
            with held.db.batch() as batch:
                batch.update_task(SESSION, task_id, status="completed")
                batch.append_messages(SESSION, _say(f"completed {stamp}"))
                batch.push_critic_feedback(SESSION, f"feedback {task_id}")

    def _note(self, line: str) -> None:
        with self.effects.open("a") as file:
            file.write(f"{line}\n")


def _say(text: str) -> list[dict[str, str]]:
    return [{"role": "user", "content": text}]
