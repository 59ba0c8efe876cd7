// Runs a shell script on some files, confined, and a student's program under terminal.c.
import { readFileSync } from "node:fs";
import type { Duplex } from "node:stream";
import stripAnsi from "strip-ansi";
import type { Evidence } from "../../engine/grade/index.ts";
import { decodeText, sha256Hex } from "../../engine/text/index.ts";
import { CommandError, packagePath } from "../system/index.ts";
import { tarOf } from "./archives.ts";
import { confine, type Ending, type Program } from "./confine/index.ts";

export interface Workspace {
  readonly sandbox: string | null;
  /** Tar files, which are unpacked into the folder where a script starts. */
  readonly archives: readonly Uint8Array[];
}

/** `output` has a character for each byte. `returned` is what the script wrote to descriptor 4. */
type Ran = Ending & { readonly output: string; readonly returned: Buffer };

/** `reply` hears the output as it comes, and gives what to type, or null to stop the script. */
export async function runScript(
  { sandbox, archives }: Workspace,
  [script, ...args]: readonly string[],
  limits: Program["limits"],
  reply = (_output: string): string | null => "",
): Promise<Ran> {
  const command = ["sh", "-c", `tar -xif - <&3 || exit\n${script}`, "sh", ...args] as const;
  const pipes = ["pipe", "pipe", "ignore", "pipe", "pipe"] as const;
  const { stdio, ended, stop } = confine({ command, stdio: pipes, limits }, sandbox);
  let output = "";
  const returned: Buffer[] = [];
  stdio[1]?.setEncoding("latin1").on("data", (chunk: string) => {
    output += chunk;
    const typed = reply(chunk);
    if (typed === null) stop();
    else if (typed) stdio[0]?.write(typed);
  });
  stdio[4]?.on("data", (chunk) => returned.push(chunk));
  (stdio[3] as Duplex).end(Buffer.concat(archives));
  return { ...(await ended), output, returned: Buffer.concat(returned) };
}

/** What terminal.c prints when a program waits for input. */
export const WAITS = "\x1c";
/** Starts the script's arguments at the time in `$clock`. A sanitizer would object to not being loaded first. */
export const START = `PARLOR_CLOCK=$clock LD_PRELOAD="$HOME/terminal.so" PYTHONUNBUFFERED=1 TERM=dumb \\
  ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0:abort_on_error=1 "$@" 2>&1 4>&-`;

/** terminal.c, compiled, in a tar file. */
export async function compileTerminal(sandbox: string | null): Promise<Uint8Array> {
  const archives = [await tarOf([["terminal.c", readFileSync(packagePath("lib", "grade", "terminal.c"))]])];
  const script = `exec 2>&1; make --version >/dev/null &&
    cc -shared -fPIC -Wl,-z,initfirst -o terminal.so terminal.c -ldl && tar -cf - terminal.so >&4`;
  const { code, output, returned } = await runScript({ sandbox, archives }, [script], {});
  if (code === 0) return returned;
  throw new CommandError(`Grading needs Linux with make and a C compiler (apt install build-essential).\n${output}`);
}

/** A time that depends on `label` alone. Times are years apart, since some generators start alike from close seeds. */
export function clockFor(label: string): number {
  return 1e9 + (Number.parseInt(sha256Hex(label).slice(0, 8), 16) % 1e9);
}

/** A few lines of some output, around the one at `line`, from 1, or else the last. */
export function quote(run: string, output: string, at?: number): Evidence {
  const all = output.trim() ? output.trimEnd().split("\n") : [];
  const [line, first] = at ? [at, Math.max(1, at - 3)] : [all.length, Math.max(1, all.length - 11)];
  const shown = (text: string): string => stripAnsi(decodeText(Buffer.from(text.slice(0, 200), "latin1")));
  const lines = all.slice(first - 1, first + 11).map((text) => shown(text).replace(/[\t\r]/g, " "));
  return { run, line, excerpt: { first, lines }, scene: null };
}
