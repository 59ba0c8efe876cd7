import { basename, join } from "node:path";
import type { Command } from "commander";
import { type Changes, printConfig } from "../../../engine/candyland/config/index.ts";
import type { Run } from "../../../engine/candyland/rules/index.ts";
import { logEnding, makeStats, statsJson, summaryText, type Tally } from "../../../engine/candyland/sim/index.ts";
import { counted, plain } from "../../../engine/text/index.ts";
import { randomSeed } from "../../../functions/secrets/index.ts";
import { ask, UsageError } from "../../system/index.ts";
import { addConfigFlags, readPlayable, showNotes } from "../config-file.ts";
import { fileName } from "../files.ts";
import { threadsOption } from "../flags.ts";
import { addOutFlags, claimOut, isSameFile, type OutFlags } from "../out-folder.ts";
import { printGames } from "../print-games.ts";
import { withProgress } from "../progress.ts";
import { tallyOnThreads } from "../threads.ts";

interface Flags extends Changes, OutFlags {
  readonly threads?: number;
  readonly json?: boolean;
}

export function define(command: Command): void {
  addConfigFlags(command, "seed", "trials")
    .description("play a Candyland config here, and print its log")
    .argument("[file]", "the config; - for standard input; asked for if left out")
    .addOption(threadsOption())
    .option("--json", "print only the statistics, as JSON");
  addOutFlags(command, "write a job's files there, and print only the summary").action(simulate);
}

async function simulate(given: string | undefined, flags: Flags): Promise<void> {
  // A file dragged into a terminal arrives in quotes.
  const path = given ?? (await ask("Config file: ", /./))?.replace(/^(["'])(.*)\1$/, "$2");
  if (path === undefined) throw new UsageError("\nNo config file was named. Try: parlor simulate FILE");
  const { name, bytes, config, notes } = await readPlayable(path, flags);
  showNotes(name, notes);
  const run: Run = { ...config, seed: config.seed ?? randomSeed() };

  const save = flags.out === undefined ? null : await prepareOut(flags.out, flags, { path, bytes }, run);
  const logged = flags.json || save ? null : Math.min(run.trials, run.log ?? run.trials);
  if (logged !== null) await printGames(run, 1, logged);

  const tally = await withProgress("Playing", run.trials, (onProgress) =>
    tallyOnThreads(run, { threads: flags.threads, onProgress }),
  );
  await save?.(tally);

  const stats = makeStats(run, tally);
  if (flags.json) process.stdout.write(statsJson(stats));
  else process.stdout.write(logged === null ? summaryText(stats) : logEnding(stats, logged));
}

/** Claims the folder before any game is played, and gives the function that saves the results there. */
async function prepareOut(
  folder: string,
  { force, set, move, trials, seed }: Flags,
  source: { readonly path: string; readonly bytes: Uint8Array },
  run: Run,
): Promise<(tally: Tally) => Promise<void>> {
  const { resultFiles } = await import("../../../engine/render/candyland/index.ts");
  const { RESULT_FILES } = await import("../../../functions/api/index.ts");
  const { readSavedJob } = await import("../job-files.ts");
  const hasFlags = (set ?? move ?? trials ?? seed) !== undefined;
  const isInPlace = !hasFlags && isSameFile(source.path, join(folder, "config.txt"));
  const config: Record<string, string | Uint8Array> = isInPlace
    ? {}
    : { "config.txt": hasFlags ? printConfig(run) : source.bytes };
  // A fetched job's outcome would be mistaken for this run's.
  const outdated = (await readSavedJob(folder)) ? ["status.json", "error.txt"] : [];
  const out = claimOut(folder, [...Object.keys(config), ...RESULT_FILES, ...outdated], { force, input: source.path });
  return async (tally) => {
    const results = [...resultFiles(run, tally, { name: basename(fileName(source.path)) })];
    await out.write({ ...config, ...Object.fromEntries(results.map(({ name, chunks }) => [name, chunks])) });
    console.error(`The results are in ${plain(folder)}`);
    for (const { name, games } of results.filter(({ games }) => games < Math.min(run.trials, run.log ?? run.trials)))
      console.error(`note: ${name} is at its limit, and covers only the first ${counted(games, "game")}.`);
  };
}
