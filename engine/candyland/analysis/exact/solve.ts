// With cards put back and spaces shared, no pawn affects another. So the first arrival comes on a seat's turn when that
// pawn arrives and each of the others has not yet, and the chances of lone pawns give the whole table's.
import { sum } from "d3-array";
import { alikeSeats, type Config, moveTable, seating } from "../../rules/index.ts";
import { type Lengths, percentilesOf, type SeatStats, type Stats } from "../../sim/index.ts";
import type { Position } from "../position.ts";
import { type Chain, lonePawn, makeChain, type TurnChances } from "./lone-pawn.ts";

/** As in `Stats`, all but `unfinished` are over the finished games, and what cannot be computed is `null`. */
export interface Solution {
  readonly format: 1;
  /** Cards are put back, whatever the config's `draw`. */
  readonly model: "replace";
  /** The chance that `max-turns` stops the game. */
  readonly unfinished: number;
  readonly turns: Pick<Stats["turns"], "mean" | "sd" | "percentiles"> & {
    readonly shortest: number | null;
    /** By rising length, as far as lengths matter at the precision of a double. */
    readonly distribution: Lengths;
  };
  readonly rounds: Stats["rounds"];
  readonly players: readonly Omit<SeatStats, "wins" | "ci95">[];
}

/** A config that has no exact answer. */
export interface Unsolvable {
  /** A sentence that names the option. */
  readonly beyond: string;
}

/** So that rounding cannot carry a percentile past a length that reaches it exactly. */
const ROUNDING = 1e-12;
/** Beyond the precision of a double. */
const NEGLIGIBLE = 1e-18;

/** A chain for each seat. Seats with the same moves share one. */
export function seatChains(config: Config): Chain[] | Unsolvable {
  if (config.rules.occupied === "skip" && config.players.length > 1) {
    const why = "because it makes each pawn's moves depend on the others";
    return { beyond: `The option occupied skip is beyond the exact solver, ${why}.` };
  }
  const chains: Chain[] = [];
  for (const seat of alikeSeats(config))
    chains.push(chains[seat - 1] ?? makeChain(moveTable(config, seat), config.rules.choose));
  return chains;
}

/**
 * The exact lengths and shares of a config's games, with each card put back after it is drawn. It leaves out the longest
 * games, which together are no more than a `negligible` share. The time taken grows with that share's decimal places.
 * From a position, the lengths are the turns still to come, and the present round counts as one.
 */
export function solveExactly(
  config: Config,
  negligible = NEGLIGIBLE,
  from?: Position,
  chains = seatChains(config),
): Solution | Unsolvable {
  if ("beyond" in chains) return chains;
  const { maxTurns, ending } = config.rules;
  const [seats, played] = [chains.length, from?.turns ?? 0];
  const rounds = roundsOf(chains, config.spaces - 1, from);
  const endings: [turns: number, chance: number][] = [];
  const wins = chains.map(() => 0);
  /** For each seat, the chance that its pawn has not arrived. */
  const remaining = chains.map(() => 1);
  let [turns, going, finished] = [played - (played % seats), 1, 0];
  while (turns < maxTurns && going > negligible * finished) {
    const round = rounds.next().value;
    const inTime = Math.min(seats, maxTurns - turns);
    const firsts = round.slice(0, inTime).map(({ arrives, remains }, pawn) => {
      const others = remaining.reduce((product, chance, other) => (other === pawn ? product : product * chance), 1);
      [remaining[pawn], going] = [remains, others * remains];
      return others * arrives;
    });
    const inRound = sum(firsts);
    for (const [pawn, chance] of (ending === "round" && inRound > 0 ? winsByLot(round, inTime) : firsts).entries()) {
      (wins[pawn] as number) += chance;
      if (chance > 0 && ending !== "round") endings.push([turns + pawn + 1, chance]);
    }
    if (inRound > 0 && ending === "round") endings.push([turns + seats, inRound]);
    finished += inRound;
    turns += inTime;
  }

  const distribution = endings.map(([length, chance]) => [length - played, chance / finished] as const);
  const average = (of: (turns: number) => number): number | null =>
    finished === 0 ? null : sum(distribution, ([length, chance]) => chance * of(length));
  const mean = average((length) => length);
  const variance = mean && average((length) => (length - mean) ** 2);
  return {
    format: 1,
    model: "replace",
    unfinished: turns === maxTurns ? going / (going + finished) : 0,
    turns: {
      mean,
      sd: variance && Math.sqrt(variance),
      shortest: distribution[0]?.[0] ?? null,
      percentiles: percentilesOf(distribution, (rank) => rank / 100 - ROUNDING),
      distribution,
    },
    rounds: { mean: average((length) => Math.ceil((length + (played % seats)) / seats)) },
    players: seating(config).map(({ name, age }, pawn) => {
      return { seat: pawn + 1, name, age, share: finished === 0 ? null : (wins[pawn] ?? 0) / sum(wins) };
    }),
  };
}

/**
 * Each seat's chances in each round. A position is taken up at the start of its round, with an idle turn for each seat
 * that has already played in it. Pawns that start alike are followed only once, and share one object.
 */
function* roundsOf(chains: readonly Chain[], castle: number, from?: Position): Generator<TurnChances[], never> {
  const pawns = chains.map((chain, pawn) => {
    const idle = from ? Number(pawn < from.turns % chains.length) + ((from.resting >> pawn) & 1) : 0;
    return lonePawn(chain, from?.pawns[pawn] ?? 0, idle);
  });
  for (;;) {
    const round: TurnChances[] = [];
    for (const [pawn, turns] of pawns.entries()) {
      // A pawn in the castle ends the game in this round, so no later round is asked for.
      if (from?.pawns[pawn] === castle) round.push({ arrives: 1, remains: 0 });
      else round.push((!from && round[chains.indexOf(chains[pawn] as Chain)]) || turns.next().value);
    }
    yield round;
  }
}

/**
 * Each seat's chance of winning in this round under `ending round`: no pawn arrived earlier, and this one arrives and
 * wins the lots. Only the first `inTime` seats play within `max-turns`, so a later one plays only if one of those arrives.
 */
function winsByLot(round: readonly TurnChances[], inTime: number): number[] {
  const winOf = (own: TurnChances, pawn: number): number => {
    /** The chance that just so many of the others arrive. */
    const rivals = round.map((_, count) => Number(count === 0));
    for (const [other, { arrives, remains }] of round.entries()) {
      if (other === inTime && pawn >= inTime) rivals[0] = 0;
      for (let count = Math.min(other + 1, round.length - 1); count >= 0 && other !== pawn; count--)
        rivals[count] = (rivals[count] as number) * remains + (count > 0 ? (rivals[count - 1] as number) * arrives : 0);
    }
    return own.arrives * sum(rivals, (chance, count) => chance / (count + 1));
  };
  const wins: number[] = [];
  for (const [pawn, own] of round.entries()) wins.push((pawn < inTime && wins[round.indexOf(own)]) || winOf(own, pawn));
  return wins;
}
