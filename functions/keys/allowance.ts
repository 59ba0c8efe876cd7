import { counted, grouped } from "../../engine/text/index.ts";
import { type KeyInfo, turnsLeft } from "../api/index.ts";
import { HttpError } from "../http/index.ts";
import { logFailure } from "../runtime/index.ts";
import { addUsage, forgetCharges, idStart, type KeyRecord, readUsage, type Usage } from "../stores/index.ts";

/**
 * A charge is remembered only to recognise a repeat that arrives before its job exists, which takes seconds. Forgetting
 * old ones keeps the item small, since each write is billed for all of it.
 */
const REMEMBERED_MS = 10 * 60_000;
const FORGOTTEN_AT_ONCE = 16;

export async function infoOf(key: KeyRecord): Promise<KeyInfo> {
  const now = new Date();
  return describe(key, await readUsage(key.name, now), now);
}

/** Counts a job's planned work against today's allowance, once however often it is called, or throws a 403. */
export async function charge(key: KeyRecord, jobId: string, turns: number): Promise<void> {
  const now = new Date();
  const usage = await addUsage(key, now, jobId, turns);
  if (!usage.jobs.has(jobId)) throw overAllowance(describe(key, usage, now), turns);
  // Ids sort by time.
  const oldest = idStart(new Date(now.getTime() - REMEMBERED_MS));
  const old = [...usage.jobs].filter((id) => id < oldest && id !== jobId);
  if (old.length >= FORGOTTEN_AT_ONCE) await forgetCharges(key.name, now, old).catch(logFailure);
}

function describe({ name, turnsPerDay, createdAt }: KeyRecord, usage: Usage, now: Date): KeyInfo {
  const resetsAt = new Date(new Date(now).setUTCHours(24, 0, 0, 0)).toISOString();
  return { name, turnsPerDay, turnsToday: usage.turns, resetsAt, createdAt };
}

function overAllowance(info: KeyInfo, turns: number): HttpError {
  const { name, turnsPerDay, resetsAt } = info;
  const left = turnsLeft(info) ?? 0;
  const advice =
    turns > (turnsPerDay ?? 0)
      ? "Even a whole day's is too little: ask for fewer games, or a shorter log."
      : "Wait, or ask for fewer games.";
  const detail =
    `This job is about ${counted(turns, "turn")} of work, and ${name}'s key has ${grouped(left)} left of its ` +
    `${grouped(turnsPerDay ?? 0)} a day. The allowance resets at 00:00 UTC on ${resetsAt.slice(0, 10)}. ${advice}`;
  return new HttpError(403, "over_allowance", detail, { resetsAt, turnsLeft: left });
}
