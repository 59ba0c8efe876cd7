import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Command } from "commander";
import { plain } from "../../../engine/text/index.ts";
import { hasEnded, JOB_FILES, type JobFile, jobRoutes } from "../../../functions/api/index.ts";
import { jobsClient, send } from "../../client/index.ts";
import { CommandError } from "../../system/index.ts";
import { readPlayable, showNotes } from "../config-file.ts";
import { findApiWithKey } from "../connection.ts";
import { downloadFile, JOB_FOLDER, saveJob } from "../job-files.ts";
import { JOB_ARGUMENT, lookUpJob } from "../job-lookup.ts";
import { addOutFlags, claimOut, type OutFlags } from "../out-folder.ts";

export function define(command: Command): void {
  command.description("download an ended job's files").argument("<job>", JOB_ARGUMENT);
  addOutFlags(command, "where to put them (default: a folder named by the job's id)").action(fetchJob);
}

async function fetchJob(idOrName: string, flags: OutFlags): Promise<void> {
  const api = findApiWithKey();
  const job = await lookUpJob(api, idOrName);
  if (!hasEnded(job)) throw new CommandError(`Job ${job.id} is still ${job.state}. Fetch it when it has ended.`);
  // Every name is claimed, or an earlier job's files would be mistaken for this job's.
  const out = claimOut(flags.out ?? job.id, JOB_FOLDER, flags);
  const written = await saveJob(job, out, async (file, path) => {
    const kind = (Object.keys(JOB_FILES) as JobFile[]).find((one) => JOB_FILES[one] === file);
    if (kind) await downloadFile(await jobsClient(api).fileUrl(job.id, kind), path, { showsProgress: true });
    else await writeFile(path, (await send(api, jobRoutes.getJobStats, { params: { id: job.id } })).text);
  });
  for (const name of written) console.log(plain(join(out.path, name)));
  if (job.state !== "succeeded")
    return console.error(`The job ${job.error ? "failed" : "was cancelled"}, so it has no results.`);
  const config = await readPlayable(join(out.path, JOB_FILES.config)).catch(() => null);
  if (config) showNotes(config.name, config.notes);
}
