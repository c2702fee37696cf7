// A short tour of the client. It calls the server that SESSIONDB_DB names.
import { Conflict, connect, step } from "sessiondb";

const target = process.env.SESSIONDB_DB;
if (!target) throw new Error("Set SESSIONDB_DB to the address that `sessiondb serve` prints.");
using db = connect(target, { token: process.env.SESSIONDB_TOKEN });

const { id: sessionId } = await db.createSession({ title: "Fix the parser" });
const watch = await db.watch({ sessionId, kinds: ["tasks_saved"] });

// The messages and the plan commit together, or not at all.
await db.batch([
  step.appendMessages({
    sessionId,
    messages: [
      { role: "user", content: "It fails on empty input" },
      { role: "assistant", content: "I will reproduce it first" },
    ],
  }),
  step.saveTasks({
    sessionId,
    tasks: { plan: { goal: "Accept empty input" }, tasks: [{ id: "1", title: "Reproduce" }] },
  }),
]);

for await (const event of watch) {
  console.log("saved:", event.tasks?.plan?.goal);
  break;
}
for await (const message of db.listMessages({ sessionId })) {
  console.log(`${message.role}: ${message.content}`);
}

try {
  await db.saveTasks({ sessionId, tasks: {}, expectedRevision: 0 });
} catch (error) {
  if (!(error instanceof Conflict)) throw error;
  console.log("a stale write was refused");
}
