// The board is one drawing, and each of its sheets is a window on it. A sheet is cut along its inner left and top edges,
// and laid on its neighbours' margins.
import { cross, range, sort } from "d3-array";
import { type Config, makeBoard } from "../../../candyland/rules/index.ts";
import { plain } from "../../../text/index.ts";
import { type Html, widthOf } from "../../html/index.ts";
import { CASTLE, PAINTS, PINK, PUDDLE, portraitAt, SCENERY, START, shapeOf } from "../art.ts";
import {
  type Box,
  cuttingLine,
  drawnSheet,
  INK,
  LETTER,
  nameIn,
  type Point,
  placed,
  SHEET,
  svg,
  through,
} from "../svg.ts";
import type { Curve, Place, Road } from "./road.ts";
import {
  apart,
  beside,
  degreesOf,
  END_SIZE,
  layRoad,
  PANEL,
  panelOf,
  ROAD_WIDTH,
  sampled,
  spotsAlong,
} from "./road.ts";
import { drawTrail, layTrails, rightOf, SIGN_SIZE, type Sign, signposts, TRAIL_WIDTH } from "./signs.ts";

/** Something that must stay in sight: a box, grown all round by `radius`. */
type Obstacle = Box & { readonly radius: number };
/** A name, and the point that it belongs to. */
type Label = Point & { readonly name: string };

const PUDDLE_SIZE = 37;
const JOIN_RADIUS = 4.5;
/** Where a sheet has the top left corner of its panel. */
const CORNER = { x: (SHEET.width - PANEL.width) / 2, y: SHEET.heading + 1 } as const;
/** The size of a label's type, the most that it may be wide, and the longest line from it to its landmark. */
const LABEL = { size: 3.2, width: 50, reach: 60 };

export function boardSheets(config: Config): Html[] {
  const road = layRoad(makeBoard(config));
  const { across, down, scale, places, legs } = road;
  const signs = signposts(config.rules, road);
  const trails = layTrails(road, signs);
  const puddles = signs.flatMap(({ kind, place }) => (kind === "hold" || kind === "lose-turn" ? place : []));
  const homes = places.filter(({ character }) => character);
  const ends = places.filter(({ outline }) => outline.length === 0);
  const discsAlong = (curve: Curve, radius: number): Obstacle[] =>
    spotsAlong(curve, 4).map((spot) => disc(spot, radius));
  const obstacles = [
    ...legs.flatMap(({ curve }) => discsAlong(curve, (ROAD_WIDTH / 2 + 1) * scale)),
    ...trails.flatMap((trail) => (trail ? discsAlong(trail, (TRAIL_WIDTH / 2 + 0.5) * scale) : [])),
    ...ends.map(({ centre }) => ({ ...disc(centre, 0), width: END_SIZE * scale, height: END_SIZE * scale })),
    ...homes.map((place) => disc(place.centre, portraitSize(place, scale) / 2)),
    ...puddles.map(({ centre }) => disc(centre, (PUDDLE_SIZE / 2 + 1) * scale)),
    ...signs.map((sign) => disc(sign, (SIGN_SIZE / 2 + 1.5) * scale)),
  ];
  const joins = joinsOf(road, obstacles);
  obstacles.push(...joins.map((join) => disc(join, JOIN_RADIUS)));
  const named = [...homes.map((place) => ({ ...place.centre, place, name: place.character?.name })), ...signs];

  // These cross from sheet to sheet, so every sheet has them all.
  const meadow = svg`<rect x=".4" y=".4" width="${across * PANEL.width - 0.8}" height="${down * PANEL.height - 0.8}" rx="7" fill="#f2faec" stroke="#9ccf8a" stroke-width=".8"/>`;
  const middle = through([(places[0] as Place).centre, ...legs.flatMap(({ curve }) => curve.points)]);
  const paving = svg`${trails.map((trail, ride) => trail && drawTrail(trail, ride, scale))}
${puddles.map(({ centre }) => placed(PUDDLE, centre, PUDDLE_SIZE * scale, degreesOf(centre)))}
<g fill="none" stroke-linejoin="round"><path d="${middle}" stroke="${INK}" stroke-width="${ROAD_WIDTH * scale + 1.4}"/><path d="${middle}" stroke="#fff4dc" stroke-width="${ROAD_WIDTH * scale}"/></g>`;
  const fences = svg`<path d="${puddles.map(({ outline }) => `${through(outline)}Z`)}" fill="none" stroke="${INK}" stroke-width="${2 * scale}" stroke-linejoin="round"/>`;

  const count = across * down;
  return range(count).map((sheet) => {
    const panel = panelOf(road, sheet);
    // Start, the castle and the pictures reach over their neighbours, so they are drawn last.
    const spaces = sort(places, ({ color }) => Number(!color)).map(
      (place) => place.sheet === sheet && drawSpace(config, place, scale, signs),
    );
    const posts = signs.map(
      ({ kind, place, picture, ...point }) =>
        place.sheet === sheet &&
        svg`<g data-sign="${kind} ${place.space}">${placed(picture, point, SIGN_SIZE * scale)}</g>`,
    );
    const labels = named.flatMap(({ place, name, x, y }) => (place.sheet === sheet && name ? { name, x, y } : []));
    const view = svg`<svg class="panel" x="${CORNER.x}" y="${CORNER.y}" width="${PANEL.width}" height="${PANEL.height}" viewBox="${panel.x - PANEL.width / 2} ${panel.y - PANEL.height / 2} ${PANEL.width} ${PANEL.height}">
${meadow}${drawSurroundings(panel, obstacles, labels, scale)}${paving}${spaces}${fences}${joins.map(drawJoin)}${posts}</svg>`;
    if (count === 1) return drawnSheet("The board", "There is nothing to cut.", view);
    const hint =
      sheet === 0
        ? "Leave this sheet whole. The others go on it."
        : "Cut on the dashes, and match the lettered circles.";
    return drawnSheet(`Board ${sheet + 1} of ${count}`, hint, [view, drawMargins(road, sheet)]);
  });
}

