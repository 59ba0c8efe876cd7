// A finished game's review: how it ended, where it turned, luck and skill, and every decision.
import { points } from "../../bogart/arena/index.ts";
import type { Advice, GameRecord, Review, ReviewedMove, Seat } from "../../bogart/index.ts";
import { isMistake, MOVE_LIMIT, ofSeat, otherSeat, reviewOf, shownName, situationOf } from "../../bogart/index.ts";
import { counted, decimal, grouped, percent, signed } from "../../text/index.ts";
import type { Content, Html, Point } from "../html/index.ts";
import { axis, CHART_STYLE, centreOn, clipped, html, plot, polyline, reportPage } from "../html/index.ts";

type Name = (seat: Seat) => Html;

/** One player's part in the result, in whole tenths of a percentage point. */
interface Side {
  readonly seat: Seat;
  readonly name: Html;
  readonly luck: number;
  readonly cost: number;
}

/**
 * A finished game's `report.html`: one page that loads nothing. Throws a `RangeError` for an unfinished game.
 * @example
 * writeFileSync("report.html", reportOf(recordOf(match, events)));
 */
export function reportOf(record: GameRecord): string {
  const { id, winner, reason, players, version, commitment, seed, history } = record.game;
  if (winner === null || reason === null) throw new RangeError("Only a finished game has a report.");
  const review = reviewOf(record);
  const name: Name = (seat) => {
    const player = ofSeat(players, seat);
    // The style gives a bot a badge, which no name can imitate.
    return html`<span class="name seat${seat}${player.bot && " bot"}">${player.bot ? clipped(player.bot, 28) : shownName(player, (whole) => clipped(whole, 28))}</span>`;
  };
  const { won, lost, opening, conceded } = ledgerOf(review, winner, name);
  const score = (seat: Seat): string =>
    `${counted(ofSeat(players, seat).chips, "chip")} to ${ofSeat(players, otherSeat(seat)).chips}`;
  const result = {
    chips: html`${won.name} won by ${score(winner)}, in ${counted(version, "move")}.`,
    "five-dice": html`${won.name}, with ${score(winner)}, rolled five dice without a 1 on move ${version}, which wins outright.`,
    resigned: html`${lost.name} resigned on move ${version}, with ${score(lost.seat)}.`,
    "move-limit": html`The game stopped at its limit of ${grouped(MOVE_LIMIT)} moves, and ${won.name} won by ${score(winner)}.`,
  };
  const line = (label: Content, figure: string): Html =>
    html`<tr><td>${label}</td><td class="number">${figure}</td></tr>`;
  const body = html`<p class="kicker">Bogart · game review</p>
<h1>${won.name} beat ${lost.name}</h1>
<p class="lead">${result[reason]} ${summary(review, won, lost)}</p>
<h2>Chance of winning, move by move</h2>
${chanceChart(review, name)}
${turningPoints(review, name)}
<h2>Luck and skill</h2>
<div class="cards">${(winner === 1 ? [won, lost] : [lost, won]).map((side) => card(side, review))}</div>
<p class="note">Both are in percentage points of the chance of winning. Luck is what a player's dice gave over average rolls.
Skill is what their choices gave up against best play, whatever the dice then did, so 0 is perfect.</p>
<table>
<thead><tr><th>How ${won.name} got to 100%</th><th class="number">Points</th></tr></thead>
<tbody>
${line(`Going ${opening > 500 ? "first" : "second"}`, decimal(opening / 10))}
${line("Own dice", signedPoints(won.luck))}
${line(html`${lost.name}’s dice`, signedPoints(-lost.luck))}
${line("Own mistakes", signedPoints(-won.cost))}
${line(html`${lost.name}’s mistakes`, signedPoints(lost.cost))}
${reason === "resigned" && line(html`${lost.name}’s resignation`, signedPoints(conceded))}
</tbody>
<tfoot class="total">${line("Won", percent(1))}</tfoot>
</table>
<h2>Every decision</h2>
${decisionTable(review, name)}
<h2>Check the dice</h2>
<p>Every die follows from the seed and the moves, and the seed was fixed before the first roll.
To check that, run <code>parlor verify game.json</code> on this game's record, and compare the commitment with the one you saw.</p>
<dl class="proof"><dt>Game</dt><dd><code>${id}</code></dd>
<dt>Commitment, shown from the start</dt><dd><code>${commitment}</code></dd>
<dt>Seed, shown at the end</dt><dd><code>${seed}</code></dd>
<dt>Hash of all the moves</dt><dd><code>${history}</code></dd></dl>`;
  const title = `Bogart: ${shownName(ofSeat(players, winner))} beat ${shownName(ofSeat(players, lost.seat))}`;
  return reportPage(title, STYLE, body);
}

