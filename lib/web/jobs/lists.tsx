// Every job, newest first, and a batch: the configs under a prefix, each with its newest job.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { type FlatRow, problemSummary, rowsCsv } from "../../../engine/candyland/analysis/index.ts";
import { compareBatch, comparisonPage } from "../../../engine/render/candyland/index.ts";
import { type CsvValue, counted, decimal, formatCsv, grouped, plain } from "../../../engine/text/index.ts";
import {
  BATCH_STATES,
  type Batch,
  type BatchState,
  hasEnded,
  type Job,
  type JobPage,
  NAME_CHARACTERS,
  type RowPage,
  sizeOf,
} from "../../../functions/api/index.ts";
import { steadyPace } from "../../client/index.ts";
import { href, type ViewProps } from "../address.ts";
import { batches, jobs } from "../api.ts";
import { Save } from "../files.tsx";
import { useLoad } from "../hooks.ts";
import { forgetNewKeys, signOut, unsavedKeys } from "../keys/held-keys.ts";
import { Report } from "../markup.tsx";
import {
  Action,
  Button,
  Empty,
  Field,
  Form,
  LinkButton,
  type Listed,
  Listing,
  moment,
  Pending,
  Title,
} from "../parts.tsx";
import { describeGames, describeState } from "./wording.ts";

export function JobList({ value: cursor }: ViewProps): VNode {
  // The list is polled even when every job has ended, since a file put in the bucket makes a new job.
  const watched = useLoad(() => jobs().list({ limit: 25, cursor: cursor || undefined }), {
    pace: ({ items }) => steadyPace(items.every(hasEnded) ? 5000 : 2000),
  });
  const page = watched.value;
  const unsaved = unsavedKeys.value.length;
  const loss = unsaved > 0 ? ` You will lose ${counted(unsaved, "new key")} that you have not saved.` : "";
  function forget(): void {
    forgetNewKeys();
    signOut();
  }
  return (
    <>
      <Filter />
      <Pending on={watched}>Fetching the jobs…</Pending>
      {page?.items.length === 0 && (
        <Empty>
          <h2>{cursor ? "No older jobs" : "No jobs yet"}</h2>
          <p>
            A job plays a Candyland config many times and writes a report. <a href="#candyland">Run a config</a>, or put
            a file under <code>configs/</code> in the bucket.
          </p>
        </Empty>
      )}
      <Listing rows={page?.items.map(listedJob)} />
      <div class="row">
        {cursor && <LinkButton label="Newest" to={{ jobs: "" }} />}
        {page?.cursor && <LinkButton label="Older" to={{ jobs: page.cursor }} />}
        {page?.items[0] && <Save label="Download CSV" name="jobs.csv" text={jobsCsv} />}
        <Action
          label="Forget the API key"
          kind="quiet"
          question={`Sign out, in every tab?${loss}`}
          run={[["Yes, sign out", forget]]}
        />
      </div>
    </>
  );
}

function listedJob(job: Job): Listed {
  const state = <span class={`state ${job.state}`}>{describeState(job)}</span>;
  const notes = [describeGames(job), moment(job.createdAt)];
  return { to: { job: job.id }, title: plain(job.name), state, notes, reason: plain(reasonOf(job)) };
}

function reasonOf({ error }: Job): string {
  return error ? (problemSummary(error.problems) ?? error.code) : "";
}

/** Every page of the list. Unlike a batch, it has each name's older jobs too. */
async function jobsCsv(): Promise<string> {
  const rows: CsvValue[][] = [["name", "job", "state", "problem", "seed", "games", "planned", "created", "ended"]];
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page: JobPage = await jobs().list({ cursor });
    for (const job of page.items) {
      const { name, id, state, seed, progress, createdAt, endedAt } = job;
      rows.push([name, id, state, reasonOf(job), seed, progress.done, progress.total, createdAt, endedAt]);
    }
    cursor = page.cursor;
  }
  return formatCsv(rows);
}

