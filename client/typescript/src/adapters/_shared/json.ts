// A framework's records as JSON.
import { createHash } from "node:crypto";
import { InvalidArgument } from "../../index.js";
import { toJsonText } from "../../json.js";

/** Taken at once, so that what the caller changes while a write waits its turn is not stored. */
export function jsonTexts(records: readonly unknown[], field: string): string[] {
  if (!Array.isArray(records)) {
    const problem = `${field} is ${typeof records}. Give an array.`;
    throw new InvalidArgument("INVALID_FIELD", problem, { field });
  }
  return records.map((record, index) => {
    try {
      return toJsonText(record, true);
    } catch (cause) {
      const why = (cause as Error).message.split("\n")[0];
      const problem = `${field}[${index}] cannot be written as JSON: ${why}. Nothing was written.`;
      throw new InvalidArgument("INVALID_FIELD", problem, { field });
    }
  });
}

/** The same for equal JSON values, whatever the order of their keys. */
export function fingerprint(...values: unknown[]): string {
  const canonical = JSON.stringify(JSON.parse(toJsonText(values, true)), (_, value) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return createHash("sha256").update(canonical).digest("hex").slice(0, 32);
}
