// The Candyland tab: the open draft, what its games are like, and sending it as a job.
import format from "virtual:format";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { houseRules, type Problem, readConfig } from "../../../engine/candyland/config/index.ts";
import { type Config, type Run, seating } from "../../../engine/candyland/rules/index.ts";
import { beforeAndAfter, seatVerdict } from "../../../engine/render/candyland/index.ts";
import type { Refused } from "../../../engine/text/index.ts";
import { counted, plain, sha256Hex } from "../../../engine/text/index.ts";
import { type Job, randomKey } from "../../../functions/api/index.ts";
import { ApiError } from "../../client/index.ts";
import { href, useLeave } from "../address.ts";
import { jobs, withRetryKey } from "../api.ts";
import { Stepper } from "../candyland/stepper.tsx";
import { Average, Notes, Shares } from "../candyland/summary.tsx";
import { useRequest, useTask } from "../hooks.ts";
import { RequireKey } from "../keys/sign-in.tsx";
import { Markup } from "../markup.tsx";
import { Button, Empty, Failure, Pending, Title } from "../parts.tsx";
import { EditHistory, lengthChange, shareChange, whatIsPlayed } from "./changes.ts";
import { changeDraft, type Draft, savedWorkspace, shownDraft } from "./drafts.ts";
import { Editor } from "./editor.tsx";
import { FileBar } from "./file-bar.tsx";
import { Tools } from "./tools.tsx";

interface Reading {
  readonly text: string;
  readonly config?: Config;
  readonly problems?: readonly Problem[];
  readonly notes?: readonly string[];
  /** Most keystrokes pass through a broken file, so the board stays as it last read. */
  readonly lastGood?: Config;
}

/** By draft's key, so that a keystroke reads one file and not a whole class's. */
const readings = new Map<string, Reading>();

function readingOf({ key, text }: Draft): Reading {
  const before = readings.get(key);
  if (before?.text === text) return before;
  const read = readConfig(text);
  const reading = { ...read, text, lastGood: "config" in read ? read.config : before?.lastGood };
  readings.set(key, reading);
  return reading;
}

export function Workbench(): VNode {
  const [sampleSeed] = useState(() => randomKey().slice(0, 8));
  const draft = shownDraft();
  const { config, problems, notes = [], lastGood } = readingOf(draft);
  const valid = savedWorkspace().drafts.filter((one) => readingOf(one).config && !one.refusal);
  const run = useMemo(() => lastGood && { ...lastGood, seed: lastGood.seed ?? sampleSeed }, [lastGood]);
  // The reader sees only the draft's text, so it cannot say this itself.
  const { encoding = "UTF-8" } = draft;
  const converted = encoding === "UTF-8" ? [] : [`The file was read as ${encoding}. It is sent and saved as UTF-8.`];

  return (
    <>
      <Title text="Candyland">
        How long is a game, and does going first help? Change the board, and a million games answer as you type. Or{" "}
        <a href="#make">make a game for your children</a>, ready to print.
      </Title>
      <FileBar valid={valid} />
      <div class="columns sidebar">
        <div class="stack">
          <Editor key={draft.key} draft={draft} problems={problems ?? draft.refusal} />
          {config && <p class="note">{summary(config)}</p>}
          <Notes notes={[...converted, ...notes]} />
          <Tools name={draft.name} config={config} seed={run?.seed ?? ""} />
          <RequireKey>
            <RunButtons draft={draft} trials={valid.includes(draft) ? config?.trials : undefined} valid={valid} />
          </RequireKey>
          <details class="format">
            <summary>What goes in the file?</summary>
            <Markup content={format} />
          </details>
        </div>
        {run ? (
          <div class="stack" key={draft.key}>
            <Figures run={run} outdated={!config} />
            <Stepper run={run} />
            {!config && <p class="note">This board is from the last version of the file that had no problems.</p>}
          </div>
        ) : (
          <Empty>The board appears here once the file's problems are fixed.</Empty>
        )}
      </div>
    </>
  );
}

function summary({ spaces, characters, traps, shortcuts, players, rules }: Config): string {
  const lists = Object.entries({ character: characters, trap: traps, shortcut: shortcuts, player: players });
  const parts = [counted(spaces, "space"), ...lists.map(([noun, list]) => counted(list.length, noun))];
  const house = houseRules(rules).map((rule) => rule.join(" "));
  return `${parts.join(", ")}.${house.length > 0 ? ` House rules: ${house.join(", ")}.` : ""}`;
}

