import type { LogAudit } from "../../engine/audit/index.ts";
import {
  auditRoutes,
  hasEnded,
  type Job,
  type JobFile,
  type JobFiles,
  type JobPage,
  type JobSource,
  type JobStats,
  jobRoutes,
  type Route,
  randomKey,
} from "../../functions/api/index.ts";
import { type ClientOptions, send, sendForJson } from "./transport.ts";
import { type Pace, watch } from "./watch.ts";

/** Which jobs to list. */
export interface JobQuery {
  /** Only the jobs of the config with this name. */
  readonly name?: string;
  /** The page's size, up to 100. Default 50. */
  readonly limit?: number;
  /** The `cursor` of the page before. */
  readonly cursor?: string;
}

/** How to follow, or stop, a `wait`. */
export interface WaitOptions<Value = Job> {
  /** Called after every poll, including the last. */
  readonly onProgress?: (latest: Value) => void;
  /** Stops the waiting, not the job: `wait` rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Each call throws `ApiError` if it is refused, and `NetworkError` once its retries are spent. */
export interface JobsClient {
  /**
   * Starts a job. A refused config throws an `ApiError` whose `problem.problems` lists the lines at fault. With
   * `recordRefusal` it makes a failed job instead, as an upload does.
   */
  submit(
    name: string,
    file: Uint8Array | string,
    key?: string,
    options?: { readonly recordRefusal?: boolean },
  ): Promise<Job>;
  /** A page of jobs, newest first. */
  list(query?: JobQuery): Promise<JobPage>;
  /** The job as it is now. */
  get(id: string): Promise<Job>;
  /** The job once it has ended, in whatever state. */
  wait(id: string, options?: WaitOptions): Promise<Job>;
  /** Stops a job. A job that has ended is returned unchanged. */
  cancel(id: string): Promise<Job>;
  /** The statistics of a job that succeeded. `histogram: false` leaves the histogram empty, for a small reply. */
  stats(id: string, options?: { readonly histogram?: boolean }): Promise<JobStats>;
  /** A signed URL, good for a few minutes and needing no key. With `download: true`, a browser saves the file. */
  fileUrl(id: string, file: JobFile, options?: { readonly download?: boolean }): Promise<string>;
  /** The job's config as text, and its seed. */
  source(id: string): Promise<JobSource>;
  /** The verbose log of one game, numbered from 1. */
  replay(id: string, game: number): Promise<string>;
  /** The size of each of a job's files, and how many games it covers. */
  files(id: string): Promise<JobFiles>;
  /** The whole lines within the log's first 64 KiB. */
  preview(id: string): Promise<string>;
  /** The report's HTML. */
  report(id: string): Promise<string>;
  /** Checks another program's log against a config's rules. Together they may have about 3 MB. */
  audit(config: string, log: string, options?: { readonly strict?: boolean }): Promise<LogAudit>;
}

const FILE_ROUTES = {
  config: jobRoutes.getJobConfig,
  log: jobRoutes.getJobLog,
  csv: jobRoutes.getJobCsv,
  report: jobRoutes.getJobReport,
};

/** Most jobs end within a second, so the first polls come quickly. */
const WAIT_PACE: Pace = { minMs: 50, growth: 0.5, maxMs: 1000 };

/**
 * Makes a client for Candyland jobs, which need `apiKey`.
 *
 * @example
 * const jobs = jobsClient({ url, apiKey });
 * const { id } = await jobs.submit("board.txt", await readFile("board.txt"));
 * if ((await jobs.wait(id)).state === "succeeded") console.log((await jobs.stats(id)).turns.mean);
 */
export function jobsClient(options: ClientOptions): JobsClient {
  const read = <Reply>(route: Route, id: string, query = {}): Promise<Reply> =>
    sendForJson(options, route, { params: { id }, query });
  const text = async (route: Route, id: string, n = 0): Promise<string> =>
    (await send(options, route, { params: { id, n } })).text;
  return {
    submit(name, file, key = randomKey(), { recordRefusal = false } = {}) {
      const query = { name, recordRefusal: recordRefusal ? "true" : undefined };
      return sendForJson(options, jobRoutes.submitJob, { query, headers: { "idempotency-key": key }, file });
    },
    list: (query) => sendForJson(options, jobRoutes.listJobs, { query: { ...query } }),
    get: (id) => read(jobRoutes.getJob, id),
    wait(id, { onProgress, signal } = {}) {
      const poll = (): Promise<Job> => sendForJson(options, jobRoutes.getJob, { params: { id }, signal });
      return watch({ read: poll, pace: (job) => (hasEnded(job) ? null : WAIT_PACE) }, { onValue: onProgress, signal });
    },
    cancel: (id) => read(jobRoutes.cancelJob, id),
    stats: (id, { histogram = true } = {}) => read(jobRoutes.getJobStats, id, histogram ? {} : { histogram: "false" }),
    async fileUrl(id, file, { download = false } = {}) {
      const query = download ? { download: "true" } : {};
      const call = { params: { id }, query, headers: { accept: "application/json" } };
      return (await sendForJson<{ url: string }>(options, FILE_ROUTES[file], call)).url;
    },
    source: (id) => read(jobRoutes.getJobSource, id),
    replay: (id, game) => text(jobRoutes.replayJobGame, id, game),
    files: (id) => read(jobRoutes.getJobFiles, id),
    preview: (id) => text(jobRoutes.previewJobLog, id),
    report: (id) => text(jobRoutes.getJobReportHtml, id),
    audit: (config, log, { strict } = {}) =>
      sendForJson(options, auditRoutes.auditLog, { json: { config, log, strict } }),
  };
}
