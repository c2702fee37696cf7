import { simulateReadableStream } from "ai";
import { MockLanguageModelV3 } from "ai/test";

/** Streams a text, or for `CALL` a call of the tool `weather`. Each step uses 100 tokens in, 40 of them cached, and 10 out. */
export function scriptedModel(...replies: string[]): MockLanguageModelV3 {
  const usage = {
    inputTokens: { total: 100, noCache: 60, cacheRead: 40, cacheWrite: 0 },
    outputTokens: { total: 10, text: 10, reasoning: 0 },
  };
  function* chunks(reply: string): Generator<any> {
    if (reply === "CALL") {
      yield {
        type: "reasoning-start",
        id: "r",
        providerMetadata: { anthropic: { signature: "c2ln" } },
      };
      yield { type: "reasoning-delta", id: "r", delta: "Look it up" };
      yield { type: "reasoning-end", id: "r" };
      yield {
        type: "tool-call",
        toolCallId: `call-${replies.length}`,
        toolName: "weather",
        input: '{"city":"Oslo"}',
      };
    } else {
      yield { type: "text-start", id: "t" };
      for (const delta of reply.split(/(?= )/)) yield { type: "text-delta", id: "t", delta };
      yield { type: "text-end", id: "t" };
    }
    yield {
      type: "finish",
      usage,
      finishReason: { unified: reply === "CALL" ? "tool-calls" : "stop" },
    };
  }
  return new MockLanguageModelV3({
    modelId: "scripted-1",
    doStream: async () => ({
      stream: simulateReadableStream({ chunks: [...chunks(replies.shift()!)] }),
    }),
  });
}
