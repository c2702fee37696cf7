import { setTimeout as sleep } from "node:timers/promises";
import type { DescMessage, DescMethod, MessageShape } from "@bufbuild/protobuf";
import { Client as Channel, connectivityState, Metadata, type StatusObject, status } from "@grpc/grpc-js";
import { Attempts, LONGEST_PAUSE_MS } from "./attempts.js";
import * as errors from "./errors.js";
import { decode, MAX_REQUEST_BYTES } from "./messages.js";
import type { Settings } from "./settings.js";

// A server that has never answered is likelier to be a wrong address than a restart.
const FIRST_CONTACT_MS = 5000;
// A server that takes longer to accept a connection is passed over.
const CONNECT_TIMEOUT_MS = 3000;

export interface CallOptions {
  /** Aborting it fails the call with Cancelled, and ends a watch. */
  signal?: AbortSignal | undefined;
}

export type Rpc<Output extends DescMessage> = DescMethod & { output: Output };

export interface Transport {
  readonly closed: boolean;
  call<Output extends DescMessage>(
    method: Rpc<Output>,
    request: object,
    options: CallOptions,
  ): Promise<MessageShape<Output>>;
  close(): void;
}

/** Carries calls to one of the servers, and to the next when that one fails. */
export class GrpcTransport implements Transport {
  readonly #settings: Settings;
  readonly #channels: Channel[];
  /** What ends each call in progress. Closing a channel does not. */
  readonly #stoppers = new Set<() => void>();
  #current = 0;
  #hasAnswered = false;
  closed = false;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#channels = settings.addresses.map(
      (address) =>
        new Channel(address.forGrpc, settings.credentials, {
          // Above the server's own limit, so that the caller gets its error and not gRPC's.
          "grpc.max_receive_message_length": MAX_REQUEST_BYTES + 1024 * 1024,
          "grpc.initial_reconnect_backoff_ms": 100,
          "grpc.max_reconnect_backoff_ms": LONGEST_PAUSE_MS,
          // Or a new client would inherit the backoff of an older one.
          "grpc.use_local_subchannel_pool": 1,
          // Proxy variables capture even loopback.
          "grpc.enable_http_proxy": address.isLocal ? 0 : 1,
          // A host that loses power closes no connection. These notice it within a call's deadline.
          "grpc.keepalive_time_ms": 10_000,
          "grpc.keepalive_timeout_ms": 5_000,
          "grpc.enable_retries": 0,
          "grpc.service_config_disable_resolution": 1,
        }),
    );
  }

  async call<Output extends DescMessage>(
    method: Rpc<Output>,
    request: object,
    { signal }: CallOptions,
  ): Promise<MessageShape<Output>> {
    const { timeoutMs } = this.#settings;
    const patienceMs = this.#hasAnswered ? timeoutMs : Math.min(timeoutMs, FIRST_CONTACT_MS);
    const attempts = new Attempts(method, request, this.#settings, patienceMs);
    for (;;) {
      this.#requireWanted(attempts, signal);
      const index = this.#current;
      const outcome = await this.#send(this.#channels[index]!, attempts, signal);
      if (outcome instanceof Uint8Array) {
        this.#hasAnswered = true;
        return decode<Output>(method.output, outcome);
      }
      this.#requireWanted(attempts, signal);
      const error = attempts.translate(outcome);
      const isDown = error instanceof errors.Unavailable || error instanceof errors.DeadlineExceeded;
      // Calls that fail together move on by one server, not by one each.
      if (isDown && this.#current === index) this.#current = (index + 1) % this.#channels.length;
      await sleep(attempts.pauseAfter(error));
    }
  }

  close(): void {
    this.closed = true;
    for (const stop of this.#stoppers) stop();
    for (const channel of this.#channels) channel.close();
  }

  #requireWanted(attempts: Attempts, signal: AbortSignal | undefined): void {
    if (this.closed) {
      const problem = "The client is closed. Connect again.";
      throw attempts.inDoubt(errors.FailedPrecondition, "CLIENT_CLOSED", problem);
    }
    if (signal?.aborted) {
      const problem = `${attempts.method.name} was cancelled.`;
      const error = attempts.inDoubt(errors.Cancelled, "CANCELLED", problem);
      throw Object.assign(error, { cause: signal.reason });
    }
  }

  #send(channel: Channel, attempts: Attempts, signal: AbortSignal | undefined) {
    const { method, body } = attempts;
    return new Promise<Uint8Array | StatusObject>((resolve) => {
      const call = channel.makeUnaryRequest(
        `/${method.parent.typeName}/${method.name}`,
        (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
        (bytes) => new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length),
        body,
        this.#settings.metadata,
        { deadline: Date.now() + attempts.msLeft },
        (failure, answer) => {
          clearTimeout(connectTimer);
          this.#stoppers.delete(stop);
          signal?.removeEventListener("abort", stop);
          resolve(failure ?? answer!);
        },
      );
      const stop = () => call.cancel();
      this.#stoppers.add(stop);
      signal?.addEventListener("abort", stop);
      // grpc-js has no such timeout, and would wait for a silent server until the deadline.
      const isReady = () =>
        channel.getChannel().getConnectivityState(false) === connectivityState.READY;
      const giveUp = () => {
        if (isReady()) return;
        resolve({ code: status.UNAVAILABLE, details: "it is silent", metadata: new Metadata() });
        stop();
      };
      const connectTimer = isReady() ? undefined : setTimeout(giveUp, CONNECT_TIMEOUT_MS);
    });
  }
}
