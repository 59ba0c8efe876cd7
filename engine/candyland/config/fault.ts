// What can be wrong with a config, and how it is worded: by field for a setup, and by line for a file.
import { grouped, NO_LINE, type Problem, plain } from "../../text/index.ts";

/** What is wrong with one field of a setup. */
export interface Fault {
  /** A path into the setup, such as `traps[2].space`. */
  readonly field: string;
  readonly value?: unknown;
  /** Without this, a message quotes the value as its author wrote it. */
  readonly found?: string;
  readonly expected: string;
  /** Another field, with whose description `found` ends. */
  readonly clashesWith?: string;
}

/** Why a setup is not a config. */
export interface FieldProblem extends Pick<Fault, "field"> {
  readonly message: string;
}

/** Where a field of a setup was written, and how. */
export interface Origin {
  readonly line: number;
  readonly text: string;
}

/** Enough for any real file; a file of junk is refused quickly, and its problems fit in a stored job. */
export const MAX_PROBLEMS = 100;

const EXCERPT_LENGTH = 40;

/** Users' text as a message quotes it: short and printable. */
export function excerpt(text: string): string {
  if (text === "") return "nothing";
  const start = [...text.slice(0, 2 * EXCERPT_LENGTH)].slice(0, EXCERPT_LENGTH).join("");
  return `"${plain(start)}${start === text ? "" : "…"}"`;
}

/** `name` is as in "expected the number of players". */
export function numberFaults(field: string, value: unknown, name: string, min: number, max?: number): Fault[] {
  const number = typeof value === "number" ? value : Number.NaN;
  if (Number.isSafeInteger(number) && number >= min && number <= (max ?? number)) return [];
  const limit = max ?? (number > Number.MAX_SAFE_INTEGER ? Number.MAX_SAFE_INTEGER : null);
  const range = limit === null ? `of ${min} or more` : `from ${min} to ${grouped(limit)}`;
  const kind = limit !== null && number > limit ? "within the limit:" : "a whole number";
  return [{ field, value, expected: `${name}, ${kind} ${range}` }];
}

export function problemAt(line: number, found: string, expected: string): Problem {
  return { line, message: `found ${found}, expected ${expected}` };
}

/** A field's fault as a problem of its line. `other` is the origin of the field that it clashes with. */
export function problemOf({ found, expected }: Omit<Fault, "field">, { line, text }: Origin, other?: Origin): Problem {
  if (found === undefined) return problemAt(line, excerpt(text), expected + commentHint(text));
  return problemAt(line, other ? `${found} on line ${other.line}` : found, expected);
}

export function commentHint(text: string): string {
  return /(^|\s)(#|\/\/)/.test(text) ? "; a comment needs a line of its own" : "";
}

/**
 * One line for each problem, safe to print, with no final line break.
 * @example
 * if ("problems" in read) console.error(formatProblems("board.txt", read.problems));
 */
export function formatProblems(name: string, problems: readonly (Problem | FieldProblem)[]): string {
  return problems.map((problem) => plain(`${name}${placeOf(problem)}: ${problem.message}`)).join("\n");
}

function placeOf(problem: Problem | FieldProblem): string {
  if ("field" in problem) return problem.field && `: ${problem.field}`;
  return problem.line === NO_LINE ? "" : `:${problem.line}`;
}
