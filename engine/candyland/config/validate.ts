// The only way to a `Config`. The reader, stored jobs, sweeps and experiments all come through here.

import type { Refused } from "../../text/index.ts";
import { type Config, DEFAULT_RULES, LIMITS, normalRules, type Rules } from "../rules/index.ts";
import { excerpt, type Fault, type FieldProblem, numberFaults } from "./fault.ts";
import { type Options, optionFaults, PINK, RULES } from "./options.ts";
import { fitFaults, playFaults } from "./playable.ts";

/** A config that has not been checked. Rules that it leaves out are at their defaults. */
export interface Setup extends Omit<Config, "rules" | "seed" | "log">, Partial<Pick<Config, "seed" | "log">> {
  readonly rules?: Partial<Rules>;
}

/** A config, or the problems that rule one out; never none of them. */
export type Validation = { readonly config: Config } | Refused<FieldProblem>;

const MAX_SHORTCUTS = Math.floor((LIMITS.spaces - 1) / 2);

/** In a file's order. `numbers` gives the fields before the name in each entry, with what messages call them. */
export const LISTS = [
  { key: "characters", noun: "character", min: 0, max: LIMITS.characters, numbers: { space: "location" } },
  { key: "traps", noun: "penalty space", min: 0, max: LIMITS.spaces - 1, numbers: { space: "location" } },
  { key: "shortcuts", noun: "shortcut", min: 0, max: MAX_SHORTCUTS, numbers: { space: "entrance", exit: "exit" } },
  { key: "players", noun: "player", min: 1, max: LIMITS.players, numbers: { age: "age" } },
] as const;
export type List = (typeof LISTS)[number];

type Entries = readonly Readonly<Record<string, unknown>>[];
export type UncheckedLists = { readonly spaces: unknown } & Readonly<Record<List["key"], Entries>>;

const RULE_FIELDS = Object.keys(RULES);
const SETUP_FIELDS = ["spaces", ...LISTS.map(({ key }) => key), "mode", "trials", "rules", "seed", "log"];

/**
 * Checks everything that `readConfig` checks of a file, and the types too, so the setup may be any parsed JSON.
 * The config is a copy.
 */
export function validateConfig(setup: Setup): Validation {
  const checked = checkSetup(setup);
  return "config" in checked ? checked : refusal(...checked.problems);
}

export function refusal(...faults: Fault[]): Refused<FieldProblem> {
  const problems = faults.map(({ field, value, found = describe(value), expected }) => ({
    field,
    message: `found ${found}, expected ${expected}`,
  }));
  return { problems };
}

/** The same, with faults that the reader can still word by line. */
export function checkSetup(setup: Setup): { readonly config: Config } | Refused<Fault> {
  const malformed = shapeFaults(setup);
  if (malformed.length > 0) return { problems: malformed };
  const { mode, trials, seed = null, log = null } = setup;
  const given = Object.entries(setup.rules ?? {}).filter(([, value]) => value !== undefined);
  const faults = [
    ...Object.keys(setup).flatMap(strayFaults),
    ...LISTS.flatMap((list) => countFaults(list, setup[list.key].length)),
    ...entryFaults(setup as unknown as UncheckedLists),
    ...Object.entries({ mode, trials, seed, log }).flatMap(([key, value]) => optionFaults(key as keyof Options, value)),
    ...given.flatMap(([rule, value]) => ruleFaults(rule, value)),
  ];
  if (faults.length > 0) return { problems: faults };

  const rules = { ...DEFAULT_RULES, ...structuredClone(Object.fromEntries(given)) };
  const misfits = fitFaults({ ...setup, rules });
  if (misfits.length > 0) return { problems: misfits };

  const config: Config = {
    spaces: setup.spaces,
    characters: setup.characters.map(({ space, name }) => ({ space, name })),
    traps: setup.traps.map(({ space, name }) => ({ space, name })),
    shortcuts: setup.shortcuts.map(({ space, name, exit }) => ({ space, name, exit })),
    players: setup.players.map(({ name, age }) => ({ name, age })),
    mode,
    trials,
    rules: normalRules({ ...rules, colors: rules.colors?.filter((color: string) => color !== PINK) ?? null }),
    seed,
    log,
  };
  const unplayable = playFaults(config);
  return unplayable.length > 0 ? { problems: unplayable } : { config };
}

