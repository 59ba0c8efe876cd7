// The one rule for `--out`: a command replaces or deletes only a file that Parlor wrote there and that is unchanged.
// Each folder has a hidden list of the checksums of what Parlor wrote. Lines are only added to it, and before their
// files arrive, so commands can share a folder, and a run that is killed leaves no file that the next would refuse.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import { plain } from "../../engine/text/index.ts";
import { CommandError, causeOf, isOtherProcess, isSystemError, onInterrupt, UsageError } from "../system/index.ts";

export interface OutFlags {
  readonly out?: string;
  readonly force?: boolean;
}

export interface OutOptions extends OutFlags {
  /** The file that the command reads, which not even `force` replaces. */
  readonly input?: string;
}

export interface OutFolder {
  readonly path: string;
  /** Replaces the claimed files together, and deletes any that is left out. Gives the names of those written. */
  write(files: Record<string, string | Uint8Array | Iterable<Uint8Array>>): Promise<string[]>;
  /** Like `write`, for files that `fill` puts in an empty folder. If it throws, nothing changes. */
  fill(fill: (staging: string) => Promise<void>): Promise<string[]>;
}

const CHECKSUMS = ".parlor-checksums";
const STAGING = /^\.partial-(?:(\d+)-)?[a-z\d]{6}$/i;
const MAX_LISTED = 20;
const ownStagings = new Set<string>();

export function addOutFlags(command: Command, help: string): Command {
  return addForceFlag(command.option("--out <folder>", help));
}

export function addForceFlag(command: Command): Command {
  return command.option("--force", "let --out replace files that Parlor did not write, or that have changed since");
}

/**
 * Claims some names in a folder, which is made if need be. Call it before the long work: it throws a `UsageError` if
 * the folder cannot be written, or if a file of the user's is in the way.
 *
 * @example
 * const out = flags.out === undefined ? null : claimOut(flags.out, ["marks.csv"], flags);
 * await out?.write({ "marks.csv": await mark() });
 */
export function claimOut(path: string, names: readonly string[], options: OutOptions = {}): OutFolder {
  const check = (): void => refuseToReplace(filesInTheWay(path, names, options));
  try {
    fs.mkdirSync(path, { recursive: true });
    fs.accessSync(path, fs.constants.W_OK);
    check();
    removeAbandoned(path, names);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw unusable(path, error.code === "ENOENT" ? "no folder can be made with this name" : causeOf(error));
  }
  const fill: OutFolder["fill"] = (fillStaging) =>
    withStaging(path, async (staging) => {
      await fillStaging(staging);
      // The user may have saved a file during the work. From here on nothing yields, so no signal's handler can run.
      check();
      return moveIn(staging, path, names);
    });
  const write: OutFolder["write"] = (files) =>
    fill(async (staging) => {
      for (const [name, content] of Object.entries(files)) await writeFile(join(staging, name), content);
    });
  return { path, fill, write };
}

