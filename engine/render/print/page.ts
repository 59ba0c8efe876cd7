import { type Config, seating } from "../../candyland/rules/index.ts";
import { counted, plain } from "../../text/index.ts";
import { html, htmlPage } from "../html/index.ts";
import { boardSheets } from "./board/sheets.ts";
import { cardSheets, pawnSheet, spinnerSheet } from "./pieces.ts";
import { RULES_STYLE, rulesSheet } from "./rules.ts";
import { INK, SHEET } from "./svg.ts";

/** In millimetres. */
export const PAPERS = {
  a4: { label: "A4", width: 210, height: 297 },
  letter: { label: "Letter", width: 215.9, height: 279.4 },
} as const;

/** A size of paper. */
export type Paper = keyof typeof PAPERS;

/** How `printablePage` sets a game out. */
export interface PrintOptions {
  /** By default, `a4`. */
  readonly paper?: Paper;
  /** What the config is called, as in `dino-island`. It makes the title, if none is given. */
  readonly name?: string;
  /** The heading of the rules. With no `name` either, the game is called after its players. */
  readonly title?: string;
}

const STYLE = `
* { box-sizing: border-box; }
html { color: ${INK}; font-family: "Trebuchet MS", Arial, sans-serif; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { margin: 0; }
.sheet { box-sizing: content-box; width: ${SHEET.width}mm; height: ${SHEET.height}mm; margin: auto; break-inside: avoid; }
.sheet + .sheet { break-before: page; }
.sheet > svg { display: block; width: 100%; height: 100%; }
text { fill: ${INK}; stroke: none; font-weight: 700; text-anchor: middle; }
.art { stroke: ${INK}; stroke-width: 3; stroke-linecap: round; stroke-linejoin: round; }
.name text { unicode-bidi: plaintext; }
.heading { font-size: 4.2px; text-anchor: start; }
.heading tspan { font-size: 3.3px; font-weight: 400; }
.number { fill: #000; }
.step { font-size: 3.8px; font-weight: 400; }
.glue { fill: #666; font-size: 2.8px; font-weight: 400; }
.cut { fill: none; stroke: ${INK}; stroke-width: .25; stroke-dasharray: 2 1.5; }
.advice { max-width: ${SHEET.width}mm; margin: 1.5rem auto; padding: 0 1rem; line-height: 1.5; }
@media screen { body { background: #ece6ee; } .sheet { margin-bottom: 8mm; background: #fff; box-shadow: 0 1px 6px #0004; } }
@media screen and (max-width: 215mm) { .sheet { zoom: .65; } }
@media screen and (max-width: 140mm) { .sheet { zoom: .38; } }
@media print { .advice { display: none; } }
`;

/** A page that prints as a game to play: the rules, the board, the cards or a spinner, and the pawns. */
export function printablePage(config: Config, { paper = "a4", name, title }: PrintOptions = {}): string {
  if (!Object.hasOwn(PAPERS, paper))
    throw new RangeError(`The paper must be a4 or letter, not ${plain(String(paper))}.`);
  const { label, width, height } = PAPERS[paper];
  const called = plain(title?.trim() || defaultTitle(config, name));
  const sheets = [
    rulesSheet(config, called),
    ...boardSheets(config),
    ...(config.rules.draw === "replace" ? [spinnerSheet(config)] : cardSheets(config)),
    pawnSheet(config),
  ];
  const [top, side] = [(height - SHEET.height) / 2, (width - SHEET.width) / 2];
  // The margins are rounded down, so that a browser's own rounding cannot spill a sheet onto a second page.
  const paperStyle = `@page { size: ${label}; margin: ${Math.floor(top - 0.5)}mm ${Math.floor(side - 0.5)}mm; }
@media screen { .sheet { padding: ${top.toFixed(1)}mm ${side.toFixed(1)}mm; } }`;
  const body = html`
<p class="advice">Print these ${counted(sheets.length, "sheet")} on ${label} paper, on one side, at 100% and with no headers or footers. You will need scissors and glue${config.rules.draw === "replace" && ", and a pencil and a paper clip for the spinner"}.</p>
${sheets}`;
  return htmlPage(`${called}: a game to print`, STYLE + RULES_STYLE + paperStyle, body);
}

function defaultTitle(config: Config, name = ""): string {
  const words = name.replace(/[-_\s]+/g, " ").trim();
  if (words) return words.replace(/^./u, (letter) => letter.toUpperCase());
  return `${new Intl.ListFormat("en-GB").format(seating(config).map((player) => player.name))}’s race`;
}