/** One space, with its colour's shape or its character, its number, and a notch that points the way. */
function drawSpace(config: Config, place: Place, scale: number, signs: readonly Sign[]): Html {
  const { space, color, character, centre, entry, outline } = place;
  if (outline.length === 0) {
    const guest = character && placed(portraitAt(config, space), beside(centre, 0, 11 * scale), 21 * scale);
    const end = placed(space === 0 ? START : CASTLE, centre, END_SIZE * scale);
    return svg`<g data-space="${space}">${end}<g transform="translate(0 ${11 * scale})">${guest}</g></g>`;
  }
  const ground = svg`<path class="ground" d="${through(outline)}Z" fill="${color ? PAINTS[color].fill : PINK}" stroke="${INK}" stroke-width=".5"/>`;
  if (!color) {
    return svg`<g data-space="${space}">${ground}${placed(portraitAt(config, space), centre, portraitSize(place, scale))}</g>`;
  }
  const notch = through([beside(entry, -2.4 * scale), beside(entry, 0, 2.6 * scale), beside(entry, 2.4 * scale)]);
  const signed = signs.find((sign) => sign.place === place)?.side ?? -1;
  const label = beside(centre, -rightOf(centre, signed) * 9.1 * scale, (centre.dy < -0.5 ? 3.5 : 0) * scale);
  return svg`<g data-space="${space}">${ground}<path d="${notch}Z" fill="${INK}"/>${placed(shapeOf(color), centre, 13.5 * scale)}
<text class="number" x="${label.x}" y="${label.y + scale}" font-size="${2.6 * scale}">${space}</text></g>`;
}

function portraitSize({ length }: Place, scale: number): number {
  return Math.min(length, 35 * scale);
}

/** Up to two marks on each edge that sheets share, where they are clear of the obstacles. A sheet shows half. */
function joinsOf(road: Road, obstacles: readonly Obstacle[]): Point[] {
  const { across, down, rows } = road;
  const lanes = rows / down;
  const isClear = (point: Point): boolean => obstacles.every((one) => apart(one, point) > one.radius + JOIN_RADIUS - 1);
  const outermost = (points: readonly Point[]): Point[] => {
    const clear = points.filter(isClear);
    return (clear.length > 0 ? clear : points).filter((_, index, all) => index === 0 || index === all.length - 1);
  };
  return range(across * down).flatMap((sheet) => {
    const { x, y, width, height } = panelOf(road, sheet);
    const left = sampled(lanes, (share) => ({ x: x - width / 2, y: y + (share - 0.5) * height })).slice(1, -1);
    const top = sampled(8, (share) => ({ x: x + (share - 0.5) * 100, y: y - height / 2 }));
    return [...(sheet % across > 0 ? outermost(left) : []), ...(sheet >= across ? outermost(top) : [])];
  });
}

function drawJoin({ x, y }: Point, index: number): Html {
  const letter = String.fromCharCode(65 + index);
  const halves = [-1, 1].map((side) => svg`<text x="${side * 2}" y="${side * 2 + 1}" font-size="2.8">${letter}</text>`);
  return svg`<g data-join="${letter}" transform="translate(${x} ${y})"><circle r="${JOIN_RADIUS}" fill="#fff" stroke="${INK}" stroke-width=".4"/>
<path d="M0 0V-4.5A4.5 4.5 0 0 1 4.5 0ZV4.5A4.5 4.5 0 0 1-4.5 0Z" fill="${INK}"/>${halves}</g>`;
}

