import {
  changeNotes,
  evidenceText,
  goalRows,
  movesOf,
  outcomeText,
  type Tuning,
} from "../../candyland/analysis/index.ts";
import { printConfig } from "../../candyland/config/index.ts";
import { counted, percent, plain, signed } from "../../text/index.ts";
import { detailed, html, named, table } from "../html/index.ts";
import { beforeAndAfter } from "./bins.ts";
import { boardDrawing } from "./board-drawing.ts";
import { candylandPage } from "./page.ts";

const KINDS = { character: "character", trap: "trap", entrance: "shortcut’s entrance", exit: "shortcut’s exit" };

/** The board and its games' lengths before and after a tuning, and what moved. `name` is the config's. */
export function tuningPage(tuning: Tuning, name: string): string {
  const { met, before, after } = tuning;
  const goals = goalRows(tuning).map((row) => [
    detailed(row.label, row.goal),
    row.before,
    detailed(row.after, row.verdict),
  ]);
  const lengths = beforeAndAfter({ label: "After", stats: after.stats }, { label: "Before", stats: before.stats });
  const seats = after.stats.players.map(({ name, seat, share }, pawn) => [
    detailed(named(name), `seat ${seat}`),
    ...[before.stats.players[pawn]?.share, share].map((one) => (typeof one === "number" ? percent(one, 2) : "-")),
  ]);
  const moves = movesOf(tuning).map((move) => {
    return [detailed(named(move.name), KINDS[move.kind]), move.before, move.after, signed(move.after - move.scaled, 0)];
  });
  return candylandPage(
    `${plain(name)}, tuned`,
    html`<p class="kicker">Parlor · <span>${named(name, 80)}</span></p>
<h1>${met ? "The tuned board" : "The nearest board"}</h1>
<p class="${met ? "lead" : "caution"}">${outcomeText(tuning)}</p>
<p>${changeNotes(tuning).join(" ")}</p>
${table("goals", ["Goal", "Before", "After"], goals)}
<p class="note">${evidenceText(tuning)}</p>
${lengths && html`<h2>How long a game lasts</h2><figure>${lengths}</figure>`}
${seats.length > 1 && html`<h2>Who wins</h2>${table("shares", ["Player", "Before", "After"], seats)}`}
<div class="whole"><h2>After: ${counted(after.config.spaces, "space")}</h2>${boardDrawing(after.config)}</div>
<div class="whole"><h2>Before: ${counted(before.config.spaces, "space")}</h2>${boardDrawing(before.config)}</div>
${moves.length > 0 && html`<h2>What moved</h2>${table("moves", ["Landmark", "Was on", "Is on", "From its proportional place"], moves)}`}
<h2>The config</h2>
<pre>${printConfig(after.config)}</pre>`,
  );
}