/** Every part of a report takes its figures from here, so that they agree with each other and add up as printed. */
function ledgerOf(
  review: Review,
  winner: Seat,
  name: Name,
): { won: Side; lost: Side; opening: number; conceded: number } {
  const loser = otherSeat(winner);
  const [own, rival] = [ofSeat(review.players, winner), ofSeat(review.players, loser)];
  // The report also states these two as plain chances, so the rounding is made up among the others.
  const [opening, conceded] = [Math.round(1000 * ofSeat(review.opening, winner)), Math.round(1000 * rival.conceded)];
  const parts = [own.luck, -rival.luck, -own.cost, rival.cost].map((chance) => 1000 * chance);
  const [ownDice = 0, rivalDice = 0, ownChoices = 0, rivalChoices = 0] = roundToSum(parts, 1000 - opening - conceded);
  const won = { seat: winner, name: name(winner), luck: ownDice, cost: -ownChoices };
  return { won, lost: { seat: loser, name: name(loser), luck: -rivalDice, cost: rivalChoices }, opening, conceded };
}

/** Rounds each value down, then rounds up those with the largest remainders until they add up to `total`. */
function roundToSum(values: readonly number[], total: number): number[] {
  const remainders = values.map((value, index) => ({ index, remainder: value - Math.floor(value) }));
  const missing = values.reduce((left, value) => left - Math.floor(value), total);
  const raised = remainders.toSorted((one, other) => other.remainder - one.remainder).slice(0, missing);
  return values.map((value, at) => Math.floor(value) + (raised.some(({ index }) => index === at) ? 1 : 0));
}

function summary({ moves }: Review, won: Side, lost: Side): Content {
  if (!moves.some(({ advice }) => advice)) return null;
  const [luckier, other] = won.luck > lost.luck ? [won, lost] : [lost, won];
  const favour = luckier.luck > 0 ? html`favoured ${luckier.name}` : html`were harder on ${other.name}`;
  const skill =
    won.cost === lost.cost
      ? "mistakes cost both the same"
      : html`${(won.cost < lost.cost ? won : lost).name} lost less to mistakes`;
  const lowest = Math.min(...moves.map(({ winChance }) => ofSeat(winChance, won.seat)));
  const comeback = lowest < 0.25 && html` At one point the winner's chance was down to ${points(lowest, 1)}%.`;
  return html`The dice ${won.luck === lost.luck ? "treated both alike" : favour}, and ${moves.some(isMistake) ? skill : "neither player made a mistake"}.${comeback}`;
}

function turningPoints({ opening, moves }: Review, name: Name): Html {
  // A swing is a step of the chart's line, so it counts the move's choice as well as its dice.
  const swings = moves.map((move, index) => {
    const [from, to] = [moves[index - 1]?.winChance ?? opening, move.winChance];
    return { move, from: ofSeat(from, move.event.seat), to: ofSeat(to, move.event.seat) };
  });
  const [swing] = swings.toSorted((one, other) => Math.abs(other.to - other.from) - Math.abs(one.to - one.from));
  const [blunder] = moves.filter(isMistake).toSorted((one, other) => other.cost - one.cost);
  const who = ({ event }: ReviewedMove): Html => html`on move ${event.version}, ${name(event.seat)}`;
  return html`<ul>
${swing && html`<li><b>Biggest swing:</b> ${who(swing.move)} ${deed(swing.move)} and saw their chance go from ${points(swing.from, 1)}% to ${points(swing.to, 1)}%.</li>`}
${blunder && html`<li><b>Costliest choice:</b> ${who(blunder)} chose to ${blunder.event.action} with ${counted(blunder.before.pot, "chip")} in the pot, which gave up ${points(blunder.cost, 1)} points.</li>`}
</ul>`;
}

function deed({ event, before }: ReviewedMove): Content {
  if (event.action === "roll") return html`rolled ${diceOf(event.faces)}`;
  return event.action === "hold" ? `took ${counted(before.pot, "chip")}` : "resigned";
}

