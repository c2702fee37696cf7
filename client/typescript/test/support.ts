import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createConnection, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { after, type TestContext } from "node:test";
import { type Client, type ConnectOptions, connect, type SessionDbError, type Watch } from "sessiondb";

export const folder = mkdtempSync(join(tmpdir(), "sessiondb"));
export const sessionId = "s1";
const namespaces = new Map<TestContext, string>();

/** Every sidecar serves the one store. Each test has its own namespace. */
export const shared = await startSidecar("127.0.0.1:0");
after(async () => {
  await shared.kill();
  rmSync(folder, { recursive: true });
});

async function startSidecar(listen: string) {
  const child = spawn("sessiondb", ["--db", join(folder, "store"), "serve", "--listen", listen]);
  await once(child, "spawn");
  const exited = once(child, "exit");
  const log = text(child.stderr);
  const kill = () => (child.kill("SIGKILL"), exited);
  const signal = (name: NodeJS.Signals) => child.kill(name);
  for await (const banner of createInterface(child.stdout)) {
    return { target: banner.replace("Serving on ", ""), kill, signal };
  }
  throw new Error(`The server did not start: ${await log}`);
}

export async function ownSidecar(t: TestContext, listen: string) {
  const sidecar = await startSidecar(listen);
  t.after(sidecar.kill);
  return sidecar;
}

/** Returns the HOST:PORT of a listener that lasts as long as the test. */
export async function listen(t: TestContext, serve: (client: Socket) => void): Promise<string> {
  const server = createServer((client) => {
    t.after(() => client.destroy());
    serve(client.on("error", () => {}));
  });
  t.after(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Passes connections on to a socket, and loses the answers while it is muted. */
export async function startRelay(t: TestContext, socket: string) {
  const address = await listen(t, (client) => {
    const server = createConnection(socket).on("error", () => {});
    server.on("data", (bytes) => relay.muted || client.write(bytes));
    client.pipe(server).on("close", () => client.destroy());
  });
  const relay = { target: `grpc://${address}`, muted: false };
  return relay;
}

export function client(t: TestContext, target = shared.target, options: ConnectOptions = {}) {
  if (!namespaces.has(t)) namespaces.set(t, randomUUID());
  const db = connect(target, { namespace: namespaces.get(t), ...options });
  t.after(() => db.close());
  return db;
}

export async function withSession(t: TestContext, target = shared.target): Promise<Client> {
  const db = client(t, target);
  await db.createSession({ sessionId });
  return db;
}

export function say(...texts: string[]) {
  return { sessionId, messages: texts.map((content) => ({ role: "user", content })) };
}

export async function transcript(db: Client): Promise<string[]> {
  return (await db.listMessages({ sessionId })).map((message) => message.content);
}

export async function nextSeqs(watch: Watch, count: number): Promise<number[]> {
  const seqs: number[] = [];
  for await (const event of watch) if (seqs.push(Number(event.firstSeq)) === count) break;
  return seqs;
}

export async function failure(call: () => unknown, kind: typeof SessionDbError, reason: string) {
  try {
    await call();
  } catch (error) {
    assert.ok(error instanceof kind, `${error} is no ${kind.name}`);
    assert.equal(error.reason, reason);
    return error;
  }
  assert.fail(`The call did not fail with ${reason}.`);
}
