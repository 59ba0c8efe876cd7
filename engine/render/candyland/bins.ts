// Histograms of game lengths.
import { max, sum } from "d3-array";
import type { Config } from "../../candyland/rules/index.ts";
import { type Lengths, lengthReaching, type Stats } from "../../candyland/sim/index.ts";
import { counted } from "../../text/index.ts";
import { chart, type Html, type Point, roundStep } from "../html/index.ts";

/** `count` runs of `width` lengths each, the first beginning at `first`. */
interface Bins {
  readonly first: number;
  readonly width: number;
  readonly count: number;
}

/** Of a chart that compares runs. The rarest long games would squeeze the rest against the axis. */
const SHARE_DRAWN = 0.99;

const MAX_BINS = 60;
const MIN_BINS = 12;

/** A whole round, where games end on one seat's turn far more than on another's. Other bins would then zigzag. */
export function lengthStep({ rules, players }: Config): number {
  return rules.ending === "round" || rules.backward.length > 1 ? players.length : 1;
}

/**
 * Bins that cover `shortest` to `longest`, and are few enough for that many games to fill. Each is a round number of
 * times `step` wide.
 */
export function binsFor(shortest: number, longest: number, games: number, step = 1): Bins {
  const most = Math.min(Math.max(2 * Math.sqrt(games), MIN_BINS), MAX_BINS);
  const width = step * roundStep(Math.max((longest - shortest + 1) / step / most, 1));
  const first = 1 + width * Math.floor((shortest - 1) / width);
  return { first, width, count: Math.floor((longest - first) / width) + 1 };
}

/** Each bin's middle, with its weight as a share of `total`. Lengths outside the bins are left out. */
export function binned(lengths: Lengths, total: number, { first, width, count }: Bins): Point[] {
  const weights = new Float64Array(count);
  for (const [turns, weight] of lengths) {
    const bin = Math.floor((turns - first) / width);
    if (bin >= 0 && bin < count) (weights[bin] as number) += weight;
  }
  return Array.from(weights, (weight, bin) => [first + bin * width + (width - 1) / 2, weight / total]);
}

/** Some games, and what the chart's key calls them. */
type Labelled = Readonly<{ label: string; stats: Stats }>;

/** A histogram of game lengths, with a line for those before a change. `false` if no game finished. */
export function beforeAndAfter(after: Labelled, before?: Labelled): Html | false {
  const finished = ({ stats }: Labelled): number => stats.games - stats.unfinished;
  const all = before && finished(before) > 0 ? [after, before] : [after];
  const end = max(all, (one) => lengthReaching(one.stats.turns.histogram, SHARE_DRAWN * finished(one))) ?? 1;
  // Games end on some seats' turns more than on others', so bins that are not whole rounds would zigzag.
  const bins = binsFor(1, end, finished(after), after.stats.players.length);
  const series = all.map((one) => [one.label, one.stats.turns.histogram] as const);
  return (
    finished(after) > 0 &&
    lengthChart(
      bins,
      all.some(({ stats }) => stats.unfinished > 0),
      series,
    )
  );
}

/** The first of the labelled lengths as bars, and the rest as lines. */
export function lengthChart(bins: Bins, unfinished: boolean, all: readonly (readonly [string, Lengths])[]): Html {
  const [bars, ...lines] = all.map(([label, lengths]) => ({
    label,
    points: binned(
      lengths,
      sum(lengths, ([, weight]) => weight),
      bins,
    ),
  }));
  return chart({
    description: "A histogram of game lengths",
    xTitle: "Turns in the game",
    yTitle: `Share of ${unfinished ? "finished " : ""}games${bins.width > 1 ? `, in steps of ${counted(bins.width, "turn")}` : ""}`,
    bars: bars && { ...bars, width: bins.width },
    lines,
  });
}
