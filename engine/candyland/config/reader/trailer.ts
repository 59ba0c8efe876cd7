// What follows the players in a file: the mode, the trials and the options. Flags are read as options too.

import leven from "leven";
import { NO_LINE, type Problem } from "../../../text/index.ts";
import type { Config } from "../../rules/index.ts";
import { commentHint, excerpt, MAX_PROBLEMS, problemAt, problemOf } from "../fault.ts";
import { keyOf, OPTIONS, type Options } from "../options.ts";
import { cellValue, firstCount, itemsOf, lineFrom, lineStarts, looksNumeric, type Word } from "./words.ts";

export interface Trailer {
  readonly mode: Config["mode"] | undefined;
  readonly options: readonly Setting[];
  readonly problems: readonly Problem[];
}

const MODE = /^(["']?)(verbose|silent|v|s)\1(?=[ ,;\d]|$)/i;
const EXPECTED_MODE = "the mode, V (verbose) or S (silent)";

/** The mode that this word names, with what follows it on its line. */
export function modeAt(word: Word): { mode: Config["mode"]; rest: string } | null {
  const text = lineFrom(word);
  const match = MODE.exec(text);
  return match && { mode: /v/i.test(match[0]) ? "verbose" : "silent", rest: text.slice(match[0].length) };
}

export function endOfFile(words: readonly Word[], expected: string, where = ""): Problem {
  return problemAt(words.at(-1)?.line ?? 1, `the end of the file${where}`, expected);
}

export function readTrailer(words: readonly Word[], at: number): Trailer {
  const first = words[at];
  if (!first) return { mode: undefined, options: [], problems: [endOfFile(words, EXPECTED_MODE)] };
  const named = modeAt(first);
  const options: Setting[] = [];
  const problems = named ? [] : [problemAt(first.line, excerpt(lineFrom(first)), EXPECTED_MODE)];
  function add(read: Setting | Problem): void {
    const earlier = "field" in read && options.find(({ field }) => field === read.field);
    if ("message" in read) problems.push(read);
    else if (!earlier) options.push(read);
    else problems.push(problemAt(read.line, `${keyOf(read.field)} on line ${earlier.line} too`, "each option once"));
  }

  // With the mode left out, or mistyped before a number, the trials are still on this line.
  const sameLine = cellValue(named?.rest ?? /^\D*(\d[^a-df-z]*)$/i.exec(lineFrom(first))?.[1] ?? "");
  const remark = /^\D/.test(sameLine) && commentHint(sameLine);
  if (remark) add(problemAt(first.line, excerpt(lineFrom(first)), EXPECTED_MODE + remark));
  const [trials, ...rest] = lineStarts(words.slice(sameLine && !remark ? at : first.nextLine));
  if (!trials) add(endOfFile(words, "the number of trials"));
  else add(readSetting("trials", trials === first ? sameLine : cellValue(lineFrom(trials)), trials.line));
  for (const word of rest) if (problems.length < MAX_PROBLEMS) add(readOption(word));
  return { mode: named?.mode, options, problems };
}

/** Options among the lines of a title. To skip one would play other rules than were meant, unless it is set again. */
export function optionsAboveBoard(title: readonly Word[], settings: readonly Setting[]): Problem[] {
  return title.slice(0, MAX_PROBLEMS).flatMap((word) => {
    const option = evidentOption(word);
    return option && !settings.some(({ field }) => field === option) ? misplaced(word, "the board") : [];
  });
}

/** Options between the number of spaces and the number of trials. The rest of the file is read without their lines. */
export function optionsAboveTrials(words: readonly Word[]): Problem[] {
  const lines = lineStarts(words.slice(firstCount(words)));
  const isNumber = ({ text }: Word): boolean => looksNumeric(text);
  const mode = lines.find(modeAt);
  const trials = mode
    ? lines.find((word) => (word === mode ? modeAt(word)?.rest : word.line > mode.line && isNumber(word)))
    : lines.findLast(isNumber);
  const end = (trials ?? mode)?.line ?? 0;
  return lines
    .filter((word) => word.line < end && !isNumber(word))
    .slice(0, MAX_PROBLEMS)
    .filter(evidentOption)
    .map((word) => misplaced(word, mode && word.line < mode.line ? "the mode" : "the trials"));
}

function misplaced(word: Word, part: string): Problem {
  return problemAt(word.line, `the option ${excerpt(lineFrom(word))} above ${part}`, "it after the number of trials");
}

/** One option as it was set, by a line or a flag. */
export interface Setting {
  readonly field: keyof Options;
  readonly line: number;
  readonly value: unknown;
}

/** The command's flags, as typed. They win over the file. */
export interface Overrides {
  /** Each is `key=value`. */
  readonly set?: readonly string[];
  readonly seed?: string;
  readonly trials?: string;
}

/** By key. The mode and the trials have places of their own in a file. */
const FIELDS = new Map(
  (Object.keys(OPTIONS) as (keyof Options)[])
    .filter((field) => field !== "mode" && field !== "trials")
    .map((field) => [keyOf(field), field]),
);
const KEY = /^("?)([a-z][\w-]*)\1(?=[ ,;=:]|$)[ ,;]*[=:]?/i;

/** The `key value` line that starts at this word. */
function readOption(word: Word): Setting | Problem {
  const { key, text } = keyAndText(word);
  // `speed 5` looks meant as an option; `Thanks, and see you on Monday` does not.
  if (nearestKey(key) || (key && /^\S+$/.test(text))) return readKeyed(key, text, word.line);
  const found = `${excerpt(lineFrom(word))} left over after the trials`;
  return problemAt(word.line, found, "an option or the end of the file");
}

/** The option that this word's line sets, or would but for one wrong letter. `null` if the line could as well be prose. */
export function evidentOption(word: Word): keyof Options | null {
  const { key, text } = keyAndText(word);
  const meant = [...FIELDS.keys()].find(
    (known) => known.length > 4 && leven(known, key.slice(0, 20).toLowerCase()) === 1,
  );
  const read = readKeyed(meant ?? key, text, word.line);
  // `Seed money game` and `Colors` are titles, though they also read as a seed and as an empty list of colours.
  return "message" in read || text === "" || (read.field === "seed" && text.includes(" ")) ? null : read.field;
}

export function readOverrides({ set = [], seed, trials }: Overrides): (Setting | Problem)[] {
  const flagged = (flag: string, read: Setting | Problem): Setting | Problem =>
    "message" in read ? { line: NO_LINE, message: `${flag}: ${read.message}` } : read;
  const flags = set.map((text) => {
    const [pair, key = "", value = ""] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
    const read = pair ? readKeyed(key.trim(), value.trim(), NO_LINE) : problemAt(NO_LINE, excerpt(text), "key=value");
    return flagged("--set", read);
  });
  if (seed !== undefined) flags.push(flagged("--seed", readSetting("seed", seed, NO_LINE)));
  if (trials !== undefined) flags.push(flagged("--trials", readSetting("trials", trials, NO_LINE)));
  return flags;
}

/** Each option is checked on its own line, since a flag may replace it, and a sound one can be told from a title. */
function readSetting(field: keyof Options, text: string, line: number): Setting | Problem {
  const parsed = OPTIONS[field].parse(text);
  if ("expected" in parsed) return problemOf(parsed, { line, text });
  const [fault] = OPTIONS[field].check(field, parsed.value);
  if (!fault) return { field, line, value: parsed.value };
  return problemOf(fault, { line, text: itemsOf(text)[Number(/\d+/.exec(fault.field)?.[0])] ?? text });
}

function keyAndText(word: Word): { key: string; text: string } {
  const [head = "", , key = ""] = KEY.exec(lineFrom(word)) ?? [];
  return { key, text: cellValue(lineFrom(word).slice(head.length)) };
}

function readKeyed(key: string, text: string, line: number): Setting | Problem {
  const field = FIELDS.get(key.toLowerCase());
  if (field) return readSetting(field, text, line);
  const nearest = nearestKey(key);
  const expected = nearest ? `a known one; did you mean "${nearest}"?` : `one of ${[...FIELDS.keys()].join(", ")}`;
  return problemAt(line, `the unknown option ${excerpt(key)}`, expected);
}

function nearestKey(typed: string): string | undefined {
  const start = typed.slice(0, 20).toLowerCase();
  const distance = (key: string): number => leven(start, key);
  return [...FIELDS.keys()]
    .filter((key) => distance(key) <= Math.ceil(key.length / 2) || (start.length > 2 && key.includes(start)))
    .sort((one, other) => distance(one) - distance(other))[0];
}
