import { InvalidArgument } from "./errors.js";
import { isRecord } from "./inputs.js";

export interface CallOptions {
  /** Aborting it fails the call with Cancelled, and ends a watch. */
  signal?: AbortSignal | undefined;
  /** Makes this one call in another namespace than the client's. */
  namespace?: string | undefined;
  /** A write that repeats it within an hour gives the first response, and writes nothing. A read ignores it. */
  requestId?: string | undefined;
}

export const CALL_OPTIONS = ["signal", "namespace", "requestId"] as const;

const warnings = new Set<string>();

/** The known options among those given. The others get a warning, since programs that pass them have always run. */
export function readOptions<Options extends object>(
  given: Options | undefined,
  known: readonly (keyof Options & string)[],
  taker: string,
): Options {
  const options = {} as Options;
  if (given === undefined || given === null) return options;
  const choices = known.length > 0 ? `Choose from: ${known.join(", ")}.` : "It takes none.";
  if (!isRecord(given)) warn(`${taker} ignores options that are not a plain object. ${choices}`);
  else {
    for (const name of Object.keys(given)) {
      const isKnown = (known as readonly string[]).includes(name);
      if (!isKnown && given[name] !== undefined) warn(`${taker} ignores the option '${name}'. ${choices}`);
    }
  }
  for (const name of known) options[name] = given[name];
  return options;
}

export function checkNamespace(namespace: unknown): string {
  if (typeof namespace === "string" && /^[A-Za-z0-9_.-]{1,64}$/.test(namespace)) return namespace;
  const shown = typeof namespace === "string" ? JSON.stringify(namespace.slice(0, 80)) : "What is not text";
  throw new InvalidArgument(
    "INVALID_NAMESPACE",
    `${shown} cannot be a namespace. Use 1 to 64 ASCII letters, digits, '_', '.' or '-'.`,
  );
}

function warn(message: string): void {
  if (warnings.has(message)) return;
  warnings.add(message);
  process.emitWarning(message, { type: "SessionDbWarning", code: "SESSIONDB_UNKNOWN_OPTION" });
}
