import { type Html, html } from "../../../text/html.ts";
import { counted, grouped } from "../../../text/numbers.ts";
import { COLORS, type Rules, type Run } from "../../config.ts";
import { freshDeck } from "../../deck.ts";
import type { Stats } from "../../stats.ts";
import { command, listed } from "../wording.ts";

const PENALTY: Record<Rules["penalty"], string> = {
  hold: "A trap holds a pawn until a card of its colour is drawn.",
  "lose-turn": "A trap costs the next turn.",
  none: "Traps do nothing.",
};
const BACKWARD: Record<Rules["backward"], string> = {
  allow: "A character’s card can send a pawn backward.",
  stay: "A pawn stays put if the character is behind it.",
  redraw: "A player draws again if the character is behind the pawn.",
};
const OCCUPIED: Record<Rules["occupied"], string> = {
  share: "Pawns may share a space.",
  skip: "A colour card skips occupied spaces.",
};
const DRAW: Record<Rules["draw"], string> = {
  deck: "It is dealt to the end, then reshuffled.",
  replace: "Each card is put back as soon as it is drawn.",
};

export function setupSection(run: Run, stats: Stats, covered: number): Html {
  const { rules, characters, traps, shortcuts } = run;
  const landmarks = [...some(traps, "trap"), ...some(shortcuts, "shortcut"), ...some(characters, "character")];
  const cards = [
    ...copies(rules.singles, "single"),
    ...copies(rules.doubles, "double"),
    ...some(characters, "character"),
  ];
  const play = [
    rules.choose === 2 && "A player draws two cards and plays the one that goes further.",
    traps.length > 0 && PENALTY[rules.penalty],
    characters.length > 0 && BACKWARD[rules.backward],
    run.players.length > 1 && OCCUPIED[rules.occupied],
    `Play stops after ${counted(rules.maxTurns, "turn")}.`,
  ];
  const part =
    covered === stats.games
      ? "every game"
      : covered === 0
        ? "no games"
        : `only the first${covered > 1 ? ` ${grouped(covered)}` : ""}`;
  return html`<section class="whole"><h2 id="setup">What was played</h2>
<dl class="setup">
<dt>Board</dt><dd>${run.spaces} spaces${rules.colors && " in the config’s own colours"}, with ${landmarks.length > 0 ? listed(landmarks) : "no traps, shortcuts or characters"}.</dd>
<dt>Deck</dt><dd>${counted(freshDeck(run).length, "card")}: ${listed(cards)}. ${DRAW[rules.draw]}</dd>
<dt>Rules</dt><dd>${play.filter(Boolean).join(" ")}</dd>
<dt>Seed</dt><dd><code><bdi>${run.seed}</bdi></code>, with the generator <code>${stats.generator}</code></dd>
<dt>Files</dt><dd><code>stats.json</code> has the figures for ${stats.games === 1 ? "the game" : `all ${counted(stats.games, "game")}`}.
<code>log.txt</code> and <code>games.csv</code> cover ${part}.</dd>
</dl>
<h2>Repeat this run</h2>
<p>In the folder that holds this report and its <code>config.txt</code>, this plays the very same games again.</p>
${command("simulate", run.seed, "--out again")}</section>`;
}

function some(items: readonly unknown[], noun: string): string[] {
  return items.length > 0 ? [counted(items.length, noun)] : [];
}

function copies(counts: readonly number[], noun: string): string[] {
  const total = counts.reduce((sum, count) => sum + count);
  const each =
    new Set(counts).size === 1
      ? `${counts[0]} of each colour`
      : COLORS.map((color, index) => `${counts[index]} ${color}`).join(", ");
  return total > 0 ? [`${counted(total, noun)} (${each})`] : [];
}
