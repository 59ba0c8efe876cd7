import * as fc from "fast-check";
import { expect, test } from "vitest";
import { minSpaces, scaleBoard, scaledSquares, squaresOf } from "../../../../engine/candyland/config/index.ts";
import { anyRun, runOf } from "../../../support/configs.ts";

test("landmarks move in proportion, and keep their names and their order in the file", () => {
  // The castle goes from 135 to 45, a third.
  const { characters, traps, shortcuts } = scaleBoard(runOf(), 46).config;
  expect(characters.map(({ space }) => space)).toEqual([3, 6, 14, 25, 32, 35]);
  expect(traps.map(({ space }) => space)).toEqual([17, 29, 40]);
  expect(shortcuts).toEqual([
    { space: 2, exit: 20, name: "Rainbow Trail" },
    { space: 11, exit: 16, name: "Gumdrop Pass" },
  ]);
  expect(scaleBoard(runOf(), 136).config).toEqual(runOf());
});

test("at any size with room, squares stay apart and in order, and only the castle's is on the castle", async () => {
  const property = fc.property(anyRun(), fc.nat(200), (run, more) => {
    const spaces = Math.min(minSpaces(run) + more, 200);
    const squares = scaledSquares(run, spaces);
    expect(squares.every((square, index) => square > (squares[index - 1] ?? 0) && square < spaces)).toBe(true);
    expect(squares.map((square) => square === spaces - 1)).toEqual(squaresOf(run).map((old) => old === run.spaces - 1));
  });
  await fc.assert(property);
});

test("a board's own colours are cut short or repeated", () => {
  const run = runOf({ spaces: 5, characters: [], traps: [], shortcuts: [], rules: { colors: ["blue", "red", "red"] } });
  expect(scaleBoard(run, 4).config.rules.colors).toEqual(["blue", "red"]);
  expect(scaleBoard(run, 7).config.rules.colors).toEqual(["blue", "red", "red", "blue", "red"]);
});

test.for([14, 201, Number.NaN])("%d spaces are refused for the traditional board's 13 squares", (spaces) => {
  expect(scaleBoard(runOf(), spaces).problems[0].message).toContain("from 15 to 200");
});
