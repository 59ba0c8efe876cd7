// The situations in which a player chooses.
import { counted, diceInWords } from "../../text/index.ts";
import { FULL_POT, positionAt, type Situation, SLOTS, situationOf, WINNING_DICE } from "../index.ts";

/** How many dice a player with a choice can just have rolled. */
export const DICE: readonly number[] = Array.from({ length: WINNING_DICE - 1 }, (_, index) => index + 1);

/** The chips that a turn has itself put in the pot by the time it has rolled this many dice at once. */
export function minPot(dice: number): number {
  return (dice * (dice + 1)) / 2;
}

let listed: readonly Situation[] | undefined;

/** The 93,600 situations in which a player chooses, by chips, opponent, pot and dice. A pot of 30 stands for any larger. */
export function situations(): readonly Situation[] {
  listed ??= Object.freeze(
    Array.from({ length: SLOTS }, (_, slot) => Object.freeze(situationOf(positionAt(slot)))).filter(
      ({ pot, dice }) => dice > 0 && pot >= minPot(dice),
    ),
  );
  return listed;
}

/** Shares no factor with the number of situations, so that steps of this size reach each one once. */
const STRIDE = 57_847;

/** The same situations in an order in which none follows a neighbour, to find out a bot that remembers. */
export function scrambledSituations(): readonly Situation[] {
  const all = situations();
  return all.map((_, index) => all.at(((index * STRIDE) % all.length) - 1) as Situation);
}

/** The line that a program is sent. */
export function questionOf({ chips, opponent, pot, dice }: Situation): string {
  return `${chips} ${opponent} ${pot} ${dice}`;
}

/** `4 chips to 9, a pot of 3, after 2 dice`. */
export function situationInWords({ chips, opponent, pot, dice }: Situation): string {
  return `${counted(chips, "chip")} to ${opponent}, a pot of ${pot}${pot === FULL_POT ? " or more" : ""}, after ${diceInWords(dice)}`;
}
