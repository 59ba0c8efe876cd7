import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { chmodSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { asSecondUser, IS_ROOT, interpreterOf, SYSTEM_PATH, sandboxArguments } from "./bubblewrap.ts";

/** Seconds and bytes. `cpu` is for each process, and the others are for a program with all its children. */
export const LIMITS = { time: 60, cpu: 3600, memory: 2 ** 30, processes: 64, output: 2 ** 27, disk: 2 ** 27 };
type Limit = keyof typeof LIMITS;

export interface Program {
  readonly command: readonly [string, ...string[]];
  /** Where it runs, which it can read and not write. Without one, it runs in an empty folder that it can write. */
  readonly folder?: string;
  /** Other files and folders that it can read, by absolute path. */
  readonly read?: readonly string[];
  /** What it cannot read, although it lies in those folders. */
  readonly hidden?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly stdio: readonly ("pipe" | "ignore" | number)[];
  /** `quiet` is the seconds for which it may print nothing. Unlike `time`, a busy machine hardly affects that. */
  readonly limits?: Partial<typeof LIMITS> & { readonly quiet?: number };
}

export interface Ending {
  readonly code: number | null;
  readonly signal: string | null;
  /** The limit at which it was stopped. */
  readonly limit: Limit | null;
}

/** `ended` settles when the program and its children have gone and its output has been read. */
type Confined = Pick<ChildProcess, "stdio"> & { readonly ended: Promise<Ending>; stop(): void };

const WATCH_MS = 50;
/** How long the pipes stay open for a child that has left an unconfined program's process group. */
const GRACE_MS = 1000;

/**
 * Starts a program in the sandbox from `findSandbox`, or with null in none. It ends when this process does, however
 * that happens. Listen to its output at once, and keep this thread free while it runs: a timer watches its memory.
 *
 * @example
 * const { stdio, ended } = confine({ command: [bot], folder, stdio: ["ignore", "pipe", "ignore"] }, findSandbox());
 */
export function confine(program: Program, sandbox: string | null): Confined {
  const limits = { ...LIMITS, ...program.limits };
  const scratch = sandbox || program.folder ? null : mkdtempSync(join(tmpdir(), "parlor-run-"));
  if (scratch && IS_ROOT) chmodSync(scratch, 0o777);
  const [[first = "", ...args], env] = commandLine(program, sandbox, scratch);
  const cwd = sandbox ? "/" : (scratch ?? program.folder);
  const stdio: StdioOptions = [...program.stdio, sandbox ? "ignore" : "pipe"];
  const child = spawn(first, args, { cwd, env, stdio, detached: true });

  let [limit, printed, quietMs] = [null as Limit | null, 0, 0];
  const stop = (reached: Limit | null = null): void => {
    limit ??= reached;
    const isAlive = child.pid !== undefined && child.exitCode === null && child.signalCode === null;
    if (isAlive) for (const { pid } of familyOf(child.pid, limits.processes)) kill(-pid, pid);
  };
  // Whatever arrived while this thread was busy is read before the time is called.
  const timer = setTimeout(() => setImmediate(stop, "time"), 1000 * limits.time);
  const watch = setInterval(() => {
    const family = familyOf(child.pid ?? 0, limits.processes);
    quietMs += WATCH_MS;
    if (limits.quiet && quietMs > 1000 * limits.quiet) stop("time");
    else if (family.length > limits.processes) stop("processes");
    else if (family.reduce((sum, { memory }) => sum + memory, 0) > limits.memory) stop("memory");
  }, WATCH_MS);
  for (const stream of child.stdio) {
    // A program may end without reading its input.
    stream?.on("error", () => {});
    stream?.on("data", (chunk: Buffer | string) => {
      [printed, quietMs] = [printed + chunk.length, 0];
      if (printed > limits.output) stop("output");
    });
  }
  child.on("exit", () => {
    clearTimeout(timer);
    if (sandbox) return;
    kill(-(child.pid as number));
    setTimeout(() => setImmediate(() => child.stdio.map((stream) => stream?.destroy())), GRACE_MS).unref();
  });

  const ended = new Promise<Ending>((resolve, reject) => {
    child.on("error", reject).on("close", (code, signal) => {
      const ending = endingOf(signal ? 128 + constants.signals[signal] : (code ?? 0));
      resolve({ ...ending, limit: limit ?? ending.limit });
    });
  }).finally(async () => {
    clearTimeout(timer);
    clearInterval(watch);
    if (scratch) await rm(scratch, { recursive: true, force: true }).catch(() => {});
  });
  return { stdio: child.stdio, ended, stop: () => stop() };
}

/** From an exit status as a shell or bubblewrap gives it, where a signal is 128 and its number. */
export function endingOf(status: number): Ending {
  const signal = Object.entries(constants.signals).find(([, number]) => status === 128 + number)?.[0] ?? null;
  const limit = signal === "SIGXCPU" ? "cpu" : signal === "SIGXFSZ" ? "disk" : null;
  return { code: signal ? null : status, signal, limit };
}

const STOPPED: Record<Limit, string> = {
  time: "it was still waiting when its time ran out",
  cpu: "it was still computing when its time ran out",
  memory: `it used more than ${LIMITS.memory / 2 ** 30} GB of memory`,
  processes: `it started more than ${LIMITS.processes} processes`,
  output: "it kept on printing",
  disk: `it wrote more than ${LIMITS.disk / 2 ** 20} MB to disk`,
};

/** Why a program did not end well, or null if it did. An exit code alone proves nothing: a `void main` leaves any. */
export function failureOf({ code, signal, limit }: Ending, output = ""): string | null {
  if (limit) return `It was stopped: ${STOPPED[limit]}.`;
  if (signal) return `It crashed, with the signal ${signal}.`;
  return code !== 0 && /^(Traceback|Exception in)/m.test(output) ? "It crashed, with an uncaught exception." : null;
}

function commandLine(program: Program, sandbox: string | null, scratch: string | null): [string[], NodeJS.ProcessEnv] {
  const { command, folder, read = [], hidden, env, stdio } = program;
  const limits = { ...LIMITS, ...program.limits };
  const interpreter = interpreterOf(command[0]);
  const home = scratch ?? "/tmp";
  const bare = { PATH: [...interpreter.path, ...SYSTEM_PATH].join(":"), HOME: home, TMPDIR: home, LANG: "C.UTF-8" };
  // With no sandbox, a program that runs in its own folder may need anything of the user's.
  const isApart = sandbox !== null || scratch !== null;
  const limited = [
    ...(IS_ROOT && isApart ? asSecondUser() : []),
    // Memory is watched instead: sanitizers, Java and WebAssembly reserve far more than they use.
    ...["prlimit", "--core=0", `--cpu=${limits.cpu}:${limits.cpu + 1}`, `--fsize=${limits.disk}`],
    // This counts threads too. Outside a sandbox it would count all of the user's own.
    ...(sandbox || (IS_ROOT && isApart) ? [`--nproc=${4 * limits.processes}`] : []),
  ];
  const readable = [...interpreter.folders, ...read, ...(folder ? [folder] : [])];
  // The extra pipe closes when this process ends, even by SIGKILL, and the whole process group is then killed.
  const tether = `( (read _ <&${stdio.length}; kill -9 0) & ) >/dev/null 2>&1; exec "$@" ${stdio.length}<&-`;
  const outer = sandbox
    ? [sandbox, ...sandboxArguments(readable, limits.disk, hidden), "--chdir", folder ?? home]
    : ["/bin/sh", "-c", tether, "sh"];
  const words = [...(process.platform === "win32" ? [] : outer), ...(process.platform === "linux" ? limited : [])];
  return [[...words, ...command], { ...(isApart ? bare : process.env), ...env }];
}

/** A process and its descendants, up to just over `max` of them. Only Linux lists them. */
function familyOf(root: number, max: number): { pid: number; memory: number }[] {
  const family = [{ pid: root, memory: 0 }];
  for (const member of family) {
    if (family.length > max) break;
    try {
      const status = readFileSync(`/proc/${member.pid}/status`, "utf8");
      for (const [, kb] of status.matchAll(/(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/g)) member.memory += 1024 * Number(kb);
      for (const task of readdirSync(`/proc/${member.pid}/task`)) {
        const children = readFileSync(`/proc/${member.pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [];
        family.push(...children.map((pid) => ({ pid: Number(pid), memory: 0 })));
      }
    } catch {
      // It has just ended.
    }
  }
  return family;
}

function kill(...targets: number[]): void {
  for (const target of targets) {
    try {
      process.kill(target, "SIGKILL");
    } catch {
      // It has already ended, or leads no group.
    }
  }
}
