// The web page shows this too, under a policy that forbids style attributes: it uses classes and SVG attributes alone.
import { max } from "d3-array";
import { type Board, type Config, makeBoard, type Space } from "../../candyland/rules/index.ts";
import { counted, plain } from "../../text/index.ts";
import { clipped, type Html, html, listed, named, type Point, widthOf } from "../html/index.ts";

export interface Overlay {
  /** A figure for each space, drawn as a bar above it. The largest fills the room. */
  readonly heat?: readonly number[];
  /** The space that each pawn stands on, in the order of play. */
  readonly pawns?: readonly number[];
  /** The seat, from 1, whose pawn stands out. */
  readonly active?: number;
  /** Where a log put that pawn, and where it belongs. */
  readonly logged?: number | null;
  readonly expected?: number | null;
}

/** Spaces to a row. */
const COLUMNS = { wide: 20, narrow: 10 };
// In the drawing's units: the side of a space, from one centre to the next, and the room at each side for a turn.
const [TILE, STEP, MARGIN] = [36, 40, 24];
// The tallest bar above a row, the room under it for names, and the width of a letter.
const [BAR, FOOTROOM, LETTER] = [34, 20, 6.4];
/** With more shortcuts than this, arrows are left out: they would cross too often, and the exits' numbers remain. */
const MAX_ARROWS = 8;
/** More names than this run together, and hide the exits' numbers. */
const MAX_NAMES = 26;

const SHAPES = {
  plain: "M-18-11q0-7 7-7h22q7 0 7 7v22q0 7-7 7h-22q-7 0-7-7z",
  character: "M-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0",
  trap: "M-8-18h16l10 10v16l-10 10h-16l-10-10v-16z",
  shortcut: "M-18-18h36v28l-18 10l-18-10z",
  castle: "M-19 18v-38h8v6h7v-6h8v6h7v-6h8v38z",
};

export const BOARD_STYLE = `
.board { container-type: inline-size; }
.board svg { display: block; max-width: 100%; height: auto; margin: auto; text-anchor: middle; }
.board .wide { display: none; }
@container (min-width: 36rem) { .board .wide { display: block; } .board .wide + .narrow { display: none; } }
.board p { margin: .3rem 0 0; font-size: .8rem; text-align: center; overflow-wrap: anywhere; }
.board .road { fill: none; stroke: currentColor; stroke-width: 9; opacity: .16; }
.board .heat { fill: currentColor; opacity: .5; }
.board .arrow { fill: none; stroke: currentColor; stroke-width: 1.75; stroke-linecap: round; stroke-linejoin: round; }
.board .tile text { fill: #1d1814; font-size: 13.5px; font-weight: 600; }
.board .tile text + text { font-size: 10px; font-weight: 400; }
.board .name { fill: currentColor; font-size: 11.5px; }
.board .name { stroke: var(--paper, Canvas); stroke-width: 4; stroke-linejoin: round; paint-order: stroke; }
.tile { fill: #efe6d2; } .tile.pink { fill: #ffd1e6; }
.tile.red { fill: #f4776f; } .tile.purple { fill: #bb95e8; } .tile.yellow { fill: #f8dc5c; }
.tile.blue { fill: #72b7f0; } .tile.orange { fill: #f9a94f; } .tile.green { fill: #7ccb86; }
.tile path:not(.plain) { stroke: currentColor; stroke-width: 1.5; stroke-linejoin: round; }
.tile path.trap { stroke-width: 3; }
.board .pawn circle { fill: #1d1814; stroke: #fff; stroke-width: 1.5; }
.board .pawn text { fill: #fff; font-size: 12px; font-weight: 700; }
.board .pawn.active circle { fill: #fff; stroke: #b32d55; stroke-width: 3; }
.board .pawn.active text { fill: #1d1814; }
.board .logged { color: #d1242f; } .board .expected { color: #1a7f37; }
.board .ring { fill: none; stroke: currentColor; stroke-width: 4; }
.board .ring + circle { fill: currentColor; }
.board .ring ~ text { fill: #fff; font-size: 15px; font-weight: 700; }
`;

