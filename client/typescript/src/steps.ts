import type { Message } from "@bufbuild/protobuf";
import type { Step as BatchStep } from "./batch.js";
import type { Client } from "./client.js";
import { Conflict, FailedPrecondition, InvalidArgument } from "./errors.js";
import type { BeginStepRequestInput } from "./gen/inputs.js";
import { step as batchStep } from "./gen/operations.js";
import { BeginStepRequestSchema, type Step, StepStatus } from "./gen/types.js";
import { toMessage } from "./inputs.js";
import type { CallOptions } from "./options.js";

const DEFAULT_LEASE_SECONDS = 30;
const ADVICE: Partial<Record<StepStatus, string>> = {
  [StepStatus.RUNNING]: "is running elsewhere. Pass waitSeconds to wait for its result.",
  [StepStatus.UNKNOWN]:
    "began, and its outcome is unknown. Find out whether it took effect, and say so with resolveStep.",
  [StepStatus.AWAITING_APPROVAL]: "awaits approval. Give it with resolveStep, and call again.",
  [StepStatus.DENIED]: "was denied. getStep gives the reason.",
};

/** Its requestId is not used, since repeating one would run the tool again. */
export type StepRequest = BeginStepRequestInput;

export interface RunOnceOptions<Result> extends Omit<CallOptions, "requestId"> {
  /**
   * Gives the writes that are to commit with the result. If those fail, the result is stored alone
   * and their error is thrown.
   */
  commit?: ((result: Result) => readonly BatchStep<Message>[]) | undefined;
}

/** `plain` is `db` without the leases that it is under. */
export async function runOnce<Result>(
  db: Client,
  plain: Client,
  request: StepRequest,
  tool: (signal: AbortSignal) => Result | Promise<Result>,
  { commit, signal }: RunOnceOptions<Result>,
): Promise<Result> {
  if (typeof tool !== "function") {
    const problem = "The tool must be a function. Pass it without calling it.";
    throw new InvalidArgument("INVALID_FIELD", problem, { field: "tool" });
  }
  const given = toMessage(BeginStepRequestSchema, request);
  given.requestId = "";
  given.ttlSeconds ??= DEFAULT_LEASE_SECONDS;
  const step = await db.beginStep(given, { signal });
  if (!step.shouldRun) return earlierResult(step);

  return plain.hold(step.lease, async (own, interrupted) => {
    const output = await tool(signal ? AbortSignal.any([signal, interrupted]) : interrupted);
    const finish = { sessionId: given.sessionId, stepId: step.id, ...encode(output) };
    const result = decode(finish);
    try {
      await db.under(step.lease).batch([batchStep.finishStep(finish), ...(commit?.(result) ?? [])]);
    } catch (error) {
      await own.finishStep(finish).catch(() => {}); // The tool has run, and that must not be forgotten.
      throw error;
    }
    return result;
  });
}

function encode(output: unknown): { result: string; format: string } {
  if (typeof output === "string") return { result: output, format: "" };
  try {
    return { result: JSON.stringify(output) ?? "null", format: "json" };
  } catch (error) {
    throw new InvalidArgument(
      "INVALID_RESULT",
      `The tool ran, but its result cannot be written as JSON: ${error}. The step is now unknown. ` +
        "Resolve it, and make the tool return text or a JSON value.",
    );
  }
}

function decode({ result, format }: { result: string; format: string }) {
  return format === "json" ? JSON.parse(result) : result;
}

function earlierResult(step: Step) {
  const isDone = step.status === StepStatus.DONE;
  if (isDone && !step.isError) return decode(step);
  const advice = ADVICE[step.status] ?? "ran, and failed. getStep gives its result.";
  throw new (step.status === StepStatus.RUNNING ? Conflict : FailedPrecondition)(
    isDone ? "STEP_FAILED" : `STEP_${StepStatus[step.status]}`,
    `Step ${JSON.stringify(step.id.slice(0, 80))} ${advice}`,
    { step_id: step.id },
  );
}
