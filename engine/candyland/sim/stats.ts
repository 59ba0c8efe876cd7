import { jsonText } from "../../text/index.ts";
import { type Run, seating } from "../rules/index.ts";
import { GENERATOR } from "./deck.ts";
import type { Extreme, Tally } from "./simulate.ts";

export type Interval = readonly [low: number, high: number];

export interface SeatStats {
  readonly seat: number;
  readonly name: string;
  readonly age: number;
  readonly wins: number;
  readonly share: number | null;
  readonly ci95: Interval | null;
}

/** `stats.json`. All but `games` and `unfinished` are over the finished games; what cannot be computed is `null`. */
export interface Stats {
  readonly format: 1;
  readonly generator: string;
  readonly seed: string;
  readonly games: number;
  readonly unfinished: number;
  readonly turns: {
    readonly mean: number | null;
    readonly sd: number | null;
    readonly ci95: Interval | null;
    readonly percentiles: Percentiles;
    readonly shortest: Extreme | null;
    readonly longest: Extreme | null;
    readonly histogram: Tally["histogram"];
  };
  readonly rounds: { readonly mean: number | null };
  readonly players: readonly SeatStats[];
  readonly groups?: Tally["groups"];
}

const Z_95 = 1.96;
/** Student's t for 95%, by degrees of freedom from 1. */
const T_95 = [12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157, 2.228139];
const DECIMALS = 6;

/** The statistics of a tally of a run's games. */
export function makeStats(run: Run, tally: Tally): Stats {
  const { games, unfinished, histogram, shortest, longest } = tally;
  const finished = games - unfinished;
  const seats = run.players.length;
  return {
    format: 1,
    generator: GENERATOR,
    seed: run.seed,
    games,
    unfinished,
    turns: {
      mean: meanOf(histogram, DECIMALS),
      ...spread(histogram, finished),
      percentiles: percentilesOf(histogram, (rank) => (rank * finished) / 100),
      shortest: shortest && { turns: shortest.turns, game: shortest.game },
      longest: longest && { turns: longest.turns, game: longest.game },
      histogram,
    },
    rounds: { mean: meanOf(histogram, DECIMALS, (turns) => Math.ceil(turns / seats)) },
    players: seating(run).map(({ name, age }, index) => {
      const seat = index + 1;
      const wins = tally.wins[index] ?? 0;
      return { seat, name, age, wins, share: quotient(BigInt(wins), finished, DECIMALS), ci95: wilson(wins, finished) };
    }),
    groups: tally.groups,
  };
}

/**
 * The text of `stats.json`.
 * @example
 * writeFileSync("stats.json", statsJson(makeStats(run, tallyGames(run))));
 */
export function statsJson(stats: Stats): string {
  return jsonText(stats);
}

/** The mean length, or the mean of a function of it, rounded half up from the exact fraction. */
export function meanOf(
  histogram: Lengths,
  decimals: number,
  of: (turns: number) => number = (turns) => turns,
): number | null {
  return quotient(sumOf(histogram, of), Number(sumOf(histogram, () => 1)), decimals);
}

/** Sums pass 2⁵³ at the limits, so they are BigInts. */
function sumOf(histogram: Lengths, of: (turns: number) => number): bigint {
  return histogram.reduce((sum, [turns, count]) => sum + BigInt(of(turns)) * BigInt(count), 0n);
}

function quotient(sum: bigint, count: number, decimals: number): number | null {
  if (count === 0) return null;
  const scale = 10 ** decimals;
  return Number((2n * sum * BigInt(scale) + BigInt(count)) / (2n * BigInt(count))) / scale;
}

/** The mean and the sample standard deviation, unrounded, from exact sums. `null` with fewer than two games. */
export function meanAndSd(histogram: Lengths): { mean: number; sd: number } | null {
  const count = Number(sumOf(histogram, () => 1));
  if (count < 2) return null;
  const sum = sumOf(histogram, (turns) => turns);
  const squares = sumOf(histogram, (turns) => turns * turns);
  return {
    mean: Number(sum) / count,
    sd: Math.sqrt(Number(BigInt(count) * squares - sum * sum) / count / (count - 1)),
  };
}

function spread(histogram: Lengths, count: number): { sd: number | null; ci95: Interval | null } {
  const both = meanAndSd(histogram);
  return {
    sd: both && round(both.sd),
    ci95: both && around(both.mean, (studentT(count - 1) * both.sd) / Math.sqrt(count)),
  };
}

/** Past the table, Fisher's expansion is within 0.0001 (Abramowitz and Stegun, 26.7.5). From 1,000 on, 1.96 will do. */
export function studentT(freedom: number): number {
  if (freedom >= 1000) return Z_95;
  return (
    T_95[freedom - 1] ?? Z_95 + (2.372271 + (2.822499 + (2.55585 + 1.589534 / freedom) / freedom) / freedom) / freedom
  );
}

function wilson(wins: number, count: number): Interval | null {
  if (count === 0) return null;
  const z2 = Z_95 * Z_95;
  const reach = Z_95 * Math.sqrt((wins * (count - wins)) / count + z2 / 4);
  return around((wins + z2 / 2) / (count + z2), reach / (count + z2));
}

function around(centre: number, reach: number): Interval {
  return [round(centre - reach), round(centre + reach)];
}

function round(value: number): number {
  return Number(value.toFixed(DECIMALS)) || 0;
}

/** `[turns, weight]` by rising length: a histogram of games, or a distribution of chances. */
export type Lengths = readonly (readonly [turns: number, weight: number])[];

export const PERCENTILES = [5, 25, 50, 75, 95, 99] as const;
export type Percentiles = Readonly<Record<`${(typeof PERCENTILES)[number]}`, number | null>>;

/** The least length at which the weights so far add up to `weight`. */
export function lengthReaching(lengths: Lengths, weight: number): number | null {
  let seen = 0;
  for (const [turns, more] of lengths) {
    seen += more;
    if (seen >= weight) return turns;
  }
  return null;
}

/** Nearest rank. `weightAt` gives the weight that a percentage of the games stands for. */
export function percentilesOf(lengths: Lengths, weightAt: (rank: number) => number): Percentiles {
  return Object.fromEntries(PERCENTILES.map((rank) => [rank, lengthReaching(lengths, weightAt(rank))])) as Percentiles;
}
