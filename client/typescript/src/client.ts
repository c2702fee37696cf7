/// <reference lib="esnext.disposable" preserve="true" />
import type { Message, MessageInitShape } from "@bufbuild/protobuf";
import { type BatchOptions, type Responses, runBatch, type Step } from "./batch.js";
import type { SessionDbError } from "./errors.js";
import { Operations } from "./gen/operations.js";
import { FeedService, type Lease, type WatchRequestSchema } from "./gen/types.js";
import { FencedTransport, hold, unfenced } from "./leases.js";
import { type ConnectOptions, checkSettings } from "./settings.js";
import { type RunOnceOptions, runOnce, type StepRequest } from "./steps.js";
import { type CallOptions, GrpcTransport, type Transport } from "./transport.js";
import { Stream, Watch } from "./watch.js";

/**
 * Returns a client of unix:PATH, grpc://HOST:PORT or grpcs://HOST:PORT. Given several servers of
 * one store, as in grpc://a:1,b:2, it keeps to one and moves on when that one fails.
 * The connection is made by the first call.
 */
export function connect(target: string, options: ConnectOptions = {}): Client {
  return new Client(new GrpcTransport(checkSettings(target, options)));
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

  /**
   * This client, with each of its writes committing only while the lease is still held. Otherwise
   * the write fails with Conflict and the reason LEASE_LOST. Reads are not affected. It shares this
   * client's connection, and closing it does nothing.
   */
  under(lease: Lease | string | undefined): Client {
    return new Client(new FencedTransport(this.transport, lease));
  }

  /**
   * Renews a lease of any kind while `work` runs, and then releases it. The work is given the client
   * under that lease, and a signal that is aborted if the lease is lost or cannot be renewed in
   * time, or if someone asks its holder to stop. The signal's reason is then a Conflict, or a
   * Cancelled with the reason STOP_REQUESTED. If the lease was lost meanwhile, this fails with Conflict.
   */
  async hold<Result>(
    lease: Lease | undefined,
    work: (db: Client, signal: AbortSignal) => Result | Promise<Result>,
  ): Promise<Result> {
    const db = this.under(lease);
    return hold(new Client(unfenced(this.transport)), lease!, (signal) => work(db, signal));
  }

  /**
   * Calls `tool` as a step and stores its result, which is text or a JSON value; or returns the
   * result that is stored. The step's lease is renewed while the tool runs. If the tool throws, the
   * step becomes unknown, since it may have taken effect. For a step that cannot run and has no
   * result, the error has the reason STEP_RUNNING, STEP_UNKNOWN, STEP_AWAITING_APPROVAL, STEP_DENIED
   * or STEP_FAILED.
   */
  runOnce<Result>(
    request: StepRequest,
    tool: (signal: AbortSignal) => Result | Promise<Result>,
    options: RunOnceOptions<Result> = {},
  ): Promise<Result> {
    return runOnce(this, new Client(unfenced(this.transport)), request, tool, options);
  }

  /** Ends the calls and watches in progress, and releases the connections. */
  close(): void {
    this.transport.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
