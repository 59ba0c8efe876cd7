// The report's sections on the board: where pawns land, and what each landmark does.
import { range, sort } from "d3-array";
import type { NoRemovals, Removals, Replayed, Traffic } from "../../../candyland/analysis/index.ts";
import { type Landmark, makeBoard, type Run, winningSpace } from "../../../candyland/rules/index.ts";
import { counted, decimal, grouped, signed } from "../../../text/index.ts";
import { type Content, detailed, type Html, html, listed, named, table } from "../../html/index.ts";
import { boardDrawing, tileIcon } from "../board-drawing.ts";
import { decimalsFor, portion } from "../page.ts";

export function landingsSection(run: Run, sample: Replayed): Html {
  const heat = sample.spaces.map(({ landings }) => landings);
  const rate = (space: number): string => perGame(heat[space] ?? 0, sample);
  const busiest = sort(
    range(run.spaces - 1).filter((space) => heat[space]),
    (space) => -(heat[space] ?? 0),
  ).slice(0, 3);
  const shapes = [
    run.traps.length > 0 && html`<li>${tileIcon("trap")} Trap</li>`,
    run.shortcuts.length > 0 && html`<li>${tileIcon("shortcut")} Shortcut</li>`,
    run.characters.length > 0 && html`<li>${tileIcon("character")} Character</li>`,
    run.spaces > 2 && html`<li>A letter is the space’s colour</li>`,
  ];
  return html`<section class="whole"><h2>Where pawns land</h2>
<p>The bar above a space shows how often pawns land there; the tallest stands for ${perGame(Math.max(...heat), sample)} landings a game.
${busiest.length > 0 && html`Short of the castle, they landed most on ${listed(busiest.map((space) => `space ${space} (${rate(space)})`))}.`}</p>
<figure>${boardDrawing(run, { heat })}
<figcaption>${shapes.some(Boolean) && html`<ul class="shapes">${shapes}</ul>`}${sampleNote(run, sample)}
${run.shortcuts.length > 0 && "Taking a shortcut counts at both its ends."}</figcaption></figure></section>
<details><summary>Landings a game on each space</summary>
<ol class="spaces">${range(1, run.spaces).map((space) => html`<li>${rate(space)}</li>`)}</ol></details>`;
}

function perGame(count: number, { games }: Replayed): string {
  const rate = count / games;
  if (rate > 0 && rate < 0.005) return "<0.01";
  return decimal(rate, rate > 0 && rate < 100 && games > 1 ? 2 : 0);
}

export function sampleNote({ trials }: Run, { games, cutShort }: Replayed): string {
  const cut = cutShort ? ` Game ${grouped(games)} was too long to follow to its end, so the counts are low.` : "";
  const first = games === 1 ? "first" : `first ${grouped(games)}`;
  if (games < trials) return `Counted in a sample: the ${first} of the ${counted(trials, "game")}.${cut}`;
  return `Counted in ${trials === 1 ? "the one game" : `all ${counted(trials, "game")}`}.${cut}`;
}

const NOTHING = "–";
const NO_REMOVALS: Record<NoRemovals["kind"], string> = {
  unfinished: "Too many games go unfinished to try the board without each landmark in turn.",
  long: "These games run too long to try the board without each landmark in turn.",
  crowded: "This board has too many landmarks, for its rules, to try it without each in turn.",
};
/** More landmarks than this that matter alike are not listed. */
const MAX_NAMED = 3;

/** One sentence on the landmark whose removal changes a game's length most, and any that the sample cannot tell from it. */
export function mostImportant(removals: Removals | NoRemovals): Content {
  if (removals.kind !== "tried" || removals.changes.size === 0) return null;
  const names = (landmarks: readonly Landmark[]): Content => {
    const shown = landmarks.slice(0, MAX_NAMED).map(({ name }) => named(name));
    return listed(landmarks.length > MAX_NAMED ? [...shown, counted(landmarks.length - MAX_NAMED, "other")] : shown);
  };
  const vital = [...removals.changes].flatMap(([landmark, change]) => (change ? [] : [landmark]));
  if (vital.length > 0) {
    return html`${names(vital)} ${vital.length > 1 ? "matter most: without any one" : "matters most: without it"}, some games are far longer or never end.`;
  }
  const measured = [...removals.changes].flatMap(([landmark, change]) => (change ? { landmark, ...change } : []));
  const clear = measured.filter(({ turns, margin }) => Math.abs(turns) > margin);
  const [top, ...rest] = sort(clear, ({ turns }) => -Math.abs(turns));
  if (!top) return "No landmark clearly changes how long a game takes.";
  const size = Math.abs(top.turns);
  const close = rest.filter(({ turns, margin }) => size - Math.abs(turns) <= Math.hypot(margin, top.margin));
  return html`${names([top.landmark])} is the landmark that matters most: without it, a game is about
${decimal(size, decimalsFor(top.margin))} turns ${top.turns > 0 ? "longer" : "shorter"}.
${close.length > 0 && html`${names(close.map(({ landmark }) => landmark))} may matter as much.`}`;
}

