// Not the global one, which a test's fake timers would stop.
import { setImmediate } from "node:timers";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import type { Client as Channel, ClientDuplexStream, Metadata, StatusObject } from "@grpc/grpc-js";
import {
  type MultiplexAnswer,
  type MultiplexCall,
  MultiplexCallSchema,
  type MultiplexRequest,
  MultiplexRequestSchema,
  type MultiplexResponse,
  MultiplexResponseSchema,
  MultiplexService,
} from "./gen/sessiondb/v1/multiplex_pb.js";
import { pathOf } from "./messages.js";

/** The most that goes in one message. A larger request would delay those behind it. */
export const MULTIPLEX_BYTES = 1024 * 1024;
// The most that a call's number, method, namespace and timeout take.
const ENVELOPE_BYTES = 200;

type Outcome = MultiplexAnswer["outcome"] | { case: "lost"; value: string };

/** One stream that carries many calls. proto/sessiondb/v1/multiplex.proto has its rules. */
export class Multiplex {
  readonly #stream: ClientDuplexStream<MultiplexRequest, MultiplexResponse>;
  readonly #unanswered = new Map<number, (outcome: Outcome) => void>();
  readonly #unsent = new Map<number, MultiplexCall>();
  #cancels: number[] = [];
  #lastNumber = 0;
  #willFlush = false;
  #state: "opening" | "ready" | "retired" = "opening";

  /** `onRetired` is called once, when it will take no more calls. It gets the status if it never took any. */
  constructor(
    channel: Channel,
    metadata: Metadata,
    private readonly onRetired: (refusal?: StatusObject) => void,
  ) {
    this.#stream = channel.makeBidiStreamRequest(
      pathOf(MultiplexService.method.multiplex),
      (request: MultiplexRequest) => Buffer.from(toBinary(MultiplexRequestSchema, request)),
      (bytes) => fromBinary(MultiplexResponseSchema, bytes),
      metadata,
    );
    this.#stream.on("data", (response: MultiplexResponse) => this.#receive(response));
    this.#stream.on("error", () => {}); // The status says the same.
    this.#stream.on("status", (ending: StatusObject) => {
      this.#retire(this.#state === "opening" ? ending : undefined);
      // Answers that came just before the status may not have been read yet.
      setImmediate(() => {
        for (const number of this.#unanswered.keys()) this.#settle(number, { case: "lost", value: ending.details });
      });
    });
  }

  get isReady(): boolean {
    return this.#state === "ready";
  }

  /** Returns what cancels the call. */
  start(call: Omit<MultiplexCall, "$typeName" | "number">, settle: (outcome: Outcome) => void): () => void {
    const number = ++this.#lastNumber;
    this.#unanswered.set(number, settle);
    this.#unsent.set(number, create(MultiplexCallSchema, { ...call, number }));
    this.#flushSoon();
    return () => {
      if (!this.#unanswered.delete(number)) return;
      if (!this.#unsent.delete(number)) this.#cancels.push(number);
      this.#flushSoon();
    };
  }

  close(): void {
    this.#stream.cancel();
  }

  #receive({ answers, closing }: MultiplexResponse): void {
    if (this.#state === "opening") this.#state = "ready";
    if (closing) this.#retire();
    for (const { number, outcome } of answers) this.#settle(number, outcome);
    if (this.#state === "retired") this.#flushSoon();
  }

  #settle(number: number, outcome: Outcome): void {
    const settle = this.#unanswered.get(number);
    this.#unanswered.delete(number);
    settle?.(outcome);
  }

  #retire(refusal?: StatusObject): void {
    if (this.#state === "retired") return;
    this.#state = "retired";
    this.onRetired(refusal);
  }

  /** The calls of one turn of the event loop go together. */
  #flushSoon(): void {
    if (this.#willFlush) return;
    this.#willFlush = true;
    setImmediate(() => this.#flush());
  }

  #flush(): void {
    this.#willFlush = false;
    if (!this.#stream.writable) return;
    while (this.#unsent.size > 0 || this.#cancels.length > 0) {
      this.#stream.write(create(MultiplexRequestSchema, { calls: this.#takeCalls(), cancels: this.#cancels }));
      this.#cancels = [];
    }
    if (this.#state === "retired" && this.#unanswered.size === 0) this.#stream.end();
  }

  #takeCalls(): MultiplexCall[] {
    const calls: MultiplexCall[] = [];
    let bytes = 0;
    for (const call of this.#unsent.values()) {
      bytes += call.request.length + call.token.length + ENVELOPE_BYTES;
      if (bytes > MULTIPLEX_BYTES && calls.length > 0) break;
      calls.push(call);
      this.#unsent.delete(call.number);
    }
    return calls;
  }
}
