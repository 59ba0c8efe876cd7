import type { Arena, Entrant, Policy, Standing } from "../../bogart/arena/index.ts";
import { COSTS, FIGURES, MAX_BOTS_WITH_DECIMALS, points, standingsOf } from "../../bogart/arena/index.ts";
import { counted, percent } from "../../text/index.ts";
import { clipped, type Html, html, named, reportPage, table } from "../html/index.ts";
import { pictureParts, pictures } from "./policy-picture.ts";

const STYLE = `
main { max-width: 60rem; }
a { color: inherit; text-underline-offset: .15em; }
h3 { margin: 2.2rem 0 .2rem; padding-top: 1rem; border-top: 1px solid var(--line); font-size: 1.2rem; break-after: avoid; }
h3, tbody th { overflow-wrap: anywhere; }
.rank { display: inline-block; min-width: 1.6em; color: var(--muted); font-weight: 400; }
.figures td, .figures thead th:not(:first-child) { text-align: right; }
.heat { width: auto; border-collapse: separate; border-spacing: 1px; font-size: .875rem; }
.heat th, .heat td { border: 0; white-space: nowrap; }
.heat td, .heat thead th { min-width: 3.2em; text-align: center; }
.heat tr > :first-child { position: sticky; left: 0; padding-left: 0; background: var(--paper); text-align: left; }
.crowded { font-size: .75rem; }
.crowded th, .crowded td { padding: .2rem .15rem; }
.crowded td, .crowded thead th { min-width: 2em; }
.ahead { background: color-mix(in srgb, var(--second) var(--heat), var(--paper)); }
.behind { background: color-mix(in srgb, var(--accent) var(--heat), var(--paper)); }
.pictures { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr)); gap: 0 2rem; }
.pictures figure { margin: .5rem 0; }
.pictures figcaption { font-weight: 600; }
.label { fill: var(--muted); font-size: 4.2px; text-anchor: middle; }
.holds { fill: var(--line); background: var(--line); }
.rolls { fill: var(--second); background: var(--second); }
.overrolls { fill: #d9730d; background: #d9730d; }
.overholds { fill: var(--ink); background: var(--ink); }
.holds, .rolls, .overrolls, .overholds { shape-rendering: crispEdges; }
.key { display: inline-block; width: .8em; height: .8em; margin-right: .3em; }
.mistakes { font-size: .9rem; }
.mistakes td:first-child { width: 4.5em; font-weight: 600; vertical-align: top; }
summary { padding: .4rem .5rem; color: var(--muted); font-size: .875rem; cursor: pointer; }
`;

const HABITS_SHOWN = 3;

/** The arena's `report.html`: one page that loads nothing. `entrants` are those that `arena` was made from. */
export function arenaReport(arena: Arena, entrants: readonly Entrant[]): string {
  const standings = standingsOf(arena);
  const body = html`<p class="kicker">Bogart · arena</p>
<h1>${headline(standings, arena.failed.length)}</h1>
<p class="lead">No dice were thrown. Each bot was asked what it does in every situation, and every chance here is computed from its answers, with a coin picking who starts.</p>
${standings.length > 0 && standingsTable(standings)}
${standings.length > 1 && heatMap(standings)}
${arena.failed.length > 0 && html`<h2>Not rated</h2>${arena.failed.map(({ name, problem }) => html`<p><b>${named(name, 100)}</b></p><pre>${problem}</pre>`)}`}
${standings.length > 0 && guide()}
${standings.map((bot) => profile(bot, (entrants[bot.index] as Entrant).policy))}`;
  return reportPage(`Bogart arena: ${counted(standings.length, "bot")}`, STYLE, body);
}

function headline(standings: readonly Standing[], failures: number): Html {
  const [first, ...level] = standings.filter(({ rank }) => rank === 1);
  if (!first) return html`No bot could be rated`;
  if (standings.length === 1)
    return html`${named(first.name)} is ${points(first.exploitability, 2)} points from perfect play`;
  const field = `${standings.length} ${failures > 0 ? "rated bots" : "bots"}`;
  if (level.length > 0) return html`${level.length + 1} of ${field} share first place`;
  return html`${named(first.name)} is first of ${field}`;
}

function standingsTable(standings: readonly Standing[]): Html {
  const rows = standings.map(({ rank, name, index, score, againstOptimal, exploitability }) => [
    html`<span class="rank">${rank}</span> <a href="#bot-${index}">${named(name)}</a>`,
    score === null ? "–" : percent(score, 2),
    percent(againstOptimal, 2),
    points(exploitability, 2),
  ]);
  return html`<h2>Standings</h2>
${table("standings", ["Bot", "Score", "Against optimal", "Exploit\u00adability"], rows)}
<p class="note">${FIGURES}</p>`;
}

function heatMap(standings: readonly Standing[]): Html {
  const crowded = standings.length > MAX_BOTS_WITH_DECIMALS;
  const rows = standings.map(({ name, chances }, row) => {
    const cells = chances.map((chance, column) => {
      if (column === row) return html`<td>–</td>`;
      // The root sets close pairings apart, and the cap keeps the figures readable.
      const heat = Math.round(50 * Math.min(1, Math.sqrt(Math.abs(chance - 0.5) / 0.3)));
      const title = `${clipped(name, 40)} beats ${clipped(standings[column]?.name ?? "", 40)}: ${percent(chance, 4)}`;
      return html`<td class="${chance < 0.5 ? "behind" : "ahead"}" style="--heat:${heat}%" title="${title}">${(100 * chance).toFixed(crowded ? 0 : 1)}</td>`;
    });
    return html`<tr><th scope="row"><span class="rank">${row + 1}</span> ${named(name, 16)}</th>${cells}</tr>\n`;
  });
  return html`<h2>Head to head</h2>
<div class="scroll" tabindex="0" role="region" aria-label="Head to head"><table class="heat${crowded && " crowded"}">
<thead><tr><th scope="col">Beats, in %</th>${standings.map((_, column) => html`<th scope="col">${column + 1}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div>
<p class="note">The chance that the row beats the column: blue when it is the favourite, and red when it is not.</p>`;
}

function guide(): Html {
  const key = (kind: string): Html => html`<span class="key ${kind}"></span>`;
  return html`<h2>Bot by bot</h2>${pictureParts()}
<p class="note">Each small map has the pot across it and the bot's own chips up it, and each row of maps is for one score of the opponent's.
The bot ${key("holds")}holds or ${key("rolls")}rolls as optimal does, ${key("overrolls")}rolls where optimal holds, or ${key("overholds")}holds where optimal rolls. A paler colour is a smaller chance of rolling. Below the maps are its ${COSTS}.</p>`;
}

function profile(bot: Standing, policy: Policy): Html {
  const rows = bot.advice.map((it) => html`<tr><td>${it.cost}</td><td><b>${it.habit}</b><br>${it.example}</td></tr>\n`);
  const list = (some: readonly Html[], heading: string): Html =>
    html`<table class="mistakes"><thead><tr><th scope="col">Cost</th><th scope="col">${heading}</th></tr></thead><tbody>${some}</tbody></table>`;
  const rest = rows.slice(HABITS_SHOWN);
  return html`<h3 id="bot-${bot.index}"><span class="rank">${bot.rank}</span> ${named(bot.name, 100)}</h3>
<p>${bot.verdict} ${rows.length === 0 && bot.praise}</p>
${pictures(policy)}
${rows.length > 0 && list(rows.slice(0, HABITS_SHOWN), "Costliest habits")}
${rest.length > 0 && html`<details><summary>${rest.length} more</summary>${list(rest, "Further habits")}</details>`}\n`;
}
