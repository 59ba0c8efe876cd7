// The report's last sections: what was played, and how to play it again.
import { sum } from "d3-array";
import {
  backwardOf,
  COLORS,
  freshDeck,
  penaltyOf,
  picturesOf,
  type Run,
  seating,
} from "../../../candyland/rules/index.ts";
import type { Stats } from "../../../candyland/sim/index.ts";
import { counted, grouped } from "../../../text/index.ts";
import { type Content, type Html, html, listed, named } from "../../html/index.ts";
import { command } from "../page.ts";

const PENALTY = {
  hold: "A trap holds a pawn until a card of its colour is drawn",
  "lose-turn": "A trap costs the next turn",
  none: "Traps do nothing",
};
const BACKWARD = {
  allow: "A character’s card can send a pawn backward",
  stay: "A pawn stays put if the character is behind it",
  redraw: "A player draws again if the character is behind the pawn",
};

/** `covered` and `rows` are how many games `log.txt` and `games.csv` hold; `null` for a report with no files beside it. */
export function setupSection(run: Run, stats: Stats, covered: number | null, rows = covered): Html {
  const { rules, characters, traps, shortcuts, players } = run;
  const landmarks = [some(traps, "trap"), some(shortcuts, "shortcut"), some(characters, "character")];
  const cards = [copies(rules.singles, "single"), copies(rules.doubles, "double"), pictures(run)];
  const part = (games: number | null): string => {
    if (games === stats.games) return "every game";
    return games ? `only the first${games > 1 ? ` ${grouped(games)}` : ""}` : "no games";
  };
  const coverage =
    rows === covered
      ? html`<code>log.txt</code> and <code>games.csv</code> cover ${part(covered)}.`
      : html`<code>log.txt</code> covers ${part(covered)}, and <code>games.csv</code> ${part(rows)}.`;
  const folder =
    covered === null
      ? html`The commands in this report need the config, saved as <code>config.txt</code>. In its folder`
      : html`In the folder that holds this report and its <code>config.txt</code>`;
  return html`<section class="whole"><h2 id="setup">What was played</h2>
<dl class="setup">
<dt>Board</dt><dd>${run.spaces} spaces${rules.colors && " in the config’s own colours"}, with ${landmarks.some(Boolean) ? listed(landmarks) : "no traps, shortcuts or characters"}.</dd>
<dt>Deck</dt><dd>${counted(freshDeck(run).length, "card")}: ${listed(cards)}.
${rules.draw === "deck" ? "It is dealt to the end, then reshuffled." : "Each card is put back as soon as it is drawn."}</dd>
<dt>Rules</dt><dd>${rules.choose === 2 && "A player draws two cards and plays the one that goes further."}
${byGroup(traps, (trap) => PENALTY[penaltyOf(run, trap)])}
${characters.length > 0 && byGroup(seating(run), (_, index) => BACKWARD[backwardOf(run, index + 1)])}
${players.length > 1 && (rules.occupied === "share" ? "Pawns may share a space." : "A colour card skips occupied spaces.")}
${rules.finish === "last" && "The last coloured space wins too."}
${rules.finish === "exact" && "The last coloured space wins, and a colour card with too few matching spaces ahead is lost."}
${rules.ending === "round" && "Once a pawn arrives the round is played out, and all who have arrived draw lots."}
Play stops after ${counted(rules.maxTurns, "turn")}${rules.ending === "round" && ", if no pawn has arrived"}.</dd>
<dt>Seed</dt><dd><code><bdi>${run.seed}</bdi></code>, with the generator <code>${stats.generator}</code></dd>
${covered !== null && html`<dt>Files</dt><dd><code>stats.json</code> has the figures for ${stats.games === 1 ? "the game" : `all ${counted(stats.games, "game")}`}. ${coverage}</dd>`}
</dl>
<h2>Repeat this run</h2>
<p>${folder}, this plays the very same games again.</p>
${command("simulate", run.seed, "--out again")}</section>`;
}

/** The one rule that holds for all, or else each rule with the names that it holds for. */
function byGroup<Item extends { name: string }>(
  items: Iterable<Item>,
  ruleOf: (item: Item, index: number) => string,
): Html[] {
  const groups = [...Map.groupBy(items, ruleOf)];
  return groups.map(
    ([rule, some]) => html`${rule}${groups.length > 1 && html` (${listed(some.map(({ name }) => named(name)))})`}. `,
  );
}

function pictures(run: Run): Content {
  const { characters, rules } = run;
  if (rules.pictures.every((count) => count === 1)) return some(characters, "character");
  const total = sum(characters, (character) => picturesOf(run, character));
  const each = listed(characters.map((character) => html`${picturesOf(run, character)} of ${named(character.name)}`));
  return (
    total > 0 &&
    html`${counted(total, "picture")} (${rules.pictures.length === 1 ? `${rules.pictures[0]} of each character` : each})`
  );
}

function some({ length }: readonly unknown[], noun: string): string | false {
  return length > 0 && counted(length, noun);
}

function copies(counts: readonly number[], noun: string): string | false {
  const each = COLORS.map((color, index) => `${counts[index]} ${color}`).join(", ");
  return (
    sum(counts) > 0 &&
    `${counted(sum(counts), noun)} (${new Set(counts).size === 1 ? `${counts[0]} of each colour` : each})`
  );
}
