// What the game is played with: the cards or a spinner, and the pawns.
import { range, sort, sum } from "d3-array";
import { type Card, type Config, cardKinds, freshDeck, seating } from "../../candyland/rules/index.ts";
import { type Html, widthOf } from "../html/index.ts";
import { PAINTS, PINK, personOf, portraitAt, shapeOf, swatchOf } from "./art.ts";
import { sampled } from "./board/road.ts";
import { cuttingLine, drawnSheet, INK, LETTER, nameIn, type Point, placed, SHEET, svg, through } from "./svg.ts";

const PIECES_TOP = SHEET.heading + 3;
const CARDS_PER_SHEET = 20;
/** A pawn's height, and the strip that it stands on by its width, which fits the smallest space. */
const [SIDE, FLOOR] = [38, 16];
const NAME_SIZE = { min: 1.9, max: 2.8 };
/** `across` is how many fit in a row. */
const PIECES = {
  card: { width: 37.5, height: 61, across: 5 },
  pawn: { width: 18.5, height: 2 * (SIDE + FLOOR), across: 10 },
};

/** Lays out faces, each drawn around its own centre, in rows. They touch, so that one cut serves two. */
function layPieces(kind: keyof typeof PIECES, faces: readonly Html[]): Html {
  const { width, height, across } = PIECES[kind];
  const at = (column: number, row: number, dx = 0, dy = 0): Point => ({
    x: (SHEET.width - across * width) / 2 + 1 + column * width + dx,
    y: PIECES_TOP + row * height + dy,
  });
  const laid = faces.map((face, index) => {
    const { x, y } = at((index % across) + 0.5, Math.floor(index / across) + 0.5);
    return svg`<g class="${kind}" transform="translate(${x} ${y})">${face}</g>`;
  });
  // The cuts go round the faces, and leave no blank piece.
  const rowsIn = (column: number): number => Math.ceil((faces.length - Math.max(column - 1, 0)) / across);
  const columnsIn = (row: number): number => Math.min(faces.length - Math.max(row - 1, 0) * across, across);
  const down = range(columnsIn(0) + 1).map((column) =>
    cuttingLine(at(column, 0, 0, -3), at(column, rowsIn(column), 0, 2)),
  );
  const along = range(rowsIn(0) + 1).map((row) => cuttingLine(at(0, row, -3), at(columnsIn(row), row, 2)));
  return svg`${laid}${down}${along}`;
}

/** The whole deck, in its unshuffled order. */
export function cardSheets(config: Config): Html[] {
  const faces = cardKinds(config).map((card) => cardFace(config, card));
  const deck = Array.from(freshDeck(config), (kind) => faces[kind] as Html);
  return range(0, deck.length, CARDS_PER_SHEET).map((first, sheet, { length }) => {
    const cards = layPieces("card", deck.slice(first, first + CARDS_PER_SHEET));
    const title = length === 1 ? "The cards" : `Cards ${sheet + 1} of ${length}`;
    return drawnSheet(title, "Cut on the dashes. Thick paper hides the faces best.", cards);
  });
}

/** What a card shows, as one square picture for the spinner and the rules. */
export function cardPicture(config: Config, card: Card): Html {
  if (card.type === "character") return portraitAt(config, card.space);
  if (card.squares === 1) return placed(swatchOf(card.color), { x: 0, y: 0 }, 72);
  return svg`${[-26, 26].map((x) => placed(swatchOf(card.color), { x, y: 0 }, 52))}`;
}

function cardFace(config: Config, card: Card): Html {
  const frame = (stroke: string): Html =>
    svg`<rect x="-16.25" y="-28" width="32.5" height="56" rx="4" fill="none" stroke="${stroke}" stroke-width=".9"/>`;
  if (card.type === "character") {
    return svg`${frame("#ff9ec4")}${placed(portraitAt(config, card.space), { x: 0, y: -8 }, 30)}${nameIn(card.name, { x: 0, y: 17, width: 30, height: 16 }, 4)}`;
  }
  const swatches = (card.squares === 1 ? [0] : [-12.8, 12.8]).map((y) => placed(swatchOf(card.color), { x: 0, y }, 24));
  return svg`${frame(PAINTS[card.color].fill)}${swatches}`;
}

const STEPS = {
  "1. Cut on the dashes.": svg`<path d="M-12-48H12V48H-12Z" fill="#fff4dc" stroke-dasharray="5 6"/><path d="M-12 0H12M-12-34H12M-12 34H12" stroke-width="1.5"/>`,
  "2. Fold back on the three lines.": svg`<path d="M-14-40L10-46L46 22L22 28Z" fill="#fff4dc"/><path d="M-26 44L-46 28L-14-40L22 28L4 44" fill="none"/>`,
  "3. Glue one end on the other.": svg`<path d="M-12-40L16-46L38 34L10 42Z" fill="#fff4dc"/><path d="M-12-40L10 42H-34Z" fill="#ddd"/><path d="M-31 37H7"/>`,
};

export function pawnSheet(config: Config): Html {
  const pawns = seating(config).map(({ name }, index) => strip(index + 1, name));
  const y = PIECES_TOP + Math.ceil(pawns.length / PIECES.pawn.across) * PIECES.pawn.height + 15;
  const steps = Object.entries(STEPS).map(([words, picture], index) => {
    const x = SHEET.width / 2 + (index - 1) * 63;
    return svg`${placed(picture, { x, y }, 18)}<text class="step" x="${x}" y="${y + 15}">${words}</text>`;
  });
  return drawnSheet("The pawns", "Thick paper stands best.", [layPieces("pawn", pawns), steps]);
}

