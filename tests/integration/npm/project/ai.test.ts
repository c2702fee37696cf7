import {
  AbstractChat,
  convertToModelMessages,
  generateId,
  readUIMessageStream,
  stepCountIs,
  streamText,
  tool,
  type UIMessage,
  validateUIMessages,
} from "ai";
import { ChatStore } from "sessiondb/ai";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { scriptedModel } from "./ai-model.js";
import { client } from "./support.js";

const [chatId, sessionId] = ["trip", "trip"];
const tools = {
  weather: tool({ inputSchema: z.object({ city: z.string() }), execute: () => ({ sky: "Sleet" }) }),
};
const said = (id: string, text: string, role: UIMessage["role"] = "user"): UIMessage => ({
  id,
  role,
  parts: [{ type: "text", text }],
});

/** What `useChat` is built on, with a route that streams each reply and saves the chat. */
class Chat extends AbstractChat<UIMessage> {
  constructor(chats: ChatStore, ...replies: string[]) {
    const model = scriptedModel(...replies);
    async function sendMessages({ messages }: { messages: UIMessage[] }) {
      const result = streamText({
        model,
        tools,
        stopWhen: stepCountIs(5),
        messages: await convertToModelMessages(messages),
        onStepFinish: (step) => chats.recordUsage({ chatId, step }),
      });
      return result.toUIMessageStream({
        originalMessages: messages,
        generateMessageId: generateId,
        messageMetadata: ({ part }) =>
          part.type === "finish" ? { totalUsage: part.totalUsage } : undefined,
        onFinish: ({ messages }) => chats.saveChat({ chatId, messages }),
      });
    }
    const state = {
      status: "ready" as const,
      error: undefined,
      messages: [] as UIMessage[],
      pushMessage: (message: UIMessage) => (state.messages = [...state.messages, message]),
      popMessage: () => (state.messages = state.messages.slice(0, -1)),
      replaceMessage: (index: number, message: UIMessage) =>
        (state.messages = state.messages.with(index, message)),
      snapshot: structuredClone,
    };
    super({ state, transport: { sendMessages, reconnectToStream: async () => null } });
  }
}

test("the store has what the page has, through a tool, a regeneration and an edit", async () => {
  const db = client(process.env.SESSIONDB_NAMESPACE);
  const chats = new ChatStore(db);
  const chat = new Chat(chats, "CALL", "A scarf", "Yes", "No", "CALL", "Take a coat");
  const photo = {
    type: "file",
    mediaType: "image/png",
    url: "data:image/png;base64,iVBORw0K",
  } as const;
  const actions: [() => Promise<void>, number][] = [
    [() => chat.sendMessage({ text: "Pack for Oslo?", files: [photo] }), 2],
    [() => chat.sendMessage({ text: "Boots \ud83d?" }), 4],
    [() => chat.regenerate(), 4],
    [() => chat.sendMessage({ text: "Pack for Bergen?", messageId: chat.messages[0]!.id }), 2],
  ];

  for (const [act, length] of actions) {
    await act();
    expect(chat.error).toBeUndefined();
    expect(chat.messages).toHaveLength(length);
    expect(await chats.loadChat(chatId)).toEqual(chat.messages);
  }

  expect((await db.getCost({ sessionId })).own).toMatchObject({
    calls: 6n,
    inputTokens: 360n,
    cacheReadTokens: 240n,
  });
  expect(await db.getSession({ sessionId })).toMatchObject({ title: "Pack for Oslo?" });
  const { revision } = await db.appendMessages({ sessionId });
  await chats.saveChat({ chatId, messages: chat.messages });
  expect((await db.getSession({ sessionId })).transcriptRevision).toBe(revision);
});

test("a reply that is saved as it streams is always one message, and a step counts once", async () => {
  const db = client();
  const chats = new ChatStore(db);
  const question = said("u1", "Pack?");
  await chats.saveMessage({ chatId, message: question });
  const result = streamText({
    model: scriptedModel("CALL", "Take a coat"),
    tools,
    stopWhen: stepCountIs(5),
    prompt: "Pack?",
  });
  const stream = result.toUIMessageStream({
    originalMessages: [question],
    generateMessageId: generateId,
  });

  let versions = 0;
  for await (const message of readUIMessageStream({ stream })) {
    await chats.saveMessage({ chatId, message });
    expect(await chats.loadChat(chatId)).toEqual([question, message]);
    versions++;
  }
  for (const step of [...(await result.steps), ...(await result.steps)])
    await chats.recordUsage({ chatId, step });

  expect(versions).toBeGreaterThan(6);
  expect((await db.listMessages({ sessionId })).map((each) => each.role)).toEqual([
    "user",
    "assistant",
    "tool",
    "assistant",
  ]);
  expect((await db.getCost({ sessionId })).totalTokens).toBe(220n);
});

