// Where transcripts are kept. It is the same in Python's adapter.
import type { SessionKey } from "@anthropic-ai/claude-agent-sdk";
import type { Session } from "../../gen/types.js";
import { type Step, step } from "../../index.js";
import { childId, scopedId, storedName } from "../_shared/names.js";

export const HEAD_KEY = ["claude", "head"];

/** Written with each batch under compare-and-set. A transcript without one was never written. */
export interface Head {
  key: SessionKey;
  summary: Record<string, unknown>;
}

export function mainId(key: SessionKey): string {
  return scopedId(key.sessionId, "claude", key.projectKey);
}

export function storedId(key: SessionKey): string {
  return key.subpath ? childId(mainId(key), key.subpath) : mainId(key);
}

/** A subagent's entries may come first, and its session needs a parent from the start. */
export function createIfAbsent(key: SessionKey, owner: string | undefined): Step<Session>[] {
  const common = {
    projectId: storedName(key.projectKey),
    labels: { source: "claude-agent-sdk" },
    owner,
    existOk: true,
  };
  const main = step.createSession({ ...common, sessionId: mainId(key) });
  const subagent = {
    sessionId: storedId(key),
    kind: "subagent",
    hidden: true,
    spawnedBy: mainId(key),
  };
  return key.subpath ? [main, step.createSession({ ...common, ...subagent })] : [main];
}

// The two SDKs have the same key and the same summary, and each spells the names in its own way.
// The store has Python's spelling.
export function encodeHead({ key, summary }: Head): Uint8Array {
  const snake = (name: string) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  return Buffer.from(
    JSON.stringify({ key: respelt(key, snake), summary: respelt(summary, snake) }),
  );
}

export function decodeHead(data: Uint8Array): Head {
  const camel = (name: string) => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
  const { key, summary } = JSON.parse(Buffer.from(data).toString());
  return { key: respelt(key, camel) as SessionKey, summary: respelt(summary, camel) };
}

function respelt(record: object, spell: (name: string) => string): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [spell(name), value]));
}
