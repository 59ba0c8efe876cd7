// Finds which words are the counts, the entries, the mode and the options. A sound file reads in just one way. In a
// faulty one, a lone number may be an entry with no name or the next list's count, and reading on in order blames a
// line far from the mistake. So a few readings are kept going, list by list, and the one with the fewest faults wins.
import { counted } from "../../text/numbers.ts";
import { type Ending, modeAt, readEnding } from "./ending.ts";
import { LISTS, type List } from "./lists.ts";
import { commentHint, looksNumeric, wholeNumber } from "./numbers.ts";
import { excerpt, type Problem, problemAt } from "./problem.ts";
import { cellValue, lineAfter, lineFrom, type Word } from "./words.ts";

export interface Entry {
  readonly numbers: readonly Word[];
  readonly name: string;
  readonly line: number;
}

export interface Section {
  readonly count: Word | undefined;
  readonly entries: readonly Entry[];
}

export interface Outline {
  /** The first line of the text above the first number. */
  readonly title: Word | undefined;
  readonly spaces: Word | undefined;
  /** In the order of `LISTS`, as far as the file goes. */
  readonly sections: readonly Section[];
  readonly ending?: Ending;
  readonly faults: readonly Problem[];
}

interface Reading extends Outline {
  /** The index of the next word; `STOPPED` once there is no reading on. */
  readonly at: number;
  readonly cost: number;
}

const STOPPED = -1;
const READINGS_KEPT = 40;
const LONGEST_LIST = LISTS[1].most + 1;
// A wrong count is a likelier slip than no count, and an entry can pass for a count far more often than not.
const MISSING_COUNT_COST = 1.5;

export function readOutline(words: readonly Word[]): Outline {
  let readings = openings(words);
  for (const list of LISTS) {
    readings = best(readings.flatMap((reading) => (reading.at === STOPPED ? reading : readList(words, reading, list))));
  }
  return readings
    .map((reading) => finish(words, reading))
    .reduce((one, other) => (other.cost < one.cost ? other : one));
}

function best(readings: readonly Reading[]): Reading[] {
  const byPlace = new Map<number, Reading>();
  for (const reading of readings.toSorted((one, other) => one.cost - other.cost)) {
    if (!byPlace.has(reading.at)) byPlace.set(reading.at, reading);
  }
  return [...byPlace.values()].slice(0, READINGS_KEPT);
}

function faulted(reading: Reading, at: number, faults: readonly Problem[], cost = faults.length): Reading {
  return { ...reading, at, faults: [...reading.faults, ...faults], cost: reading.cost + cost };
}

/** Text above the first number is a title, or else the number of spaces mistyped. */
function openings(words: readonly Word[]): Reading[] {
  let at = 0;
  for (let word = words[0]; word && !isCount(words, at); word = words[at]) at = word.nextLine;
  const title = at > 0 ? words[0] : undefined;
  const start = { title, spaces: words[at], sections: [], faults: [], cost: 0, at: words[at] ? at + 1 : STOPPED };
  return title && words[at] ? [start, { ...start, spaces: undefined, at }] : [start];
}

/** A number with no name after it. */
function isCount(words: readonly Word[], at: number): boolean {
  const word = words[at];
  return !!word && looksNumeric(word.text) && (word.nextLine === at + 1 || looksNumeric(words[at + 1]?.text ?? ""));
}

function readList(words: readonly Word[], reading: Reading, list: List): Reading[] {
  const { at } = reading;
  const word = words[at];
  const expected = `the number of ${list.noun}s`;
  if (!word) return [faulted(reading, STOPPED, [problemAt(lastLine(words), "the end of the file", expected)])];
  const text = lineFrom(word);
  const fault = problemAt(
    word.line,
    excerpt(text),
    expected + (commentHint(text) || (list.least ? "" : " (0 for none)")),
  );
  const uncounted = faulted(reading, at, [fault], MISSING_COUNT_COST);
  if (isCount(words, at)) {
    const leftOut = { ...uncounted, sections: [...reading.sections, { count: undefined, entries: [] }] };
    return [...readEntries(words, { ...reading, at: at + 1 }, list, word), leftOut];
  }
  const mistyped = modeAt(word) ? [] : readEntries(words, faulted(reading, word.nextLine, [fault]), list);
  return [...mistyped, ...readEntries(words, uncounted, list)];
}

/** A reading for each place at which the list could end. */
function readEntries(words: readonly Word[], start: Reading, list: List, count?: Word): Reading[] {
  const promised = wholeNumber(count?.text ?? "");
  const readings: Reading[] = [];
  const entries: Entry[] = [];
  const faults: Problem[] = [];
  const endAt = (at: number, ...more: Problem[]): void => {
    const sections = [...start.sections, { count, entries: [...entries] }];
    readings.push(faulted({ ...start, sections }, at, [...faults, ...more]));
  };
  for (let at = start.at, length = 0; ; length++) {
    const word = words[at];
    const last = !word || modeAt(word) !== null;
    if (length === promised || (Number.isNaN(promised) && (last || isCount(words, at)))) {
      endAt(at);
    } else if (count && !word && length < promised) {
      const expected = `${counted(promised, list.noun)}, as line ${count.line} says`;
      endAt(STOPPED, problemAt(lastLine(words), `the end of the file after ${counted(length, list.noun)}`, expected));
    } else if (count && (last || isCount(words, at))) {
      const expected = `${length}, the number of ${list.noun}s listed after it`;
      endAt(at, problemAt(count.line, `a count of ${excerpt(count.text).slice(1, -1)}`, expected));
    }
    if (last) return readings;
    if (length === LONGEST_LIST) {
      endAt(STOPPED, problemAt((count ?? word).line, `more than ${length} ${list.noun}s`, `at most ${list.most}`));
      return readings;
    }
    const { next, entry } = readEntry(words, at, word, list);
    if ("message" in entry) faults.push(entry);
    else entries.push(entry);
    at = next;
  }
}

function readEntry(
  words: readonly Word[],
  at: number,
  first: Word,
  list: List,
): { next: number; entry: Entry | Problem } {
  const numbers = words.slice(at, at + list.numbers.length);
  const last = numbers.at(-1) ?? first;
  const expected = `a ${list.noun}'s ${list.numbers.join(", ")} and name`;
  const stray = numbers.find((word) => !looksNumeric(word.text));
  // In a file of semicolons, 10,5 is ten and a half.
  const fraction = /^,\d+;/.test(lineAfter(last));
  if (stray || fraction || numbers.length < list.numbers.length) {
    const entry = problemAt(first.line, excerpt(lineFrom(first)), `${expected}, in that order, with whole numbers`);
    return { next: first.nextLine, entry };
  }
  const name = cellValue(lineAfter(last)).trim();
  if (name !== "") return { next: last.nextLine, entry: { numbers, name, line: last.line } };
  const below = words[last.nextLine];
  const nameBelow = below && !looksNumeric(below.text) && !modeAt(below);
  const entry = problemAt(last.line, `no name after ${excerpt(last.text)}`, `the ${list.noun}'s name on the same line`);
  return { next: (nameBelow ? below : last).nextLine, entry };
}

function finish(words: readonly Word[], reading: Reading): Reading {
  if (reading.at === STOPPED) return reading;
  const ending = readEnding(words, reading.at);
  return { ...faulted(reading, STOPPED, ending.problems), ending };
}

function lastLine(words: readonly Word[]): number {
  return words.at(-1)?.line ?? 1;
}
