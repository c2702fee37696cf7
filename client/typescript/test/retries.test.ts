import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import * as grpc from "@grpc/grpc-js";
import { Unavailable } from "sessiondb";
import { EventKind } from "sessiondb/types";
import {
  client,
  failure,
  folder,
  listen,
  nextSeqs,
  ownSidecar,
  say,
  shared,
  startRelay,
  transcript,
  withSession,
} from "./support.js";

const kinds = [EventKind.MESSAGES_APPENDED];

test("a write whose answer is lost in a restart is applied once", async (t) => {
  const socket = join(folder, "restart");
  const server = await ownSidecar(t, `unix:${socket}`);
  const relay = await startRelay(t, socket);
  const db = await withSession(t, relay.target);
  const witness = await client(t).watch();

  relay.muted = true;
  const appending = db.appendMessages(say("once"));
  await nextSeqs(witness, 1);
  await server.kill();
  await ownSidecar(t, `unix:${socket}`);
  relay.muted = false;

  assert.equal((await appending).receipts[0]?.seq, 1n);
  assert.deepEqual(await transcript(db), ["once"]);
});

test("a watch goes on after a restart with no gap or repeat", async (t) => {
  const target = `unix:${join(folder, "odd %41?#")}`;
  const server = await ownSidecar(t, target);
  const watch = await (await withSession(t, target)).watch({ kinds });
  const writer = client(t);
  await writer.appendMessages(say("before"));
  assert.deepEqual(await nextSeqs(watch, 1), [1]);

  const seqs = nextSeqs(watch, 2);
  await server.kill();
  await writer.appendMessages(say("while down"));
  await ownSidecar(t, target);
  await writer.appendMessages(say("after"));

  assert.deepEqual(await seqs, [2, 3]);
});

test("calls and watches move on from a silent server and a dead one", async (t) => {
  const silent = await listen(t, () => {});
  const doomed = await ownSidecar(t, "127.0.0.1:0");
  const servers = [silent, doomed.target, shared.target].join().replaceAll("grpc://", "");
  const db = await withSession(t, `grpc://${servers}`);
  const seqs = nextSeqs(await db.watch({ kinds }), 2);
  await db.appendMessages(say("first"));

  await doomed.kill();
  await db.appendMessages(say("second"));

  assert.deepEqual(await transcript(db), ["first", "second"]);
  assert.deepEqual(await seqs, [1, 2]);
});

test("a last try with little time does not hide an unreachable server", async (t) => {
  const codes = [grpc.status.UNAVAILABLE, grpc.status.DEADLINE_EXCEEDED];
  const fail: grpc.Interceptor = (options, next) =>
    new grpc.InterceptingCall(next(options), {
      start: (_, listener) => listener.onReceiveStatus({ code: codes.shift()!, details: "", metadata: new grpc.Metadata() }),
    });
  const db = client(t, shared.target, { timeoutSeconds: 1, interceptors: [fail] });

  await failure(() => db.getStats(), Unavailable, "SERVER_UNREACHABLE");
});

test("an unreachable server is named, with the request id", async (t) => {
  const target = `unix:${join(folder, "nobody")}`;
  const db = client(t, target, { timeoutSeconds: 1 });

  const error = await failure(() => db.appendMessages(say("a")), Unavailable, "SERVER_UNREACHABLE");

  assert.ok(error.message.includes(target) && error.message.includes(`${error.facts.request_id}`));
});
