import { randomBytes } from "node:crypto";
import { mkdtempSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { AIMessage, HumanMessage, RemoveMessage, ToolMessage } from "@langchain/core/messages";
import {
  Annotation,
  type BaseCheckpointSaver,
  Command,
  DeltaChannel,
  emptyCheckpoint,
  MemorySaver,
  MessagesAnnotation,
  messagesDeltaReducer,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { type Client, connect, startSidecar } from "sessiondb";
import { Saver } from "sessiondb/langgraph";
import { expect, test, vi } from "vitest";
import { approval, chat, echo, on, paidFor, say } from "./langgraph-graphs.js";
import { client } from "./support.js";

const sessionId = "t";
const said = (...texts: string[]) => texts.flatMap((text) => [text, `re ${text}`]);
const shown = async (db: Client) => (await db.listMessages({ sessionId })).map((m) => m.content);
const calls = async (db: Client) => Number((await db.getCost({ sessionId })).totalTokens) / 110;

async function all<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

function putState(saver: Saver, config: object, channel_values: Record<string, unknown>) {
  const channel_versions = Object.fromEntries(Object.keys(channel_values).map((key) => [key, 1]));
  const checkpoint = { ...emptyCheckpoint(), channel_values, channel_versions };
  return saver.put(config, checkpoint, { source: "loop", step: 0, parents: {} }, channel_versions);
}

test("an interrupt in a subgraph is resumed by another saver", async () => {
  const db = client();
  const stopped = await approval(new Saver(db)).invoke({}, on("t"));
  expect(stopped).toMatchObject({ __interrupt__: [{ value: "Ship it?" }] });

  const graph = approval(new Saver(db));
  expect((await graph.getState(on("t"))).next).toEqual(["review"]);
  const { steps } = await graph.invoke(new Command({ resume: "yes" }), on("t"));

  expect(steps).toEqual(["left", "right", "yes", "finish"]);
});

test("a conversation with a tool is a session", async () => {
  const call = { id: "c1", name: "weather", args: { city: "Bergen" } };
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("ask", () => ({
      messages: [new AIMessage({ content: "", tool_calls: [call], ...paidFor })],
    }))
    .addNode("tool", () => ({ messages: [new ToolMessage("Sleet", "c1")] }))
    .addNode("answer", () => ({
      messages: [new AIMessage({ content: "Take a coat", ...paidFor })],
    }))
    .addEdge(START, "ask")
    .addEdge("ask", "tool")
    .addEdge("tool", "answer")
    .compile({ checkpointer: new Saver(client(process.env.SESSIONDB_NAMESPACE)) });

  const { messages } = await graph.invoke({ messages: "What should I pack?" }, on("trip"));

  expect(messages).toHaveLength(4);
});

test.each(["sync", "async", "exit"] as const)(
  "branches, forks and updates give what MemorySaver gives, with durability %s",
  async (durability) => {
    async function history(saver: BaseCheckpointSaver) {
      const graph = chat(saver);
      await say(graph, { ...on("t"), durability }, "a", "b", "c");
      const states = await all(graph.getStateHistory(on("t")));
      const early = states.findLast(({ values }) => values.messages?.length === 2)!.config;
      await say(graph, { ...early, durability }, "x", "y");
      await graph.updateState(states.at(-1)!.config, undefined, "__copy__");
      await graph.updateState(early, { messages: [new AIMessage("edited")] }, "echo");
      await say(graph, { ...on("t"), durability }, "z");
      const after = await all(graph.getStateHistory(on("t")));
      return after.map(({ values, next }) => [values.messages?.map((m: any) => m.text), next]);
    }
    const db = client();

    expect(await history(new Saver(db))).toEqual(await history(new MemorySaver()));
    expect(await shown(db)).toEqual([...said("a"), "edited", ...said("z")]);
    expect(await calls(db)).toBe(6);
  },
);

test("the transcript keeps what is trimmed, and follows an edit of the last message", async () => {
  const db = client();
  const graph = chat(new Saver(db));
  await say(graph, on("t"), "a", "b");
  const { messages } = (await graph.getState(on("t"))).values;

  await graph.updateState(on("t"), { messages: [new RemoveMessage({ id: messages[0].id })] });
  await graph.updateState(on("t"), {
    messages: [new AIMessage({ id: messages[3].id, content: "new" })],
  });
  await db.appendMessages({ sessionId, messages: [{ role: "user", content: "a note" }] });

  expect(await say(graph, on("t"), "c")).toEqual(["re a", "b", "new", ...said("c")]);
  expect(await shown(db)).toEqual([...said("a"), "b", "new", "a note", ...said("c")]);
});

test("a delta channel is shown too, past snapshots and back in time", async () => {
  const db = client();
  const messages = new DeltaChannel(messagesDeltaReducer, { snapshotFrequency: 3 });
  const graph = chat(new Saver(db), Annotation.Root({ messages: () => messages } as any) as any);

  expect(await say(graph, on("t"), "a", "a", "b", "c")).toEqual(said("a", "a", "b", "c"));
  expect(await shown(db)).toEqual(said("a", "a", "b", "c"));
  const states = await all(graph.getStateHistory(on("t")));
  const early = states.findLast(({ values }) => values.messages?.length === 4)!.config;

  expect(await say(graph, early, "x")).toEqual(said("a", "a", "x"));
  expect(await shown(db)).toEqual(said("a", "a", "x"));
  expect(await calls(db)).toBe(5);
});

test("a subgraph's calls count once, whether or not its parent sees them", async () => {
  const db = client();
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("seen", chat())
    .addNode("unseen", async (state) => (await chat().invoke(state), {}))
    .addEdge(START, "seen")
    .addEdge("seen", "unseen")
    .compile({ checkpointer: new Saver(db) });

  for (const text of ["a", "b"]) await graph.invoke({ messages: text }, on("t"));

  expect([await shown(db), await calls(db)]).toEqual([said("a", "b"), 4]);
});

test("messages with no ids, in a channel of another name, are shown once each", async () => {
  const db = client();
  const log = Annotation<object[]>({ reducer: (a, b) => [...a, ...b], default: () => [] });
  const graph = new StateGraph(Annotation.Root({ log }))
    .addNode("reply", () => ({ log: [{ role: "assistant", content: "re a" }] }))
    .addEdge(START, "reply")
    .compile({ checkpointer: new Saver(db) });

  for (const _ of "12") await graph.invoke({ log: [{ role: "user", content: "a" }] }, on("t"));

  expect(await shown(db)).toEqual(said("a", "a"));
});

test("a message that the transcript cannot take stops no graph", async () => {
  const db = client();
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const odd = { role: "ai", content: "odd \ud83d\0", usage_metadata: { input_tokens: -1 } };
  const values = {
    messages: [odd, 7, null, { role: "tool", content: { a: 1 } }],
    bytes: Uint8Array.of(10),
  };
  const saver = new Saver(db);

  const config = await putState(saver, on("t"), values);

  expect((await saver.get(config))!.channel_values).toStrictEqual(values);
  expect(await shown(db)).toEqual(["odd \ufffd\0", ""]);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("The checkpoint is whole"));
});

test("state that the serializer hides is not copied out", async () => {
  const db = client();
  const usual = new MemorySaver().serde;
  const serde: typeof usual = {
    dumpsTyped: async (value) => ["json", (await usual.dumpsTyped(value))[1].map((byte) => ~byte)],
    loadsTyped: (type, data) =>
      usual.loadsTyped(
        type,
        (data as Uint8Array).map((byte) => ~byte),
      ),
  };

  expect(await say(chat(new Saver(db, { serde })), on("t"), "a", "b")).toEqual(said("a", "b"));
  expect([await shown(db), (await db.getSession({ sessionId })).title]).toEqual([[], ""]);
});

test("the first of a task's writes wins, however many there are and whoever races", async () => {
  const db = client();
  const config = await putState(new Saver(db), on("t"), {});
  const writes = (by: number) =>
    Array.from({ length: 1200 }, (_, n): [string, unknown] => ["c", [by, n]]);

  await Promise.all([1, 2].map((by) => new Saver(db).putWrites(config, [["c", by]], "race")));
  for (const by of [1, 2]) await new Saver(db).putWrites(config, writes(by), "wide");
  for (const by of [1, 2]) await new Saver(db).putWrites(config, [["__error__", by]], "x");

  const [won, ...rest] = (await new Saver(db).getTuple(config))!.pendingWrites!.map((w) => w[2]);
  expect([1, 2]).toContain(won);
  expect(rest).toEqual([...writes(1).map(([, value]) => value), 2]);
});

test("savers that write one thread at once lose no checkpoint", async () => {
  const db = client();
  const texts = [..."abcdef"];

  await Promise.all(
    texts.map((t) => putState(new Saver(db), on("t"), { messages: [new HumanMessage(t)] })),
  );

  const found = await all(new Saver(db).list(on("t")));
  const firsts = found.map(({ checkpoint }) => (checkpoint.channel_values.messages as any)[0].text);
  expect([...firsts].sort()).toEqual(texts);
  expect(await shown(db)).toEqual([firsts[0]]);
});

test("a thread that is deleted during a run goes on whole, and a lost value is an error", async () => {
  const db = client();
  const saver = new Saver(db);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("echo", echo)
    .addNode("delete", async () => (await saver.deleteThread("t"), {}))
    .addEdge(START, "echo")
    .addEdge("echo", "delete")
    .compile({ checkpointer: saver });
  await graph.invoke({ messages: "a" }, { ...on("t"), durability: "sync" });

  expect((await graph.getState(on("t"))).values.messages).toHaveLength(2);
  expect(await shown(db)).toEqual(said("a"));
  await db.deleteValues({ sessionId, prefix: ["langgraph.js", "channel"] });
  await expect(saver.getTuple(on("t"))).rejects.toMatchObject({ reason: "CHECKPOINT_DAMAGED" });
});

test("any id is a thread of its own, and other sessions are left alone", async () => {
  const db = client();
  const saver = new Saver(db);
  const ids = ["a", " a", "", "\ud83d", "\ufffd", "x".repeat(2000), "__proto__"];
  for (const id of ids) await putState(saver, on(id), { id });
  await db.createSession({ sessionId: "mine" });

  await saver.deleteThread("mine");

  const found = await all(saver.list({}));
  expect(found.map(({ config }) => config.configurable!.thread_id)).toEqual([...ids].reverse());
  expect(found.map(({ checkpoint }) => checkpoint.channel_values.id)).toEqual([...ids].reverse());
  expect(await db.listSessions({})).toHaveLength(ids.length + 1);
});

test("a thread with no messages still counts as active", async () => {
  const db = client();
  await db.createSession({ sessionId, title: "Mine", labels: { team: "a" } });
  const config = await putState(new Saver(db), on("t"), { n: 1 });
  await db.updateSession({ sessionId, updatedAt: new Date(0) });

  await putState(new Saver(db), config, { n: 2 });

  const session = await db.getSession({ sessionId });
  expect(session).toMatchObject({ title: "Mine", labels: { team: "a", source: "langgraph-js" } });
  expect(session.updatedAt!.seconds).toBeGreaterThan(0n);
});

test("a thread has one owner, and mistakes are named", async () => {
  const db = client();
  const graph = chat(new Saver(db, { owner: (config) => config.configurable?.user }));
  await say(graph, on("t", { user: "ana" }), "a");

  await expect(say(graph, on("t", { user: "bo" }), "b")).rejects.toThrow("another owner");

  expect([(await db.getSession({ sessionId })).owner, await shown(db)]).toEqual(["ana", said("a")]);
  expect(() => new Saver("./state" as any)).toThrow("not a client");
  expect(() => new Saver(db, { onwer: "ana" } as any)).toThrow("no option 'onwer'");
  await expect(putState(new Saver(db), {}, {})).rejects.toThrow("no thread_id");
});

test("disk grows with the conversation, and not with its square", async () => {
  const path = mkdtempSync(join(homedir(), "store"));
  await using sidecar = await startSidecar({ path });
  const db = connect(sidecar.target);
  const graph = chat(new Saver(db));
  async function bytesAfter(turns: number) {
    const texts = Array.from({ length: turns }, () => randomBytes(7_500).toString("base64"));
    await say(graph, on("t"), ...texts);
    return statSync(join(path, "data.mdb")).size;
  }

  const [start, middle, end] = [await bytesAfter(2), await bytesAfter(20), await bytesAfter(20)];
  db.close();

  // Whole copies of the messages would take 10 MB for the first 20 turns, and 26 MB for the next.
  expect(end - middle).toBeLessThan(1.5 * (middle - start));
  expect(end - middle).toBeLessThan(5_000_000);
});
