import { setTimeout as sleep } from "node:timers/promises";
import type { DescMessage, DescMethod, MessageShape } from "@bufbuild/protobuf";
import { onAbort } from "./aborts.js";
import { Attempts } from "./attempts.js";
import { Connection, type Outcome } from "./connection.js";
import * as errors from "./errors.js";
import { CALL_OPTIONS, type CallOptions, readOptions } from "./options.js";
import type { Settings } from "./settings.js";

// A server that has never answered is likelier to be a wrong address than a restart.
const FIRST_CONTACT_MS = 5000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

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
  readonly #connections: Connection[];
  /** What ends each call in progress. Closing a channel does not. */
  readonly #stoppers = new Set<() => void>();
  #current = 0;
  #hasAnswered = false;
  closed = false;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#connections = settings.addresses.map((address) => new Connection(address, settings));
  }

  async call<Output extends DescMessage>(
    method: Rpc<Output>,
    request: object,
    given: CallOptions,
  ): Promise<MessageShape<Output>> {
    const options = readOptions(given, CALL_OPTIONS, "A call");
    const { timeoutMs } = this.#settings;
    const patienceMs = this.#hasAnswered ? timeoutMs : Math.min(timeoutMs, FIRST_CONTACT_MS);
    const attempts = new Attempts(method, request, options, this.#settings, patienceMs);
    for (;;) {
      this.#requireWanted(attempts, options.signal);
      const index = this.#current;
      const outcome = await this.#try(this.#connections[index]!, attempts, options.signal);
      if ("response" in outcome) {
        this.#hasAnswered = true;
        return outcome.response as MessageShape<Output>;
      }
      this.#requireWanted(attempts, options.signal);
      const { error } = outcome;
      // It was made when the answer came, and only from here does a stack lead back to the caller.
      if (error instanceof errors.SessionDbError) Error.captureStackTrace(error);
      const isDown = error instanceof errors.Unavailable || error instanceof errors.DeadlineExceeded;
      // Calls that fail together move on by one server, not by one each.
      if (isDown && this.#current === index) this.#current = (index + 1) % this.#connections.length;
      await sleep(attempts.pauseAfter(error));
    }
  }

  close(): void {
    this.closed = true;
    for (const stop of this.#stoppers) stop();
    for (const connection of this.#connections) connection.close();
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

  /** Gets the token and sends the request, until the deadline, the signal or the client's closing. */
  async #try(connection: Connection, attempts: Attempts, signal: AbortSignal | undefined): Promise<Outcome> {
    let settle!: (outcome: Outcome) => void;
    const settled = new Promise<Outcome>((resolve) => (settle = resolve));
    let cancel: (() => void) | undefined;
    let isOver = false;
    const stop = (error?: unknown) => {
      isOver = true;
      settle({ error });
    };
    const send = (token: string) => {
      if (!isOver) cancel = connection.send(attempts, token, settle);
    };
    const expire = () => stop(cancel ? attempts.timedOut() : attempts.tokenFailed("gave no token in time"));

    const stopListening = signal && onAbort(signal, stop);
    this.#stoppers.add(stop);
    const timer = setTimeout(expire, Math.max(0, Math.min(attempts.msLeft, LONGEST_TIMER_MS)));
    try {
      const { token } = this.#settings;
      if (typeof token === "string") send(token);
      else attempts.fetchToken(token).then(send).catch(stop);
      const outcome = await settled;
      if (!("response" in outcome)) cancel?.();
      return outcome;
    } finally {
      clearTimeout(timer);
      this.#stoppers.delete(stop);
      stopListening?.();
    }
  }
}
