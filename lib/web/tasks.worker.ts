// The page's long tasks. Each yields ever better answers, and is dropped at a `yield` once a newer question has come.

import { type LogAudit, unreadable } from "../../engine/audit/index.ts";
import { transcriptAuditor } from "../../engine/bogart/audit/index.ts";
import {
  type Chances,
  chancesThrough,
  familyGame,
  type Goals,
  goalProblem,
  impossibleGoal,
  type Pace,
  type Position,
  type Simulated,
  type Solution,
  simulateFrom,
  solveExactly,
  tuneBoard,
  type Unsolvable,
} from "../../engine/candyland/analysis/index.ts";
import { logAuditor } from "../../engine/candyland/audit/index.ts";
import { type Setup, validateConfig } from "../../engine/candyland/config/index.ts";
import type { Config, Run } from "../../engine/candyland/rules/index.ts";
import { makeStats, playInto, type Stats, Tallier, workProblem } from "../../engine/candyland/sim/index.ts";
import { reportHtml, tuningPage } from "../../engine/render/candyland/index.ts";
import { type PrintOptions, printablePage } from "../../engine/render/print/index.ts";
import type { NamedFile } from "./files.tsx";

const TASKS = { figures, odds, course, report, tune, print, family, audit };
type Tasks = typeof TASKS;
export type Task = { [Name in keyof Tasks]: { name: Name; input: Parameters<Tasks[Name]>[0] } }[keyof Tasks];
export type Answer<Name extends keyof Tasks> = ReturnType<Tasks[Name]> extends Answers<infer Value> ? Value : never;
type Answers<Value> = AsyncGenerator<Value | undefined, void>;

/** The share that is done, and at the end either a refusal or a page. */
type PageAnswers = Answers<{
  share?: number;
  refusal?: string;
  notes?: readonly string[];
  page?: string;
  tuned?: Config;
}>;

/** It goes back with each answer, since one may cross with a newer question. */
let key: string | undefined;
let questions = 0;
const tell = (value: unknown): void => postMessage({ key, value });

async function answer(task: Task & { key?: string }): Promise<void> {
  const question = ++questions;
  const isLatest = (): Promise<boolean> => new Promise((resolve) => setTimeout(() => resolve(question === questions)));
  if (!(await isLatest())) return;
  key = task.key;
  for await (const value of TASKS[task.name](task.input as never)) {
    if (value) tell(value);
    if (!(await isLatest())) return;
  }
}

// The page hears of an error, but not of a rejected promise.
addEventListener("message", ({ data }) => answer(data).catch(reportError));

const MAX_GAMES = 1_000_000;
/** A board whose games hardly end must not drain a battery. */
const MAX_MS = 5000;
/** An edit waits for about this long. */
const SLICE_MS = 15;
/** Answers that change faster than this cannot be read. */
const ANSWER_MS = 250;

async function* figures(run: Run): Answers<{ stats: Stats; done: boolean }> {
  const tallier = new Tallier();
  let [games, size, spent, due] = [0, 1, 0, SLICE_MS];
  for (let done = false; !done; ) {
    const [count, start] = [Math.min(size, MAX_GAMES - games), performance.now()];
    playInto(tallier, run, games + 1, count);
    const took = performance.now() - start;
    [games, spent, size] = [games + count, spent + took, took < SLICE_MS ? 2 * size : size];
    done = games === MAX_GAMES || spent > MAX_MS;
    const isDue = done || spent >= due;
    if (isDue) due = Math.min(3 * spent, spent + ANSWER_MS);
    yield isDue ? { stats: makeStats(run, tallier.tally()), done } : undefined;
  }
}

/** `exact` is for cards put back. */
async function* odds([run, position]: [Run, Position]): Answers<{
  exact: Solution | Unsolvable;
  simulated: Simulated;
}> {
  yield { exact: solveExactly(run, 1e-5, position), simulated: simulateFrom(run, position, 20_000) };
}

async function* course([run, game]: [Run, number]): Answers<Chances[]> {
  const all: Chances[] = [];
  for (const chances of chancesThrough(run, game)) yield void all.push(chances);
  yield all;
}

async function* report([run, name]: [Run, string]): PageAnswers {
  const refusal = workProblem(run);
  if (refusal) return yield { refusal };
  const [tallier, size] = [new Tallier(), Math.ceil(run.trials / 200)];
  for (let played = 0; played < run.trials; played += size) {
    tell({ share: played / run.trials });
    playInto(tallier, run, played + 1, Math.min(size, run.trials - played));
  }
  yield { page: reportHtml(run, makeStats(run, tallier.tally()), null, { name }) };
}

async function* tune([config, goals, name]: [Config, Goals, string]): PageAnswers {
  const refusal = goalProblem(goals);
  if (refusal) return yield { refusal };
  const notes = [impossibleGoal(goals, config.players.length) ?? []].flat();
  const tuning = tuneBoard(config, goals, { onProgress: (share) => tell({ share, notes }) });
  yield { page: tuningPage(tuning, name), notes, tuned: tuning.after.config };
}

async function* print([config, options]: [Config, PrintOptions]): PageAnswers {
  yield { page: printablePage(config, options) };
}

async function* family([setup, pace, options]: [Setup, Pace, PrintOptions]): PageAnswers {
  const start = validateConfig(setup);
  if ("problems" in start) return yield { refusal: `The game cannot be made: ${start.problems[0]?.message}.` };
  const { config, notes } = familyGame(start.config, pace, { onProgress: (share) => tell({ share }) });
  yield { page: printablePage(config, options), notes, tuned: config };
}

const CHUNK_BYTES = 4 << 20;

/** Reads a chunk at a time, so that no log is ever held whole. The config is `null` for Bogart. */
async function* audit([logs, config, strict]: [NamedFile[], Config | null, boolean]): Answers<{
  done: LogAudit[];
  bytes: number;
}> {
  const done: LogAudit[] = [];
  let due = 0;
  for (const { name, file } of logs) {
    const auditor = config ? logAuditor(config, { name, strict }) : transcriptAuditor({ name });
    let chunk: ArrayBuffer | null | undefined;
    for (let bytes = 0; bytes < file.size; bytes += CHUNK_BYTES) {
      if (Date.now() > due) {
        yield { done: done.splice(0), bytes };
        due = Date.now() + ANSWER_MS;
      }
      const slice = file.slice(bytes, bytes + CHUNK_BYTES);
      chunk = await slice.arrayBuffer().catch(() => null);
      if (!chunk || !auditor.write(new Uint8Array(chunk))) break;
    }
    done.push(
      chunk === null ? unreadable(name, 1, "The file has changed or cannot be read. Add it again.") : auditor.end(),
    );
  }
  yield { done, bytes: 0 };
}