test("any list of messages is loaded as it was saved, whatever was saved before", async () => {
  let seed = 11;
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const call = {
    type: "tool-weather",
    toolCallId: "c",
    state: "output-available",
    input: {},
    output: 1,
  } as const;
  const parts: UIMessage["parts"] = [
    { type: "text", text: "" },
    { type: "text", text: "a\0" },
    { type: "step-start" },
    call,
    { type: "data-x", data: [1.5, null] },
  ];
  const made = (id: string): UIMessage => ({
    id,
    role: below(2) ? "user" : "assistant",
    parts: Array.from({ length: below(4) }, () => parts[below(parts.length)]!),
    ...(below(4) ? {} : { metadata: { usage: { inputTokens: -1 } } }),
  });
  const chats = new ChatStore(client());
  let messages: readonly UIMessage[] = [];

  for (let round = 0; round < 80; round++) {
    messages = messages.filter(() => below(6)).map((each) => (below(5) ? each : made(each.id)));
    const id = below(4) ? `m${below(9)}` : "";
    if (!id || messages.every((each) => each.id !== id))
      messages = messages.toSpliced(below(2) ? messages.length : below(4), 0, made(id));
    await chats.saveChat({ chatId, messages });

    expect(await chats.loadChat(chatId), `round ${round}`).toEqual(messages);
  }
});

test("of saves that race, one is left whole", async () => {
  const db = client();
  const versions = [..."abcd"].map((name) => [
    said(`${name}1`, name),
    said(`${name}2`, name, "assistant"),
  ]);

  await Promise.all(versions.map((messages) => new ChatStore(db).saveChat({ chatId, messages })));

  expect(versions).toContainEqual(await new ChatStore(db).loadChat(chatId));
});

test("what others wrote is loaded as valid UI messages, and saving them back leaves it alone", async () => {
  const db = client();
  const chats = new ChatStore(db);
  await chats.saveChat({ chatId, messages: [said("u1", "Pack?")] });
  const items = [
    {
      role: "assistant",
      content: [{ type: "tool_use", id: "t", name: "weather", input: { city: "Oslo" } }],
    },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "t", content: "Sleet" }] },
    { role: "assistant", content: "A coat" },
  ];
  await db.appendItems({ sessionId, format: "anthropic", items });

  const loaded = await validateUIMessages({ messages: await chats.loadChat(chatId) });
  await chats.saveChat({ chatId, messages: [...loaded, said("u2", "Thanks")] });

  expect((await convertToModelMessages(loaded)).map((each) => each.role)).toEqual([
    "user",
    "assistant",
    "tool",
    "assistant",
  ]);
  expect((await db.listItems({ sessionId, format: "anthropic" })).slice(1, -1)).toEqual(items);
});

test("a compacted chat is loaded with its summary, and a page that has it all saves it all", async () => {
  const db = client();
  const chats = new ChatStore(db);
  const messages = Array.from({ length: 30 }, (_, n) =>
    said(`m${n}`, "Words ".repeat(200), n % 2 ? "assistant" : "user"),
  );
  await chats.saveChat({ chatId, messages });
  await db.compact({ sessionId, strategy: "tiered", maxTokens: 2_000 });

  const compacted = await validateUIMessages({ messages: await chats.loadChat(chatId) });
  await chats.saveChat({ chatId, messages });

  expect(compacted).not.toEqual(messages);
  expect(compacted.at(-1)).toEqual(messages.at(-1));
  expect(await chats.loadChat(chatId)).toEqual(messages);
});

test("a chat is created and deleted, and bad input writes nothing", async () => {
  const db = client();
  const chats = new ChatStore(db, { owner: "ana" });
  const chatId = await chats.createChat();
  const save = (...messages: any[]) => chats.saveChat({ chatId, messages });
  await save(said("1", "Mine"));

  await expect(save(said("2", "a"), said(" 2", "b"))).rejects.toThrow(
    /messages\[1\] has the id of an earlier/,
  );
  await expect(save({ role: "user", content: "a" })).rejects.toThrow(/not model messages/);
  await expect(save({ id: "2", role: "robot", parts: [] })).rejects.toThrow(/robot/);
  await expect(chats.saveMessage({ chatId, message: said("", "a") })).rejects.toThrow(
    /generateMessageId/,
  );
  await expect(new ChatStore(db, { owner: "bo" }).deleteChat(chatId)).rejects.toMatchObject({
    reason: "OWNER_MISMATCH",
  });
  expect(await chats.loadChat(chatId)).toEqual([said("1", "Mine")]);

  await chats.deleteChat(chatId);
  expect([await chats.loadChat(chatId), await db.listSessions({})]).toEqual([[], []]);
});

test("steps that differ only in their text count apart, and one that cannot be counted warns", async () => {
  const db = client();
  const response = { id: "id-0", modelId: "local", timestamp: new Date(0) };
  for (const text of ["Yes", "No", "No"]) {
    const step = { text, response, usage: { inputTokens: 5 } };
    await new ChatStore(db, { owner: "ana" }).recordUsage({ chatId, step });
  }
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());

  await streamText({
    model: scriptedModel("A coat"),
    prompt: "Pack?",
    onStepFinish: (step) => new ChatStore(db, { owner: "bo" }).recordUsage({ chatId, step }),
  }).consumeStream();

  expect((await db.getCost({ sessionId })).totalTokens).toBe(10n);
  expect(warn.mock.calls.join()).toMatch(/"trip" is not counted.*another owner/);
});
