import { randomUUID } from "node:crypto";
import { type DescMethod, getOption, type Message } from "@bufbuild/protobuf";
import type { StatusObject } from "@grpc/grpc-js";
import * as errors from "./errors.js";
import { Access, access, type ErrorDetail, ErrorDetailSchema, lengthy } from "./gen/types.js";
import { status } from "./grpc.js";
import { toMessage } from "./inputs.js";
import { decode, encode } from "./messages.js";
import { type CallOptions, checkNamespace } from "./options.js";
import { checkToken, type Settings, type TokenSource } from "./settings.js";
import { adviceOn } from "./target.js";

const FIRST_PAUSE_MS = 20;
export const LONGEST_PAUSE_MS = 500;
// A server that was unreachable this near to the deadline is the cause of missing it.
const NEAR_DEADLINE_MS = 1000;
// The server refuses a longer wait.
const LONGEST_WAIT_SECONDS = 3600;
// What a dying server or a broken connection looks like when no sessiondb error comes with it.
const CONNECTION_LOST = [status.CANCELLED, status.INTERNAL, status.UNAVAILABLE, status.UNKNOWN];

const traits = new Map<DescMethod, { writes: boolean; isLengthy: boolean }>();

/** The tries that make up one call: its request, its deadline and its error. */
export class Attempts {
  body: Buffer;
  readonly namespace: string;
  readonly request: Message & { requestId?: string; waitSeconds?: number };
  readonly #writes: boolean;
  readonly #waitEnds: number | undefined;
  readonly #deadline: number;
  #giveUpAt: number | undefined;
  #lastFailure: errors.Unavailable | undefined;
  #pauseMs = FIRST_PAUSE_MS;
  #tries = 0;

