// Plays one part in the tests that Go, TypeScript and Python share: peer PART TARGET.
// The environment gives NAMESPACE, and perhaps TOKEN and the files CA, CERT and KEY.
import { readFileSync } from "node:fs";
import { type Client, connect, SessionDbError } from "sessiondb";
import { EventKind } from "sessiondb/types";

const sessionId = "shared";

const parts: Record<string, (db: Client) => Promise<void>> = {
  async save(db) {
    await db.saveTasks({ sessionId, tasks: { plan: { goal: "naïve 🧪 from typescript" } } });
    console.log("saved");
  },
  async review(db) {
    const watch = await db.watch({ kinds: [EventKind.TASKS_SAVED] });
    console.log("ready");
    for await (const event of watch) {
      const feedback = `${event.tasks?.plan?.goal}, seen by typescript`;
      await db.pushCriticFeedback({ sessionId: event.sessionId, feedback });
      return;
    }
  },
  async take(db) {
    const { feedback } = await db.takePendingCriticFeedback({ sessionId, waitSeconds: 60 });
    console.log(`${feedback}, taken by typescript`);
  },
};

const [part = "", target = ""] = process.argv.slice(2);
const { NAMESPACE, TOKEN, CA, CERT, KEY, IMPATIENT } = process.env;
const read = (path?: string) => (path ? readFileSync(path) : undefined);
try {
  // It is not closed: an idle client must not keep a process alive.
  const db = connect(target, {
    namespace: NAMESPACE,
    token: TOKEN,
    tls: CA ? { ca: read(CA), cert: read(CERT), key: read(KEY) } : undefined,
    timeoutSeconds: IMPATIENT ? 2 : undefined,
  });
  await parts[part]!(db);
} catch (error) {
  if (!(error instanceof SessionDbError)) throw error;
  console.log("error", error.reason, error.message);
}
