// The rules of one config, for an adult to read aloud. A rule that cannot come up on its board is left out.
import { range, sort, sum } from "d3-array";
import type { Config } from "../../candyland/rules/index.ts";
import {
  backwardOf,
  COLORS,
  cardKinds,
  DEFAULT_RULES,
  makeBoard,
  seating,
  winningSpace,
} from "../../candyland/rules/index.ts";
import { counted } from "../../text/index.ts";
import { clipped, type Html, html, named, widthOf } from "../html/index.ts";
import { CASTLE, CROWN, personOf, portraitAt, rideSign, START, swatchOf, TRAP_SIGNS } from "./art.ts";
import { isNumbered, liveShortcuts } from "./board/signs.ts";
import { cardPicture } from "./pieces.ts";
import { icon, placed, svg } from "./svg.ts";

export const RULES_STYLE = `
.rules { display: flex; flex-direction: column; justify-content: space-between; gap: 2mm; font-size: 12pt; line-height: 1.3; }
.rules.full { font-size: 10pt; line-height: 1.25; }
.rules header { padding: .9em; border: .6mm solid #ff9ec4; border-radius: 6mm; background: #fff4f8; text-align: center; }
.rules h1 { margin: 0; color: #b32d55; font-size: 2.4em; line-height: 1.2; }
.rules h1.long { font-size: 1.25em; white-space: normal; overflow-wrap: anywhere; max-height: 2.4em; }
.rules h2 { margin: 0; color: #b32d55; font-size: 1.1em; }
.rules p, .rules ul { margin: 0; padding: 0; list-style: none; }
.rules h1, .gallery span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.rules header .icon { display: inline-block; width: 2.2em; margin: .4em .2em 0; vertical-align: top; }
.steps { columns: 2; column-gap: 7mm; }
.steps li { display: grid; grid-template-columns: 4em 1fr; gap: .8em; align-items: start; padding: .45em 0; break-inside: avoid; }
.rules .gallery { display: flex; flex-wrap: wrap; justify-content: center; gap: 1mm 0; margin-top: 1mm; text-align: center; }
.gallery li { flex: 1 1 10%; min-width: 0; max-width: 48mm; padding: 0 .5mm; font-size: .8em; }
.gallery .icon { display: block; width: 4.6em; max-width: 100%; margin: auto; }
.gallery span { display: block; line-height: 1.4; }
.rules footer { border-top: .4mm solid #ff9ec4; text-align: center; }
.rules footer h2 { margin-top: .5em; }
`;

/** Past this many letters, or with two rows of players, the rules need smaller type to stay on one sheet. */
const MAX_LETTERS = 950;
/** What the heading holds on one line. */
const HEADING_LETTERS = 28;

export function rulesSheet(config: Config, title: string): Html {
  const rules = rulesOf(config);
  const full = sum(rules, ({ text }) => text.length) > MAX_LETTERS || config.players.length > 10;
  const characters = sort(config.characters, ({ space }) => space).map(({ space, name }) =>
    figure(portraitAt(config, space), name),
  );
  const players = seating(config).map(({ name }, pawn) => figure(placed(personOf(pawn + 1), { x: 0, y: 2 }, 58), name));
  return html`<section class="sheet rules${full && " full"}">
<header><h1${widthOf(title) > HEADING_LETTERS && html` class="long"`}>${named(title, 90)}</h1>${COLORS.map((color) => icon(swatchOf(color)))}</header>
<ul class="steps">${rules.map(({ title, picture, text }) => html`<li>${icon(picture)}<div><h2>${title}</h2><p>${text}</p></div></li>`)}</ul>
<footer>${characters.length > 0 && html`<h2>Who lives along the road</h2><ul class="gallery">${characters}</ul>`}
<h2>Who is playing</h2><ul class="gallery">${players}</ul></footer>
</section>
`;
}

function figure(picture: Html, name: string): Html {
  return html`<li>${icon(picture)}<span dir="auto">${clipped(name, 40)}</span></li>`;
}

type Rule = Readonly<{ title: string; picture: Html; text: string }>;

const RIDE = svg`${placed(rideSign(0, "entrance"), { x: -20, y: -20 }, 60)}${placed(rideSign(0, "exit"), { x: 25, y: 24 }, 50)}`;
const PAIR = svg`${[1, 2].map((seat) => placed(personOf(seat), { x: seat * 50 - 75, y: 0 }, 54))}`;
const PILE = svg`<rect x="-38" y="-40" width="52" height="76" rx="7" fill="#8fdcf2" transform="rotate(-14)"/><rect x="-16" y="-38" width="52" height="76" rx="7" fill="#fff4dc" transform="rotate(10)"/><text x="10" y="16" font-size="44">?</text>`;
const DIAL = svg`<circle r="44" fill="#fff4dc"/><path d="M0 0V-44A44 44 0 0 1 38 22Z" fill="#8fdcf2"/><path d="M0 0V-44A44 44 0 0 0-38 22Z" fill="#ff9ec4"/><path d="M-14 14L22-22M8-22H22V-8" fill="none" stroke-width="6"/>`;

