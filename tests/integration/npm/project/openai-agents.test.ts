import { readFileSync } from "node:fs";
import {
  Agent,
  type AgentInputItem,
  MemorySession,
  OpenAIResponsesCompactionSession,
  protocol,
  RunContext,
  RunState,
  run,
  type SessionHistoryRewriteAwareSession,
  type SessionHistoryTransactionAwareSession,
  setTracingDisabled,
  tool,
  Usage,
} from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import type { Client } from "sessiondb";
import { Session } from "sessiondb/openai-agents";
import { expect, test, vi } from "vitest";
import { z } from "zod";
// What the SDK sends to the API for its items, and what it makes of the API's.
import {
  convertToOutputItem,
  getInputItems,
} from "./node_modules/@openai/agents-openai/dist/openaiResponsesConverter.js";
import { client } from "./support.js";

setTracingDisabled(true);

type FullSession = SessionHistoryRewriteAwareSession & SessionHistoryTransactionAwareSession;

const sessionId = "trip";
const apiItems: any[] = JSON.parse(readFileSync("responses-items.json", "utf8"));
const user = (content: string): AgentInputItem => ({ role: "user", content });
const call = (callId: string, city = "Oslo") => functionCall("weather", { city }, { callId });
const asJson = (value: unknown) => JSON.parse(JSON.stringify(value));
const tokensOf = async (db: Client) => Number((await db.getCost({ sessionId })).totalTokens);

function weather(needsApproval = false) {
  const parameters = z.object({ city: z.string() });
  return tool({
    name: "weather",
    description: "",
    parameters,
    needsApproval,
    execute: () => "Sleet",
  });
}

/** Each response uses 100 tokens in, 40 of them cached, and 10 out. */
function model(...outputs: any[][]) {
  const usage = () =>
    new Usage({ inputTokens: 100, outputTokens: 10, inputTokensDetails: { cached_tokens: 40 } });
  return new ScriptedModel(outputs.map((output) => ({ output, usage: usage() })));
}

test.each([false, true])(
  "runs leave what they leave in MemorySession (streamed: %s)",
  async (stream) => {
    async function converse(session: FullSession) {
      const thought = {
        type: "reasoning",
        id: "rs_1",
        content: [],
        providerData: { encrypted_content: "c2VjcmV0" },
      };
      const handoff = functionCall("transfer_to_Packer", {}, { callId: "h" });
      const scripted = model(
        [thought, call("a")],
        [handoff],
        [assistantMessage("A coat")],
        [assistantMessage("Yes")],
      );
      const packer = new Agent({ name: "Packer", model: scripted });
      const guide = new Agent({
        name: "Guide",
        model: scripted,
        tools: [weather()],
        handoffs: [packer],
      });
      for (const input of ["What should I pack?", "Boots too?"]) {
        if (stream) await (await run(guide, input, { session, stream })).completed;
        else await run(guide, input, { session });
      }
      return asJson({
        stored: await session.getItems(),
        sent: scripted.calls.map((each) => each.request.input),
      });
    }

    const ours = await converse(new Session(client()));

    expect(ours).toEqual(await converse(new MemorySession()));
    expect(ours.stored).toHaveLength(9);
  },
);

