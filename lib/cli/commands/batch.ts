import { join } from "node:path";
import { type Command, Option } from "commander";
import { type FlatRow, rowColumns, rowsCsv } from "../../../engine/candyland/analysis/index.ts";
import { compareBatch, comparisonPage, countsText } from "../../../engine/render/candyland/index.ts";
import { counted, jsonText, plain } from "../../../engine/text/index.ts";
import { BATCH_STATES, type Batch, type BatchState, sizeOf, unfinishedOf } from "../../../functions/api/index.ts";
import { type BatchClient, batchClient } from "../../client/index.ts";
import { findApiWithKey } from "../connection.ts";
import { BATCH_FILES, fetchBatchFiles, foldersToFetch } from "../job-files.ts";
import { lookUpBatch } from "../job-lookup.ts";
import { addOutFlags, claimOut, type OutFlags } from "../out-folder.ts";
import { withProgress } from "../progress.ts";
import { comparisonText } from "../sweep.ts";

interface Flags extends OutFlags {
  readonly wait?: boolean;
  readonly state?: BatchState;
  readonly csv?: boolean;
  readonly json?: boolean;
}

export function define(command: Command): void {
  command
    .description("show a row for each config under a prefix, with its newest job's figures")
    .argument("<prefix>", "the start of the configs' names, as in sweep/")
    .option("--wait", "first wait until every upload has a job, and every job has ended")
    .addOption(new Option("--state <state>", "only the rows in this state").choices(BATCH_STATES))
    .addOption(new Option("--csv", "print every column, as CSV").conflicts("json"))
    .option("--json", "print every column, as JSON");
  addOutFlags(command, "also fetch each job's files, and write batch.csv and batch.html").action(showBatch);
}

export async function showBatch(prefix: string, flags: Flags): Promise<void> {
  const { state, force } = flags;
  const api = findApiWithKey();
  const client = batchClient(api);
  const { batch: first, overreach } = await lookUpBatch(api, prefix);
  if (overreach) console.error(`note: ${overreach}`);
  const out = flags.out === undefined ? null : claimOut(flags.out, Object.values(BATCH_FILES), flags);
  if (out && flags.wait && !first.done) {
    const unfinished = (await client.table(prefix)).filter((row) => !hasEnded(row));
    // Nobody should wait, only to be told that a file is in the way.
    await foldersToFetch(unfinished, out.path, force);
  }
  const rows = await readRows(client, prefix, first, flags);
  if (out) {
    const ended = rows.filter((row) => row.job && hasEnded(row));
    const folders = await foldersToFetch(ended, out.path, force);
    const page = comparisonPage(compareBatch(rows), `${prefix || "Every config"}${state ? `, only ${state}` : ""}`);
    await out.write({ [BATCH_FILES.csv]: rowsCsv(rows), [BATCH_FILES.html]: page });
    await withProgress("Fetching files", folders.size, (show) =>
      fetchBatchFiles(client, { prefix, state, force }, folders, show),
    );
  }

  process.stdout.write(printed(rows, flags));
  const isDone = flags.wait || first.done || rows.every(hasEnded);
  console.error(`${countsText(rows)}${isDone ? "" : " --wait waits for the rest."}`);
  if (out) console.error(plain(`Open ${join(out.path, BATCH_FILES.html)} for the charts.`));
  const hidesFailure = state && (await client.get(prefix)).counts.failed > 0;
  if (hidesFailure || rows.some((row) => row.state === "failed")) process.exitCode ??= 1;
}

function hasEnded({ state }: FlatRow): boolean {
  return state !== "waiting" && state !== "queued" && state !== "running";
}

async function readRows(client: BatchClient, prefix: string, seen: Batch, { wait, state }: Flags): Promise<FlatRow[]> {
  const left = unfinishedOf(seen.counts);
  const waitForEnd = (show: (ended: number) => void): Promise<Batch> =>
    client.wait(prefix, { onProgress: ({ counts }) => show(Math.max(0, left - unfinishedOf(counts))) });
  const batch = wait && !seen.done ? await withProgress(`Waiting for ${counted(left, "job")}`, left, waitForEnd) : seen;
  const size = state ? batch.counts[state] : sizeOf(batch.counts);
  const rows = await withProgress("Reading rows", size, (onProgress) => client.table(prefix, { state, onProgress }));
  // The batch may have gained a job while its rows were read.
  return wait && !rows.every(hasEnded) ? readRows(client, prefix, { ...batch, done: false }, { wait, state }) : rows;
}

function printed(rows: readonly FlatRow[], { csv, json }: Flags): string {
  if (csv) return rowsCsv(rows);
  if (!json) return rows.length > 0 ? comparisonText(compareBatch(rows)) : "";
  // Every row gets every column, so that a data frame finds the same keys in each.
  const columns = rowColumns(rows);
  return jsonText(rows.map((row) => Object.fromEntries(columns.map((column) => [column, row[column] ?? null]))));
}
