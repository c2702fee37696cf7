import { randomUUID } from "node:crypto";
import type { AgentInputItem } from "@openai/agents";
import { type Client, FailedPrecondition, InvalidArgument, step } from "../../index.js";
import { parseMarked } from "../../json.js";
import {
  checkedClient,
  orNothing,
  refuseOthers,
  retryConflicts,
  WriteQueues,
} from "../_shared/calls.js";
import { Conversation } from "../_shared/conversation.js";
import { fingerprint, jsonTexts } from "../_shared/json.js";
import { storedName } from "../_shared/names.js";
import { checkedOwner, claim } from "../_shared/owners.js";
import { firstPrompt, History } from "./history.js";
import { callsOf, type RunResult } from "./usage.js";

const SOURCE = "openai-agents";
const OPERATIONS_KEY = [SOURCE, "operations"];
const CALLS_PER_BATCH = 500;

export interface SessionOptions {
  /** Also the session's id in the store. By default a random one. */
  sessionId?: string | undefined;
  /** The user that the session belongs to. */
  owner?: string | undefined;
}

type Transaction =
  | { type: "append_items"; items: AgentInputItem[] }
  | { type: "replace_suffix"; expectedSuffix: AgentInputItem[]; replacement: AgentInputItem[] };

interface Mutation {
  type: "replace_function_call";
  callId: string;
  replacement: AgentInputItem;
}

/**
 * Keeps the conversation of an OpenAI Agents SDK run, in the place of `MemorySession`. The first
 * write creates the session. Python's adapter reads and writes the same one.
 */
export class Session {
  readonly #db: Client;
  readonly #name: string;
  readonly #owner: string | undefined;
  readonly #conversation: Conversation;
  readonly #history: History;
  readonly #writes = new WriteQueues();

  constructor(db: Client, options: SessionOptions = {}) {
    if (typeof options !== "object") {
      throw new InvalidArgument("INVALID_FIELD", "Give the session's id as in { sessionId }.");
    }
    const { sessionId = randomUUID(), owner, ...others } = options;
    refuseOthers(others, "sessionId, owner");
    this.#db = checkedClient(db);
    this.#name = sessionId;
    this.#owner = checkedOwner(owner);
    // An id that a user chose must not open a branch of another session's.
    const storedId = storedName(sessionId, { without: "@branch/" });
    this.#conversation = new Conversation(db, storedId, SOURCE, this.#owner);
    this.#history = new History(db, storedId);
  }

  async getSessionId(): Promise<string> {
    return this.#name;
  }

  /** The newest `limit` items, oldest first. 0 or less gives none. */
  async getItems(limit = Infinity): Promise<AgentInputItem[]> {
    if (limit <= 0) return [];
    const { items } = await retryConflicts(() => this.#history.tail(limit));
    return items.slice(-limit);
  }

  /** All or none. */
  async addItems(items: AgentInputItem[]): Promise<void> {
    const texts = jsonTexts(items, "items");
    if (texts.length === 0) return;
    await this.#write(() =>
      this.#conversation.write([this.#history.append(texts)], firstPrompt(items)),
    );
  }

