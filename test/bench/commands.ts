// The commands that need no service.
import { execFileSync } from "node:child_process";
import { closeSync, mkdirSync, openSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GRAMMAR, playStudent } from "../support/bogart-students.ts";
import { PARLOR, TRADITIONAL } from "../support/command.ts";
import { compare, configText, PROGRAMS, run, SCRATCH, seconds } from "./measure.ts";

const CONFIG = join(SCRATCH, "config.txt");
const RULES = ["penalty lose-turn", "occupied skip", "backward redraw", "choose 2"];
const BOTS = 30;

function simulate(program, text, flags, stdout) {
  writeFileSync(CONFIG, text);
  return run(program, ["simulate", CONFIG, ...flags], stdout);
}

/** Turns per CPU second on one thread, over those of `baseline.c`, which is timed anew for each pair. */
export async function rules() {
  const built = join(SCRATCH, "baseline");
  execFileSync("cc", ["-O3", "-march=native", join(import.meta.dirname, "baseline.c"), "-o", built]);
  const cases = [
    ["The traditional board", configText("silent", 1e7)],
    ...RULES.map((rule) => [`\`${rule}\``, configText("silent", 3e6, rule)]),
  ];
  for (const [label, text] of cases) {
    let baseline = 0;
    await compare(label, PROGRAMS, async (program) => {
      if (program === PARLOR)
        baseline = Number(/[\d.]+$/.exec(execFileSync(built, ["3000000"], { encoding: "utf8" }).trim()));
      const { output, cpu } = await simulate(program, text, ["--json", "--threads", "1"]);
      const turns = JSON.parse(output).turns.histogram.reduce((sum, [length, games]) => sum + length * games, 0);
      return { "of `baseline.c`": turns / cpu / 1e6 / baseline };
    });
  }
}

export async function memory() {
  for (const trials of [1e6, 1e7]) {
    const peak = async (program) => ({
      MB: (await simulate(program, configText("silent", trials), ["--json"])).peakMb,
    });
    await compare(`Peak memory of \`simulate --json\` for ${trials.toLocaleString("en")} games`, PROGRAMS, peak, 1);
  }
}

export async function tune() {
  const args = ["tune", TRADITIONAL, ..."--turns 40 --over 70=5% --fair 0.5 --seed 1".split(" ")];
  await compare("Tuning the traditional board", PROGRAMS, async (program) => ({
    s: await seconds(() => run(program, args)),
  }));
}

export async function audit() {
  const log = join(SCRATCH, "log.txt");
  const stdout = openSync(log, "w");
  await simulate(PARLOR, configText("verbose", 8000), [], stdout);
  closeSync(stdout);
  const mb = statSync(log).size / 1e6;
  async function measure(program) {
    // Any verdict but a pass ends with a code, and stops the benchmark.
    const { cpu, peakMb } = await run(program, ["audit", CONFIG, log]);
    return { "MB a CPU second": mb / cpu, "MB at the peak": peakMb };
  }
  await compare(`Auditing a verbose log of ${Math.round(mb)} MB`, PROGRAMS, measure);
}

export async function auditBogart() {
  const log = join(SCRATCH, "transcript.txt");
  const plainest = Object.fromEntries(Object.keys(GRAMMAR).map((part) => [part, 0]));
  writeFileSync(log, playStudent(plainest, { seed: 1, games: 20_000 }).text);
  const mb = statSync(log).size / 1e6;
  async function measure(program) {
    const { cpu, peakMb } = await run(program, ["audit", "--bogart", log]);
    return { "MB a CPU second": mb / cpu, "MB at the peak": peakMb };
  }
  await compare(`Auditing a Bogart transcript of ${Math.round(mb)} MB`, PROGRAMS, measure);
}

export async function arena() {
  const folder = join(SCRATCH, "bots");
  mkdirSync(folder);
  // The bots all differ, and leave every choice to chance.
  for (let bot = 1; bot <= BOTS; bot++) {
    const source = `({ chips, opponent, pot, dice }) => ((chips + 3 * opponent + 7 * pot + dice) * ${bot} % 101) / 100`;
    writeFileSync(join(folder, `bot-${bot}.mjs`), `export default ${source};`);
  }
  const rate = async (program) => ({ s: await seconds(() => run(program, ["arena", folder])) });
  await compare(`Asking and rating ${BOTS} bots`, PROGRAMS, rate, 1);
}
