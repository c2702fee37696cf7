// The stored form of a thread: which values its session has, and what is in them.
//
// langgraph.js / shown                             the checkpoint that the transcript follows
// langgraph.js / checkpoint / NS / ID              a CheckpointRow
// langgraph.js / checkpoint / NS / ID / TASK / N   a WriteRow
// langgraph.js / channel / NS / [ID, NAME]         a channel's value, as checkpoint ID stored it
import type { Message } from "@bufbuild/protobuf";
import type { Value } from "../../gen/types.js";
import { type Step, step } from "../../index.js";

const ROOT = "langgraph.js";
export const SHOWN = [ROOT, "shown"];
export const CHECKPOINTS = [ROOT, "checkpoint"];
export const CHANNELS = [ROOT, "channel"];
export const CHECKPOINT_KEY_PARTS = CHECKPOINTS.length + 2;

// Less than this is too short to be cut into chunks.
const DEDUPLICATE_FROM_BYTES = 2048;
const NEWLINE = 0x0a;

/** What the serializer wrote. */
export interface Serialized {
  type: string;
  data: Uint8Array;
}

/** Where a checkpoint's channel has its value. An unchanged one stays with an ancestor. */
export interface ChannelPlace {
  name: string;
  version: number | string | undefined;
  checkpointId: string;
}

/** Its data is the checkpoint without its channels' values. */
export interface CheckpointRow extends Serialized {
  threadId: string;
  namespace: string;
  id: string;
  parentId: string;
  metadata: { type: string; base64: string };
  channels: ChannelPlace[];
}

export interface WriteRow extends Serialized {
  taskId: string;
  taskPath: string;
  /** Negative for the special channels, where a later write replaces an earlier one. */
  position: number;
  channel: string;
}

export function channelKeyName({ checkpointId, name }: ChannelPlace): string {
  return JSON.stringify([checkpointId, name]);
}

/** A row is a line of JSON with all its other fields, and then its data. */
export function putRow(
  sessionId: string,
  key: string[],
  { data, ...fields }: Serialized,
  expectedRevision?: number,
): Step<Message> {
  return step.putValue({
    sessionId,
    key,
    data: Buffer.concat([Buffer.from(`${JSON.stringify(fields)}\n`), data]),
    deduplicate: data.length >= DEDUPLICATE_FROM_BYTES,
    expectedRevision,
  });
}

export function readRow<Row extends Serialized>({ data }: Value): Row {
  const end = data.indexOf(NEWLINE);
  const fields = JSON.parse(new TextDecoder().decode(data.subarray(0, end)));
  // A copy, as a serializer may hand these very bytes to the graph, which did not give a Buffer.
  return { ...fields, data: new Uint8Array(data.subarray(end + 1)) };
}
