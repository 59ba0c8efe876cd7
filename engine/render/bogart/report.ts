import {
  bySeat,
  type Game,
  type GameRecord,
  ofSeat,
  otherSeat,
  type Pair,
  type PlayerReview,
  reviewOf,
  SEATS,
  type Seat,
  shownName,
} from "../../bogart/index.ts";
import { counted, decimal, percent, signed } from "../../text/index.ts";
import { CHART_STYLE, type Content, clipped, type Html, html, reportPage } from "../html/index.ts";
import { type Ledger, ledgerOf } from "./ledger.ts";
import { chanceChart, decisionTable, result, summary, turningPoints } from "./moves.ts";

/**
 * A finished game's `report.html`: one page that loads nothing. Throws a `RangeError` for an unfinished game.
 * @example
 * writeFileSync("report.html", reportOf(recordOf(match, events)));
 */
export function reportOf(record: GameRecord): string {
  const { winner, reason, players } = record.game;
  if (winner === null || reason === null) throw new RangeError("Only a finished game has a report.");
  const loser = otherSeat(winner);
  const review = reviewOf(record);
  const ledger = ledgerOf(review, winner);
  const names = bySeat((seat) => {
    const player = ofSeat(players, seat);
    // The style gives a bot a badge, which no name can imitate.
    return html`<span class="name seat${seat}${player.bot && " bot"}">${shownName(player, (name) => clipped(name, 28))}</span>`;
  });
  const body = html`<p class="kicker">Bogart · game review</p>
<h1>${ofSeat(names, winner)} beat ${ofSeat(names, loser)}</h1>
<p class="lead">${result(record.game, winner, reason, names)} ${summary(review, ledger, winner, names)}</p>
<h2>Chance of winning, move by move</h2>
${chanceChart(review, names)}
${turningPoints(review, names)}
<h2>Luck and skill</h2>
<div class="cards">${SEATS.map((seat) => card(seat, ofSeat(names, seat), ofSeat(review.players, seat), ledger))}</div>
<p class="note">Both are in percentage points of the chance of winning. Luck is what a player's dice gave over average rolls.
Skill is what their choices gave up against best play, whatever the dice then did, so 0 is perfect.</p>
${breakdown(ledger, winner, reason === "resigned", names)}
<h2>Every decision</h2>
${decisionTable(review, names)}
<h2>Check the dice</h2>
${verification(record.game)}`;
  return reportPage(
    `Bogart: ${shownName(ofSeat(players, winner))} beat ${shownName(ofSeat(players, loser))}`,
    STYLE,
    body,
  );
}

function card(seat: Seat, name: Html, { rolls, decisions, mistakes }: PlayerReview, { luck, cost }: Ledger): Html {
  return html`<section class="card seat${seat}"><h3>${name}</h3><dl>
<div><dt>Luck</dt><dd><strong>${signedPoints(ofSeat(luck, seat))}</strong><span class="note">over ${counted(rolls, "roll")}</span></dd></div>
<div><dt>Skill</dt><dd><strong>${signedPoints(-ofSeat(cost, seat))}</strong><span class="note">${counted(mistakes, "mistake")} in ${counted(decisions, "choice")}</span></dd></div>
</dl></section>`;
}

/** The table of luck and mistakes that takes the winner's chance from its opening value to 100%. */
function breakdown(
  { opening, luck, cost, conceded }: Ledger,
  winner: Seat,
  resigned: boolean,
  names: Pair<Html>,
): Html {
  const loser = otherSeat(winner);
  const [name, rival] = [ofSeat(names, winner), ofSeat(names, loser)];
  const line = (label: Content, figure: string): Html =>
    html`<tr><td>${label}</td><td class="number">${figure}</td></tr>`;
  return html`<table>
<thead><tr><th>How ${name} got to 100%</th><th class="number">Points</th></tr></thead>
<tbody>
${line(`Going ${opening > 500 ? "first" : "second"}`, decimal(opening / 10))}
${line("Own dice", signedPoints(ofSeat(luck, winner)))}
${line(html`${rival}’s dice`, signedPoints(-ofSeat(luck, loser)))}
${line("Own mistakes", signedPoints(-ofSeat(cost, winner)))}
${line(html`${rival}’s mistakes`, signedPoints(ofSeat(cost, loser)))}
${resigned && line(html`${rival}’s resignation`, signedPoints(conceded))}
</tbody>
<tfoot class="total">${line("Won", percent(1))}</tfoot>
</table>`;
}

function verification({ id, commitment, seed, history }: Game): Html {
  const facts = {
    Game: id,
    "Commitment, shown from the start": commitment,
    "Seed, shown at the end": seed,
    "Hash of all the moves": history,
  };
  return html`<p>Every die follows from the seed and the moves, and the seed was fixed before the first roll.
To check that, run <code>parlor verify game.json</code> on this game's record, and compare the commitment with the one you saw.</p>
<dl class="proof">${Object.entries(facts).map(([label, value]) => html`<dt>${label}</dt><dd><code>${value}</code></dd>`)}</dl>`;
}

function signedPoints(tenths: number): string {
  return signed(tenths / 10);
}

const STYLE = `${CHART_STYLE}
.seat1 { color: var(--accent); } .seat2 { color: var(--second); }
.chart .side { margin: 0 0 .3rem 3.25rem; color: var(--ink); }
.chart .half { overflow: hidden; fill: currentColor; opacity: .28; }
.chart .swing { fill: none; stroke: var(--ink); stroke-width: 1.75; stroke-linejoin: round; }
.chart .dot { fill: currentColor; stroke: var(--paper); stroke-width: 1.5; }
.name { font-weight: 600; overflow-wrap: anywhere; unicode-bidi: isolate; }
.bot::before { content: "BOT"; margin-right: .35em; padding: .1em .4em; border-radius: .3em; background: var(--ink);
  color: var(--paper); font: 700 max(.45em, .65rem) system-ui, sans-serif; letter-spacing: .05em; vertical-align: middle; }
h1 .name { font-weight: inherit; }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr)); gap: 1rem; }
.card { padding: 1rem 1.2rem; border-top: 4px solid; border-radius: .5rem; background: var(--card); break-inside: avoid; }
.card h3 { margin: 0 0 .5rem; }
.card dl { display: grid; grid-template-columns: 2fr 3fr; gap: 1rem; margin: 0; color: var(--ink); }
.card dt { font-size: .8rem; font-weight: 700; letter-spacing: .05em; text-transform: uppercase; color: var(--muted); }
.card dd { margin: 0; line-height: 1.2; }
.card strong { display: block; font-size: 1.7rem; line-height: 1.3; font-variant-numeric: tabular-nums; }
.total { font-weight: 700; }
.decisions td { vertical-align: top; }
.decisions small { display: block; color: var(--muted); }
.decisions .name { display: block; max-width: min(16rem, 21vw); overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.decisions .odds { white-space: nowrap; margin-right: .2em; }
.mistake { background: var(--card); }
.mistake .number:last-child { font-weight: 700; }
.best { color: var(--good); }
.die { display: inline-block; width: 1.3em; margin-right: 2px; border: 1px solid var(--muted); border-radius: .3em;
  color: var(--ink); font-weight: 600; line-height: 1.2; text-align: center; }
.bust { background: var(--ink); color: var(--paper); }
.proof dt { margin-top: .5rem; color: var(--muted); font-size: .8rem; }
.proof dd { margin: 0; }
`;