/** The board as a winding path, drawn both wide and narrow: `BOARD_STYLE` shows the one that suits the room. */
export function boardDrawing(config: Config, overlay: Overlay = {}): Html {
  const board = makeBoard(config);
  const wide = board.length > 3 * COLUMNS.narrow && drawing(board, "wide", overlay);
  return html`<div class="board">${wide}${drawing(board, "narrow", overlay)}</div>`;
}

/** One kind of space by itself, for a key. */
export function tileIcon(shape: keyof typeof SHAPES): Html {
  return html`<svg class="tile${shape === "character" && " pink"}" viewBox="-22 -22 44 44" width="20" height="20" aria-hidden="true"><path class="${shape}" d="${SHAPES[shape]}"/></svg>`;
}

/** The road winds down from the top left. */
function drawing(board: Board, size: keyof typeof COLUMNS, { heat, pawns = [], ...marks }: Overlay): Html {
  const columns = COLUMNS[size];
  const pitch = (heat ? BAR + 2 : 16) + TILE + FOOTROOM;
  const [width, height] = [
    2 * MARGIN + Math.min(board.length, columns) * STEP,
    Math.ceil(board.length / columns) * pitch,
  ];
  const at = (space: number): Point => {
    const row = Math.floor(space / columns);
    const column = row % 2 === 0 ? space % columns : columns - 1 - (space % columns);
    return [MARGIN + (column + 0.5) * STEP, (row + 1) * pitch - FOOTROOM - TILE / 2];
  };
  const road = board.map((_, space) => {
    if (space === 0) return `M${at(0)}`;
    const side = (space / columns) % 2 === 1 ? 1 : -1;
    const turn = `h${side * 20}q${side * 18} 0 ${side * 18} 18v${pitch - 36}q0 18 ${side * -18} 18`;
    return `${space % columns === 0 ? turn : ""}H${at(space)[0]}`;
  });
  const tallest = max(heat ?? []) ?? 0;
  const bars = heat?.map(
    (value, space) => value > 0 && `M${at(space)}m-9-20h18v-${((BAR * value) / tallest).toFixed(1)}h-18z`,
  );
  const shortcuts = board.flatMap(({ shortcut }) => shortcut ?? []);
  // A log may name a space that is not on the board. The sign is at a lower corner, since pawns stand along the top.
  const ring = (kind: "logged" | "expected", sign: string): Html | undefined =>
    board[marks[kind] ?? -1] &&
    html`<g class="${kind}" transform="translate(${at(marks[kind] ?? 0).join(" ")})"><circle class="ring" r="23"/><circle cx="-20" cy="13" r="10"/><text x="-20" y="18">${sign}</text></g>`;
  // The left one is drawn first, or its ring would cross its neighbour's sign.
  const rings = [ring("logged", "✗"), ring("expected", "✓")];
  const positions = pawns.map((space, pawn) => ` Pawn ${pawn + 1} is on space ${space}.`);
  const { labels, crowded } = names(board, at, width);
  return html`<div class="${size}"><svg viewBox="0 0 ${width} ${height}" width="${Math.round(1.25 * width)}" role="img" aria-label="A winding path of ${counted(board.length, "space")}, from Start to the castle.${positions}">
<path class="road" d="${road}"/>${bars && html`<path class="heat" d="${bars}"/>`}
${shortcuts.length <= MAX_ARROWS && shortcuts.map(({ space, exit }) => arrow(at(space), at(exit)))}
${board.map((space, number) => tile(space, number, number === board.length - 1, at(number)))}
${labels}
${marks.logged !== marks.expected && (at(marks.logged ?? 0)[0] > at(marks.expected ?? 0)[0] ? rings.toReversed() : rings)}
${pawns.map((space, pawn) => html`<g class="pawn${pawn + 1 === marks.active && " active"}" transform="translate(${fanned(at(space), pawns, pawn)})"><circle r="10"/><text y="4">${pawn + 1}</text></g>`)}</svg>
${crowded.length > 0 && html`<p>${listed(crowded)}.</p>`}</div>`;
}

