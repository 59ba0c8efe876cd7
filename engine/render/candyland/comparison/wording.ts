// A comparison in words and cells, the same in the terminal and on the page.
import { greatest } from "d3-array";
import type { Comparison, FlatRow, Measure, Measured, Parameter } from "../../../candyland/analysis/index.ts";
import {
  difference,
  estimateOf,
  FALSE_ALARMS,
  largestChange,
  MEASURES,
  MIN_GAMES,
} from "../../../candyland/analysis/index.ts";
import { boundedPercent, counted, decimal, grouped, percent, signed } from "../../../text/index.ts";
import { clipped } from "../../html/index.ts";

const HEADINGS: Record<Measure, string> = { length: "Turns", spread: "Spread", advantage: "First seat" };
const SUBJECTS: Record<Measure, string> = {
  length: "The average game",
  spread: "The spread of lengths",
  advantage: "The first seat's advantage",
};
/** More would push the figures off a terminal or a page. */
export const MAX_SHOWN_PARAMETERS = 4;
/** A list of colours can have 200 letters. */
const MAX_VALUE_WIDTH = 20;

/** A heading, then a line for each row. A parameter has a column unless the names already give it. */
export function tableOf(comparison: Comparison): string[][] {
  const { rows, measured, parameters } = comparison;
  const byCells = new Map(measured.map((row) => [row.cells, row]));
  const shown = parameters
    .map(({ column }) => column)
    .filter((column) => !measured.every(({ cells }) => String(cells.name).includes(String(cells[column]))))
    .slice(0, MAX_SHOWN_PARAMETERS);
  if (rows.some(({ job, state }) => job !== null || state !== "succeeded")) shown.unshift("state");
  const someUnfinished = rows.some(({ unfinished }) => unfinished);
  const heading = ["Name", ...shown, "Games", ...(someUnfinished ? ["Unfinished"] : []), "Rounds"];
  const figures = (row: Measured): string[] => [
    grouped(Number(row.cells.games)),
    ...(someUnfinished ? [unfinishedText(row.cells)] : []),
    row.cells.rounds === null ? "-" : decimal(Number(row.cells.rounds), 2),
    ...MEASURES.flatMap((key) => [figureText(key, row), changeText(comparison, key, row)]),
    row.finished > 0 && row.seats > 1 ? `${worstSeatText(row)} ${isUnfair(comparison, row) ? "*" : "~"}` : "-",
  ];
  const lines = rows.map((cells) => {
    const row = byCells.get(cells);
    const settings = shown.map((column) => clipped(String(cells[column] ?? ""), MAX_VALUE_WIDTH));
    return [String(cells.name), ...settings, ...(row ? figures(row) : [])];
  });
  return [[...heading, ...MEASURES.flatMap((key) => [HEADINGS[key], "Change"]), "Worst seat"], ...lines];
}

export function figureText(key: Measure, row: Measured): string {
  const value = estimateOf(row, key)?.value;
  if (value === undefined) return "-";
  return key === "advantage" ? `${signed(100 * value, 1)}%` : value.toFixed(2);
}

function changeText(comparison: Comparison, key: Measure, row: Measured): string {
  const change = difference(comparison, key, row, comparison.measured[0] ?? row);
  if (!change) return "";
  const mark = change.beyondNoise === null ? "?" : change.beyondNoise ? "*" : "~";
  return `${key === "advantage" ? signed(100 * change.value, 1) : signed(change.value, 2)} ${mark}`;
}

export function unfinishedText({ games, unfinished }: FlatRow): string {
  return unfinished === 0 ? "0%" : boundedPercent(Number(unfinished) / Number(games));
}

function worstSeatText({ cells }: Measured): string {
  return decimal(Number(cells["worst-seat"]), 2);
}

/** Chernoff's bound, over every seat of every row and in both directions, holds for few games too. */
function isUnfair({ measured }: Comparison, { seats, unfairness }: Measured): boolean {
  return unfairness > Math.log((2 * seats * measured.length) / FALSE_ALARMS);
}

/** What a row has in some columns, as in `Plumpy on 12, 2 players, penalty=none`. */
export function settingText({ cells }: Measured, ...columns: string[]): string {
  const text = (column: string): string => {
    if (column === "players" || column === "spaces") return counted(Number(cells[column]), column.slice(0, -1));
    if (column.startsWith("at:")) return `${column.slice(3)} on ${cells[column] ?? "no space"}`;
    if (column === "name") return String(cells.name);
    return String(cells[column]).length > MAX_VALUE_WIDTH
      ? `${column} as in ${cells.name}`
      : `${column}=${cells[column]}`;
  };
  return columns.map(text).join(", ");
}

export function subjectOf(column: string): string {
  return column.replace(/^at:/, "the space of ");
}

