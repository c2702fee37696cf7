import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import * as grpc from "@grpc/grpc-js";
import * as sessiondb from "sessiondb";
import { type Client, NotFound, Unauthenticated } from "sessiondb";
import { MultiplexRequestSchema, MultiplexResponseSchema } from "../src/gen/sessiondb/v1/multiplex_pb.js";
import { client, failure, ownSidecar, say, sessionId, shared, transcript, withSession } from "./support.js";

/** Calls until one goes on the stream. Returns what counts the unary calls from then on. */
async function onStream(t: TestContext, db: Client): Promise<() => number> {
  const { mock } = t.mock.method(grpc.Client.prototype, "makeUnaryRequest");
  do {
    mock.resetCalls();
    await db.getStats();
  } while (mock.callCount() > 0);
  return () => mock.callCount();
}

/** A server that answers every GetStats with nothing, and leaves its streams to the test. */
async function mockServer(t: TestContext, serve: (stream: grpc.ServerDuplexStream<Buffer, Uint8Array>) => void) {
  const server = new grpc.Server();
  const same = (bytes: Uint8Array) => Buffer.from(bytes);
  const answer: grpc.handleUnaryCall<Buffer, Uint8Array> = (_, reply) => reply(null, Uint8Array.of());
  server.register("/sessiondb.v1.StoreService/GetStats", answer, same, same, "unary");
  server.register("/sessiondb.v1.MultiplexService/Multiplex", serve, same, same, "bidi");
  t.after(() => server.forceShutdown());
  const port = await promisify(server.bindAsync.bind(server))("127.0.0.1:0", grpc.ServerCredentials.createInsecure());
  return `grpc://127.0.0.1:${port}`;
}

test("calls share a stream, and each has its own namespace, error and signal", async (t) => {
  const db = await withSession(t);
  const unaryCalls = await onStream(t, db);
  const stop = new AbortController();
  const take = () => db.takePendingCriticFeedback({ sessionId, waitSeconds: 60 }, { signal: stop.signal });
  const waiting = failure(take, sessiondb.Cancelled, "CANCELLED");

  const elsewhere = failure(() => db.getSession({ sessionId }, { namespace: "other" }), NotFound, "SESSION_NOT_FOUND");
  // Together they are more than the server takes in one message.
  const appended = await Promise.all([..."abcdefghijkl"].map((text) => db.appendMessages(say(text.repeat(400_000)))));
  stop.abort();

  assert.equal((await elsewhere).facts.session_id, sessionId);
  assert.ok((await waiting).facts.request_id);
  assert.equal(new Set(appended.map((each) => each.receipts[0]!.seq)).size, 12);
  assert.equal(unaryCalls(), 0);
  await db.appendMessages(say("x".repeat(2 << 20)));
  assert.equal(unaryCalls(), 1);
  // The server has dropped the cancelled call, which would otherwise take this.
  await db.setCritic({ sessionId, critic: { enabled: true } });
  await db.pushCriticFeedback({ sessionId, feedback: "Kept" });
  assert.equal((await db.takePendingCriticFeedback({ sessionId })).feedback, "Kept");
});

test("an error's stack leads to the caller", async (t) => {
  const db = client(t);
  await onStream(t, db);
  async function lookUp() {
    await db.getSession({ sessionId });
  }

  await assert.rejects(lookUp, { stack: /^NotFound: .*at async lookUp/s });
});

test("a write on a stream that dies is applied once, and a frozen server misses the deadline", async (t) => {
  const [doomed, db] = [await ownSidecar(t, "127.0.0.1:0"), await withSession(t)];
  const patient = client(t, `${doomed.target},${shared.target.replace("grpc://", "")}`);
  const hasty = client(t, doomed.target, { timeoutSeconds: 2 });
  await onStream(t, patient);
  await onStream(t, hasty);

  doomed.signal("SIGSTOP");
  const appending = patient.appendMessages(say("once"));
  const error = await failure(() => hasty.appendMessages(say("late")), sessiondb.DeadlineExceeded, "DEADLINE_EXCEEDED");
  await doomed.kill();
  await appending;

  assert.ok(error.facts.request_id);
  assert.deepEqual(await transcript(db), ["once"]);
});