test("random operations give what MemorySession gives", async () => {
  let seed = 7;
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const result = (callId: string): AgentInputItem => {
    const output = {
      type: "image",
      image: { data: Uint8Array.of(0, 255), mediaType: "image/png" },
    } as const;
    return { type: "function_call_result", callId, name: "weather", status: "completed", output };
  };
  const sameId = assistantMessage("Again", { id: "FAKE_ID" });
  const pool = [
    user("Hi"),
    user(""),
    user(" a\0b \ud83d"),
    sameId,
    call("a"),
    call("b"),
    result("a"),
    { type: "unknown" } as const,
  ];
  const some = () => Array.from({ length: below(4) }, () => pool[below(pool.length)]!);
  const [ours, theirs] = [new Session(client()), new MemorySession()];

  for (let round = 0; round < 150; round++) {
    const [items, number, held] = [some(), below(6) - 1, await theirs.getItems()];
    const operationId = `op${below(40)}`;
    const expectedSuffix = below(4)
      ? held.slice(held.length - Math.min(held.length, below(3)))
      : some();
    const mutations = [
      { type: "replace_function_call", callId: "a", replacement: call("a", `${round}`) } as const,
    ];
    const operations = [
      (s: FullSession) => s.addItems(items),
      (s: FullSession) => s.addItems(items),
      (s: FullSession) => s.getItems(number),
      (s: FullSession) => s.popItem(),
      (s: FullSession) => (number < 0 ? s.clearSession() : s.applyHistoryMutations({ mutations })),
      (s: FullSession) =>
        s.applyHistoryTransaction({ operationId, transaction: { type: "append_items", items } }),
      (s: FullSession) =>
        s.applyHistoryTransaction({
          operationId,
          transaction: { type: "replace_suffix", expectedSuffix, replacement: items },
        }),
    ];
    const operation = operations[below(operations.length)]!;
    const outcome = async (s: FullSession) => [
      await Promise.resolve(operation(s)).catch(() => "refused"),
      await s.getItems(),
    ];

    expect(await outcome(ours), `round ${round}`).toEqual(await outcome(theirs));
  }
});

test("writers that race lose nothing, and apply a transaction once", async () => {
  const db = client();
  const sessions = [0, 1, 2, 3].map(() => new Session(db, { sessionId }));
  await Promise.all(["1", "2", "3", "4", "5"].map((text) => sessions[0]!.addItems([user(text)])));
  const transaction = {
    type: "replace_suffix" as const,
    expectedSuffix: [user("5")],
    replacement: [user("6")],
  };

  await Promise.all(
    sessions.map((each) => each.applyHistoryTransaction({ operationId: "once", transaction })),
  );
  const popped = await Promise.all(sessions.map((each) => each.popItem()));

  expect(popped.map((item: any) => item.content).sort()).toEqual(["2", "3", "4", "6"]);
  expect(await sessions[0]!.getItems()).toEqual([user("1")]);
});

test("a run that waits for approval resumes from saved state, and each call counts once", async () => {
  const db = client();
  const agent = new Agent({
    name: "Guide",
    model: model([call("a")], [assistantMessage("A coat")]),
    tools: [weather(true)],
  });
  const paused = await run(agent, "Pack?", { session: new Session(db, { sessionId }) });
  const session = new Session(db, { sessionId });
  await session.storeRunUsage(paused, { model: "gpt-test" });
  const state = await RunState.fromString(agent, paused.state.toString());
  state.approve(state.getInterruptions()[0]!);

  const done = await run(agent, state, { session });
  await session.storeRunUsage(done, { model: "gpt-test" });
  await session.storeRunUsage(done, { model: "gpt-test" });

  const types = (await session.getItems()).map((item) => item.type);
  expect(types).toEqual(["message", "function_call", "function_call_result", "message"]);
  expect((await db.getCost({ sessionId })).own).toMatchObject({
    calls: 2n,
    inputTokens: 120n,
    cacheReadTokens: 80n,
  });
});

test("a run that a guardrail stops keeps its tool's work, by a transaction", async () => {
  async function converse(session: FullSession) {
    const transactions = vi.spyOn(session, "applyHistoryTransaction");
    const execute = async () => ({ tripwireTriggered: true, outputInfo: {} });
    const agent = new Agent({
      name: "Guide",
      model: model([call("a")], [assistantMessage("A secret")]),
      tools: [weather()],
      outputGuardrails: [{ name: "Stop", execute }],
    });
    await expect(run(agent, "Pack?", { session })).rejects.toThrow(/guardrail/);
    expect(transactions).toHaveBeenCalled();
    return session.getItems();
  }

  expect(await converse(new Session(client()))).toEqual(await converse(new MemorySession()));
});

