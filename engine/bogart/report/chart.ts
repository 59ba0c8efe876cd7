import { type Html, html } from "../../text/html.ts";
import { percent } from "../../text/numbers.ts";
import { isMistake, type Review } from "../review.ts";
import type { Pair } from "../rules.ts";

const GRID = [
  { y: 0, label: "100%" },
  { y: 25, label: "75%" },
  { y: 50, label: "50%" },
  { y: 75, label: "75%" },
  { y: 100, label: "100%" },
];

/** Only the curve is stretched to the page's width. Labels and dots are placed by percentage, so a phone keeps their size. */
export function chanceChart({ opening, moves }: Review, names: Pair<Html>): Html {
  const x = (version: number): string => ((100 * version) / moves.length).toFixed(2);
  const y = (chances: Pair<number>): string => (100 * chances[1]).toFixed(2);
  const chances = [opening, ...moves.map(({ winChance }) => winChance)];
  const curve = chances.map((pair, version) => `${x(version)},${y(pair)}`).join(" ");
  const half = (seat: number, top: number): Html =>
    html`<svg y="${top}%" width="100%" height="50%" viewBox="0 ${top} 100 50" preserveAspectRatio="none"><polygon class="seat${seat}" points="0,50 ${curve} 100,50"/></svg>`;
  const mistakes = moves.filter(isMistake).map(({ event, cost }) => {
    const title = `Move ${event.version}: the choice to ${event.action} cost ${percent(cost)}`;
    return html`<circle class="seat${event.seat}" cx="${x(event.version - 1)}%" cy="${y(chances[event.version - 1] ?? opening)}%" r="4.5"><title>${title}</title></circle>`;
  });
  return html`<figure>
<div class="chart">
<p>${names[0]} ahead</p>
<svg width="100%" height="240" role="img" aria-label="Each player's chance of winning, after each of the ${moves.length} moves">
${GRID.map(({ y, label }) => html`<line x2="100%" y1="${y}%" y2="${y}%"/><text x="-6" y="${y}%" dy=".35em" text-anchor="end">${label}</text>`)}
${ticks(moves.length).map((version) => html`<text x="${x(version)}%" y="100%" dy="1.3em" text-anchor="middle">${version}</text>`)}
${half(1, 0)}${half(2, 50)}
<svg width="100%" height="100%" viewBox="0 0 100 100" preserveAspectRatio="none" overflow="visible"><polyline points="${curve}"/></svg>
${mistakes}
</svg>
<p>${names[1]} ahead</p>
</div>
<figcaption>The leader's chance of winning after each move, had both played perfectly from there on.${mistakes.length > 0 && " A dot is a mistake, in its player's colour."}</figcaption>
</figure>`;
}

function ticks(moves: number): number[] {
  const step = [1, 2, 5, 10, 20, 50, 100].find((size) => moves / size < 8) ?? 200;
  return Array.from({ length: Math.floor(moves / step) + 1 }, (_, index) => index * step);
}
