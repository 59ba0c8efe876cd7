import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildRelease } from "../releases/build.ts";
import { LATEST_RELEASE } from "../releases/releases.ts";
import { PARLOR, TRADITIONAL } from "../support/command.ts";

export const RELEASE_NAME = LATEST_RELEASE.commit.slice(0, 7);
/** This checkout's command, and the release's. */
export const PROGRAMS = [PARLOR, join(await buildRelease(LATEST_RELEASE), "bin/parlor.js")];
export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
export const SCRATCH = mkdtempSync(join(tmpdir(), "parlor-bench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const median = (values) => values.toSorted((a, b) => a - b)[Math.ceil(values.length / 2) - 1];
export const figure = (value) => Number(value.toPrecision(3)).toLocaleString("en");

/**
 * Measures two sides in turn, so that a drift in the machine's speed touches both. `measure` gives its figures by unit.
 * Each unit gets a row, with each side's median and the median of the rounds' ratios.
 */
export async function compare(label, sides, measure, rounds = ROUNDS) {
  const pairs = [];
  for (let round = 0; round < rounds; round++) pairs.push([await measure(sides[0]), await measure(sides[1])]);
  for (const unit of Object.keys(pairs[0][0])) {
    const ratios = pairs.map(([now, then]) => now[unit] / then[unit]);
    const medians = [0, 1].map((side) => figure(median(pairs.map((pair) => pair[side][unit]))));
    const range = rounds > 1 ? `${figure(Math.min(...ratios))}–${figure(Math.max(...ratios))}` : "one round";
    row(label, unit, ...medians, figure(median(ratios)), range);
  }
}

export async function seconds(work) {
  const begun = performance.now();
  await work();
  return (performance.now() - begun) / 1000;
}

/** The traditional config, with another number of trials and with these lines of options. */
export function configText(mode, trials, ...options) {
  const text = readFileSync(TRADITIONAL, "utf8").replace(/^100$/m, trials);
  return [mode === "silent" ? text.replace(/^[vV]\b.*$/m, "s") : text, ...options, ""].join("\n");
}

/** Runs a command to its end. The CPU time and the peak memory are the whole process's, start-up included. */
export async function run(program, args, stdout = "pipe") {
  const [usage, hook] = ["usage.json", "usage.cjs"].map((name) => join(SCRATCH, name));
  const save = `require("fs").writeFileSync(${JSON.stringify(usage)}, JSON.stringify(process.resourceUsage()))`;
  writeFileSync(hook, `process.on("exit", () => ${save})`);
  const child = spawn(process.execPath, ["--require", hook, program, ...args], { stdio: ["ignore", stdout, "pipe"] });
  const [output, errors, [code]] = await Promise.all([
    child.stdout?.toArray(),
    child.stderr.toArray(),
    once(child, "close"),
  ]);
  if (code !== 0) throw new Error(`${args.join(" ")} ended with code ${code}:\n${errors.join("")}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync(usage, "utf8"));
  return { output: output?.join(""), cpu: (userCPUTime + systemCPUTime) / 1e6, peakMb: maxRSS / 1024 };
}
