import { decodeText, NO_LINE, type Problem, type Refused } from "../../../text/index.ts";
import { type Config, LIMITS } from "../../rules/index.ts";
import { commentHint, excerpt, MAX_PROBLEMS, type Origin, problemAt, problemOf } from "../fault.ts";
import { boardNotes, DECK_FIELD } from "../playable.ts";
import { checkSetup, countFaults, entryFaults, LISTS, type Setup, type UncheckedLists } from "../validate.ts";
import { type Outline, readOutlines } from "./outline.ts";
import { type Overrides, optionsAboveBoard, optionsAboveTrials, readOverrides, type Setting } from "./trailer.ts";
import { COLOR_CODES, decode, resultFileProblem, type Text, unwrappings } from "./unwrap.ts";
import { lineFrom, splitWords, type Word, wholeNumber } from "./words.ts";

/** A file that is a valid config. */
export interface Accepted {
  readonly config: Config;
  /** Where a problem with the amount of work belongs. */
  readonly trialsLine: number;
  /** The choices made in reading that the file's author may not expect, a sentence each. */
  readonly notes: readonly string[];
}

/** A stray number or separator, a comment, a further cell or a terminal's code, which the format makes part of a name. */
const DOUBTFUL_NAME = /^(\d[\d./]*|[-–|:=]) |\s(#\D|\/\/)|;|,\S|\p{Cc}/u;
const MANY_LANDMARKS = 3;
/** Any count that is taken for the number of spaces makes too small a board, so that repair costs more than most. */
const SMALL_BOARD_COST = 0.5;

/** Any bytes give a config or its problems. The work limit takes a pilot run, so it is `workProblem`'s to check. */
export function readConfig(source: Uint8Array | string, overrides: Overrides = {}): Accepted | Refused {
  const bytes = typeof source === "string" ? new TextEncoder().encode(source) : source;
  const decoded = decode(bytes);
  const read = "problems" in decoded ? decoded : readText(decoded, overrides);
  const mistaken = "problems" in read && resultFileProblem(bytes);
  return mistaken ? { problems: [mistaken] } : read;
}

/** Even a faulty config starts, below any comments, with the number of spaces, and has its mode on a line. */
export function isConfig(bytes: Uint8Array): boolean {
  const text = decodeText(bytes);
  const startsWithNumber = /^(\s*(#|\/\/).*[\r\n])*\s*\d+[,;\t ]*[\r\n]/.test(text);
  return (startsWithNumber && /^[ \t]*(v|s|verbose|silent)\b[\d \t,;]*$/im.test(text)) || "config" in readConfig(bytes);
}

/** A file that is valid as it stands is read so, since a name may look like a label or hold a colour code. */
function readText(text: Text, overrides: Overrides): Accepted | Refused {
  const problemCount = (read: Accepted | Refused): number => ("problems" in read ? read.problems.length : 0);
  let best = readLines(text, overrides);
  let inColor = text.lines[0]?.match(COLOR_CODES) != null;
  if ("config" in best && !inColor) return best;
  for (const bare of unwrappings(text)) {
    const read = readLines(bare, overrides);
    if ("config" in read) return read;
    if (inColor || problemCount(read) <= problemCount(best)) best = read;
    inColor = false;
  }
  return best;
}

function readLines({ lines, notes }: Text, overrides: Overrides): Accepted | Refused {
  const allWords = splitWords(lines);
  if (allWords.length === 0) {
    const found = lines.some((line) => line.trim()) ? "only comments and empty cells" : "an empty file";
    return { problems: [problemAt(1, found, "a config, starting with the number of spaces")] };
  }
  const strays = optionsAboveTrials(allWords);
  const strayLines = new Set(strays.map(({ line }) => line));
  const words =
    strays.length > 0 ? splitWords(lines.map((line, at) => (strayLines.has(at + 1) ? "" : line))) : allWords;

  const outline = likeliestOutline(words);
  const { lists, origins } = readValues(outline);
  const flags = readOverrides(overrides);
  const flagProblems = flags.filter((flag) => "message" in flag);
  const inTrailer = outline.trailer?.options ?? [];
  const settings = [...inTrailer, ...flags.filter((flag) => "field" in flag)];
  const problems = [...outline.problems, ...strays, ...optionsAboveBoard(outline.title, inTrailer)];
  if (outline.spaces && problems.length === 0 && flagProblems.length === 0) {
    const { seed, log, trials, ...rules } = Object.fromEntries(settings.map(({ field, value }) => [field, value]));
    const checked = checkSetup({ ...lists, mode: outline.trailer?.mode, trials, rules, seed, log } as unknown as Setup);
    if ("config" in checked) {
      const { config } = checked;
      return { config, trialsLine: lineOf(settings, "trials"), notes: [...notes, ...notesOn(outline, config)] };
    }
    for (const fault of checked.problems) {
      problems.push(problemOf(fault, origins.get(fault.field) ?? { line: lineOf(settings, fault.field), text: "" }));
    }
  }
  const inFile = problems.filter(({ line }) => line !== NO_LINE).sort((one, other) => one.line - other.line);
  if (inFile.length > 0 || !outline.spaces) inFile.unshift(...titleProblems(outline, inFile));
  return { problems: capped([...inFile, ...flagProblems, ...problems.filter(({ line }) => line === NO_LINE)]) };
}

/** The reading that needs the fewest repairs over the whole file, with the problems of its values added. */
function likeliestOutline(words: readonly Word[]): Outline {
  const byCost = (soundOnly: boolean): Outline[] =>
    readOutlines(words, soundOnly).sort((one, other) => one.cost - other.cost);
  // Most files are sound, and following only the readings with no problem is several times quicker.
  const sound = byCost(true).find((outline) => outline.spaces && judgeValues(outline).problems.length === 0);
  return (
    sound ??
    byCost(false)
      .map(judgeValues)
      .reduce((best, next) => (next.cost < best.cost ? next : best))
  );
}

/** The numbers and names of an outline, with where each was written. What is not a whole number becomes `NaN`. */
function readValues({ spaces, sections }: Outline): { lists: UncheckedLists; origins: Map<string, Origin> } {
  const origins = new Map<string, Origin>();
  const number = (field: string, word: Word | undefined): number => {
    if (word) origins.set(field, word);
    return wholeNumber(word?.text ?? "");
  };
  const lists = LISTS.map(({ key, numbers: members }, list) => [
    key,
    (sections[list]?.entries ?? []).map(({ numbers, name, line }, index) => {
      const field = `${key}[${index}]`;
      origins.set(field, { line, text: name }).set(`${field}.name`, { line, text: name });
      const values = Object.keys(members).map((member, at) => [member, number(`${field}.${member}`, numbers[at])]);
      return { ...Object.fromEntries(values), name };
    }),
  ]);
  return { lists: { spaces: number("spaces", spaces), ...Object.fromEntries(lists) }, origins };
}

/** Adds the problems of an outline's numbers and names, and to the cost of repairing it 1 for each of their lines. */
function judgeValues(outline: Outline): Outline {
  const { lists, origins } = readValues(outline);
  const small = smallBoardProblems(outline);
  const located = entryFaults(small.length > 0 ? { ...lists, spaces: LIMITS.spaces } : lists).flatMap((fault) => {
    // A field with no origin was left out of the file, which the outline already reports.
    const origin = origins.get(fault.field);
    return origin ? problemOf(fault, origin, origins.get(fault.clashesWith ?? "")) : [];
  });
  // A count is held to its list's limits even when the list that follows it has another length.
  const counts = LISTS.flatMap((list, index) => {
    const count = outline.sections[index]?.count;
    return count ? countFaults(list, wholeNumber(count.text)).map((fault) => problemOf(fault, count)) : [];
  });
  // A count that is past its limit and disagrees with its list takes one repair.
  const newCounts = counts.filter(({ line }) => !outline.problems.some((problem) => problem.line === line));
  const lines = new Set([...small, ...located, ...newCounts].map(({ line }) => line));
  const cost = outline.cost + (lines.size + small.length * SMALL_BOARD_COST);
  return { ...outline, problems: [...small, ...located, ...counts, ...outline.problems], cost };
}

/** When many landmarks are off the board, one wrong number of spaces is likelier than all of theirs. */
function smallBoardProblems({ spaces, sections }: Outline): Problem[] {
  const size = wholeNumber(spaces?.text ?? "");
  const beyond = sections
    .filter((_, list) => LISTS[list]?.key !== "players")
    .flatMap(({ entries }) => entries)
    .map(({ numbers, line }) => ({ line, space: Math.max(...numbers.map(({ text }) => wholeNumber(text))) }))
    .filter(({ space }) => space >= size && space < LIMITS.spaces)
    .sort((one, other) => other.space - one.space);
  const [furthest] = beyond;
  if (!spaces || !furthest || beyond.length < MANY_LANDMARKS) return [];
  const found = `a number of spaces, ${size}, that leaves ${beyond.length} landmarks off the board`;
  const expected = `at least ${furthest.space + 1}, for square ${furthest.space} on line ${furthest.line}`;
  return [problemAt(spaces.line, found, expected)];
}

function capped(problems: readonly Problem[]): readonly Problem[] {
  const more = problems[MAX_PROBLEMS - 1];
  if (!more) return problems;
  return [...problems.slice(0, MAX_PROBLEMS - 1), { line: more.line, message: "too many problems to list the rest" }];
}

/** The last line that set a field of the setup, such as `rules.colors`. */
function lineOf(settings: readonly Setting[], path: string): number {
  const fields = path === DECK_FIELD ? ["singles", "doubles", "pictures"] : [path.replace("rules.", "")];
  return settings.findLast(({ field }) => fields.includes(field))?.line ?? NO_LINE;
}

/** Where a valid file may not say what its author meant, a sentence each. */
function notesOn({ title: [title], sections }: Outline, config: Config): string[] {
  const notes = title ? [`The title from line ${title.line}, ${excerpt(lineFrom(title))}, was skipped.`] : [];
  for (const { name, line } of sections.flatMap(({ entries }) => entries)) {
    if (DOUBTFUL_NAME.test(name)) notes.push(`All of ${excerpt(name)} on line ${line} was read as the name.`);
  }
  if (config.seed?.includes(" ")) notes.push(`All of ${excerpt(config.seed)} was read as the seed.`);
  return [...notes, ...boardNotes(config)];
}

/** Text above the first number is skipped as a title only if the rest reads, since it may be a typo such as `l36`. */
function titleProblems({ title, spaces, sections }: Outline, found: readonly Problem[]): Problem[] {
  // If the text is a misplaced option, that problem already explains it.
  if (title.some((word) => found.some(({ line }) => line === word.line))) return [];
  // If the lists follow the text at once, its last line stands where the number of spaces should.
  const suspects = title.filter((_, index) => index === 0 || (index === title.length - 1 && !spaces && sections[0]));
  return suspects.map((word) => {
    const text = lineFrom(word);
    const hint = spaces || title.at(-1) !== word ? "; a title is skipped only when the rest reads" : commentHint(text);
    return problemAt(word.line, excerpt(text), `the number of spaces${hint}`);
  });
}
