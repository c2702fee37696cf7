// The calls to models that a run made.
import type { RecordUsageRequestInput } from "../../index.js";
import { callId } from "../_shared/conversation.js";

interface Counts {
  inputTokens: number;
  outputTokens: number;
}

interface Agent {
  model: unknown;
}

/** What `run` returns, streamed or not. */
export interface RunResult {
  rawResponses: {
    usage: Counts;
    output: Record<string, any>[];
    responseId?: string | undefined;
    rawUsage?: object | undefined;
    providerData?: Record<string, any> | undefined;
  }[];
  newItems: { rawItem?: object | undefined; agent?: Agent }[];
  lastAgent: Agent | undefined;
  runContext: { usage: { requestUsageEntries?: Counts[] | undefined } };
  state: object;
  completed?: Promise<void>;
}

/** The turn that each run was first stored in. The session may have moved on when it is stored again. */
const turnOf = new WeakMap<object, string>();
/** The run that each entry was first stored with. Runs that share a RunContext share its entries. */
const runOf = new WeakMap<Counts, object>();

/** A call with no id of its own is named by its turn, so that storing it again adds nothing. */
export function callsOf(
  result: RunResult,
  currentTurn: string,
  model?: string,
): RecordUsageRequestInput[] {
  const { state, runContext } = result;
  const turnId = first(turnOf, state, currentTurn);
  const entries = runContext.usage.requestUsageEntries ?? [];
  const unexplained = entries.filter((entry) => first(runOf, entry, state) === state);
  const calls: RecordUsageRequestInput[] = [];
  result.rawResponses.forEach(
    ({ usage, output, responseId, rawUsage, providerData = {} }, position) => {
      const { inputTokens, outputTokens } = usage;
      if (!inputTokens && !outputTokens) return;
      const same = unexplained.findIndex(
        (each) => each.inputTokens === inputTokens && each.outputTokens === outputTokens,
      );
      if (same >= 0) unexplained.splice(same, 1);
      const author = result.newItems.find(
        (item) => item.agent && output.includes(item.rawItem!),
      )?.agent;
      const names = [model, providerData.model, (author ?? result.lastAgent)?.model];
      const { service_tier, tool_usage } = providerData;
      calls.push({
        callId: callId(responseId, turnId, position, inputTokens, outputTokens, output.map(gistOf)),
        model: names.find((name) => typeof name === "string" && name),
        usage: { usage, raw_usage: rawUsage ?? providerData.usage, service_tier, tool_usage },
      });
    },
  );
  // Agents that ran as tools, and compactions, add to the run's usage and leave no response.
  const nested = unexplained.map((usage, position) => ({
    callId: callId("", turnId, "nested", position, usage.inputTokens, usage.outputTokens),
    model,
    usage,
  }));
  return [...calls, ...nested];
}

/** Tells apart two runs that are stored in one turn. It is the same in a state that was saved as text. */
function gistOf({ callId, content }: Record<string, any>): unknown {
  return callId ?? content?.[0]?.text;
}

function first<Key extends object, Value>(known: WeakMap<Key, Value>, key: Key, value: Value): Value {
  if (!known.has(key)) known.set(key, value);
  return known.get(key)!;
}
