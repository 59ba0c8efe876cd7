// Personal keys, one item for each name. A revoked key keeps its item, so that revoking it again is no error.
import * as z from "zod/mini";
import { EXPIRY_ATTRIBUTE, PARTITION_KEY, readStored, type StoredKind } from "../resources/index.ts";
import { IS_NEW, nowInSeconds, putItem, queryPage, readItem, updateItem } from "./table.ts";

const keySchema = z.object({
  name: z.string(),
  /** The SHA-256 of the key. The key itself is stored nowhere. */
  keyHash: z.string(),
  /** Random, and different each time that a name is given a key. */
  salt: z.string(),
  turnsPerDay: z.nullable(z.number()),
  createdAt: z.string(),
  revoked: z.boolean(),
});
/** A personal key as the table holds it. */
export type KeyRecord = z.infer<typeof keySchema>;

const KEY: StoredKind<KeyRecord> = { format: 1, schema: keySchema };

/** The start of an item's key, and its partition in the `names` index, which no listing of jobs reads. */
const KIND = "key";

/** The read is consistent, so a key stops working as soon as it is revoked. */
export async function readKey(name: string): Promise<KeyRecord | null> {
  const item = await readItem(`${KIND}#${name}`);
  return item ? readStored(KEY, item, "A personal key") : null;
}

/** Stores a key unless its name has one in use. Returns whichever key the name has now. */
export async function createKey(key: KeyRecord): Promise<KeyRecord> {
  // The salt keeps a late repeat of this very write from undoing a revocation.
  const isFree = `${IS_NEW} OR (revoked = :yes AND salt <> :salt)`;
  const item = { format: KEY.format, ...key, listed: KIND };
  const isWritten = await putItem(`${KIND}#${key.name}`, item, isFree, { yes: true, salt: key.salt });
  const stored = isWritten ? key : await readKey(key.name);
  if (!stored) throw new Error(`The key of ${key.name} has been deleted from the table.`);
  return stored;
}

/** Says whether the name has ever had a key. */
export async function revokeKey(name: string): Promise<boolean> {
  const exists = `attribute_exists(${PARTITION_KEY})`;
  return (await updateItem(`${KIND}#${name}`, "SET revoked = :yes REMOVE listed", exists, { yes: true })) !== null;
}

/** The keys in use, by name. The cursor is the last name of the page before. */
export async function listKeys(limit: number, cursor?: string): Promise<{ keys: KeyRecord[]; cursor: string | null }> {
  const where = `listed = :kind${cursor ? " AND #name > :cursor" : ""}`;
  const names = await queryPage({ index: "names", where, values: { kind: KIND, cursor } }, "name", limit);
  const found = await Promise.all(names.slice(0, limit).map(readKey));
  const keys = found.filter((key): key is KeyRecord => key?.revoked === false);
  return { keys, cursor: (names.length > limit && names[limit - 1]) || null };
}

// What a personal key has posted in one UTC day. It is kept by name, so a replaced key goes on from the same count.

const usageSchema = z.object({
  /** A key with no limit may pass 2^53, which the SDK gives as a bigint. */
  turns: z.coerce.number(),
  /** The jobs charged lately. A counter alone would count a repeated write twice. */
  jobs: z._default(z.set(z.string()), () => new Set<string>()),
});
export type Usage = z.infer<typeof usageSchema>;

const USAGE: StoredKind<Usage> = { format: 1, schema: usageSchema };

const KEPT_SECONDS = 2 * 24 * 60 * 60;

export async function readUsage(name: string, now: Date): Promise<Usage> {
  const item = await readItem(usageKey(name, now));
  return item ? parseUsage(item) : { turns: 0, jobs: new Set() };
}

/**
 * Adds a job's turns to the day's, unless they are there already or would pass the key's limit. The job has been charged
 * if the usage that is returned lists it.
 */
export async function addUsage(key: KeyRecord, now: Date, jobId: string, turns: number): Promise<Usage> {
  const { name, turnsPerDay: limit } = key;
  if (limit !== null && turns > limit) return readUsage(name, now);
  const isUncharged = "NOT contains(jobs, :jobId)";
  const hasRoom = "(attribute_not_exists(turns) OR turns <= :room)";
  const condition = limit === null ? isUncharged : `${isUncharged} AND ${hasRoom}`;
  const update = `SET #format = if_not_exists(#format, :format), ${EXPIRY_ATTRIBUTE} = :expiry ADD turns :turns, jobs :jobs`;
  const expiry = nowInSeconds() + KEPT_SECONDS;
  const values = { format: USAGE.format, expiry, turns, jobs: new Set([jobId]), jobId, room: (limit ?? 0) - turns };
  const item = await updateItem(usageKey(name, now), update, condition, values);
  return item ? parseUsage(item) : readUsage(name, now);
}

/** Drops jobs from the list. Their turns stay counted. */
export async function forgetCharges(name: string, now: Date, jobIds: readonly string[]): Promise<void> {
  await updateItem(usageKey(name, now), "DELETE jobs :jobs", undefined, { jobs: new Set(jobIds) });
}

function parseUsage(item: unknown): Usage {
  return readStored(USAGE, item, "A key's usage");
}

function usageKey(name: string, now: Date): string {
  return `usage#${now.toISOString().slice(0, 10)}#${name}`;
}
