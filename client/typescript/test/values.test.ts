import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { create } from "@bufbuild/protobuf";
import { timestampDate } from "@bufbuild/protobuf/wkt";
import { Conflict, connect, InvalidArgument, NotFound, step } from "sessiondb";
import { EventKind, SessionSchema, TaskStatus } from "sessiondb/types";
import { client, failure, nextSeqs, say, sessionId, shared, transcript, withSession } from "./support.js";

const viaJson = (value: unknown) => JSON.parse(JSON.stringify(value));
const half = "cut \ud83e";

test("inputs take numbers, names and dates, at any depth and in a batch", async (t) => {
  const db = await withSession(t);
  const timestamp = new Date("2026-05-01T09:00:00.250Z");
  const payload = runInNewContext("new Uint8Array([1, 2])");
  const toolCalls = [{ id: "c1", name: "read", arguments: { path: "a.ts" } }];

  const [{ revision }, task] = await db.batch([
    step.appendMessages({ sessionId, messages: [{ role: "assistant", tokens: 7, timestamp, toolCalls, payload }] }),
    step.addTask({ sessionId, title: "Work", status: "in_progress" }),
  ]);
  const later = { role: "user", content: "Go on", timestamp: "2026-05-01T11:00:00.000001+02:00" };
  await db.appendMessages({ sessionId, messages: [later], expectedRevision: Number(revision) });

  const [first, second] = await db.listMessages({ sessionId, view: "LOG", pageSize: 1n });
  assert.deepEqual([first!.tokens, timestampDate(first!.timestamp!)], [7n, timestamp]);
  assert.deepEqual([first!.toolCalls[0]!.arguments, first!.payload], ['{"path":"a.ts"}', Uint8Array.of(1, 2)]);
  assert.deepEqual([second!.timestamp!.seconds, second!.timestamp!.nanos], [first!.timestamp!.seconds, 1000]);
  assert.equal(task.status, TaskStatus.IN_PROGRESS);
});

test("a field of a oneof can be given by itself", async (t) => {
  const db = await withSession(t);
  await db.appendMessages(say("one"));
  const watch = await db.watch({ fromOldest: true, kinds: ["messages_appended"] });
  await db.appendMessages(say("two"));

  assert.deepEqual(await nextSeqs(watch, 2), [1, 2]);
  await failure(() => db.watch({ fromOldest: true, cursor: watch.cursor }), InvalidArgument, "INVALID_FIELD");
});

test("a value that would be stored as another is refused", async (t) => {
  const db = await withSession(t);
  const cases: [object, RegExp][] = [
    [{ tokens: 1.5 }, /tokens is 1.5. Give a whole number/],
    [{ tokens: NaN }, /whole number/],
    [{ tokens: 2 ** 53 }, /Give a bigint/],
    [{ tokens: 2n ** 63n }, /64 bits/],
    [{ timestamp: new Date("never") }, /valid time/],
    [{ timestamp: "2026-02-30T00:00:00Z" }, /valid time/],
    [{ timestamp: "2026-05-01T09:00:00" }, /valid time/],
    [{ timestamp: Date.now() }, /valid time/],
    [{ toolCalls: [Promise.resolve({})] }, /Await the promise/],
    [{ toolCalls: [, {}] }, /not a ToolCall/],
    [{ toolArgs: { seen: new Set([1]) } }, /a Map or a Set/],
    [{ toolArgs: { file: new Blob(["lost"]) } }, /not a Uint8Array/],
    [{ toolArgs: { vector: Float32Array.of(1) } }, /not a Uint8Array/],
    [{ toolArgs: [Infinity] }, /Infinity/],
    [{ toolArgs: () => {} }, /function/],
    [{ metadata: new Map([["a", "b"]]) }, /plain object/],
  ];
  for (const [fields, said] of cases) {
    const append = () => db.appendMessages({ sessionId, messages: [{ role: "user", ...fields }] });
    assert.match((await failure(append, InvalidArgument, "INVALID_FIELD")).message, said);
  }
  await failure(() => db.listMessages({ sessionId, pageSize: 2 ** 32 + 1 }), InvalidArgument, "INVALID_FIELD");
  // @ts-expect-error The compiler knows the names too.
  const misspelt = await failure(() => db.watch({ kinds: ["saved"] }), InvalidArgument, "INVALID_FIELD");
  assert.match(misspelt.message, /Use one of: .*tasks_saved/);
  assert.deepEqual(await transcript(db), []);
});

