import { afterHold, afterRoll, type Position, type Seat, safeChance, WINNING_CHIPS, WINNING_DICE } from "./rules.ts";
import { positionAt, type Situation, slotOf, slotOfMover, winChances } from "./solver.ts";

/** The better move, and the chance of winning after each. `hold` is `null` before a turn's first roll. */
export interface Advice {
  readonly action: "roll" | "hold";
  readonly winChance: { readonly roll: number; readonly hold: number | null };
}

/**
 * The better move, and the chance of winning after each, under best play by both. Throws a `RangeError` for a
 * situation with chips, dice or a pot out of range.
 * @example
 * const { action, winChance } = advise({ chips: 10, opponent: 20, pot: 6, dice: 3 });
 */
export function advise(situation: Situation): Advice {
  checkSituation(situation);
  const position = positionAt(slotOf(situation));
  const safe = safeChance(position);
  const roll = safe * winChance(afterRoll(position, true), 1) + (1 - safe) * winChance(afterRoll(position, false), 1);
  const hold = situation.dice === 0 ? null : winChance(afterHold(position), 1);
  return { action: hold !== null && hold >= roll ? "hold" : "roll", winChance: { roll, hold } };
}

export function checkSituation({ chips, opponent, pot, dice }: Situation): void {
  const inRange = (value: number, end: number): boolean => Number.isInteger(value) && value >= 0 && value < end;
  if (!(inRange(chips, WINNING_CHIPS) && inRange(opponent, WINNING_CHIPS) && inRange(dice, WINNING_DICE))) {
    throw new RangeError("A game in play has 0 to 29 chips a player, and 0 to 4 dice just rolled.");
  }
  if (!inRange(pot, Number.POSITIVE_INFINITY)) throw new RangeError("The pot is a whole number of chips.");
}

/** It is worked out on first use, since a game between two people never needs it. */
let bestPlay: Float64Array | undefined;

/** A seat's chance of winning from a position, under best play by both. */
export function winChance(position: Position, seat: Seat): number {
  bestPlay ??= winChances(null, null)[0];
  const chance = bestPlay[slotOfMover(position)] ?? 0;
  return seat === position.toPlay ? chance : 1 - chance;
}

/** A bot decides from the public game and, if it plays at random, one coin toss. */
export function botAction(bot: string, situation: Situation, heads: boolean): "roll" | "hold" {
  const { chips, pot, dice } = situation;
  if (dice === 0) return "roll";
  if (bot === "optimal") return advise(situation).action;
  if (bot === "random") return heads ? "hold" : "roll";
  const target = Number(bot.slice("hold-at-".length));
  return pot >= target || chips + pot >= WINNING_CHIPS ? "hold" : "roll";
}
