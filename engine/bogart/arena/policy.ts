import { counted, sha256Hex } from "../../text/index.ts";
import type { Play, Seat, Situation } from "../index.ts";
import { botAction, botPlayer, checkSituation, SLOTS, situationOf, slotOf, withMove } from "../index.ts";
import { scrambledSituations, situationInWords, situations } from "./situations.ts";

/** What a bot does in a situation: a move, or its chance of rolling, from 0 to 1. */
export type Answer = "roll" | "hold" | number;

/** A bot's answer to every situation. Make one with `policyOf` or `readPolicy`, and look into it with `chanceOfRolling`. */
export interface Policy {
  /** The chance of rolling, in an order that is Parlor's own. */
  readonly table: Float64Array;
}

/** A built-in bot's name, a function that answers a situation, or a policy. */
export type Bot = string | ((situation: Situation) => Answer) | Policy;

export const ANSWERS = "roll, hold or a chance from 0 to 1";

/** A bot's sums may round differently in another order. No rating shows a difference this small. */
const SAME_CHANCE = 1e-12;

/**
 * Asks a bot about every situation. A function is asked twice, in two orders, and must give the same answers. Throws a
 * `RangeError` if it does not, for an answer that is not an `Answer`, and for anything that is not a `Bot`.
 *
 * @example
 * const cautious = policyOf(({ pot }) => (pot >= 3 ? "hold" : "roll"));
 * const wavering = policyOf(() => 0.5); // It rolls half of the time.
 */
export function policyOf(bot: Bot): Policy {
  if (typeof bot === "string") return askInOrder(builtIn(bot));
  return typeof bot === "function" ? agreed(askInOrder(bot), askInOrder(bot, scrambledSituations())) : checked(bot);
}

/** The policy of a bot that was asked twice. Throws a `RangeError` that says how to mend it if its answers differ. */
export function agreed(first: Policy, second: Policy): Policy {
  const chanceAt = ({ table }: Policy, at: Situation): number => table[slotOf(at)] ?? 0;
  const differing = situations().filter((at) => Math.abs(chanceAt(first, at) - chanceAt(second, at)) > SAME_CHANCE);
  const [at] = differing;
  if (!at) return first;
  const [before, after] = [first, second].map((it) => ["hold", "roll"][chanceAt(it, at)] ?? chanceAt(it, at));
  const lines = [
    `Asked again in another order, it changed its answer in ${counted(differing.length, "situation")}, so it has no one policy.`,
    `With ${situationInWords(at)}, it answered ${before}, and then ${after}.`,
    "If it remembers earlier questions, make it answer from the situation alone.",
    "If it prints two lines for some question, its answers are out of step: print one for each.",
    "If it flips its own coin, make it answer with its chance of rolling instead, such as 0.5.",
  ];
  throw new RangeError(lines.join("\n"));
}

/** Asks about each situation once. */
export function askInOrder(answerTo: (situation: Situation) => Answer, order = situations()): Policy {
  // A turn opens with a roll, so the slots that are no choice hold 1.
  const table = new Float64Array(SLOTS).fill(1);
  for (const situation of order) {
    const answer = answerTo({ ...situation });
    const chance = answer === "roll" ? 1 : answer === "hold" ? 0 : answer;
    if (!(typeof chance === "number" && chance >= 0 && chance <= 1)) {
      throw new RangeError(`With ${situationInWords(situation)}, the answer was ${String(answer)}, not ${ANSWERS}.`);
    }
    table[slotOf(situation)] = chance;
  }
  return { table };
}

/** A policy's chance of rolling. Throws a `RangeError` for a situation with chips, dice or a pot out of range. */
export function chanceOfRolling(policy: Policy, situation: Situation): number {
  checkSituation(situation);
  return checked(policy).table[slotOf(situation)] ?? 1;
}

/** The chance of rolling that a program's line or a table's cell stands for, or `null` if it is no answer. */
export function readAnswer(text: string): number | null {
  const word = text.trim().toLowerCase();
  if (word === "roll") return 1;
  if (word === "hold") return 0;
  const chance = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/.test(word) ? Number(word) : Number.NaN;
  return chance >= 0 && chance <= 1 ? Math.abs(chance) : null;
}

let optimal: Policy | undefined;

/** Shared, since every rating needs it. It is never handed to a caller, who might change it. */
export function optimalPolicy(): Policy {
  optimal ??= policyOf("optimal");
  return optimal;
}

/** A seated player or an imported module is easily passed for a bot, and with no table it would be rated as perfect. */
function checked(policy: Policy): Policy {
  if (policy?.table?.length === SLOTS) return policy;
  throw new RangeError("This is not a policy. policyOf makes one of a built-in bot's name, or of a function.");
}

function builtIn(name: string): (situation: Situation) => number {
  botPlayer(name);
  const rolls = (situation: Situation, heads: boolean): number => Number(botAction(name, situation, heads) === "roll");
  return (situation) => (rolls(situation, true) + rolls(situation, false)) / 2;
}

/** Plays on by a policy for as long as it is this seat's turn. The seed decides the choices that it leaves to chance. */
export function withPolicyMoves(play: Play, seat: Seat, policy: Policy): Play {
  const { seed, history, position } = play.match;
  if (position.ending || position.toPlay !== seat) return play;
  const draw = Number.parseInt(sha256Hex(`choice ${history} ${seed}`).slice(0, 12), 16) / 16 ** 12;
  const action = draw < chanceOfRolling(policy, situationOf(position)) ? "roll" : "hold";
  return withPolicyMoves(withMove(play, { seat, action }), seat, policy);
}
