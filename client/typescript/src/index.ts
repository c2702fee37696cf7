export type { BatchOptions, Step } from "./batch.js";
export { type Client, connect } from "./client.js";
export {
  AlreadyExists,
  Cancelled,
  Conflict,
  DataLoss,
  DeadlineExceeded,
  FailedPrecondition,
  Internal,
  InvalidArgument,
  LimitExceeded,
  NotFound,
  OutOfRange,
  PermissionDenied,
  SessionDbError,
  Unauthenticated,
  Unavailable,
} from "./errors.js";
export type * from "./gen/inputs.js";
export { step } from "./gen/operations.js";
export type { ModelRequest } from "./items.js";
export type { Listing } from "./listing.js";
export type { CallOptions } from "./options.js";
export type { ConnectOptions, TlsOptions } from "./settings.js";
export { type Sidecar, type SidecarOptions, startSidecar } from "./sidecar.js";
export type { RunOnceOptions } from "./steps.js";
export type { Stream, Watch } from "./watch.js";
