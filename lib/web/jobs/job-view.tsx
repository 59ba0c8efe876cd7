// One job, its log and its report. Those two have addresses of the page's own, which outlast a signed URL.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatProblems, readConfig } from "../../../engine/candyland/config/index.ts";
import type { Run } from "../../../engine/candyland/rules/index.ts";
import { counted, plain, plainLines } from "../../../engine/text/index.ts";
import { hasEnded, type Job, type JobFile, type JobFiles, phaseOf } from "../../../functions/api/index.ts";
import type { Pace } from "../../client/index.ts";
import { isTransient, type JobStats } from "../../client/index.ts";
import { href, useLeave, type ViewProps } from "../address.ts";
import { jobs, refusalStatus } from "../api.ts";
import { Stepper } from "../candyland/stepper.tsx";
import { Average, Notes, Problems, Shares } from "../candyland/summary.tsx";
import { useLoad } from "../hooks.ts";
import { Report } from "../markup.tsx";
import { Action, Button, Empty, Failure, LinkButton, Load, moment, Pending, Title } from "../parts.tsx";
import { makeDraft, openDrafts } from "../workbench/drafts.ts";
import { describeFile, describeGames, describeState, timeLeft } from "./wording.ts";

/** Most jobs end within a second or two. */
const PACE: Pace = { minMs: 250, growth: 0.25, maxMs: 1000 };
/** It says nothing of the connection, which may be back long before the job ends. */
const NOT_CANCELLED = new Error("Cancel was not confirmed, so the job may go on. Try it again.");

export function JobView({ value: id }: ViewProps): VNode {
  const watched = useLoad(() => jobs().get(id), { pace: (read) => (hasEnded(read) ? null : PACE) });
  const { value: job, error, reload } = watched;
  const leave = useLeave();
  if (refusalStatus(error) === 404) {
    return (
      <Empty>
        <Title text="No such job" />
        <a href="#jobs">See all the jobs</a>
      </Empty>
    );
  }
  if (!job) return <Pending on={watched}>Fetching the job…</Pending>;

  async function editCopy({ name }: Job): Promise<void> {
    openDrafts([makeDraft(name, (await jobs().source(id)).text)]);
    leave({ candyland: "" });
  }
  return (
    <>
      <div class="row spread">
        <div>
          <Title kicker="Candyland job" text={plain(job.name)} />
          <p class="note">
            <span class={`state ${job.state}`}>{describeState(job)}</span> {moment(job.createdAt)}
            {job.seed !== null && ` · seed\u00a0${plain(job.seed)}`}
          </p>
        </div>
        <Action run={() => editCopy(job)}>Edit a copy</Action>
      </div>
      <p class="unseen" role="status">
        {hasEnded(job) && `The job has ended: ${job.state}.`}
      </p>
      <Failure error={error} />
      <Notes notes={job.notes} />
      <Problems problems={job.error?.problems} />
      {!hasEnded(job) && <Progress job={job} onCancelled={reload} />}
      {job.state === "cancelled" && (
        <p class="panel">This job was cancelled after {describeGames(job)}, so it has no results.</p>
      )}
      {job.state === "succeeded" && <Results job={job} />}
    </>
  );
}

function Progress({ job, onCancelled }: { job: Job; onCancelled: () => void }): VNode {
  const { done, total } = job.progress;
  // It is timed from the first progress that this page sees, since a job's age includes its wait in the queue.
  const now = useMemo(() => ({ done, at: performance.now() }), [done]);
  const first = useMemo(() => now, [done > 0]);
  const fail = (error: unknown): Promise<never> => Promise.reject(isTransient(error) ? NOT_CANCELLED : error);
  const cancel = (): Promise<void> => jobs().cancel(job.id).then(onCancelled, fail);
  const question = "Cancel this job? It will have no results.";
  return (
    <div class="panel row spread">
      <progress aria-label="Games played" max={total} value={done} />
      {phaseOf(job) === "queued" && "Waiting for a worker…"}
      {phaseOf(job) === "playing" && `${describeGames(job)} played. ${timeLeft(first, now, total) ?? ""}`}
      {phaseOf(job) === "writing" && "Every game is played. Writing the log and the report…"}
      <Action label="Cancel the job" question={question} keep="Let it run" run={[["Yes, cancel", cancel]]} />
    </div>
  );
}

