import { randomUUID } from "node:crypto";
import { type Client, connect } from "sessiondb";
import { onTestFinished } from "vitest";

export const target = process.env.SESSIONDB_DB!;

/** A client that lasts as long as the test. By default its namespace is new. */
export function client(namespace: string = randomUUID()): Client {
  const db = connect(target, { namespace });
  onTestFinished(() => db.close());
  return db;
}
