// Exact chances of winning, by backward induction. Chips never fall, and between holds the pot only grows, so a
// situation depends only on later ones. The exception is the full pot, which a bust hands back and forth: that loop is
// summed in closed form, since iterating it would take hundreds of passes for two bots that never hold.
import { afterHold, afterRoll, type Position, safeChance, WINNING_CHIPS, WINNING_DICE } from "./rules.ts";

/** The game as the player to move sees it, having just rolled `dice` dice safely (0: about to start the turn). */
export interface Situation {
  readonly chips: number;
  readonly opponent: number;
  readonly pot: number;
  readonly dice: number;
}

/** Any pot of 30 or more wins when it is held, so they all play alike. */
export const FULL_POT = WINNING_CHIPS;
/** A table has a slot for every situation. The slots of one pair of scores are together, and the full pot's are last. */
const FULL = FULL_POT * WINNING_DICE;
const SLOTS_PER_SCORES = FULL + WINNING_DICE;
export const SLOTS = WINNING_CHIPS * WINNING_CHIPS * SLOTS_PER_SCORES;
/** Two slots past the end, for a game that is over: as the winner sees it, and as the loser does. */
const [WON, LOST] = [SLOTS, SLOTS + 1];

export function situationOf({ toPlay, chips: [one, two], pot, dice }: Position): Situation {
  return { chips: toPlay === 1 ? one : two, opponent: toPlay === 1 ? two : one, pot, dice };
}

export function slotOf({ chips, opponent, pot, dice }: Situation): number {
  return (chips * WINNING_CHIPS + opponent) * SLOTS_PER_SCORES + Math.min(pot, FULL_POT) * WINNING_DICE + dice;
}

/** Seat 1 is to play in it. */
export function positionAt(slot: number): Position {
  const [scores, place] = [Math.floor(slot / SLOTS_PER_SCORES), slot % SLOTS_PER_SCORES];
  const chips = [Math.floor(scores / WINNING_CHIPS), scores % WINNING_CHIPS] as const;
  return { toPlay: 1, chips, pot: Math.floor(place / WINNING_DICE), dice: place % WINNING_DICE, ending: null };
}

/** The slot of a position, as the player to move sees it. */
export function slotOfMover(position: Position): number {
  if (position.ending) return position.ending.winner === position.toPlay ? WON : LOST;
  return slotOf(situationOf(position));
}

let filled: ReturnType<typeof fillTransitions> | undefined;

/**
 * The rules as tables, filled by calling them. A safe roll leads to the same player's slot, and a bust or a hold to the
 * opponent's. A stage is a pair of scores: its first slot as each player sees it. Play only moves on through the stages.
 */
function fillTransitions() {
  const safe = new Float64Array(SLOTS);
  const [onSafe, onBust, onHold] = [new Int32Array(SLOTS), new Int32Array(SLOTS), new Int32Array(SLOTS)];
  // A roll does the same at any scores, and a hold after any dice. Asking the rules about each slot takes far longer.
  const rolls = Array.from({ length: SLOTS_PER_SCORES }, (_, place) => positionAt(place)).map((at) => ({
    chance: safeChance(at),
    next: slotOfMover(afterRoll(at, true)),
    bust: slotOfMover(afterRoll(at, false)),
  }));
  const stages: [first: number, otherFirst: number][] = [];
  for (let first = 0; first < SLOTS; first += SLOTS_PER_SCORES) {
    const otherFirst = slotOfMover({ ...positionAt(first), toPlay: 2 });
    stages.push([first, otherFirst]);
    rolls.forEach(({ chance, next, bust }, place) => {
      const slot = first + place;
      safe[slot] = chance;
      onSafe[slot] = next === WON ? WON : first + next;
      onBust[slot] = otherFirst + bust;
      onHold[slot] = place % WINNING_DICE > 0 ? (onHold[slot - 1] ?? 0) : slotOfMover(afterHold(positionAt(slot)));
    });
  }
  return { safe, onSafe, onBust, onHold, stages };
}

