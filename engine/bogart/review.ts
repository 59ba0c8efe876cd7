import { type Advice, advise, winChance } from "./advice.ts";
import { type GameRecord, type Step, stepsOf } from "./record.ts";
import { bySeat, openingPosition, type Pair, type Seat } from "./rules.ts";
import { situationOf } from "./solver.ts";

/**
 * One move beside best play. Every figure is a chance of winning, from 0 to 1, under best play by both from then on.
 */
export interface ReviewedMove extends Step {
  /** Each seat's chance after the move. */
  readonly winChance: Pair<number>;
  /** `null` where there was no choice between rolling and holding: a turn's first roll, or a resignation. */
  readonly advice: Advice | null;
  /** What the mover gave up by this choice, before any dice fell. */
  readonly cost: number;
  /** The mover's chance after the roll, less its average over all rolls. */
  readonly luck: number;
}

/** One seat's totals over a game, with chances from 0 to 1. */
export interface PlayerReview {
  /** How often the seat chose between rolling and holding. */
  readonly decisions: number;
  /** How many of those choices were not the best. */
  readonly mistakes: number;
  /** The cost of those mistakes. */
  readonly cost: number;
  /** The chance given up by resigning. */
  readonly conceded: number;
  readonly rolls: number;
  readonly luck: number;
}

/**
 * A game beside best play. Take each seat's luck less its cost and what it conceded: a seat's opening chance, plus
 * its own such total, less the other seat's, is its result, 1 or 0.
 */
export interface Review {
  /** Each seat's chance before the first move. */
  readonly opening: Pair<number>;
  readonly moves: readonly ReviewedMove[];
  readonly players: Pair<PlayerReview>;
}

/**
 * Measures the luck and the cost of each move so far. Throws a `RangeError` if the game has not started.
 * @example
 * const { luck, mistakes } = reviewOf(recordOf(match, events)).players[0];
 */
export function reviewOf({ game, events }: Pick<GameRecord, "game" | "events">): Review {
  if (game.starter === null) throw new RangeError("A game that has not started has no review.");
  const start = openingPosition(game.starter);
  const moves = stepsOf(events, game.starter).map(reviewMove);
  return { opening: bySeat((seat) => winChance(start, seat)), moves, players: bySeat((seat) => totals(moves, seat)) };
}

export function isMistake({ advice, event }: ReviewedMove): boolean {
  return advice !== null && advice.action !== event.action;
}

function reviewMove(step: Step): ReviewedMove {
  const { before, event, after } = step;
  const best = winChance(before, event.seat);
  const reviewed = { ...step, winChance: bySeat((seat) => winChance(after, seat)) };
  if (event.action === "resign") return { ...reviewed, advice: null, cost: best, luck: 0 };
  const advice = before.dice === 0 ? null : advise(situationOf(before));
  const chosen = advice?.winChance[event.action] ?? best;
  return { ...reviewed, advice, cost: best - chosen, luck: winChance(after, event.seat) - chosen };
}

function totals(moves: readonly ReviewedMove[], seat: Seat): PlayerReview {
  const own = moves.filter(({ event }) => event.seat === seat);
  const mistakes = own.filter(isMistake);
  return {
    decisions: own.filter(({ advice }) => advice).length,
    mistakes: mistakes.length,
    cost: mistakes.reduce((sum, { cost }) => sum + cost, 0),
    conceded: own.find(({ event }) => event.action === "resign")?.cost ?? 0,
    rolls: own.filter(({ event }) => event.action === "roll").length,
    luck: own.reduce((sum, { luck }) => sum + luck, 0),
  };
}
