// Copies jobs' folders from the bucket: one job's, or each of a batch's into a folder with its config's name.
import { createWriteStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import pMap from "p-map";
import { formatProblems } from "../../engine/candyland/config/index.ts";
import { plain } from "../../engine/text/index.ts";
import {
  type BatchState,
  type FilePage,
  JOB_FILES,
  type Job,
  jobSchema,
  RESULT_FILES,
  statusJson,
} from "../../functions/api/index.ts";
import { fitsOnDisk, RENAMED } from "../../functions/resources/index.ts";
import { type BatchClient, isRefusal } from "../client/index.ts";
import { CommandError } from "../system/index.ts";
import { textIfAny } from "./files.ts";
import { claimOut, filesInTheWay, type OutFolder, refuseToReplace } from "./out-folder.ts";
import { withProgress } from "./progress.ts";

/** What a job's folder may hold. `status.json` arrives last, so a folder that has it is whole. */
export const JOB_FOLDER = [JOB_FILES.config, ...RESULT_FILES, "error.txt", "status.json"];
export const BATCH_FILES = { csv: "batch.csv", html: "batch.html" } as const;

const JOBS_AT_ONCE = 8;
/** A page's URLs last five minutes, so an older page is asked for again. */
const PAGE_LIFE_MS = 4 * 60_000;
const NOT_ON_WINDOWS = /[<>:"|?*]|[. ](\/|$)|(^|\/)(con|prn|aux|nul|com\d|lpt\d)(\.|\/|$)/i;

/** The bucket has no such file. */
class MissingFile extends Error {}

/** Changes nothing in `out` until all of the job has arrived. A file that the bucket has lost is named, and fails the command. */
export async function saveJob(
  job: Job,
  out: OutFolder,
  download: (file: string, path: string) => Promise<void>,
): Promise<string[]> {
  const lost: string[] = [];
  const succeeded = job.state === "succeeded";
  const written = await out.fill(async (staging) => {
    for (const file of [JOB_FILES.config, ...(succeeded ? RESULT_FILES : [])]) {
      await download(file, join(staging, file)).catch((error: unknown) => {
        if (!(error instanceof MissingFile || isRefusal(error, "no_result"))) throw error;
        // A config that was too large, or gone before it was read, left no copy.
        if (succeeded) lost.push(file);
      });
    }
    if (job.error) await writeFile(join(staging, "error.txt"), `${formatProblems(job.name, job.error.problems)}\n`);
    await writeFile(join(staging, "status.json"), statusJson(job));
  });
  if (lost.length > 0) {
    console.error(plain(`${job.name}: deleted from the bucket, so not fetched: ${lost.join(", ")}`));
    process.exitCode = 1;
  }
  return written;
}

/** Saves the file at a signed URL. */
export async function downloadFile(url: string, path: string, { showsProgress = false } = {}): Promise<void> {
  const failure = (why: string): CommandError =>
    new CommandError(`Could not download ${basename(path)} from ${new URL(url).origin}: ${why}.`);
  try {
    const { ok, status, headers, body } = await fetch(url);
    if (!ok || !body) {
      await body?.cancel();
      throw status === 404 ? new MissingFile() : failure(`HTTP ${status}`);
    }
    await withProgress(basename(path), Number(headers.get("content-length")), (show) => {
      const file = createWriteStream(path);
      const source = Readable.from(body).on("data", () => showsProgress && show(file.bytesWritten));
      return pipeline(source, file);
    });
  } catch (error) {
    // `fetch` reports every network fault as a TypeError.
    throw error instanceof TypeError ? failure("the connection broke") : error;
  }
}

/** The job that was fetched into a folder, if any. */
export function readSavedJob(folder: string): Promise<Job | null> {
  return textIfAny(join(folder, "status.json"))
    .then((text) => jobSchema.parse(JSON.parse(text)))
    .catch(() => null);
}

/**
 * The folder of each job that `out` lacks, by its id, so a fetch that was cut off goes on where it stopped. It changes
 * nothing, and throws if a file of the user's is in the way of any row, even one that has no job yet.
 */
export async function foldersToFetch(
  rows: readonly { readonly name?: unknown; readonly job?: unknown }[],
  out: string,
  force?: boolean,
): Promise<Map<string, string>> {
  const folderOf = folderNamer();
  const folders = new Map<string, string>();
  for (const [index, { name, job }] of rows.entries()) {
    const id = String(job ?? index);
    const folder = join(out, folderOf({ name: String(name), id }));
    if ((await readSavedJob(folder))?.id !== id) folders.set(id, folder);
  }
  refuseToReplace([...folders.values()].flatMap((folder) => filesInTheWay(folder, JOB_FOLDER, { force })));
  return folders;
}

export async function fetchBatchFiles(
  client: BatchClient,
  { prefix, state, force }: { readonly prefix: string; readonly state?: BatchState; readonly force?: boolean },
  folders: ReadonlyMap<string, string>,
  onProgress: (jobs: number) => void,
): Promise<void> {
  const left = new Map(folders);
  for (let cursor: string | null | undefined; cursor !== null && left.size > 0; ) {
    const page: FilePage = await client.files(prefix, { state, cursor });
    const staleAt = performance.now() + PAGE_LIFE_MS;
    async function fetchJob({ job, urls }: FilePage["items"][number]): Promise<void> {
      const folder = left.get(job.id);
      if (folder === undefined || performance.now() > staleAt) return;
      await saveJob(job, claimOut(folder, JOB_FOLDER, { force }), (file, path) =>
        // Among thousands of downloads, one may well fail for no lasting reason.
        downloadFile(urls[file] ?? "", path).catch(() => downloadFile(urls[file] ?? "", path)),
      );
      left.delete(job.id);
      onProgress(folders.size - left.size);
    }
    await pMap(page.items, fetchJob, { concurrency: JOBS_AT_ONCE });
    if (!page.items.some(({ job }) => left.has(job.id))) cursor = page.cursor;
  }
}

/** A name that no disk can hold, or that would land on another job's files where case is ignored, gives way to the id. */
export function folderNamer(): (job: Pick<Job, "name" | "id">) => string {
  const folders = new Set<string>();
  const files = new Set<string>([...Object.values(BATCH_FILES), RENAMED]);
  return ({ name, id }) => {
    const path = name.normalize().toLowerCase();
    const isOnFile = path.split("/").some((_, last, parts) => files.has(parts.slice(0, last + 1).join("/")));
    const isUnfit = !fitsOnDisk(name) || (process.platform === "win32" && NOT_ON_WINDOWS.test(name));
    if (isUnfit || isOnFile || folders.has(path)) return `${RENAMED}/${id}`;
    folders.add(path);
    for (const file of JOB_FOLDER) files.add(`${path}/${file}`);
    return name;
  };
}
