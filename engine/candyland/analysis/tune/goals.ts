// What a designer asks of a board, and how some games of it measure up. Only arithmetic and square roots are used, as
// every machine rounds those alike.
import { sum } from "d3-array";
import { LIMITS } from "../../rules/index.ts";
import { meanAndSd, type Tally } from "../../sim/index.ts";
import { shareError } from "../compare/measures.ts";

/** What `tuneBoard` looks for. */
export interface Goals {
  /** The average game is within 2% of this many turns. */
  readonly turns: number;
  /** At most `percent` of games are longer than `turns`. A game that never finishes counts as longer. */
  readonly over?: { readonly turns: number; readonly percent: number };
  /** No seat's share of the wins is further than this many points from an even share. */
  readonly fair?: number;
}

/** How some games measure up to one goal, in the goal's own unit: turns, percent or points. */
export interface GoalCheck {
  readonly goal: keyof Goals;
  /** `null` if too few games finished to measure it. */
  readonly value: number | null;
  /** Three standard errors. */
  readonly margin: number;
  /** The goal allows values from `least` to `most`. */
  readonly least: number;
  readonly most: number;
  /** `unsure` if the margin reaches both sides of a limit. */
  readonly verdict: "met" | "unsure" | "missed";
}

const TURNS_TOLERANCE = 0.02;
const STANDARD_ERRORS = 3;
/** Fewer finished games than this give no standard error worth the name. */
const MIN_GAMES = 30;
/** Enough to place an average within a quarter of its tolerance. */
const GAMES_FOR_TURNS = 200_000;
/** Worse than any board that could be measured. */
const UNMEASURED = 1e15;
const TURNS_WEIGHT = 1e4;

/** Why these are not goals, or `null`. */
export function goalProblem({ turns, over, fair }: Goals): string | null {
  const ranges = [
    ["turns", turns, 1, LIMITS.maxTurns],
    ["the turns of over", over ? over.turns : 1, 1, LIMITS.maxTurns],
    ["the percent of over", over ? over.percent : 0, 0, 100],
    ["fair", fair ?? 0, 0, 100],
  ] as const;
  const wrong = ranges.find(([, value, least, most]) => !(Number.isFinite(value) && value >= least && value <= most));
  return wrong ? `Found ${wrong[1]} for ${wrong[0]}, expected a number from ${wrong[2]} to ${wrong[3]}.` : null;
}

/** A check for each goal that is set. */
export function checkGoals({ turns, over, fair }: Goals, tally: Tally, seats: number): GoalCheck[] {
  return [
    check("turns", meanTurns(tally), turns * (1 - TURNS_TOLERANCE), turns * (1 + TURNS_TOLERANCE)),
    ...(over ? [check("over", percentOver(tally, over.turns), 0, over.percent)] : []),
    ...(fair === undefined ? [] : [check("fair", worstSeatPoints(tally, seats), 0, fair)]),
  ];
}

export function allMet(checks: readonly GoalCheck[]): boolean {
  return checks.every(({ verdict }) => verdict === "met");
}

export function isMet(checks: readonly GoalCheck[], goal: keyof Goals): boolean {
  return checks.some((check) => check.goal === goal && check.verdict === "met");
}

/**
 * How far the measured values lie outside their goals, each in widths of its goal. The average comes before the rest,
 * since a board of the right length can at least be played, and counts as missed unless it has room for its margin.
 */
export function shortfall(checks: readonly GoalCheck[]): number {
  return sum(checks, ({ goal, value, least, most }) => {
    if (value === null) return UNMEASURED;
    // A goal of zero has no width.
    const widths = Math.max(least - value, value - most) / Math.max(most - least, 0.1);
    return goal === "turns" ? TURNS_WEIGHT * Math.max(widths + 1 / 8, 0) : Math.max(widths, 0);
  });
}

/** Why no board can be shown to meet these goals, if that is plain before any search. */
export function impossibleGoal({ over, fair }: Goals, seats: number): string | null {
  const why = "cannot be met, since no number of games can tell a very small figure from 0";
  if (over?.percent === 0) return `The goal of 0% of games over ${over.turns} turns ${why}.`;
  return fair === 0 && seats > 1 ? `The goal of seats within 0 points ${why}.` : null;
}

/** The goals, each loosened just enough that these figures meet it with room to spare; `null` if one is unmeasured. */
export function nearestGoals(goals: Goals, checks: readonly GoalCheck[]): Goals | null {
  let nearest = goals;
  for (const { goal, value, margin, verdict } of checks) {
    if (value === null) return null;
    if (verdict === "met") continue;
    const limit = Math.min(Math.ceil(10 * (value + 3 * margin)) / 10, 100);
    const loosened = { turns: Number(value.toPrecision(3)), over: { ...goals.over, percent: limit }, fair: limit };
    nearest = { ...nearest, [goal]: loosened[goal] };
  }
  return nearest;
}

/** About how many games tell a board that is well within the goals from one that is not. */
export function gamesToDecide({ over, fair }: Goals, seats: number): number {
  const gamesFor = (share: number, margin: number): number =>
    margin > 0 ? (STANDARD_ERRORS * STANDARD_ERRORS * share * (1 - share)) / (margin * margin) : 0;
  const share = (over?.percent ?? 0) / 100;
  return Math.ceil(Math.max(GAMES_FOR_TURNS, gamesFor(share, share / 4), gamesFor(1 / seats, (fair ?? 0) / 200)));
}

type Measured = Pick<GoalCheck, "value" | "margin">;

function check(goal: keyof Goals, { value, margin }: Measured, least: number, most: number): GoalCheck {
  const measured = { goal, value, margin, least, most };
  if (value === null || value - margin > most || value + margin < least) return { ...measured, verdict: "missed" };
  const met =
    Math.max(value - margin, 0) >= least && Math.min(value + margin, goal === "turns" ? Infinity : 100) <= most;
  return { ...measured, verdict: met ? "met" : "unsure" };
}

function meanTurns({ games, unfinished, histogram }: Tally): Measured {
  const count = games - unfinished;
  // Where `max-turns` stops most games, the few that finish say nothing of the average game.
  const moments = count >= unfinished && count >= Math.min(games, MIN_GAMES) && meanAndSd(histogram);
  if (!moments) return { value: null, margin: 0 };
  return { value: moments.mean, margin: (STANDARD_ERRORS * moments.sd) / Math.sqrt(count) };
}

function percentOver({ games, unfinished, histogram }: Tally, limit: number): Measured {
  const longer = unfinished + sum(histogram, ([turns, times]) => (turns > limit ? times : 0));
  return { value: (100 * longer) / games, margin: percentMargin(longer, games) };
}

function worstSeatPoints(tally: Tally, seats: number): Measured {
  const count = tally.games - tally.unfinished;
  if (count === 0) return { value: null, margin: 0 };
  if (seats === 1) return { value: 0, margin: 0 };
  const wins = Array.from({ length: seats }, (_, index) => tally.wins[index] ?? 0);
  return {
    value: Math.max(...wins.map((won) => 100 * Math.abs(won / count - 1 / seats))),
    margin: Math.max(...wins.map((won) => percentMargin(won, count))),
  };
}

function percentMargin(hits: number, count: number): number {
  return 100 * STANDARD_ERRORS * shareError(hits, count, STANDARD_ERRORS * STANDARD_ERRORS);
}
