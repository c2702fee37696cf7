import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { UIMessage } from "ai";
import type { Message } from "../../gen/types.js";
import { type Client, InvalidArgument, step } from "../../index.js";
import { parseMarked } from "../../json.js";
import {
  checkedClient,
  orNothing,
  refuseOthers,
  retryConflicts,
  WriteQueues,
} from "../_shared/calls.js";
import { Conversation, callId } from "../_shared/conversation.js";
import { jsonTexts } from "../_shared/json.js";
import { storedName } from "../_shared/names.js";
import { checkedOwner, claim } from "../_shared/owners.js";
import { type Entry, FORMAT, toEntries } from "./chat.js";

export interface ChatStoreOptions {
  /** The user that the chats belong to. */
  owner?: string | undefined;
}

/** What `onStepFinish` is given. */
interface StepResult {
  callId?: string;
  stepNumber?: number;
  text?: string;
  usage: { inputTokens?: number | undefined; outputTokens?: number | undefined };
  response: { id: string; modelId: string; timestamp: Date };
  providerMetadata?: unknown;
}

/**
 * Keeps the UI messages of `useChat`. Each chat is a session of the same id, which its first write
 * creates.
 */
export class ChatStore<ChatMessage extends UIMessage = UIMessage> {
  readonly #db: Client;
  readonly #owner: string | undefined;
  readonly #writes = new WriteQueues();

  constructor(db: Client, { owner, ...others }: ChatStoreOptions = {}) {
    refuseOthers(others, "owner");
    this.#db = checkedClient(db);
    this.#owner = checkedOwner(owner);
  }

  /** Returns the id of a new, empty chat. */
  async createChat(): Promise<string> {
    const chatId = randomUUID();
    await this.#conversation(chatId).write([]);
    return chatId;
  }

  /** The messages as they were saved. A chat that was never saved has none. */
  async loadChat(chatId: string): Promise<ChatMessage[]> {
    const chat = await orNothing(retryConflicts(() => this.#read(storedName(chatId))));
    return chat?.entries.map((entry) => entry.message as ChatMessage) ?? [];
  }

  /**
   * Makes these the chat's messages, in one commit. Only those that are new or changed are written.
   * What a regeneration or an edit has dropped stays in the session's log.
   */
  async saveChat(chat: { chatId: string; messages: readonly ChatMessage[] }): Promise<void> {
    const { chatId, messages } = chat;
    const wanted = checked(messages);
    const conversation = this.#conversation(chatId);
    const sessionId = conversation.id;
    await this.#write(sessionId, async () => {
      const stored = await orNothing(this.#read(sessionId));
      // So that there is a revision to write against.
      if (!stored) await conversation.write([], firstPrompt(wanted));
      const { entries, revision } = stored ?? (await this.#read(sessionId));
      const isSame = entries.map((entry, index) => isDeepStrictEqual(entry.message, wanted[index]));
      const firstGone = entries.findIndex(
        (entry, index) => !isSame[index] && !canBecome(entry, wanted[index]),
      );
      const kept = firstGone < 0 ? entries.length : firstGone;
      const messageIds = entries.slice(kept).flatMap((entry) => entry.storedIds);
      const items = wanted.filter((_, index) => index >= kept || !isSame[index]);
      const steps =
        messageIds.length > 0
          ? [
              step.replaceMessages({ sessionId, messageIds, expectedRevision: revision }),
              save(sessionId, items),
            ]
          : [save(sessionId, items, revision)];
      await conversation.write(steps, firstPrompt(wanted));
    });
  }

  /** Adds one message, or puts it in the place of the one that has its id. It reads nothing. */
  async saveMessage({ chatId, message }: { chatId: string; message: ChatMessage }): Promise<void> {
    const items = checked([message]);
    if (!idOf(items[0]!)) {
      const problem =
        "The message has no id, so each save would add it again. " +
        "Pass generateMessageId to the stream.";
      throw new InvalidArgument("INVALID_FIELD", problem, { field: "message" });
    }
    const conversation = this.#conversation(chatId);
    await this.#write(conversation.id, () =>
      conversation.write([save(conversation.id, items)], firstPrompt(items)),
    );
  }

  /**
   * For `onStepFinish`. Counts the step's call in `cost`, once however often it is recorded.
   * The SDK ignores what that callback throws, so a failure is also a warning.
   */
  async recordUsage({ chatId, step: result }: { chatId: string; step: StepResult }): Promise<void> {
    try {
      const { stepNumber, text, usage, response, providerMetadata } = result;
      if (!usage.inputTokens && !usage.outputTokens) return;
      const conversation = this.#conversation(chatId);
      const place = [chatId, result.callId, response.timestamp, stepNumber, text, usage];
      const report = step.recordUsage({
        sessionId: conversation.id,
        callId: callId(response.id, ...place),
        model: response.modelId,
        usage: { usage, providerMetadata },
      });
      await conversation.write([report]);
    } catch (error) {
      const problem = `A step of chat ${JSON.stringify(chatId)} is not counted in its cost. ${error}`;
      process.emitWarning(problem, { type: "SessionDbWarning", code: "SESSIONDB_USAGE_LOST" });
      throw error;
    }
  }

  /** Deletes the session with its log. Its spending stays in the namespace's totals. */
  async deleteChat(chatId: string): Promise<void> {
    const sessionId = storedName(chatId);
    await this.#write(sessionId, async () => {
      await claim(this.#db, sessionId, this.#owner);
      await this.#db.deleteSession({ sessionId });
    });
  }

