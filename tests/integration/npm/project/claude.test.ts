import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import * as sdk from "@anthropic-ai/claude-agent-sdk";
import { runSessionStoreConformance } from "@anthropic-ai/claude-agent-sdk/testing";
import { SessionStore } from "sessiondb/claude";
import { describe, expect, test } from "vitest";
import { client } from "./support.js";

const sessionId = randomUUID();
const key = { projectKey: "project", sessionId };

function conversation(): sdk.SessionStoreEntry[] {
  const billed = {
    id: `msg_${"a".repeat(24)}`,
    model: "claude-test",
    usage: { input_tokens: 100, output_tokens: 10 },
  };
  const messages = [
    { role: "user", content: "Weather in Oslo?" },
    { role: "assistant", content: [{ type: "text", text: "Take a coat" }], ...billed },
  ];
  const uuids = messages.map(() => randomUUID());
  const timestamp = "2026-05-01T08:00:00.000Z";
  return messages.map((message, n) => ({
    type: message.role,
    uuid: uuids[n],
    parentUuid: uuids[n - 1] ?? null,
    sessionId,
    timestamp,
    message,
  }));
}

describe("the SDK's contracts", () => {
  // A contract passes without a check if the store lacks its method, so the type requires them all.
  runSessionStoreConformance((): Required<sdk.SessionStore> => new SessionStore(client()), {
    test,
  });
});

test("the SDK's own functions work on the store, and a fork costs nothing", async () => {
  const db = client();
  const sessionStore = new SessionStore(db);
  const dir = mkdtempSync(join(homedir(), "work"));
  const options = { dir, sessionStore };
  const folder = join(
    process.env.CLAUDE_CONFIG_DIR!,
    "projects",
    dir.replace(/[^a-zA-Z0-9]/g, "-"),
  );
  const asLines = (entries: object[]) =>
    entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
  mkdirSync(join(folder, sessionId, "subagents"), { recursive: true });
  writeFileSync(join(folder, `${sessionId}.jsonl`), asLines(conversation()));
  const sidechain = { ...conversation()[0], isSidechain: true, agentId: "a1" };
  writeFileSync(join(folder, sessionId, "subagents", "agent-a1.jsonl"), asLines([sidechain]));

  await sdk.importSessionToStore(sessionId, sessionStore, { dir });
  await sdk.importSessionToStore(sessionId, sessionStore, { dir });
  expect(await db.listSessions({})).toMatchObject([{ title: "Weather in Oslo?" }]);
  await sdk.renameSession(sessionId, "Packing", options);
  await sdk.tagSession(sessionId, "winter", options);
  const fork = await sdk.forkSession(sessionId, options);

  expect((await sdk.listSessions(options)).map((each) => each.summary).sort()).toEqual([
    "Packing",
    "Packing (fork)",
  ]);
  expect((await db.listSessions({})).map((each) => each.title).sort()).toEqual([
    "Packing",
    "Packing (fork)",
  ]);
  expect(await sdk.getSessionInfo(sessionId, options)).toMatchObject({
    tag: "winter",
    firstPrompt: "Weather in Oslo?",
  });
  expect(await sdk.getSessionMessages(sessionId, options)).toEqual(
    await sdk.getSessionMessages(sessionId, { dir }),
  );
  expect(await sdk.getSessionMessages(fork.sessionId, options)).toHaveLength(2);
  expect(await sdk.listSubagents(sessionId, options)).toEqual(["a1"]);
  expect(await sdk.getSubagentMessages(sessionId, "a1", options)).toHaveLength(1);
  expect((await db.getStats({})).tokens!.output).toBe(10n);

  await sdk.deleteSession(sessionId, options);
  expect(await db.listSessions({ includeHidden: true })).toMatchObject([
    { title: "Packing (fork)" },
  ]);
});

test("a batch that comes again is stored once, and entries with no uuid keep the order of the calls", async () => {
  const db = client();
  const [store, entries] = [new SessionStore(db), conversation()];
  const tags = [..."aabcb"].map((tag) => ({ type: "tag", tag }));

  await Promise.all(
    [0, 1, 2].map(() => new SessionStore(db).append(key, [...entries, ...entries])),
  );
  await Promise.all(tags.map((each) => store.append(key, [each])));
  await store.append(key, [{ ...entries[0]!, customTitle: "changed" }]);
  await db.clearMessages({ sessionId: `${sessionId}@claude/project` });

  expect(await store.load(key)).toEqual([...entries, ...tags]);
  const [summary] = await store.listSessionSummaries("project");
  expect(summary!.data).toEqual(sdk.foldSessionSummary(undefined, key, [...entries, ...tags]).data);
});

test("a transcript larger than one commit arrives whole", async () => {
  const store = new SessionStore(client());
  const entries = [..."abc"].map((letter) => ({
    type: "user",
    message: { content: letter.repeat(3 * 2 ** 20) },
  }));

  await store.append(key, entries);

  expect(JSON.stringify(await store.load(key)) === JSON.stringify(entries)).toBe(true);
});

test("an owner neither lists nor changes another's sessions", async () => {
  const db = client();
  await new SessionStore(db, { owner: "ana" }).append(key, conversation());
  const other = new SessionStore(db, { owner: "bo" });

  await expect(other.append({ ...key, subpath: "x" }, conversation())).rejects.toMatchObject({
    reason: "OWNER_MISMATCH",
  });
  await expect(other.delete(key)).rejects.toMatchObject({ reason: "OWNER_MISMATCH" });
  expect(await other.listSessions("project")).toEqual([]);
  expect(await db.listSessions({ owner: "ana", includeHidden: true })).toHaveLength(1);
});

test("of two owners who begin a transcript at once, one writes", async () => {
  const db = client();

  await Promise.allSettled(
    ["ana", "bo"].map((owner) => new SessionStore(db, { owner }).append(key, [{ type: owner }])),
  );

  const [session] = await db.listSessions();
  expect(await new SessionStore(db).load(key)).toEqual([{ type: session!.owner }]);
});
