// Runs one turn with a tool in the session that is named, and prints what the model was first sent.
import { Agent, protocol, run, setTracingDisabled, tool, Usage } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { connect } from "sessiondb";
import { Session } from "sessiondb/openai-agents";
import { z } from "zod";

setTracingDisabled(true);
const db = connect(process.env.SESSIONDB_DB, { namespace: process.env.SESSIONDB_NAMESPACE });
const session = new Session(db, { sessionId: process.argv[2] });
const thought = {
  type: "reasoning",
  id: "rs_js",
  content: [],
  providerData: { encrypted_content: "anM=" },
};
const outputs = [
  [thought, functionCall("shop", {}, { callId: "js" })],
  [assistantMessage("Buy mittens")],
];
const model = new ScriptedModel(
  outputs.map((output) => ({ output, usage: new Usage({ inputTokens: 700, outputTokens: 77 }) })),
);
const shop = tool({
  name: "shop",
  description: "",
  parameters: z.object({}),
  execute: () => "Open",
});

const result = await run(new Agent({ name: "Guide", model, tools: [shop] }), "What else?", {
  session,
});
await session.storeRunUsage(result, { model: "gpt-test" });

console.log(
  JSON.stringify(model.firstCall.request.input.map((item) => protocol.ModelItem.parse(item))),
);
db.close();
