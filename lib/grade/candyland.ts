// Runs a Candyland program on each config, and audits what it prints.
import pMap from "p-map";
import { CANDYLAND_RULES, type Reading } from "../../engine/audit/index.ts";
import { logAuditor } from "../../engine/candyland/audit/index.ts";
import type { AuditedRun, NamedConfig, Outcome, Report } from "../../engine/grade/index.ts";
import { checked, confirmed, pool } from "../../engine/grade/index.ts";
import { utf8 } from "../../engine/text/index.ts";
import { tarOf } from "./archives.ts";
import type { Built } from "./build.ts";
import { failureOf } from "./confine/index.ts";
import { clockFor, quote, runScript, START, WAITS } from "./script.ts";

interface Run extends AuditedRun {
  failure: string | null;
  /** Its exit code, and whether it printed every game. */
  readonly code: number | null;
  readonly isWhole: boolean;
  readonly stopped: boolean;
  /** What it printed before it first read its input, if it ever did. */
  readonly prompt?: string;
}

/** Short, for programs that keep it in a short buffer. */
const FILE = "c.txt";
/** A program that has had to be stopped this often is not run on the other configs. */
const MAX_STOPS = 3;
const UNSEEN = "It was not seen to read the name. Is it linked statically?";
const NO_PROMPT = "It does not ask for the name and then wait for it.";
// After the name come answers for a program that pauses for Enter, or offers to play again. They are in a file, since
// the writer of a pipe would wait for any child that the program leaves behind.
const SCRIPT = `{ echo ${FILE}; yes n | head -n 100000; } >answers
cd "$1" && clock=$2 && shift 2 && ${START} <"$HOME/answers"`;

export async function runCandyland(built: Built, configs: readonly NamedConfig[], strict: boolean): Promise<Report> {
  const seen = new Map<Reading, boolean>();
  async function run({ name, config, text }: NamedConfig, args: string[], round = ""): Promise<Run> {
    const archives = [...built.archives, await tarOf([[`${built.folder}/${FILE}`, utf8(text)]])];
    const scale = Math.min(Math.ceil(config.trials / (config.mode === "silent" ? 10_000 : 200)), 16);
    const script = [SCRIPT, built.folder, String(clockFor(text + round)), ...built.command, ...args];
    const limits = { cpu: 5 * scale, quiet: 20 * scale, time: 120 * scale, output: 2 ** 24 * scale };
    const ran = await runScript({ ...built, archives }, script, limits);
    const log = ran.output.slice(0, limits.output).replace(WAITS, "\n").replaceAll(WAITS, "");
    const auditor = logAuditor(config, { name, strict }, seen);
    // Half a line could be taken for a wrong one.
    auditor.write(Buffer.from(failureOf(ran) ? log.slice(0, log.lastIndexOf("\n") + 1) : log, "latin1"));
    const audit = auditor.end();
    const prompt = ran.output.includes(WAITS) ? ran.output.split(WAITS, 1)[0] : undefined;
    const ending = { failure: failureOf(ran, log), code: ran.code, stopped: ran.limit !== null };
    return { ...ending, audit, log, prompt, isWhole: audit.games >= config.trials };
  }

  const runs: Run[] = [];
  let args: string[] = [];
  const silent = configs.filter(({ config }) => config.mode === "silent");
  // Silent runs come last, since the verbose ones tell which readings may explain their lengths.
  for (const config of [...configs.filter((each) => !silent.includes(each)), ...silent]) {
    let result = await run(config, args);
    if (runs.length === 0 && result.prompt === undefined && result.audit.games === 0 && !result.stopped) {
      const named = await run(config, [FILE]);
      if (named.audit.games > 0) [result, args] = [named, [FILE]];
    }
    runs.push(result);
    if (runs.filter(({ stopped }) => stopped).length === MAX_STOPS) break;
  }
  // A `void main` leaves any exit code, so one means something only from a program that can end with 0.
  const gaveUp = ({ code, isWhole }: Run): boolean => !!code && !isWhole && runs.some((other) => other.code === 0);
  for (const it of runs) if (gaveUp(it)) it.failure ??= `It ended early, with exit code ${it.code}.`;

  // With no silent config, chance is judged card by card.
  const playAgain = (): Promise<Run[]> => pMap(silent, (config) => run(config, args, "again"), { concurrency: 1 });
  const chance = await confirmed(pool(silent.length > 0 ? "distribution" : "deck", runs), playAgain);
  const broken = runs.find(({ failure }) => failure);
  const asks = runs.some(({ prompt }) => prompt?.trim());
  const isUnseen = args.length === 0 && runs.some(({ prompt, audit }) => prompt === undefined && audit.games > 0);
  const outcomes: Outcome[] = [
    ...CANDYLAND_RULES.map((rule) => (rule === "distribution" ? { ...chance, rule } : pool(rule, runs))),
    checked("runs", broken?.failure, broken && quote(broken.audit.name, broken.log)),
    isUnseen ? { rule: "prompt", result: "unknown", message: UNSEEN } : checked("prompt", !asks && NO_PROMPT),
  ];
  return { outcomes, readings: [...new Set(runs.flatMap(({ audit }) => audit.readings))] };
}