/** A pawn is a strip that folds into a tent, with its two ends glued together as a floor. */
function strip(seat: number, name: string): Html {
  const { width } = PIECES.pawn;
  const label = { x: 0, y: SIDE - 3.6, width: width - 1.5, height: 5 };
  // A long name is set smaller before it is cut.
  const size = Math.min(Math.max(label.width / (LETTER * (widthOf(name) + 0.1)), NAME_SIZE.min), NAME_SIZE.max);
  const half = svg`${placed(personOf(seat), { x: 0, y: 16.5 }, 17)}${nameIn(name, label, size)}
<rect x="${-width / 2}" y="${SIDE}" width="${width}" height="${FLOOR}" fill="#eee"/>`;
  const folds = [-SIDE, 0, SIDE].map((y) => svg`M${-width / 2} ${y}h${width}`);
  return svg`${half}<g transform="rotate(180)">${half}</g><text class="glue" y="${SIDE + FLOOR / 2 + 1}">glue</text><path d="${folds}" stroke="${INK}" stroke-width=".25"/>`;
}

/** The radius of the spinner's dial, that of the ring of pictures round it, and a picture's size. */
const [DIAL, RING, PICTURE] = [62, 85, 20];
/** The least angle between pictures, in degrees. It leaves room for the 22 kinds of card that a deck can have. */
const SPACING = 16;

/**
 * Under `draw replace`. A sector's angle is its card's share of the deck, so some are too thin to hold a picture.
 * Every picture therefore stands outside the dial, at the end of a band that comes from its sector.
 */
export function spinnerSheet(config: Config): Html {
  const kinds = cardKinds(config);
  // Singles, doubles and characters take turns round the dial, which keeps thin sectors and like colours apart.
  const family = (card: Card): 1 | 2 | "character" => (card.type === "color" ? card.squares : card.type);
  const cards = sort(kinds, (card) => {
    const kin = kinds.filter((other) => family(other) === family(card));
    return (kin.indexOf(card) / kin.length + { 1: 0, 2: 0.55, character: 0.1 }[family(card)]) % 1;
  });
  const cardsBefore = (index: number): number => sum(cards.slice(0, index), ({ copies }) => copies);
  /** In degrees, clockwise from the top. */
  const start = (index: number): number => (360 * cardsBefore(index)) / cardsBefore(cards.length);
  const angles = spread(cards.map((_, index) => (start(index) + start(index + 1)) / 2));
  const dial = cards.map((card, index) => drawSector(config, card, start(index), start(index + 1), angles[index] ?? 0));
  const steps = [
    "Lay a paper clip on the dial, with one end round the dot.",
    "Stand a pencil on the dot, inside the clip, and flick the clip.",
    "Follow the slice that it points to, out to its picture. On a line, spin again.",
  ];
  return drawnSheet("The spinner", "There is nothing to cut.", [
    svg`<g transform="translate(${SHEET.width / 2} 116)" stroke-linejoin="round">${dial}<circle r="${DIAL}" fill="none" stroke="${INK}" stroke-width=".9"/>
<circle r="5" fill="#fff" stroke="${INK}" stroke-width=".5"/><circle r="1.2" fill="${INK}"/></g>`,
    steps.map((step, line) => svg`<text class="step" x="${SHEET.width / 2}" y="${230 + 8 * line}">${step}</text>`),
  ]);
}

/** Pushes neighbouring angles apart, round the circle, until they are `SPACING` from each other. */
function spread(angles: number[]): number[] {
  for (let pass = 0; pass < 500; pass++) {
    for (const [index, angle] of angles.entries()) {
      const next = (index + 1) % angles.length;
      const push = (SPACING - ((angles[next] ?? 0) + (next === 0 ? 360 : 0) - angle)) / 2;
      if (push <= 0) continue;
      angles[index] = angle - push;
      angles[next] = (angles[next] ?? 0) + push;
    }
  }
  return angles;
}

function drawSector(config: Config, card: Card, from: number, to: number, angle: number): Html {
  const fill = card.type === "color" ? PAINTS[card.color].fill : PINK;
  const middle = (from + to) / 2;
  const arcs = [middle, to].map((end) => polar(DIAL, end)).map(({ x, y }) => svg`A${DIAL} ${DIAL} 0 0 1 ${x} ${y}`);
  const half = Math.min((to - from) / 2, 4);
  const edge = (side: number): Point[] =>
    sampled(16, (share) =>
      polar(DIAL + share * (RING - DIAL - 10), (1 - share) * (middle + side * half) + share * (angle + side * 2)),
    );
  const band = through([...edge(-1), polar(RING, angle), ...edge(1).reverse()]);
  const size = Math.min(((to - from) * Math.PI * 46) / 180 - 2, 13);
  const radii = card.type === "color" && size > 3 ? [52, 50 - size].slice(0, card.squares) : [];
  const shapes =
    card.type === "color" && radii.map((radius) => placed(shapeOf(card.color), polar(radius, middle), size * 0.85));
  const { x, y } = polar(RING, angle);
  return svg`<g class="sector"><g fill="${fill}" stroke="${INK}" stroke-width=".3"><path d="${band}Z"/>
<path class="slice" d="${through([{ x: 0, y: 0 }, polar(DIAL, from)])}${arcs}Z"/>
<circle cx="${x}" cy="${y}" r="${PICTURE / 2 + 1.5}" fill="#fff"/></g>${shapes}<g class="picture">${placed(cardPicture(config, card), { x, y }, card.type === "color" ? PICTURE : PICTURE + 3.4)}</g></g>`;
}

function polar(radius: number, degrees: number): Point {
  return { x: radius * Math.sin((degrees * Math.PI) / 180), y: -radius * Math.cos((degrees * Math.PI) / 180) };
}