  #conversation(chatId: string): Conversation {
    return new Conversation(this.#db, storedName(chatId), "ai-sdk", this.#owner);
  }

  #write(sessionId: string, attempt: () => Promise<void>): Promise<void> {
    return this.#writes.run(sessionId, () => retryConflicts(attempt));
  }

  async #read(sessionId: string): Promise<{ entries: Entry[]; revision: bigint }> {
    const stored: Message[] = [];
    let revision: bigint | undefined;
    for await (const page of this.#db.listMessages({ sessionId }).pages()) {
      stored.push(...page.messages);
      revision ??= page.revision;
    }
    return { entries: toEntries(stored), revision: revision! };
  }
}

/** A message's metadata often has the usage of its steps, which `recordUsage` has counted. */
function save(sessionId: string, items: UIMessage[], expectedRevision?: bigint) {
  return step.appendItems({ sessionId, format: FORMAT, items, skipUsage: true, expectedRevision });
}

/** Copies, as they will be loaded. */
function checked(messages: readonly UIMessage[]): UIMessage[] {
  const copies: UIMessage[] = jsonTexts(messages, "messages").map(parseMarked);
  const ids = new Set<string>();
  copies.forEach((message, index) => {
    const refuse = (problem: string) => {
      throw new InvalidArgument("INVALID_FIELD", `messages[${index}] ${problem}`, {
        field: "messages",
      });
    };
    if (!Array.isArray(message?.parts))
      refuse("has no parts. Give UI messages, not model messages.");
    const id = idOf(message);
    if (id && ids.has(id))
      refuse("has the id of an earlier one. Nothing was written. Give each its own.");
    ids.add(id);
  });
  return copies;
}

/** As the store compares it. */
function idOf({ id }: UIMessage): string {
  return typeof id === "string" ? id.replace(/^\p{White_Space}+|\p{White_Space}+$/gu, "") : "";
}

/** Whether saving the message puts it in the entry's place. */
function canBecome(entry: Entry, message: UIMessage | undefined): boolean {
  return (
    entry.isOwn &&
    message !== undefined &&
    idOf(message) !== "" &&
    idOf(message) === idOf(entry.message)
  );
}

function firstPrompt(messages: UIMessage[]): string {
  const text = messages
    .find(({ role }) => role === "user")
    ?.parts.find((part) => part?.type === "text")?.text;
  return typeof text === "string" ? text : "";
}
