import { isDeepStrictEqual } from "node:util";
import {
  BaseCheckpointSaver,
  type ChannelVersions,
  type Checkpoint,
  type CheckpointListOptions,
  type CheckpointMetadata,
  type CheckpointTuple,
  getCheckpointId,
  maxChannelVersion,
  type PendingWrite,
  type SerializerProtocol,
  TASKS,
  WRITES_IDX_MAP,
} from "@langchain/langgraph-checkpoint";
import { type Client, InvalidArgument } from "../../index.js";
import { checkedClient, refuseOthers, WriteQueues } from "../_shared/calls.js";
import { checkedOwner } from "../_shared/owners.js";
import { conversationChannel } from "./messages.js";
import type { ChannelPlace, CheckpointRow, Serialized } from "./rows.js";
import { allThreads, type Entry, Thread } from "./thread.js";
import { Follower } from "./transcript.js";

type Config = CheckpointTuple["config"];

// Earlier checkpoints left their sends in the writes of their parents.
const FIRST_VERSION_WITH_TASKS = 4;

export interface SaverOptions {
  /** By default LangGraph's own serializer. */
  serde?: SerializerProtocol;
  /** The user that the threads belong to, or a function that finds one in a run's config. */
  owner?: string | ((config: Config) => string | undefined);
}

/**
 * Keeps a graph's checkpoints. Pass it to `compile({ checkpointer })`. Each thread is the session
 * with the same id.
 */
export class Saver extends BaseCheckpointSaver {
  readonly #db: Client;
  readonly #ownerOf: (config: Config) => string | undefined;
  readonly #queues = new WriteQueues();

  constructor(db: Client, { serde, owner, ...others }: SaverOptions = {}) {
    super(serde);
    refuseOthers(others, "serde, owner");
    this.#db = checkedClient(db);
    const fixed = typeof owner === "function" ? undefined : checkedOwner(owner);
    this.#ownerOf = (config) => (typeof owner === "function" ? checkedOwner(owner(config)) : fixed);
  }

  async getTuple(config: Config): Promise<CheckpointTuple | undefined> {
    if (config.configurable?.thread_id == null) return undefined;
    const [thread, namespace] = this.#locate(config);
    const entry = await thread.find(namespace, getCheckpointId(config));
    return entry && this.#tuple(thread, entry);
  }

