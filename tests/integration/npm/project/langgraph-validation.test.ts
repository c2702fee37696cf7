// LangGraph's own tests of a saver. Their command crashes, so they run here.
import { randomUUID } from "node:crypto";
import { deltaChannelHistoryTests, validate } from "@langchain/langgraph-checkpoint-validation";
import { connect } from "sessiondb";
import { Saver } from "sessiondb/langgraph";
import { afterAll, beforeAll, afterEach, beforeEach, describe, expect, it } from "vitest";
import { target } from "./support.js";

Object.assign(globalThis, { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it });

const db = connect(target);
afterAll(() => db.close());
const initializer = {
  checkpointerName: "sessiondb",
  createCheckpointer: () => new Saver(db.withNamespace(randomUUID())),
};

validate(initializer);
deltaChannelHistoryTests(initializer);
