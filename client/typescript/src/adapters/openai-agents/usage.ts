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
    output: object[];
    responseId?: string | undefined;
    rawUsage?: object | undefined;
    providerData?: Record<string, any> | undefined;
  }[];
  newItems: { rawItem?: object | undefined; agent?: Agent }[];
  lastAgent: Agent | undefined;
  runContext: { usage: { requestUsageEntries?: Counts[] | undefined } };
  completed?: Promise<void>;
}

/** A call with no id of its own is named by its turn, so that storing it again adds nothing. */
export function callsOf(
  result: RunResult,
  turnId: string,
  model?: string,
): RecordUsageRequestInput[] {
  const unexplained = [...(result.runContext.usage.requestUsageEntries ?? [])];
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
        callId: callId(responseId, turnId, position, inputTokens, outputTokens),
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
