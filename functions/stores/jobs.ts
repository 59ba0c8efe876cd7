import * as z from "zod/mini";
import manifest from "../../package.json" with { type: "json" };
import type { JobError } from "../api/index.ts";
import {
  EXPIRY_ATTRIBUTE,
  type Fields,
  INDEXES,
  jobKey,
  nameHash,
  PARTITION_KEY,
  readStored,
} from "../resources/index.ts";
import { isDeleted, listNamed, nameAttributes } from "./job-names.ts";
import {
  DELETED_JOB,
  type DeletedJob,
  isActive,
  JOB,
  JobDeleted,
  type JobIdentity,
  type JobRecord,
  type Plan,
  parseDeleted,
  parseJob,
} from "./job-record.ts";
import {
  IS_NEW,
  IS_NEW_OR_EXPIRED,
  nowInSeconds,
  putItem,
  queryIndex,
  queryPage,
  readItem,
  readItems,
  updateItem,
} from "./table.ts";
import { shortenName } from "./upgrade.ts";

/** How a job is created: with a plan, or already failed because there can be none. */
export type JobStart =
  { readonly state: "queued"; readonly plan: Plan } | { readonly state: "failed"; readonly error: JobError };

export type JobEnding =
  // `row` is the JSON of its row in a batch, less the name, the id and the state.
  | { readonly state: "succeeded"; readonly summary: string; readonly row: string }
  | { readonly state: "failed"; readonly error: JobError }
  | { readonly state: "cancelled" };

interface JobPage {
  readonly jobs: JobRecord[];
  readonly cursor: string | null;
}

/** A job's value in the `due` and `jobs` indexes. */
const KIND = "job";
const HAS_ENDED = "attribute_exists(endedAt)";
const IS_ACTIVE = `attribute_exists(${PARTITION_KEY}) AND attribute_not_exists(endedAt) AND attribute_not_exists(deletedAt)`;

/** `null` if there is no such job, or it has been deleted. */
export async function readJob(jobId: string): Promise<JobRecord | null> {
  const job = await readJobOrDeleted(jobId);
  return job && "deletedAt" in job ? null : job;
}

/** The job, or what is left of it if it has been deleted. */
export async function readJobOrDeleted(jobId: string): Promise<JobRecord | DeletedJob | null> {
  const item = await readItem(jobKey(jobId));
  if (!item) return null;
  return isDeleted(item) ? parseDeleted(item) : parseJob(item);
}

/** For whoever would create the job if there is none, or has written files for it. Throws `JobDeleted` if it was. */
export async function readUndeletedJob(jobId: string): Promise<JobRecord | null> {
  const job = await readJobOrDeleted(jobId);
  if (job && "deletedAt" in job) throw new JobDeleted(job);
  return job;
}

/** The rows that up to 100 jobs stored as they succeeded, by id. If DynamoDB is busy, it leaves some out. */
export async function readStoredRows(jobIds: readonly string[]): Promise<Map<string, string | undefined>> {
  const items = await readItems(jobIds.map(jobKey), "jobId, #row");
  return new Map(items.map(({ jobId, row }) => [`${jobId}`, row?.toString()]));
}

/** Creates a job. If an earlier attempt has created it already, returns that one unchanged. */
export async function createJob(job: JobIdentity, start: JobStart): Promise<JobRecord> {
  const now = new Date().toISOString();
  const ended = start.state === "failed" && { endedAt: now };
  const indexed = { listed: KIND, nameHash: nameHash(job.name.normalize()), due: KIND, dueSince: now };
  const stamped = { format: JOB.format, version: manifest.version };
  const item = { ...job, ...stamped, ...start, ...ended, ...indexed, ...nameAttributes(job.name) };
  return (await putItem(jobKey(job.jobId), item, IS_NEW)) ? parseJob(item) : reread(job.jobId);
}

export function markRunning(jobId: string): Promise<JobRecord> {
  return updateActive(jobId, "SET #state = :state", { state: "running" });
}

export function markShardDone(jobId: string, shard: number): Promise<JobRecord> {
  return updateActive(jobId, "ADD done :shard", { shard: new Set([shard]) });
}

/** Ends a job unless it has ended already. The returned job has whichever ending was written first. */
export function endJob(jobId: string, ending: JobEnding): Promise<JobRecord> {
  const now = new Date().toISOString();
  const changes = { ...ending, endedAt: now, due: KIND, dueSince: now };
  const assignments = Object.keys(changes).map((name) => `#${name} = :${name}`);
  return updateActive(jobId, `SET ${assignments.join(", ")}`, changes);
}

/** Clears the due mark, unless the job has ended since it was read and so has a new one. Says whether it cleared it. */
export async function clearDue(job: JobRecord): Promise<boolean> {
  const isAsRead = isActive(job) ? IS_ACTIVE : HAS_ENDED;
  const cleared = await write(job.jobId, "REMOVE due, dueSince", `attribute_exists(dueSince) AND ${isAsRead}`);
  // Whoever clears a mark has just written files, which must not outlive a job that was deleted meanwhile.
  if (!cleared) await readUndeletedJob(job.jobId);
  return cleared !== null;
}

