// The report of many runs, whether they were played here or as a batch of jobs.
import { extent, max, min, range } from "d3-array";
import type { Comparison, FlatRow, Measure, Measured, Parameter } from "../../../candyland/analysis/index.ts";
import { compare, estimateOf, isIsolated, MIN_GAMES, naturalOrder } from "../../../candyland/analysis/index.ts";
import { PERCENTILES, studentT } from "../../../candyland/sim/index.ts";
import { counted, grouped } from "../../../text/index.ts";
import {
  type Axis,
  axis,
  CHART_STYLE,
  centreOn,
  chart,
  clipped,
  detailed,
  type Html,
  html,
  keyEntry,
  MAX_PENS,
  named,
  type Point,
  pen,
  placeOn,
  plot,
  polyline,
  reportPage,
  table,
} from "../../html/index.ts";
import {
  figureText,
  findings,
  footnotes,
  MAX_SHOWN_PARAMETERS,
  otherColumns,
  overview,
  settingText,
  subjectOf,
  tableOf,
  unfinishedText,
} from "./wording.ts";

const FIGURES: readonly (readonly [Measure, title: string])[] = [
  ["length", "Length: average turns in a game"],
  ["advantage", "Fairness: first seat's wins over its fair share, %"],
  ["spread", "Spread: standard deviation of the turns"],
];
/** As many labels as fit down the side of a plot. */
const MAX_LABELS = 10;
const LABEL_WIDTH = 14;
const SHADES = 8;
const TITLE_WIDTH = 80;

const STYLE = `
main { max-width: 68rem; }
h1, h2, li, dl { overflow-wrap: anywhere; }
dt { margin-top: .6rem; font-weight: 600; }
dd { margin: 0; color: var(--muted); }
.figures { font-size: .875rem; }
.figures td { white-space: nowrap; }
.rows tbody th { min-width: 13rem; font-weight: 600; overflow-wrap: anywhere; }
.panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 20rem), 1fr)); gap: 0 1.5rem; }
.chart .dots { stroke-width: 6; }
.panels .chart .series, .chart .errors { stroke-width: 1.25; }
.chart.worded .plot { width: calc(100% - 8rem); margin-left: 6.5rem; }
.heat td:has(div) { padding: 1px; }
.heat td div { padding: .35rem .5rem; }
.heat small { display: block; }
${range(1, SHADES + 1)
  .map((shade) => `.shade-${shade} { background: color-mix(in srgb, var(--second) ${6 * shade}%, transparent); }`)
  .join("\n")}
`;

/** The rows of a batch, or those of them in one state, with `board-9` before `board-10`. */
export function compareBatch(rows: readonly FlatRow[]): Comparison {
  return compare(rows.toSorted((one, other) => naturalOrder(one.name, other.name)));
}

/** As in `200 configs: 3 running, 197 succeeded.` */
export function countsText(rows: readonly FlatRow[]): string {
  const counts = [...Map.groupBy(rows, ({ state }) => state)].map(
    ([state, some]) => `${grouped(some.length)} ${state}`,
  );
  return `${counted(rows.length, "config")}${rows.length > 0 ? `: ${counts.join(", ")}` : ""}.`;
}

/** `command` repeats the comparison. */
export function comparisonPage(comparison: Comparison, title: string, command?: string): string {
  const { rows, parameters } = comparison;
  const [heading = [], ...lines] = tableOf(comparison);
  const cells = lines.map(([name, ...rest]) => [html`<bdi>${name}</bdi>`, ...rest]);
  const charted = parameters.filter((parameter, at) => isIsolated(parameter) || at < MAX_SHOWN_PARAMETERS);
  const failed = rows.filter(({ problem }) => problem);
  return reportPage(
    `Candyland: ${title}`,
    CHART_STYLE + STYLE,
    html`<p class="kicker">Parlor · Candyland, side by side</p>
<h1>${named(title, TITLE_WIDTH)}</h1>
<p class="lead">${countsText(rows)}</p>
${list(overview(comparison))}
${charted.map((parameter) => section(comparison, parameter))}
${heatMaps(comparison)}
${lengths(comparison)}
${failed.length > 0 && html`<h2>${counted(failed.length, "failure")}</h2>`}
<dl>${failed.map(({ name, problem }) => html`<dt><bdi>${name}</bdi></dt><dd>${problem}</dd>\n`)}</dl>
<h2>The figures</h2>
<div class="scroll" tabindex="0" role="region" aria-label="The figures">${table("rows", heading, cells)}</div>
<p class="note">${footnotes(comparison).join(" ")}</p>
${command && html`<h2>Repeat this comparison</h2>\n<pre>${command}</pre>`}`,
  );
}