/** In the sheet's own margins: the cutting lines, the strips for glue, and a small plan with this sheet filled in. */
function drawMargins({ across, down }: Road, sheet: number): Html {
  const [column, line] = [sheet % across, Math.floor(sheet / across)];
  const { x, y } = CORNER;
  const words = (at: number): Html => svg`<text class="glue" x="${at}" y="1">glue the next sheet here</text>`;
  const strip = (length: number): Html =>
    svg`<rect x="${-length / 2}" y="-2.4" width="${length}" height="4.8" fill="#eee"/>${[-0.35 * length, 0, 0.35 * length].map(words)}`;
  const plan = range(across * down).map((cell) => {
    const [left, top] = [x + PANEL.width + ((cell % across) - across) * 3.6, 0.5 + Math.floor(cell / across) * 4.6];
    return svg`<rect x="${left}" y="${top}" width="3.6" height="4.6" fill="${cell === sheet ? INK : "#fff"}"/>`;
  });
  return svg`${column < across - 1 && svg`<g transform="translate(${x + PANEL.width + 2.4} ${y + PANEL.height / 2}) rotate(-90)">${strip(PANEL.height)}</g>`}
${line < down - 1 && svg`<g transform="translate(${x + PANEL.width / 2} ${y + PANEL.height + 2.4})">${strip(PANEL.width)}</g>`}
${column > 0 && cuttingLine({ x, y: SHEET.height - 2.5 }, { x, y: y - 4 })}${line > 0 && cuttingLine({ x: 2.5, y }, { x: SHEET.width, y })}
<g stroke="${INK}" stroke-width=".3">${plan}</g>`;
}

/** What fills the room beside the road: first the landmarks' names, then scenery. What finds no room is left out. */
function drawSurroundings(panel: Box, obstacles: readonly Obstacle[], labels: readonly Label[], scale: number): Html {
  const taken = obstacles.filter((obstacle) => gap(obstacle, panel) <= obstacle.radius);
  const isFree = (box: Box, margin: number): boolean =>
    Math.abs(box.x - panel.x) + box.width / 2 < panel.width / 2 - 1.5 &&
    Math.abs(box.y - panel.y) + box.height / 2 < panel.height / 2 - 1.5 &&
    taken.every((obstacle) => gap(obstacle, box) > obstacle.radius + margin);

  const names = labels.map((label) => {
    const box = boxesNear(label, scale).find((one) => isFree(one, 0.6));
    if (!box) return null;
    taken.push({ ...box, radius: 0 });
    const { x, y, width, height } = box;
    return svg`<g stroke="${INK}" stroke-width=".3"><path d="${through([box, label])}"/>
<rect x="${x - width / 2}" y="${y - height / 2}" width="${width}" height="${height}" rx="${0.85 * LABEL.size * scale}" fill="#fff"/></g>
${nameIn(label.name, { ...box, width: width - 3 }, LABEL.size * scale)}`;
  });
  // These cover the panel evenly but in no visible order: the R2 sequence, whose steps never line up.
  const points = range(500).map((index) => ({
    x: panel.x + panel.width * (((index * 0.754878 + panel.x / 97) % 1) - 0.5),
    y: panel.y + panel.height * (((index * 0.56984 + panel.y / 89) % 1) - 0.5),
  }));
  const scenery = cross([24, 17, 13], points, (size, point) => {
    if (!isFree({ ...point, width: size * 0.8, height: size }, 1.5)) return null;
    taken.push(disc(point, size + 3));
    return placed(SCENERY[taken.length % SCENERY.length], point, size);
  });
  return svg`${scenery}${names}`;
}

/** Where a label might go, on one line or on two, the nearest first. */
function boxesNear(label: Label, scale: number): Box[] {
  const size = LABEL.size * scale;
  const name = plain(label.name);
  const widthFor = (...lines: string[]): number =>
    Math.min(Math.max(...lines.map(widthOf)) * size * LETTER + 3.1, LABEL.width * scale);
  const halves = Array.from(name.matchAll(/ /g), ({ index }) => widthFor(name.slice(0, index), name.slice(index + 1)));
  const shapes = [
    { width: widthFor(name), height: size * 1.7 },
    { width: Math.min(widthFor(name), ...halves), height: size * 2.9 },
  ];
  const offsets = sampled(40, (share) => (2 * share - 1) * LABEL.reach);
  const boxes = cross(shapes, cross(offsets, offsets), (shape, [dx, dy]) => ({
    x: label.x + dx,
    y: label.y + dy,
    ...shape,
  }));
  return sort(boxes, (box) => apart(box, label) + 2 * box.height);
}

function disc({ x, y }: Point, radius: number): Obstacle {
  return { x, y, width: 0, height: 0, radius };
}

function gap(one: Box, other: Box): number {
  const across = Math.max(Math.abs(one.x - other.x) - (one.width + other.width) / 2, 0);
  const down = Math.max(Math.abs(one.y - other.y) - (one.height + other.height) / 2, 0);
  return Math.sqrt(across * across + down * down);
}
