import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { type Client, Conflict, FailedPrecondition, InvalidArgument, NotFound, step } from "sessiondb";
import { TaskStatus } from "sessiondb/types";
import { client, failure, ownSidecar, say, sessionId, transcript, withSession } from "./support.js";

const acquire = (db: Client, ttlSeconds: number) => db.acquireLease({ name: "driver", ttlSeconds, waitSeconds: 60 });
const aborted = async (signal: AbortSignal) => signal.aborted || once(signal, "abort");

async function claim(db: Client) {
  await db.addTask({ sessionId, title: "Work" });
  return db.claimTask({ sessionId });
}

test("a write under a lost lease is refused", async (t) => {
  const db = await withSession(t);
  const first = db.under(await acquire(db, 0.01));
  await first.appendMessages(say("held"));
  first.close();
  await acquire(db, 30);

  await failure(() => first.appendMessages(say("late")), Conflict, "LEASE_LOST");
  await failure(() => first.batch([step.appendMessages(say("late"))]), Conflict, "LEASE_LOST");
  await failure(() => db.under(undefined), InvalidArgument, "INVALID_FIELD");
  assert.deepEqual(await transcript(first), ["held"]);
});

test("hold renews, hears of a stop, and releases", async (t) => {
  const db = await withSession(t);
  const lease = await acquire(db, 60);
  // Its first renewal is due soon, and has most of a lifetime to be answered in.
  const aged = { ...lease, expiresAt: timestampFromMs(Date.now() + 40_100) };

  const reason = await db.hold(aged, async (held, signal) => {
    while ((await db.checkLease({ lease })).expiresAt!.nanos === lease.expiresAt!.nanos) await sleep(10);
    await db.requestStop({ name: "driver", reason: "Enough" });
    await aborted(signal);
    await held.appendMessages(say("tidied"));
    return signal.reason;
  });

  assert.deepEqual([reason.reason, reason.facts.stop_reason], ["STOP_REQUESTED", "Enough"]);
  assert.deepEqual(await db.listLeases(), []);
});

test("hold tells of a loss, but not of its own finish", async (t) => {
  const db = await withSession(t);
  const replaced = async (_: Client, signal: AbortSignal) => {
    await db.clearTasks({ sessionId });
    await aborted(signal);
    assert.equal(signal.reason.reason, "LEASE_LOST");
  };
  await failure(async () => db.hold((await claim(db)).lease, replaced), Conflict, "LEASE_LOST");

  const complete = (held: Client) => held.updateTask({ sessionId, taskId: "1", status: TaskStatus.COMPLETED });
  assert.equal((await db.hold((await claim(db)).lease, complete)).status, TaskStatus.COMPLETED);
});

test("hold gives up a lease that it cannot renew", async (t) => {
  const server = await ownSidecar(t, "127.0.0.1:0");
  const db = client(t, server.target, { timeoutSeconds: 1 });
  const cutOff = async (_: Client, signal: AbortSignal) => void (await server.kill(), await aborted(signal));

  await failure(async () => db.hold(await acquire(db, 0.2), cutOff), Conflict, "LEASE_LOST");
});

test("runOnce runs once, and commits with its message", async (t) => {
  const db = await withSession(t);
  let runs = 0;
  const run = () =>
    db.runOnce({ sessionId, stepId: "call_1", requestId: "same" }, () => ({ receipt: ++runs }), {
      commit: ({ receipt }) => [step.appendMessages(say(`paid ${receipt}`))],
    });

  assert.deepEqual([await run(), await run()], [{ receipt: 1 }, { receipt: 1 }]);
  assert.deepEqual(await transcript(db), ["paid 1"]);
});

test("runOnce leaves a failed tool unknown, and keeps a result whose writes fail", async (t) => {
  const db = await withSession(t);
  const fail = (): string => assert.fail("timed out");
  await assert.rejects(db.runOnce({ sessionId, stepId: "call_1" }, fail), /timed out/);
  await failure(() => db.runOnce({ sessionId, stepId: "call_1" }, fail), FailedPrecondition, "STEP_UNKNOWN");

  const commit = () => [step.addTask({ sessionId: "none", title: "t" })];
  const second = { sessionId, stepId: "call_2" };
  await failure(() => db.runOnce(second, () => "paid", { commit }), NotFound, "SESSION_NOT_FOUND");
  assert.equal(await db.runOnce(second, fail), "paid");
});
