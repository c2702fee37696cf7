import type { Message } from "@bufbuild/protobuf";
import type { Client as Channel, ChannelCredentials, Metadata, StatusObject } from "@grpc/grpc-js";
import { type Attempts, LONGEST_PAUSE_MS } from "./attempts.js";
import { grpc, status } from "./grpc.js";
import { decode, encode, MAX_REQUEST_BYTES, pathOf } from "./messages.js";
import { MULTIPLEX_BYTES, Multiplex } from "./multiplex.js";
import type { Settings } from "./settings.js";
import type { Address } from "./target.js";

// A server that takes longer to accept a connection is passed over.
const CONNECT_TIMEOUT_MS = 3000;
// How long calls stay unary after a stream was refused, and after a server that has none.
const REOPEN_MS = 1000;
const REOPEN_OLD_SERVER_MS = 60_000;

/** How one try ended. */
export type Outcome = { response: Message; error?: undefined } | { error: unknown };
type Settle = (outcome: Outcome) => void;

/** The connection to one server. A try goes on its stream if that is open, and otherwise as a unary call. */
export class Connection {
  readonly #channel: Channel;
  readonly #isIntercepted: boolean;
  #multiplex: Multiplex | undefined;
  #reopenAt = 0;

  constructor(address: Address, settings: Settings) {
    this.#isIntercepted = settings.interceptors !== undefined;
    this.#channel = new grpc.Client(address.forGrpc, lettingNodeExit(settings.credentials), {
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
      ...settings.channelOptions,
      interceptors: [...(settings.interceptors ?? [])],
    });
  }

  /** Returns what cancels the try. */
  send(attempts: Attempts, token: string, settle: Settle): () => void {
    if (this.#multiplex?.isReady && attempts.body.length <= MULTIPLEX_BYTES && !this.#isObserved) {
      return this.#sendOnStream(this.#multiplex, attempts, token, settle);
    }
    return this.#sendUnary(attempts, token, settle);
  }

  close(): void {
    this.#reopenAt = Infinity;
    this.#multiplex?.close();
    this.#channel.close();
  }

  /** Interceptors, and instrumentation that wraps grpc-js, would see a stream as one call. */
  get #isObserved(): boolean {
    return this.#isIntercepted || "__wrapped" in this.#channel.makeUnaryRequest;
  }

  #sendOnStream(multiplex: Multiplex, attempts: Attempts, token: string, settle: Settle) {
    const { method, body, namespace, msLeft } = attempts;
    const timeoutSeconds = msLeft === Infinity ? 0 : Math.max(msLeft, 1) / 1000;
    return multiplex.start({ method: pathOf(method), request: body, namespace, token, timeoutSeconds }, (answer) => {
      if (answer.case === "response") settle(read(attempts, answer.value));
      else if (answer.case === "error") settle({ error: attempts.fromDetail(answer.value) });
      else settle({ error: attempts.unreachable(answer.value || "it ended the stream") });
    });
  }

  #sendUnary(attempts: Attempts, token: string, settle: Settle) {
    const { method, namespace } = attempts;
    // Interceptors get the messages themselves, and may change the request.
    const serialize = this.#isIntercepted ? (request: Message) => encode(method.input, request) : () => attempts.body;
    let malformed: Outcome | undefined;
    const deserialize = (bytes: Buffer) => {
      const outcome = read(attempts, bytes);
      if ("response" in outcome) return outcome.response;
      malformed = outcome;
      throw outcome.error;
    };
    let isOver = false;
    // grpc-js has no such timeout, and would wait for a silent server until the deadline.
    const giveUp = () => this.#isConnected || settle({ error: attempts.unreachable("it is silent") });
    const connectTimer = this.#isConnected ? undefined : setTimeout(giveUp, CONNECT_TIMEOUT_MS);
    const call = this.#channel.makeUnaryRequest(
      pathOf(method),
      serialize,
      deserialize,
      attempts.request,
      metadataOf(namespace, token),
      { deadline: Date.now() + attempts.msLeft },
      (failure, response) => {
        isOver = true;
        clearTimeout(connectTimer);
        if (failure) return settle(malformed ?? { error: attempts.fromStatus(failure) });
        this.#openStream(namespace, token);
        settle({ response: response! });
      },
    );
    return () => void (isOver || call.cancel());
  }

  get #isConnected(): boolean {
    return this.#channel.getChannel().getConnectivityState(false) === grpc.connectivityState.READY;
  }

  #openStream(namespace: string, token: string): void {
    if (this.#multiplex || this.#isObserved || performance.now() < this.#reopenAt) return;
    this.#multiplex = new Multiplex(this.#channel, metadataOf(namespace, token), (refusal?: StatusObject) => {
      this.#multiplex = undefined;
      if (!refusal) return;
      const pauseMs = refusal.code === status.UNIMPLEMENTED ? REOPEN_OLD_SERVER_MS : REOPEN_MS;
      this.#reopenAt = Math.max(this.#reopenAt, performance.now() + pauseMs);
    });
  }
}

function read(attempts: Attempts, bytes: Uint8Array): Outcome {
  try {
    return { response: decode(attempts.method.output, bytes) };
  } catch (error) {
    return { error };
  }
}

function metadataOf(namespace: string, token: string): Metadata {
  const metadata = new grpc.Metadata();
  metadata.set("sessiondb-namespace", namespace);
  if (token) metadata.set("authorization", `Bearer ${token}`);
  return metadata;
}

/**
 * grpc-js keeps the process alive while any stream is open, idle or not, and only credentials get to
 * see its sockets. With these, what keeps the process alive is the timer of each call in progress.
 */
function lettingNodeExit(credentials: ChannelCredentials): ChannelCredentials {
  const wrapped: ChannelCredentials = Object.create(credentials);
  wrapped._createSecureConnector = (...settings) => {
    const connector = credentials._createSecureConnector(...settings);
    const connect = connector.connect.bind(connector);
    connector.connect = async (plain) => {
      const connected = await connect(plain);
      connected.socket.unref();
      connected.socket.ref = () => connected.socket;
      return connected;
    };
    return connector;
  };
  return wrapped;
}