export function countFaults({ key, noun, min, max }: List, count: number): Fault[] {
  return numberFaults(key, count, `the number of ${noun}s`, min, max);
}

/** The faults of the number of spaces and of each entry. The lengths of the lists are for `countFaults`. */
export function entryFaults(lists: UncheckedLists): Fault[] {
  const faults = numberFaults("spaces", lists.spaces, "the number of spaces", 2, LIMITS.spaces);
  const castle = (faults.length === 0 ? Number(lists.spaces) : LIMITS.spaces) - 1;
  const used = new Map<unknown, { field: string; role: string }>();

  function squareFaults(field: string, space: unknown, role: string): Fault[] {
    const outOfRange = numberFaults(field, space, role, 1, castle);
    const earlier = used.get(space);
    if (!earlier) used.set(space, { field, role });
    if (!earlier || outOfRange.length > 0) return outOfRange;
    const found = `square ${space} used twice, here and as ${earlier.role}`;
    return [{ field, found, expected: "each square once", clashesWith: earlier.field }];
  }

  for (const { key, numbers } of LISTS) {
    for (const [index, entry] of lists[key].entries()) {
      faults.push(...nameFaults(`${key}[${index}].name`, entry.name));
      for (const [member, label] of Object.entries(numbers)) {
        const field = `${key}[${index}].${member}`;
        const role = `the ${label} of ${excerpt(typeof entry.name === "string" ? entry.name : "")}`;
        const value = entry[member];
        faults.push(...(key === "players" ? numberFaults(field, value, role, 0) : squareFaults(field, value, role)));
      }
    }
  }
  return faults;
}

function nameFaults(field: string, name: unknown): Fault[] {
  if (typeof name !== "string" || name.trim() === "" || /[\0\n\r\u0085\u2028\u2029]/.test(name)) {
    return [{ field, value: name, expected: "a name, on one line" }];
  }
  const length = [...name].length;
  const expected = `at most ${LIMITS.nameLength}, the limit for a name`;
  return length <= LIMITS.nameLength ? [] : [{ field, found: `a name of ${length} characters`, expected }];
}

function shapeFaults(setup: unknown): Fault[] {
  if (!isObject(setup)) return [{ field: "", value: setup, expected: "a setup, as an object" }];
  const lists = LISTS.flatMap(({ key, noun }): Fault[] => {
    const value = setup[key];
    if (!Array.isArray(value)) return [{ field: key, value, expected: `a list of ${noun}s` }];
    const index = value.findIndex((entry) => !isObject(entry));
    return index < 0 ? [] : [{ field: `${key}[${index}]`, value: value[index], expected: `a ${noun}, as an object` }];
  });
  const { rules = {} } = setup;
  return isObject(rules) ? lists : [...lists, { field: "rules", value: rules, expected: "the rules, as an object" }];
}

/** Ignoring a misspelt or misplaced field would play another game than its author meant. */
function strayFaults(field: string): Fault[] {
  if (SETUP_FIELDS.includes(field)) return [];
  const expected = RULE_FIELDS.includes(field) ? "it under rules" : `one of ${SETUP_FIELDS.join(", ")}`;
  return [{ field, found: `the field ${excerpt(field)}`, expected }];
}

function ruleFaults(rule: string, value: unknown): Fault[] {
  const field = `rules.${rule}`;
  if (RULE_FIELDS.includes(rule)) return optionFaults(rule as keyof Rules, value, field);
  return [{ field, found: `the unknown rule ${excerpt(rule)}`, expected: `one of ${RULE_FIELDS.join(", ")}` }];
}

function isObject(value: unknown): value is Entries[number] {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function describe(value: unknown): string {
  if (typeof value === "string") return excerpt(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (value === undefined) return "nothing";
  return value instanceof Object || isObject(value) ? "an object" : String(value);
}
