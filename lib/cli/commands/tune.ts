import { basename, join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import {
  changeNotes,
  evidenceText,
  type Goals,
  goalProblem,
  goalRows,
  impossibleGoal,
  movesOf,
  outcomeText,
  type Tuning,
  tuningStages,
} from "../../../engine/candyland/analysis/index.ts";
import { type Overrides, printConfig } from "../../../engine/candyland/config/index.ts";
import { tuningPage } from "../../../engine/render/candyland/index.ts";
import { jsonText, plain } from "../../../engine/text/index.ts";
import { CommandError, UsageError } from "../../system/index.ts";
import { columns } from "../columns.ts";
import { addConfigFlags, loadConfig } from "../config-file.ts";
import { threadsOption } from "../flags.ts";
import { addOutFlags, claimOut, type OutFlags } from "../out-folder.ts";
import { withProgress } from "../progress.ts";
import { playOnThreads } from "../threads.ts";

interface Flags extends Overrides, Goals, OutFlags {
  readonly threads?: number;
  readonly json?: boolean;
}

const CONFIG_FILE = "tuned.txt";
const PAGE_FILE = "tune.html";
const PROGRESS_STEPS = 1000;

export function define(command: Command): void {
  command
    .description("resize a board until its games have the length and fairness that you want, and print its config")
    .argument("<file>", "the config; - for standard input")
    .requiredOption("--turns <number>", "the average game, to within 2%", amount)
    .option("--over <turns=percent>", "the most games that may be longer, as in 70=5%", longGames)
    .option("--fair <points>", "the furthest that a seat's wins may be from an even share, as in 0.5", amount);
  addConfigFlags(command, "seed")
    .addOption(threadsOption())
    .option("--json", "print the config with its figures and what moved, as JSON");
  addOutFlags(command, `also write ${CONFIG_FILE} there, and ${PAGE_FILE}, a page of before and after`).action(tune);
}

async function tune(path: string, flags: Flags): Promise<void> {
  const goals = { turns: flags.turns, over: flags.over, fair: flags.fair };
  const problem = goalProblem(goals);
  if (problem) throw new UsageError(problem);
  const { name, config } = await loadConfig(path, flags);
  const out = flags.out === undefined ? null : claimOut(flags.out, [CONFIG_FILE, PAGE_FILE], { ...flags, input: path });
  const impossible = impossibleGoal(goals, config.players.length);
  if (impossible) console.error(`${impossible} Looking for the nearest goal that can be met.`);

  const tuning = await withProgress("Tuning", PROGRESS_STEPS, (show) =>
    playOnThreads(tuningStages(config, goals), {
      threads: flags.threads,
      onProgress: (share) => show(Math.floor(share * PROGRESS_STEPS)),
    }),
  );
  const text = printConfig(tuning.after.config);
  process.stdout.write(flags.json ? tuningJson(tuning, text) : text);
  if (!flags.json) console.error(summary(tuning));
  if (out) {
    await out.write({ [CONFIG_FILE]: text, [PAGE_FILE]: tuningPage(tuning, basename(name)) });
    console.error(`Before and after: ${plain(join(out.path, PAGE_FILE))}`);
  }
  if (!tuning.met) throw new CommandError(outcomeText(tuning));
}

function summary(tuning: Tuning): string {
  const rows = goalRows(tuning).map((row) => [
    "",
    row.label,
    `${row.after}  (${row.verdict}: ${row.goal}; was ${row.before})`,
  ]);
  const outcome = tuning.met ? [outcomeText(tuning)] : [];
  return ["", ...outcome, ...changeNotes(tuning).map(plain), columns(rows), evidenceText(tuning)].join("\n");
}

function tuningJson(tuning: Tuning, config: string): string {
  const { met, goals, searched } = tuning;
  const [before, after] = [tuning.before, tuning.after].map(({ config: { spaces }, checks, stats }) => ({
    spaces,
    checks,
    stats,
  }));
  const [moves, notes] = [movesOf(tuning), changeNotes(tuning)];
  return jsonText({ format: 1, met, goals, config, notes, moves, searched, before, after });
}

function amount(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected a number, such as 40 or 0.5.");
}

function longGames(text: string): Goals["over"] {
  const [, turns, percent] = /^(\d+)=(\d+\.?\d*|\.\d+)%$/.exec(text) ?? [];
  if (turns && percent) return { turns: Number(turns), percent: Number(percent) };
  throw new InvalidArgumentError("Expected turns and a percentage, such as 70=5%.");
}
