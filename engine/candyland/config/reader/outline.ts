// Finds which words are the counts, the entries, the mode and the options. A sound file reads in just one way. In a
// faulty one, a lone number may be an entry with no name or the next list's count, and reading on in order blames a
// line far from the mistake. So several readings are kept going, list by list, each with the cost of its repairs.
import { counted, type Problem } from "../../../text/index.ts";
import { commentHint, excerpt, problemAt } from "../fault.ts";
import { LISTS, type List } from "../validate.ts";
import { endOfFile, modeAt, readTrailer, type Trailer } from "./trailer.ts";
import {
  cellValue,
  firstCount,
  isCount,
  lineAfter,
  lineFrom,
  lineStarts,
  looksNumeric,
  type Word,
  wholeNumber,
} from "./words.ts";

interface Entry {
  readonly numbers: readonly Word[];
  readonly name: string;
  readonly line: number;
}

export interface Outline {
  /** The first word of each line above the first number. */
  readonly title: readonly Word[];
  readonly spaces: Word | undefined;
  /** In the order of `LISTS`, as far as the file goes. */
  readonly sections: readonly { readonly count: Word | undefined; readonly entries: readonly Entry[] }[];
  readonly trailer?: Trailer;
  readonly problems: readonly Problem[];
  /** What it would take to repair the file, if this is how it was meant. */
  readonly cost: number;
  /** The index of the next word; `STOPPED` if this reading can go no further. */
  readonly at: number;
}

const STOPPED = -1;
const READINGS_KEPT = 24;
const MAX_ENTRIES = LISTS[1].max + 1;

/** A usual repair costs 1. The rest are set by how much rarer they are; a property test holds them to pairs of slips. */
const COSTS = {
  missingNumber: 1.4,
  /** For each entry by which a count is off, after the first and up to `FAR_OFF`. */
  furtherOff: 0.15,
  /** A line that is taken for a mistyped count or mode, though it has the shape of an entry. */
  entryShaped: 1.2,
  /** Breaks a tie: a list with no readable count more often has entries than none. */
  emptyAndUncounted: 0.05,
  // The rest are allowed in a sound file. But they are rare there, and common in a reading that is out of step.
  joinedCount: 1.1,
  /** Once for a list, since whoever splits one entry over lines splits them all. */
  splitEntries: 1.1,
  numberInName: 0.7,
};
const FAR_OFF = 5;

/** The likeliest ways to read a file. Any that has no problem is among them, and `soundOnly` follows just those. */
export function readOutlines(words: readonly Word[], soundOnly: boolean): Outline[] {
  const follows = ({ problems }: Outline): boolean => !soundOnly || problems.length === 0;
  let readings = openings(words).filter(follows);
  for (const list of LISTS) {
    const further = readings.flatMap((reading) => (reading.at === STOPPED ? reading : readList(words, reading, list)));
    readings = best(further.filter(follows));
  }
  return readings.map((reading) => finish(words, reading));
}

/** Readings that have reached one word go on alike, so the cheapest stands for all that agree on the board's size. */
function best(readings: readonly Outline[]): Outline[] {
  const faulty = ({ problems }: Outline): number => Math.sign(problems.length);
  const kept = new Map<string, Outline>();
  for (const reading of readings.toSorted((one, other) => faulty(one) - faulty(other) || one.cost - other.cost)) {
    const key = `${reading.at} ${faulty(reading)} ${reading.spaces?.line} ${reading.title.length}`;
    if (!kept.has(key)) kept.set(key, reading);
  }
  return [...kept.values()].slice(0, READINGS_KEPT);
}

function withProblems(reading: Outline, at: number, problems: readonly Problem[], cost = problems.length): Outline {
  return { ...reading, at, problems: [...reading.problems, ...problems], cost: reading.cost + cost };
}

/** Text above the first number is a title, or else the number of spaces mistyped. That number may also be missing. */
function openings(words: readonly Word[]): Outline[] {
  const at = firstCount(words);
  const title = lineStarts(words.slice(0, at));
  const spaces = words[at];
  const numbered = title.filter(({ text }) => looksNumeric(text));
  const cost = COSTS.entryShaped * numbered.length;
  const start = { title, spaces, sections: [], problems: [], cost, at: spaces ? at + 1 : STOPPED };
  if (!spaces) return [start];
  // The count of characters is the first number, or else it is mistyped or missing, and they seem part of the title.
  const firstEntry = numbered[0] ? title.indexOf(numbered[0]) : title.length;
  const sizeless = [...new Set([title.length, firstEntry, Math.max(firstEntry - 1, 0)])].map((length) => {
    const first = title[length] ?? spaces;
    const reading = { ...start, title: title.slice(0, length), spaces: undefined, cost: 0, at: words.indexOf(first) };
    // A title is blamed for what is missing under it.
    if (length > 0) return { ...reading, cost: length === title.length ? cost : 0 };
    const found = `${excerpt(lineFrom(first))}, which belongs to the characters`;
    const missing = problemAt(first.line, found, "the number of spaces above it");
    return withProblems(reading, reading.at, [missing], COSTS.missingNumber - Math.sign(title.length));
  });
  return [start, ...sizeless];
}

/** A line with no digit, other than in brackets. */
function isHeading(word: Word): boolean {
  return !/\d/.test(lineFrom(word).replace(/\(\d+\)/, ""));
}

/** The cost of taking this word's line for a mistyped count or mode, beyond that of the problem itself. */
function unlikeCount(word: Word): number {
  const text = lineFrom(word);
  const entryShaped = [/\d/, /[ ,;]/, /\p{L}{2}|[ ,;]\p{L}/u].every((part) => part.test(text));
  return entryShaped && !commentHint(text) ? COSTS.entryShaped : 0;
}

