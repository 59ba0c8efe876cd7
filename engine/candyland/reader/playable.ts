import { type Config, LIMITS } from "../config.ts";
import { type Problem, problemAt } from "./problem.ts";

/** Where the parts of a config were written. */
export interface Lines {
  readonly traps: readonly number[];
  readonly shortcuts: readonly number[];
  /** The line of the last of these options to be set. */
  option(...keys: string[]): number;
}

/** What is wrong with a config as a whole, though each of its lines is sound. */
export function playProblems(config: Config, lines: Lines): Problem[] {
  return [...deckProblems(config, lines), ...colorProblems(config, lines)];
}

function deckProblems({ rules, characters }: Config, lines: Lines): Problem[] {
  const line = lines.option("singles", "doubles");
  const colorCards = [...rules.singles, ...rules.doubles].reduce((sum, copies) => sum + copies);
  const cards = colorCards + characters.length;
  if (colorCards === 0) return [problemAt(line, "a deck with no colour card", "at least one single or double")];
  if (cards <= LIMITS.cards) return [];
  return [problemAt(line, `a deck of ${cards} cards`, `at most ${LIMITS.cards}, the limit for a deck`)];
}

function colorProblems({ rules, spaces, characters }: Config, lines: Lines): Problem[] {
  const colored = spaces - 2 - characters.filter(({ space }) => space < spaces - 1).length;
  if (rules.colors === null || rules.colors.length === colored) return [];
  const expected = `${colored}, one for each space that is not Start, the castle or a character`;
  return [problemAt(lines.option("colors"), `${rules.colors.length} letters in colors`, expected)];
}
