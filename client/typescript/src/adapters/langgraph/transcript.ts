// Keeps a session's transcript and costs in step with its thread's latest checkpoint.
//
// The transcript is the conversation as it went. It is joined to the state at the last message that
// both have: what follows that in the transcript is popped, and what follows it in the state is
// appended. So trimming old messages changes nothing, and going back in time drops the old branch.
import type { Message as Response } from "@bufbuild/protobuf";
import type { Message } from "../../gen/types.js";
import { InvalidArgument, LimitExceeded, type Step, step } from "../../index.js";
import { orNothing, retryConflicts } from "../_shared/calls.js";
import { titleOf } from "../_shared/conversation.js";
import { bare, type Item, itemsOf, itemText, listIn, textOf } from "./messages.js";
import { type CheckpointRow, type Serialized, SHOWN } from "./rows.js";
import type { Thread } from "./thread.js";

const FORMAT = "langchain";
// How far back to look for the join, when the checkpoint follows straight on from the last.
const RECENT_MESSAGES = 100;
const MOST_POPS = 500;
const SUBGRAPH_MESSAGES = 64;

/** Does what goes with one checkpoint, once that is stored. If it is cut short, the next makes up. */
export class Follower {
  /** `changed` has the channels that are new in this checkpoint, with their values if any. */
  constructor(
    private readonly thread: Thread,
    private readonly row: CheckpointRow,
    private readonly channel: string,
    private readonly changed: Map<string, Serialized | undefined>,
  ) {}

  async follow(): Promise<void> {
    await orNothing(retryConflicts(() => this.#attempt()));
  }

  async #attempt(): Promise<void> {
    const { db, sessionId } = this.thread;
    const { id, parentId, namespace } = this.row;
    if (namespace) return this.#recordUsage();
    const shown = await orNothing(db.getValue({ sessionId, key: SHOWN }));
    const shownId = new TextDecoder().decode(shown?.data);
    if (id < shownId) return this.#recordUsage();

    const isNext = shownId !== "" && [parentId, id].includes(shownId);
    const expectedRevision = shown?.revision ?? 0;
    const show = step.putValue({ sessionId, key: SHOWN, data: Buffer.from(id), expectedRevision });
    const items = isNext ? await this.#news() : await this.#everything();
    if (!items) {
      // With no messages to do it, or retention would take the session for an idle one.
      const touch = step.updateSession({ sessionId, updateMask: { paths: ["updated_at"] } });
      await db.batch(this.channel ? [show] : [show, touch]);
      return;
    }
    try {
      await db.batch([show, ...(await this.#plan(items, isNext, itemText))]);
    } catch (error) {
      if (!(error instanceof InvalidArgument || error instanceof LimitExceeded)) throw error;
      // The copy is only for reading, so it must not stop the graph.
      process.emitWarning(
        `Session ${JSON.stringify(sessionId)} shows only the text of its new messages, and does ` +
          `not count their cost. The checkpoint is whole. ${error.message}`,
      );
      await db.batch([show, ...(await this.#plan(items, isNext, (i) => itemText(bare(i))))]);
    }
  }

  async #plan(items: Item[], isNext: boolean, write: (item: Item) => string) {
    const { db, sessionId } = this.thread;
    const positions = new Map(items.map((item, position) => [item.id, position]));
    const isShared = (message: Message) => positions.has(itemId(message));
    let [live, expectedRevision] = await this.#live(1);
    if (live.length && !live.some(isShared)) {
      [live, expectedRevision] = await this.#live(isNext ? RECENT_MESSAGES : undefined);
    }
    const join = live.findLast(isShared);
    const joinEnd = live.findLastIndex(
      (m) => m === join || (m.groupId && m.groupId === join?.groupId),
    );
    let stale = live.slice(joinEnd + 1);
    // The state has moved on to other messages altogether, or these are not ours to pop.
    if ((!join && isNext) || !stale.every(isOurs)) stale = [];

    const steps: Step<Response>[] = [step.appendMessages({ sessionId, expectedRevision })];
    // The shared message goes again, and takes the place of the stored one if it was edited.
    let start = join ? positions.get(itemId(join))! : 0;
    if (stale.length > MOST_POPS) {
      steps.push(step.clearMessages({ sessionId }));
      start = 0;
    } else {
      steps.push(...stale.map(() => step.popMessage({ sessionId })));
    }
    if (start < items.length) {
      steps.push(
        step.appendItems({ sessionId, format: FORMAT, items: items.slice(start).map(write) }),
      );
    }
    const prompt = live.length ? undefined : items.find((i) => ["human", "user"].includes(i.type));
    const session = prompt && (await db.getSession({ sessionId }));
    if (prompt && session && !session.title) {
      const title = titleOf(textOf(prompt));
      steps.unshift(step.updateSession({ sessionId, title, expectedRevision: session.revision }));
    }
    return steps;
  }

  /** A subgraph's own calls cost money too, whether or not its parent sees their messages. */
  async #recordUsage(): Promise<void> {
    const { db, sessionId } = this.thread;
    const items = (await this.#news())?.slice(-SUBGRAPH_MESSAGES) ?? [];
    if (!items.some((item) => item.usage_metadata)) return;
    const [[last]] = await this.#live(1);
    const fresh = items.slice(items.findLastIndex((i) => last && i.id === itemId(last)) + 1);
    const calls = fresh.filter((item) => item.usage_metadata).map(itemText);
    // Each on its own, as a message may have the field and no counts in it.
    await db.batchIndependent(calls.map((usage) => step.recordUsage({ sessionId, usage })));
  }

  /** The channel's value if it changed. A delta channel's news is what was written to it. */
  async #news(): Promise<Item[] | undefined> {
    if (!this.changed.has(this.channel)) return undefined;
    const value = this.changed.get(this.channel);
    const held = value && listIn(value);
    if (held && !held.isSnapshot) return itemsOf(held.list);
    const { written } = await this.#parentOf(this.row);
    return itemsOf(written, this.row.parentId);
  }

  /** The channel's value, or else what the ancestors wrote to it on top of its last snapshot. */
  async #everything(): Promise<Item[] | undefined> {
    if (!this.channel) return undefined;
    const runs: unknown[][] = [];
    const seen = new Set<string>();
    for (let row: CheckpointRow | undefined = this.row; row && !seen.has(row.id);) {
      const place = row.channels.filter(({ name }) => name === this.channel);
      const [value] = (await this.thread.channels(row, place)) ?? [];
      if (value) return itemsOf([listIn(value).list, ...runs].flat());
      seen.add(row.id);
      const { parent, written } = await this.#parentOf(row);
      runs.unshift(written);
      row = parent;
    }
    return itemsOf(runs.flat());
  }

  async #parentOf({ namespace, parentId }: CheckpointRow) {
    const entry = parentId ? await this.thread.find(namespace, parentId) : undefined;
    const writes = entry?.writes.filter(({ channel }) => channel === this.channel) ?? [];
    return { parent: entry?.row, written: writes.flatMap((write) => listIn(write).list) };
  }

  async #live(last: number | undefined): Promise<[Message[], bigint]> {
    const { db, sessionId } = this.thread;
    const pages = [];
    for await (const page of db.listMessages({ sessionId, last }).pages()) pages.push(page);
    return [pages.flatMap((page) => page.messages), pages[0]!.revision];
  }
}

/** The store marks the id of an item that came again. */
function itemId(message: Message): string {
  return message.id.replace(/~version-\w+$/, "");
}

/** Only the first of an item's messages has the item. */
function isOurs(message: Message): boolean {
  return message.payloadFormat === FORMAT || (!message.payloadFormat && message.groupId !== "");
}