function readList(words: readonly Word[], reading: Outline, list: List): Outline[] {
  const { at } = reading;
  const word = words[at];
  const expected = `the number of ${list.noun}s`;
  if (!word) return [withProblems(reading, STOPPED, [endOfFile(words, expected)])];
  const text = lineFrom(word);
  const missing = problemAt(word.line, `no count above ${excerpt(text)}`, expected + (list.min ? "" : " (0 for none)"));
  const uncounted = readEntries(words, withProblems(reading, at, [missing], COSTS.missingNumber), list);
  if (modeAt(word)) return uncounted;
  if (isCount(words, at)) {
    const joined = word.start === 0 && /\p{L}/u.test(word.source);
    const below = withProblems(reading, at + 1, [], joined ? COSTS.joinedCount : 0);
    return [...readEntries(words, below, list, word), ...uncounted];
  }
  // Other text is the count mistyped, or a heading above it.
  const mistyped = problemAt(word.line, excerpt(text), expected + commentHint(text));
  const past = withProblems(reading, word.nextLine, [mistyped], 1 + unlikeCount(word));
  const heading = isHeading(word) && isCount(words, past.at);
  const headed = heading ? readEntries(words, { ...past, at: past.at + 1 }, list, words[past.at]) : [];
  return [...readEntries(words, past, list), ...headed, ...uncounted];
}

/** A reading for each place at which the list could end. */
function readEntries(words: readonly Word[], start: Outline, list: List, count?: Word): Outline[] {
  const promised = wholeNumber(count?.text ?? "");
  const readings: Outline[] = [];
  const entries: Entry[] = [];
  const problems: Problem[] = [];
  let oddness = 0;
  let split = false;
  let nameless = false;
  // A line with no digit may be a spoilt entry, or a heading that the count rightly leaves out.
  let headings = 0;
  const endAt = (at: number, more: Problem[] = [], extraCost = 0): void => {
    const sections = [...start.sections, { count, entries: [...entries] }];
    const cost = problems.length + more.length + oddness + (split ? COSTS.splitEntries : 0) + extraCost;
    readings.push(withProblems({ ...start, sections }, at, [...problems, ...more], cost));
  };
  for (let at = start.at, length = 0; ; length++) {
    const word = words[at];
    const last = !word || modeAt(word) !== null;
    const mayEnd = last || isCount(words, at) || unlikeCount(word) === 0;
    if (Number.isNaN(promised) ? mayEnd : length - headings <= promised && promised <= length) {
      endAt(at, [], !count && length === 0 ? COSTS.emptyAndUncounted : 0);
    } else if (count && !word && length < promised) {
      const expected = `${counted(promised, list.noun)}, as line ${count.line} says`;
      endAt(STOPPED, [endOfFile(words, expected, ` after ${counted(length, list.noun)}`)]);
    } else if (count && mayEnd) {
      const expected = `${length}, the number of ${list.noun}s listed after it`;
      const wrong = problemAt(count.line, `a count of ${excerpt(count.text).slice(1, -1)}`, expected);
      endAt(at, [wrong], COSTS.furtherOff * (Math.min(Math.abs(promised - length) || 1, FAR_OFF) - 1));
    }
    if (last) return readings;
    if (length === MAX_ENTRIES) {
      endAt(STOPPED, [problemAt((count ?? word).line, `more than ${length} ${list.noun}s`, `at most ${list.max}`)]);
      return readings;
    }
    const [entry, next] = readEntry(words, at, word, list);
    const heading = isHeading(word);
    if ("message" in entry) {
      // Below an entry with no name, such a line is that name, and no further problem.
      if (!(heading && nameless)) problems.push(entry);
    } else {
      entries.push(entry);
      split ||= entry.line !== word.line;
      if (/^\d+([ ,;]|$)/.test(entry.name)) oddness += COSTS.numberInName;
    }
    nameless = "message" in entry && !heading && !/\p{L}/u.test(lineFrom(word));
    if (heading) headings++;
    at = next;
  }
}

/** Also gives the index of the word after the entry. */
function readEntry(words: readonly Word[], at: number, first: Word, list: List): [Entry | Problem, next: number] {
  const labels = Object.values(list.numbers);
  const numbers = words.slice(at, at + labels.length);
  const last = numbers.at(-1) ?? first;
  const expected = `a ${list.noun}'s ${labels.join(", ")} and name, in that order, with whole numbers`;
  const stray = numbers.find((word) => !looksNumeric(word.text));
  // In a file of semicolons, 10,5 is ten and a half.
  const fraction = /^,\d+;/.test(lineAfter(last));
  if (stray || fraction || numbers.length < labels.length) {
    return [problemAt(first.line, excerpt(lineFrom(first)), expected), first.nextLine];
  }
  const name = cellValue(lineAfter(last)).trim();
  if (name !== "") return [{ numbers, name, line: last.line }, last.nextLine];
  const found = `no name after ${excerpt(last.text)}`;
  return [problemAt(last.line, found, `the ${list.noun}'s name on the same line`), last.nextLine];
}

function finish(words: readonly Word[], reading: Outline): Outline {
  if (reading.at === STOPPED) return reading;
  const trailer = readTrailer(words, reading.at);
  const mode = words[reading.at];
  const cost = trailer.problems.length + (mode && !trailer.mode ? unlikeCount(mode) : 0);
  return { ...withProblems(reading, STOPPED, trailer.problems, cost), trailer };
}
