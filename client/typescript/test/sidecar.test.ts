import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, startSidecar } from "sessiondb";

const socketOf = (target: string) => target.replace("unix:", "");

test("a sidecar is private, and keeps only a store that was named", async (t) => {
  const path = mkdtempSync(join(tmpdir(), "kept"));
  t.after(() => rmSync(path, { recursive: true }));
  const backupsOfAnother = (process.env.SESSIONDB_BACKUP_TO = join(path, "..", `backups-${process.pid}`));
  const [scratch, named] = await Promise.all([startSidecar(), startSidecar({ path })]);
  delete process.env.SESSIONDB_BACKUP_TO;
  using db = connect(scratch.target);
  await db.createSession();
  assert.equal(statSync(dirname(socketOf(scratch.target))).mode & 0o777, 0o700);

  await Promise.all([scratch.stop(), scratch.stop(), named[Symbol.asyncDispose]()]);

  const paths = [scratch.path, dirname(socketOf(named.target)), join(path, "FORMAT"), backupsOfAnother];
  assert.deepEqual(paths.map(existsSync), [false, false, true, false]);
});

test("a sidecar ends with its parent, however that ends", async (t) => {
  const endings = ["", "process.kill(process.pid, 'SIGKILL')"].map(async (ending) => {
    // The shell says when the server has ended, in a file that outlives the parent.
    const folder = mkdtempSync(join(tmpdir(), "parent"));
    t.after(() => rmSync(folder, { recursive: true }));
    const command = ["sh", "-c", `sessiondb "$@"; touch ${folder}/ended`, "sh"];
    const program = `require("sessiondb").startSidecar(${JSON.stringify({ command })}).then(({ path }) => {
      require("fs").writeSync(1, path); ${ending} })`;
    const parent = spawn(process.execPath, ["-e", program], { env: { ...process.env, TMPDIR: folder } });
    const [[path]] = await Promise.all([once(parent.stdout, "data"), once(parent, "exit")]);

    while (!existsSync(join(folder, "ended"))) await sleep(20, undefined, { signal: t.signal });
    return existsSync(path);
  });

  assert.deepEqual(await Promise.all(endings), [false, true]);
});

test("a sidecar that ends by itself gives a warning with its last words", async (t) => {
  const script = "console.log('Serving on unix:a'); console.error('Out of memory'); process.exitCode = 3";
  const alive = setInterval(() => {}, 1000);
  t.after(() => clearInterval(alive));
  const warned = new Promise<string>((resolve) => t.mock.method(process, "emitWarning", resolve));

  await using _ = await startSidecar({ command: [process.execPath, "-e", script] });

  assert.match(await warned, /status 3.*Out of memory/);
});

test("a sidecar that cannot start says why", async () => {
  const silent = { command: [process.execPath, "-e", "setInterval(() => {}, 1000)"], timeoutSeconds: 0.2 };

  await assert.rejects(startSidecar({ command: "./no-such-program" }), { reason: "SIDECAR_NOT_FOUND" });
  await assert.rejects(startSidecar({ args: ["--colour"] }), { reason: "SIDECAR_FAILED", message: /--colour/ });
  await assert.rejects(startSidecar(silent), { name: "DeadlineExceeded", reason: "SIDECAR_FAILED" });
  for (const options of [{ folder: "./state" }, "./state", { path: "" }, { path: null }, { timeoutSeconds: 0 }]) {
    await assert.rejects(startSidecar(options as never), { reason: "INVALID_FIELD" });
  }
});
