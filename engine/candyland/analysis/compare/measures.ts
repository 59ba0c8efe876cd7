// The figures that rows are compared by, with their errors.
import { deviation, greatest, max, sum } from "d3-array";
import { LIMITS } from "../../rules/index.ts";
import { GROUPS, type Group, meanAndSd, type SeatStats, type Stats } from "../../sim/index.ts";

/** If nothing truly differs, the chance that a report says that something does. */
export const FALSE_ALARMS = 0.05;

/** The part of `Stats` that a row rests on. */
export interface Results extends Pick<Stats, "seed" | "games" | "unfinished" | "groups"> {
  readonly turns: Pick<Stats["turns"], "histogram">;
  readonly players: readonly Pick<SeatStats, "wins">[];
}

export interface Estimate {
  readonly value: number;
  readonly standardError: number;
}

export const MEASURES = ["length", "spread", "advantage"] as const;
export type Measure = (typeof MEASURES)[number];

/** What a comparison needs of a run. */
export interface Sample extends Readonly<Record<Measure, Estimate | null>>, Pick<Results, "groups"> {
  readonly finished: number;
  readonly seats: number;
  /** The largest log-likelihood ratio of a seat's own share of the wins to an even one. */
  readonly unfairness: number;
}

/**
 * The mean and the standard deviation of turns, and how far the first seat's wins exceed its fair share, as a fraction
 * of that share: 0.04 is 52% of two players' games or 26% of four's. `null` where it cannot be computed.
 */
export function measure({ games, unfinished, turns, players, groups }: Results): Sample {
  const count = games - unfinished;
  const seats = players.length;
  const unfairness = Math.max(...players.map(({ wins }) => unevenness(wins, count, seats)));
  const counts = { finished: count, seats, unfairness, groups };
  const moments = meanAndSd(turns.histogram);
  if (!moments) return { ...counts, length: null, spread: null, advantage: null };
  const { mean, sd } = moments;
  // Game lengths have a long tail, so the textbook sd / √(2n), which assumes a bell curve, is far too small.
  const variance = (sd * sd * (count - 1)) / count;
  const varianceError =
    Math.sqrt(sum(turns.histogram, ([length, times]) => times * ((length - mean) ** 2 - variance) ** 2)) / count;
  const wins = players[0]?.wins ?? 0;
  return {
    ...counts,
    length: { value: mean, standardError: sd / Math.sqrt(count) },
    spread: { value: sd, standardError: sd && varianceError / (2 * sd) },
    advantage: { value: (seats * wins) / count - 1, standardError: seats > 1 ? seats * shareError(wins, count, 4) : 0 },
  };
}

/** A share's standard error. Agresti and Coull's `added` games, half won, keep a thing never seen from looking impossible. */
export function shareError(hits: number, count: number, added: number): number {
  const share = (hits + added / 2) / (count + added);
  return Math.sqrt((share * (1 - share)) / (count + added));
}

/**
 * The seat that won most, if it beat an even share by more than luck explains. Its own interval cannot tell, since the
 * best of many seats often clears it by chance. Chernoff's bound, taken over all seats, holds for few games too.
 */
export function seatWithEdge(players: readonly SeatStats[]): SeatStats | null {
  const best = greatest(players, ({ wins }) => wins) as SeatStats;
  const games = sum(players, ({ wins }) => wins);
  return unevenness(best.wins, games, players.length) > Math.log(players.length / FALSE_ALARMS) ? best : null;
}

/** A fair seat strays this far to one side with a chance of at most e to the minus this. */
export function unevenness(wins: number, games: number, seats: number): number {
  const surprise = (seen: number, expected: number): number => (seen === 0 ? 0 : seen * Math.log(seen / expected));
  return surprise(wins, games / seats) + surprise(games - wins, games - games / seats);
}

/**
 * The standard error of the difference between two runs that were dealt the same cards; `null` if either lacks its
 * groups. It is the jackknife's: how much the difference moves as each group of games is left out of both.
 */
export function pairedError(key: Measure, ...runs: readonly [Sample, Sample]): number | null {
  const [one, other] = runs.map(({ groups, seats }) => groups && withoutEachGroup(key, groups, seats));
  if (!one || !other) return null;
  const differences = one.map((value, index) => value - (other[index] ?? 0));
  return ((deviation(differences) ?? 0) * (GROUPS - 1)) / Math.sqrt(GROUPS);
}

function withoutEachGroup(key: Measure, groups: readonly Group[], seats: number): number[] {
  const totals = [0, 1, 2, 3].map((at) => sum(groups, (group) => group[at]));
  return groups.map((group) => {
    const [games = 0, turns = 0, squares = 0, wins = 0] = totals.map((total, at) => total - (group[at] ?? 0));
    if (key === "spread") return Math.sqrt(Math.max(squares / games - (turns / games) ** 2, 0));
    return (key === "length" ? turns : seats * wins) / games;
  });
}

/** The largest distance of a seat's share of the wins from an even share, in points. `null` if no game finished. */
export function worstSeat(players: Results["players"]): number | null {
  const games = sum(players, ({ wins }) => wins);
  const distance = max(players, ({ wins }) => Math.abs(wins / games - 1 / players.length));
  return distance === undefined ? null : Number((100 * distance).toFixed(4));
}

/** Anyone may have changed a saved file, so this gives `null` unless its counts are whole and add up. */
export function resultsIn(json: unknown): Results | null {
  const { seed, games, unfinished, turns, players, groups } = Object(json);
  const histogram = turns?.histogram;
  const isCount = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 0;
  const isTable = (rows: unknown, width: number): rows is number[][] =>
    Array.isArray(rows) && rows.every((row) => Array.isArray(row) && row.length === width && row.every(isCount));
  if (typeof seed !== "string" || !isCount(unfinished) || !isTable(histogram, 2)) return null;
  if (!Array.isArray(players) || players.length === 0 || players.length > LIMITS.players) return null;
  if (groups !== undefined && !(isTable(groups, 4) && groups.length === GROUPS)) return null;
  // A last round may be played out past `max-turns`.
  const rises = histogram.every(
    ([length = 0], at) => length > (histogram[at - 1]?.[0] ?? 0) && length <= LIMITS.maxTurns + LIMITS.players,
  );
  const addsUp = (counts: unknown[]): boolean =>
    counts.every(isCount) && sum(counts as number[]) + unfinished === games;
  const isSound = rises && addsUp(histogram.map(([, times]) => times)) && addsUp(players.map((player) => player?.wins));
  return isSound ? (json as Results) : null;
}
