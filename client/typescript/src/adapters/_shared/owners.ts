// Whose sessions an adapter writes.
import type { Session } from "../../gen/types.js";
import { type Client, FailedPrecondition, InvalidArgument, type Step } from "../../index.js";
import { orNothing, retryConflicts } from "./calls.js";

/** As the store will hold it. A blank one is refused, as it is more likely a bug than a wish. */
export function checkedOwner(owner: unknown): string | undefined {
  if (owner === undefined) return undefined;
  if (typeof owner === "string" && owner.trim()) return owner.trim();
  const given = typeof owner === "string" ? "blank" : owner === null ? "null" : typeof owner;
  const problem = `owner is ${given}. Give a name, or leave it out.`;
  throw new InvalidArgument("INVALID_FIELD", problem, { field: "owner" });
}

/** Whether it has yet to be given the owner. Throws if it is someone else's. */
export function needsOwner(session: Session, owner: string | undefined): boolean {
  if (owner && session.owner && session.owner !== owner) {
    throw new FailedPrecondition(
      "OWNER_MISMATCH",
      `Session ${JSON.stringify(session.id)} has another owner than ${JSON.stringify(owner)}. ` +
        "Nothing was written. Give each owner's sessions ids of their own.",
      { session_id: session.id },
    );
  }
  return Boolean(owner) && !session.owner;
}

/**
 * Before a write: gives the owner a session that has none. `create` makes one that is absent, so
 * that of two owners who begin it at once, only one goes on to write.
 */
export async function claim(
  db: Client,
  sessionId: string,
  owner: string | undefined,
  create?: Step<Session>,
): Promise<void> {
  if (!owner) return;
  await retryConflicts(async () => {
    let session = await orNothing(db.getSession({ sessionId }));
    if (!session && create) [session] = await db.batch([create]);
    if (session && needsOwner(session, owner))
      await db.updateSession({ sessionId, owner, expectedRevision: session.revision });
  });
}
