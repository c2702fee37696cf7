import type { Message } from "@bufbuild/protobuf";
import { type Client, type Step, step } from "../../index.js";
import { fingerprint } from "./json.js";
import { storedName } from "./names.js";
import { claim } from "./owners.js";

const PROMPT_TITLE_CHARACTERS = 80;
// A shorter id of a response, such as a mock's or a local server's, comes again.
const UNIQUE_ID_CHARACTERS = 16;

/** A session that a framework writes. Its first write creates it. */
export class Conversation {
  constructor(
    private readonly db: Client,
    readonly id: string,
    private readonly source: string,
    private readonly owner: string | undefined,
  ) {}

  /** In one commit. If they add the first messages, `prompt` gives the session its title. */
  async write(steps: Step<Message>[], prompt = ""): Promise<void> {
    const { db, id: sessionId, source, owner } = this;
    const title = titleOf(prompt);
    const create = step.createSession({
      sessionId,
      title,
      owner,
      labels: { source },
      existOk: true,
    });
    await claim(db, sessionId, owner, create);
    const [before] = await db.batch([create, ...steps]);
    // The steps have committed. An error from here would have the caller write them again.
    if (title && !before.title && !before.messageCount)
      await db.updateSession({ sessionId, title }).catch(() => {});
  }
}

/** On one line, and no longer than an import would make it. */
export function titleOf(text: string, most = PROMPT_TITLE_CHARACTERS): string {
  const words = text.trim().split(/\s+/, most).join(" ");
  const characters = [...words.slice(0, 2 * most + 1).toWellFormed()];
  if (characters.length <= most) return characters.join("");
  return `${characters
    .slice(0, most - 1)
    .join("")
    .trimEnd()}…`;
}

/** The provider's own id if no other call can have it, or else one made from the call's place. */
export function callId(given: string | undefined, ...place: unknown[]): string {
  const isUnique = given && given.length >= UNIQUE_ID_CHARACTERS;
  return isUnique ? storedName(given) : `derived_${fingerprint(given, ...place)}`;
}
