/// <reference lib="esnext.disposable" preserve="true" />
import type { Message, MessageInitShape } from "@bufbuild/protobuf";
import { type BatchOptions, type Responses, runBatch, type Step } from "./batch.js";
import type { SessionDbError } from "./errors.js";
import { Operations } from "./gen/operations.js";
import { FeedService, type WatchRequestSchema } from "./gen/types.js";
import { type ConnectOptions, checkSettings } from "./settings.js";
import { type CallOptions, Transport } from "./transport.js";
import { Stream, Watch } from "./watch.js";

/**
 * Returns a client of unix:PATH, grpc://HOST:PORT or grpcs://HOST:PORT. Given several servers of
 * one store, as in grpc://a:1,b:2, it keeps to one and moves on when that one fails.
 * The connection is made by the first call.
 */
export function connect(target: string, options: ConnectOptions = {}): Client {
  return new Client(new Transport(checkSettings(target, options)));
}

/** Calls one namespace of a store, with one method for each RPC. */
export class Client extends Operations {
  constructor(transport: Transport) {
    super(transport);
  }

  /**
   * Runs steps in order in one transaction; each sees what the earlier ones wrote.
   * If one fails, nothing is written, and its error has the fact batch_index.
   */
  async batch<const Steps extends readonly Step<Message>[]>(
    steps: Steps,
    options: BatchOptions = {},
  ): Promise<Responses<Steps>> {
    return (await runBatch(this.transport, steps, false, options)) as Responses<Steps>;
  }

  /** Applies each step on its own: one that fails gives its error, and the rest still commit. */
  async batchIndependent<const Steps extends readonly Step<Message>[]>(
    steps: Steps,
    options: BatchOptions = {},
  ): Promise<Responses<Steps, SessionDbError>> {
    const outcomes = await runBatch(this.transport, steps, true, options);
    return outcomes as Responses<Steps, SessionDbError>;
  }

  /**
   * Follows the feed in commit order, with no gap or repeat. The starting point is fixed when the
   * promise resolves, so no later write is missed.
   * Fails with OUT_OF_RANGE if events after the cursor have been trimmed.
   */
  async watch(
    request: MessageInitShape<typeof WatchRequestSchema> = {},
    options: CallOptions = {},
  ): Promise<Watch> {
    const read = FeedService.method.readEvents;
    return Watch.open(await Stream.open(this.transport, read, request, options));
  }

  /** Ends the calls and watches in progress, and releases the connections. */
  close(): void {
    this.transport.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
