// Run with `node --import ./client/tracing.mjs`. Prints each span of a turn: its name, and whether it failed.
import { connect } from "sessiondb";
import { exporter, provider } from "./tracing.mjs";

const db = connect(process.env.SESSIONDB_DB, { namespace: process.env.SESSIONDB_NAMESPACE });
const turn = await provider.getTracer("agent").startActiveSpan("turn", async (span) => {
  for (let call = 0; call < 20; call++) await db.createSession();
  await db.getSession({ sessionId: "none" }).catch(() => {});
  return span.spanContext().spanId;
});
await provider.forceFlush();
const spans = exporter.getFinishedSpans().filter((span) => span.parentSpanContext?.spanId === turn);
console.log(JSON.stringify(spans.map((span) => [span.name.split("/").at(-1), span.status.code === 2])));
