// The report's first sections: the answer in brief, how long a game lasts, and who wins.
import { sum } from "d3-array";
import {
  lotsText,
  type Replayed,
  type Solution,
  seatWithEdge,
  type Unsolvable,
} from "../../../candyland/analysis/index.ts";
import { houseRules } from "../../../candyland/config/index.ts";
import type { Run } from "../../../candyland/rules/index.ts";
import { lengthReaching, PERCENTILES, type Stats } from "../../../candyland/sim/index.ts";
import { counted, decimal, grouped, percent, plain } from "../../../text/index.ts";
import { axis, type Content, detailed, type Html, html, listed, named, table } from "../../html/index.ts";
import { binsFor, lengthChart, lengthStep } from "../bins.ts";
import { decimalsFor, portion } from "../page.ts";

/** Fewer games than this say little about a board, and their mean's interval cannot be trusted. */
const ENOUGH_GAMES = 30;

export function headline(run: Run, { games, unfinished, turns }: Stats): string {
  const limit = counted(run.rules.maxTurns, "turn");
  if (turns.mean === null) return `${games === 1 ? "The game did not finish" : "No game finished"} within ${limit}`;
  if (2 * unfinished > games) return `Most games did not finish within ${limit}`;
  const length = counted(Math.round(turns.mean), "turn");
  if (games === 1) return `The game took ${length}`;
  if (turns.sd === 0 && unfinished === 0) return `Every game took ${length}`;
  return `A game ${unfinished > 0 ? "that finishes " : ""}takes about ${length}`;
}

export function answerSection(run: Run, stats: Stats, name: string | undefined, landmark: Content): Html {
  const finished = stats.games - stats.unfinished;
  const rules = houseRules(run.rules).map(
    ([key, value]) => html`<code>${key}${key !== "colors" && ` ${value}`}</code>`,
  );
  return html`<p class="kicker">Candyland report${name && html` <span>on <bdi>${plain(name)}</bdi></span>`}</p>
<h1>${headline(run, stats)}</h1>
<p class="lead">${counted(stats.games, "game")} ${stats.games === 1 ? "was" : "were"} played by
${counted(run.players.length, "player")} on a board of ${run.spaces} spaces. ${lengthSentence(stats)} ${seatVerdict(run, stats)} ${landmark}</p>
${stats.unfinished > 0 && unfinishedCaution(run, stats)}
${finished > 0 && finished < ENOUGH_GAMES && html`<p class="caution">With only ${counted(finished, "finished game")}, these figures say little about the board. Run more trials to judge it.</p>`}
${Boolean(stats.turns.sd) && glance(stats, finished)}
<p class="note">A turn is one player’s go, and a round is a turn each.
${rules.length > 0 && html`<a href="#setup">House rules</a> apply: ${listed(rules)}.`}</p>`;
}

function lengthSentence({ games, unfinished, turns }: Stats): string {
  const { 5: low, 95: high } = turns.percentiles;
  if (low === null || high === null || !turns.sd) return "";
  const range = low === high ? counted(low, "turn") : `between ${grouped(low)} and ${counted(high, "turn")}`;
  // With so few games, those two percentiles are the shortest and the longest.
  const share = games - unfinished < 20 ? "All" : "Nine in ten";
  return `${share} ${unfinished > 0 ? "of those that finished " : ""}took ${range}.`;
}

function unfinishedCaution(run: Run, { games, unfinished }: Stats): Html {
  const effect =
    unfinished === games
      ? "There are no lengths or winners to report, but the board below shows how far the pawns got."
      : "Lengths and wins cover only the finished games, so they make the game look shorter than it is.";
  return html`<p class="caution"><strong>${counted(unfinished, "game")} (${portion(unfinished / games)}) had no winner</strong> when
<code>max-turns</code> stopped play at turn ${grouped(run.rules.maxTurns)}. ${effect}</p>`;
}

function glance({ turns, rounds, unfinished }: Stats, finished: number): Html {
  const mean = turns.mean ?? 0;
  const margin = (turns.ci95?.[1] ?? mean) - mean;
  const decimals = decimalsFor(margin);
  const interval = finished >= ENOUGH_GAMES && `, ±${decimal(Math.max(margin, 1e-4), decimals)} at 95% confidence`;
  return html`<dl class="glance">
<div><dt>Average</dt><dd><b>${decimal(mean, decimals)}</b> turns${interval}</dd></div>
<div><dt>Median</dt><dd><b>${grouped(turns.percentiles[50] ?? 0)}</b> turns; half the ${unfinished > 0 && "finished "}games are over by then</dd></div>
<div><dt>Spread</dt><dd><b>${decimal(turns.sd ?? 0)}</b> turns, as a standard deviation</dd></div>
<div><dt>Rounds</dt><dd><b>${decimal(rounds.mean ?? 0)}</b> on average</dd></div></dl>`;
}

const MODEL = "Exact model, cards put back";
/** The rarest long games would squeeze all the rest into a corner. */
const SHOWN = 0.999;
/** In turns. On a shorter axis, a single bar would fill the whole chart. */
const MIN_AXIS = 6;

