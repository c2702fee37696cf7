// Just enough of LangGraph's types to build the adapter without installing it. This file is not in
// the package, whose declarations name the real module. The integration tests check those.

declare module "@langchain/langgraph-checkpoint" {
  export type ChannelVersions = Record<string, number | string>;
  export type Checkpoint = {
    v: number;
    id: string;
    channel_values: Record<string, unknown>;
    channel_versions: ChannelVersions;
  };
  export type CheckpointMetadata = { source: string };
  export type CheckpointListOptions = {
    limit?: number;
    before?: CheckpointTuple["config"];
    filter?: Record<string, unknown>;
  };
  export type CheckpointTuple = {
    config: { configurable?: Record<string, any> };
    checkpoint: Checkpoint;
    metadata?: CheckpointMetadata;
    parentConfig?: CheckpointTuple["config"];
    pendingWrites?: [string, string, unknown][];
  };
  export type PendingWrite = [string, unknown];
  export interface SerializerProtocol {
    dumpsTyped(value: unknown): Promise<[string, Uint8Array]>;
    loadsTyped(type: string, data: Uint8Array): Promise<any>;
  }
  export abstract class BaseCheckpointSaver {
    serde: SerializerProtocol;
    constructor(serde?: SerializerProtocol);
    getNextVersion(current: number | undefined): number;
  }
  export const TASKS: string;
  export const WRITES_IDX_MAP: Record<string, number>;
  export function getCheckpointId(config: CheckpointTuple["config"]): string;
  export function maxChannelVersion(...versions: (number | string)[]): number | string;
  export function compareWritesSortKeys(
    a: readonly [string, string, number],
    b: readonly [string, string, number],
  ): number;
}
