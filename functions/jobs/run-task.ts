// The tasks that play a job's games and write its results.
import { flatRow } from "../../engine/candyland/analysis/index.ts";
import type { Run } from "../../engine/candyland/rules/index.ts";
import { makeStats, playInto, summaryText, Tallier, type Tally, tallyGames } from "../../engine/candyland/sim/index.ts";
import { resultFiles } from "../../engine/render/candyland/index.ts";
import { grouped } from "../../engine/text/index.ts";
import { together } from "../runtime/index.ts";
import {
  type ActiveJob,
  isActive,
  type JobRecord,
  type JobTask,
  markRunning,
  markShardDone,
  putResultFile,
  readJob,
  readShards,
  readUndeletedJob,
  saveShard,
  sendTask,
  type Task,
} from "../stores/index.ts";
import { fileKey, jobError, loadRun } from "./job.ts";
import { announceEnding, discardUnwantedResults, end, finishIfComplete } from "./lifecycle.ts";
import { finishQueueOf, gamesOf, queueOf, shardCount, takesAMoment } from "./plan.ts";

/** Milliseconds until Lambda stops the function. */
export type TimeLeft = () => number;

interface Assignment {
  readonly job: ActiveJob;
  readonly run: Run;
  /** Throws `JobEnded` or `JobDeleted` soon after the job has ended. No timer can interrupt a task, so it calls this. */
  hasTime(): Promise<boolean>;
}

/** Stops a task whose job has been cancelled, or has ended in any other way. */
class JobEnded extends Error {}

/** The work between two looks at the clock. */
const SLICE_WORK = 2e7;
/** The time that a task keeps in hand to record a failure. */
const SPARE_MS = 10_000;
/** A shard of the planned size is over in about this long, so only one that overruns pays for a read. */
const READ_EVERY_MS = 1000;

const CONFIG_GONE = jobError("config_gone", "config.txt was changed or deleted in the job's folder while the job ran");

/** Runs a shard or a finish. Any task may come twice, or again after being cut off anywhere. */
export async function runTask(task: JobTask, timeLeft: TimeLeft): Promise<void> {
  const found = await readJob(task.jobId);
  if (!found) return;
  const starts = found.state === "queued" && !takesAMoment(found.plan);
  const job = await perform(task, starts ? await markRunning(found.jobId) : found, timeLeft);
  await (task.kind === "shard" ? finishIfComplete(job) : discardUnwantedResults(job));
}

async function perform(task: JobTask, job: JobRecord, timeLeft: TimeLeft): Promise<JobRecord> {
  if (!isActive(job)) {
    await announceEnding(job);
    return job;
  }
  if (task.kind === "shard" && job.done.has(task.shard)) return job;
  const run = await loadRun(job, job.plan);
  if (!run) return end(job.jobId, { state: "failed", error: CONFIG_GONE });
  return play(task, job, run, timeLeft);
}

/** Does the whole of a job that takes only a moment, for whoever has just created it. */
export async function runAtOnce(job: ActiveJob, run: Run, timeLeft: TimeLeft): Promise<void> {
  await discardUnwantedResults(await play({ kind: "finish", jobId: job.jobId }, job, run, timeLeft));
}

async function play(task: JobTask, job: ActiveJob, run: Run, timeLeft: TimeLeft): Promise<JobRecord> {
  let current: JobRecord = job;
  let leftAtLastRead = timeLeft();
  async function hasTime(): Promise<boolean> {
    if (leftAtLastRead - timeLeft() >= READ_EVERY_MS) {
      current = (await readUndeletedJob(job.jobId)) ?? job;
      if (!isActive(current)) throw new JobEnded();
      leftAtLastRead = timeLeft();
    }
    return timeLeft() >= SPARE_MS;
  }
  const assignment = { job, run, hasTime };
  const played = task.kind === "shard" ? playShard(assignment, task.shard) : finish(assignment);
  return played.catch((error) => (error instanceof JobEnded ? current : Promise.reject(error)));
}

