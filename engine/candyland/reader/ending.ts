import type { Config } from "../config.ts";
import { commentHint } from "./numbers.ts";
import { readOption, readTrials, type Setting } from "./options.ts";
import { excerpt, MOST_PROBLEMS, type Problem, problemAt } from "./problem.ts";
import { cellValue, lineFrom, type Word } from "./words.ts";

/** What follows the players: the mode, the number of trials and the options. */
export interface Ending {
  readonly mode: Config["mode"] | undefined;
  readonly settings: readonly Setting[];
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

export function readEnding(words: readonly Word[], at: number): Ending {
  const settings: Setting[] = [];
  const problems: Problem[] = [];
  const first = words[at];
  const named = first && modeAt(first);
  const ending = { mode: named?.mode, settings, problems };
  const cutShort = (expected: string): Ending => {
    problems.push(endOfFile(words, expected));
    return ending;
  };
  if (!first) return cutShort(EXPECTED_MODE);
  if (!named) problems.push(problemAt(first.line, excerpt(lineFrom(first)), EXPECTED_MODE));

  // With the mode left out, or mistyped before a number, the trials are still on this line.
  const sameLine = cellValue(named?.rest ?? /^\D*(\d[^a-df-z]*)$/i.exec(lineFrom(first))?.[1] ?? "");
  const remark = /^\D/.test(sameLine) && commentHint(sameLine);
  if (remark) problems.push(problemAt(first.line, excerpt(lineFrom(first)), EXPECTED_MODE + remark));
  const trialsWord = sameLine && !remark ? first : words[first.nextLine];
  if (!trialsWord) return cutShort("the number of trials");
  const trials = readTrials(trialsWord === first ? sameLine : cellValue(lineFrom(trialsWord)), trialsWord.line);
  if ("message" in trials) problems.push(trials);
  else settings.push({ key: "trials", line: trialsWord.line, value: trials });

  for (let word = words[trialsWord.nextLine]; word && problems.length < MOST_PROBLEMS; word = words[word.nextLine]) {
    const option = readOption(word);
    const earlier = "key" in option && settings.find(({ key }) => key === option.key);
    if (earlier) problems.push(problemAt(word.line, `${earlier.key} on line ${earlier.line} too`, "each option once"));
    else if ("message" in option) problems.push(option);
    else settings.push(option);
  }
  return ending;
}
