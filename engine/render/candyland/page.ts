// What Candyland's reports share: their style, and their ways of giving figures and commands.
import { boundedPercent, shellWord } from "../../text/index.ts";
import { CHART_STYLE, type Content, type Html, html, reportPage } from "../html/index.ts";
import { BOARD_STYLE } from "./board-drawing.ts";

const STYLE = `
a { color: var(--second); }
.kicker span { font-size: .95rem; letter-spacing: 0; text-transform: none; overflow-wrap: anywhere; }
h3 { margin: .75rem 0 0; font-size: 1.05rem; }
figcaption { margin-top: .6rem; }
pre span { display: inline-block; }
.caution { padding: .6rem 1rem; border-left: 4px solid var(--accent); border-radius: .25rem; background: var(--card); }
.glance { display: grid; grid-template-columns: repeat(4, 1fr); gap: .6rem; margin: 1.5rem 0 .75rem; }
.glance div { padding: .75rem .9rem; border-radius: .6rem; background: var(--card); }
.glance dt { font-size: .875rem; font-weight: 600; }
.glance dd { margin: 0; color: var(--muted); font-size: .8rem; line-height: 1.35; }
.glance b { display: block; color: var(--accent); font-size: clamp(1.3rem, 4vw, 1.75rem); }
.figures { margin: 1rem 0; line-height: 1.3; }
.figures tbody th { font-weight: 400; overflow-wrap: anywhere; }
.figures small { display: block; color: var(--muted); font-size: .8em; }
.lengths, .whole, article { break-inside: avoid; }
.lengths tbody th, .seats small { white-space: nowrap; }
.seats tr > :last-child { width: 36%; padding-left: 1.25rem; text-align: center; }
.seats svg { width: 100%; height: 2.2rem; overflow: visible; fill: var(--accent); }
.seats line { stroke: var(--accent); stroke-width: 2.5; stroke-linecap: round; }
.seats .even { stroke: var(--muted); stroke-width: 1; stroke-dasharray: 3 4; }
.landmarks { table-layout: fixed; }
.landmarks thead th:first-child { width: 30%; color: var(--ink); font-size: 1rem; }
.landmarks thead th:nth-child(4) { width: 29%; }
.shapes { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin: .5rem 0; padding: 0; color: var(--ink); }
.shapes li { display: flex; gap: .35rem; align-items: center; }
summary { color: var(--second); font-size: .875rem; cursor: pointer; }
.spaces { columns: 6.5rem; padding: 0; font-size: .875rem; }
.spaces li { margin-left: 2.75rem; }
.spaces ::marker { color: var(--muted); content: counter(list-item) ": "; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr)); column-gap: 2rem; }
.pair article { display: grid; grid-row: span 4; grid-template: subgrid / minmax(0, 1fr); }
article p { margin: .3rem 0 .75rem; }
article .chart .plot { height: 10rem; }
.setup { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: .5rem 1.25rem; }
.setup dt { font-weight: 600; }
.setup dd { margin: 0; }
@media (max-width: 38rem) { .glance { grid-template-columns: 1fr 1fr; } }
@media (max-width: 30rem) {
  .seats tr > :last-child { width: 26%; padding-left: .75rem; }
  .seats small { white-space: normal; }
}
@media (max-width: 24rem) {
  .seats, .seats thead th, .landmarks thead th { font-size: .75rem; }
  .landmarks thead th:first-child { font-size: .85rem; }
  .seats small { font-size: .9em; }
  .seats tr > *, .landmarks tr > * { padding-inline: .2rem; }
  .setup { grid-template-columns: minmax(0, 1fr); gap: .15rem; }
}
@media print { details { display: none; } html { font-size: 87.5%; } }
`;

export function candylandPage(title: string, body: Content): string {
  return reportPage(title, CHART_STYLE + BOARD_STYLE + STYLE, body);
}

/** Enough decimals, from one to four, to show the first digit of a margin. */
export function decimalsFor(margin: number): number {
  return margin > 0 ? Math.min(Math.max(Math.ceil(-Math.log10(margin)), 1), 4) : 1;
}

/** A percentage that is never rounded to none or all. */
export function portion(share: number): string {
  return boundedPercent(share).replace(".0%", "%");
}

/** A command to be typed in the report's folder. It wraps only between its parts. */
export function command(name: string, seed: string, flags: string): Html {
  return html`<pre><span>parlor ${name} config.txt</span> <span>--seed ${shellWord(seed)}</span> <span>${flags}</span></pre>`;
}
