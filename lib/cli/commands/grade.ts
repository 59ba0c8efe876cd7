import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Command, Option } from "commander";
import { formatProblems, printConfig } from "../../../engine/candyland/config/index.ts";
import type { Assignment, Student } from "../../../engine/grade/index.ts";
import { defaultRubric, inWords, isAbsent, readRubric, shortfall } from "../../../engine/grade/index.ts";
import { pageNames, studentPage, teacherPage } from "../../../engine/render/grade/index.ts";
import { counted, decodeText, jsonText, plain, shellWord } from "../../../engine/text/index.ts";
import { findSandbox, NO_SANDBOX } from "../../grade/confine/index.ts";
import * as grading from "../../grade/index.ts";
import { packagePath, UsageError } from "../../system/index.ts";
import { columns } from "../columns.ts";
import { loadConfig } from "../config-file.ts";
import { readBytes } from "../files.ts";
import { repeatable } from "../flags.ts";
import { addOutFlags, claimOut, isParlorsOwn, type OutFlags } from "../out-folder.ts";
import { withProgress } from "../progress.ts";

type Flags = OutFlags & { readonly config?: string[] } & Partial<
    Record<"rubric" | "gradebook" | "column", string> &
      Record<"bogart" | "strict" | "json" | "csv" | "gradescope" | "sandbox" | "replaceMarks", boolean>
  >;

const FORMAT = 1;
const OUT_FILES = ["marks.json", "index.html", "gradebook.csv"] as const;
const MAX_TABLE_BYTES = 2 ** 25;
/** In docs/examples. The plainest comes first, since a rule's first failure is the one that is shown. */
const CONFIGS = ["traditional", "audit-small", "audit-traps", "audit-names"].concat(
  ["bare", "largest", "silent", "silent-traps", "silent-largest"].map((name) => `grading/${name}`),
);
/** Of each verbose one. Auditing their turns is most of the work, and this many land on every landmark many times. */
const MAX_GAMES = 50;

export function define(command: Command): void {
  command
    .description("build, run and mark students' programs, from one hand-in to a course site's download of a class")
    .argument("<paths...>", "a hand-in (an archive, folder or source file), a download, or a folder of hand-ins")
    .addOption(new Option("--bogart", "the assignment is Bogart, not Candyland").conflicts(["config", "strict"]))
    .option("--config <file>", "run on this config in place of Parlor's own set; repeatable", repeatable)
    .option("--strict", "allow no other reading of the assignment than Parlor's own")
    .option("--rubric <file>", "a CSV of rule,points")
    .option("--gradebook <file>", "the course site's export or worksheet, to be given back with the marks filled in")
    .option("--column <heading>", "the gradebook's column for the marks, if that is not clear")
    .option("--replace-marks", "replace the marks that the gradebook already has for those who handed in")
    .addOption(new Option("--json", "print every check as JSON").conflicts(["csv", "gradescope"]))
    .addOption(new Option("--csv", "print the gradebook").conflicts("gradescope"))
    .addOption(new Option("--gradescope", "print one hand-in's results.json").conflicts("gradebook"))
    .option("--no-sandbox", "run the programs with your own access to files and the network");
  addOutFlags(command, `write ${OUT_FILES.join(", ")} and a page for each student there`).action(grade);
}

