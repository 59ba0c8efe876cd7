// Every option: its key in a file, how its text is read and printed, and the values that it may have when taken alone.
import { COLORS, type Color, type Config, LIMITS, RULE_CHOICES, type Rules } from "../rules/index.ts";
import { commentHint, excerpt, type Fault, numberFaults } from "./fault.ts";
import { DOTTED, itemsOf, largeNumber, wholeNumber } from "./reader/words.ts";

/** What follows the players in a file. */
export type Options = Rules & Pick<Config, "mode" | "trials" | "seed" | "log">;

interface Option<Value> {
  /** The value for `check` to judge, or else why the text gives none. */
  parse(text: string): { readonly value: unknown } | Omit<Fault, "field">;
  check(field: string, value: unknown): Fault[];
  print(value: Value): string;
}

/** In the `colors` of a setup, this may stand at each character's space. A config holds none. */
export const PINK = "*";

const seed: Option<string | null> = {
  parse: (value) => ({ value }),
  check(field, value) {
    const expected = `a seed of 1 to ${LIMITS.seedLength} printable characters`;
    if (typeof value !== "string") return value === null ? [] : [{ field, value, expected: `${expected}, as text` }];
    const length = [...value].length;
    if (length > LIMITS.seedLength) return [{ field, found: `a seed of ${length} characters`, expected }];
    return length === 0 || /(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}]/u.test(value) ? [{ field, value, expected }] : [];
  },
  print: String,
};

const colors: Option<readonly Color[] | null> = {
  parse(text) {
    if (text.toLowerCase() === "standard") return { value: null };
    const letters = [...text.replace(/[ ,;"]/g, "")];
    const value = letters.map((letter) => [...COLORS, PINK].find((color) => color[0] === letter.toLowerCase()));
    const stray = letters[value.indexOf(undefined)];
    const expected = `colors to be letters of "rpybog"${commentHint(text)}`;
    return stray ? { found: `the letter ${excerpt(stray)}`, expected } : { value };
  },
  check(field, value) {
    const expected = "a list of colours, or null for the standard pattern";
    if (!Array.isArray(value)) return value === null ? [] : [{ field, value, expected }];
    const { check } = oneOf("a colour", COLORS);
    return [...value].flatMap((color, index) => (color === PINK ? [] : check(`${field}[${index}]`, color)));
  },
  print: (value) => value?.map((color) => color[0]).join("") ?? "standard",
};

/** In the order in which they are printed. */
export const RULES: { readonly [Field in keyof Rules]: Option<Rules[Field]> } = {
  penalty: listOf(oneOf("penalty", RULE_CHOICES.penalty)),
  backward: listOf(oneOf("backward", RULE_CHOICES.backward)),
  occupied: oneOf("occupied", RULE_CHOICES.occupied),
  choose: oneOf("choose", [1, 2]),
  draw: oneOf("draw", RULE_CHOICES.draw),
  ending: oneOf("ending", RULE_CHOICES.ending),
  finish: oneOf("finish", RULE_CHOICES.finish),
  singles: byColor("singles"),
  doubles: byColor("doubles"),
  pictures: listOf(copies("picture")),
  colors,
  maxTurns: large("max-turns", 1, LIMITS.maxTurns),
};

const log = large("the number of games to log", 0);

export const OPTIONS: Readonly<Record<keyof Options, Option<unknown>>> = {
  mode: oneOf("mode", ["verbose", "silent"]),
  trials: large("the number of trials", 1, LIMITS.trials),
  seed,
  ...RULES,
  log: { ...log, check: (field, value) => (value === null ? [] : log.check(field, value)) },
};

/** The option as a file spells it: `max-turns` for `maxTurns`. */
export function keyOf(field: keyof Options): string {
  return field.replace(/[A-Z]/g, "-$&").toLowerCase();
}

/** `field` is the path that the faults name. */
export function optionFaults(option: keyof Options, value: unknown, field: string = option): Fault[] {
  return OPTIONS[option].check(field, value);
}

function oneOf(name: string, choices: readonly unknown[]): Option<unknown> {
  const expected = `${name} to be ${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
  return {
    parse: (text) => ({ value: choices.find((choice) => String(choice) === text.toLowerCase()) }),
    check: (field, value) => (choices.includes(value) ? [] : [{ field, value, expected }]),
    print: String,
  };
}

/** A number that has the rest of its line to itself, so that its digits may be grouped. */
function large(name: string, min: number, max?: number): Option<unknown> {
  return {
    parse(text) {
      const advice = `a point may mark thousands or a fraction, so write ${text.replaceAll(".", "")} if that is meant`;
      return DOTTED.test(text) ? { expected: `${name}, a whole number; ${advice}` } : { value: largeNumber(text) };
    },
    check: (field, value) => numberFaults(field, value, name, min, max),
    print: String,
  };
}

function copies(kind: string): Option<unknown> {
  return { ...large(`a number of ${kind} cards`, 0, LIMITS.cards), parse: (text) => ({ value: wholeNumber(text) }) };
}

/** A list of equal values is printed as one. */
function listOf({ parse, check }: Option<unknown>): Option<readonly unknown[]> {
  return {
    parse: (text) => ({ value: itemsOf(text).map((item) => parse(item).value) }),
    check: (field, value) =>
      Array.isArray(value) && value.length > 0
        ? [...value].flatMap((item, index) => check(`${field}[${index}]`, item))
        : [{ field, value, expected: "a list of one value or more" }],
    print: (values) => (new Set(values).size === 1 ? String(values[0]) : values.join(" ")),
  };
}

function byColor(kind: string): Option<readonly unknown[]> {
  const list = listOf(copies(kind));
  const order = `(${COLORS.join(", ")})`;
  return {
    ...list,
    parse(text) {
      const counts = itemsOf(text).map(wholeNumber);
      if (counts.length === 1) return { value: COLORS.map(() => counts[0]) };
      return counts.length === COLORS.length
        ? { value: counts }
        : { expected: `${kind} to be one count, or six ${order}` };
    },
    check: (field, value) =>
      Array.isArray(value) && value.length === COLORS.length
        ? list.check(field, value)
        : [{ field, value, expected: `a list of six counts ${order}` }],
  };
}