  constructor(
    readonly method: DescMethod,
    request: object,
    { namespace, requestId }: CallOptions,
    private readonly settings: Settings,
    /** How long to go on trying servers that cannot be reached. */
    private readonly patienceMs: number,
  ) {
    const { writes, isLengthy } = traitsOf(method);
    this.#writes = writes;
    this.namespace = namespace === undefined ? settings.namespace : checkNamespace(namespace);
    this.request = toMessage(method.input, request);
    if (this.#writes) this.request.requestId = chooseRequestId(method, this.request.requestId, requestId);
    this.body = encode(method.input, this.request);

    const now = performance.now();
    const { waitSeconds = 0 } = this.request;
    const waits = waitSeconds > 0 && waitSeconds <= LONGEST_WAIT_SECONDS;
    this.#waitEnds = waits ? now + waitSeconds * 1000 : undefined;
    this.#deadline = isLengthy ? Infinity : (this.#waitEnds ?? now) + settings.timeoutMs;
  }

  get msLeft(): number {
    return this.#deadline - performance.now();
  }

  /** The milliseconds to wait before the next try. Throws the error if there is none. */
  pauseAfter(error: unknown): number {
    if (error instanceof errors.DeadlineExceeded) throw this.#lastFailure ?? error;
    if (!(error instanceof errors.Unavailable)) throw error;
    if (error.reason === "SERVER_UNREACHABLE" && this.msLeft < NEAR_DEADLINE_MS) this.#lastFailure = error;
    const now = performance.now();
    this.#giveUpAt ??= Math.min(now + this.patienceMs, this.#deadline);
    let pause = 0;
    // Each server gets its first try at once.
    if (++this.#tries >= this.settings.addresses.length) {
      pause = this.#pauseMs * (0.5 + Math.random() / 2);
      this.#pauseMs = Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS);
      // The last try needs time to fail in the same way, and not by its deadline.
      if (now + pause + FIRST_PAUSE_MS >= this.#giveUpAt) throw error;
    }
    if (this.#waitEnds !== undefined) {
      this.request.waitSeconds = Math.max(0, this.#waitEnds - now - pause) / 1000;
      this.body = encode(this.method.input, this.request);
    }
    return pause;
  }

  async fetchToken(source: TokenSource): Promise<string> {
    let token: unknown;
    try {
      token = await source();
    } catch (cause) {
      throw Object.assign(this.tokenFailed("threw the error that is this one's cause"), { cause });
    }
    // An empty one would make the call as nobody, or as whoever opened the stream.
    if (typeof token !== "string" || !token.trim()) throw this.tokenFailed("gave no token");
    return checkToken(token);
  }

  tokenFailed(how: string): errors.SessionDbError {
    const problem = `The token function ${how}. Make it return the token's secret.`;
    if (this.#tries === 0) return new errors.Unauthenticated("TOKEN_UNAVAILABLE", problem);
    return this.inDoubt(errors.Unauthenticated, "TOKEN_UNAVAILABLE", problem);
  }

  unreachable(why: string): errors.SessionDbError {
    const { target } = this.settings;
    const problem = `Cannot reach a server at ${target} (${why.trim()}). ${adviceOn(target)}`;
    return this.inDoubt(errors.Unavailable, "SERVER_UNREACHABLE", problem);
  }

  timedOut(): errors.SessionDbError {
    const problem = `${this.settings.target} did not answer ${this.method.name} in time.`;
    return this.inDoubt(errors.DeadlineExceeded, "DEADLINE_EXCEEDED", problem);
  }

  fromDetail(detail: ErrorDetail): errors.SessionDbError {
    // On a stream the server keeps the deadline too, and may be the first to notice.
    if (detail.reason === "DEADLINE_EXCEEDED") return this.timedOut();
    if (detail.reason === "ANSWERS_UNREAD") return this.inDoubt(errors.Unavailable, detail.reason, detail.message);
    return errors.fromDetail(detail);
  }

  fromStatus(failure: StatusObject): errors.SessionDbError {
    // A status that an interceptor made up may have no metadata.
    const [detail] = failure.metadata?.get("sessiondb-error-bin") ?? [];
    try {
      if (Buffer.isBuffer(detail)) return this.fromDetail(decode(ErrorDetailSchema, detail));
    } catch (malformed) {
      return malformed as errors.SessionDbError;
    }
    if (CONNECTION_LOST.includes(failure.code)) return this.unreachable(failure.details);
    if (failure.code === status.DEADLINE_EXCEEDED) return this.timedOut();
    const { target } = this.settings;
    if (failure.code === status.UNIMPLEMENTED) {
      return new errors.FailedPrecondition(
        "UNKNOWN_METHOD",
        `The server at ${target} has no ${this.method.name}. ` +
          "Check that it is sessiondb, and no older than this client.",
      );
    }
    const said = JSON.stringify(failure.details.slice(0, 200));
    return new (errors.forCode(failure.code))(status[failure.code], `${target} answered ${said}.`);
  }

  inDoubt(kind: typeof errors.SessionDbError, reason: string, message: string) {
    const { requestId } = this.request;
    if (!this.#writes || !requestId) return new kind(reason, message);
    return new kind(
      reason,
      `${message} If the write arrived it may have been applied; repeat it with ` +
        `requestId '${requestId}' to apply it at most once.`,
      { request_id: requestId },
    );
  }
}

/** Kept, since reading a method's options costs more than encoding its request. */
function traitsOf(method: DescMethod) {
  if (!traits.has(method)) {
    traits.set(method, { writes: getOption(method, access) === Access.WRITE, isLengthy: getOption(method, lengthy) });
  }
  return traits.get(method)!;
}

function chooseRequestId(method: DescMethod, inRequest: string | undefined, inOptions: unknown): string {
  if (inOptions === undefined) return inRequest || newRequestId();
  const { requestId } = toMessage(method.input, { requestId: inOptions }) as { requestId?: string };
  if (inRequest && requestId && inRequest !== requestId) {
    const problem = "The request and the options have different values of requestId. Give it once.";
    throw new errors.InvalidArgument("INVALID_FIELD", problem, { field: "requestId" });
  }
  return requestId || inRequest || newRequestId();
}

/** A UUIDv7. Ids that rise with time are neighbours in the store, which makes commits cheaper. */
function newRequestId(): string {
  const time = Date.now().toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}
