import { plain } from "../../text/plain.ts";

export interface Problem {
  /** From 1; `NO_LINE` when a flag is at fault, not the file. */
  readonly line: number;
  readonly message: string;
}

export const NO_LINE = 0;

/** Enough for any real file; a file of junk is refused quickly, and its problems fit in a stored job. */
export const MOST_PROBLEMS = 100;

const EXCERPT_LENGTH = 40;

export function problemAt(line: number, found: string, expected: string): Problem {
  return { line, message: `found ${found}, expected ${expected}` };
}

/** Users' text as a message quotes it: short and printable. */
export function excerpt(text: string): string {
  if (text === "") return "nothing";
  const start = [...text.slice(0, 2 * EXCERPT_LENGTH)].slice(0, EXCERPT_LENGTH).join("");
  return `"${plain(start)}${start === text ? "" : "…"}"`;
}

/** One line for each problem, safe to print, with no final line break. */
export function formatProblems(name: string, problems: readonly Problem[]): string {
  return problems
    .map(({ line, message }) => plain(`${name}${line === NO_LINE ? "" : `:${line}`}: ${message}`))
    .join("\n");
}
