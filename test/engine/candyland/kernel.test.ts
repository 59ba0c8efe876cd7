import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fitsLockstep, loadKernel } from "../../../engine/candyland/kernel/kernel.ts";
import { Game } from "../../../engine/candyland/play.ts";
import { anyRun, playersOf, runOf } from "../../support/configs.ts";

function expectSameGames(run, first, count) {
  const fromKernel = new Uint32Array(count);
  loadKernel(run)(first, fromKernel);
  const game = new Game(run);
  expect(fromKernel).toEqual(fromKernel.map((_, index) => game.start(first + index).playOut()));
}

test.each([
  ["lockstep", anyRun({ choose: 1 }).filter(fitsLockstep), 700],
  ["general", anyRun().filter((run) => !fitsLockstep(run)), 200],
])("the %s kernel plays the same games as the rules, on any board that it takes", async (_, runs, games) => {
  const first = fc.oneof(
    fc.constant(1),
    fc.integer({ min: 1, max: 1e10 }),
    fc.integer({ min: 2 ** 32 - 300, max: 2 ** 32 }),
  );
  await fc.assert(fc.property(runs, first, fc.integer({ min: 1, max: games }), expectSameGames), { numRuns: 300 });
});

test.each([
  ["the traditional game", {}],
  ["every house rule", { rules: { penalty: "lose-turn", backward: "redraw", occupied: "skip", choose: 2 } }],
  [
    "twenty pawns skipping each other in a row",
    {
      spaces: 200,
      players: playersOf(20),
      rules: { occupied: "skip", singles: [9, 0, 0, 0, 0, 0], doubles: [0, 0, 0, 0, 0, 0], maxTurns: 300 },
      characters: [],
      shortcuts: [],
    },
  ],
  ["every limit at once", { spaces: 200, players: playersOf(20), rules: { singles: [40, 40, 40, 40, 40, 37] } }],
  [
    "a deck of one card",
    { characters: [], traps: [], rules: { singles: [0, 1, 0, 0, 0, 0], doubles: [0, 0, 0, 0, 0, 0] } },
  ],
])("%s is the same on the kernel", (_, changes) => {
  expectSameGames(runOf(changes), 1, 5000);
});

test.each([
  [{ penalty: "none", backward: "stay", draw: "replace" }, true],
  [{ penalty: "lose-turn" }, false],
  [{ backward: "redraw" }, false],
  [{ occupied: "skip" }, false],
  [{ choose: 2 }, false],
])("%j in lockstep: %s", (rules, fits) => {
  expect(fitsLockstep(runOf({ rules }))).toBe(fits);
});
