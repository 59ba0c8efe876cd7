import { sum } from "d3-array";
import type { Config } from "../../rules/index.ts";
import { estimateWork, makeStats, type Stats, type Tally } from "../../sim/index.ts";
import { allMet, checkGoals, type GoalCheck, type Goals, goalProblem, isMet, shortfall } from "./goals.ts";
import { maxGames, playOrders, playSlice, type Search, type Stages, searchBoards } from "./search.ts";

/** A board, measured on games that the search never saw: `stats.games` of them, from game 1 of `stats.seed`. */
export interface MeasuredBoard {
  readonly config: Config;
  readonly checks: readonly GoalCheck[];
  readonly stats: Stats;
}

/** What `tuneBoard` found. */
export interface Tuning {
  /** Whether `after` meets every goal, with the margin for noise to spare. */
  readonly met: boolean;
  readonly goals: Goals;
  readonly before: MeasuredBoard;
  /** The board that meets the goals, or else the one that came nearest. */
  readonly after: MeasuredBoard;
  readonly searched: { readonly boards: number; readonly games: number };
  /** How many boards could not be played under the config's rules, and why the first could not. */
  readonly refused: { readonly boards: number; readonly first: string | null };
}

/** Settings of `tuneBoard`. */
export interface TuneOptions {
  /** By default the config's own, or else a fixed one. */
  readonly seed?: string;
  /** Told roughly how much is done, from 0 to 1. */
  readonly onProgress?: (share: number) => void;
}

const DEFAULT_SEED = "tune";
/** With more games than the search gave it, a board that truly passed there is nearly sure to pass again. */
const CONFIRMING_FACTOR = 4;
/** In turns under the traditional rules. */
const CONFIRMING_WORK = 4e8;
const PILOT_GAMES = 2000;
/** Each further board that is put to fresh games is another chance for luck to pass one. */
const MAX_CONFIRMED = 3;

/** Resizes a board and moves its landmarks until it meets the goals, on this thread. */
export function tuneBoard(config: Config, goals: Goals, { seed, onProgress }: TuneOptions = {}): Tuning {
  const stages = tuningStages(config, goals, seed);
  let step = stages.next();
  while (!step.done) {
    onProgress?.(step.value.progress);
    step = stages.next(step.value.slices.map(playSlice));
  }
  return step.value;
}

/** The same, for a caller that has its own way to play the games. */
export function* tuningStages(config: Config, goals: Goals, seed = config.seed ?? DEFAULT_SEED): Stages<Tuning> {
  const problem = goalProblem(goals);
  if (problem) throw new RangeError(problem);
  const mayAddRound = goals.fair !== undefined && config.players.length > 1 && config.rules.ending !== "round";
  const searches: Search[] = [];

  function* measure(board: Config, progress: number): Stages<MeasuredBoard> {
    const workOfGame = estimateWork({ ...board, trials: PILOT_GAMES }).total / PILOT_GAMES;
    const games = Math.min(CONFIRMING_FACTOR * maxGames(config, goals), Math.ceil(CONFIRMING_WORK / workOfGame));
    const run = { ...board, seed };
    const [tally] = (yield* playOrders([{ run, first: 1, games, work: games * workOfGame }], progress)) as [Tally];
    return { config: board, checks: checkGoals(goals, tally, board.players.length), stats: makeStats(run, tally) };
  }

  function* bestOf(start: Config, from: number, to: number): Stages<MeasuredBoard> {
    const search = yield* searchBoards(start, goals, `search for ${seed}`, from, to);
    searches.push(search);
    const measured: MeasuredBoard[] = [];
    for (const board of search.best.slice(0, MAX_CONFIRMED)) {
      measured.push(yield* measure(board, to));
      if (measured.some(({ checks }) => allMet(checks))) break;
    }
    return measured.reduce(better);
  }

  const before = yield* measure(config, 0);
  let after = before;
  if (!allMet(after.checks)) after = better(before, yield* bestOf(config, 0.05, mayAddRound ? 0.6 : 0.95));
  if (!allMet(after.checks) && mayAddRound) {
    const rounded = yield* bestOf(withEnding(config, "round"), 0.6, 0.95);
    // The rule also lengthens a game a little, which is no reason to add it.
    const plain = yield* measure(withEnding(rounded.config, "first"), 0.98);
    after = better(after, isMet(plain.checks, "fair") ? plain : rounded);
  }

  const tried = searches.flatMap((search) => search.tried);
  const refusals = searches[0]?.refusals ?? [];
  return {
    met: allMet(after.checks),
    goals,
    before,
    after,
    searched: { boards: tried.length, games: sum(tried, ({ tally }) => tally.games) },
    refused: { boards: refusals.length, first: refusals[0] ?? null },
  };
}

/** On a tie, the first. */
function better(one: MeasuredBoard, other: MeasuredBoard): MeasuredBoard {
  if (allMet(one.checks)) return one;
  if (allMet(other.checks)) return other;
  return shortfall(other.checks) < shortfall(one.checks) ? other : one;
}

function withEnding(config: Config, ending: "first" | "round"): Config {
  return { ...config, rules: { ...config.rules, ending } };
}