  /** Takes the last item off. The session's log keeps it. */
  popItem(): Promise<AgentInputItem | undefined> {
    return this.#write(async () => {
      const tail = await this.#history.tail(1);
      if (tail.items.length > 0)
        await this.#conversation.write(await this.#history.replaceLast(tail, 1, []));
      return tail.items.at(-1);
    });
  }

  /** The session's log keeps the items. */
  clearSession(): Promise<void> {
    const sessionId = this.#conversation.id;
    return this.#write(async () => {
      await claim(this.#db, sessionId, this.#owner);
      const steps = [
        step.clearMessages({ sessionId }),
        step.deleteValues({ sessionId, prefix: OPERATIONS_KEY }),
      ];
      await orNothing(this.#db.batch(steps));
    });
  }

  /** In one commit. The session's log keeps the old items. */
  async replaceHistoryWithCompaction(items: AgentInputItem[]): Promise<void> {
    const clear = step.clearMessages({ sessionId: this.#conversation.id });
    const steps = [clear, this.#history.append(jsonTexts(items, "items"))];
    await this.#write(() => this.#conversation.write(steps));
  }

  /** Puts a call in the place of the first that has its id, and removes any others that do. */
  async applyHistoryMutations({ mutations }: { mutations: Mutation[] }): Promise<void> {
    const copies: Mutation[] = jsonTexts(mutations, "mutations").map(parseMarked);
    await this.#write(async () => {
      const whole = await this.#history.tail();
      const items = copies.reduce(replaceCall, whole.items);
      const first = whole.items.findIndex((item, index) => item !== items[index]);
      if (first < 0) return;
      const count = whole.items.length - first;
      const tail = { ...(await this.#history.tail(count)), revision: whole.revision };
      await this.#conversation.write(
        await this.#history.replaceLast(tail, count, items.slice(first)),
      );
    });
  }

  /**
   * Commits a change together with its id, so that it is applied once however often it is tried.
   * Fails with FailedPrecondition if the id was used for another, or the suffix is not as expected.
   */
  async applyHistoryTransaction(args: {
    operationId: string;
    transaction: Transaction;
  }): Promise<void> {
    const { operationId, transaction } = args;
    const [expected, items] = partsOf(operationId, transaction);
    const texts = jsonTexts(items, "items");
    const [suffix, digest] = [fingerprint(expected), fingerprint(transaction)];
    const mark = {
      sessionId: this.#conversation.id,
      key: [...OPERATIONS_KEY, storedName(operationId)],
    };
    await this.#write(async () => {
      // Read first: if the operation is applied between the two reads, its mark is then found.
      const tail = expected.length > 0 ? await this.#history.tail(expected.length) : undefined;
      if (await this.#wasApplied(mark, digest)) return;
      if (tail && fingerprint(tail.items.slice(-expected.length)) !== suffix) {
        const problem = "The history no longer ends with the expected items. Nothing was written.";
        throw new FailedPrecondition("SUFFIX_CHANGED", `${problem} Read it again.`);
      }
      const change = tail
        ? await this.#history.replaceLast(tail, expected.length, texts)
        : [this.#history.append(texts)];
      const note = step.putValue({ ...mark, data: Buffer.from(digest), expectedRevision: 0 });
      await this.#conversation.write([note, ...change], firstPrompt(items));
    });
  }

  /**
   * Counts each of a run's calls once in `cost`. It waits for a streamed run to complete.
   * `model` is what to price them as. By default each response's own, or else its agent's.
   */
  async storeRunUsage(
    result: RunResult,
    { model }: { model?: string | undefined } = {},
  ): Promise<void> {
    await result.completed?.catch(() => {}); // A run that failed has still spent its tokens.
    const sessionId = this.#conversation.id;
    const steps = callsOf(result, await this.#history.turnId(), model).map((call) =>
      step.recordUsage({ ...call, sessionId }),
    );
    for (let start = 0; start < steps.length; start += CALLS_PER_BATCH) {
      await this.#conversation.write(steps.slice(start, start + CALLS_PER_BATCH));
    }
  }

  #write<Result>(attempt: () => Promise<Result>): Promise<Result> {
    return this.#writes.run(this.#name, () => retryConflicts(attempt));
  }

  async #wasApplied(mark: { sessionId: string; key: string[] }, digest: string): Promise<boolean> {
    const value = await orNothing(this.#db.getValue(mark));
    if (value && Buffer.from(value.data).toString() !== digest) {
      const problem = "That operationId was used for another transaction. Nothing was written.";
      throw new FailedPrecondition("OPERATION_ID_REUSED", `${problem} Give each an id of its own.`);
    }
    return value !== undefined;
  }
}

/** The items that a transaction expects at the end, and those that take their place. */
function partsOf(
  operationId: string,
  transaction: Transaction,
): [AgentInputItem[], AgentInputItem[]] {
  if (typeof operationId !== "string" || !operationId.trim()) {
    throw new InvalidArgument("INVALID_FIELD", "operationId is blank. Give the transaction an id.");
  }
  if (transaction?.type === "append_items") return [[], transaction.items];
  if (transaction?.type === "replace_suffix" && Array.isArray(transaction.expectedSuffix)) {
    return [transaction.expectedSuffix, transaction.replacement];
  }
  throw new InvalidArgument(
    "INVALID_FIELD",
    "The transaction is not known. Give an append_items or a replace_suffix.",
  );
}

function replaceCall(
  items: AgentInputItem[],
  { type, callId, replacement }: Mutation,
): AgentInputItem[] {
  const isIt = (item: AgentInputItem) =>
    type === "replace_function_call" && item.type === "function_call" && item.callId === callId;
  const first = items.findIndex(isIt);
  return items.flatMap((item, index) =>
    index === first ? [replacement] : isIt(item) ? [] : [item],
  );
}