async function grade(paths: string[], flags: Flags): Promise<void> {
  if (flags.gradescope && paths.length > 1) throw new UsageError("--gradescope takes one hand-in.");
  const assignment = await loadAssignment(flags);
  const own = [flags.out, flags.rubric, flags.gradebook, flags.config].flatMap((path) => path ?? []);
  const found = await grading.findHandIns(paths, own, flags.gradescope);
  const exported = flags.gradebook === undefined ? null : await readTable(flags.gradebook);
  const book = exported && grading.openGradebook(exported, found, assignment.game, flags.column);
  const handIns = book?.handIns ?? found;
  const sandbox = flags.sandbox ? findSandbox() : null;
  if (flags.sandbox && !sandbox) throw new UsageError(NO_SANDBOX);
  const pages = pageNames(handIns);
  const outdated = flags.out === undefined ? [] : outdatedPages(flags.out, pages);
  const out = flags.out === undefined ? null : claimOut(flags.out, [...outdated, ...pages, ...OUT_FILES], flags);

  const marked = await withProgress(`Grading ${counted(handIns.length, "hand-in")}`, handIns.length, (show) =>
    grading.gradeAll(handIns, assignment, sandbox, show),
  );
  const forCanvas = found.some(({ site }) => site === "Canvas");
  const { students, csv } = book?.fill(marked, flags.replaceMarks) ?? {
    students: marked,
    csv: grading.gradebookOf(marked, flags.column ?? assignment.game, forCanvas),
  };
  const json = jsonText({ format: FORMAT, students });
  if (out) {
    const files = { "marks.json": json, "index.html": teacherPage(assignment, students, pages), "gradebook.csv": csv };
    const each = students.map((it, at) => [pages[at], studentPage(assignment, it, repeatCommand(handIns[at], flags))]);
    await out.write({ ...Object.fromEntries(each), ...files });
    console.error(plain(`Wrote ${OUT_FILES.join(", ")} and a page for each student to ${out.path}`));
    if (outdated.length > 0) console.error(`Removed ${counted(outdated.length, "page")} of an earlier run from there.`);
  }
  const kept = students.filter(({ keptMark }) => keptMark).length;
  const advice = "To use Parlor's mark instead, empty that cell in the export and grade again.";
  if (kept > 0) console.error(`The gradebook keeps ${counted(kept, "mark")} that it already had. ${advice}`);
  if (flags.gradescope) process.stdout.write(jsonText(grading.gradescopeResultsOf(students[0] as Student)));
  else process.stdout.write(flags.json ? json : flags.csv ? csv : `${told(students)}\n`);
}

/** The last run's unedited pages in a folder that this run will not replace. They could be sent by mistake. */
function outdatedPages(folder: string, pages: readonly string[]): string[] {
  const isOwn = (name: string): boolean => existsSync(join(folder, name)) && isParlorsOwn(folder, name);
  if (!isOwn("marks.json")) return [];
  const { students } = JSON.parse(readFileSync(join(folder, "marks.json"), "utf8"));
  return pageNames(students).filter((page) => !pages.includes(page) && isOwn(page));
}

async function loadAssignment(flags: Flags): Promise<Assignment> {
  const { bogart = false, strict = false, rubric: file, config: own } = flags;
  const defaults = defaultRubric(bogart);
  const read = file === undefined ? { rubric: defaults } : readRubric(decodeText(await readTable(file)), defaults);
  if ("problems" in read) throw new UsageError(formatProblems(file ?? "", read.problems));
  const paths = bogart ? [] : (own ?? CONFIGS.map((name) => packagePath("docs", "examples", `${name}.txt`)));
  // Programs get each config in the assignment's own format, however it was saved.
  const configs = paths.map(async (path) => {
    const config = { ...(await loadConfig(path)).config, seed: null, log: null };
    if (!own && config.mode !== "silent") config.trials = Math.min(config.trials, MAX_GAMES);
    const name = paths.filter((other) => basename(other) === basename(path)).length > 1 ? path : basename(path);
    return { name, config, text: printConfig(config) };
  });
  return { game: bogart ? "Bogart" : "Candyland", configs: await Promise.all(configs), strict, rubric: read.rubric };
}

async function readTable(path: string): Promise<Uint8Array> {
  const bytes = await readBytes(path, MAX_TABLE_BYTES);
  if (bytes.length <= MAX_TABLE_BYTES && !(bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3)) return bytes;
  throw new UsageError(plain(`${path}: expected a CSV file of at most 32 MB. Save a workbook as CSV first.`));
}

function repeatCommand(handIn: grading.HandIn | undefined, { bogart, strict, config = [] }: Flags): string {
  const file = handIn?.entries.length === 1 ? handIn.entries[0]?.path.replace(/^-/, "./-") : ".";
  const words = [bogart && "--bogart", strict && "--strict", ...config.map((it) => `--config=${basename(it)}`), file];
  return `parlor grade ${words.flatMap((word) => (word ? shellWord(word) : [])).join(" ")}`;
}

/** A line for each student, after the faults in full if there is only one. */
function told(students: readonly Student[]): string {
  const rows = students.map((student) => {
    const { name, late, status, score, maxScore, keptMark } = student;
    const faults = shortfall(student).map(({ rule, result }) => (result === "unknown" ? `${rule}?` : rule));
    const notes = isAbsent(student) ? "no hand-in" : faults.join(", ");
    return [
      name + (late ? " (late)" : ""),
      `${score}/${maxScore}`,
      status,
      keptMark ? `${notes} (the gradebook keeps ${plain(keptMark)})`.trim() : notes,
    ];
  });
  const details = students.length === 1 ? students.flatMap(shortfall) : [];
  return [...details.map((check) => `${check.rule}: ${inWords(check)}`), columns(rows, "lr")].join("\n\n");
}
