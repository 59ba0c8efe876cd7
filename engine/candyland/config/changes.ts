// Changes to a board or its players, which no option of a file can make. Landmarks keep their order in the file.
import { counted, NO_LINE, type Refused } from "../../text/index.ts";
import { type Config, LIMITS, rulesFor, seating } from "../rules/index.ts";
import { numberFaults } from "./fault.ts";
import { type Accepted, readConfig } from "./reader/read.ts";
import type { Overrides } from "./reader/trailer.ts";
import { wholeNumber } from "./reader/words.ts";
import { refusal, type Validation, validateConfig } from "./validate.ts";

/** A command's flags, as typed. `set` may also hold `spaces=60`. */
export interface Changes extends Overrides {
  /** Each is `NAME=SPACE`. */
  readonly move?: readonly string[];
  readonly players?: number;
}

const SPACES = /^\s*spaces\s*=\s*/i;
const EXIT = /\.exit$/i;
/** What does not count when a typed name is compared with a landmark's. */
const IGNORED = /\.exit$|[\s._-]/g;

/** Reads a config, then resizes its board, moves its landmarks and seats its players, in that order. */
export function readWithChanges(bytes: Uint8Array, { move = [], players, ...flags }: Changes): Accepted | Refused {
  const read = readConfig(bytes, { ...flags, set: flags.set?.filter((setting) => !SPACES.test(setting)) });
  if ("problems" in read) return read;
  const spaces = flags.set?.findLast((setting) => SPACES.test(setting))?.replace(SPACES, "");
  const steps: [label: string, change: (config: Config) => Validation][] = [];
  if (spaces !== undefined)
    steps.push([`spaces=${spaces}`, (config) => scaleBoard(config, wholeNumber(spaces.trim()))]);
  if (move.length > 0) steps.push([move.join(", "), (config) => withMoves(config, move)]);
  if (players !== undefined) steps.push([counted(players, "player"), (config) => withPlayers(config, players)]);
  let { config } = read;
  for (const [label, change] of steps) {
    const changed = change(config);
    if ("problems" in changed)
      return { problems: changed.problems.map((one) => ({ line: NO_LINE, message: `with ${label}: ${one.message}` })) };
    config = changed.config;
  }
  return { ...read, config };
}

/** Each landmark's space by its name, and a shortcut's exit by `NAME.exit`. A second `NAME` is `NAME #2`. */
export function landmarkSpaces({ characters, traps, shortcuts }: Config): Map<string, number> {
  const spaces = new Map<string, number>();
  for (const landmark of [...characters, ...traps, ...shortcuts]) {
    let name = landmark.name.normalize();
    for (let copy = 2; spaces.has(name); copy++) name = `${landmark.name.normalize()} #${copy}`;
    spaces.set(name, landmark.space);
    if ("exit" in landmark) spaces.set(`${name}.exit`, Number(landmark.exit));
  }
  return spaces;
}

/** All move at once, so two landmarks can swap. Any part of a name will do, in any case, if it fits only one. */
function withMoves(config: Config, moves: readonly string[]): Validation {
  const spaces = landmarkSpaces(config);
  const bare = (name: string): string => name.normalize().toLowerCase().replace(IGNORED, "");
  const targets = new Map<number | undefined, number>();
  for (const move of moves) {
    const [, typed = "", space = ""] = /^\s*(.*?)\s*=\s*([^=]*?)\s*$/s.exec(move) ?? [];
    const target = wholeNumber(space);
    if (!typed || Number.isNaN(target))
      return refusal({ field: "", value: move, expected: "a landmark and its space, as in Plumpy=12" });
    const names = [...spaces.keys()].filter((name) => EXIT.test(name) === EXIT.test(typed));
    const alike = names.filter((name) => bare(name).includes(bare(typed)));
    const exact = spaces.has(typed) ? [typed] : alike.filter((name) => bare(name) === bare(typed));
    const [name, second] = exact.length > 0 ? exact : alike;
    const known = (second ? alike : [...spaces.keys()]).join(", ") || "its landmarks, of which it has none";
    if (!name || second) return refusal({ field: "", value: typed, expected: `one of ${known}` });
    targets.set(spaces.get(name), target);
  }
  const squares = squaresOf(config).map((square) => targets.get(square) ?? square);
  return withSquares(config, config.spaces, squares);
}

/** The first `count` seats, filled up with new players. Only their number affects play. */
function withPlayers(config: Config, count: number): Validation {
  const seated = seating(config);
  const age = seated.at(-1)?.age ?? 0;
  const players = Array.from({ length: count }, (_, index) => seated[index] ?? { name: `Player ${index + 1}`, age });
  return validateConfig({ ...config, players, rules: rulesFor(config, { players }) });
}

/** The squares that landmarks stand on or lead to, rising. */
export function squaresOf({ characters, traps, shortcuts }: Config): number[] {
  const places = [...characters, ...traps, ...shortcuts].map(({ space }) => space);
  return [...places, ...shortcuts.map(({ exit }) => exit)].sort((one, other) => one - other);
}

/** The smallest board that has room for every landmark. */
export function minSpaces(config: Config): number {
  return squaresOf(config).filter((square) => square < config.spaces - 1).length + 2;
}

/**
 * Where `squaresOf` fall on a board of this many spaces, at least `minSpaces`: each at its proportional place, or as
 * near as its neighbours allow. Only what was on the castle is on the castle.
 */
export function scaledSquares(config: Config, spaces: number): number[] {
  const [oldCastle, castle] = [config.spaces - 1, spaces - 1];
  const squares = squaresOf(config);
  const inner = squares.filter((square) => square < oldCastle);
  let before = 0;
  const placed = inner.map((square, index) => {
    const roomLeft = castle - (inner.length - index);
    before = Math.min(Math.max(Math.round((square * castle) / oldCastle), before + 1), roomLeft);
    return before;
  });
  return inner.length < squares.length ? [...placed, castle] : placed;
}

/** The config with `squares` in the place of `squaresOf`. Its own `colors` are cut short or repeated to fit. */
export function withSquares(config: Config, spaces: number, squares: readonly number[]): Validation {
  const places = new Map(squaresOf(config).map((square, index) => [square, squares[index]]));
  const moved = (square: number): number => places.get(square) ?? Number.NaN;
  const characters = config.characters.map(({ space, name }) => ({ space: moved(space), name }));
  const pattern = config.rules.colors;
  const length = spaces - 2 - characters.filter(({ space }) => space < spaces - 1).length;
  const colors = pattern?.length
    ? Array.from({ length }, (_, index) => pattern[index % pattern.length] ?? "red")
    : null;
  return validateConfig({
    ...config,
    spaces,
    characters,
    traps: config.traps.map(({ space, name }) => ({ space: moved(space), name })),
    shortcuts: config.shortcuts.map(({ space, exit, name }) => ({ space: moved(space), exit: moved(exit), name })),
    rules: { ...config.rules, colors },
  });
}

/** The config on a board of this many spaces, with its landmarks moved in proportion. */
export function scaleBoard(config: Config, spaces: number): Validation {
  const name = "a number of spaces with room for every landmark";
  const [fault] = numberFaults("spaces", spaces, name, minSpaces(config), LIMITS.spaces);
  if (!fault) return withSquares(config, spaces, scaledSquares(config, spaces));
  return refusal(Number.isNaN(spaces) ? { ...fault, found: "no whole number" } : fault);
}
