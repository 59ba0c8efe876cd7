import { counted, grouped } from "../../../engine/text/index.ts";
import { type FileFacts, type Job, phaseOf } from "../../../functions/api/index.ts";

/** How many games had been played at a moment, in milliseconds. */
type Reading = { readonly done: number; readonly at: number };

/** Shards finish in bursts, so a shorter stretch says little about the pace. */
const MIN_STRETCH_MS = 3000;

/** At the pace between two readings; `null` until they are far enough apart. */
export function timeLeft(first: Reading, last: Reading, total: number): string | null {
  if (last.at - first.at < MIN_STRETCH_MS || last.done <= first.done) return null;
  const seconds = ((total - last.done) * (last.at - first.at)) / (last.done - first.done) / 1000;
  if (seconds < 55) return `About ${5 * Math.ceil(seconds / 5)} seconds left.`;
  if (seconds < 90 * 60) return `About ${counted(Math.round(seconds / 60), "minute")} left.`;
  return `About ${counted(Math.round(seconds / 3600), "hour")} left.`;
}

/** `256 MiB, the first 9,000 of 1,000,000 games`. A stored job may not say how many games a file covers. */
export function describeFile({ bytes, games }: FileFacts, total: number): string {
  if (games === null) return size(bytes);
  if (games === total) return `${size(bytes)}, ${total === 1 ? "the one game" : `all ${grouped(total)} games`}`;
  return `${size(bytes)}, ${games === 0 ? "none" : `the first ${grouped(games)}`} of ${counted(total, "game")}`;
}

function size(bytes: number): string {
  if (bytes < 1024) return counted(bytes, "byte");
  const [amount, unit] = bytes < 2 ** 20 ? [bytes / 1024, "KiB"] : [bytes / 2 ** 20, "MiB"];
  return `${amount.toFixed(amount < 10 ? 1 : 0)} ${unit}`;
}

export function describeState(job: Job): string {
  // Rounded down, so that it is 100% only when every game is played.
  const played = `${Math.floor((100 * job.progress.done) / job.progress.total)}%`;
  if (phaseOf(job) === "writing") return "writing results";
  if (job.state === "running") return `running ${played}`;
  return job.state === "cancelled" ? `cancelled at ${played}` : job.state;
}

/** `2,000 of 5,000 games`, until all have been played. */
export function describeGames({ progress: { done, total } }: Job): string {
  return total === 0 ? "" : `${done < total ? `${grouped(done)} of ` : ""}${counted(total, "game")}`;
}
