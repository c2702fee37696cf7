// The TypeScript worker of the torture's part "workers". torture/worker.py says what a worker does.
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, SessionDbError, step } from "sessiondb";
import { TaskStatus } from "sessiondb/types";

const EXPECTED = ["LEASE_LOST", "STEP_RUNNING", "STEP_UNKNOWN", "DEADLINE_EXCEEDED", "SERVER_UNREACHABLE", "STORE_CLOSED"];
const [target, holder, effects, ttl, toolTime] = process.argv.slice(2) as [string, string, string, string, string];
const [sessionId, ttlSeconds, toolMs] = ["plan", Number(ttl), Number(toolTime) * 1000];
const terms = { sessionId, holder, ttlSeconds, waitSeconds: ttlSeconds };
const db = connect(target);

const say = (content: string) => ({ sessionId, messages: [{ role: "user", content }] });
const note = (line: string) => appendFileSync(effects, `${line}\n`);

async function deliver() {
  const { feedback, lease } = await db.takePendingCriticFeedback({ sessionId, ttlSeconds });
  if (!lease) return;
  await sleep(toolMs / 4);
  await db.batch([step.appendMessages(say(feedback)), step.acknowledgeCriticFeedback({ sessionId, lease })]);
}

async function work() {
  const { task, lease } = await db.claimTask(terms);
  if (!task) return;
  const stamp = `${task.id} ${task.attempts} ${holder}`;
  await db.hold(lease, async (held) => {
    await held.appendMessages(say(`began ${stamp}`));
    await held.runOnce({ ...terms, stepId: task.id }, async () => {
      await sleep(toolMs / 2);
      note(`effect ${task.id}`);
      await sleep(toolMs / 2);
      return `made ${task.id}`;
    });
    await held.batch([
      step.updateTask({ sessionId, taskId: task.id, status: TaskStatus.COMPLETED }),
      step.appendMessages(say(`completed ${stamp}`)),
      step.pushCriticFeedback({ sessionId, feedback: `feedback ${task.id}` }),
    ]);
  });
}

note("started");
for (;;) {
  for (const round of [deliver, work]) {
    await round().catch((error) => {
      if (!(error instanceof SessionDbError && EXPECTED.includes(error.reason))) throw error;
      note(`refused ${error.reason}`);
    });
  }
}
