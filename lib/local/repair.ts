// A folder that was copied while in use, as by `tar`, has its table, its queues and its objects from different moments.
// This finds the jobs that lack files or tasks, and has the functions make those again.
import { type DynamoDB, type GetItemInput, paginateQuery } from "@aws-sdk/client-dynamodb";
import { paginateListObjectsV2 } from "@aws-sdk/client-s3";
import { sha256Hex } from "../../engine/text/index.ts";
import { JOB_FILES, RESULT_FILES } from "../../functions/api/index.ts";
import { jobIdOf, jobKey, PARTITION_KEY, PREFIXES, resultsFolder } from "../../functions/resources/index.ts";
import type { Emulators } from "./emulators/start.ts";
import { BUCKET as Bucket, queueUrl, TABLE as TableName } from "./services.ts";

const STATUS_FILE = "status.json";
/** The files that a job has in each state in which it has ended. */
const EXPECTED: Partial<Record<string, readonly string[]>> = {
  succeeded: [JOB_FILES.config, ...RESULT_FILES, STATUS_FILE],
  failed: ["error.txt", STATUS_FILE],
  cancelled: [STATUS_FILE],
};
const MAX_NAMED = 10;

/** Returns a sentence for each kind of thing that was wrong. It is safe to run while the functions do. */
export async function repair(emulators: Emulators): Promise<string[]> {
  const { dynamodb, s3, sqs } = emulators.clients;
  const itemOf = (id: string): GetItemInput => ({ TableName, Key: { [PARTITION_KEY]: { S: jobKey(id) } } });

  /** The sweeper sends the tasks of a job that is due, or writes its status files. */
  async function markDue(id: string, state: string): Promise<void> {
    const values = { ":due": { S: "job" }, ":since": { S: new Date(0).toISOString() }, ":state": { S: state } };
    const change = {
      UpdateExpression: "SET due = :due, dueSince = :since",
      ConditionExpression: "#state = :state AND attribute_not_exists(due)",
      ExpressionAttributeNames: { "#state": "state" },
      ExpressionAttributeValues: values,
    };
    await dynamodb.updateItem({ ...itemOf(id), ...change }).catch((error: Error) => {
      if (error.name !== "ConditionalCheckFailedException") throw error;
    });
  }

  /** A job's copy of its config can be replaced only by an upload that still has the same bytes. */
  async function restoreConfig(name: string, folder: string, configHash: string | undefined): Promise<boolean> {
    const upload = await s3.getObject({ Bucket, Key: PREFIXES.configs + name }).catch(() => null);
    const Body = await upload?.Body?.transformToByteArray();
    if (!Body || sha256Hex(Body) !== configHash) return false;
    await s3.putObject({ Bucket, Key: folder + JOB_FILES.config, Body, ContentType: "text/plain" });
    return true;
  }

  const jobs = await listJobs(dynamodb);
  const messages = await (await fetch(emulators.sqs)).text();
  const stored = new Set<string | undefined>();
  for await (const { Contents = [] } of paginateListObjectsV2({ client: s3 }, { Bucket, Prefix: PREFIXES.results }))
    for (const { Key } of Contents) stored.add(Key);
  const mended: string[] = [];
  const lost = emulators.lostKeys.filter((key) => !key.startsWith(PREFIXES.results));

  for (const { id, name, state } of jobs) {
    if ((state === "queued" || state === "running") && !messages.includes(id)) await markDue(id, state);
    const folder = resultsFolder(name, id);
    const missing = EXPECTED[state]?.filter((file) => !stored.has(folder + file)) ?? [];
    if (missing.length === 0) continue;
    // The job may have been deleted since it was listed.
    const { Item: job } = await dynamodb.getItem(itemOf(id));
    if (job?.state?.S !== state) continue;
    const plan = job.plan?.M;
    const hasConfig = !missing.includes(JOB_FILES.config) || (await restoreConfig(name, folder, plan?.configHash?.S));
    if (!hasConfig) lost.push(folder + JOB_FILES.config);
    if (missing.includes(STATUS_FILE) || state === "failed") await markDue(id, state);
    const files = missing.filter((file) => RESULT_FILES.includes(file));
    if (files.length === 0) continue;
    if (!hasConfig && !plan?.acceptedConfig?.S) {
      lost.push(...files.map((file) => folder + file));
      continue;
    }
    const MessageBody = JSON.stringify({ format: 1, kind: "restore", jobId: id, shard: 0, files });
    await sqs.sendMessage({ QueueUrl: queueUrl(emulators, "bulk"), MessageBody, MessageGroupId: id });
    mended.push(`${name} (${id})`);
  }
  return [
    ...sentence("These jobs have lost results, which are being written again", mended),
    ...sentence("These files are missing from the bucket, and only a backup can bring them back", lost),
  ];
}

async function listJobs(client: DynamoDB): Promise<{ id: string; name: string; state: string }[]> {
  const query = { KeyConditionExpression: "listed = :kind", ExpressionAttributeValues: { ":kind": { S: "job" } } };
  const jobs = [];
  const pages = paginateQuery({ client, pageSize: 500 }, { TableName, IndexName: "names", ...query });
  for await (const { Items = [] } of pages) {
    for (const { [PARTITION_KEY]: key, name, fullName = name, state } of Items)
      jobs.push({ id: jobIdOf(`${key?.S}`), name: `${fullName?.S}`, state: `${state?.S}` });
  }
  return jobs;
}

function sentence(heading: string, names: string[]): string[] {
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  return names.length > 0 ? [`${heading}: ${names.slice(0, MAX_NAMED).join(", ")}${more}.`] : [];
}