/** The colour's initial stands under the number, and special spaces have their own shapes, so hue is never needed. */
function tile({ color, character, trap, shortcut }: Space, number: number, castle: boolean, [x, y]: Point): Html {
  const shape = castle ? "castle" : character ? "character" : trap ? "trap" : shortcut ? "shortcut" : "plain";
  const name = (character ?? trap ?? shortcut)?.name;
  return html`<g class="tile ${character ? "pink" : color}" transform="translate(${x} ${y})">${name && html`<title>${clipped(name, 60)}</title>`}<path class="${shape}" d="${SHAPES[shape]}"/><text y="${color ? 1 : 5}">${number}</text>${color && html`<text y="12">${color.charAt(0).toUpperCase()}</text>`}</g>`;
}

/** Leaves and arrives at a corner, clear of the bars and the names; within a row it arches over. */
function arrow([fromX, fromY]: Point, [toX, toY]: Point): Html {
  const down = toY >= fromY ? 1 : -1;
  const side = toX >= fromX ? 1 : -1;
  const [startY, endY] = [fromY + (toY > fromY ? 14 : -14), toY - down * (TILE / 2 + 1)];
  const [startX, endX] = [fromX + side * 14, toX - side * 14];
  // An arch over the first row must stay inside the picture.
  const reach = toY === fromY ? 18 : 30;
  const curve = `M${startX} ${startY}C${startX} ${startY + (toY > fromY ? reach : -reach)} ${endX} ${endY - down * reach} ${endX} ${endY}`;
  return html`<path class="arrow" stroke-dasharray="1 4.5" d="${curve}"/><path class="arrow" d="M${endX - 4} ${endY - down * 6}l4 ${down * 6}l4 ${-down * 6}"/>`;
}

/**
 * Each name goes under its space, if there is room between its neighbours in the row, and otherwise in a list below the
 * board. A shortcut's exit always shows under its space.
 */
function names(board: Board, at: (space: number) => Point, width: number): Record<"labels" | "crowded", Html[]> {
  const all = board.flatMap(({ character, trap, shortcut }, space) => {
    const end = space === 0 ? "Start" : space === board.length - 1 ? "Castle" : null;
    const name = end ?? (character ?? trap ?? shortcut)?.name;
    return name ? [{ name, end, space, exit: shortcut ? `→${shortcut.exit}` : "" }] : [];
  });
  const crowded: Html[] = [];
  const labels = all.map(({ name, end, space, exit }) => {
    const [x, y] = at(space);
    const halfways = all
      .map((other) => at(other.space))
      .flatMap(([along, level]) => (level === y ? (along + x) / 2 : []));
    const left = Math.max(0, x - 3 * STEP, ...halfways.filter((halfway) => halfway < x));
    const right = Math.min(width, x + 3 * STEP, ...halfways.filter((halfway) => halfway > x));
    const fits = end || (all.length <= MAX_NAMES && widthOf(name + exit) * LETTER <= right - left - 4);
    if (!fits && all.length <= MAX_NAMES) crowded.push(html`${named(name)} is on ${space}`);
    const half = (widthOf(fits ? name + exit : exit) * LETTER) / 2;
    const centre = Math.round(Math.min(Math.max(x, left + half), right - half));
    // The mark keeps a right-to-left name from turning the arrow round.
    const text = [fits && plain(name), exit].filter(Boolean).join("\u200e ");
    return html`<text class="name" x="${centre}" y="${y + TILE / 2 + 14}">${text}</text>`;
  });
  return { labels, crowded };
}

/** Where a pawn is drawn. Those that share a space fan out over its top edge, so that every one shows. */
function fanned([x, y]: Point, pawns: readonly number[], pawn: number): string {
  const crowd = [...pawns.keys()].filter((other) => pawns[other] === pawns[pawn]);
  const place = crowd.indexOf(pawn);
  const across = crowd.length <= 3 ? crowd.length : Math.ceil(Math.sqrt(crowd.length));
  // However many there are, their centres stay over their own space.
  const gap = Math.min(16, (TILE - 8) / (across - 1));
  return `${x + gap * ((place % across) - (across - 1) / 2)} ${y - TILE / 2 - 4 + 15 * Math.floor(place / across)}`;
}