export function lengthsSection(run: Run, stats: Stats, exact: Solution | Unsolvable): Html {
  const finished = stats.games - stats.unfinished;
  const model = "beyond" in exact || exact.turns.mean === null ? null : exact;
  const { histogram, shortest } = stats.turns;
  const last = lengthReaching(histogram, SHOWN * finished) ?? 0;
  const from = Math.min(shortest?.turns ?? last, model?.turns.shortest ?? last);
  const to = Math.max(last, Math.min(model?.turns.percentiles[99] ?? last, 4 * last), MIN_AXIS);
  const bins = binsFor(from, to, finished, lengthStep(run));
  const end = bins.first + bins.count * bins.width - 1;
  const hidden = sum(histogram, ([turns, games]) => (turns > end ? games : 0));
  const played = `This run, ${run.rules.draw === "deck" ? "real deck" : "cards put back"}`;
  const curve = model ? [[MODEL, model.turns.distribution] as const] : [];

  const columns = [{ turns: stats.turns, unfinished: stats.unfinished / stats.games }, ...(model ? [model] : [])];
  const rows = [["Average", ...columns.map(({ turns }) => decimal(turns.mean ?? 0, 2))]];
  const unfinished = columns.map((column) => column.unfinished);
  if (unfinished.some(Boolean)) rows.push(["Unfinished, and left out", ...unfinished.map(portion)]);
  for (const rank of stats.turns.sd ? PERCENTILES : [])
    rows.push([`${rank}% are over by`, ...columns.map(({ turns }) => grouped(turns.percentiles[rank] ?? 0))]);
  return html`<h2>How long a game lasts</h2>
<figure>${lengthChart(bins, stats.unfinished > 0, [[played, histogram], ...curve])}
<figcaption>${hidden > 0 && `Off the chart: ${counted(hidden, "game")} of more than ${counted(end, "turn")}.`}
${modelNote(run, exact)}</figcaption></figure>
${table("lengths", [stats.unfinished > 0 ? "Finished games, in turns" : "Length in turns", played, ...(model ? [MODEL] : [])], rows)}`;
}

function modelNote(run: Run, exact: Solution | Unsolvable): string {
  if ("beyond" in exact) return `There is no exact curve. ${exact.beyond}`;
  if (exact.turns.mean === null) return "There is no exact curve: with cards put back, no game would finish.";
  if (run.rules.draw === "replace")
    return "The curve is calculated for the same rules that were played, so the bars differ from it only by chance.";
  return (
    "The curve is calculated for a different game, in which each card is put back as soon as it is drawn. " +
    "These games were dealt from a real deck, so the bars need not match it, however many are played."
  );
}

/** One sentence on whether the order of play matters. */
export function seatVerdict({ rules }: Run, { players, games, unfinished }: Stats): Content {
  if (players.length === 1 || games === unfinished) return null;
  const only = games - unfinished === 1 && players.find(({ wins }) => wins === 1);
  if (only) return html`${named(only.name)} won, from seat ${only.seat}.`;
  const best = seatWithEdge(players);
  if (!best) return "No seat won more often than luck could explain.";
  const [share, even] = [best.share ?? 0, 1 / players.length];
  const decimals = decimalsFor(100 * (share - even));
  // Where the seats have different rules, an edge need not come from the order of play.
  const place = best.seat === 1 && rules.backward.length === 1 ? "Going first" : `Playing from seat ${best.seat}`;
  return html`${place}${rules.backward.length > 1 && ", with its rule for going backward,"} is an advantage: ${named(best.name)} won
${percent(share, decimals)} of the ${unfinished > 0 && "finished "}games, where an even share is ${percent(even, decimals)}.`;
}

export function seatsSection({ players }: Stats, exact: Solution | Unsolvable, sample: Replayed): Html {
  const even = 1 / players.length;
  const intervals = players.map(({ ci95 }) => ci95 ?? ([0, 1] as const));
  const scale = axis(Math.min(even, ...intervals.flat()), Math.max(even, ...intervals.flat()));
  const at = (share: number): string => `${scale.at(share)}%`;
  const decimals = decimalsFor(50 * Math.max(...intervals.map(([low, high]) => high - low)));
  const rows = players.map(({ name, seat, age, wins, share, ci95 }) => {
    const [low, high] = ci95 ?? [0, 1];
    const side = low > even ? "is above" : high < even ? "is below" : "includes";
    return [
      detailed(named(name), `seat ${seat}, age ${age}`),
      grouped(wins),
      detailed(percent(share ?? 0, decimals), `${decimal(100 * low, decimals)}–${percent(high, decimals)}`),
      html`<svg role="img" aria-label="The interval ${side} an even share"><line class="even" x1="${at(even)}" x2="${at(even)}" y1="-20%" y2="120%"/>
<line x1="${at(low)}" x2="${at(high)}" y1="50%" y2="50%"/><circle cx="${at(share ?? 0)}" cy="50%" r="5"/></svg>`,
    ];
  });
  const shares =
    "beyond" in exact ? [] : exact.players.flatMap(({ share }) => (share === null ? [] : percent(share, 2)));
  return html`<h2>Who wins</h2>${sample.byLots > 0 && html`<p>${lotsText(sample)}</p>`}
${table("seats", ["Player", "Wins", "Share", `Against an even ${portion(even)}`], rows)}
<p class="note">The youngest plays first, in seat 1. A dot is a seat’s share of the wins, its bar the 95% interval, and the
dashed line an even share. Even in a fair game about one bar in twenty misses that line, so this report speaks of an
advantage only on stronger evidence.
${shares.length > 0 && `In the exact model, with cards put back, the first seat wins ${shares[0]} and the last ${shares.at(-1)}.`}</p>`;
}
