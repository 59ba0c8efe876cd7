// One pawn's way to the castle with cards put back, as a Markov chain.
//
// Stepping the chain a turn at a time takes many seconds on a board that is almost never won. Solving the linear
// system would give a mean but no distribution, and knows nothing of `max-turns`. So the chain is stepped a block of
// turns at a time, by a power of its matrix, and each turn within a block is one dot product. Chances are only ever
// added and multiplied, so even the tiniest keeps its precision.
import { sum } from "d3-array";
import type { MoveTable } from "../../rules/index.ts";

/** Where a pawn may be: the states whose chance is not 0, and those chances. One turn reaches about one state in ten. */
type Place = Readonly<Record<"states" | "chances", readonly number[]>>;

/** A state for each space before the castle, then one for each trap on which a turn is about to be lost. */
export interface Chain {
  /** From each state, where one turn leads. */
  readonly steps: readonly Place[];
  /** From each state, the chance that one turn leads to the castle. */
  readonly wins: readonly number[];
}

/** That the pawn reaches the castle on this turn, and that after this turn it still has not. */
export type TurnChances = Readonly<Record<"arrives" | "remains", number>>;

const MAX_BLOCK = 512;
/** Smaller numbers are soon subnormal, and arithmetic on those is a hundred times slower. */
const VANISHING = 1e-290;

export function makeChain(table: MoveTable, choose: number): Chain {
  const castle = table.length - 1;
  const rests = [...new Set(table.flatMap((moves) => moves.filter((move) => move.losesTurn).map(({ to }) => to)))];
  const wins = Array<number>(castle + rests.length).fill(0);
  const draws = table.slice(0, castle).map((moves, from) => {
    // The move played is the furthest of `choose` cards, each drawn until it is no redraw.
    const kept = moves.filter(({ outcome }) => outcome !== "redraw").sort((one, other) => one.to - other.to);
    const cards = sum(kept, ({ card }) => card.copies);
    const next = { states: [] as number[], chances: [] as number[] };
    let worse = 0;
    for (const { card, to, losesTurn } of kept) {
      const chance = ((worse + card.copies) ** choose - worse ** choose) / cards ** choose;
      worse += card.copies;
      if (to === castle) (wins[from] as number) += chance;
      else {
        next.states.push(losesTurn ? castle + rests.indexOf(to) : to);
        next.chances.push(chance);
      }
    }
    return next;
  });
  return { steps: [...draws, ...rests.map((trap) => ({ states: [trap], chances: [1] }))], wins };
}

/** The chances for the next turn of a pawn on a space short of the castle, the one after, and so on without end. */
export function* lonePawn({ steps, wins }: Chain, space: number, idleTurns: number): Generator<TurnChances, never> {
  for (let turn = 0; turn < idleTurns; turn++) yield { arrives: 0, remains: 1 };
  let block = steps;
  /** For each turn of a block, the chance of arriving on it from each state. */
  let winsOn = [wins];
  let place: Place = { states: [space], chances: [1] };
  for (let blocks = 1; ; blocks++) {
    const arrivals = winsOn.map((chances) => dot(place, chances));
    place = advance(place, block);
    let later = place.chances.reduce((total, chance) => total + chance, 0);
    const turns = arrivals.reverse().map((arrives) => {
      const remains = later;
      later += arrives;
      return { arrives, remains };
    });
    yield* turns.reverse();

    // Doubling the block costs a step for each state, so it waits for that many, and at first for twice as many,
    // by when the games of a usual board are over.
    if (blocks % wins.length === 0 && blocks > wins.length && winsOn.length < MAX_BLOCK) {
      const half = block;
      winsOn = [...winsOn, ...winsOn.map((chances) => half.map((row) => dot(row, chances)))];
      block = half.map((row) => advance(row, half));
    }
  }
}

function advance(place: Place, steps: readonly Place[]): Place {
  const next = new Float64Array(steps.length);
  for (let from = 0; from < place.states.length; from++) {
    const chance = place.chances[from] as number;
    const { states, chances } = steps[place.states[from] as number] as Place;
    for (let to = 0; to < states.length; to++)
      (next[states[to] as number] as number) += chance * (chances[to] as number);
  }
  const states: number[] = [];
  for (let state = 0; state < next.length; state++) if ((next[state] as number) >= VANISHING) states.push(state);
  return { states, chances: states.map((state) => next[state] as number) };
}

function dot({ states, chances }: Place, values: readonly number[]): number {
  let total = 0;
  for (let at = 0; at < states.length; at++)
    total += (chances[at] as number) * (values[states[at] as number] as number);
  return total < VANISHING ? 0 : total;
}
