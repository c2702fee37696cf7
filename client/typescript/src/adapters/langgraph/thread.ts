// Reads and writes one thread, in the values of its session.
import type { Message } from "@bufbuild/protobuf";
import { compareWritesSortKeys } from "@langchain/langgraph-checkpoint";
import type { Session, Value } from "../../gen/types.js";
import {
  type Client,
  DataLoss,
  FailedPrecondition,
  NotFound,
  type Step,
  step,
} from "../../index.js";
import { orNothing, retryConflicts } from "../_shared/calls.js";
import { storedName } from "../_shared/names.js";
import { needsOwner } from "../_shared/owners.js";
import {
  CHANNELS,
  CHECKPOINT_KEY_PARTS,
  CHECKPOINTS,
  type ChannelPlace,
  type CheckpointRow,
  channelKeyName,
  putRow,
  readRow,
  type Serialized,
  type WriteRow,
} from "./rows.js";

const LABELS = { source: "langgraph-js", framework_reads: "state" };
const FULL_PAGE = 1000;
const PYTHON_SOURCE = "langgraph";
// Enough to reach most checkpoints past their writes.
const SMALL_PAGE = 32;
// Under the store's limits, with room for guards and keys.
const ROWS_PER_BATCH = 990;
const BYTES_PER_BATCH = 24 * 1024 * 1024;

export interface Entry {
  row: CheckpointRow;
  writes: WriteRow[];
}

/** A checkpoint to store, with the channels' values that are not stored yet. */
interface Planned {
  row: CheckpointRow;
  added: Map<ChannelPlace, Serialized>;
}

interface Put {
  key: string[];
  row: Serialized;
  onlyIfAbsent?: boolean;
}

export class Thread {
  readonly sessionId: string;

  constructor(
    readonly db: Client,
    readonly id: string,
  ) {
    this.sessionId = storedName(id);
  }

  /** By default the latest. Its writes are in the order in which the graph applies them. */
  async find(namespace: string, id?: string): Promise<Entry | undefined> {
    id ||= (await this.places(namespace).next()).value?.id;
    if (!id) return undefined;
    const prefix = [...CHECKPOINTS, namespace, id];
    const listing = this.db.listValues({ sessionId: this.sessionId, prefix, pageSize: FULL_PAGE });
    const [first, ...rest] = (await orNothing(listing)) ?? [];
    if (first?.key.length !== CHECKPOINT_KEY_PARTS) return undefined;
    const order = (write: WriteRow) => [write.taskPath, write.taskId, write.position] as const;
    const writes = rest.map(readRow<WriteRow>);
    writes.sort((a, b) => compareWritesSortKeys(order(a), order(b)));
    return { row: readRow(first), writes };
  }

  /** The checkpoints of one namespace, newest first, or those of each namespace in turn. */
  async *places(
    namespace?: string,
    beforeId?: string,
  ): AsyncGenerator<{ namespace: string; id: string }, undefined> {
    const prefix = namespace === undefined ? CHECKPOINTS : [...CHECKPOINTS, namespace];
    const values = this.db.listValues({
      sessionId: this.sessionId,
      prefix,
      before: namespace !== undefined && beforeId ? [...prefix, beforeId] : [],
      reverse: true,
      keysOnly: true,
      pageSize: namespace === undefined ? FULL_PAGE : SMALL_PAGE,
    });
    try {
      for await (const { key } of values) {
        const [namespace = "", id = ""] = key.slice(CHECKPOINTS.length);
        const isWanted = key.length === CHECKPOINT_KEY_PARTS && (!beforeId || id < beforeId);
        if (isWanted) yield { namespace, id };
      }
    } catch (error) {
      if (!(error instanceof NotFound)) throw error;
    }
  }

  /** The values of these channels of a checkpoint. Undefined if it has since been deleted. */
  async channels(row: CheckpointRow, places = row.channels): Promise<Serialized[] | undefined> {
    const names = places.map(channelKeyName);
    const values = await this.named([...CHANNELS, row.namespace], names);
    if (values.length === names.length) return values.map(readRow);
    if (!(await this.find(row.namespace, row.id))) return undefined;
    throw new DataLoss(
      "CHECKPOINT_DAMAGED",
      `Part of a checkpoint of thread ${JSON.stringify(this.id)} is missing: something else has ` +
        "deleted values of its session. Restore it from a backup, or delete the thread.",
      { session_id: this.sessionId },
    );
  }

  async named(prefix: string[], names: string[], keysOnly = false): Promise<Value[]> {
    const found: Value[] = [];
    for (let start = 0; start < names.length; start += FULL_PAGE) {
      const some = names.slice(start, start + FULL_PAGE);
      const request = { sessionId: this.sessionId, prefix, names: some, keysOnly };
      found.push(...((await orNothing(this.db.listNamedValues(request))) ?? []));
    }
    return found;
  }