test("half a surrogate pair is refused wherever it would merge two names", async (t) => {
  const db = await withSession(t);
  for (const call of [
    () => db.putValue({ key: ["a", half], data: Uint8Array.of(1) }),
    () => db.batch([step.getValue({ key: [half] })]),
    () => db.listValues({ startsWith: half }),
    () => db.deleteValues({ prefix: [half] }),
    () => db.createSession({ sessionId: half }),
    () => db.createSession({ owner: half }),
    () => db.createSession({ kind: half }),
    () => db.recordUsage({ sessionId, model: half }),
    () => db.createSession({ labels: { [half]: "a" } }),
    () => db.listSessions({ labels: { a: half } }),
    () => db.appendMessages({ sessionId, messages: [{ role: "user", id: half }] }),
    () => db.appendMessages({ sessionId, messages: [{ role: "user", metadata: { [half]: "a" } }] }),
    () => db.appendMessages(say("a"), { requestId: half }),
    () => db.addTask({ sessionId, title: "Work", dependsOn: [half] }),
    () => db.acquireLease({ name: half }),
    () => db.runOnce({ sessionId, stepId: half }, () => "ran"),
    () => db.watch({ consumer: half }),
  ]) {
    assert.match((await failure(call, InvalidArgument, "INVALID_FIELD")).message, /surrogate/);
  }
  const labels = JSON.parse('{"__proto__": "kept", "toJSON": "🧪"}');
  assert.deepEqual(viaJson(await db.createSession({ sessionId: "🧪", labels })).labels, labels);
});

test("results and errors go through JSON.stringify, and stay plain", async (t) => {
  const db = await withSession(t);
  await db.appendMessages({ sessionId, messages: [{ role: "user", payload: Buffer.from("hi"), timestamp: new Date(0) }] });
  const session = await db.getSession({ sessionId });
  const stale = step.appendMessages({ ...say("late"), expectedRevision: 2n ** 60n });

  const [stats, error] = viaJson(await db.batchIndependent([step.getStats(), stale]));
  const [message] = viaJson(await db.listMessages({ sessionId }));
  const watch = await db.watch({ fromOldest: true, kinds: ["messages_appended"] });
  const event = viaJson((await watch[Symbol.asyncIterator]().next()).value);

  assert.deepEqual([stats.messages, event.firstSeq, event.kind], [1, 1, EventKind.MESSAGES_APPENDED]);
  assert.deepEqual([message.seq, message.payload, message.timestamp], [1, "aGk=", "1970-01-01T00:00:00Z"]);
  assert.deepEqual([error.name, error.reason], ["Conflict", "STALE_REVISION"]);
  assert.deepEqual([error.facts.current_revision, typeof error.message], [Number(session.transcriptRevision), "string"]);
  assert.equal(error.facts.expected_revision, String(2n ** 60n));
  assert.equal(session.messageCount, 1n);
  assert.deepEqual(structuredClone(session), session);
  assert.deepEqual(Object.keys(session).filter((key) => !(key in SessionSchema.field)), ["$typeName"]);
  assert.throws(() => JSON.stringify(create(SessionSchema)), /BigInt/);
});

test("a lease can be held after a trip through JSON", async (t) => {
  const db = await withSession(t);
  const lease = viaJson(await db.acquireLease({ name: "driver" }));

  await db.hold(lease, (held) => held.appendMessages(say("held")));

  assert.deepEqual([await transcript(db), await db.listLeases()], [["held"], []]);
});

test("items go in and come out as objects, with their bytes", async (t) => {
  const db = await withSession(t);
  const image = (bytes: Uint8Array) => ({ image: { format: "png", source: { bytes } } });
  const item = (bytes: Uint8Array) => ({ role: "user", content: [{ text: half }, image(bytes)] });
  const reply = { role: "assistant", content: [{ text: half }] };
  const text = `{"role": "assistant", "content": [{"text": "${half}"}]}`;
  await db.appendItems({ sessionId, format: "bedrock", items: [item(Buffer.of(1, 2)), text] });

  const request = await db.buildRequest({ sessionId, format: "bedrock", maxTokens: 10_000 });

  assert.deepEqual(await db.listItems({ sessionId, format: "bedrock" }), [item(Uint8Array.of(1, 2)), reply]);
  assert.deepEqual(Object.keys({ ...request }), ["messages"]);
  assert.deepEqual(request.messages[0].content[1], image(Uint8Array.of(1, 2)));
  assert.ok(request.context.tokens > 0);
  await failure(() => db.buildRequest({ sessionId, maxTokens: 100 } as never), InvalidArgument, "INVALID_FIELD");
});

