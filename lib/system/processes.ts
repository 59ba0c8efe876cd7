import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { isSystemError } from "./errors.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const tasks = new Set<() => void>();

/** Runs `task` if a signal such as Ctrl-C comes, and then lets the signal end the process. Gives the way to call it off. */
export function onInterrupt(task: () => void): () => void {
  if (tasks.size === 0) for (const signal of SIGNALS) process.on(signal, endBy);
  tasks.add(task);
  return () => {
    tasks.delete(task);
    if (tasks.size === 0) for (const signal of SIGNALS) process.off(signal, endBy);
  };
}

function endBy(signal: NodeJS.Signals): void {
  for (const task of tasks) task();
  process.off(signal, endBy).kill(process.pid, signal);
}

/** Whether some other process has this id. This one does not count, since in a container each run may have the same. */
export function isOtherProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return isSystemError(error) && error.code === "EPERM";
  }
}

/** Where a command keeps what its next run needs in order to go on. */
export function stateFolder(name: string): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "parlor", name);
}

/** Asks on standard error until a line, trimmed, has this form. Gives `null` if the input ends first. */
export async function ask(
  prompt: string,
  form = /^/,
  input: NodeJS.ReadStream = process.stdin,
): Promise<string | null> {
  const lines = createInterface({ input, terminal: false });
  process.stderr.write(prompt);
  for await (const line of lines) {
    if (form.test(line.trim())) {
      lines.close();
      return line.trim();
    }
    process.stderr.write(prompt);
  }
  return null;
}
