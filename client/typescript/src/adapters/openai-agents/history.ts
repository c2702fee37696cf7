// A session's live view as the SDK's items. The store translates what others wrote.
import type { Message } from "@bufbuild/protobuf";
import type { AgentInputItem } from "@openai/agents";
import { type Client, type Step, step } from "../../index.js";
import { parseMarked } from "../../json.js";
import { orNothing } from "../_shared/calls.js";

const format = "openai_agents_js";
const FIRST_WINDOW = 16;

/** The end of the history, from the start of a reply. */
export interface Tail {
  items: AgentInputItem[];
  /** The position of its first message in the live view. */
  start: bigint;
  revision: bigint;
  /** Whether the items lack a part of the messages, such as another provider's reasoning. */
  isPartial: boolean;
}

export class History {
  constructor(
    private readonly db: Client,
    private readonly sessionId: string,
  ) {}

  /** At least `count` items, if there are that many. */
  async tail(count = Infinity): Promise<Tail> {
    for (let last = count; ; last *= 2) {
      const tail = await orNothing(this.#read(Number.isSafeInteger(last) ? last : undefined));
      if (!tail) return { items: [], start: 0n, revision: 0n, isPartial: false };
      if (tail.items.length >= count || tail.start === 0n) return tail;
    }
  }

  append(items: (string | object)[]): Step<Message> {
    return step.appendItems({ sessionId: this.sessionId, items, format, skipUsage: true });
  }

  /** Steps that replace the last few items. They conflict with any write since `tail` was read. */
  async replaceLast(
    tail: Tail,
    count: number,
    items: (string | object)[],
  ): Promise<Step<Message>[]> {
    const { sessionId } = this;
    const expectedRevision = tail.revision;
    const messages = await this.db.listMessages({ sessionId, offset: tail.start });
    const kept = tail.items.slice(0, -count);
    // A message in another format may stand for several items, or for none. Then its reply is
    // written anew.
    const isOneToOne = messages.length === tail.items.length && !tail.isPartial;
    const messageIds = messages.slice(isOneToOne ? kept.length : 0).map((message) => message.id);
    const added = isOneToOne ? items : [...kept, ...items];
    const removal =
      messageIds.length > 1
        ? step.replaceMessages({ sessionId, messageIds, expectedRevision })
        : step.popMessage({ sessionId, expectedRevision });
    return added.length > 0 ? [removal, this.append(added)] : [removal];
  }

  /** Names the current turn, by the user's last message. */
  async turnId(): Promise<string> {
    const { sessionId } = this;
    for (let last = FIRST_WINDOW; ; last *= 4) {
      const messages = (await orNothing(this.db.listMessages({ sessionId, last }))) ?? [];
      const prompt = messages.findLast((message) => message.role === "user");
      if (prompt || messages.length < last) return `${sessionId}/${(prompt ?? messages[0])?.id}`;
    }
  }

  async #read(last: number | undefined): Promise<Tail> {
    let tail: Tail | undefined;
    for await (const page of this.db
      .listItems({ sessionId: this.sessionId, format, last })
      .pages()) {
      tail ??= { items: [], start: page.firstIndex, revision: page.revision, isPartial: false };
      tail.items.push(...page.items.map(parseMarked));
      tail.isPartial ||= page.leftOut.length > 0;
    }
    return tail!;
  }
}

/** What the user first said. */
export function firstPrompt(items: readonly AgentInputItem[]): string {
  const content = items.find((item) => item?.role === "user")?.content;
  const text = Array.isArray(content) ? content.find((part) => part?.text)?.text : content;
  return typeof text === "string" ? text : "";
}
