import type { Message } from "@bufbuild/protobuf";
import type { GenMessage } from "@bufbuild/protobuf/codegenv2";
import { fromDetail, InvalidArgument, type SessionDbError } from "./errors.js";
import { StoreService } from "./gen/types.js";
import { isRecord, toMessage } from "./inputs.js";
import { decode, encode } from "./messages.js";
import { type CallOptions, readOptions } from "./options.js";
import type { Rpc, Transport } from "./transport.js";

export interface BatchOptions extends CallOptions {}

/** One request of a batch, as `step` builds it. */
export class Step<Response extends Message> {
  constructor(
    readonly method: Rpc<GenMessage<Response>>,
    readonly request: object,
    /** The namespace and the request id are the batch's, but JavaScript can pass them here. */
    options?: unknown,
  ) {
    if (isRecord(options)) readOptions(options, [], "A step of a batch");
  }
}

/** The response to each step, in order, or else a `Failure`. */
export type Responses<Steps extends readonly Step<Message>[], Failure = never> = {
  -readonly [Index in keyof Steps]: Steps[Index] extends Step<infer R> ? R | Failure : never;
};

export async function runBatch(
  transport: Transport,
  steps: readonly Step<Message>[],
  independent: boolean,
  options: BatchOptions,
): Promise<(Message | SessionDbError)[]> {
  // Not `instanceof`, as a step may come from the package's other copy.
  if (!Array.isArray(steps) || !steps.every((each) => each?.method?.kind === "rpc")) {
    const problem = "A batch takes an array of steps. Build each as in step.createSession({}).";
    throw new InvalidArgument("INVALID_FIELD", problem);
  }
  if (steps.length === 0) return [];
  const requests = steps.map(({ method, request }) => ({
    typeUrl: `type.googleapis.com/${method.input.typeName}`,
    value: encode(method.input, toMessage(method.input, request)),
  }));
  const { results } = await transport.call(StoreService.method.batch, { requests, independent }, options);
  return results.map(({ outcome }, index) =>
    outcome.case === "error"
      ? fromDetail(outcome.value)
      : decode(steps[index]!.method.output, outcome.value!.value),
  );
}