export function BatchView({ value: prefix, address }: ViewProps): VNode {
  const state = BATCH_STATES.find((one) => one === address.get("state"));
  const cursor = address.get("cursor") ?? undefined;
  const last = useRef<{ stamp: string; page: RowPage; isSettled: boolean }>(null);
  const [report, setReport] = useState("");

  /** Rows are costly. They are read when a count changes or a job is made, once more since an index lags, and each minute. */
  async function read(): Promise<{ counts: Batch["counts"]; page: RowPage }> {
    const [{ counts }, newest] = await Promise.all([batches().get(prefix), jobs().list({ limit: 1 })]);
    const stamp = JSON.stringify([counts, newest.items[0]?.id, new Date().getMinutes()]);
    const isSettled = last.current?.stamp === stamp;
    if (!isSettled || !last.current?.isSettled)
      last.current = { stamp, isSettled, page: await batches().rows(prefix, { state, cursor, limit: 50 }) };
    return { counts, page: last.current.page };
  }
  // A batch that is done may yet gain an upload, so it is polled for as long as it is shown.
  const watched = useLoad(read, { pace: () => steadyPace(5000) });
  const { counts, page } = watched.value ?? {};

  const table = (): Promise<FlatRow[]> => batches().table(prefix, { state });
  const showReport = async (): Promise<void> =>
    setReport(comparisonPage(compareBatch(await table()), prefix || "Every config"));
  const stem = [prefix.match(/[\p{L}\p{N}]+/gu) ?? "batch", state ?? []].flat().join("-");
  return (
    <>
      <Filter prefix={prefix} />
      <Pending on={watched}>Fetching the jobs…</Pending>
      {counts && <Counts counts={counts} prefix={prefix} state={state} />}
      {report ? (
        <Report title="The batch's charts" page={report}>
          <Button onClick={() => setReport("")}>Back to the jobs</Button>
        </Report>
      ) : (
        <>
          <div class="row">
            {Boolean(counts?.succeeded) && <Action run={showReport}>Show the charts</Action>}
            {page?.items[0] && <Save label="Download CSV" name={`${stem}.csv`} text={() => table().then(rowsCsv)} />}
          </div>
          <Listing rows={page?.items.map(listedRow)} />
          <div class="row">
            {cursor && <LinkButton label="First" to={{ batch: prefix, state }} />}
            {page?.cursor && <LinkButton label="Next" to={{ batch: prefix, state, cursor: page.cursor }} />}
            <LinkButton label="All jobs, newest first" to={{ jobs: "" }} />
          </div>
        </>
      )}
    </>
  );
}

function Counts({ counts, prefix, state }: Pick<Batch, "counts"> & { prefix: string; state?: BatchState }): VNode {
  if (sizeOf(counts) === 0) return <p role="status">No name starts with “{plain(prefix)}”.</p>;
  return (
    <p class="row" role="status">
      {[undefined, ...BATCH_STATES.filter((one) => counts[one] > 0 || one === state)].map((one) => (
        <a key={one} class={`state ${one}`} href={href({ batch: prefix, state: one })} aria-current={one === state}>
          {one ? `${grouped(counts[one])} ${one}` : counted(sizeOf(counts), "config")}
        </a>
      ))}
    </p>
  );
}

function listedRow({ job, name, state, games: count, mean, unfinished, problem }: FlatRow): Listed {
  const games = counted(Number(count), "game");
  const leftOut = `${grouped(Number(unfinished))} of ${games} never finished${mean === null ? "" : ", and the average leaves them out"}.`;
  return {
    to: job ? { job: String(job) } : undefined,
    title: plain(String(name)),
    state: <span class={`state ${state}`}>{state}</span>,
    notes: [state === "succeeded" && games, mean !== null && `${decimal(Number(mean), 2)} turns on average`],
    reason: Number(unfinished) > 0 ? leftOut : plain(String(problem ?? "")),
  };
}

/** The heading, and a form that opens the batch of a prefix. With none, that is every config. */
function Filter({ prefix = "" }: { prefix?: string }): VNode {
  return (
    <Form class="row" onSubmit={(field) => location.assign(href({ batch: field("prefix") }))}>
      <Title text="Jobs" />
      <Field
        label="Names that start with"
        name="prefix"
        defaultValue={prefix}
        maxLength={NAME_CHARACTERS}
        autocapitalize="off"
      />
      <Button>Show</Button>
    </Form>
  );
}
