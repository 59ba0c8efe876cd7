import leven from "leven";
import { COLORS, type Color, type Config, LIMITS, RULE_CHOICES, type Rules } from "../config.ts";
import { commentHint, type Quantity, readLargeNumber, readNumber } from "./numbers.ts";
import { excerpt, NO_LINE, type Problem, problemAt } from "./problem.ts";
import { cellValue, lineFrom, type Word } from "./words.ts";

/** What an option or a flag can set. */
export type Settings = Rules & Pick<Config, "seed" | "log" | "trials">;

export interface Setting {
  readonly key: string;
  readonly line: number;
  readonly value: Partial<Settings>;
}

/** The command's flags, as typed. They win over the file. */
export interface Overrides {
  /** Each is `key=value`. */
  readonly set?: readonly string[];
  readonly seed?: string;
  readonly trials?: string;
}

type Parser = (text: string, line: number) => Partial<Settings> | Problem;

const PARSERS = new Map<string, Parser>([
  ["seed", readSeed],
  ...Object.entries(RULE_CHOICES).map(([key, words]): [string, Parser] => [key, choice(key, words)]),
  ["choose", choice("choose", [1, 2])],
  ["singles", copies("singles")],
  ["doubles", copies("doubles")],
  ["colors", readColors],
  ["max-turns", large("maxTurns", { name: "max-turns", least: 1, most: LIMITS.maxTurns })],
  ["log", large("log", { name: "the number of games to log", least: 0 })],
]);

export const readTrials = large("trials", { name: "the number of trials", least: 1, most: LIMITS.trials });

/** The `key value` line that starts at this word. */
export function readOption(word: Word): Setting | Problem {
  const text = lineFrom(word);
  const [head = "", , key = ""] = /^("?)([a-z][\w-]*)\1(?=[ ,;=:]|$)[ ,;]*[=:]?/i.exec(text) ?? [];
  const value = cellValue(text.slice(head.length));
  if (nearestOption(key)) return setting(key, value, word.line);
  // `speed 5` looks meant as an option; `Thanks, and see you on Monday` does not.
  if (key && /^\S+$/.test(value)) return unknownOption(key, word.line);
  return problemAt(word.line, `${excerpt(text)} left over after the trials`, "an option or the end of the file");
}

export function readOverrides({ set = [], seed, trials }: Overrides): (Setting | Problem)[] {
  const flags = set.map((text): [string, Setting | Problem] => {
    const [, key, value] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
    if (key === undefined || value === undefined) return ["--set", problemAt(NO_LINE, excerpt(text), "key=value")];
    return ["--set", setting(key.trim(), value.trim(), NO_LINE)];
  });
  if (seed !== undefined) flags.push(["--seed", setting("seed", seed, NO_LINE)]);
  if (trials !== undefined) flags.push(["--trials", setting("trials", trials, NO_LINE, readTrials)]);
  return flags.map(([flag, read]) => ("message" in read ? { ...read, message: `${flag}: ${read.message}` } : read));
}

function setting(key: string, text: string, line: number, parse = PARSERS.get(key.toLowerCase())): Setting | Problem {
  if (!parse) return unknownOption(key, line);
  const value = parse(text, line);
  return "message" in value ? value : { key: key.toLowerCase(), line, value };
}

function unknownOption(key: string, line: number): Problem {
  const nearest = nearestOption(key);
  const expected = nearest ? `a known one; did you mean "${nearest}"?` : `one of ${[...PARSERS.keys()].join(", ")}`;
  return problemAt(line, `the unknown option ${excerpt(key)}`, expected);
}

function nearestOption(typed: string): string | undefined {
  const start = typed.slice(0, 20).toLowerCase();
  const distance = (key: string): number => leven(start, key);
  return [...PARSERS.keys()]
    .filter((key) => distance(key) <= Math.ceil(key.length / 2) || (start.length > 2 && key.includes(start)))
    .sort((one, other) => distance(one) - distance(other))[0];
}

function choice(key: string, words: readonly (string | number)[]): Parser {
  return (text, line) => {
    const word = words.find((word) => String(word) === text.toLowerCase().replace(/[ _]/g, "-"));
    const expected = `${key} to be ${words.slice(0, -1).join(", ")} or ${words.at(-1)}${commentHint(text)}`;
    return word === undefined ? problemAt(line, excerpt(text), expected) : { [key]: word };
  };
}

function large(key: keyof Settings, quantity: Quantity): Parser {
  return (text, line) => {
    const value = readLargeNumber(text, line, quantity);
    return typeof value === "number" ? { [key]: value } : value;
  };
}

function copies(key: "singles" | "doubles"): Parser {
  return (text, line) => {
    const words = text.split(/[ ,;]+/).map(cellValue);
    if (words.length !== 1 && words.length !== COLORS.length) {
      return problemAt(
        line,
        excerpt(text),
        `${key} to be one count, or six (${COLORS.join(", ")})${commentHint(text)}`,
      );
    }
    const quantity = { name: `a number of ${key} cards`, least: 0, most: LIMITS.cards };
    const counts = COLORS.map((_, index) => readNumber(words[index] ?? text, line, quantity));
    return counts.find((count) => typeof count !== "number") ?? { [key]: counts };
  };
}

function readColors(text: string, line: number): Partial<Settings> | Problem {
  if (text.toLowerCase() === "standard") return { colors: null };
  const colors: Color[] = [];
  for (const letter of text.replace(/[ ,;"]/g, "")) {
    const color = COLORS.find((color) => color[0] === letter.toLowerCase());
    if (!color)
      return problemAt(line, `the letter ${excerpt(letter)}`, `colors to be letters of "rpybog"${commentHint(text)}`);
    colors.push(color);
  }
  return { colors };
}

function readSeed(seed: string, line: number): Partial<Settings> | Problem {
  const length = [...seed].length;
  const expected = `a seed of 1 to ${LIMITS.seedLength} printable characters`;
  if (length > LIMITS.seedLength) return problemAt(line, `a seed of ${length} characters`, expected);
  return length === 0 || /(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}]/u.test(seed)
    ? problemAt(line, excerpt(seed), expected)
    : { seed };
}
