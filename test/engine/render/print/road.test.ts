import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scaleBoard } from "../../../../engine/candyland/config/index.ts";
import { makeBoard } from "../../../../engine/candyland/rules/board.ts";
import { LIMITS } from "../../../../engine/candyland/rules/config.ts";
import { apart, layRoad, PANEL, panelOf, spotsAlong } from "../../../../engine/render/print/board/road.ts";
import { layTrails, liveShortcuts, signposts } from "../../../../engine/render/print/board/signs.ts";
import { anyRun, runOf } from "../../../support/configs.ts";
import { bare } from "./configs.ts";

test("on a board of any size, each space holds a pawn, lies whole on one sheet and touches the next", () => {
  const faults = [];
  for (let spaces = 2; spaces <= LIMITS.spaces; spaces++) {
    const road = layRoad(makeBoard(bare(spaces)));
    const between = road.places.slice(1, -1);
    if (road.places.length !== spaces) faults.push(`${spaces}: ${road.places.length} places`);
    for (const [index, { sheet, length, outline }] of between.entries()) {
      const panel = panelOf(road, sheet);
      const spill = outline.map(({ x, y }) =>
        Math.max(Math.abs(x - panel.x) - panel.width / 2, Math.abs(y - panel.y) - panel.height / 2),
      );
      const next = between[index + 1]?.outline[0];
      if (length < 22) faults.push(`${spaces}: space ${index + 1} is short`);
      if (Math.max(...spill) > 0.25) faults.push(`${spaces}: space ${index + 1} is cut`);
      if (next && apart(outline[outline.length / 2 - 1], next) > 0.5) faults.push(`${spaces}: gap after ${index + 1}`);
    }
  }
  expect(faults).toEqual([]);
});

test("a sign is nearest its own space, and a ribbon joins its two signs without leaving the board", async () => {
  await fc.assert(
    fc.property(anyRun(), (run) => {
      const board = makeBoard(run);
      const [road, shortcuts] = [layRoad(board), liveShortcuts(run.rules, board)];
      const signs = signposts(run.rules, road);
      for (const sign of signs) {
        const distances = road.places.map(({ centre }) => apart(centre, sign));
        expect(distances.indexOf(Math.min(...distances))).toBe(sign.place.space);
      }
      const trails = layTrails(road, signs);
      expect(trails).toHaveLength(shortcuts.length);
      for (const [ride, trail] of [...trails.entries()].filter(([, one]) => one)) {
        const { points } = trail;
        const signAt = (point) => signs.find((sign) => apart(sign, point) < 0.01)?.place.space;
        expect([signAt(points[0]), signAt(points.at(-1))]).toEqual([shortcuts[ride].space, shortcuts[ride].exit]);
        const [right, bottom] = [road.across * PANEL.width, road.down * PANEL.height];
        expect(points.filter(({ x, y }) => Math.min(x, y, right - x, bottom - y) < 3)).toEqual([]);
      }
    }),
    { numRuns: 20 },
  );
});

test("the traditional board's two ribbons at worst cross once, clear of the signs, and one is seldom left out", () => {
  let missing = 0;
  for (let spaces = 20; spaces <= LIMITS.spaces; spaces += 9) {
    const { config } = scaleBoard(runOf(), spaces);
    const board = makeBoard(config);
    const road = layRoad(board);
    const signs = signposts(config.rules, road);
    const [one, other] = layTrails(road, signs);
    if (!one || !other) {
      missing++;
      continue;
    }
    const spots = spotsAlong(other, 1);
    const overlap = spotsAlong(one, 1).filter((spot) => spots.some((near) => apart(spot, near) < 5));
    expect(overlap.length, `millimetres of overlap at ${spaces} spaces`).toBeLessThan(16);
    expect(overlap.filter((spot) => signs.some((sign) => apart(sign, spot) < 10))).toEqual([]);
  }
  expect(missing).toBeLessThan(2);
});
