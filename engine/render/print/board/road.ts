// Where each space lies. The road winds up the joined sheets from the bottom left. It is laid in legs, one for each
// row of each sheet, and a leg holds whole spaces, so that no cut runs through one.
import { bisectLeft, cumsum, greatest, pairs, range, sum } from "d3-array";
import type { Board, Space } from "../../../candyland/rules/index.ts";
import type { Box, Point } from "../svg.ts";

/** The part of the board that one sheet holds, in millimetres. */
export const PANEL = { width: 186, height: 245 } as const;

// These are at a scale of 1, which only a full board has.
export const ROAD_WIDTH = 24;
const MIN_SPACE_LENGTH = 22;
/** The side of Start and of the castle. */
export const END_SIZE = 46;
/** From the road's middle to the edge of its sheet or row, which leaves room for a sign. */
const VERGE = 22;
const MAX_TURN_RADIUS = 41;

/** Sheets across and down, fewest first. */
const GRIDS = [
  [1, 1],
  [2, 1],
  [2, 2],
  [3, 2],
] as const;
/** The scale of the spaces, by the number of rows on a sheet, from 1. */
const SCALES = [1.3, 1.3, 1.3, 1.15, 1];

/** Where a leg or a space lies. Sheets are numbered from 0 in reading order, and rows from 0 at the bottom. */
type Position = Readonly<Record<"sheet" | "row", number>>;
type Leg = Position & { readonly curve: Curve };

interface Shape extends Position {
  readonly centre: Spot;
  /** Where the road comes in. */
  readonly entry: Spot;
  readonly length: number;
  /** Empty for Start and the castle. */
  readonly outline: readonly Point[];
}

export type Place = Shape & Space & { readonly space: number };
type Grid = Readonly<Record<"across" | "down" | "rows" | "scale", number>>;

export interface Road extends Grid {
  readonly legs: readonly Leg[];
  /** By space. */
  readonly places: readonly Place[];
}

/** On the fewest sheets that hold the board, and then with the largest spaces. */
export function layRoad(board: Board): Road {
  const grids = GRIDS.flatMap(([across, down]) =>
    SCALES.map((scale, index) => ({ across, down, rows: down * (index + 1), scale })),
  );
  const legsOf = (grid: Grid): Leg[] => range(grid.across * grid.rows).map((index) => legOf(grid, index));
  const roomOn = (grid: Grid): number =>
    sum(legsOf(grid), ({ curve }) => Math.floor(curve.length / (MIN_SPACE_LENGTH * grid.scale)));
  const inner = board.slice(1, -1);
  const grid = grids.find((one) => roomOn(one) >= inner.length);
  if (!grid) throw new RangeError(`No printed board has room for ${board.length} spaces.`);

  // Each space goes to the leg where it is longest, which keeps the shortest space as long as it can be.
  const legs = legsOf(grid).map((leg) => ({ ...leg, count: 0 }));
  for (const _ of inner)
    (greatest(legs, ({ curve, count }) => curve.length / (count + 1)) as { count: number }).count++;
  const between = legs.flatMap((leg) => placesAlong(leg, inner.splice(0, leg.count), grid.scale));
  const reach = (END_SIZE / 2 - 3) * grid.scale;
  const places = [endPlace(legs[0] as Leg, -reach), ...between, endPlace(legs.at(-1) as Leg, reach)];
  return { ...grid, legs, places: board.map((one, space) => ({ ...one, ...(places[space] as Shape), space })) };
}

/** The part of the whole board that a sheet shows. */
export function panelOf({ across }: Road, sheet: number): Box {
  return { x: ((sheet % across) + 0.5) * PANEL.width, y: (Math.floor(sheet / across) + 0.5) * PANEL.height, ...PANEL };
}

