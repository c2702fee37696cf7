import {
  foldSessionSummary,
  type SessionKey,
  type SessionStoreEntry,
  type SessionSummaryEntry,
} from "@anthropic-ai/claude-agent-sdk";
import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { Session } from "../../gen/types.js";
import { type Client, type ListSessionsRequestInput, step } from "../../index.js";
import {
  checkedClient,
  orNothing,
  refuseOthers,
  retryConflicts,
  WriteQueues,
} from "../_shared/calls.js";
import { titleOf } from "../_shared/conversation.js";
import { jsonTexts } from "../_shared/json.js";
import { storedName } from "../_shared/names.js";
import { checkedOwner, claim } from "../_shared/owners.js";
import {
  createIfAbsent,
  decodeHead,
  encodeHead,
  HEAD_KEY,
  type Head,
  mainId,
  storedId,
} from "./layout.js";

const format = "claude_code";
const MAX_BYTES_PER_COMMIT = 8 * 1024 * 1024;
const MAX_ENTRIES_PER_COMMIT = 10_000;
const TITLE_CHARACTERS = 500;
const PAGE_SIZE = 1_000;
const READS_AT_ONCE = 32;

export interface SessionStoreOptions {
  /** The user that the sessions belong to. Lists then leave out those of other owners. */
  owner?: string | undefined;
}

interface StoredHead extends Head {
  revision: bigint;
  mtime: number;
}

/**
 * Keeps the Claude Agent SDK's transcripts, in the place of `InMemorySessionStore`. Each is a
 * session, and a subagent's is spawned by its main one. Python's adapter reads and writes the same.
 */
export class SessionStore {
  readonly #db: Client;
  readonly #owner: string | undefined;
  readonly #writes = new WriteQueues();

  constructor(db: Client, { owner, ...others }: SessionStoreOptions = {}) {
    refuseOthers(others, "owner");
    this.#db = checkedClient(db);
    this.#owner = checkedOwner(owner);
  }

  /** Leaves out an entry whose uuid the transcript has, so a batch may come again. */
  async append(key: SessionKey, entries: SessionStoreEntry[]): Promise<void> {
    const lines = jsonTexts(entries, "entries");
    if (lines.length === 0) return;
    const [main, subagent] = createIfAbsent(key, this.#owner);
    await this.#writes.run(storedId(key), async () => {
      await claim(this.#db, mainId(key), this.#owner, main);
      if (subagent) await claim(this.#db, storedId(key), this.#owner, subagent);
      for (const part of inCommits(lines)) await retryConflicts(() => this.#commit(key, part));
    });
  }

  /** Every entry, whatever has since been compacted, popped or cleared. */
  async load(key: SessionKey): Promise<SessionStoreEntry[] | null> {
    const log = this.#db.listItems({ sessionId: storedId(key), format, view: "log" });
    const read = async () => {
      const lines: string[] = [];
      for await (const page of log.pages()) lines.push(...page.items);
      return lines;
    };
    const lines = await orNothing(retryConflicts(read));
    return lines?.length ? lines.map((line) => JSON.parse(line)) : null;
  }

  async listSessions(projectKey: string): Promise<{ sessionId: string; mtime: number }[]> {
    const summaries = await this.listSessionSummaries(projectKey);
    return summaries.map(({ sessionId, mtime }) => ({ sessionId, mtime }));
  }

  async listSessionSummaries(projectKey: string): Promise<SessionSummaryEntry[]> {
    const sessions = await this.#everySession({ projectId: storedName(projectKey), spawnedBy: "" });
    const ours = sessions.filter(({ owner }) => !owner || !this.#owner || owner === this.#owner);
    const heads = await this.#headsOf(ours);
    return heads.map(({ key, mtime, summary }) => ({
      sessionId: key.sessionId,
      mtime,
      data: summary,
    }));
  }

  /** A main transcript takes its subpaths and its summary with it. */
  async delete(key: SessionKey): Promise<void> {
    await this.#writes.run(storedId(key), async () => {
      await claim(this.#db, mainId(key), this.#owner);
      await this.#db.deleteSession({ sessionId: storedId(key) });
    });
  }

  async listSubkeys(key: { projectKey: string; sessionId: string }): Promise<string[]> {
    const heads = await this.#headsOf(await this.#everySession({ spawnedBy: mainId(key) }));
    return heads.map((head) => head.key.subpath!).sort();
  }

  async #commit(key: SessionKey, lines: string[]): Promise<void> {
    const sessionId = storedId(key);
    const head = await this.#findHead(sessionId);
    const fresh = await this.#notYetStored(sessionId, lines);
    if (fresh.length === 0) return;
    const earlier = { sessionId: key.sessionId, mtime: 0, data: head?.summary ?? {} };
    const summary = foldSessionSummary(
      earlier,
      key,
      fresh.map(({ entry }) => entry),
    ).data;
    const title = titleIn(summary);
    await this.#db.batch([
      ...createIfAbsent(key, this.#owner),
      ...(title === titleIn(earlier.data) ? [] : [step.updateSession({ sessionId, title })]),
      step.putValue({
        sessionId,
        key: HEAD_KEY,
        data: encodeHead({ key, summary }),
        format: "json",
        expectedRevision: head?.revision ?? 0,
      }),
      step.appendItems({ sessionId, format, items: fresh.map(({ line }) => line) }),
    ]);
  }