  /** `plan` is given the channels that this checkpoint or its parent already has stored. */
  addCheckpoint(
    { namespace, id, parentId }: Pick<CheckpointRow, "namespace" | "id" | "parentId">,
    owner: string | undefined,
    plan: (stored: ChannelPlace[]) => Promise<Planned>,
  ): Promise<CheckpointRow> {
    const { sessionId } = this;
    return this.#write(owner, async () => {
      const earlier = await this.named([...CHECKPOINTS, namespace], [id, parentId]);
      const stored = earlier.flatMap((value) => readRow<CheckpointRow>(value).channels);
      const { row, added } = await plan(stored);
      const puts = [...added].map(([place, value]) => ({
        key: [...CHANNELS, namespace, channelKeyName(place)],
        row: value,
      }));
      const undeleted = earlier.map(({ key, revision }) =>
        step.getValue({ sessionId, key, expectedRevision: revision }),
      );
      await this.#commit([...puts, { key: [...CHECKPOINTS, namespace, id], row }], undeleted);
      return row;
    });
  }

  /** The writes of one task. */
  addWrites(task: string[], rows: WriteRow[], owner: string | undefined): Promise<void> {
    const prefix = [...CHECKPOINTS, ...task];
    const puts = rows.map((row) => ({
      key: [...prefix, String(row.position)],
      row,
      onlyIfAbsent: row.position >= 0,
    }));
    const names = puts.filter((put) => put.onlyIfAbsent).map((put) => put.key.at(-1)!);
    return this.#write(owner, async () => {
      const taken = new Set((await this.named(prefix, names, true)).map(({ key }) => key.at(-1)));
      await this.#commit(puts.filter((put) => !taken.has(put.key.at(-1))));
    });
  }

  async delete(): Promise<void> {
    const session = await orNothing(this.db.getSession({ sessionId: this.sessionId }));
    if (session && isThread(session)) await this.db.deleteSession({ sessionId: this.sessionId });
  }

  async #write<Result>(owner: string | undefined, work: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await retryConflicts(() => this.#open(owner).then(work));
      } catch (error) {
        // It was deleted meanwhile, so this write begins it anew.
        if (!(error instanceof NotFound && error.reason === "SESSION_NOT_FOUND")) throw error;
      }
    }
  }

  /** Makes the session, or makes one that exists this thread's. */
  async #open(owner: string | undefined): Promise<void> {
    const { db, sessionId } = this;
    const session =
      (await orNothing(db.getSession({ sessionId }))) ??
      (await db.createSession({ sessionId, owner, labels: LABELS, existOk: true }));
    if (session.labels.source === PYTHON_SOURCE && !session.parentSessionId) {
      throw new FailedPrecondition(
        "THREAD_OF_OTHER_LANGUAGE",
        `Thread ${JSON.stringify(this.id)} belongs to LangGraph for Python, whose checkpoints ` +
          "LangGraph.js cannot continue. Nothing was written. Use another thread id.",
        { session_id: sessionId },
      );
    }
    if (needsOwner(session, owner) || !isThread(session)) {
      await db.updateSession({
        sessionId,
        owner: owner ?? session.owner,
        labels: { ...session.labels, ...LABELS },
        expectedRevision: session.revision,
      });
    }
  }

  /** In order, and in one commit unless there is too much for one. */
  async #commit(puts: Put[], guards: Step<Message>[] = []): Promise<void> {
    let steps: Step<Message>[] = [];
    let bytes = 0;
    for (const { key, row, onlyIfAbsent } of puts) {
      bytes += row.data.length;
      if (steps.length === ROWS_PER_BATCH || (steps.length && bytes > BYTES_PER_BATCH)) {
        await this.db.batch([...guards, ...steps]);
        [steps, bytes] = [[], row.data.length];
      }
      steps.push(putRow(this.sessionId, key, row, onlyIfAbsent ? 0 : undefined));
    }
    if (steps.length) await this.db.batch([...guards, ...steps]);
  }
}

function isThread({ labels }: Session): boolean {
  return labels.source === LABELS.source && labels.framework_reads === LABELS.framework_reads;
}

/** A session that is written during a listing moves to the front, so that is read again. */
export async function allThreads(db: Client): Promise<Thread[]> {
  const listing = db.listSessions({ labels: LABELS, includeHidden: true, pageSize: FULL_PAGE });
  const ids = new Set((await listing).map((session) => session.id));
  if (ids.size >= FULL_PAGE) {
    const { value: front } = await listing.pages().next();
    for (const session of front?.sessions ?? []) ids.add(session.id);
  }
  return [...ids].map((id) => new Thread(db, id));
}
