// How adapters call the store.
import { setTimeout as sleep } from "node:timers/promises";
import { type Client, Conflict, InvalidArgument, NotFound } from "../../index.js";

const PATIENCE_MS = 120_000;
const LONGEST_PAUSE_MS = 100;

export function checkedClient(db: Client): Client {
  if (typeof db?.batch === "function") return db;
  const problem = `db is ${typeof db}, and not a client. Give what connect(target) returns.`;
  throw new InvalidArgument("INVALID_TARGET", problem, { field: "db" });
}

/** A misspelt `owner` would leave sessions that no erasure finds. */
export function refuseOthers(others: object, choices: string): void {
  for (const name of Object.keys(others)) {
    const problem = `There is no option '${name}'. Choose from: ${choices}.`;
    throw new InvalidArgument("INVALID_FIELD", problem, { field: name });
  }
}

/** Undefined in the place of NotFound. */
export async function orNothing<Result>(call: PromiseLike<Result>): Promise<Result | undefined> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof NotFound) return undefined;
    throw error;
  }
}

/** Starts over whenever another writer gets in between, and at last throws the Conflict. */
export async function retryConflicts<Result>(attempt: () => PromiseLike<Result>): Promise<Result> {
  const deadline = performance.now() + PATIENCE_MS;
  for (let pauseMs = 2; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    try {
      return await attempt();
    } catch (error) {
      const mayPass = error instanceof Conflict && error.reason !== "LEASE_LOST";
      if (!mayPass || performance.now() > deadline) throw error;
    }
    await sleep(Math.random() * pauseMs);
  }
}

/** Runs the writes to each session in the order in which they were asked for. */
export class WriteQueues {
  readonly #last = new Map<string, Promise<unknown>>();

  run<Result>(sessionId: string, write: () => Promise<Result>): Promise<Result> {
    const result = (this.#last.get(sessionId) ?? Promise.resolve()).then(write);
    const forget = () => this.#last.get(sessionId) === ended && this.#last.delete(sessionId);
    const ended: Promise<unknown> = result.then(forget, forget);
    this.#last.set(sessionId, ended);
    return result;
  }
}
