// Each caller appends one message of 900 bytes at a time to a session of its own, over a Unix
// socket, and waits for the durable commit. The store is in TMPDIR, which must be on a real disk.
// npm run bench [-- SECONDS [unary]]
import { randomBytes } from "node:crypto";
import { type Client, connect, startSidecar } from "sessiondb";

const [seconds = "3", mode] = process.argv.slice(2);

async function measure(db: Client, callers: number, ms: number) {
  const sessions = await Promise.all(Array.from({ length: callers }, () => db.createSession()));
  const latencies: number[] = [];
  const [began, cpu] = [performance.now(), process.cpuUsage()];
  await Promise.all(
    sessions.map(async ({ id: sessionId }) => {
      // The store compresses, so repeated text would flatter it.
      const messages = [{ role: "user", content: randomBytes(675).toString("base64") }];
      do {
        const start = performance.now();
        await db.appendMessages({ sessionId, messages });
        latencies.push(performance.now() - start);
      } while (performance.now() < began + ms);
    }),
  );
  const rate = (1000 * latencies.length) / (performance.now() - began);
  const { user, system } = process.cpuUsage(cpu);
  latencies.sort((a, b) => a - b);
  const percentile = (share: number) => latencies[Math.floor(share * latencies.length)]!.toFixed(2);
  return (
    `callers=${callers}\t${rate.toFixed(0)} appends/s\t${percentile(0.5)} p50-ms\t${percentile(0.99)} p99-ms\t` +
    `${((user + system) / latencies.length).toFixed(0)} client-cpu-µs`
  );
}

await using sidecar = await startSidecar();
using db = connect(sidecar.target, { interceptors: mode === "unary" ? [] : undefined });
await measure(db, 32, Number(seconds) * 300); // V8 compiles what is hot.
for (const callers of [1, 32]) console.log(await measure(db, callers, Number(seconds) * 1000));