test("a streamed run counts, and so does an agent that ran as a tool", async () => {
  const db = client();
  const session = new Session(db, { sessionId });
  const helper = new Agent({ name: "Helper", model: model([assistantMessage("Cold")]) });
  const outer = model(
    [functionCall("ask", { input: "Oslo?" }, { callId: "a" })],
    [assistantMessage("A coat")],
  );
  const agent = new Agent({
    name: "Guide",
    model: outer,
    tools: [helper.asTool({ toolName: "ask" })],
  });

  await session.storeRunUsage(await run(agent, "Pack?", { session, stream: true }));

  expect(await tokensOf(db)).toBe(330);
});

test("compaction replaces the history, by the model's own item or by the SDK's wrapper", async () => {
  const db = client();
  const session = new Session(db, { sessionId });
  const compaction = { type: "compaction", id: "cm_1", encrypted_content: "c2hvcnQ=" };
  await session.addItems([user("Old")]);
  await run(
    new Agent({ name: "Guide", model: model([compaction, assistantMessage("Go on")]) }),
    "New",
    { session },
  );
  expect((await session.getItems()).map((item) => item.type)).toEqual(["compaction", "message"]);

  const compact = async () => ({ output: [{ ...compaction, id: "cm_2" }], usage: {} });
  const options = { underlyingSession: session, client: { responses: { compact } } as any };
  await new OpenAIResponsesCompactionSession(options).runCompaction({
    force: true,
    compactionMode: "input",
  });

  expect(await session.getItems()).toMatchObject([{ id: "cm_2" }]);
  expect((await db.listMessages({ sessionId, view: "log" }))[0]!.content).toBe("Old");
});

test("each of the API's items is valid in the SDK, which sends it back as it was", async () => {
  const db = client();
  await db.createSession({ sessionId });
  await db.appendItems({ sessionId, format: "openai_responses", items: apiItems });

  const items = await new Session(db, { sessionId }).getItems();

  items.forEach((item) => protocol.ModelItem.parse(item));
  // The SDK never sends an MCP call's output back.
  const expected = apiItems.map((item) =>
    item.type === "mcp_call" ? { ...item, output: undefined } : item,
  );
  expect(asJson(getInputItems(items))).toEqual(asJson(expected));
  expect(
    items.filter((item) => item.type === "function_call_result").map((item) => item.name),
  ).toEqual(["weather", "draw"]);

  await new Session(db, { sessionId: "copy" }).addItems(items);
  expect(await db.listItems({ sessionId: "copy", format: "openai_responses" })).toEqual(apiItems);
});

test("what the SDK makes of a response is that response again", async () => {
  const db = client();
  const output = apiItems.filter((item) => item.id);
  const items = convertToOutputItem(output) as AgentInputItem[];
  const session = new Session(db, { sessionId });

  await session.addItems(items);

  expect(await session.getItems()).toEqual(items);
  expect(await db.listItems({ sessionId, format: "openai_responses" })).toEqual(output);
});

test("a tool's images and files are read as the SDK would send them", async () => {
  const db = client();
  const data = Uint8Array.of(1, 2, 3);
  const outputs = [
    { type: "image", image: { data, mediaType: "image/png" }, detail: "low" },
    { type: "image", image: { fileId: "file-1" }, detail: "low" },
    { type: "file", file: { data, mediaType: "text/csv", filename: "a.csv" } },
    { type: "file", file: { url: "https://example.com/a.pdf" } },
  ] as const;
  const items = outputs.map((output, n): AgentInputItem => ({
    type: "function_call_result",
    callId: `${n}`,
    name: "get",
    status: "completed",
    output,
  }));

  await new Session(db, { sessionId }).addItems(items);

  expect(await db.listItems({ sessionId, format: "openai_responses" })).toEqual(
    getInputItems(items),
  );
});

