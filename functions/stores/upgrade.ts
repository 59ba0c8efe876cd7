// Brings what an earlier release stored to today's shape, as it is read. Only `shortenName` writes.
import type { Fields } from "../resources/index.ts";
import { nameAttributes } from "./job-names.ts";
import { readItem, updateItem } from "./table.ts";

/** Release 1 did not estimate a job's files. This much has the job shown as running, and finished on the quick queue. */
const UNKNOWN_FILE_WORK = 1e8;

/** Release 1's plans had no accepted config, generator, estimate of the files or notes. */
export function upgradeJob(job: Fields): Fields {
  const plan = { acceptedConfig: null, generator: "sfc32-sha256-v1", fileWork: UNKNOWN_FILE_WORK, notes: [] };
  return job.plan ? { ...job, plan: { ...plan, ...job.plan } } : job;
}

/**
 * Release 1 stored names that are too long for the index of names, and DynamoDB refuses to update such a job. This cuts
 * the name, and says whether it was one of those.
 */
export async function shortenName(key: string): Promise<boolean> {
  const item = await readItem(key);
  const names = nameAttributes(`${item?.fullName ?? item?.name}`);
  if (names.fullName) await updateItem(key, "SET #name = :name, fullName = :fullName", "#name = :fullName", names);
  return names.fullName !== undefined;
}

export function upgradeGame(game: Fields): Fields {
  return { generator: "bogart-hmac-sha256-1", ...game };
}

/** Release 1 stored no wins. Under all its rules, the player who took a game's last turn won it. */
export function upgradeTally(tally: Fields, seats: number): Fields {
  const wins = new Array<number>(seats).fill(0);
  for (const [turns, games] of tally.histogram as [number, number][]) (wins[(turns - 1) % seats] as number) += games;
  return { wins, ...tally };
}
