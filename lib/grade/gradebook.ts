// Marks in the forms that course sites import.
import { gradescopeFile } from "../../engine/audit/index.ts";
import { GRADE_TITLES, inWords, isAbsent, NO_HAND_IN, type Student, shortfall } from "../../engine/grade/index.ts";
import * as text from "../../engine/text/index.ts";
import { UsageError } from "../system/index.ts";
import type { HandIn } from "./hand-ins.ts";

const NO_FAULTS = "Every check passes.";

const cellOf = ({ status, score }: Student): number | null => (status === "marked" ? score : null);

export function gradebookOf(students: readonly Student[], title: string, forCanvas: boolean): string {
  // Canvas would make an assignment of any other column.
  if (forCanvas) {
    // A stray file is no student, but a program that came by another way is one's.
    const rows = students.filter((it) => it.id || it.program).map((it) => [it.name, it.id, "", cellOf(it)]);
    const possible = ["Points Possible", "", "", students[0]?.maxScore];
    return [["Student", "ID", "Section", title], possible, ...rows].map(text.csvLine).join("");
  }
  const rows = students.map((student) => {
    const { name, id, late, status, maxScore, checks } = student;
    const points = checks.map(({ result, points }) => (result === "unknown" ? null : points));
    return [name, id, late, status, cellOf(student), maxScore, ...points, feedbackOf(student)];
  });
  const rules = students[0]?.checks.map(({ rule }) => rule) ?? [];
  return text.formatCsv([["name", "id", "late", "status", "score", "maxScore", ...rules, "feedback"], ...rows]);
}

function feedbackOf(student: Student): string {
  if (isAbsent(student)) return NO_HAND_IN;
  const faults = shortfall(student).map(({ rule, message }) => `${rule}: ${message}`);
  return faults.join(" ") || NO_FAULTS;
}

export function gradescopeResultsOf({ score, status, checks }: Student): object {
  const tests = checks.map((check) => ({
    name: `${check.rule}: ${GRADE_TITLES[check.rule]}`,
    score: check.points,
    max_score: check.maxPoints,
    passed: check.result === "pass",
    output: inWords(check),
  }));
  const output = status === "review" ? "Some checks could not be decided. The teacher must review this score." : "";
  return { score, ...gradescopeFile(output, tests) };
}

/** A course site's own export, with a row for each student on the roster. */
interface Gradebook {
  /** The given hand-ins under the roster's names, and then an empty one for each other student who has no mark yet. */
  readonly handIns: readonly HandIn[];
  /** Takes the students in the order of `handIns`. A mark that is there already stays, unless `replace` is set. */
  fill(students: readonly Student[], replace?: boolean): { csv: Uint8Array; students: Student[] };
}

