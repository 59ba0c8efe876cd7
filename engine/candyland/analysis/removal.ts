// What a landmark does to the length of a game is found by playing without it. Comparing the games that met it with
// those that did not would mislead: a long game meets everything more often.

import { deviation, mean } from "d3-array";
import {
  alikeSeats,
  COLORS,
  cardKinds,
  type Landmark,
  LIMITS,
  makeBoard,
  NO_WINNER,
  type Run,
  rulesFor,
} from "../rules/index.ts";
import { costOfGame, playGames, type Stats } from "../sim/index.ts";

export interface Change {
  /** Turns that the average game gains without the landmark. */
  readonly turns: number;
  /** Three standard errors, since a report makes many such comparisons and two would let some through by chance. */
  readonly margin: number;
}

export interface Removals {
  readonly kind: "tried";
  /** How many games each board was played for. */
  readonly games: number;
  /** `null` for a landmark without which the board cannot be won, or clearly more games go on past `patience` turns. */
  readonly changes: ReadonlyMap<Landmark, Change | null>;
  /** The experiment's own `max-turns`. */
  readonly patience: number;
  /** Games of the whole board that went on past `patience`. They are left out of every change. */
  readonly leftOut: number;
}

/** Why there was no experiment: too many games go unfinished, they are too long, or the boards take too long to set up. */
export interface NoRemovals {
  readonly kind: "unfinished" | "long" | "crowded";
}

/** The work of playing all the boards, in turns under the traditional rules. */
const BUDGET = 2e7;
/** The moves in all the boards' tables. Working these out can cost far more than the games. */
const MAX_MOVES = 1e6;
const GAMES = { min: 300, usual: 1000, max: 50_000 };
/** In average games. */
const PATIENCE = 30;
/** The share of games that may go unfinished: in the run, and within the experiment's patience. */
const UNFINISHED = { run: 0.25, experiment: 0.03 };

/** Plays the board without each landmark in turn, within a fixed amount of work. */
export function tryRemovals(run: Run, stats: Stats): Removals | NoRemovals {
  const average = stats.turns.mean;
  const landmarks = [...run.traps, ...run.shortcuts, ...run.characters];
  const boards = landmarks.length + 1;
  if (average === null || stats.unfinished > UNFINISHED.run * stats.games) return { kind: "unfinished" };
  if (boards * maxMoves(run) > MAX_MOVES) return { kind: "crowded" };
  const affordable = BUDGET / (costOfGame(run, average) * boards);
  const games = 100 * Math.floor(Math.min(Math.max(run.trials, GAMES.usual), GAMES.max, affordable) / 100);
  if (games < GAMES.min) return { kind: "long" };

  const patience = Math.min(Math.max(Math.ceil(PATIENCE * average), 1000), LIMITS.maxTurns);
  const patient = { ...run, rules: { ...run.rules, maxTurns: patience } };
  const before = lengthsOf(patient, games, UNFINISHED.experiment * games);
  if (!before) return { kind: "unfinished" };
  const leftOut = before.filter((turns) => turns === 0).length;
  // Two counts of rare games differ by chance, with a variance of their sum.
  const allowed = leftOut + 3 * Math.sqrt(2 * leftOut);
  const changes = landmarks.map((landmark): [Landmark, Change | null] => {
    const after = lengthsOf(without(patient, landmark), games, allowed);
    return [landmark, after && pairedChange(before, after)];
  });
  return { kind: "tried", games, patience, leftOut, changes: new Map(changes) };
}

/** A bound on the moves in a run's tables. Under `occupied skip` a card has one for each pawn that it may skip. */
function maxMoves(run: Run): number {
  const skips = run.rules.occupied === "skip" ? run.players.length : 1;
  return run.spaces * cardKinds(run).length * skips * new Set(alikeSeats(run)).size;
}

/** Every other space keeps its colour. A character's card goes too, and its space takes the colour before it. */
export function without(run: Run, landmark: Landmark): Run {
  const others = <Item extends Landmark>(items: readonly Item[]): Item[] => items.filter((item) => item !== landmark);
  const inner = makeBoard(run).slice(1, -1);
  const colors = inner.flatMap(({ color, character }, index) =>
    character === landmark
      ? (inner.slice(0, index).findLast((space) => space.color)?.color ?? COLORS[0])
      : (color ?? []),
  );
  const kept = { characters: others(run.characters), traps: others(run.traps), shortcuts: others(run.shortcuts) };
  return { ...run, ...kept, rules: { ...rulesFor(run, kept), colors } };
}

/**
 * Each game's length, or 0 if it went unfinished. It gives up once more than `allowed` have, so that a board which is
 * now seldom or never won costs little.
 */
function lengthsOf(run: Run, games: number, allowed: number): Uint32Array | null {
  const all = new Uint32Array(games);
  let unfinished = 0;
  for (const { first, lengths, winners } of playGames(run, 1, games)) {
    all.set(lengths, first - 1);
    for (let at = winners.indexOf(NO_WINNER); at >= 0; at = winners.indexOf(NO_WINNER, at + 1)) {
      all[first - 1 + at] = 0;
      if (++unfinished > allowed) return null;
    }
  }
  return all;
}

/** Games of the same number start from the same shuffle, so comparing them in pairs cancels much of the luck. */
function pairedChange(before: Uint32Array, after: Uint32Array): Change {
  const differences: number[] = [];
  for (let game = 0; game < before.length; game++) {
    if (before[game] && after[game]) differences.push((after[game] as number) - (before[game] as number));
  }
  return { turns: mean(differences) ?? 0, margin: (3 * (deviation(differences) ?? 0)) / Math.sqrt(differences.length) };
}