test("another provider's reply is popped an item at a time", async () => {
  const db = client();
  const session = new Session(db, { sessionId });
  await session.addItems([user("Pack?")]);
  const uses = ["a", "b"].map((id) => ({ type: "tool_use", id, name: "weather", input: {} }));
  const thinking = { type: "thinking", thinking: "Hm", signature: "s" };
  const replies = [[{ type: "text", text: "Wait" }, ...uses], [thinking]].map((content) => ({
    role: "assistant",
    content,
  }));
  await db.appendItems({ sessionId, format: "anthropic", items: replies });
  const all = await session.getItems();

  expect(await session.getItems(1)).toMatchObject([{ callId: "b" }]);
  for (const item of all.toReversed()) expect(await session.popItem()).toEqual(item);
  expect([all.length, await session.popItem()]).toEqual([4, undefined]);
});

test("a long history comes back whole", async () => {
  const session = new Session(client());
  const items = Array.from({ length: 2_100 }, (_, n) => user(`${n}`));

  await session.addItems(items);

  expect(await session.getItems()).toEqual(items);
  expect(await session.getItems(1_001)).toEqual(items.slice(-1_001));
});

test("another owner's session and bad input are refused, and nothing is written", async () => {
  const db = client();
  const session = new Session(db, { sessionId, owner: "ana" });
  await session.addItems([user("Mine")]);
  const intruder = new Session(db, { sessionId, owner: "bo" });

  for (const write of [
    intruder.addItems([user("No")]),
    intruder.popItem(),
    intruder.clearSession(),
  ].map((p) => p.catch((e) => e))) {
    expect(await write).toMatchObject({ reason: "OWNER_MISMATCH" });
  }
  const inPythonsSpelling = {
    type: "function_call",
    call_id: "a",
    name: "f",
    arguments: "",
  } as any;
  await expect(session.addItems([user("No"), inPythonsSpelling])).rejects.toThrow(
    /items\[1\].*callId.*openai_responses/,
  );
  await expect(
    session.addItems([{ ...user("No"), providerData: { at: new Map() } }]),
  ).rejects.toThrow(/items\[0\].*Map/);
  expect(() => new Session("./state" as any)).toThrow(/connect\(target\)/);
  expect(() => new Session(db, { ower: "ana" } as any)).toThrow(/no option 'ower'/);
  expect(await session.getItems()).toEqual([user("Mine")]);
  expect(await db.getSession({ sessionId })).toMatchObject({ owner: "ana", title: "Mine" });
});

test("runs whose calls have no ids count once each, whenever they are stored", async () => {
  const db = client();
  const session = new Session(db, { sessionId });
  const agent = new Agent({ name: "Guide", model: model(...[..."abc"].map((text) => [assistantMessage(text)])) });
  const results = [await run(agent, "Pack?", { session }), await run(agent, "Boots?", { session })];

  for (const result of results) await session.storeRunUsage(result);
  results.push(await run(agent, "Hat?", { session }));
  for (const result of results) await session.storeRunUsage(result);

  expect(await tokensOf(db)).toBe(330);
});

test("a run does not count the calls of an earlier one whose RunContext it shares", async () => {
  const db = client();
  const [session, context] = [new Session(db, { sessionId }), new RunContext()];
  const agent = new Agent({ name: "Guide", model: model([assistantMessage("a")], [assistantMessage("b")]) });

  for (const input of ["Pack?", "Boots?"]) await session.storeRunUsage(await run(agent, input, { session, context }));

  expect(await tokensOf(db)).toBe(220);
});

test.each([false, true])("of two owners who begin a session at once, one writes (it exists: %s)", async (exists) => {
  const db = client();
  if (exists) await db.createSession({ sessionId });

  await Promise.allSettled(["ana", "bo"].map((owner) => new Session(db, { sessionId, owner }).addItems([user(owner)])));

  const { owner } = await db.getSession({ sessionId });
  expect(await new Session(db, { sessionId }).getItems()).toEqual([user(owner)]);
});

test("items that are stored are not reported as failed for want of a title", async () => {
  const db = client();
  const session = new Session(db, { sessionId });
  await db.createSession({ sessionId });
  vi.spyOn(db, "updateSession").mockRejectedValue(new Error("The server has gone"));

  await session.addItems([user("Pack?")]);

  expect(await session.getItems()).toEqual([user("Pack?")]);
});