  /** Newest first. With no `thread_id` in the config, it lists every thread. */
  async *list(
    config: Config,
    options: CheckpointListOptions = {},
  ): AsyncGenerator<CheckpointTuple> {
    const wanted = Object.entries(options.filter ?? {});
    let left = options.limit ?? Infinity;
    if (left <= 0) return;
    const beforeId = options.before && getCheckpointId(options.before);
    for await (const { thread, namespace, id } of this.#places(config, beforeId)) {
      const entry = await thread.find(namespace, id);
      const metadata = entry && wanted.length ? await this.#metadata(entry.row) : {};
      const matches = wanted.every(([key, value]) => isDeepStrictEqual(metadata[key], value));
      const tuple = entry && matches && (await this.#tuple(thread, entry));
      if (!tuple) continue;
      yield tuple;
      if (--left <= 0) return;
    }
  }

  /** Stores the channels that have changed. The others stay where an ancestor stored them. */
  async put(
    config: Config,
    checkpoint: Checkpoint,
    metadata: CheckpointMetadata,
    newVersions: ChannelVersions,
  ): Promise<Config> {
    const [thread, namespace] = this.#locate(config);
    const owner = this.#ownerOf(config);
    const { id, channel_values: values, channel_versions: versions } = checkpoint;
    const where = { threadId: thread.id, namespace, id, parentId: getCheckpointId(config) };
    // All at once, before another task can change the state.
    const [rest, about, changed] = await Promise.all([
      this.#dump({ ...checkpoint, channel_values: {} }),
      this.#dump(metadata),
      this.#dumpChannels(values, Object.keys(newVersions)),
    ]);
    const base64 = Buffer.from(about.data).toString("base64");
    // A thread's first input has nothing to carry over, so it has only the channels that are new.
    const isBeginning = !where.parentId && metadata.source === "input";

    const plan = async (stored: ChannelPlace[]) => {
      const channels: ChannelPlace[] = [];
      const added = new Map<ChannelPlace, Serialized>();
      for (const [name, value] of Object.entries(values)) {
        const version = Object.hasOwn(versions, name) ? versions[name] : undefined;
        const isOld = version !== undefined && !changed.has(name);
        const kept = isOld && stored.find((each) => each.name === name && each.version === version);
        if (isOld && !kept && isBeginning) continue;
        const place = kept || { name, version, checkpointId: id };
        channels.push(place);
        if (!kept) added.set(place, changed.get(name) ?? (await this.#dump(value)));
      }
      return {
        row: { ...where, ...rest, metadata: { type: about.type, base64 }, channels },
        added,
      };
    };

    await this.#queues.run(thread.sessionId, async () => {
      const row = await thread.addCheckpoint(where, owner, plan);
      await new Follower(thread, row, conversationChannel(values, versions), changed).follow();
    });
    return configOf(config.configurable!.thread_id, namespace, id);
  }

  async putWrites(
    config: Config,
    writes: PendingWrite[],
    taskId: string,
    taskPath = "",
  ): Promise<void> {
    const [thread, namespace] = this.#locate(config);
    const checkpointId = getCheckpointId(config);
    if (!checkpointId) throw missing("checkpoint_id");
    const rows = writes.map(async ([channel, value], index) => {
      const position = Object.hasOwn(WRITES_IDX_MAP, channel) ? WRITES_IDX_MAP[channel]! : index;
      return { taskId, taskPath, position, channel, ...(await this.#dump(value)) };
    });
    const task = [namespace, checkpointId, taskId];
    await thread.addWrites(task, await Promise.all(rows), this.#ownerOf(config));
  }

  /** Deletes its session, with the transcript and all else that the session holds. */
  async deleteThread(threadId: string): Promise<void> {
    const thread = new Thread(this.#db, String(threadId));
    await this.#queues.run(thread.sessionId, () => thread.delete());
  }

  #locate({ configurable }: Config): [Thread, string] {
    if (configurable?.thread_id == null) throw missing("thread_id");
    return [new Thread(this.#db, String(configurable.thread_id)), configurable.checkpoint_ns ?? ""];
  }

  async *#places(config: Config, beforeId: string | undefined) {
    const { thread_id: threadId, checkpoint_ns: namespace } = config.configurable ?? {};
    const threads = threadId == null ? await allThreads(this.#db) : [this.#locate(config)[0]];
    const onlyId = getCheckpointId(config);
    const isInOrder = threads.length === 1 && namespace !== undefined;
    const unsorted = [];
    for (const thread of threads) {
      for await (const place of thread.places(namespace, beforeId)) {
        if (onlyId && place.id !== onlyId) continue;
        if (isInOrder) yield { thread, ...place };
        else unsorted.push({ thread, ...place });
      }
    }
    yield* unsorted.sort((a, b) => (a.id < b.id ? 1 : -1));
  }

  /** Undefined if the thread has since been deleted. */
  async #tuple(thread: Thread, { row, writes }: Entry): Promise<CheckpointTuple | undefined> {
    const stored = await thread.channels(row);
    if (!stored) return undefined;
    const checkpoint: Checkpoint = await this.#load(row);
    const values = await Promise.all(stored.map((value) => this.#load(value)));
    checkpoint.channel_values = Object.fromEntries(row.channels.map((c, n) => [c.name, values[n]]));
    if (checkpoint.v < FIRST_VERSION_WITH_TASKS && row.parentId) {
      await this.#addSends(checkpoint, await thread.find(row.namespace, row.parentId));
    }
    const sent = await Promise.all(writes.map((write) => this.#load(write)));
    return {
      config: configOf(row.threadId, row.namespace, row.id),
      checkpoint,
      metadata: await this.#metadata(row),
      ...(row.parentId && { parentConfig: configOf(row.threadId, row.namespace, row.parentId) }),
      pendingWrites: writes.map(({ taskId, channel }, n) => [taskId, channel, sent[n]]),
    };
  }

  async #addSends(checkpoint: Checkpoint, parent: Entry | undefined): Promise<void> {
    const sends = parent?.writes.filter(({ channel }) => channel === TASKS) ?? [];
    const versions = Object.values(checkpoint.channel_versions);
    checkpoint.channel_values[TASKS] = await Promise.all(sends.map((send) => this.#load(send)));
    checkpoint.channel_versions[TASKS] = versions.length
      ? maxChannelVersion(...versions)
      : this.getNextVersion(undefined);
  }

  async #dumpChannels(values: Record<string, unknown>, names: string[]) {
    const dumped = await Promise.all(
      names.map((name) => (Object.hasOwn(values, name) ? this.#dump(values[name]) : undefined)),
    );
    return new Map(names.map((name, n) => [name, dumped[n]]));
  }

  async #dump(value: unknown): Promise<Serialized> {
    const [type, data] = await this.serde.dumpsTyped(value);
    return { type, data };
  }

  #load({ type, data }: Serialized): Promise<any> {
    return this.serde.loadsTyped(type, data);
  }

  #metadata({ metadata: { type, base64 } }: CheckpointRow): Promise<any> {
    return this.#load({ type, data: Buffer.from(base64, "base64") });
  }
}

function configOf(thread_id: unknown, checkpoint_ns: string, checkpoint_id: string): Config {
  return { configurable: { thread_id, checkpoint_ns, checkpoint_id } };
}

function missing(field: string): InvalidArgument {
  const problem = `The config has no ${field}. Pass { configurable: { ${field}: ... } }.`;
  return new InvalidArgument("INVALID_FIELD", problem, { field });
}