  /** The store would leave the others out itself, but the summary must not have them. */
  async #notYetStored(sessionId: string, lines: string[]) {
    const all = lines.map((line) => {
      const entry: SessionStoreEntry = JSON.parse(line) ?? {};
      return {
        line,
        entry,
        id: entry.uuid && typeof entry.uuid === "string" ? storedName(entry.uuid) : "",
      };
    });
    const messageIds = all.map(({ id }) => id).filter(Boolean);
    const found =
      messageIds.length > 0
        ? await orNothing(this.#db.findMessageIds({ sessionId, messageIds }))
        : undefined;
    const seen = new Set(found?.messageIds);
    return all.filter(({ id }) => !id || (!seen.has(id) && seen.add(id)));
  }

  /** Also those that are written meanwhile, which a plain walk through the pages would miss. */
  async #everySession(filters: ListSessionsRequestInput): Promise<Session[]> {
    const listing = this.#db.listSessions({ ...filters, includeHidden: true, pageSize: PAGE_SIZE });
    const found = new Map<string, Session>();
    let pages = 0;
    for await (const page of listing.pages()) {
      for (const session of page.sessions) found.set(session.id, session);
      pages++;
    }
    const [newest] = found.values();
    if (pages > 1 && newest) {
      for await (const session of listing) {
        // Those that were written have moved to the front.
        if (timestampMs(session.updatedAt!) < timestampMs(newest.updatedAt!)) break;
        found.set(session.id, session);
      }
    }
    return [...found.values()];
  }

  async #headsOf(sessions: Session[]): Promise<StoredHead[]> {
    const heads: (StoredHead | undefined)[] = [];
    for (let start = 0; start < sessions.length; start += READS_AT_ONCE) {
      const some = sessions.slice(start, start + READS_AT_ONCE);
      heads.push(...(await Promise.all(some.map(({ id }) => this.#findHead(id)))));
    }
    return heads.filter((head) => head !== undefined);
  }

  async #findHead(sessionId: string): Promise<StoredHead | undefined> {
    const value = await orNothing(this.#db.getValue({ sessionId, key: HEAD_KEY }));
    if (!value) return undefined;
    const { seconds, nanos } = value.updatedAt!;
    const mtime = Number(seconds) * 1000 + Math.floor(nanos / 1e6);
    return { ...decodeHead(value.data), revision: value.revision, mtime };
  }
}

function titleIn({ customTitle, aiTitle, firstPrompt = "" }: Record<string, unknown>): string {
  const given = customTitle || aiTitle;
  return given ? titleOf(String(given), TITLE_CHARACTERS) : titleOf(String(firstPrompt));
}

/** What the SDK mirrors fits in one. A fork or an import may bring a whole session at once. */
function* inCommits(lines: string[]): Generator<string[]> {
  let part: string[] = [];
  let bytes = 0;
  for (const line of lines) {
    const lineBytes = Buffer.byteLength(line);
    if (
      part.length > 0 &&
      (bytes + lineBytes > MAX_BYTES_PER_COMMIT || part.length === MAX_ENTRIES_PER_COMMIT)
    ) {
      yield part;
      [part, bytes] = [[], 0];
    }
    part.push(line);
    bytes += lineBytes;
  }
  if (part.length > 0) yield part;
}
