import { createRequire } from "node:module";
import requireGrpc from "./require-grpc.cjs";

/** grpc-js requires Node's own modules as it loads, and an ESM bundle has no `require` for that. */
function load(): unknown {
  if ("require" in globalThis) return requireGrpc();
  Reflect.set(globalThis, "require", createRequire(process.execPath));
  try {
    return requireGrpc();
  } finally {
    Reflect.deleteProperty(globalThis, "require");
  }
}

export const grpc = load() as typeof import("@grpc/grpc-js");
export const { status } = grpc;
