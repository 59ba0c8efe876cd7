// One conversation with a bot that is a program, and every way in which it can go wrong.
import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import type { Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import stripAnsi from "strip-ansi";
import * as arena from "../../../engine/bogart/arena/index.ts";
import { ANSWERS, type Policy, questionOf } from "../../../engine/bogart/arena/index.ts";
import type { Situation } from "../../../engine/bogart/index.ts";
import { clipped } from "../../../engine/render/html/index.ts";
import { grouped, plain } from "../../../engine/text/index.ts";
import { confine, type Ending, failureOf, LIMITS } from "../../grade/confine/index.ts";
import type { BotProgram } from "./find-bots.ts";

const MAX_ANSWER_LENGTH = 2000;
const KEPT_ERRORS = { characters: 2000, lines: 12 };
const ERRORS_HEADING = "Its standard error ends:";

/** How a bot is run: with whose files hidden, for how many seconds, and in which sandbox. */
type Running = BotProgram & {
  readonly hidden: readonly string[];
  readonly time: number;
  readonly sandbox: string | null;
};

/** Every situation in one order, and the lines that ask about them. */
type Round = { readonly questions: readonly Situation[]; readonly text: string };
let rounds: readonly [Round, Round] | undefined;

/** Runs a bot twice, with the questions in two orders. Throws a `RangeError` if it fails or its answers differ. */
export async function askProgram(bot: Running): Promise<Policy> {
  rounds ??= [roundOf(arena.situations()), roundOf(arena.scrambledSituations())];
  const first = await askOnce(bot, rounds[0], []);
  const again = "It failed when it was asked again, in another order.";
  return arena.agreed(first, await askOnce(bot, rounds[1], [again]));
}

function roundOf(questions: readonly Situation[]): Round {
  return { questions, text: `${questions.map(questionOf).join("\n")}\n` };
}

/** A bot's problem without the quotation from its standard error, which may show its code. */
export function withoutQuotation(problem: string): string {
  return problem.split(`\n${ERRORS_HEADING}`)[0] ?? "";
}

/** The bot is stopped at its last answer, so it need not notice that its input has ended. */
async function askOnce(bot: Running, { questions, text }: Round, preface: string[]): Promise<Policy> {
  const { time, sandbox } = bot;
  const input = openQuestions(text);
  // Python otherwise holds its answers back, which would hide the situation in which it hung.
  const env = { PYTHONUNBUFFERED: "1" };
  const stdio = [input, ...Array<"pipe">(Math.max(2, bot.answersOn)).fill("pipe")];
  const running = confine({ ...bot, env, stdio, limits: { time, cpu: time * LIMITS.processes } }, sandbox);
  closeSync(input);
  const chances: number[] = [];
  let [partLine, errors, fault] = ["", "", null as string | null];
  const isOver = (): boolean => fault !== null || chances.length === questions.length;

  function take(line: string): void {
    if (isOver()) return;
    const chance = arena.readAnswer(line);
    if (chance === null) fault = `It answered "${clipped(line, 60)}", which is not ${ANSWERS}.`;
    else chances.push(chance);
  }
  function takeAnswers(more: string): void {
    const lines = (partLine + more).split("\n");
    partLine = lines.pop() ?? "";
    for (const line of lines) take(line);
    if (!isOver() && partLine.length > MAX_ANSWER_LENGTH)
      fault = `It printed without ending the line: "${clipped(partLine, 60)}".`;
    if (isOver()) running.stop();
  }
  for (const [index, stream] of running.stdio.slice(1, stdio.length).entries()) {
    (stream as Readable).setEncoding("utf8").on("data", (more: string) => {
      if (index + 1 !== bot.answersOn) errors = (errors + more).slice(-KEPT_ERRORS.characters);
      else if (!isOver()) takeAnswers(more);
    });
  }

  const ending = await running.ended;
  // The last line may lack its line feed. In a bot that was cut off, though, it is half an answer.
  if (partLine !== "" && (ending.code === 0 || chances.length === questions.length - 1)) take(partLine);
  const next = questions[chances.length];
  const answers = chances.values();
  if (!next) return arena.askInOrder(() => answers.next().value ?? Number.NaN, questions);
  const count = `${grouped(chances.length)} of ${grouped(questions.length)}`;
  const place = `It had answered ${count} situations. The next was "${questionOf(next)}": ${arena.situationInWords(next)}.`;
  throw new RangeError(
    [...preface, fault ?? howItEnded(ending, time), place, ...quoted(errors, bot.folder)].join("\n"),
  );
}

/** A nameless file of every question. Node's pipes are sockets, which a bot could not open as `/dev/stdin` on Linux. */
function openQuestions(text: string): number {
  const folder = mkdtempSync(join(tmpdir(), "parlor-arena-"));
  try {
    writeFileSync(join(folder, "questions"), text);
    return openSync(join(folder, "questions"), "r");
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function howItEnded(ending: Ending, seconds: number): string {
  const { code, limit } = ending;
  if (limit === "time" || limit === "cpu")
    return `It ran out of time, after ${seconds} s. --timeout allows more. A bot that never exits must flush its answers.`;
  if (code === 127) return "It could not be started: its interpreter was not found.";
  return (
    failureOf(ending) ?? (code === 0 ? "It ended with too few answers." : `It ended early, with exit code ${code}.`)
  );
}

/** The bot's folder is left out of stack traces, to keep them short. */
function quoted(errors: string, folder: string): string[] {
  const prefixes = folder.endsWith(sep) ? [] : [`${pathToFileURL(folder)}/`, folder + sep];
  const shortened = prefixes.reduce((text, prefix) => text.replaceAll(prefix, ""), stripAnsi(errors));
  const lines = shortened.split(/\r?\n/).filter((line) => line.trim() !== "");
  const last = lines.slice(-KEPT_ERRORS.lines).map((line) => `  ${plain(line.replaceAll("\t", "  "))}`);
  return last.length > 0 ? [ERRORS_HEADING, ...last] : [];
}
