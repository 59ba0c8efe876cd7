// Finds what varies among some rows, and tells their differences from noise.
import { greatest, pairs, sort } from "d3-array";
import { GROUPS } from "../../sim/index.ts";
import { type Cell, type FlatRow, isParameter, rowColumns, sampleOf } from "../row.ts";
import { type Estimate, FALSE_ALARMS, MEASURES, type Measure, pairedError, type Sample } from "./measures.ts";

/** A row that has results. */
export interface Measured extends Sample {
  readonly cells: FlatRow;
}

/** A column that varies. `name` stands in where the others do not explain how the rows differ. */
export interface Parameter {
  readonly column: string;
  readonly values: readonly Cell[];
  /**
   * The rows, split so that those of a series differ in nothing else. Each is in the order of `values`. Of rows that
   * repeat every setting, it has the one with the most games.
   */
  readonly series: readonly (readonly Measured[])[];
}

interface Difference {
  readonly value: number;
  /** The most that chance is taken to explain; `null`, like `beyondNoise`, when too few games finished to say. */
  readonly noise: number | null;
  readonly beyondNoise: boolean | null;
}

type Change = Readonly<{ from: Measured; to: Measured; size: number }>;

export interface Comparison {
  readonly rows: readonly FlatRow[];
  /** The first is the baseline. */
  readonly measured: readonly Measured[];
  readonly parameters: readonly Parameter[];
  /** How many standard errors chance is taken to explain. */
  readonly reach: number;
}

export const MIN_GAMES = 100;
const MAX_PARAMETERS = 20;

export function compare(rows: readonly FlatRow[]): Comparison {
  const measured = rows.flatMap((cells) => {
    const sample = sampleOf(cells);
    return sample ? { ...sample, cells } : [];
  });
  // Bonferroni: the findings pick which rows to set side by side, so every pair shares the one allowance.
  const tests = (MEASURES.length * measured.length * (measured.length - 1)) / 2;
  const reach = normalQuantile(FALSE_ALARMS / 2 / Math.max(tests, 1));
  return { rows, measured, parameters: measured.length > 1 ? parametersOf(measured) : [], reach };
}

/** Those in which some rows alone differ come first, and then those with the most values. */
function parametersOf(measured: readonly Measured[]): Parameter[] {
  const known = measured.filter(({ cells }) => cells.spaces !== null);
  const split = (rows: readonly Measured[], columns: readonly string[]): Measured[][] => [
    ...Map.groupBy(rows, ({ cells }) => JSON.stringify(columns.map((column) => cells[column]))).values(),
  ];
  const kinds = (...columns: string[]): number => split(known, columns).length;
  const followsSize = (column: string): boolean =>
    /^at:|^colors$/.test(column) && kinds("spaces", column) === kinds("spaces");
  const columns = rowColumns(known.map(({ cells }) => cells));
  const varying = columns.filter((column) => isParameter(column) && kinds(column) > 1 && !followsSize(column));
  // Rows with the same settings differ only by luck, which a finding would take for a setting's effect.
  const distinct = split(known, varying).flatMap((repeats) => greatest(repeats, ({ finished }) => finished) ?? []);
  const having = (column: string): Measured[] => distinct.filter(({ cells }) => (cells[column] ?? null) !== null);
  const parameters = varying
    .map((column) => ({ column, values: [...new Set(having(column).map(({ cells }) => cells[column] ?? null))] }))
    .filter(({ values }) => values.length > 1)
    .sort((one, other) => one.values.length - other.values.length)
    .reverse()
    .slice(0, MAX_PARAMETERS)
    .map(({ column, values }) => {
      const rows = having(column).sort((one, other) => naturalOrder(one.cells[column], other.cells[column]));
      const others = varying.filter((one) => one !== column);
      return { column, values: values.sort(naturalOrder), series: split(rows, others) };
    })
    .sort((one, other) => Number(isIsolated(other)) - Number(isIsolated(one)));
  const explained = new Set(parameters.flatMap(({ series }) => series.filter(({ length }) => length > 1).flat()));
  if (explained.size === distinct.length && known.length === measured.length) return parameters;
  const byName = { column: "name", values: measured.map(({ cells }) => cells.name ?? null), series: [measured] };
  if (explained.size > 0) return [...parameters, byName];
  return measured.length > 2 ? [byName, ...parameters] : [byName];
}

/** Whether some rows differ in this parameter alone. */
export function isIsolated({ series }: Parameter): boolean {
  return series.some(({ length }) => length > 1);
}

/** Puts `board-9` before `board-10`, whatever the locale. */
export function naturalOrder(one?: Cell, other?: Cell): number {
  const padded = (cell?: Cell): string => String(cell).replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  const [first, second] = [padded(one), padded(other)];
  return first < second ? -1 : Number(first > second);
}

/** A lone player has no seat to be better or worse off in. */
export function estimateOf(row: Measured, key: Measure): Estimate | null {
  return key === "advantage" && row.seats === 1 ? null : row[key];
}

/** A figure of `row` less that of `base`; `null` if either lacks it. */
export function difference({ reach }: Comparison, key: Measure, row: Measured, base: Measured): Difference | null {
  const [one, other] = [estimateOf(row, key), estimateOf(base, key)];
  if (!one || !other || row === base) return null;
  const value = one.value - other.value;
  const games = Math.min(row.finished, base.finished);
  if (games < MIN_GAMES) return { value, noise: null, beyondNoise: null };
  // The spread's error rests on the longest tenth or so of the games, and so is uncertain when they are few.
  const multiple = key === "spread" ? student(reach, games / 10) : reach;
  let noise = multiple * Math.hypot(one.standardError, other.standardError);
  if (row.cells.seed === base.cells.seed) {
    // With no groups to show how the two move together, the worst case is that their errors add up.
    const paired = pairedError(key, row, base);
    noise = paired === null ? reach * (one.standardError + other.standardError) : student(reach, GROUPS - 1) * paired;
  }
  return { value, noise, beyondNoise: Math.abs(value) > noise };
}

/** The largest change beyond noise, of those from the first row, between neighbours, and between the extremes. */
export function largestChange(comparison: Comparison, key: Measure, rows: readonly Measured[]): Change | undefined {
  const ranked = sort(rows, (row) => row[key]?.value);
  const extremes = rows.filter((row) => row === ranked[0] || row === ranked.at(-1));
  const changes = [...rows.map((row) => [rows[0], row]), ...pairs(rows), extremes].flatMap(([from, to]) => {
    const change = from && to && difference(comparison, key, to, from);
    return change?.beyondNoise && from && to ? { from, to, size: Math.abs(change.value) } : [];
  });
  return greatest(changes, ({ size }) => size);
}

/** The z that a normal variable exceeds with this chance, to within 0.0005 (Abramowitz and Stegun, 26.2.23). */
function normalQuantile(tail: number): number {
  const t = Math.sqrt(-2 * Math.log(tail));
  return t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
}

/** Student's t with the same tail as `z`, for an error that is itself estimated (Abramowitz and Stegun, 26.7.5). */
function student(z: number, degrees: number): number {
  return z + (z ** 3 + z) / (4 * degrees) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * degrees ** 2);
}