/** Each figure against one parameter, and the findings in words. */
function section(comparison: Comparison, parameter: Parameter): Html {
  const { series, column } = parameter;
  const hasKey = series.length > 1 && series.length <= MAX_PENS;
  const key = series.slice(0, MAX_PENS).map(([row, next], index) => {
    const swatch = html`<path ${pen(index, "series")} d="M0 6H30"/><path ${pen(index, "dots")} d="M15 6h0"/>`;
    const columns = next ? otherColumns(comparison, parameter) : ["name"];
    return row && keyEntry(swatch, clipped(settingText(row, ...columns), 60));
  });
  return html`<h2>By ${named(subjectOf(column), TITLE_WIDTH)}</h2>
<figure><div class="panels">${FIGURES.map(([measure, title]) => panel(parameter, measure, title, hasKey))}</div>
${hasKey && html`<div class="chart"><ul>${key}</ul></div>`}
<figcaption>Bars are 95% intervals, and may be smaller than their dots. Rows with one seed share their luck, so they can
differ beyond noise though their bars overlap. ${isIsolated(parameter) ? column !== "name" && "Rows that differ in this alone share a line or a colour." : "No two rows differ in this alone, so a pattern may have another cause."}
${series.flat().some(({ cells }) => cells.unfinished) && "A ring marks a row whose unfinished games are left out."}</figcaption></figure>
${list(findings(comparison, parameter))}`;
}

/** A parameter that is a number runs along the bottom. One that is words goes down the side, where they have room. */
function panel({ column, values, series }: Parameter, measure: Measure, title: string, hasKey: boolean): Html | null {
  const isWorded = values.some((value) => typeof value === "string");
  const ranks = new Map(values.map((value, rank) => [value, isWorded ? rank : Number(value)]));
  const scale = measure === "advantage" ? 100 : 1;
  const lines = series.map((rows) =>
    rows.flatMap((row) => {
      const estimate = estimateOf(row, measure);
      if (!estimate) return [];
      const [at, margin] = [
        ranks.get(row.cells[column] ?? null) ?? 0,
        studentT(row.finished - 1) * estimate.standardError,
      ];
      const pointAt = (value: number): Point => (isWorded ? [scale * value, at] : [at, scale * value]);
      const bar = [pointAt(estimate.value - margin), pointAt(estimate.value + margin)];
      return { dot: pointAt(estimate.value), bar, isCut: Boolean(row.cells.unfinished) };
    }),
  );
  const ends = lines.flat().flatMap(({ bar }) => bar.map((point) => point[isWorded ? 0 : 1]));
  if (ends.length === 0) return null;
  // A fair first seat is always in view, so that noise around it is seen for what it is.
  const figures = spanning(measure === "advantage" ? [0, ...ends] : ends);
  const [x, y] = isWorded ? [figures, wordAxis(values.length)] : [spanning(values.map(Number), 1), figures];
  const shapes = lines.map((line, place) => {
    const [index, dots] = [hasKey ? place : 0, line.map(({ dot }) => dot)];
    return html`<path ${pen(index, "errors")} d="${line.map(({ bar }) => polyline(x, y, bar))}"/>
${!isWorded && dots.length > 1 && html`<path ${pen(index, "series")} d="${polyline(x, y, dots)}"/>`}
<path ${pen(index, "dots")} d="${dots.map((dot) => `M${placeOn(x, y, dot)}h0`)}"/>`;
  });
  const marks = lines
    .flat()
    .map(({ dot, isCut }) => isCut && html`<circle class="axis" fill="none" ${centreOn(x, y, dot)} r="7"/>`);
  const description = `${title}, against ${column}. The table below has the same figures.`;
  const yLabel = (tick: number): string => clipped(String(isWorded ? values[tick] : tick), LABEL_WIDTH);
  return html`<div class="chart${isWorded && " worded"}"><p>${title}</p>
${plot({ description, x, y, yLabel, shapes, marks })}${!isWorded && html`<p class="x-title">${named(column.replace(/^at:/, ""))}</p>`}</div>`;
}

