// Only the plot stretches with the page. Labels are placed by percentage around it, and so keep their size on a phone,
// where one viewBox for the whole chart would shrink them. There are no style attributes, which a strict policy forbids.

import { extent, max, range } from "d3-array";
import { grouped } from "../../text/index.ts";
import { type Content, type Html, html } from "./html.ts";

export type Point = readonly [x: number, y: number];

interface Series {
  readonly label: string;
  /** By rising x. */
  readonly points: readonly Point[];
}

interface Chart extends Pick<Plot, "description"> {
  readonly xTitle: string;
  readonly yTitle: string;
  /** A share, the default, shows 0.25 as 25%. */
  readonly yUnit?: "share" | "count";
  /** Each is `width` wide, and centred on its point. */
  readonly bars?: Series & { readonly width: number };
  readonly lines: readonly Series[];
}

export interface Axis {
  readonly ticks: readonly number[];
  /** How far along the axis a value lies, from 0 to 100. */
  at(value: number): number;
}

interface Plot {
  /** What the chart shows, for those who cannot see it. */
  readonly description: string;
  readonly x: Axis;
  readonly y: Axis;
  readonly yLabel: (tick: number) => string;
  /** Drawn in a square of 100 by 100, which is stretched to fill the plot. */
  readonly shapes: Content;
  /** Placed by percentage, so that they keep their shape. */
  readonly marks?: Content;
}

/** So many lines each get a pen of their own. */
export const MAX_PENS = 12;
const COLORS = 6;
/** As a share of its bin, which leaves a gap between neighbours. */
const BAR_WIDTH = 0.94;
const DASHES = ["none", "7 4", "2 4", "11 4 2 4"];

export const CHART_STYLE = `
.chart { --line-0: #1c6a8f; --line-1: #c2410c; --line-2: #26733a; --line-3: #7c3fb0; --line-4: #b32d55;
  --line-5: #7a6200; --bars: #eb9db2; font-size: .8rem; }
@media screen and (prefers-color-scheme: dark) {
  .chart { --line-0: #74c0e3; --line-1: #fba66b; --line-2: #7fd095; --line-3: #c6a0f0; --line-4: #f58aa9;
    --line-5: #e0cc66; --bars: #a04a64; }
}
.chart p { margin: 0; color: var(--muted); }
.chart .x-title { text-align: center; }
.chart .plot { width: calc(100% - 4.75rem); height: clamp(12rem, 40vw, 17rem); margin: 1rem 0 1.7rem 3.25rem; }
.chart svg { overflow: visible; }
.chart text { fill: var(--muted); }
.chart .grid { stroke: var(--line); }
.chart .axis { stroke: var(--muted); }
.chart path { vector-effect: non-scaling-stroke; }
.chart .bars { fill: var(--bars); }
.chart .series { fill: none; stroke-width: 2.25; stroke-linejoin: round; }
${range(COLORS)
  .map((index) => `.chart .line-${index} { stroke: var(--line-${index}); }`)
  .join("\n")}
.chart ul { display: flex; flex-wrap: wrap; gap: .2rem 1.25rem; margin: .6rem 0 0; padding: 0; font-size: .875rem; }
.chart li { display: flex; gap: .5rem; align-items: center; overflow-wrap: anywhere; }
.chart li svg { flex: none; }
`;

/** Lines, over bars if there are any, with axes and a key. Every point is drawn, so bin long series first. */
export function chart({ description, xTitle, yTitle, yUnit = "share", bars, lines }: Chart): Html {
  const half = (bars?.width ?? 0) / 2;
  const points = [bars, ...lines].flatMap((series) => series?.points ?? []);
  const [left = 1, right = 1] = extent(points, ([along]) => along);
  const x = axis(left - half, right + half, 1);
  const y = axis(0, 1.05 * (max(points, ([, value]) => value) || 0.001), yUnit === "count" ? 1 : 0);
  const columns = bars?.points.map(([centre, value]) => {
    const [from, to] = [centre - BAR_WIDTH * half, centre + BAR_WIDTH * half];
    return `M${placeOn(x, y, [from, value])}H${x.at(to)}V100H${x.at(from)}Z`;
  });
  const shapes = html`${columns && html`<path class="bars" d="${columns}"/>`}
${lines.map(({ points }, index) => html`<path ${pen(index, "series")} d="${polyline(x, y, points)}"/>`)}`;
  const yLabel = (tick: number): string => (yUnit === "count" ? tickLabel(tick) : `${rounded(100 * tick)}%`);
  return html`<div class="chart"><p>${yTitle}</p>
${plot({ description, x, y, yLabel, shapes })}<p class="x-title">${xTitle}</p>
<ul>${bars && keyEntry(html`<rect class="bars" width="30" height="12" rx="2"/>`, bars.label)}
${lines.map(({ label }, index) => keyEntry(html`<path ${pen(index, "series")} d="M0 6H30"/>`, label))}</ul></div>`;
}