export function landmarksSection(run: Run, sample: Replayed, experiment: Removals | NoRemovals): Content {
  const removals = experiment.kind === "tried" && experiment;
  const winning = winningSpace(run.rules, makeBoard(run));
  const castle = run.spaces - 1;
  if (run.traps.length + run.shortcuts.length + run.characters.length === 0) return null;

  function kindTable<Item extends Landmark>(
    headings: readonly string[],
    items: readonly Item[],
    describe: (traffic: Traffic, item: Item) => Content,
  ): Content {
    const rows = sort(items, ({ space }) => space).map((item) => {
      const traffic = sample.spaces[item.space] as Traffic;
      const idle = (item.space === castle || item.space === winning) && !run.characters.includes(item);
      return [
        detailed(named(item.name), `space ${item.space}`),
        idle ? NOTHING : perGame(item.space === castle ? traffic.byCharacter : traffic.landings, sample),
        idle ? `no effect on ${item.space === castle ? "the castle" : "a winning space"}` : describe(traffic, item),
        ...(removals ? [changeWithout(item, removals)] : []),
      ];
    });
    return rows.length > 0 && table("landmarks", removals ? [...headings, "Without it, a game is"] : headings, rows);
  }

  return html`<h2>What each landmark does</h2>
${kindTable(["Trap", "Visits a game", "Turns lost a visit"], run.traps, ({ landings, turnsLost }) =>
  landings === 0 ? NOTHING : decimal(turnsLost / landings),
)}
${kindTable(["Shortcut", "Trips a game", "Spaces a trip"], run.shortcuts, (_, { space, exit }) =>
  detailed(signed(exit - space, 0), `to ${exit === castle ? "the castle" : exit}`),
)}
${kindTable(["Character", "Moves a game", "Spaces a move"], run.characters, characterEffect)}
<p class="note">${sampleNote(run, sample)} ${experiment.kind === "tried" ? removalNote(run, experiment) : NO_REMOVALS[experiment.kind]}</p>`;
}

function characterEffect({ byCharacter, gain, setbacks }: Traffic): Content {
  if (byCharacter === 0) return NOTHING;
  return detailed(signed(gain / byCharacter, 0), setbacks > 0 && `${portion(setbacks / byCharacter)} go back`);
}

function changeWithout(landmark: Landmark, { changes, patience }: Removals): Html {
  const change = changes.get(landmark);
  if (!change) return detailed(html`<b>at times far longer</b>`, `past ${counted(patience, "turn")}`);
  const { turns, margin } = change;
  const decimals = decimalsFor(margin);
  if (turns === 0 && margin === 0) return html`no different`;
  const verdict = Math.abs(turns) <= margin ? "not clearly changed" : html`<b>${turns > 0 ? "longer" : "shorter"}</b>`;
  return detailed(verdict, `${signed(turns, decimals)} ± ${decimal(margin, decimals)} turns`);
}

function removalNote({ characters, rules }: Run, { games, patience, leftOut }: Removals): Html {
  const limit = counted(patience, "turn");
  return html`The last column is a separate experiment: a sample of ${grouped(games)} games with the landmark, and as many
with it alone removed. Its margin is three standard errors.
${rules.maxTurns < patience && `Its games go on past max-turns, for up to ${limit}.`}
${leftOut > 0 && `It leaves out ${counted(leftOut, "game")} with no winner after ${limit}.`}
${characters.length > 0 && "A removed character’s cards leave the deck, and its space takes the colour before it."}`;
}
