import * as fc from "fast-check";
import { expect, test } from "vitest";
import { binned, binsFor } from "../../../../engine/render/candyland/bins.ts";
import { boardDrawing } from "../../../../engine/render/candyland/board-drawing.ts";
import { axis, chart } from "../../../../engine/render/html/chart.ts";
import { runOf } from "../../../support/configs.ts";
import { BARE, RUNS } from "./runs.ts";

const titles = { description: "d", xTitle: "x", yTitle: "y" };

test("bins are few, and lose no game", async () => {
  const lengths = fc.uniqueArray(fc.integer({ min: 1, max: 1e6 }), { minLength: 1 });
  await fc.assert(
    fc.property(lengths, fc.integer({ min: 1, max: 1e10 }), (lengths, games) => {
      const bins = binsFor(Math.min(...lengths), Math.max(...lengths), games);
      const points = binned(
        lengths.map((turns) => [turns, 1]),
        1,
        bins,
      );
      expect(points.length).toBeLessThanOrEqual(61);
      expect(points.reduce((sum, [, weight]) => sum + weight, 0)).toBe(lengths.length);
    }),
    { seed: 1 },
  );
});

test("a bin is drawn at the middle of its lengths", () => {
  const lengths = [
    [1, 1],
    [5, 1],
    [6, 2],
    [11, 4],
  ];
  expect(binned(lengths, 8, { first: 1, width: 5, count: 2 })).toEqual([
    [3, 0.25],
    [8, 0.25],
  ]);
});

test("an axis has round ticks, and only whole ones for counts", () => {
  expect(axis(0.5, 205.5, 1).ticks).toEqual([50, 100, 150, 200]);
  expect(axis(0, 2, 1).ticks).toEqual([0, 1, 2]);
  expect(axis(10, 30).at(15)).toBe(25);
});

test("twelve lines each get their own pen", () => {
  const lines = Array.from({ length: 12 }, () => ({ label: "a", points: [[1, 0.5]] }));
  expect(new Set(chart({ ...titles, lines }).markup.match(/line-\d+" stroke-dasharray="[^"]+"/g)).size).toBe(12);
});

test.each([[[]], [[{ label: "empty", points: [] }]]])("a chart with no points is still well formed", (lines) => {
  expect(chart({ ...titles, lines }).markup).not.toMatch(/NaN|Infinity/);
});

/** The narrow drawing's size, and where it has each group of a class. */
function narrow(spaces, kind, overlay) {
  const [, markup] = boardDrawing(runOf({ ...BARE, spaces }), overlay).markup.split('class="narrow"');
  const [width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(markup).slice(1).map(Number);
  const places = markup.matchAll(RegExp(`class="${kind}[^>]*translate\\((\\S+) (\\S+?)\\)`, "g"));
  return { width, height, centres: Array.from(places, (place) => place.slice(1).map(Number)) };
}

test.each([2, 10, 11, 20, 21, 136, 200])("each of %i spaces is in the picture, beside or below the last", (spaces) => {
  const { centres, width, height } = narrow(spaces, "tile");
  const inside = ([x, y]) => x >= 18 && x <= width - 18 && y >= 18 && y <= height - 18;
  const follows = ([x, y], [lastX, lastY]) =>
    y === lastY ? Math.abs(x - lastX) === 40 : x === lastX && y > lastY + 36;
  expect(centres.filter(inside)).toHaveLength(spaces);
  expect(centres.slice(1).filter((centre, last) => !follows(centre, centres[last]))).toEqual([]);
});

test("twenty pawns on one space all show", () => {
  const { centres } = narrow(2, "pawn", { pawns: Array(20).fill(0) });
  expect(new Set(centres.map(String)).size).toBe(20);
  expect(Math.min(...centres.flat())).toBeGreaterThanOrEqual(10);
});

test("a name with no room under its space is given below the board", () => {
  const characters = [4, 6].map((space) => ({ space, name: "Al" }));
  const { markup } = boardDrawing(runOf({ ...BARE, characters, shortcuts: [{ space: 5, exit: 59, name: "Trail" }] }));
  expect(markup.match(/>→59<.*?<p><bdi>Trail<\/bdi> is on 5\.<\/p>/gs)).toHaveLength(2);
});

test("the drawings need no inline style, and say in words where the pawns are", () => {
  const board = boardDrawing(RUNS.traditional, { heat: [0, 1, 2], pawns: [59, 0], active: 1 }).markup;
  const series = { label: "a", points: [[1, 0.5]] };
  expect(board + chart({ ...titles, bars: { ...series, width: 1 }, lines: [series] }).markup).not.toContain("style");
  expect(board).toContain("Pawn 1 is on space 59. Pawn 2 is on space 0.");
  expect(board).toContain(">Rainbow Trail\u200e →59<");
});

test("a crowded board names only its ends and its shortcuts' exits", () => {
  const labels = [...boardDrawing(RUNS.limits).markup.matchAll(/class="name"[^>]*>([^<]+)</g)].map(
    ([, label]) => label,
  );
  expect(new Set(labels)).toEqual(new Set(["Start", "Castle", ...RUNS.limits.shortcuts.map(({ exit }) => `→${exit}`)]));
});
