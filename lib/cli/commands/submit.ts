import type { Command } from "commander";
import { formatProblems, printConfig, readConfig } from "../../../engine/candyland/config/index.ts";
import { LIMITS } from "../../../engine/candyland/rules/index.ts";
import { counted, grouped, plain, plainLines, utf8 } from "../../../engine/text/index.ts";
import type { Job } from "../../../functions/api/index.ts";
import { isRefusal, type JobsClient, jobsClient } from "../../client/index.ts";
import { onInterrupt, UsageError } from "../../system/index.ts";
import { showNotes } from "../config-file.ts";
import { findApiWithKey } from "../connection.ts";
import { readBytes } from "../files.ts";
import { BATCH_FILES, foldersToFetch } from "../job-files.ts";
import { addOutFlags, claimOut, type OutFlags } from "../out-folder.ts";
import { withProgress } from "../progress.ts";
import { resumableSubmitter, type Submitter } from "../resumable-submit.ts";
import { addSweepFlags, changesConfigs, combinationsOf, namedFiles, type SweepFlags, sweepFile } from "../sweep.ts";
import { showBatch } from "./batch.ts";

interface Flags extends SweepFlags, OutFlags {
  readonly wait?: boolean;
  readonly prefix?: string;
}

/** `why` has a line for each problem. A file that the API never took has no job. */
type Refusal = { readonly name: string; readonly why: string; readonly id?: string; isOverAllowance?: true };
type Source = { readonly name: string; readonly bytes: Uint8Array } | Refusal;

export function define(command: Command): void {
  addSweepFlags(command)
    .description("run configs as jobs, through the API")
    .argument("<files...>", "config files, or folders of them; - is standard input")
    .option("--wait", "wait for the jobs to end, and say how each went")
    .option("--prefix <prefix>", "put this before each job's name, as in sweep/, to make a batch of them");
  addOutFlags(command, "then do as `parlor batch PREFIX --wait --out` does").action(submitAll);
}

async function submitAll(paths: string[], flags: Flags): Promise<void> {
  const { wait, prefix, out, force } = flags;
  if (out !== undefined && !prefix) throw new UsageError("--out reports on a batch: add a --prefix, as in sweep/.");
  if (out !== undefined) claimOut(out, Object.values(BATCH_FILES), flags);
  const api = findApiWithKey();
  const submitter = resumableSubmitter(api);
  const sources = await readSources(paths, flags, submitter);
  if (out) await foldersToFetch(sources, out, force);
  const outcomes: (Job | Refusal)[] = [];
  let reported = 0;
  function sayWhatWasSent(): void {
    if (process.stderr.isTTY) console.error();
    for (const outcome of outcomes.slice(reported)) report(outcome);
    const sent = `${grouped(outcomes.length)} of ${counted(sources.length, "config")}`;
    console.error(`Stopped after sending ${sent}. Their jobs go on. The same command finishes, and repeats no job.`);
  }
  const callOff = onInterrupt(sayWhatWasSent);
  try {
    await withProgress("Sending", sources.length, async (show) => {
      for (const source of sources) show(outcomes.push(await submit(submitter, source)));
    });
    for (const outcome of outcomes) {
      if ("state" in outcome && (wait || out)) await reportEnd(jobsClient(api), outcome);
      else report(outcome);
      reported++;
    }
  } catch (error) {
    if (outcomes.length > 0) sayWhatWasSent();
    throw error;
  } finally {
    callOff();
  }
  if (out && prefix) await showBatch(prefix, { wait: true, out, force });
  const jobless = outcomes.filter(({ id }) => id === undefined).length;
  if (jobless > 0 && sources.length > 1)
    console.error(
      `${grouped(jobless)} of the ${counted(sources.length, "config")} got no job, and so no row in a batch.`,
    );
  // A rerun, once the allowance is back, must not repeat the jobs that were made.
  if (!outcomes.some((outcome) => "isOverAllowance" in outcome)) submitter.finish();
}

/** Without flags that change them, files are sent as they are. */
async function readSources(paths: string[], flags: Flags, submitter: Submitter): Promise<Source[]> {
  const combinations = combinationsOf(flags, true);
  const isSweep = changesConfigs(flags) || flags.defaultSeed !== undefined;
  const seed = isSweep && (flags.defaultSeed ?? submitter.seedFor(JSON.stringify([paths, flags.prefix, combinations])));
  const sources: Source[] = [];
  for (const file of namedFiles(paths)) {
    const name = (flags.prefix ?? "") + file.name;
    const bytes = await readBytes(file.path, LIMITS.fileBytes).catch((error: Error) => error);
    if (bytes instanceof Error) sources.push({ name, why: bytes.message });
    else if (!seed) sources.push({ name, bytes });
    else
      for (const { name: row, config, why = "" } of sweepFile(name, name, bytes, combinations)) {
        if (config) sources.push({ name: row, bytes: utf8(printConfig({ ...config, seed: config.seed ?? seed })) });
        // A faulty file becomes a failed job. A sound one must not run as if the flags had not been given.
        else sources.push("config" in readConfig(bytes) ? { name: row, why } : { name: row, bytes });
      }
  }
  return sources;
}

async function submit(submitter: Submitter, source: Source): Promise<Job | Refusal> {
  if ("why" in source) return source;
  const { name, bytes } = source;
  try {
    const job = await submitter.submit(name, bytes.subarray(0, LIMITS.fileBytes + 1));
    if (job.error?.code !== "invalid_config" && job.error?.code !== "too_large") return job;
    return { id: job.id, name: job.name, why: formatProblems(name, job.error.problems) };
  } catch (error) {
    // A smaller job that follows may still fit.
    if (isRefusal(error, "over_allowance"))
      return { name, why: `${plain(name)}: ${error.message}`, isOverAllowance: true };
    throw error;
  }
}

/** One line on standard output, with any problems under it on standard error. */
function report(outcome: Job | Refusal, figures?: string): void {
  const { id = "no job", name } = outcome;
  const line = (state: string, remark?: string): void =>
    console.log(`${state.padEnd(9)}  ${id.padEnd(31)}  ${plain(name)}${remark ? `  (${remark})` : ""}`);
  if ("why" in outcome) {
    line("refused", counted(outcome.why.split("\n").length, "problem"));
    console.error(plainLines(outcome.why));
    process.exitCode = 2;
    return;
  }
  const { state, error, notes = [] } = outcome;
  line(state, figures ?? error?.code);
  showNotes(name, notes);
  if (error) console.error(formatProblems(name, error.problems));
  if (state === "failed" || state === "cancelled") process.exitCode ??= 1;
}

async function reportEnd(client: JobsClient, { id, name, progress }: Job): Promise<void> {
  const job = await withProgress(name, progress.total, (show) =>
    client.wait(id, { onProgress: (seen) => show(seen.progress.done) }),
  );
  if (job.state !== "succeeded") return report(job);
  const { games, unfinished, turns } = await client.stats(id, { histogram: false });
  const figures = [counted(games, "game")];
  if (turns.mean !== null) figures.push(`${turns.mean.toFixed(2)} turns on average`);
  if (unfinished > 0) figures.push(counted(unfinished, "unfinished game"));
  report(job, figures.join(", "));
}