/** The grid, the axes and their labels, which every chart shares. */
export function plot({ description, x, y, yLabel, shapes, marks }: Plot): Html {
  return html`<svg class="plot" role="img" aria-label="${description}">
${y.ticks.map((tick) => {
  const level = `${rounded(100 - y.at(tick))}%`;
  return html`<line class="grid" x2="100%" y1="${level}" y2="${level}"/>
<text x="-8" y="${level}" dy=".35em" text-anchor="end">${yLabel(tick)}</text>`;
})}
<svg viewBox="0 0 100 100" preserveAspectRatio="none">
${shapes}
<path class="axis" d="M0 100H100"/></svg>
${x.ticks.map((tick) => {
  const along = `${x.at(tick)}%`;
  return html`<line class="axis" x1="${along}" x2="${along}" y1="100%" y2="102%"/>
<text x="${along}" y="100%" dy="1.6em" text-anchor="middle">${tickLabel(tick)}</text>`;
})}
${marks}</svg>`;
}

/** From `low` to `high`, with a handful of ticks at round numbers no closer than `finest`. */
export function axis(low: number, high: number, finest = 0): Axis {
  const [from, to] = low < high ? [low, high] : [low - 1, low + 1];
  const step = Math.max(roundStep((to - from) / 6), finest);
  // The ticks are tidied, since three tenths is not quite 0.3.
  const ticks = range(Math.ceil(from / step), Math.floor(to / step) + 1).map((count) =>
    Number((count * step).toPrecision(12)),
  );
  return { ticks, at: (value) => rounded((100 * (value - from)) / (to - from)) };
}

/** The first of 1, 2, 5, 10, 20… (or of their tenths) that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** A point as the two numbers of a path. SVG measures down from the top. */
export function placeOn(x: Axis, y: Axis, [atX, atY]: Point): string {
  return `${x.at(atX)} ${rounded(100 - y.at(atY))}`;
}

/** The attributes that put a circle on a point, as one of a plot's marks. */
export function centreOn(x: Axis, y: Axis, [atX, atY]: Point): Html {
  return html`cx="${x.at(atX)}%" cy="${rounded(100 - y.at(atY))}%"`;
}

/** Path data through the points. A lone point becomes a dash, since a line needs two ends. */
export function polyline(x: Axis, y: Axis, points: readonly Point[]): string {
  const places = points.map((point, index) => `${index === 0 ? "M" : "L"}${placeOn(x, y, point)}`);
  return places.join("") + (points.length === 1 ? "m-2 0h4" : "");
}

/** The attributes that give a line its colour and its dash, or a dot its colour and its shape. */
export function pen(index: number, kind: "series" | "dots" | "errors"): Html {
  const dash = kind === "series" && html` stroke-dasharray="${DASHES[index % DASHES.length]}"`;
  const shape = kind === "dots" && html` stroke-linecap="${index < COLORS ? "round" : "square"}"`;
  return html`class="${kind} line-${index % COLORS}"${dash}${shape}`;
}

export function keyEntry(swatch: Content, label: string): Html {
  return html`<li><svg width="30" height="12" aria-hidden="true">${swatch}</svg><bdi>${label}</bdi></li>`;
}

function tickLabel(tick: number): string {
  return tick >= 10_000 && tick % 1000 === 0 ? `${grouped(tick / 1000)}k` : grouped(tick);
}

function rounded(value: number): number {
  return Number(value.toFixed(2));
}