/** Replaces a job that has ended, or an earlier record of its deletion. With neither time, the record stays for good. */
export async function saveDeleted(
  { jobId, name, ...rest }: DeletedJob,
  { dueAt, expiresAt }: { readonly dueAt?: Date; readonly expiresAt?: Date },
): Promise<void> {
  const due = dueAt && { due: "deleted", dueSince: dueAt.toISOString() };
  const expiry = expiresAt && { [EXPIRY_ATTRIBUTE]: Math.ceil(expiresAt.getTime() / 1000) };
  const item = { format: DELETED_JOB.format, listed: KIND, ...nameAttributes(name), ...rest, ...due, ...expiry };
  if (!(await putItem(jobKey(jobId), item, `${HAS_ENDED} OR attribute_exists(deletedAt)`)))
    throw new Error(`Job ${jobId} has not ended, or is not in the table.`);
}

/** Newest first. The cursor is the last id of the page before. A name matches however its accents are encoded. */
export async function listJobs(query: { name?: string; limit: number; cursor?: string }): Promise<JobPage> {
  const { name, limit, cursor } = query;
  const index = name === undefined ? "jobs" : "jobsByName";
  // A new job is indexed by its composed name, but the table may hold names in either form.
  const groups = name === undefined ? [KIND] : [name.normalize(), name.normalize("NFD"), name].map(nameHash);
  const where = `${INDEXES[index].partitionKey} = :group${cursor ? " AND jobId < :cursor" : ""}`;
  const newestIn = (group: string): Promise<string[]> =>
    queryPage({ index, where, values: { group, cursor }, descending: true }, "jobId", limit);
  return newestOf((await Promise.all([...new Set(groups)].map(newestIn))).flat(), limit);
}

/** The same for every name that starts with a prefix. Each page reads the index's entries for all of those jobs. */
export async function listJobsUnder(query: { prefix: string; limit: number; cursor?: string }): Promise<JobPage> {
  const { prefix, limit, cursor } = query;
  const found: string[] = [];
  for await (const { jobId, state } of listNamed(prefix)) {
    if (!isDeleted({ state }) && (cursor === undefined || jobId < cursor)) found.push(jobId);
  }
  return newestOf(found, limit);
}

async function newestOf(found: string[], limit: number): Promise<JobPage> {
  const ids = found.sort().reverse().slice(0, limit);
  const jobs = await Promise.all(ids.map(readJob));
  return { jobs: jobs.filter((job) => job !== null), cursor: (found.length > limit && ids.at(-1)) || null };
}

/** The ids that sort before `jobId`, oldest first. */
export async function* listIdsBefore(jobId: string): AsyncGenerator<string> {
  const where = "listed = :kind AND jobId < :jobId";
  for await (const entry of queryIndex({ index: "jobs", where, values: { kind: KIND, jobId } })) yield `${entry.jobId}`;
}

/** The job after the update or, if it had ended, as it stands. */
async function updateActive(jobId: string, update: string, values: Fields): Promise<JobRecord> {
  const item = await write(jobId, update, IS_ACTIVE, values);
  return item ? parseJob(item) : reread(jobId);
}

function write(jobId: string, update: string, condition: string, values?: Fields): Promise<Fields | null> {
  const attempt = (): Promise<Fields | null> => updateItem(jobKey(jobId), update, condition, values);
  return attempt().catch(async (error) =>
    error.name === "ValidationException" && (await shortenName(jobKey(jobId))) ? attempt() : Promise.reject(error),
  );
}

async function reread(jobId: string): Promise<JobRecord> {
  const job = await readUndeletedJob(jobId);
  if (!job) throw new Error(`Job ${jobId} has been deleted from the table.`);
  return job;
}

/** Ties an `Idempotency-Key` to one request and the job made for it. */
const CLAIM = { format: 1, schema: z.object({ requestHash: z.string(), jobId: z.string(), createdAt: z.string() }) };
type Claim = z.infer<typeof CLAIM.schema>;
const CLAIM_SECONDS = 24 * 60 * 60;

/** Claims a key for a day. If the key is already claimed, returns that earlier claim instead of this one. */
export async function claimKey(keyHash: string, claim: Claim): Promise<Claim> {
  const [key, now] = [`claim#${keyHash}`, nowInSeconds()];
  const item = { format: CLAIM.format, ...claim, [EXPIRY_ATTRIBUTE]: now + CLAIM_SECONDS };
  const isClaimed = await putItem(key, item, IS_NEW_OR_EXPIRED, { now });
  return isClaimed ? claim : readStored(CLAIM, await readItem(key), "A claim");
}
