// The signs beside the spaces, and the ribbons between a shortcut's signs. A landmark that has no effect under the config's
// rules gets none.
import { greatest, sort } from "d3-array";
import { type Board, type Rules, type Shortcut, winningSpace } from "../../../candyland/rules/index.ts";
import type { Html } from "../../html/index.ts";
import { CROWN, rideSign, TINTS, TRAP_SIGNS } from "../art.ts";
import { INK, type Point, placed, svg, through } from "../svg.ts";
import type { Curve, Place, Road, Spot } from "./road.ts";
import { apart, beside, curveThrough, degreesOf, PANEL, panelOf, sampled, spotsAlong } from "./road.ts";

/** At a scale of 1. */
export const SIGN_SIZE = 13.5;
const SIGN_OFFSET = 14.5;

type Side = typeof ABOVE | typeof BELOW;
const ABOVE = -1;
const BELOW = 1;

export interface Sign extends Point {
  readonly kind: keyof typeof TRAP_SIGNS | "entrance" | "exit" | "crown";
  readonly place: Place;
  readonly side: Side;
  readonly picture: Html;
  /** Of the trap or the shortcut. An exit has none. */
  readonly name?: string;
}

/** The shortcuts that can be taken, in board order. Each one's index is its ride. */
export function liveShortcuts(rules: Rules, board: Board): Shortcut[] {
  const winning = winningSpace(rules, board);
  return board.flatMap(({ shortcut }, space) => (shortcut && space !== winning ? shortcut : []));
}

/** With more shortcuts than rides, the signs carry the exit's number, and there are no ribbons. */
export function isNumbered(shortcuts: readonly unknown[]): boolean {
  return shortcuts.length > TINTS.length;
}

/** Each entrance's sign is followed by its exit's. */
export function signposts(rules: Rules, road: Road): Sign[] {
  const { places } = road;
  const winning = places[winningSpace(rules, places) ?? -1];
  const shortcuts = liveShortcuts(rules, places);
  const signs: Sign[] = [];
  const post = (kind: Sign["kind"], picture: Html, place: Place, side: Side, name?: string): void => {
    signs.push({ kind, picture, place, side, name, ...signPoint(road, place, side) });
  };
  for (const place of places) {
    const { trap, penalty } = place;
    if (penalty && penalty !== "none" && place !== winning)
      post(penalty, TRAP_SIGNS[penalty], place, outerSide(place), trap?.name);
  }
  for (const [ride, { space, exit, name }] of shortcuts.entries()) {
    const [from, to] = [places[space] as Place, places[exit] as Place];
    const number = isNumbered(shortcuts) ? exit : undefined;
    const [leaves, arrives] = number === undefined ? facingSides(road, from, to) : [outerSide(from), outerSide(to)];
    post("entrance", rideSign(ride, "entrance", number), from, leaves, name);
    post("exit", rideSign(ride, "exit", number), to, arrives);
  }
  const isTaken = signs.some(({ place, side }) => place === winning && side === ABOVE);
  if (winning) post("crown", CROWN, winning, isTaken ? BELOW : ABOVE);
  return signs;
}

/** 1 if that side of the road is on a pawn's right, and -1 if it is on its left. */
export function rightOf({ dx }: Spot, side: Side): number {
  return dx < 0 ? -side : side;
}

/** The sides on which a trail leaves one space and reaches another. */
function facingSides({ rows }: Road, from: Place, to: Place): [Side, Side] {
  if (from.row !== to.row) return from.row < to.row ? [ABOVE, BELOW] : [BELOW, ABOVE];
  return from.row === rows - 1 ? [BELOW, BELOW] : [ABOVE, ABOVE];
}

/** Above the road, unless that is the inside of a turn, where signs would crowd each other. */
function outerSide({ centre, entry }: Place): Side {
  return centre.dy < -0.3 && centre.dy < entry.dy ? BELOW : ABOVE;
}

/** Kept whole on the space's own sheet. */
function signPoint(road: Road, { centre, entry, sheet, outline }: Place, side: Side): Point {
  const { scale } = road;
  const right = rightOf(centre, side) * SIGN_OFFSET * scale;
  // Spaces meet closely on the inside of a turn, so a sign there moves away from the bend.
  const enters = centre.dy < entry.dy;
  const ahead = centre.dy < -0.2 && side === (enters ? ABOVE : BELOW) ? (enters ? -3 : 3) * scale : 0;
  const { x, y } = outline.length > 0 ? beside(centre, right, ahead) : beside(centre, right * 1.15, -11 * scale);
  const panel = panelOf(road, sheet);
  const within = (value: number, middle: number, size: number): number => {
    const reach = (size - SIGN_SIZE * scale) / 2 - 0.6;
    return Math.min(Math.max(value, middle - reach), middle + reach);
  };
  return { x: within(x, panel.x, panel.width), y: within(y, panel.y, panel.height) };
}

