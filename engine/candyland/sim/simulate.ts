import { LIMITS, NO_WINNER, type Run } from "../rules/index.ts";
import { type Outcomes, playGames } from "./kernel/kernel.ts";

/** The shortest or the longest game: its length and its number. */
export interface Extreme {
  readonly turns: number;
  readonly game: number;
}

/** Sums over a group's finished games. They are exact below 2⁵³, which only the longest games at the work limit pass. */
export type Group = readonly [games: number, turns: number, squaredTurns: number, firstSeatWins: number];

/** A game's group is its number modulo this, so two runs with one seed can be compared group by group. */
export const GROUPS = 64;

/** All that is kept of some games, in whole numbers, so that tallies merge exactly and in any order. Plain JSON. */
export interface Tally {
  readonly games: number;
  readonly unfinished: number;
  /** `[turns, games]` of the finished games, by rising length. */
  readonly histogram: readonly (readonly [number, number])[];
  /** On a tie, the game with the lowest number. */
  readonly shortest: Extreme | null;
  readonly longest: Extreme | null;
  /** Games won by each seat, up to the last seat that won any. */
  readonly wins: readonly number[];
  /** Absent if a tally that was merged in had none. */
  readonly groups?: readonly Group[];
}

/** Builds a tally from games and from other tallies. Each addition costs its own size, not that of the whole. */
export class Tallier {
  private games = 0;
  /** Finished games by length. */
  private counts = new Float64Array(1024);
  /** Games by winning seat, with the unfinished at `NO_WINNER`. */
  private readonly byWinner = new Float64Array(1 + LIMITS.players);
  /** The four sums of each group, side by side. */
  private readonly sums = new Float64Array(4 * GROUPS);
  private hasGroups = true;
  private shortest: Extreme = { turns: 2 ** 30, game: 0 };
  private longest: Extreme = { turns: 0, game: 0 };

  addGames({ first, lengths, winners }: Outcomes): void {
    this.games += lengths.length;
    const firstGroup = (first % GROUPS) | 0;
    // These are read once a batch, since this loop runs for every game.
    const { byWinner, sums } = this;
    let { counts } = this;
    let [low, high] = [this.shortest.turns, this.longest.turns];
    for (let index = 0, end = lengths.length; index < end; index++) {
      const winner = winners[index] as number;
      (byWinner[winner] as number)++;
      if (winner === NO_WINNER) continue;
      const turns = lengths[index] as number;
      if (turns <= low || turns >= high) {
        this.consider(turns, first + index);
        [counts, low, high] = [this.counts, this.shortest.turns, this.longest.turns];
      }
      (counts[turns] as number)++;
      const group = 4 * ((firstGroup + index) & (GROUPS - 1));
      (sums[group] as number)++;
      (sums[group + 1] as number) += turns;
      (sums[group + 2] as number) += turns * turns;
      // This is 1 for seat 1 and otherwise 0, with no branch to mispredict.
      (sums[group + 3] as number) += (winner - 2) >>> 31;
    }
  }

  addTally({ games, unfinished, histogram, shortest, longest, wins, groups }: Tally): void {
    this.hasGroups &&= groups !== undefined;
    let index = 0;
    for (const group of groups ?? []) for (const sum of group) (this.sums[index++] as number) += sum;
    this.games += games;
    for (const extreme of [shortest, longest]) {
      if (extreme) this.consider(extreme.turns, extreme.game);
    }
    for (const [turns, count] of histogram) (this.counts[turns] as number) += count;
    for (const [seat, count] of [unfinished, ...wins].entries()) (this.byWinner[seat] as number) += count;
  }

  tally(): Tally {
    const { games, counts, shortest, longest } = this;
    const [unfinished = 0, ...bySeat] = this.byWinner;
    const wins = bySeat.slice(0, bySeat.findLastIndex(Boolean) + 1);
    const sum = (index: number): number => this.sums[index] as number;
    const groupAt = (at: number): Group => [sum(at), sum(at + 1), sum(at + 2), sum(at + 3)];
    const groups = this.hasGroups ? Array.from({ length: GROUPS }, (_, index) => groupAt(4 * index)) : undefined;
    if (unfinished === games) return { games, unfinished, histogram: [], shortest: null, longest: null, wins, groups };
    const histogram: [number, number][] = [];
    for (let turns = shortest.turns; turns <= longest.turns; turns++) {
      const count = counts[turns];
      if (count) histogram.push([turns, count]);
    }
    return { games, unfinished, histogram, shortest, longest, wins, groups };
  }

  private consider(turns: number, game: number): void {
    const { shortest, longest, counts } = this;
    if (turns < shortest.turns || (turns === shortest.turns && game < shortest.game)) this.shortest = { turns, game };
    if (turns > longest.turns || (turns === longest.turns && game < longest.game)) this.longest = { turns, game };
    if (turns >= counts.length) {
      this.counts = new Float64Array(2 * turns);
      this.counts.set(counts);
    }
  }
}

/** The mean length of all the games, with each unfinished one counted at `maxTurns`. It measures work. */
export function turnsPerGame({ games, unfinished, histogram }: Tally, maxTurns: number): number {
  return histogram.reduce((sum, [turns, count]) => sum + turns * count, unfinished * maxTurns) / games;
}

/**
 * The sum of some tallies of one run. It is the same however the games were split.
 * @example
 * const tally = mergeTallies(tallyGames(run, 1, 500), tallyGames(run, 501, 500));
 */
export function mergeTallies(...tallies: Tally[]): Tally {
  const tallier = new Tallier();
  for (const tally of tallies) tallier.addTally(tally);
  return tallier.tally();
}

/** Plays `count` games from number `first`, by default all the trials, on this thread. */
export function tallyGames(run: Run, first = 1, count = run.trials): Tally {
  const tallier = new Tallier();
  playInto(tallier, run, first, count);
  return tallier.tally();
}

/** For a caller that plays a slice at a time. */
export function playInto(tallier: Tallier, run: Run, first: number, count: number): void {
  for (const batch of playGames(run, first, count)) tallier.addGames(batch);
}
