// A session's live view as UI messages.
import type { UIMessage } from "ai";
import type { Message } from "../../gen/types.js";
import { parseMarked } from "../../json.js";

export const FORMAT = "ai_sdk";

/** A UI message, and the stored messages that it stands for. */
export interface Entry {
  message: UIMessage;
  storedIds: string[];
  /** It was saved as a UI message, so the store can find it by its id. */
  isOwn: boolean;
}

export function toEntries(stored: Message[]): Entry[] {
  const entries: Entry[] = [];
  let group = "";
  for (const each of stored) {
    const last = entries.at(-1);
    const own = uiMessageIn(each);
    const isRestOfOwn =
      last?.isOwn && each.groupId && each.groupId === group && each.payload.length === 0;
    if (last && !own && (isRestOfOwn || each.role === "tool")) {
      last.storedIds.push(each.id);
      if (!last.isOwn) answer(last.message, each);
      continue;
    }
    group = each.groupId;
    // A result follows all of a reply's calls, which another format may have in a message each.
    if (
      last &&
      !own &&
      !last.isOwn &&
      last.message.role === "assistant" &&
      each.role === "assistant"
    ) {
      last.storedIds.push(each.id);
      last.message.parts.push({ type: "step-start" }, ...partsOf(each));
    } else {
      entries.push({
        message: own ?? fromOtherWriter(each),
        storedIds: [each.id],
        isOwn: own !== undefined,
      });
    }
  }
  return entries;
}

function uiMessageIn({ payload, payloadFormat }: Message): UIMessage | undefined {
  const item =
    payloadFormat === FORMAT && payload.length > 0 && parseMarked(Buffer.from(payload).toString());
  return Array.isArray(item?.parts) ? item : undefined;
}

/** A summary, say, or what the client appended. It keeps its text and its calls. */
function fromOtherWriter(stored: Message): UIMessage {
  const role = stored.role === "developer" ? "system" : stored.role;
  const parts = partsOf(stored);
  return {
    id: stored.id,
    role: role === "assistant" || role === "system" ? role : "user",
    parts: parts.length > 0 ? parts : [{ type: "text", text: "" }],
  };
}

function partsOf({ content, toolCalls }: Message): UIMessage["parts"] {
  const calls = toolCalls.map((call) => ({
    type: "dynamic-tool",
    toolName: call.name,
    toolCallId: call.id,
    state: "input-available",
    input: inputOf(call.arguments),
  }));
  return content ? [{ type: "text", text: content }, ...calls] : calls;
}

function inputOf(text: string): unknown {
  try {
    return JSON.parse(text || "{}");
  } catch {
    return { input: text }; // A call's arguments need not be JSON.
  }
}

function answer(reply: UIMessage, { toolCallId, toolIsError, content }: Message): void {
  const call = reply.parts.findLast((part) => part.toolCallId === toolCallId);
  const outcome = toolIsError
    ? { state: "output-error", errorText: content }
    : { state: "output-available", output: content };
  if (call) Object.assign(call, outcome);
}