test("the option requestId applies a write once", async (t) => {
  const db = await withSession(t);
  const held = db.under(await db.acquireLease({ name: "driver" }));
  for (const _ of [1, 2]) {
    await db.appendMessages(say("call"), { requestId: "r1" });
    await db.batch([step.appendMessages(say("batch"))], { requestId: "r2" });
    await held.appendMessages(say("held"), { requestId: "r3" });
    await db.getSession({ sessionId }, { requestId: "r1" });
  }

  const both = () => db.appendMessages({ ...say("both"), requestId: "r4" }, { requestId: "r5" });

  await failure(both, InvalidArgument, "INVALID_FIELD");
  assert.deepEqual(await transcript(db), ["call", "batch", "held"]);
});

test("the option namespace reaches every kind of call", async (t) => {
  const [db, namespace] = [client(t), randomUUID()];
  const there = { namespace };
  await db.createSession({ sessionId }, there);
  const watch = await db.watch({ kinds: ["messages_appended"] }, there);
  const states = await db.watchLiveStates({}, there);

  await db.appendMessages(say("call"), there);
  await db.batch([step.appendMessages(say("batch"))], there);
  await db.hold(await db.acquireLease({ name: "driver" }, there), (held) => held.appendMessages(say("held")), there);
  await db.runOnce({ sessionId, stepId: "1" }, () => "step", { namespace, commit: (text) => [step.appendMessages(say(text))] });
  await db.updateLiveState({ sessionId, source: "typescript" }, there);

  using direct = connect(shared.target, there);
  assert.deepEqual(await transcript(direct), ["call", "batch", "held", "step"]);
  assert.equal((await db.listMessages({ sessionId, pageSize: 1 }, there)).length, 4);
  assert.deepEqual(await nextSeqs(watch, 4), [1, 2, 3, 4]);
  for await (const page of states) if (page.states.length > 0) break;
  assert.deepEqual(await direct.listLeases(), []);
  await failure(() => db.getSession({ sessionId }), NotFound, "SESSION_NOT_FOUND");
});

test("withNamespace shares the connection, and keeps leases and namespaces apart", async (t) => {
  const db = await withSession(t);
  const other = db.withNamespace(randomUUID());
  await other.createSession({ sessionId });
  const lease = await other.acquireLease({ name: "driver" });

  await other.hold(lease, (held) => held.runOnce({ sessionId, stepId: "1" }, () => held.appendMessages(say("there"))));
  other.close();

  assert.deepEqual([await transcript(db), await transcript(other)], [[], ["there"]]);
  await failure(() => other.under(lease).appendMessages(say("late")), Conflict, "LEASE_LOST");
  for (const namespace of ["", "a b", null, 7] as never[]) {
    await failure(() => db.withNamespace(namespace), InvalidArgument, "INVALID_NAMESPACE");
    await failure(() => other.getStats({}, { namespace }), InvalidArgument, "INVALID_NAMESPACE");
  }
  await failure(() => db.withNamespace(undefined as never), InvalidArgument, "INVALID_NAMESPACE");
});

test("an unknown option gets one warning", async (t) => {
  const db = await withSession(t);
  const warn = t.mock.method(process, "emitWarning", () => {});

  await db.getStats({}, { timeout: 1, unset: undefined } as never);
  await db.listSessions({}, { timeout: 1 } as never);
  await db.getStats({}, AbortSignal.abort() as never);
  await db.batch([Reflect.apply(step.getStats, step, [{}, { namespace: "other" }])], { independent: true } as never);
  await db.watch({}, { cursor: "a" } as never);
  await db.runOnce({ sessionId, stepId: "1" }, () => "ran", { requestId: "r1" } as never);
  connect("grpcs://localhost:1", { tls: { rootCerts: "" } as never }).close();

  assert.deepEqual(warn.mock.calls.map((call) => String(call.arguments[0]).split(".")[0]), [
    "A call ignores the option 'timeout'",
    "A call ignores options that are not a plain object",
    "A step of a batch ignores the option 'namespace'",
    "A call ignores the option 'independent'",
    "A call ignores the option 'cursor'",
    "runOnce ignores the option 'requestId'",
    "tls ignores the option 'rootCerts'",
  ]);
});
