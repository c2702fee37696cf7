import { randomUUID } from "node:crypto";
import { type DescMethod, getOption } from "@bufbuild/protobuf";
import { type StatusObject, status } from "@grpc/grpc-js";
import { fieldsOf } from "./checks.js";
import * as errors from "./errors.js";
import { Access, access, ErrorDetailSchema, lengthy } from "./gen/types.js";
import { decode, encode } from "./messages.js";
import type { Settings } from "./settings.js";
import { adviceOn } from "./target.js";

const FIRST_PAUSE_MS = 20;
export const LONGEST_PAUSE_MS = 500;
// The server refuses a longer wait.
const LONGEST_WAIT_SECONDS = 3600;
// What a dying server or a broken connection looks like when no sessiondb error comes with it.
const CONNECTION_LOST = [status.CANCELLED, status.INTERNAL, status.UNAVAILABLE, status.UNKNOWN];

/** The tries that make up one call: its deadline, its request id and its error. */
export class Attempts {
  body: Uint8Array;
  readonly #request: { requestId?: string; waitSeconds?: number };
  readonly #writes: boolean;
  readonly #waitEnds: number | undefined;
  readonly #deadline: number;
  #giveUpAt: number | undefined;
  #pauseMs = FIRST_PAUSE_MS;
  #tries = 0;

  constructor(
    readonly method: DescMethod,
    request: object,
    private readonly settings: Settings,
    /** How long to go on trying servers that cannot be reached. */
    private readonly patienceMs: number,
  ) {
    this.#writes = getOption(method, access) === Access.WRITE;
    this.#request = fieldsOf(method.input, request);
    if (this.#writes) this.#request.requestId ||= newRequestId();
    this.body = encode(method.input, this.#request);

    const now = performance.now();
    const { waitSeconds = 0 } = this.#request;
    const waits = waitSeconds > 0 && waitSeconds <= LONGEST_WAIT_SECONDS;
    this.#waitEnds = waits ? now + waitSeconds * 1000 : undefined;
    const isLengthy = getOption(method, lengthy);
    this.#deadline = isLengthy ? Infinity : (this.#waitEnds ?? now) + settings.timeoutMs;
  }

  get msLeft(): number {
    return this.#deadline - performance.now();
  }

  /** The milliseconds to wait before the next try. Throws the error if there is none. */
  pauseAfter(error: errors.SessionDbError): number {
    if (!(error instanceof errors.Unavailable)) throw error;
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
      this.#request.waitSeconds = Math.max(0, this.#waitEnds - now - pause) / 1000;
      this.body = encode(this.method.input, this.#request);
    }
    return pause;
  }

  translate(failure: StatusObject): errors.SessionDbError {
    const [detail] = failure.metadata.get("sessiondb-error-bin");
    if (detail instanceof Buffer) return errors.fromDetail(decode(ErrorDetailSchema, detail));
    const { target } = this.settings;
    if (CONNECTION_LOST.includes(failure.code)) {
      return this.inDoubt(
        errors.Unavailable,
        "SERVER_UNREACHABLE",
        `Cannot reach a server at ${target} (${failure.details.trim()}). ${adviceOn(target)}`,
      );
    }
    if (failure.code === status.DEADLINE_EXCEEDED) {
      const problem = `${target} did not answer ${this.method.name} in time.`;
      return this.inDoubt(errors.DeadlineExceeded, "DEADLINE_EXCEEDED", problem);
    }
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
    const { requestId } = this.#request;
    if (!this.#writes || !requestId) return new kind(reason, message);
    return new kind(
      reason,
      `${message} If the write arrived it may have been applied; repeat it with ` +
        `requestId '${requestId}' to apply it at most once.`,
      { request_id: requestId },
    );
  }
}

/** A UUIDv7. Ids that rise with time are neighbours in the store, which makes commits cheaper. */
function newRequestId(): string {
  const time = Date.now().toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}
