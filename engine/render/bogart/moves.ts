// The review's account of the moves: how the game ended, where it turned, the chart of chances, and every decision.
import {
  type Advice,
  type Game,
  isMistake,
  MOVE_LIMIT,
  ofSeat,
  otherSeat,
  type Pair,
  type Reason,
  type Review,
  type ReviewedMove,
  type Seat,
  situationOf,
} from "../../bogart/index.ts";
import { counted, grouped, percent } from "../../text/index.ts";
import { axis, type Content, centreOn, type Html, html, type Point, plot, polyline } from "../html/index.ts";
import type { Ledger } from "./ledger.ts";

export function result({ players, version }: Game, winner: Seat, reason: Reason, names: Pair<Html>): Html {
  const loser = otherSeat(winner);
  const scoreOf = (seat: Seat): string =>
    `${counted(ofSeat(players, seat).chips, "chip")} to ${ofSeat(players, otherSeat(seat)).chips}`;
  const name = ofSeat(names, winner);
  return {
    chips: html`${name} won by ${scoreOf(winner)}, in ${counted(version, "move")}.`,
    "five-dice": html`${name}, with ${scoreOf(winner)}, rolled five dice without a 1 on move ${version}, which wins outright.`,
    resigned: html`${ofSeat(names, loser)} resigned on move ${version}, with ${scoreOf(loser)}.`,
    "move-limit": html`The game stopped at its limit of ${grouped(MOVE_LIMIT)} moves, and ${name} won by ${scoreOf(winner)}.`,
  }[reason];
}

export function summary({ players, moves }: Review, { luck, cost }: Ledger, winner: Seat, names: Pair<Html>): Content {
  const [one, two] = players;
  if (one.decisions + two.decisions === 0) return null;
  const lowest = moves.reduce((least, { winChance }) => Math.min(least, ofSeat(winChance, winner)), 1);
  const comeback = lowest < 0.25 && html` At one point the winner's chance was down to ${percentagePoints(lowest)}%.`;
  const choices =
    one.mistakes + two.mistakes === 0
      ? "neither player made a mistake"
      : cost[0] === cost[1]
        ? "mistakes cost both the same"
        : html`${ofSeat(names, cost[0] < cost[1] ? 1 : 2)} lost less to mistakes`;
  return html`${fortune(luck, names)}, and ${choices}.${comeback}`;
}

function fortune(luck: Pair<number>, names: Pair<Html>): Content {
  if (luck[0] === luck[1]) return "The dice treated both alike";
  const luckier = luck[0] > luck[1] ? 1 : 2;
  if (ofSeat(luck, luckier) > 0) return html`The dice favoured ${ofSeat(names, luckier)}`;
  return html`The dice were harder on ${ofSeat(names, otherSeat(luckier))}`;
}

export function turningPoints({ opening, moves }: Review, names: Pair<Html>): Html {
  // A swing is a step of the chart's line, so it counts the move's choice as well as its dice.
  const swings = moves.map((move, index) => {
    const [from, to] = [moves[index - 1]?.winChance ?? opening, move.winChance];
    return { move, from: ofSeat(from, move.event.seat), to: ofSeat(to, move.event.seat) };
  });
  const [swing] = swings.toSorted((one, other) => Math.abs(other.to - other.from) - Math.abs(one.to - one.from));
  const [blunder] = moves.filter(isMistake).toSorted((one, other) => other.cost - one.cost);
  const who = ({ event }: ReviewedMove): Html => html`on move ${event.version}, ${ofSeat(names, event.seat)}`;
  return html`<ul>
${swing && html`<li><b>Biggest swing:</b> ${who(swing.move)} ${deed(swing.move)} and saw their chance go from ${percentagePoints(swing.from)}% to ${percentagePoints(swing.to)}%.</li>`}
${blunder && html`<li><b>Costliest choice:</b> ${who(blunder)} chose to ${blunder.event.action} with ${counted(blunder.before.pot, "chip")} in the pot, which gave up ${percentagePoints(blunder.cost)} points.</li>`}
</ul>`;
}

function deed({ event, before }: ReviewedMove): Content {
  if (event.action === "roll") return html`rolled ${diceOf(event.faces)}`;
  return event.action === "hold" ? `took ${counted(before.pot, "chip")}` : "resigned";
}

/** Who was ahead after each move. A mistake is marked where it was chosen, before its dice fell. */
export function chanceChart({ opening, moves }: Review, names: Pair<Html>): Html {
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
  return html`<figure><div class="chart"><p class="side">${ofSeat(names, 1)} ahead</p>
${drawing}<p class="side">${ofSeat(names, 2)} ahead</p></div>
<figcaption>The leader's chance of winning after each move, had both played perfectly from there on.${dots.length > 0 && " A dot is a mistake, in its player's colour."}</figcaption>
</figure>`;
}

/** A chance in percentage points. One too small to show is written as `<0.1`, so that it does not look like none. */
function percentagePoints(chance: number): string {
  return chance > 0 && chance < 0.0005 ? "<0.1" : (100 * chance).toFixed(1);
}

function diceOf(faces: readonly number[]): Html[] {
  return faces.map((face) => html`<span class="die${face === 1 && " bust"}">${face}</span>`);
}

export function decisionTable({ moves }: Review, names: Pair<Html>): Html {
  const rows = moves.flatMap((move) => (move.advice ? [row(move, move.advice, names)] : []));
  if (rows.length === 0) return html`<p>The game ended before anyone had to choose between rolling and holding.</p>`;
  return html`<p class="note">Under each name are that player's chips, the opponent's, and the pot. Costs are in percentage points.
A turn's first roll is forced, so it is left out.</p>
<table class="decisions">
<thead><tr><th>Move</th><th>Player</th><th>Played</th><th>Best</th><th class="number">Cost</th></tr></thead>
<tbody>
${rows}</tbody>
</table>`;
}

function row(move: ReviewedMove, advice: Advice, names: Pair<Html>): Html {
  const { version, seat, action, faces } = move.event;
  const { chips, opponent, pot } = situationOf(move.before);
  const { roll, hold } = advice.winChance;
  const mistake = isMistake(move);
  return html`<tr class="${mistake && "mistake"}"><td>${version}</td>
<td>${ofSeat(names, seat)}<small>${chips}–${opponent}, pot ${pot}</small></td>
<td>${action}<small>${action === "roll" ? diceOf(faces) : `took ${pot}`}</small></td>
<td><span class="${!mistake && "best"}">${advice.action}${!mistake && " ✓"}</span><small><span class="odds">roll ${percent(roll)},</span> <span class="odds">hold ${percent(hold ?? 0)}</span></small></td>
<td class="number">${mistake ? percentagePoints(move.cost) : "–"}</td></tr>
`;
}