/** `title` is the game's name, and `chosen` is part of the heading of the column that the teacher named. */
export function openGradebook(bytes: Uint8Array, given: readonly HandIn[], title: string, chosen?: string): Gradebook {
  const table = text.parseCsv(text.decodeText(bytes));
  if ("problems" in table) throw new UsageError(`The gradebook is not a CSV file: ${table.problems[0]?.message}.`);
  const lines = table.rows.map((cells, row) => ({ cells, row })).filter(({ cells }) => cells.some(Boolean));
  const [{ cells: heading, row: top } = { cells: [], row: 0 }, ...body] = lines;
  const columns = (pattern: RegExp): number[] => [...heading.keys()].filter((at) => pattern.test(heading[at] ?? ""));
  const allMatch = (column: number, pattern: RegExp): boolean =>
    body.every(({ cells }) => pattern.test(cells[column] ?? ""));
  // How Canvas, Blackboard and Brightspace head an assignment, or a person would.
  const assignments = columns(/\(\d+\)$|\[Total Pts|Points Grade|^(grade|mark|score)$/i);

  // Moodle translates its headings, so its worksheet is known by its shape: `Participant 7`, and a column of maxima.
  const maxima = heading.findLastIndex((_, column) => allMatch(column, /^\d+[.,]\d\d$/));
  const isMoodle = maxima > 2 && allMatch(0, /^\D+\d+$/) && assignments.every((column) => column === maxima - 1);
  const ids = isMoodle ? [0] : columns(/^(id|identifier|username|orgdefinedid|sid)$/i);
  const names = isMoodle ? [1] : columns(/^(student|(full ?|first ?|last ?)?name)$/i);
  const roster = body.flatMap(({ cells, row }) => {
    const keys = ids.flatMap((column) => cells[column]?.replace(isMoodle ? /^\D+/ : /^#/, "") || []);
    const name = names.flatMap((column) => cells[column] || []).join(" ");
    return (ids.length > 0 ? keys[0] : name) ? { row, cells, keys, name: name || keys.join(" ") } : [];
  });
  const matches = given.map(({ id, name, site }) => {
    const byId = roster.filter(({ keys }) => keys.includes(id ?? name));
    const byName = roster.filter((row) => wordsOf(row.name) === wordsOf(name));
    // Brightspace's download has ids of its own, which may happen to be someone else's in the export.
    if (site === "Brightspace") return only(byName) ?? only(byName.filter((row) => byId.includes(row)));
    // These give the same ids in both files, so a namesake with another id is someone else.
    const hasSameIds = ids.length > 0 && ["Canvas", "Moodle", "Blackboard"].includes(site ?? "");
    return only(byId.length > 0 || hasSameIds ? byId : byName);
  });
  const rows = matches.map((row) => only(matches.filter((other) => other === row)));
  if (!rows.some(Boolean)) throw new UsageError("Nobody who handed in is in the gradebook. Is it this assignment's?");
  const unlisted = given.filter((_, index) => !rows[index]);
  for (const { name } of unlisted) console.error(text.plain(`${name} has no row of their own in the gradebook.`));

  const containing = (part: string): number[] =>
    [...heading.keys()].filter((at) => squeezed(heading[at]).includes(squeezed(part)));
  const empty =
    assignments.length > 0 ? assignments.filter((at) => roster.every(({ cells }) => !cells[at])) : [heading.length];
  const named = chosen && heading.includes(chosen) ? heading.indexOf(chosen) : only(containing(chosen ?? title));
  const column = isMoodle ? maxima - 1 : (named ?? (chosen ? -1 : (only(empty) ?? -1)));
  const list = assignments.map((at) => `"${heading[at]}"`).join(", ");
  if (column < 0) throw new UsageError(text.plain(`Name the gradebook's column for the marks with --column: ${list}.`));
  const possible = body.find(({ cells }) => cells[0] === "Points Possible");
  const stated = /(?:Total Pts|MaxPoints): ?(?:up to )?([\d.,]+)/.exec(heading[column] ?? "")?.[1];
  const maximum = (isMoodle ? body[0]?.cells[maxima] : (possible?.cells[column] ?? stated)) ?? "";
  // Without feedback comments, a worksheet ends with a date or a dash.
  const comments = isMoodle && !allMatch(heading.length - 1, /^-$|\d:\d\d/) ? heading.length - 1 : null;
  const unmatched = roster.filter((row) => !matches.includes(row));
  const absent = unmatched.filter(({ cells }) => !cells[column]);
  const others = unmatched.length - absent.length;
  if (others > 0)
    console.error(`Left as they are: ${text.counted(others, "student")} with a mark and no hand-in here.`);
  const advice = "If this is only late work, import the earlier marks and export the gradebook again.";
  if (absent.length > given.length) console.error(`Most of the class has no hand-in here, and no mark. ${advice}`);

  function fill(marked: readonly Student[], replace = false): ReturnType<Gradebook["fill"]> {
    const changes: Change[] = [];
    const students = [...marked];
    if (column === heading.length) {
      for (const line of body) changes.push([line.row, column, line === possible ? String(students[0]?.maxScore) : ""]);
      changes.push([top, column, title]);
    }
    for (const [index, entry] of [...rows, ...absent].entries()) {
      const student = students[index];
      // Someone with no hand-in may be the owner of one that matched no row.
      if (!entry || student?.status !== "marked" || (index >= rows.length && unlisted.length > 0)) continue;
      const outOf = Number(maximum.replace(",", ".")) || student.maxScore;
      const mark = String(Math.round((100 * outOf * student.score) / student.maxScore) / 100);
      const had = entry.cells[column] ?? "";
      const old = Number(had.replace(",", "."));
      if (had && old !== Number(mark)) {
        // An excusal is no number, and an empty hand-in is no reason to take a mark away.
        if (!replace || Number.isNaN(old) || isAbsent(student)) {
          students[index] = { ...student, keptMark: Number.isNaN(old) ? had : `${had} of ${outOf}` };
          continue;
        }
        console.error(text.plain(`${entry.name}: ${mark} replaces the gradebook's ${had}.`));
      }
      changes.push([entry.row, column, maximum.includes(",") ? mark.replace(".", ",") : mark]);
      // Moodle takes a comment as HTML, and ASCII fits any encoding.
      const comment = feedbackOf(student).replace(/[&<]|[^ -~]/gu, (character) => `&#${character.codePointAt(0)};`);
      if (comments && ["", NO_HAND_IN, NO_FAULTS].includes(entry.cells[comments] ?? ""))
        changes.push([entry.row, comments, comment]);
    }
    return { csv: withCells(bytes, changes), students };
  }
  const renamed = given.map((handIn, index) => ({ ...handIn, name: rows[index]?.name ?? handIn.name }));
  return { handIns: [...renamed, ...absent.map(({ name, keys }) => ({ name, id: keys[0], entries: [] }))], fill };
}

type Change = [row: number, column: number, cell: string];

/** The same file, in the same encoding, with some cells changed. */
function withCells(bytes: Uint8Array, changes: readonly Change[]): Uint8Array {
  const encoding = text.encodingOf(bytes);
  // Latin-1 gives each byte back as it was.
  if (encoding === "Windows-1252")
    return Buffer.from(text.replaceCells(Buffer.from(bytes).toString("latin1"), changes), "latin1");
  const start = encoding !== "UTF-8" || bytes[0] === 0xef ? text.CSV_START : "";
  const filled = start + text.replaceCells(text.decodeText(bytes), changes);
  return Buffer.from(filled, encoding === "UTF-8" ? "utf8" : "utf16le");
}

const only = <Item>(items: readonly Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);
const squeezed = (heading = ""): string => heading.toLowerCase().replaceAll(" ", "");

function wordsOf(name: string): string {
  const lower = name.normalize().toLowerCase();
  return (lower.match(/[\p{L}\d]+/gu) ?? [name]).sort().join(" ");
}
