import { JOB_ID, type Job } from "../../functions/api/jobs.ts";
import type { JobsClient } from "../../functions/api/jobs-client.ts";
import { UsageError } from "./errors.ts";

export const JOB_ARGUMENT = "a job's id, or a config's name for its newest job";

export async function lookUpJob(client: JobsClient, idOrName: string): Promise<Job> {
  if (JOB_ID.test(idOrName)) return client.get(idOrName);
  const [newest] = idOrName === "" ? [] : (await client.list({ name: idOrName, limit: 1 })).items;
  if (!newest) throw new UsageError(`No job has the id or the name "${idOrName}". \`parlor jobs\` lists them.`);
  return newest;
}
