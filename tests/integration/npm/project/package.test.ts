import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { client } from "./support.js";

test("the client is the installed one, and reaches the sidecar", async () => {
  const entry = createRequire(import.meta.url).resolve("sessiondb");

  const session = await client().createSession({ title: "Packed" });

  expect(entry).toContain(join(process.cwd(), "node_modules", "sessiondb"));
  expect(session.title).toBe("Packed");
});
