import type { FlatRow } from "../../engine/candyland/analysis/index.ts";
import { type Batch, type BatchState, batchRoutes, type FilePage, type RowPage } from "../../functions/api/index.ts";
import type { WaitOptions } from "./jobs-client.ts";
import { ApiError, type ClientOptions, pages, send, sendForJson } from "./transport.ts";
import { type Pace, watch } from "./watch.ts";

/** Which page of a batch to list. */
export interface BatchQuery {
  /** Only the names in this state. */
  readonly state?: BatchState;
  /** The page's size, up to the default of 100. */
  readonly limit?: number;
  /** The `cursor` of the page before. */
  readonly cursor?: string;
}

/** How to follow, or stop, the wait for a batch. */
export type BatchWaitOptions = WaitOptions<Batch>;

type TableOptions = { readonly state?: BatchState; onProgress?(rows: number): void };

/** Each call throws `ApiError` if it is refused, and `NetworkError` once its retries are spent. */
export interface BatchClient {
  /** The counts of the names that start with a prefix. */
  get(prefix: string): Promise<Batch>;
  /** The batch once it is done. */
  wait(prefix: string, options?: BatchWaitOptions): Promise<Batch>;
  /** A page of rows, by name. */
  rows(prefix: string, query?: BatchQuery): Promise<RowPage>;
  /** Every row, by name. `onProgress` is told how many have been read. */
  table(prefix: string, options?: TableOptions): Promise<FlatRow[]>;
  /** A page of the ended jobs, with URLs for their files that last five minutes. */
  files(prefix: string, query?: BatchQuery): Promise<FilePage>;
  /** Stops every job under a prefix. An upload that is still `waiting` becomes a job all the same. */
  cancel(prefix: string): Promise<{ cancelled: number }>;
  /** Deletes every ended job under a prefix, older ones too, and counts those left `running` or queued. */
  delete(prefix: string, onProgress?: (deleted: number) => void): Promise<{ deleted: number; running: number }>;
  /** Deletes one ended job and its files. */
  deleteJob(id: string): Promise<void>;
}

/** A poll reads the whole batch, so a long wait polls seldom. */
export const BATCH_PACE: Pace = { minMs: 250, growth: 0.1, maxMs: 5000 };

/**
 * Makes a client for batches of Candyland jobs, which need `apiKey`.
 *
 * @example
 * const batches = batchClient({ url, apiKey });
 * await batches.wait("sweep/");
 * console.table(await batches.table("sweep/"));
 */
export function batchClient(options: ClientOptions): BatchClient {
  const get = (prefix: string, signal?: AbortSignal): Promise<Batch> =>
    sendForJson(options, batchRoutes.getBatch, { query: { prefix }, signal });

  return {
    get: (prefix) => get(prefix),
    wait: (prefix, { onProgress, signal } = {}) =>
      watch(
        { read: () => get(prefix, signal), pace: ({ done }) => (done ? null : BATCH_PACE) },
        { onValue: onProgress, signal },
      ),
    rows: (prefix, query) => sendForJson(options, batchRoutes.listBatchRows, { query: { ...query, prefix } }),
    async table(prefix, { state, onProgress } = {}) {
      const rows: FlatRow[] = [];
      for await (const { items } of pages<RowPage>(options, batchRoutes.listBatchRows, { prefix, state })) {
        rows.push(...items);
        onProgress?.(rows.length);
      }
      return rows;
    },
    files: (prefix, query) => sendForJson(options, batchRoutes.listBatchFiles, { query: { ...query, prefix } }),
    async cancel(prefix) {
      const total = { cancelled: 0 };
      for await (const page of pages<typeof total>(options, batchRoutes.cancelBatch, { prefix }))
        total.cancelled += page.cancelled;
      return total;
    },
    async delete(prefix, onProgress) {
      const total = { deleted: 0, running: 0 };
      for await (const page of pages<typeof total>(options, batchRoutes.deleteBatch, { prefix })) {
        total.deleted += page.deleted;
        total.running += page.running;
        onProgress?.(total.deleted);
      }
      return total;
    },
    async deleteJob(id) {
      let isRepeat = false;
      const onRetry = (error: Error): void => {
        isRepeat ||= !(error instanceof ApiError && error.problem.status === 429);
        options.onRetry?.(error);
      };
      await send({ ...options, onRetry }, batchRoutes.deleteJob, { params: { id } }).catch((error: unknown) => {
        // The attempt whose reply was lost may have deleted it.
        if (!(isRepeat && error instanceof ApiError && error.problem.status === 404)) throw error;
      });
    },
  };
}