/** The paths of the user's files among `names`. It changes nothing, and throws for what `force` cannot replace. */
export function filesInTheWay(folder: string, names: readonly string[], { force, input }: OutOptions): string[] {
  let nearest = folder;
  while (!fs.existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  if (!fs.statSync(nearest).isDirectory()) throw unusable(nearest, "this is a file, not a folder");
  return names.flatMap((name) => {
    const path = join(folder, name);
    const entry = fs.existsSync(folder) ? fs.lstatSync(path, { throwIfNoEntry: false }) : undefined;
    if (entry?.isDirectory()) throw unusable(path, "this is a folder, not a file");
    if (entry && input && isSameFile(input, path)) throw unusable(path, "this is the config itself");
    return entry && !force && !isParlorsOwn(folder, name) ? path : [];
  });
}

export function refuseToReplace(paths: readonly string[]): void {
  if (paths.length === 0) return;
  const lines = [
    "Nothing was written. These files are in the way, and Parlor has no record of writing them as they are:",
    ...paths.slice(0, MAX_LISTED).map((path) => `  ${plain(path)}`),
    ...(paths.length > MAX_LISTED ? [`  and ${paths.length - MAX_LISTED} more`] : []),
    "Move them, choose another --out, or add --force to replace or delete them.",
  ];
  throw new UsageError(lines.join("\n"));
}

export function unusable(path: string, cause: string): UsageError {
  return new UsageError(plain(`${path}: ${cause}. Choose another --out.`));
}

/** Whether Parlor wrote this file here, and it has not changed since. A link never counts. */
export function isParlorsOwn(folder: string, name: string): boolean {
  const recorded = checksumsIn(folder);
  if (!recorded.includes(`  ${name}\n`) || !fs.lstatSync(join(folder, name)).isFile()) return false;
  return recorded.includes(checksumLine(folder, name));
}

/** Whether both paths exist and lead to one file, once links are followed. */
export function isSameFile(one: string, other: string): boolean {
  const [first, second] = [one, other].map((path) =>
    fs.existsSync(path) ? fs.statSync(path, { bigint: true }) : null,
  );
  return !!first && first.ino === second?.ino && first.dev === second.dev;
}

function checksumsIn(folder: string): string {
  const path = join(folder, CHECKSUMS);
  return fs.existsSync(path) ? fs.readFileSync(path, "utf8") : "";
}

function checksumLine(folder: string, name: string): string {
  const [hash, chunk, file] = [createHash("sha256"), Buffer.allocUnsafe(1 << 18), fs.openSync(join(folder, name), "r")];
  for (let size = fs.readSync(file, chunk); size > 0; size = fs.readSync(file, chunk)) {
    hash.update(chunk.subarray(0, size));
  }
  fs.closeSync(file);
  return `${hash.digest("hex")}  ${name}\n`;
}

/** The files arrive in the order of `names`, so the last one shows that the rest are there. */
function moveIn(staging: string, folder: string, names: readonly string[]): string[] {
  const written = names.filter((name) => fs.existsSync(join(staging, name)));
  const recorded = checksumsIn(folder);
  const lines = written.map((name) => checksumLine(staging, name)).filter((line) => !recorded.includes(line));
  fs.appendFileSync(join(folder, CHECKSUMS), lines.join(""));
  for (const name of names) if (!written.includes(name)) fs.rmSync(join(folder, name), { force: true });
  for (const name of written) fs.renameSync(join(staging, name), join(folder, name));
  return written;
}

/** New files wait in a folder of their own, so neither Ctrl-C nor a full disk leaves them beside old ones. */
async function withStaging<Result>(folder: string, work: (staging: string) => Promise<Result>): Promise<Result> {
  let staging = "";
  const cleanUp = (): void => {
    if (ownStagings.delete(staging)) fs.rmSync(staging, { recursive: true, force: true, maxRetries: 3 });
  };
  const callOff = onInterrupt(cleanUp);
  try {
    staging = fs.mkdtempSync(join(folder, `.partial-${process.pid}-`));
    ownStagings.add(staging);
    return await work(staging);
  } catch (error) {
    throw isSystemError(error) ? new CommandError(plain(`Could not write to ${folder}: ${causeOf(error)}.`)) : error;
  } finally {
    cleanUp();
    callOff();
  }
}

/** Removes what killed runs left. A folder that names no process is Parlor's only if it holds nothing but `names`. */
function removeAbandoned(folder: string, names: readonly string[]): void {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const [match, pid] = STAGING.exec(entry.name) ?? [];
    const path = join(folder, entry.name);
    if (!match || !entry.isDirectory() || ownStagings.has(path)) continue;
    const isAbandoned = pid ? !isOtherProcess(Number(pid)) : fs.readdirSync(path).every((name) => names.includes(name));
    if (isAbandoned) fs.rmSync(path, { recursive: true, force: true });
  }
}