/** An axis that holds the values, with a margin. */
function spanning(values: readonly number[], finest = 0): Axis {
  const [low = 0, high = 0] = extent(values);
  return axis(low - (high - low) / 20, high + (high - low) / 20, finest);
}

/** The first word is at the top. Of too many words, only some are labelled. */
function wordAxis(count: number): Axis {
  return { ticks: range(0, count, Math.ceil(count / MAX_LABELS)), at: (rank) => axis(0, count).at(count - rank - 0.5) };
}

/** Length and fairness over a grid, if just two parameters vary and the rows fill most of it. */
function heatMaps({ parameters, measured, reach }: Comparison): Html | null {
  const [down, across, third] = parameters.filter(({ column }) => column !== "name");
  if (!down || !across || third || down.values.length * across.values.length > 2 * measured.length) return null;
  const grid = Map.groupBy(down.series.flat(), ({ cells }) => `${cells[down.column]}\n${cells[across.column]}`);
  const maps = FIGURES.slice(0, 2).map(([measure, title]) => {
    const estimates = measured.flatMap((row) => (row.finished >= MIN_GAMES && estimateOf(row, measure)) || []);
    const origin = measure === "length" ? (min(estimates, ({ value }) => value) ?? 0) : 0;
    const distance = (value = origin): number => Math.abs(value - origin);
    // A shade is never a smaller step than noise, or chance would draw a pattern. The shortest game has its error too.
    const errors = reach * (measure === "length" ? Math.SQRT2 : 1);
    const step = max(estimates, (one) => Math.max(distance(one.value) / SHADES, errors * one.standardError)) || 1;
    const cell = (row?: Measured): Html | undefined =>
      row &&
      html`<div class="shade-${row.finished < MIN_GAMES ? 0 : Math.floor(distance(row[measure]?.value) / step)}">${detailed(figureText(measure, row), row.cells.unfinished !== 0 && `${unfinishedText(row.cells)} unfinished`)}</div>`;
    const rows = down.values.map((one) => [
      one,
      ...across.values.map((other) => cell(grid.get(`${one}\n${other}`)?.[0])),
    ]);
    const corner = `${down.column.replace(/^at:/, "")} ↓ ${across.column.replace(/^at:/, "")} →`;
    return html`<div class="scroll" tabindex="0" role="region" aria-label="${title}"><p class="note">${title}</p>${table("heat", [corner, ...across.values], rows)}</div>`;
  });
  return html`<h2>By both</h2>
<figure><div class="panels">${maps}</div>
<figcaption>Shading shows how far a cell is from the shortest game, or from a fair first seat, in steps no smaller than noise.</figcaption></figure>`;
}

function list(sentences: readonly string[]): Html {
  return html`<ul>${sentences.map((sentence) => html`<li>${sentence}</li>\n`)}</ul>`;
}

/** The percentiles of each row's lengths, overlaid. */
function lengths({ measured }: Comparison): Html | null {
  const lines = measured.flatMap(({ cells, finished }) => {
    const points = PERCENTILES.map((rank): Point => [Number(cells[`p${rank}`]), rank / 100]);
    return finished > 0 ? { label: String(cells.name), points } : [];
  });
  if (lines.length === 0 || lines.length > MAX_PENS) return null;
  const description = "The percentiles of the games' lengths, a line for each config";
  return html`<h2>How long games take</h2>
<figure>${chart({ description, xTitle: "Turns", yTitle: "Share of the finished games that are over by then", lines })}</figure>`;
}