/** A player's chance of rolling in each slot, or `null` for one who takes whichever move is better. */
type Rolls = Float64Array | null;
/** `chances` has a figure for each slot in which this side is to move. */
type Side<Choices> = { readonly rolls: Choices; readonly chances: Float64Array };

function sideOf<Choices>(rolls: Choices, slot: number, chance: number): Side<Choices> {
  return { rolls, chances: new Float64Array(SLOTS + 2).fill(chance, slot, slot + 1) };
}

/** Each of two players' chance of winning, from each slot in which that player is to move. */
export function winChances(rolls: Rolls, opponentRolls: Rolls): [Float64Array, Float64Array] {
  filled ??= fillTransitions();
  const { safe, onSafe, onBust, onHold, stages } = filled;
  /** Works out one side's chances at one pot: after each number of dice, and then at the turn's `start`. */
  function settle({ rolls, chances: wins }: Side<Rolls>, { chances: rival }: Side<Rolls>, start: number): number {
    for (let slot = start + WINNING_DICE - 1; slot >= start; slot--) {
      const survives = safe[slot] ?? 0;
      const roll = survives * (wins[onSafe[slot] ?? 0] ?? 0) + (1 - survives) * (1 - (rival[onBust[slot] ?? 0] ?? 0));
      const hold = 1 - (rival[onHold[slot] ?? 0] ?? 0);
      wins[slot] = slot === start ? roll : rolls ? hold + (rolls[slot] ?? 0) * (roll - hold) : Math.max(roll, hold);
    }
    return wins[start] ?? 0;
  }

  const [one, other] = [sideOf(rolls, WON, 1), sideOf(opponentRolls, WON, 1)];
  for (const [first, otherFirst] of stages.toReversed()) {
    // With a full pot, a turn either wins or hands the pot over. Counting the second as a loss gives the chance of the first.
    other.chances[otherFirst + FULL] = 1;
    const mine = settle(one, other, first + FULL);
    one.chances[first + FULL] = 1;
    const theirs = settle(other, one, otherFirst + FULL);
    // The divisor is never zero, since even a bot that never holds can roll five dice. So no two bots play for ever.
    other.chances[otherFirst + FULL] = theirs / (1 - (1 - mine) * (1 - theirs));
    for (let place = FULL; place >= 0; place -= WINNING_DICE) {
      settle(one, other, first + place);
      settle(other, one, otherFirst + place);
    }
  }
  return [one.chances, other.chances];
}

/** How many times the first player is in each slot, in an average game. Chance flows forward from the coin toss. */
export function visitsOf(rolls: Float64Array, opponentRolls: Float64Array): Float64Array {
  filled ??= fillTransitions();
  const { safe, onSafe, onBust, onHold, stages } = filled;
  const [one, other, visits] = [sideOf(rolls, 0, 0.5), sideOf(opponentRolls, 0, 0.5), new Float64Array(SLOTS)];
  /** Passes on the chance that has reached one side's slots at one pot, and tells how much that was. */
  function passOn(side: Side<Float64Array>, rival: Side<Float64Array>, start: number): number {
    let total = 0;
    for (let slot = start; slot < start + WINNING_DICE; slot++) {
      const arrived = side.chances[slot] ?? 0;
      const rolled = arrived * (side.rolls[slot] ?? 0);
      const survived = rolled * (safe[slot] ?? 0);
      side.chances[slot] = 0;
      if (side === one) add(visits, slot, arrived);
      add(side.chances, onSafe[slot] ?? 0, survived);
      add(rival.chances, onBust[slot] ?? 0, rolled - survived);
      add(rival.chances, onHold[slot] ?? 0, arrived - rolled);
      total += arrived;
    }
    return total;
  }

  for (const [first, otherFirst] of stages) {
    const passOnBoth = (place: number): number =>
      passOn(one, other, first + place) + passOn(other, one, otherFirst + place);
    for (let place = 0; place < FULL; place += WINNING_DICE) passOnBoth(place);
    // A full pot goes back and forth, but `optimal` takes it at five turns in six.
    while (passOnBoth(FULL) > 1e-24);
  }
  return visits;
}

function add(table: Float64Array, slot: number, amount: number): void {
  table[slot] = (table[slot] ?? 0) + amount;
}