/** Who was ahead after each move. A mistake is marked where it was chosen, before its dice fell. */
function chanceChart({ opening, moves }: Review, name: Name): Html {
  const pointAfter = (version: number): Point => [version, ofSeat(moves[version - 1]?.winChance ?? opening, 1)];
  const [x, y] = [axis(0, moves.length, 1), { ...axis(0, 1), ticks: [0, 0.25, 0.5, 0.75, 1] }];
  const line = polyline(x, y, [pointAfter(0), ...moves.map((_, index) => pointAfter(index + 1))]);
  // Each half draws the whole area, and its own viewport cuts off the other seat's part.
  const half = (seat: Seat, top: number): Html =>
    html`<svg class="half seat${seat}" y="${top}" height="50" viewBox="0 ${top} 100 50"><path d="${line}V50H0Z"/></svg>`;
  const dots = moves.filter(isMistake).map(({ event: { seat, version, action }, cost }) => {
    const title = `Move ${version}: the choice to ${action} cost ${percent(cost)}`;
    return html`<circle class="dot seat${seat}" ${centreOn(x, y, pointAfter(version - 1))} r="4.5"><title>${title}</title></circle>`;
  });
  const drawing = plot({
    description: `Each player's chance of winning, after each of the ${moves.length} moves`,
    x,
    y,
    yLabel: (share) => percent(Math.max(share, 1 - share), 0),
    shapes: html`${half(1, 0)}${half(2, 50)}<path class="swing" d="${line}"/>`,
    marks: dots,
  });
  return html`<figure><div class="chart"><p class="side">${name(1)} ahead</p>
${drawing}<p class="side">${name(2)} ahead</p></div>
<figcaption>The leader's chance of winning after each move, had both played perfectly from there on.${dots.length > 0 && " A dot is a mistake, in its player's colour."}</figcaption>
</figure>`;
}

function card({ seat, name, luck, cost }: Side, { players }: Review): Html {
  const { rolls, decisions, mistakes } = ofSeat(players, seat);
  return html`<section class="card seat${seat}"><h3>${name}</h3><dl>
<div><dt>Luck</dt><dd><strong>${signedPoints(luck)}</strong><span class="note">over ${counted(rolls, "roll")}</span></dd></div>
<div><dt>Skill</dt><dd><strong>${signedPoints(-cost)}</strong><span class="note">${counted(mistakes, "mistake")} in ${counted(decisions, "choice")}</span></dd></div>
</dl></section>`;
}

function decisionTable({ moves }: Review, name: Name): Html {
  const rows = moves.flatMap((move) => (move.advice ? [row(move, move.advice, name)] : []));
  if (rows.length === 0) return html`<p>The game ended before anyone had to choose between rolling and holding.</p>`;
  return html`<p class="note">Under each name are that player's chips, the opponent's, and the pot. Costs are in percentage points.
A turn's first roll is forced, so it is left out.</p>
<table class="decisions">
<thead><tr><th>Move</th><th>Player</th><th>Played</th><th>Best</th><th class="number">Cost</th></tr></thead>
<tbody>
${rows}</tbody>
</table>`;
}

function row(move: ReviewedMove, advice: Advice, name: Name): Html {
  const { version, seat, action, faces } = move.event;
  const { chips, opponent, pot } = situationOf(move.before);
  const { roll, hold } = advice.winChance;
  const mistake = isMistake(move);
  return html`<tr class="${mistake && "mistake"}"><td>${version}</td>
<td>${name(seat)}<small>${chips}–${opponent}, pot ${pot}</small></td>
<td>${action}<small>${action === "roll" ? diceOf(faces) : `took ${pot}`}</small></td>
<td><span class="${!mistake && "best"}">${advice.action}${!mistake && " ✓"}</span><small><span class="odds">roll ${percent(roll)},</span> <span class="odds">hold ${percent(hold ?? 0)}</span></small></td>
<td class="number">${mistake ? points(move.cost, 1) : "–"}</td></tr>
`;
}

const signedPoints = (tenths: number): string => signed(tenths / 10);
const diceOf = (faces: readonly number[]): Html[] =>
  faces.map((face) => html`<span class="die${face === 1 && " bust"}">${face}</span>`);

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
