// One bot's exact chances, and where it departs from perfect play.
import { advise, type Situation, slotOf, visitsOf, WINNING_CHIPS, winChances } from "../index.ts";
import { type Bot, optimalPolicy, policyOf } from "./policy.ts";
import { situations } from "./situations.ts";

/**
 * The exact chance that `bot` beats `opponent`, with a coin picking who starts. A name or a function is asked afresh
 * in each call, so pass a policy to use a bot many times.
 *
 * @example
 * headToHead("hold-at-3", "random"); // 0.7589…
 */
export function headToHead(bot: Bot, opponent: Bot): number {
  return chanceOfWinning(policyOf(bot).table, policyOf(opponent).table);
}

/**
 * A bot's distance from perfect play: 0.5, less its chance against the best reply to it. Only perfect play has 0.
 *
 * @example
 * exploitability("hold-at-6"); // 0.1555…
 */
export function exploitability(bot: Bot): number {
  // Rounding alone can leave perfect play a hair to either side of zero.
  const distance = 0.5 - chanceOfWinning(policyOf(bot).table, null);
  return distance < 1e-14 ? 0 : distance;
}

function chanceOfWinning(rolls: Float64Array, opponentRolls: Float64Array | null): number {
  const [[goingFirst = 0], [rivalGoingFirst = 0]] = winChances(rolls, opponentRolls);
  return (goingFirst + 1 - rivalGoingFirst) / 2;
}

/** A situation in which a bot departs from perfect play, and what that costs it against `optimal`. */
export interface Mistake extends Situation {
  /** `frequency` times `loss`. The costs of all a bot's mistakes add up to 0.5 less its chance against `optimal`. */
  readonly cost: number;
  /** The bot's chance of rolling here. */
  readonly roll: number;
  readonly better: "roll" | "hold";
  /** The chance of winning that it gives up each time it is here. */
  readonly loss: number;
  /** How many times it is here in an average game. */
  readonly frequency: number;
}

/**
 * A bot's mistakes in games against `optimal`, costliest first. A situation that never arises in them costs nothing.
 *
 * @example
 * for (const { pot, dice, better } of mistakesOf("hold-at-6", 3)) console.log(pot, dice, better);
 */
export function mistakesOf(bot: Bot, limit = 10): Mistake[] {
  const { table } = policyOf(bot);
  const best = optimalPolicy().table;
  const visits = visitsOf(table, best);
  const mistakes = situations().flatMap((situation): Mistake | [] => {
    const slot = slotOf(situation);
    const [roll, frequency] = [table[slot] ?? 0, visits[slot] ?? 0];
    if (roll === best[slot] || frequency === 0) return [];
    const { action: better, winChance } = advise(situation);
    const loss = Math.abs(roll - (best[slot] ?? 0)) * Math.abs(winChance.roll - (winChance.hold ?? 0));
    // Spreading the situation is far slower, and a poor bot has 90,000 mistakes.
    const { chips, opponent, pot, dice } = situation;
    return { chips, opponent, pot, dice, cost: frequency * loss, roll, better, loss, frequency };
  });
  return mistakes.sort((one, other) => other.cost - one.cost).slice(0, limit);
}

/** Mistakes of one kind. Each mistake is in one habit, so the habits' costs add up as the mistakes' do. */
export interface Habit {
  /** Such as `holds too early when 10 or more chips behind`. */
  readonly habit: string;
  readonly cost: number;
  /** The costliest of its mistakes. */
  readonly example: Mistake;
}

const FAR = 10;
const LATE = WINNING_CHIPS - FAR;

/** Sums all of a bot's mistakes by the state of the race, since its author mends a rule. Both lists are costliest first. */
export function habitsOf(mistakes: readonly Mistake[]): Habit[] {
  const byHabit = Map.groupBy(
    mistakes,
    (mistake) => `${mistake.better === "roll" ? "holds too early" : "rolls on too long"} ${raceOf(mistake)}`,
  );
  return Array.from(byHabit, ([habit, all]) => ({
    habit,
    cost: all.reduce((sum, { cost }) => sum + cost, 0),
    example: all[0] as Mistake,
  })).sort((one, other) => other.cost - one.cost);
}

function raceOf({ chips, opponent, pot }: Situation): string {
  if (chips + pot >= WINNING_CHIPS) return "when holding would win";
  if (opponent - chips >= FAR) return `when ${FAR} or more chips behind`;
  if (chips - opponent >= FAR) return `when ${FAR} or more chips ahead`;
  return Math.max(chips, opponent) < LATE ? "in a close game" : `in a close finish, once either side has ${LATE} chips`;
}