/** Each part is fetched by itself, so that a file gone from the job's folder hides nothing else. */
function Results({ job }: { job: Job }): VNode {
  const [watched, watchGame] = useState<{ game: number }>();
  const extreme = (stats: JobStats, which: "shortest" | "longest", found = stats.turns[which]): VNode | null =>
    found && (
      <p class="row spread">
        The {which}: {counted(found.turns, "turn")}
        <Button kind="quiet" label={`Watch the ${which} game`} onClick={() => watchGame({ game: found.game })}>
          Watch
        </Button>
      </p>
    );

  async function readRun(): Promise<Run> {
    const { text, seed } = await jobs().source(job.id);
    const read = readConfig(text);
    if ("problems" in read) throw new Error(formatProblems("config.txt", read.problems));
    return { ...read.config, seed: seed ?? "" };
  }
  return (
    <div class="columns sidebar">
      <div class="stack">
        <Load what="the results" from={() => jobs().stats(job.id, { histogram: false })}>
          {(stats) => (
            <div class="panel stack">
              <Average stats={stats} />
              <div>{[extreme(stats, "shortest"), extreme(stats, "longest")]}</div>
              <h2>Wins by seat</h2>
              <Shares players={stats.players} />
            </div>
          )}
        </Load>
        <Load what="the list of files" from={() => jobs().files(job.id)}>
          {(files) => fileList(job, files)}
        </Load>
      </div>
      <Load what="the board" from={readRun}>
        {(run) => <Stepper run={run} watch={watched} />}
      </Load>
    </div>
  );
}

function fileList({ id, progress }: Job, { report, log, csv }: JobFiles): VNode {
  const gone = Object.entries({ report, log, CSV: csv }).flatMap(([name, facts]) => (facts ? [] : name));
  return (
    <div class="row fill">
      {report && <LinkButton label="Open the report" kind="primary" to={{ report: id }} />}
      {log && <p class="note">Log: {describeFile(log, progress.total)}</p>}
      {log && <LinkButton label="Preview the log" to={{ log: id }} />}
      {log && <SaveFile id={id} file="log" />}
      {csv && <p class="note">CSV: {describeFile(csv, progress.total)}</p>}
      {csv && <SaveFile id={id} file="csv" />}
      <p class="bad">{gone.map((name) => `The ${name} has been deleted from the job's folder. `)}</p>
    </div>
  );
}

export function LogView({ value: id }: ViewProps): VNode {
  return (
    <Load what="the log" from={() => Promise.all([jobs().preview(id), jobs().files(id), jobs().get(id)])}>
      {([text, { log }, job]) => (
        <>
          {fileTitle(job, "log")}
          <div class="row spread">
            {log && `${describeFile(log, job.progress.total)}.`}
            {log && new Blob([text]).size < log.bytes && " Only its start is shown here."}
            <SaveFile id={id} file="log" />
          </div>
          <textarea class="panel editor" aria-label="The log" readOnly value={plainLines(text)} />
        </>
      )}
    </Load>
  );
}

export function ReportView({ value: id }: ViewProps): VNode {
  return (
    <Load what="the report" from={() => Promise.all([jobs().report(id), jobs().get(id)])}>
      {([page, job]) => (
        <>
          {fileTitle(job, "report")}
          <Report title="The report" page={page}>
            <SaveFile id={id} file="report" />
          </Report>
        </>
      )}
    </Load>
  );
}

function fileTitle({ id, name }: Job, file: JobFile): VNode {
  return <Title kicker={<a href={href({ job: id })}>Back to the job</a>} text={`The ${file} of ${plain(name)}`} />;
}

/** The URL is signed at the click, since it lasts only minutes. The browser saves the file, so the tab never holds it. */
function SaveFile({ id, file }: { id: string; file: JobFile }): VNode {
  const download = async (): Promise<void> => location.assign(await jobs().fileUrl(id, file, { download: true }));
  return <Action run={download}>Save the {file === "csv" ? "CSV" : file}</Action>;
}