/** The settings that tell a parameter's lines apart. Where rows stand alone too, others follow while there is room. */
export function otherColumns({ parameters }: Comparison, { column, series }: Parameter): string[] {
  if (column === "name") return [];
  const others = parameters.map((one) => one.column).filter((one) => one !== column && one !== "name");
  const lines = series.filter(({ length }) => length > 1);
  const telling = others.filter((one) => lines.some(([row]) => row?.cells[one] !== lines[0]?.[0]?.cells[one]));
  return [...new Set([...telling, ...others])].slice(0, Math.max(telling.length, MAX_SHOWN_PARAMETERS));
}

/** For each figure, the most that a parameter changes it beyond noise, with all else equal. */
export function findings(comparison: Comparison, parameter: Parameter): string[] {
  return MEASURES.flatMap((key) => {
    const cases = parameter.series.flatMap((rows) => {
      const judged = rows.filter((row) => estimateOf(row, key) && row.finished >= MIN_GAMES);
      return judged.length > 1 ? [largestChange(comparison, key, judged)] : [];
    });
    const clear = cases.filter((change) => change !== undefined).sort((one, other) => other.size - one.size);
    if (!clear[0]) return cases.length > 0 ? `${SUBJECTS[key]} shows no change beyond noise.` : [];
    const { from, to } = clear[0];
    const end = (row: Measured): string =>
      `${figureText(key, row)}${key === "advantage" ? "" : " turns"} with ${settingText(row, parameter.column)}` +
      (row.cells.unfinished ? ` (leaving out the ${unfinishedText(row.cells)} of games that never finished)` : "");
    const others = settingText(from, ...otherColumns(comparison, parameter));
    const change = `${SUBJECTS[key]} goes from ${end(from)} to ${end(to)}${others && `, for ${others}`}.`;
    const share = `It changes beyond noise in ${clear.length} of ${cases.length} cases, and most in this one.`;
    return cases.length > 1 ? `${change} ${share}` : change;
  });
}

/** What holds of the rows as a whole: whether the seats are fair, and which games the figures leave out. */
export function overview(comparison: Comparison): string[] {
  const { measured } = comparison;
  const inRows = ({ length }: readonly Measured[]): string =>
    `In ${grouped(length)} of ${counted(measured.length, "row")}`;
  const cut = measured.filter(({ cells }) => cells.unfinished);
  const few = measured.filter(({ finished }) => finished < MIN_GAMES);
  const unfair = measured.filter((row) => isUnfair(comparison, row));
  const shown = new Set(comparison.parameters.flatMap(({ series }) => series.flat()));
  const repeats = shown.size > 0 ? measured.filter((row) => !shown.has(row)) : [];
  const mostCut = greatest(cut, ({ cells }) => Number(cells.unfinished) / Number(cells.games))?.cells;
  const worst = greatest(unfair, ({ cells }) => Number(cells["worst-seat"]));
  return [
    mostCut &&
      `${inRows(cut)}, games reached max-turns: as many as ${unfinishedText(mostCut)} (${mostCut.name}). Every figure leaves them out, so the rest look short.`,
    repeats.length > 0 &&
      `${inRows(repeats)}, every setting repeats another row's. Charts and findings use the one with the most games.`,
    few.length > 0 && `${inRows(few)}, fewer than ${MIN_GAMES} games finished, too few to judge a change (?).`,
    worst
      ? `${inRows(unfair)}, a seat is further from its fair share of wins than chance explains, by as much as ${worstSeatText(worst)} points (${worst.cells.name}).`
      : measured.some(({ seats, finished }) => seats > 1 && finished > 0) &&
        "No seat is further from its fair share of wins than chance explains, in this many games.",
  ].filter((sentence) => typeof sentence === "string");
}

/** All that goes under the table in a terminal. */
export function paragraphsOf(comparison: Comparison): string[][] {
  const problems = comparison.rows.flatMap(({ name, problem }) => (problem ? `${name}: ${problem}` : []));
  const changes = comparison.parameters.map((parameter) => {
    const sentences = findings(comparison, parameter);
    return sentences.length > 0 ? [`By ${subjectOf(parameter.column)}:`, ...sentences] : [];
  });
  return [problems, ...changes, overview(comparison), footnotes(comparison)].filter(({ length }) => length > 0);
}

/** What the columns and the marks mean, and what was played. */
export function footnotes({ measured }: Comparison): string[] {
  if (measured.length === 0) return [];
  const seeds = [...new Set(measured.map(({ cells }) => cells.seed))];
  return [
    "Turns is the average length of a game, and spread its standard deviation.",
    "First seat is how much more often it wins than its fair share of games.",
    "Worst seat is the furthest that any seat is from its fair share, in points.",
    `Changes are from the first row: * beyond noise, ~ within it (${percent(1 - FALSE_ALARMS, 0)} confidence, all at once).`,
    "More games would show smaller differences: noise halves with four times the trials.",
    `${seeds.length === 1 ? "Seed" : "Seeds"}: ${seeds.length > 10 ? `${grouped(seeds.length)} different ones` : seeds.join(", ")}`,
  ];
}