/** At a scale of 1. */
export const TRAIL_WIDTH = 5;
/** Where a ribbon may run, from the middle of a gap. None is in the middle, where sheets may meet. */
const LANES = [-3, 3, -7, 7];
/** As many spots as a square crossing has near the other ribbon. */
const CROSSING_SPOTS = 6;
const CHEVRON = svg`<path d="M-20-40L20 0L-20 40" fill="none" stroke-width="20"/>`;

/**
 * For each ride, a ribbon that a finger can follow: a short way along the gaps between rows, and under the road, that
 * touches no other sign, and at worst crosses one ribbon squarely. A ride with no such way has its two signs alone.
 */
export function layTrails(road: Road, signs: readonly Sign[]): (Curve | undefined)[] {
  const { across, down, rows, scale } = road;
  const rides = signs.flatMap((sign, index) =>
    sign.kind === "entrance" ? { from: sign, to: signs[index + 1] as Sign } : [],
  );
  if (isNumbered(rides)) return [];
  const half = (down * PANEL.height) / rows / 2;
  const gapBeside = ({ place, side }: Sign): number => (2 * (rows - place.row) - 1 + side) * half;
  const near = (spots: readonly Point[], points: readonly Point[], reach: number): Point[] =>
    spots.filter((spot) => points.some((point) => apart(point, spot) <= reach * scale));
  // At the two sides the road turns, and a ribbon would run along beneath it.
  const crossings = sampled(12 * across, (share) => 50 * scale + share * (across * PANEL.width - 100 * scale));

  const choices = rides.map(({ from, to }) => {
    const ways = LANES.flatMap((lane) => {
      const [start, end] = [from, to].map((sign) => ({ x: sign.x, y: gapBeside(sign) + lane })) as [Point, Point];
      const crossingAt = (x: number): Point[] => [from, start, { ...start, x }, { ...end, x }, end, to];
      const stops = Math.abs(start.y - end.y) < 1 ? [[from, start, end, to]] : [to.x, ...crossings].map(crossingAt);
      return sort(
        stops.map((way) => curveThrough(rounded(way, 12 * scale))),
        ({ length }) => length,
      );
    });
    const others = signs.filter((sign) => sign !== from && sign !== to);
    return ways.filter((way) => near(spotsAlong(way, 2 * scale), others, SIGN_SIZE / 2 + 1).length === 0);
  });
  function layInOrder(choices: readonly Curve[][], maxShared: number): (Curve | undefined)[] {
    const laid: Point[] = [];
    return choices.map((ways) => {
      const trail = ways.find((way) => {
        const shared = near(spotsAlong(way, 2 * scale), laid, TRAIL_WIDTH + 0.5);
        return shared.length <= maxShared && near(shared, signs, SIGN_SIZE).length === 0;
      });
      if (trail) laid.push(...spotsAlong(trail, 2));
      return trail;
    });
  }
  const tries = [
    layInOrder(choices, 0),
    layInOrder(choices.toReversed(), 0).reverse(),
    layInOrder(choices, CROSSING_SPOTS),
  ];
  return greatest(tries, (trails) => trails.filter(Boolean).length) ?? [];
}

/** The line through some points, with each corner cut by a curve that begins at most `reach` before it. */
function rounded(stops: readonly Point[], reach: number): Point[] {
  const { points } = curveThrough(stops);
  return points.flatMap((corner, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return corner;
    const [back, on] = [before, after].map((end) => Math.min(reach / apart(corner, end), 0.5)) as [number, number];
    return sampled(8, (share) => {
      const [early, late] = [back * (1 - share) ** 2, on * share ** 2];
      const along = (axis: "x" | "y"): number =>
        corner[axis] + early * (before[axis] - corner[axis]) + late * (after[axis] - corner[axis]);
      return { x: along("x"), y: along("y") };
    });
  });
}

export function drawTrail(trail: Curve, ride: number, scale: number): Html {
  let end = trail.length;
  while (end > trail.length / 2 && apart(trail.at(end), trail.at(trail.length)) < (SIGN_SIZE / 2 + 4) * scale) end--;
  const ribbon = through(sampled(Math.ceil(end / 1.5), (share) => trail.at(share * end)));
  const chevrons = sampled(Math.ceil(end / (8 * scale)), (share) => trail.at(share * end)).slice(1, -1);
  const [tip, tint] = [trail.at(end), TINTS[ride]];
  const head = svg`<path d="M-14-50L48 0L-14 50Z" fill="${tint}" stroke-width="5"/>`;
  return svg`<g class="trail" fill="none" stroke-linejoin="round"><path d="${ribbon}" stroke="${INK}" stroke-width="${TRAIL_WIDTH * scale}"/>
<path d="${ribbon}" stroke="${tint}" stroke-width="${(TRAIL_WIDTH - 1) * scale}"/>
${chevrons.map((spot) => placed(CHEVRON, spot, 2.6 * scale, degreesOf(spot)))}${placed(head, tip, 10 * scale, degreesOf(tip))}</g>`;
}
