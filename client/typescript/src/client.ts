/// <reference lib="esnext.disposable" preserve="true" />
import type { Message } from "@bufbuild/protobuf";
import { type BatchOptions, type Responses, runBatch, type Step } from "./batch.js";
import type { SessionDbError } from "./errors.js";
import type { BuildContextRequestInput, WatchRequestInput } from "./gen/inputs.js";
import { Operations } from "./gen/operations.js";
import { BuildContextRequestSchema, FeedService, type Lease } from "./gen/types.js";
import { toMessage } from "./inputs.js";
import { type ModelRequest, toModelRequest } from "./items.js";
import { hold } from "./leases.js";
import { type CallOptions, readOptions } from "./options.js";
import { type ConnectOptions, checkSettings } from "./settings.js";
import { type RunOnceOptions, runOnce, type StepRequest } from "./steps.js";
import { GrpcTransport, type Transport } from "./transport.js";
import { View } from "./views.js";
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

  /** A client of another namespace. It shares this client's connection, and closing it does nothing. */
  withNamespace(namespace: string): Client {
    return new Client(View.of(this.transport).withNamespace(namespace));
  }

  /**
   * Returns the system prompt and the conversation within maxTokens, to spread into a call of a
   * provider's SDK. It is `buildContext` with a format, which the result has as its `context`.
   */
  async buildRequest<const Format extends NonNullable<BuildContextRequestInput["format"]>>(
    request: BuildContextRequestInput & { format: Format },
    options: CallOptions = {},
  ): Promise<ModelRequest<Format>> {
    const fields = { ...toMessage(BuildContextRequestSchema, request), markBytes: request.markBytes ?? true };
    return toModelRequest<Format>(await this.buildContext(fields, options));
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
    request: WatchRequestInput = {},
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
    return new Client(View.of(this.transport).under(lease));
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
    options: Pick<CallOptions, "namespace"> = {},
  ): Promise<Result> {
    const view = viewFor(this.transport, readOptions(options, ["namespace"], "hold"));
    const db = new Client(view.under(lease));
    return hold(new Client(view.unfenced()), lease!, (signal) => work(db, signal));
  }

  /**
   * Calls `tool` as a step and stores its result, which is text or a JSON value; or returns the
   * result that is stored. The step's lease is renewed while the tool runs. If the tool throws, the
   * step becomes unknown, since it may have taken effect. For a step that cannot run and has no
   * result, the error has the reason STEP_RUNNING, STEP_UNKNOWN, STEP_AWAITING_APPROVAL, STEP_DENIED
   * or STEP_FAILED.
   */
  async runOnce<Result>(
    request: StepRequest,
    tool: (signal: AbortSignal) => Result | Promise<Result>,
    options: RunOnceOptions<Result> = {},
  ): Promise<Result> {
    const known = readOptions(options, ["commit", "signal", "namespace"], "runOnce");
    const view = viewFor(this.transport, known);
    return runOnce(new Client(view), new Client(view.unfenced()), request, tool, known);
  }

  /** Ends the calls and watches in progress, and releases the connections. */
  close(): void {
    this.transport.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}

function viewFor(transport: Transport, { namespace }: CallOptions): View {
  return namespace === undefined ? View.of(transport) : View.of(transport).withNamespace(namespace);
}