export function rulesOf(config: Config): Rule[] {
  const { rules, players } = config;
  const [board, cards] = [makeBoard(config), cardKinds(config)];
  const [winning, shortcuts] = [winningSpace(rules, board), liveShortcuts(rules, board)];
  const isDeck = rules.draw === "deck";
  const [card, draw] = isDeck ? ["card", "draw"] : ["spin", "spin"];
  const hasTrap = (kind: string): boolean => board.some(({ penalty }, space) => penalty === kind && space !== winning);
  const pictureOf = (squares?: number): Html | undefined => {
    const found = cards.find((one) => (one.type === "color" ? one.squares : undefined) === squares);
    return found && cardPicture(config, found);
  };
  const all: Rule[] = [];
  /** A rule with no picture cannot come up. */
  const add = (title: string, picture: Html | false | undefined, ...sentences: (string | false)[]): void => {
    if (picture) all.push({ title, picture, text: sentences.filter(Boolean).join(" ") });
  };

  const start =
    "Stand the pawns on Start. Pawn 1, the youngest, goes first. Take turns in the order of the pawns’ numbers.";
  const shuffle = `Shuffle the ${counted(
    sum(cards, ({ copies }) => copies),
    "card",
  )} into a pile, face down.`;
  add("Get ready", START, players.length === 1 ? "Stand your pawn on Start." : start, isDeck && shuffle);
  add(
    "On your turn",
    isDeck ? PILE : DIAL,
    rules.choose === 2
      ? `${isDeck ? "Draw two cards" : "Spin twice"}. Play the one that leaves you further along, after any shortcut, or the first if they tie.`
      : `${isDeck ? "Draw a card" : "Spin the spinner"}, and move as it shows.`,
    isDeck && "Put used cards aside. When the pile runs out, shuffle them all into a new one.",
  );
  add("One shape", pictureOf(1), "Go forward to the next space with that colour and shape.");
  add("Two shapes", pictureOf(2), "Go forward to the second space with that colour and shape.");
  add("An animal", pictureOf(), "Go straight to the space with that picture.", ...goingBack(config, draw));
  add("Meeting a friend", players.length > 1 && rules.occupied === "share" && PAIR, "Pawns may share a space.");
  add(
    "Meeting a friend",
    players.length > 1 && rules.occupied === "skip" && PAIR,
    "If a shape would land you on another pawn, hop on to the next free space with that shape.",
    `If there is none, ${rules.finish === "exact" ? "stay where you were" : "go to the castle"}.`,
    config.characters.length + shortcuts.length > 0 && "An animal or a shortcut may still bring pawns together.",
  );
  add(
    "A shortcut",
    shortcuts.length > 0 && RIDE,
    `Land on a space with a round sign, and jump to the flag with the same picture${isNumbered(shortcuts) ? " and number" : ""}.`,
    shortcuts.some(({ space, exit }) => exit < space) && "Look out: a shortcut can lead backward!",
  );
  const frees = `Only a ${card} with one or two of this space’s shape frees you, and you move by it at once.`;
  add(
    "A padlock",
    hasTrap("hold") && TRAP_SIGNS.hold,
    `Land here and you are stuck. On each turn, ${draw} as usual.`,
    frees,
  );
  add("An hourglass", hasTrap("lose-turn") && TRAP_SIGNS["lose-turn"], "Land here and you miss your next turn.");
  add("The crown", winning !== null && CROWN, "Land here, even by a shortcut, and step straight into the castle.");
  add(
    "Winning",
    CASTLE,
    `If too few spaces with your shape are left ahead, ${rules.finish === "exact" ? "stay where you are" : "go all the way to the castle"}.`,
    rules.ending === "round" && players.length > 1
      ? `When a pawn reaches the castle, play on until pawn ${players.length} has had its turn in that round. A pawn alone there wins. If there are more, hide them in a bag and pick out the winner.`
      : "The first pawn to reach the castle wins!",
    rules.maxTurns !== DEFAULT_RULES.maxTurns &&
      `If nobody is there after ${counted(rules.maxTurns, "turn")}, counting everyone’s, the game ends with no winner.`,
  );
  return all;
}

function goingBack(config: Config, draw: string): string[] {
  const does = { allow: "go back to it", stay: "stay where you are", redraw: `${draw} again instead` };
  const groups = Map.groupBy(range(1, config.players.length + 1), (seat) => does[backwardOf(config, seat)]);
  const [most, ...rest] = sort(groups, ([, seats]) => -seats.length);
  if (rest.length === 0) return [`If it is behind you, ${most?.[0]}.`];
  const exceptions = rest.map(([rule, seats]) => `Pawn${seats.length > 1 ? "s" : ""} ${seats.join(", ")}: ${rule}.`);
  return ["If it is behind you, it depends on your pawn.", ...exceptions, `Everyone else: ${most?.[0]}.`];
}
