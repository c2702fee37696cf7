import type { ErrorDetail } from "./gen/types.js";
import { status } from "./grpc.js";
import { addToJson } from "./json.js";

type Facts = Record<string, string | bigint>;

/** The base of every sessiondb error. */
export class SessionDbError extends Error {
  constructor(
    /** A stable name for the cause, such as SESSION_NOT_FOUND. */
    readonly reason: string,
    message: string,
    /** The values that the message mentions, such as current_revision. */
    readonly facts: Facts = {},
  ) {
    super(message);
    this.name = new.target.name;
    this.facts = addToJson({ ...facts });
  }

  /** @internal An Error's message is not among what JSON.stringify finds by itself. */
  toJSON(): object {
    return { ...this, message: this.message, cause: undefined };
  }

  /** @internal A process may hold both the ES and the CommonJS copy of these classes. */
  static [Symbol.hasInstance](value: unknown): boolean {
    return super[Symbol.hasInstance](value) || (Object.values(KINDS).includes(this) && brand(this.name) in Object(value));
  }
}

/** The caller's signal was aborted. The message says whether a write may have been applied. */
export class Cancelled extends SessionDbError {}

/** The request is wrong, whatever the store holds. */
export class InvalidArgument extends SessionDbError {}

/** No answer came in time. The message says whether a write may have been applied. */
export class DeadlineExceeded extends SessionDbError {}

/** Something that the request names does not exist. */
export class NotFound extends SessionDbError {}

/** The id or name is in use. */
export class AlreadyExists extends SessionDbError {}

/** The server does not allow this caller to make the request. */
export class PermissionDenied extends SessionDbError {}

/** The request passes a stated limit, or the disk is full. */
export class LimitExceeded extends SessionDbError {}

/** The store or the record is not in a state that allows the request. */
export class FailedPrecondition extends SessionDbError {}

/** Another writer came first. Read again, then retry. */
export class Conflict extends SessionDbError {}

/** The feed no longer reaches back to the cursor. */
export class OutOfRange extends SessionDbError {}

/** A fault in sessiondb itself. */
export class Internal extends SessionDbError {}

/** The server or the store cannot be reached at present. */
export class Unavailable extends SessionDbError {}

/** The store's files are damaged. */
export class DataLoss extends SessionDbError {}

/** The token is missing, unknown or revoked. */
export class Unauthenticated extends SessionDbError {}

// A minifier renames classes, but not keys.
const KINDS = {
  SessionDbError,
  Cancelled,
  InvalidArgument,
  DeadlineExceeded,
  NotFound,
  AlreadyExists,
  PermissionDenied,
  LimitExceeded,
  FailedPrecondition,
  Conflict,
  OutOfRange,
  Internal,
  Unavailable,
  DataLoss,
  Unauthenticated,
};
for (const [name, kind] of Object.entries(KINDS)) {
  Object.defineProperty(kind, "name", { value: name });
  // The first line of a stack takes its name from the prototype.
  Object.defineProperty(kind.prototype, "name", { value: name, writable: true, configurable: true });
  Object.defineProperty(kind.prototype, brand(name), { value: true });
}

function brand(name: string): symbol {
  return Symbol.for(`sessiondb.${name}`);
}

const BY_CODE: Record<number, typeof SessionDbError> = {
  [status.CANCELLED]: Cancelled,
  [status.INVALID_ARGUMENT]: InvalidArgument,
  [status.DEADLINE_EXCEEDED]: DeadlineExceeded,
  [status.NOT_FOUND]: NotFound,
  [status.ALREADY_EXISTS]: AlreadyExists,
  [status.PERMISSION_DENIED]: PermissionDenied,
  [status.RESOURCE_EXHAUSTED]: LimitExceeded,
  [status.FAILED_PRECONDITION]: FailedPrecondition,
  [status.ABORTED]: Conflict,
  [status.OUT_OF_RANGE]: OutOfRange,
  [status.INTERNAL]: Internal,
  [status.UNAVAILABLE]: Unavailable,
  [status.DATA_LOSS]: DataLoss,
  [status.UNAUTHENTICATED]: Unauthenticated,
};

export function forCode(code: number): typeof SessionDbError {
  return BY_CODE[code] ?? SessionDbError;
}

export function fromDetail(detail: ErrorDetail): SessionDbError {
  const facts = Object.entries(detail.facts).map(([name, fact]) => [name, fact.value.value ?? ""]);
  return new (forCode(detail.code))(detail.reason, detail.message, Object.fromEntries(facts));
}