test("a stream that is closing gives its answers, and is then replaced", async (t) => {
  const ended: Promise<unknown>[] = [];
  const target = await mockServer(t, (stream) => {
    const send = (fields: object) => stream.write(toBinary(MultiplexResponseSchema, create(MultiplexResponseSchema, fields)));
    ended.push(once(stream, "end").then(() => stream.end()));
    send({});
    stream.on("data", async (bytes) => {
      const { calls } = fromBinary(MultiplexRequestSchema, bytes);
      send({ closing: true });
      await sleep(20);
      send({ answers: calls.map(({ number }) => ({ number, outcome: { case: "response", value: Uint8Array.of(8, 1) } })) });
    });
  });
  const db = client(t, target);

  for (let onStreams = 0n; onStreams < 2n; ) onStreams += (await db.getStats()).sessions;

  assert.equal((await Promise.all(ended)).length, 2);
});

test("calls stay unary where the stream is unknown or held back", async (t) => {
  for (const isUnknown of [true, false]) {
    let streams = 0;
    const target = await mockServer(t, (stream) => {
      streams++;
      if (isUnknown) stream.emit("error", { code: grpc.status.UNIMPLEMENTED });
    });
    const db = client(t, target);

    for (let call = 0; call < 20; call++) await db.getStats();

    assert.equal(streams, 1);
  }
});

test("an open stream does not keep the process alive, but a call on it does", async () => {
  const program = `
    const db = require("sessiondb").connect(process.argv[1], { namespace: "${randomUUID()}" });
    (async () => {
      for (let call = 0; call < 20; call++) await db.getStats();
      await db.readEvents({ waitSeconds: 0.3 });
      console.log(process.getActiveResourcesInfo().filter((kind) => /TCP|Timeout/.test(kind)));
    })();`;

  // The server ends a stream after 50 s.
  const { stdout } = await promisify(execFile)(process.execPath, ["-e", program, shared.target], { timeout: 40_000 });

  assert.equal(stdout, "[]\n");
});

test("interceptors see each call with its messages, and channel options are used", async (t) => {
  const seen: string[] = [];
  const interceptor: grpc.Interceptor = (options, next) =>
    new grpc.InterceptingCall(next(options), {
      start: (metadata, _, go) => go(metadata, { onReceiveMessage: (got, pass) => (seen.push(got.title), pass(got)) }),
      sendMessage: (request, go) => go({ ...request, title: `${request.title} by ${options.method_definition.path}` }),
    });
  const db = client(t, shared.target, { interceptors: [interceptor] });
  const narrow = client(t, shared.target, { channelOptions: { "grpc.max_send_message_length": 10 } });

  for (const title of "abcdefghij") await db.createSession({ title });

  assert.deepEqual(seen, [..."abcdefghij"].map((title) => `${title} by /sessiondb.v1.SessionService/CreateSession`));
  await failure(() => narrow.createSession(), sessiondb.LimitExceeded, "RESOURCE_EXHAUSTED");
});

test("a token function is asked for each call, also on the stream", async (t) => {
  const admin = client(t);
  const secrets = { read: randomUUID(), write: randomUUID() };
  await admin.createToken({ name: "reader", secret: secrets.read, role: "read" });
  const { id: tokenId } = await admin.createToken({ name: "writer", secret: secrets.write, role: "write" });
  let source = async () => secrets.write as string;
  const db = client(t, shared.target, { token: () => source() });
  const unaryCalls = await onStream(t, db);
  await db.createSession();

  source = async () => secrets.read;
  await failure(() => db.createSession(), sessiondb.PermissionDenied, "ROLE_DENIED");
  source = async () => "";
  await failure(() => db.createSession(), Unauthenticated, "TOKEN_UNAVAILABLE");
  source = () => assert.fail("The vault is down");
  assert.match(`${(await failure(() => db.getStats(), Unauthenticated, "TOKEN_UNAVAILABLE")).cause}`, /vault/);
  assert.equal(unaryCalls(), 0);

  await admin.revokeToken({ tokenId });
  source = async () => secrets.write;
  await failure(() => db.getStats(), Unauthenticated, "TOKEN_INVALID");
});

test("a token function that hangs is bounded, and nothing is sent after", async (t) => {
  let give!: (token: string) => void;
  const token = new Promise<string>((resolve) => (give = resolve));
  const db = client(t, shared.target, { token: () => token, timeoutSeconds: 0.1 });
  const { mock } = t.mock.method(grpc.Client.prototype, "makeUnaryRequest");

  await failure(() => db.createSession(), Unauthenticated, "TOKEN_UNAVAILABLE");
  const closed = failure(() => db.createSession(), sessiondb.FailedPrecondition, "CLIENT_CLOSED");
  db.close();
  await closed;
  give("late");
  await sleep(1);

  assert.equal(mock.callCount(), 0);
  const remote = () => sessiondb.connect("grpc://db.invalid:1", { token: () => "secret" });
  await failure(remote, sessiondb.InvalidArgument, "TOKEN_NEEDS_TLS");
});
