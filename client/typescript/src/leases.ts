import { setTimeout as sleep } from "node:timers/promises";
import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { Client } from "./client.js";
import { Cancelled, Conflict, InvalidArgument, SessionDbError } from "./errors.js";
import { type Lease, LeaseSchema } from "./gen/types.js";
import { isRecord, toMessage } from "./inputs.js";

// So that two renewals in a row may fail.
const RENEWALS_PER_LIFETIME = 3;
const PAUSE_AFTER_FAILURE_MS = 100;
// The server refuses a longer wait, and a timer overflows not far beyond.
const LONGEST_WAIT_MS = 3_600_000;

export async function hold<Result>(
  db: Client,
  given: Lease,
  work: (signal: AbortSignal) => Result | Promise<Result>,
): Promise<Result> {
  // It may have come through JSON, from another process.
  const lease = toMessage(LeaseSchema, isRecord(given) ? given : {});
  if (!(lease.ttlSeconds > 0 && lease.expiresAt)) {
    const problem = "Give the lease as the store gave it. checkLease gives one by its id.";
    throw new InvalidArgument("INVALID_FIELD", problem, { field: "lease" });
  }
  const [interrupt, ended] = [new AbortController(), new AbortController()];
  const renewing = keepAlive(db, lease, interrupt, ended.signal);
  let result: Result;
  let loss: SessionDbError | undefined;
  try {
    result = await work(interrupt.signal);
  } finally {
    ended.abort();
    loss = await renewing;
    // With no answer, the lease is left to expire.
    const released = await db.releaseLease({ lease }).catch(() => undefined);
    if (released) loss = released.lost ? lost(lease, "was lost before its work ended") : undefined;
  }
  if (loss) throw loss;
  return result;
}

/** Returns once `ended` is aborted, or the lease ends. If that was a loss, it returns why. */
async function keepAlive(db: Client, lease: Lease, interrupt: AbortController, ended: AbortSignal) {
  const lifetime = lease.ttlSeconds * 1000;
  const interval = Math.min(lifetime / RENEWALS_PER_LIFETIME, LONGEST_WAIT_MS);
  // The store's clock may not be ours, so it can only bring the first renewal forward.
  const age = Math.max(0, lifetime - (timestampMs(lease.expiresAt!) - Date.now()));
  let renewAt = performance.now() + interval - age;
  let expiresAt = performance.now() + lifetime;
  const pause = (ms: number) => sleep(Math.max(0, ms), undefined, { signal: ended }).catch(() => {});

  while (!ended.aborted) {
    if (lease.stopRequested) {
      const problem = `The lease's holder was asked to stop. ${lease.stopReason}`.trim();
      interrupt.abort(new Cancelled("STOP_REQUESTED", problem, { stop_reason: lease.stopReason }));
      await pause(renewAt - performance.now()); // A check would be answered at once.
    }
    const began = performance.now();
    const isDue = began >= renewAt || lease.stopRequested;
    // After a long pause of this process, the lease may well be ours still.
    const patience = isDue ? Math.max(expiresAt - began, interval) : renewAt - began;
    try {
      lease = await within(Math.min(patience, LONGEST_WAIT_MS), ended, (signal) =>
        isDue
          ? db.renewLease({ lease }, { signal })
          : db.checkLease({ lease, sessionId: lease.sessionId, waitSeconds: patience / 1000 }, { signal }),
      );
      if (isDue) [renewAt, expiresAt] = [began + interval, began + lifetime];
    } catch (error) {
      const failure = error instanceof SessionDbError ? error : undefined;
      if (ended.aborted || failure?.facts.finished) break;
      let loss = ["LEASE_LOST", "CLIENT_CLOSED"].includes(failure?.reason ?? "") ? failure : undefined;
      if (isDue && performance.now() >= expiresAt) loss ??= lost(lease, "could not be renewed in time");
      if (loss) {
        interrupt.abort(loss);
        return loss;
      }
      await pause(Math.min(PAUSE_AFTER_FAILURE_MS, isDue ? Infinity : renewAt - performance.now()));
    }
  }
  return undefined;
}

/** `AbortSignal.any` would let Node 20 collect a timeout before it fires. */
async function within<T>(ms: number, ended: AbortSignal, call: (signal: AbortSignal) => Promise<T>) {
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const timer = setTimeout(abort, ended.aborted ? 0 : ms);
  ended.addEventListener("abort", abort);
  try {
    return await call(attempt.signal);
  } finally {
    clearTimeout(timer);
    ended.removeEventListener("abort", abort);
  }
}

function lost(lease: Lease, how: string): Conflict {
  return new Conflict(
    "LEASE_LOST",
    `Lease ${JSON.stringify(lease.name.slice(0, 80))} ${how}, so someone else may be doing the same ` +
      "work. Writes that were made under it are safe.",
    { lease_id: lease.id, finished: 0n },
  );
}
