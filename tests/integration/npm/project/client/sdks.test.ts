import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { generateText, type ModelMessage, stepCountIs, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import OpenAI from "openai";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { client } from "../support.js";

async function session() {
  const db = client();
  const { id: sessionId } = await db.createSession();
  const said = async () => (await db.listMessages({ sessionId })).map((message) => message.content);
  return { db, sessionId, said };
}

test("OpenAI's, in both of its APIs", async () => {
  const { db, sessionId, said } = await session();
  const content = [{ type: "output_text", text: "Two", annotations: [] }];
  const replies = [
    { object: "chat.completion", id: "c1", choices: [{ message: { role: "assistant", content: "One" } }] },
    { object: "response", id: "r1", output: [{ type: "message", id: "m1", role: "assistant", content }] },
  ];
  const openai = new OpenAI({ apiKey: "dummy", fetch: async () => Response.json(replies.shift()) });
  const chat = { sessionId, format: "openai_chat" } as const;
  const responses = { sessionId, format: "openai_responses" } as const;
  await db.appendItems({ ...chat, items: [{ role: "user", content: "Count" }] });

  const first = await db.buildRequest({ ...chat, maxTokens: 1000 });
  await db.appendItems({ ...chat, items: [await openai.chat.completions.create({ model: "m", ...first })] });
  const second = await db.buildRequest({ ...responses, maxTokens: 1000 });
  await db.appendItems({ ...responses, items: [await openai.responses.create({ model: "m", ...second })] });

  expect(await said()).toEqual(["Count", "One", "Two"]);
});

test("the AI SDK's, with an image as bytes", async () => {
  const { db, sessionId, said } = await session();
  const chat = { sessionId, format: "ai_sdk" } as const;
  const question: ModelMessage = { role: "user", content: [{ type: "image", image: Uint8Array.of(1, 2), mediaType: "image/png" }] };
  const model = new MockLanguageModelV3({
    doGenerate: {
      content: [{ type: "text", text: "A cat" }],
      finishReason: { unified: "stop", raw: "stop" },
      usage: { inputTokens: { total: 10, noCache: 10, cacheRead: 0, cacheWrite: 0 }, outputTokens: { total: 2, text: 2, reasoning: 0 } },
      warnings: [],
    },
  });
  await db.appendItems({ ...chat, items: [question] });

  const result = await generateText({ model, ...(await db.buildRequest({ ...chat, maxTokens: 10_000 })) });
  await db.appendItems({ ...chat, items: [result] });

  expect(await db.listItems(chat)).toEqual([question, ...result.response.messages]);
  expect([(await said())[1], (await db.getCost({ sessionId })).totalTokens]).toEqual(["A cat", 12n]);
});

test("the AI SDK's, with a system prompt and a run of two steps", async () => {
  const { db, sessionId, said } = await session();
  const chat = { sessionId, format: "ai_sdk" } as const;
  const usage = { inputTokens: { total: 10 }, outputTokens: { total: 2 } };
  const call = { type: "tool-call", toolCallId: "a", toolName: "weather", input: "{}" };
  const reply = (part: object): any => ({ content: [part], finishReason: { unified: "stop" }, usage, warnings: [] });
  const parts = [call, { type: "text", text: "A coat" }];
  const model = new MockLanguageModelV3({ doGenerate: async () => reply(parts.shift() ?? {}) });
  const tools = { weather: tool({ inputSchema: z.object({}), execute: () => "Sleet" }) };
  await db.appendItems({ ...chat, items: [{ role: "user", content: "Pack?" }] });
  const request = { ...chat, systemPrompt: "Be brief", maxTokens: 1000 };

  const result = await generateText({ model, tools, stopWhen: stepCountIs(2), ...(await db.buildRequest(request)) });
  await db.appendItems({ ...chat, items: [result] });
  parts.push({ type: "text", text: "Yes" });
  await generateText({ model, ...(await db.buildRequest({ ...request, cacheMarkers: true })) });

  expect(await said()).toEqual(["Pack?", "", "Sleet", "A coat"]);
  expect(model.doGenerateCalls.map(({ prompt }) => prompt[0]!.content)).toEqual(Array(3).fill("Be brief"));
  expect(model.doGenerateCalls[2]!.prompt[0]!.providerOptions).toHaveProperty("anthropic.cacheControl");
  expect((await db.getCost({ sessionId })).totalTokens).toBe(24n);
});

test("a test's fake timers do not stop the client", async () => {
  const { db, sessionId, said } = await session();
  onTestFinished(() => void vi.useRealTimers());
  vi.useFakeTimers();

  for (let turn = 0; turn < 20; turn++) await db.appendMessages({ sessionId, messages: [{ role: "user" }] });

  expect(await said()).toHaveLength(20);
});

test("LangChain's", async () => {
  const { db, sessionId, said } = await session();

  await db.appendItems({ sessionId, format: "langchain", items: [new HumanMessage("Hi"), new AIMessage("Hello")] });

  expect(await said()).toEqual(["Hi", "Hello"]);
});
