import type { Command } from "commander";
import { LIMITS } from "../../engine/candyland/config.ts";
import { type Accepted, formatProblems, type Overrides, readConfig } from "../../engine/candyland/reader/read.ts";
import { workProblem } from "../../engine/candyland/work.ts";
import { UsageError } from "./errors.ts";
import { fileName, readBytes } from "./files.ts";
import { repeatable } from "./flags.ts";

export interface LoadedConfig extends Accepted {
  /** What messages call the file. */
  readonly name: string;
}

const FLAGS = {
  seed: ["--seed <text>", "the seed, in place of the file's"],
  trials: ["--trials <number>", "the number of games, in place of the file's"],
} as const;

/** Adds `--set`, and those of `--seed` and `--trials` that are named. The parsed flags are then `Overrides`. */
export function addConfigFlags(command: Command, ...flags: (keyof typeof FLAGS)[]): Command {
  for (const flag of flags) command.option(FLAGS[flag][0], FLAGS[flag][1]);
  return command.option("--set <key=value>", "set an option, as in penalty=none; repeatable", repeatable);
}

/** Reads a config from a file, or from standard input for `-`. Its problems are a `UsageError`. */
export async function loadConfig(path: string, flags: Overrides = {}): Promise<LoadedConfig> {
  return acceptConfig(fileName(path), await readConfigBytes(path), flags);
}

export function acceptConfig(name: string, bytes: Uint8Array, flags: Overrides): LoadedConfig {
  const read = readConfig(bytes, flags);
  if ("problems" in read) throw new UsageError(formatProblems(name, read.problems));
  return { ...read, name };
}

/** For the commands that play every trial. It may take a short pilot run. */
export function refuseTooMuchWork({ name, config, trialsLine }: LoadedConfig): void {
  const message = workProblem(config);
  if (message) throw new UsageError(formatProblems(name, [{ line: trialsLine, message }]));
}

export function readConfigBytes(path: string): Promise<Uint8Array> {
  return readBytes(path, LIMITS.fileBytes);
}
