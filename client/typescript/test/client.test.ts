import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import * as sessiondb from "sessiondb";
import { connect, InvalidArgument, NotFound, step } from "sessiondb";
import { AppendMessagesRequestSchema, EventKind, WatchRequestSchema } from "sessiondb/types";
import { client, failure, nextSeqs, say, sessionId, shared, transcript, withSession } from "./support.js";

test("bad settings are refused before any call", async () => {
  const targets = ["", "./state", "unix:", "localhost:1", "grpc://localhost", "grpc://localhost:1,"];
  targets.push("grpc://localhost:65536", "grpc://me:secret@localhost:1", `unix:/${"x".repeat(100)}`);
  for (const target of targets) {
    const error = await failure(() => connect(target), InvalidArgument, "INVALID_TARGET");
    assert.doesNotMatch(error.message, /secret/);
  }
  const cases: [string, object, string][] = [
    [shared.target, { namespace: "a b" }, "INVALID_NAMESPACE"],
    [shared.target, { nameSpace: "a" }, "INVALID_FIELD"],
    [shared.target, { token: "a\nb" }, "INVALID_FIELD"],
    [shared.target, { timeoutSeconds: NaN }, "INVALID_FIELD"],
    [shared.target, { tls: {} }, "INVALID_TARGET"],
    [shared.target.replace("grpc", "grpcs"), { tls: { ca: "ca.pem" } }, "INVALID_FIELD"],
  ];
  for (const [target, options, reason] of cases) {
    await failure(() => connect(target, options), InvalidArgument, reason);
  }
});

// connect opens no connection, so these hosts are never contacted.
test("a token needs TLS beyond loopback", async () => {
  const token = "secret";
  for (const target of ["grpc://db.invalid:1", "grpc://localhost:1,127.0.0.1.invalid:1"]) {
    await failure(() => connect(target, { token }), InvalidArgument, "TOKEN_NEEDS_TLS");
  }
  for (const target of ["grpcs://db.invalid:1", "grpc://localhost:1,127.0.0.2:1,[::1]:1"]) {
    connect(target, { token }).close();
  }
});

test("namespaces are apart", async (t) => {
  await withSession(t);
  using other = connect(shared.target);
  await failure(() => other.getSession({ sessionId }), NotFound, "SESSION_NOT_FOUND");
});

test("an error has its class, reason and facts", async (t) => {
  const db = await withSession(t);
  const { revision } = await db.appendMessages(say("one"));

  const stale = () => db.appendMessages({ ...say("two"), expectedRevision: revision + 1n });

  const error = await failure(stale, sessiondb.Conflict, "STALE_REVISION");
  assert.equal(error.facts.current_revision, revision);
  assert.equal(error.name, "Conflict");
});

test("each call is a write of its own, unless it repeats a request id", async (t) => {
  const db = await withSession(t);
  const reused = create(AppendMessagesRequestSchema, say("reused"));
  const named = { ...say("named"), requestId: "r1" };

  for (const request of [reused, reused, named, named]) await db.appendMessages(request);

  assert.deepEqual(await transcript(db), ["reused", "reused", "named"]);
});

test("what the compiler would refuse is refused when it runs", async (t) => {
  const db = await withSession(t);
  const append = (message: object) => () => db.appendMessages({ sessionId, messages: [message] });
  const misspelt = append({ role: "user", tool_call_id: "c1" });

  const error = await failure(misspelt, InvalidArgument, "INVALID_FIELD");
  assert.match(error.message, /tool_call_id.*toolCallId/);
  for (const call of [
    append({ role: "user", timestamp: "yesterday" }),
    append({ role: "user", tokens: "many" }),
    append({ role: "user", content: [{ type: "text", text: "hello" }] }),
    append({ role: "user", payload: "text" }),
    append({ role: "user", metadata: { nested: {} } }),
    append({ role: "user", toolCalls: {} }),
    append({ role: "user", toolIsError: "false" }),
    () => db.getSession("s1" as never),
    () => db.watch("cursor" as never),
    () => db.watch({ start: "oldest" as never }),
    () => db.watch({ kinds: ["saved" as never] }),
    () => db.batch([say("one") as never]),
  ]) {
    await failure(call, InvalidArgument, "INVALID_FIELD");
  }
  assert.deepEqual(await transcript(db), []);
});

