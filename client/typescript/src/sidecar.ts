/// <reference lib="esnext.disposable" preserve="true" />
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { DeadlineExceeded, FailedPrecondition, InvalidArgument } from "./errors.js";
import { MAX_TIMEOUT_SECONDS } from "./settings.js";

const OPTIONS = ["path", "command", "args", "env", "timeoutSeconds"];
const BANNER = "Serving on ";
const LOG_KEPT = 4000;

export interface SidecarOptions {
  /** The store's folder, or a PostgreSQL URL. By default a new store, which `stop` removes. */
  path?: string | undefined;
  /** The program, or the program and its first arguments. By default the `sessiondb` on PATH. */
  command?: string | readonly string[] | undefined;
  /** More arguments for `sessiondb serve`, such as `["--hooks", "guards.py"]`. */
  args?: readonly string[] | undefined;
  /** Variables to add to this process's own, of which those that begin with SESSIONDB_ are not passed on. */
  env?: Readonly<Record<string, string | undefined>> | undefined;
  /** How long to wait for it to start, and to stop before it is killed. By default 60. */
  timeoutSeconds?: number | undefined;
}

export interface Sidecar extends AsyncDisposable {
  /** What to give `connect`. */
  readonly target: string;
  /** Where the store is. */
  readonly path: string;
  /** Lets the calls in progress finish, and resolves when the server has ended. */
  stop(): Promise<void>;
}

/** The scratch folders of the sidecars that have not been stopped. */
const folders = new Set<string>();

/**
 * Starts a server on a socket that only this user can reach, and resolves once it is serving.
 * It does not keep this process alive, and it ends with this process, even one that is killed.
 */
export async function startSidecar(options: SidecarOptions = {}): Promise<Sidecar> {
  checkOptions(options);
  const { command = "sessiondb", args = [], env, timeoutSeconds = 60 } = options;
  const [program = "", ...first] = [command].flat();
  const folder = makeFolder();
  const { path = join(folder, "store") } = options;
  const serve = ["serve", "--listen", `unix:${join(folder, "s.sock")}`, "--exit-with-stdin", ...args];
  // Such as SESSIONDB_BACKUP_TO, they are meant for another store.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("SESSIONDB_"));
  const child = spawn(program, [...first, ...serve], {
    // An argument would show a database's password to every user of the machine.
    env: { ...Object.fromEntries(inherited), ...env, SESSIONDB_DB: path },
    // Or Ctrl-C would stop the server while this process still has last writes to make.
    detached: true,
  });

  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (log = (log + text).slice(-LOG_KEPT)));
  child.stdin.on("error", () => {}); // It has ended already.
  let spawnError: Error | undefined;
  child.on("error", (error) => (spawnError = error));
  const ended = new Promise<void>((resolve) => child.on("close", () => resolve()));

  /** Its timer is also what keeps this process alive meanwhile. */
  async function inTime<Result>(awaited: Promise<Result>): Promise<Result | "late"> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<"late">((resolve) => (timer = setTimeout(resolve, timeoutSeconds * 1000, "late")));
    return Promise.race([awaited, late]).finally(() => clearTimeout(timer));
  }
  async function kill(): Promise<void> {
    try {
      process.kill(-child.pid!, "SIGKILL"); // The group, as the command may be a launcher such as uvx.
    } catch {} // It has just ended.
    await inTime(ended);
  }
  let isStopping = false;
  async function stop(): Promise<void> {
    isStopping = true;
    child.stdin.end();
    if ((await inTime(ended)) === "late") await kill();
    removeFolder(folder);
  }

  const banner = new Promise<string>((resolve) => {
    createInterface(child.stdout).on("line", (line) => line.startsWith(BANNER) && resolve(line.slice(BANNER.length)));
  });
  const target = await inTime(Promise.race([banner, ended]));
  if (target && target !== "late") {
    for (const handle of [child, ...(child.stdio as unknown as Socket[])]) handle.unref();
    // Calls will say only that the server cannot be reached.
    child.on("close", (code, signal) => {
      const problem = `The sidecar has ended (${signal ?? `status ${code}`}). It last said: ${log.trim()}`;
      if (!isStopping) process.emitWarning(problem, { type: "SessionDbWarning", code: "SESSIONDB_SIDECAR_ENDED" });
    });
    return { target, path, stop, [Symbol.asyncDispose]: stop };
  }

  if (target === "late") await kill();
  removeFolder(folder);
  if (spawnError) {
    const problem = `Cannot run '${program}' (${spawnError.message}). Install the Python package, or give its path as command.`;
    throw new FailedPrecondition("SIDECAR_NOT_FOUND", problem);
  }
  const said = log.trim() ? `It said: ${log.trim()}` : "It said nothing. Check that the command is sessiondb.";
  if (target !== "late") throw new FailedPrecondition("SIDECAR_FAILED", `The sidecar ended before it served. ${said}`);
  throw new DeadlineExceeded("SIDECAR_FAILED", `The sidecar did not serve within ${timeoutSeconds} s. ${said}`);
}

// A misspelt or empty `path` must not give a store that is then removed.
function checkOptions(options: SidecarOptions): void {
  const refuse = (problem: string) => new InvalidArgument("INVALID_FIELD", problem);
  if (typeof options !== "object" || options === null) throw refuse("startSidecar takes options, as in { path }.");
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown !== undefined) throw refuse(`startSidecar has no option '${unknown}'. Choose from: ${OPTIONS.join(", ")}.`);
  const { path = ".", command = "sessiondb", args = [], timeoutSeconds = 1 } = options;
  if (typeof path !== "string" || !path) throw refuse("path is not a folder's name. Leave it out for a temporary store.");
  if (![command].flat()[0]) throw refuse("command is empty. Leave it out for the sessiondb on PATH.");
  if (!Array.isArray(args)) throw refuse("args has the wrong type. Give an array of text.");
  if (!(timeoutSeconds > 0 && timeoutSeconds <= MAX_TIMEOUT_SECONDS)) {
    throw refuse(`timeoutSeconds is ${timeoutSeconds}. Give more than 0, up to a day.`);
  }
}

function makeFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "sessiondb-"));
  if (folders.size === 0) process.on("exit", removeFolders);
  folders.add(folder);
  return folder;
}

function removeFolder(folder: string): void {
  folders.delete(folder);
  if (folders.size === 0) process.off("exit", removeFolders);
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

function removeFolders(): void {
  for (const folder of folders) removeFolder(folder);
}