function legOf({ across, down, rows, scale }: Grid, index: number): Leg {
  const [row, step] = [Math.floor(index / across), index % across];
  const heading = row % 2 === 0 ? 1 : -1;
  const column = heading > 0 ? step : across - 1 - step;
  const half = (down * PANEL.height) / rows / 2;
  const [verge, radius] = [VERGE * scale, Math.min(half, MAX_TURN_RADIUS)];
  const [turnsIn, turnsOut] = [step === 0 && row > 0, step === across - 1 && row < rows - 1];

  // Until the last step, x runs the way the pawns go, and y is measured down from the row's middle.
  const turn = [
    { x: verge, y: half },
    ...sampled(64, (share) => ({
      x: verge + radius * (1 - Math.cos((share * Math.PI) / 2)),
      y: radius * (1 - Math.sin((share * Math.PI) / 2)),
    })),
  ];
  const inset = (turns: boolean, ends: boolean): number => (turns ? verge + radius : ends ? END_SIZE * scale : 0);
  const from = inset(turnsIn, step === 0);
  const length = PANEL.width - inset(turnsOut, step === across - 1) - from;
  // The wave is level at both ends, so that it meets a turn or the next sheet squarely.
  const swing = heading * Math.min(1.4 * (half - verge) + 1, length ** 2 / 1800, 10);
  const wave = sampled(64, (share) => ({
    x: from + 0.5 + share * (length - 1),
    y: swing * Math.sin(2 * Math.PI * share) * Math.sin(Math.PI * share),
  }));
  const points = [
    ...(turnsIn ? turn : []),
    { x: from, y: 0 },
    ...wave,
    { x: from + length, y: 0 },
    ...(turnsOut ? turn.map(({ x, y }) => ({ x: PANEL.width - x, y: -y })).reverse() : []),
  ];
  const middle = (2 * (rows - row) - 1) * half;
  const onBoard = ({ x, y }: Point): Point => ({
    x: column * PANEL.width + (heading > 0 ? x : PANEL.width - x),
    y: middle + y,
  });
  return { sheet: Math.floor(middle / PANEL.height) * across + column, row, curve: curveThrough(points.map(onBoard)) };
}

/** A character takes more of a leg's spare length than other spaces do, for the sake of its picture. */
function placesAlong({ sheet, row, curve }: Leg, spaces: Board, scale: number): Shape[] {
  const weights = spaces.map(({ character }) => (character ? 4 : 1));
  const spare = (curve.length - spaces.length * MIN_SPACE_LENGTH * scale) / sum(weights);
  let end = 0;
  return weights.map((weight) => {
    const [from, length] = [end, MIN_SPACE_LENGTH * scale + weight * spare];
    end += length;
    const spots = sampled(12, (share) => curve.at(from + share * length));
    const edge = (side: number): Point[] => spots.map((spot) => beside(spot, (side * ROAD_WIDTH * scale) / 2));
    const outline = [...edge(1), ...edge(-1).reverse()];
    return { sheet, row, centre: curve.at(from + length / 2), entry: curve.at(from), length, outline };
  });
}

/** The castle lies `reach` beyond the end of its leg, and Start, whose reach is negative, before the beginning. */
function endPlace({ sheet, row, curve }: Leg, reach: number): Shape {
  const entry = curve.at(reach < 0 ? 0 : curve.length);
  const centre = { ...entry, ...beside(entry, 0, reach) };
  return { sheet, row, centre, entry, length: 2 * Math.abs(reach), outline: [] };
}

/** A point of a curve, with the unit vector of its direction there. */
export interface Spot extends Point {
  readonly dx: number;
  readonly dy: number;
}

export interface Curve {
  readonly points: readonly Point[];
  readonly length: number;
  at(distance: number): Spot;
}

/** The line through some points, measured along its length. */
export function curveThrough(all: readonly Point[]): Curve {
  const points = all.filter((point, index) => index === 0 || apart(point, all[index - 1] as Point) > 1e-6);
  const ends = cumsum([0, ...pairs(points, apart)]);
  const at = (distance: number): Spot => {
    const step = bisectLeft(ends, distance, 1, ends.length - 1);
    const [from, to] = [points[step - 1] as Point, points[step] as Point];
    const [dx, dy] = [(to.x - from.x) / apart(from, to), (to.y - from.y) / apart(from, to)];
    const along = distance - (ends[step - 1] ?? 0);
    return { x: from.x + dx * along, y: from.y + dy * along, dx, dy };
  };
  return { points, length: ends.at(-1) ?? 0, at };
}

/** The values of a function at even steps from 0 to 1, both included. */
export function sampled<Value>(steps: number, valueAt: (share: number) => Value): Value[] {
  return range(steps + 1).map((step) => valueAt(step / steps));
}

/** Spots from one end of a curve to the other, at most `step` apart. */
export function spotsAlong(curve: Curve, step: number): Spot[] {
  return sampled(Math.ceil(curve.length / step), (share) => curve.at(share * curve.length));
}

/** The point `right` of a spot and `ahead` of it, as seen by someone who walks the curve. */
export function beside({ x, y, dx, dy }: Spot, right: number, ahead = 0): Point {
  return { x: x - dy * right + dx * ahead, y: y + dx * right + dy * ahead };
}

export function apart(one: Point, other: Point): number {
  return Math.sqrt((one.x - other.x) ** 2 + (one.y - other.y) ** 2);
}

export function degreesOf({ dx, dy }: Spot): number {
  return (Math.atan2(dy, dx) * 180) / Math.PI;
}