test("large messages pass, up to the limit, and a lone surrogate is replaced", async (t) => {
  const db = await withSession(t);
  const large = "x".repeat(5 << 20); // Over gRPC's default of 4 MiB.
  await db.appendMessages(say(large, "cut \ud83e"));

  const tooLarge = () => db.appendMessages(say("x".repeat(64 << 20)));

  await failure(tooLarge, sessiondb.LimitExceeded, "TOO_LARGE");
  assert.deepEqual(await transcript(db), [large, "cut \ufffd"]);
});

test("a listing pages by itself", async (t) => {
  const db = await withSession(t);
  await db.appendMessages(say(..."abcde"));
  const listing = db.listMessages({ sessionId, pageSize: 2 });

  const sizes = [];
  for await (const page of listing.pages()) sizes.push(page.messages.length);
  let texts = "";
  for await (const message of listing) texts += message.content;

  assert.deepEqual([sizes, texts, (await listing).length], [[2, 2, 1], "abcde", 5]);
  await failure(() => db.listMessages({ sessionId: "none" }), NotFound, "SESSION_NOT_FOUND");
  assert.equal(await db.listMessages({ sessionId: "none" }).catch((error) => error instanceof NotFound), true);
  assert.deepEqual([(await listing.finally(() => (texts = ""))).length, texts], [5, ""]);
});

test("a batch is all or none, unless independent", async (t) => {
  const db = await withSession(t);
  const steps = [step.appendMessages(say("one")), step.getSession({ sessionId: "none" })] as const;

  const error = await failure(() => db.batch(steps), NotFound, "SESSION_NOT_FOUND");
  assert.equal(error.facts.batch_index, 1n);
  assert.deepEqual(await transcript(db), []);

  const [, missing] = await db.batchIndependent(steps);
  assert.ok(missing instanceof NotFound);
  const [appended, stats] = await db.batch([steps[0], step.getStats()]);
  assert.deepEqual([appended.receipts[0]?.seq, stats.messages], [2n, 2n]);
});

test("a wait outlasts the timeout, but not its signal or the client", async (t) => {
  await withSession(t);
  const db = client(t, shared.target, { timeoutSeconds: 1 });
  const take = (waitSeconds: number, signal?: AbortSignal) => () =>
    db.takePendingCriticFeedback({ sessionId, waitSeconds }, { signal });
  assert.equal((await take(1.1)()).feedback, "");

  const error = await failure(take(60, AbortSignal.timeout(50)), sessiondb.Cancelled, "CANCELLED");
  assert.ok(error.facts.request_id);

  setTimeout(() => db.close(), 50);
  await failure(take(60), sessiondb.FailedPrecondition, "CLIENT_CLOSED");
});

test("any number of calls share one listener on a signal, and leave none", async (t) => {
  const [db, stop] = [await withSession(t), new AbortController()];
  const { signal } = stop;
  const waits = Array.from({ length: 12 }, () => db.takePendingCriticFeedback({ sessionId, waitSeconds: 60 }, { signal }));
  await db.getStats({}, { signal });
  assert.equal(getEventListeners(signal, "abort").length, 1);

  stop.abort();

  await Promise.all(waits.map((wait) => failure(() => wait, sessiondb.Cancelled, "CANCELLED")));
  assert.equal(getEventListeners(signal, "abort").length, 0);
});

test("a watch resumes from its cursor in the middle of a page", async (t) => {
  const db = await withSession(t);
  for (const text of "abc") await db.appendMessages(say(text));
  const kinds = [EventKind.MESSAGES_APPENDED];
  const first = await db.watch({ kinds, start: { case: "fromOldest", value: true } });
  assert.deepEqual(await nextSeqs(first, 1), [1]);

  const start = { case: "cursor", value: first.cursor } as const;
  const second = await db.watch(create(WatchRequestSchema, { kinds, start }));

  assert.deepEqual(await nextSeqs(second, 2), [2, 3]);
  assert.deepEqual(await nextSeqs(first, 2), [2, 3]);
});

test("a stream gives a snapshot, then changes, until it is aborted", async (t) => {
  const db = await withSession(t);
  const stop = new AbortController();
  const stream = await db.watchLiveStates({}, { signal: stop.signal });
  await db.updateLiveState({ sessionId, source: "typescript" });

  const sizes = [];
  for await (const page of stream) {
    sizes.push(page.states.length);
    if (!page.snapshot) setTimeout(() => stop.abort(), 50);
  }

  assert.deepEqual(sizes, [0, 1]);
});
