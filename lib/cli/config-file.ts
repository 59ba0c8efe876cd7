import { basename, dirname, join } from "node:path";
import type { Command } from "commander";
import { type Accepted, type Changes, formatProblems, readWithChanges } from "../../engine/candyland/config/index.ts";
import { type Config, LIMITS } from "../../engine/candyland/rules/index.ts";
import { workProblem } from "../../engine/candyland/sim/index.ts";
import { plain, shellWord } from "../../engine/text/index.ts";
import { UsageError } from "../system/index.ts";
import { fileName, readBytes, textIfAny } from "./files.ts";
import { repeatable } from "./flags.ts";

export interface LoadedConfig extends Accepted {
  /** What messages call the file. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** Adds `--set`, `--move`, and those of `--seed` and `--trials` that are named. The parsed flags are then `Changes`. */
export function addConfigFlags(command: Command, ...flags: ("seed" | "trials")[]): Command {
  if (flags.includes("seed")) command.option("--seed <text>", "the seed, in place of the file's");
  if (flags.includes("trials")) command.option("--trials <number>", "the number of games, in place of the file's");
  return command
    .option("--set <key=value>", "set an option, as in penalty=none; repeatable", repeatable)
    .option(
      "--move <name=space>",
      "move a landmark, as in Plumpy=12, or a shortcut's NAME.exit; repeatable",
      repeatable,
    );
}

/** Reads a config from a file, or from standard input for `-`, and shows its notes. Its problems are a `UsageError`. */
export async function loadConfig(path: string, flags: Changes = {}): Promise<LoadedConfig> {
  const loaded = await readConfigFile(path, flags);
  showNotes(loaded.name, loaded.notes);
  return loaded;
}

/** For the commands that play every trial. It may take a short pilot run, and leaves the notes for the caller to show. */
export async function readPlayable(path: string, flags: Changes = {}): Promise<LoadedConfig> {
  const loaded = await readConfigFile(path, flags);
  const message = workProblem(loaded.config);
  if (message) throw new UsageError(formatProblems(loaded.name, [{ line: loaded.trialsLine, message }]));
  return { ...loaded, notes: [...loaded.notes, ...(await savedSeedNotes(path, loaded.config))] };
}

async function readConfigFile(path: string, flags: Changes): Promise<LoadedConfig> {
  const [name, bytes] = [fileName(path), await readBytes(path, LIMITS.fileBytes)];
  const read = readWithChanges(bytes, flags);
  if ("problems" in read) throw new UsageError(formatProblems(name, read.problems));
  return { ...read, name, bytes };
}

/** Notes go to standard error, so that they never mix with results. */
export function showNotes(name: string, notes: readonly string[]): void {
  for (const note of notes) console.error(plain(`${name}: note: ${note}`));
}

/** A job's `config.txt` is kept as it was sent, so the seed that was picked for it is only in the results beside it. */
export async function savedSeedNotes(path: string, { seed }: Config): Promise<string[]> {
  if (seed !== null || basename(path) !== "config.txt") return [];
  // The seed stands near the top of `stats.json`, which may be large.
  const [, saved] =
    /"seed": *("(?:[^"\\\p{Cc}]|\\["\\])+")/u.exec(await textIfAny(join(dirname(path), "stats.json"))) ?? [];
  const note = "It names no seed, so it plays other games than the results beside it. To repeat those, add --seed";
  return saved ? [`${note} ${shellWord(JSON.parse(saved))}`] : [];
}