/** How long a game is and who wins it, as the designer types. `outdated` says that the draft has problems now. */
function Figures({ run, outdated }: { run: Run; outdated: boolean }): VNode {
  const played = useTask({ name: "figures", input: run }, whatIsPlayed(run) + run.seed);
  const { stats, done } = played.value ?? {};
  const [history] = useState(() => new EditHistory());
  const earlier = history.before(run, played.stale ? undefined : stats, performance.now());
  const before = earlier && { label: "Before the last edit", stats: earlier };
  // Renaming a player plays no games again, so the names are the config's.
  const players = stats?.players.map((player, index) => ({ ...player, ...seating(run)[index] })) ?? [];
  return (
    <section class="panel row live-figures" aria-label="The figures" aria-busy={played.stale || !done}>
      <Pending on={played}>Playing…</Pending>
      {stats && (
        <div>
          <Average stats={stats} />
          <p class="change" role="status">
            {outdated
              ? "These figures are from the last version that had no problems."
              : earlier && lengthChange(earlier, stats)}
          </p>
          <Markup content={beforeAndAfter({ label: outdated ? "Last valid version" : "Now", stats }, before)} />
        </div>
      )}
      {stats && players.length > 1 && (
        <div class="stack">
          <Markup content={seatVerdict(run, { ...stats, players })} />
          <Shares players={players} change={earlier && ((seat) => shareChange(earlier, stats, seat))} />
        </div>
      )}
    </section>
  );
}

/** `trials` is absent while the draft has problems. */
function RunButtons({ draft, trials, valid }: { draft: Draft; trials?: number; valid: readonly Draft[] }): VNode {
  const { busy, error, run } = useRequest(draft.text);
  const [sending, setSending] = useState<{ drafts: readonly Draft[]; outcomes: readonly (Job | Refused)[] }>();
  const leave = useLeave();

  async function runOne(): Promise<void> {
    const outcome = await withRetryKey(`run/${draft.key}`, null, (key) => send(draft, key));
    if ("id" in outcome) leave({ job: outcome.id });
  }

  /** The files share a retry key, so until all are answered, running them again finds the jobs that they have made. */
  async function runAll(key: string): Promise<void> {
    const outcomes: (Job | Refused)[] = [];
    for (const one of valid) {
      setSending({ drafts: valid, outcomes });
      outcomes.push(await send(one, key));
    }
    if (outcomes.every((outcome) => "id" in outcome)) leave({ jobs: "" });
  }

  function describe(index: number): VNode | string {
    const outcome = sending?.outcomes[index];
    if (!outcome) return index === sending?.outcomes.length ? "not confirmed" : "not sent";
    if ("id" in outcome) return <a href={href({ job: outcome.id })}>sent</a>;
    return <span class="bad">refused: {outcome.problems[0]?.message}</span>;
  }

  const label = trials ? `Run ${counted(trials, "game")}` : "Fix the problems to run it";
  const startAll = (): unknown => run(() => withRetryKey("run/all", null, runAll));
  return (
    <>
      <Button label={busy ? "Sending…" : label} kind="primary" off={!trials || busy} onClick={() => run(runOne)} />
      {valid.length > 1 && <Button label={`Run all ${valid.length} valid files`} off={busy} onClick={startAll} />}
      <Failure error={error} />
      {sending && (
        <div class="notes" role="status">
          Sent {sending.outcomes.filter((one) => "id" in one).length} of {counted(sending.drafts.length, "file")}.
          {sending.drafts.map(({ key, name }, index) => (
            <p key={key} hidden={busy}>
              {plain(name)}: {describe(index)}
            </p>
          ))}
        </div>
      )}
    </>
  );
}

/** A file that is refused is an outcome, and any other failure is thrown. */
async function send(draft: Draft, retryKey: string): Promise<Job | Refused> {
  const { name, text } = draft;
  try {
    const job = await jobs().submit(name, text, sha256Hex(JSON.stringify([retryKey, name, text])));
    // The job that a lost reply hid has since been found and cancelled, so this run wants another.
    return job.state === "cancelled" ? await send(draft, job.id) : job;
  } catch (error) {
    const problems = error instanceof ApiError && (error.problem.problems as Problem[] | undefined);
    if (!problems) throw error;
    changeDraft(draft, (stored) => (stored.text === text ? { ...stored, refusal: problems } : stored));
    return { problems };
  }
}
