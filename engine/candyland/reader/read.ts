import { type Config, DEFAULT_RULES } from "../config.ts";
import { decode } from "./decode.ts";
import { commentHint } from "./numbers.ts";
import { type Overrides, readOption, readOverrides, type Setting, type Settings } from "./options.ts";
import { type Outline, readOutline } from "./outline.ts";
import { type Lines, playProblems } from "./playable.ts";
import { excerpt, MOST_PROBLEMS, NO_LINE, type Problem, problemAt } from "./problem.ts";
import { readValues } from "./values.ts";
import { lineFrom, splitWords } from "./words.ts";

export { tooLarge } from "./decode.ts";
export type { Overrides } from "./options.ts";
export { formatProblems, type Problem } from "./problem.ts";

export interface Accepted {
  readonly config: Config;
  /** Where a problem with the amount of work belongs. */
  readonly trialsLine: number;
  /** The choices made in reading that the file's author may not expect, a sentence each. */
  readonly notes: readonly string[];
}

export interface Refused {
  /** In the order of their lines; never empty. */
  readonly problems: readonly Problem[];
}

/** A stray number or separator, a comment or a further spreadsheet cell, which the format makes part of the name. */
const DOUBTFUL_NAME = /^(\d[\d./]*|[-–|:=]) |\s(#\D|\/\/)|;|,\S/;

/** Any bytes give a config or its problems. The work limit takes a pilot run, so it is `workProblem`'s to check. */
export function readConfig(source: Uint8Array | string, overrides: Overrides = {}): Accepted | Refused {
  const decoded = decode(typeof source === "string" ? new TextEncoder().encode(source) : source);
  if ("message" in decoded) return { problems: [decoded] };
  const words = splitWords(decoded.lines);
  if (words.length === 0) {
    const found = decoded.lines.some((line) => line.trim()) ? "only comments and empty cells" : "an empty file";
    return { problems: [problemAt(1, found, "a config, starting with the number of spaces")] };
  }

  const outline = readOutline(words);
  const { values, problems } = readValues(outline);
  problems.push(...outline.faults, ...misplacedOptions(outline));
  const flags = readOverrides(overrides);
  const settings = [...(outline.ending?.settings ?? []), ...flags.filter((flag) => "key" in flag)];
  const flagProblems = flags.filter((flag) => "message" in flag);
  const lines = linesOf(outline, settings);
  const merged: Settings = { ...DEFAULT_RULES, seed: null, log: null, trials: 0 };
  for (const { value } of settings) Object.assign(merged, value);
  const { seed, log, trials, ...rules } = merged;
  const mode = outline.ending?.mode;
  if (mode && outline.spaces && problems.length === 0 && flagProblems.length === 0) {
    const config = { ...values, mode, trials, rules, seed, log };
    problems.push(...playProblems(config, lines));
    const notes = notesOn(outline, decoded.encoding, config);
    if (problems.length === 0) return { config, trialsLine: lines.option("trials"), notes };
  }
  const inFile = problems.filter(({ line }) => line !== NO_LINE).sort((one, other) => one.line - other.line);
  if (inFile.length > 0 || !outline.spaces) inFile.unshift(...titleProblems(outline, inFile));
  return { problems: capped([...inFile, ...flagProblems, ...problems.filter(({ line }) => line === NO_LINE)]) };
}

function capped(problems: readonly Problem[]): readonly Problem[] {
  const more = problems[MOST_PROBLEMS - 1];
  if (!more) return problems;
  return [...problems.slice(0, MOST_PROBLEMS - 1), { line: more.line, message: "too many problems to list the rest" }];
}

function linesOf({ sections }: Outline, settings: readonly Setting[]): Lines {
  const [, traps = [], shortcuts = []] = sections.map(({ entries }) => entries.map(({ line }) => line));
  return { traps, shortcuts, option: (...keys) => settings.findLast(({ key }) => keys.includes(key))?.line ?? NO_LINE };
}

/** `l36` is a typo, not a title, so a file with problems is never let off its first line. */
function titleProblems({ title, spaces, sections }: Outline, found: readonly Problem[]): Problem[] {
  // A misplaced option says what is wrong with the text up there.
  if (title.some((word) => found.some(({ line }) => line === word.line))) return [];
  // If the lists follow the text at once, its last line stands where the number of spaces should.
  const suspects = title.filter((_, index) => index === 0 || (index === title.length - 1 && !spaces && sections[0]));
  return suspects.map((word) => {
    const text = lineFrom(word);
    const hint = spaces || title.at(-1) !== word ? "; a title is skipped only when the rest reads" : commentHint(text);
    return problemAt(word.line, excerpt(text), `the number of spaces${hint}`);
  });
}

/** Skipped as a title, `penalty none` would play other rules than its author meant, and say nothing. */
function misplacedOptions({ title, ending }: Outline): Problem[] {
  return title.slice(0, MOST_PROBLEMS).flatMap((word) => {
    const option = readOption(word);
    if ("message" in option || ending?.settings.some(({ key }) => key === option.key)) return [];
    // Any words make a seed and no letters make `colors`, but `Seed money game` and `Colors` are titles.
    if (option.value.seed?.includes(" ") || option.value.colors?.length === 0) return [];
    return problemAt(
      word.line,
      `the option ${excerpt(lineFrom(word))} above the board`,
      "it after the number of trials",
    );
  });
}

function notesOn({ title: [title], sections }: Outline, encoding: string, { seed }: Config): string[] {
  const notes = encoding === "UTF-8" ? [] : [`The text was read as ${encoding}.`];
  if (title) notes.push(`The title from line ${title.line}, ${excerpt(lineFrom(title))}, was skipped.`);
  for (const { name, line } of sections.flatMap(({ entries }) => entries)) {
    if (DOUBTFUL_NAME.test(name)) notes.push(`All of ${excerpt(name)} on line ${line} was read as the name.`);
  }
  if (seed?.includes(" ")) notes.push(`All of ${excerpt(seed)} was read as the seed.`);
  return notes;
}