async function playShard(assignment: Assignment, shard: number): Promise<JobRecord> {
  const tally = await tallyInTime(assignment, shard);
  if (!tally) return failAsTooSlow(assignment);
  await saveShard(assignment.job.jobId, shard, tally);
  return markShardDone(assignment.job.jobId, shard);
}

async function finish(assignment: Assignment): Promise<JobRecord> {
  const { job, run, hasTime } = assignment;
  const shards = shardCount(job.plan);
  const tally = await (shards === 1 ? tallyInTime(assignment, 0) : mergeShards(job.jobId, shards, run.players.length));
  if (!tally) return failAsTooSlow(assignment);
  // This shows whoever is waiting that the games are over, and that the time now goes on the files.
  if (shards === 1 && finishQueueOf(job.plan) === "bulk") await markShardDone(job.jobId, 0);

  async function beforePart(): Promise<void> {
    // The files are bounded, so the bucket must be slow, and a later attempt may do better.
    if (!(await hasTime())) throw new Error("The worker's time ran out while it stored a job's files.");
  }
  const files = [...resultFiles(run, tally, { name: job.name })];
  await together(files.map((file) => putResultFile(fileKey(job, file.name), file, beforePart)));
  const stats = makeStats(run, tally);
  const row = JSON.stringify(flatRow({ name: "", config: run, results: stats }));
  return end(job.jobId, { state: "succeeded", summary: summaryText(stats), row });
}

/** `null` if time runs out. */
async function tallyInTime({ job: { plan }, run, hasTime }: Assignment, shard: number): Promise<Tally | null> {
  const { first, count } = gamesOf(plan, shard);
  const slice = Math.ceil((SLICE_WORK * plan.games) / plan.work);
  const tallier = new Tallier();
  for (let done = 0; done < count; done += slice) {
    if (!(await hasTime()) && done > 0) return null;
    playInto(tallier, run, first + done, Math.min(slice, count - done));
  }
  return tallier.tally();
}

async function mergeShards(jobId: string, shards: number, seats: number, last?: Tally): Promise<Tally> {
  const tallier = new Tallier();
  if (last) tallier.addTally(last);
  for await (const tally of readShards(jobId, shards, seats)) tallier.addTally(tally);
  return tallier.tally();
}

/** Fails the job without a retry, which would take just as long. */
function failAsTooSlow({ job }: Assignment): Promise<JobRecord> {
  const message =
    `a shard of ${grouped(job.plan.shardGames)} games overran the worker's time limit, because the games ran far longer ` +
    "than a sample of them did. Set a lower max-turns.";
  return end(job.jobId, { state: "failed", error: jobError("too_slow", message) });
}

/**
 * Writes a succeeded job's lost results again. They depend only on its plan, so they come out as they were. Each task
 * plays one shard and sends the next, so none outlasts a worker. The last one writes the files.
 */
export async function restoreResults(task: Extract<Task, { kind: "restore" }>): Promise<void> {
  const job = await readJob(task.jobId);
  if (job?.state !== "succeeded") return;
  const { jobId, plan } = job;
  const run = await loadRun(job, plan);
  if (!run) return;
  const { first, count } = gamesOf(plan, task.shard);
  const tally = tallyGames(run, first, count);
  if (task.shard + 1 < shardCount(plan)) {
    await saveShard(jobId, task.shard, tally);
    return sendTask({ ...task, shard: task.shard + 1 }, queueOf(plan));
  }
  const whole = await mergeShards(jobId, task.shard, run.players.length, tally);
  for (const file of resultFiles(run, whole, { name: job.name })) {
    if (task.files.includes(file.name)) await putResultFile(fileKey(job, file.name), file);
  }
  // This throws if the job was deleted meanwhile, and the caller then removes the files.
  await readUndeletedJob(jobId);
}
