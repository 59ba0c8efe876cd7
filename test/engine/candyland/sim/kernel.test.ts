import * as fc from "fast-check";
import { expect, test } from "vitest";
import { cardKinds, freshDeck } from "../../../../engine/candyland/rules/board.ts";
import { LIMITS } from "../../../../engine/candyland/rules/config.ts";
import { Game } from "../../../../engine/candyland/rules/play.ts";
import { Deck } from "../../../../engine/candyland/sim/deck.ts";
import { playGames } from "../../../../engine/candyland/sim/kernel/kernel.ts";
import { anyRun, playersOf, runOf } from "../../../support/configs.ts";

const HOUSE_RULES = { penalty: ["lose-turn"], backward: ["redraw"], occupied: "skip", choose: 2 };

const charactersOf = (count) =>
  Array.from({ length: count }, (_, index) => ({ space: 150 + index, name: `C${index}` }));

function expectSameGames(run, first, count, batches = playGames(run, first, count)) {
  const played = Array.from(batches, ({ lengths, winners }) =>
    Array.from(lengths, (turns, at) => `${turns}/${winners[at]}`),
  );
  const [game, deck] = [new Game(run), new Deck(run)];
  const results = Array.from({ length: count }, (_, index) => game.start().playOut(deck.startGame(first + index)));
  expect(played.join()).toBe(results.map(({ turns, winner }) => `${turns}/${winner}`).join());
}

test.each([
  ["one card a turn", { choose: 1, occupied: "share", penalty: ["hold"], backward: ["allow"] }],
  ["two cards a turn, with redraws and lost turns", { choose: 2, penalty: ["lose-turn"], backward: ["redraw"] }],
  ["two cards a turn, with nothing between them", { choose: 2, occupied: "share", backward: ["stay", "allow"] }],
  ["any rules", {}],
])("the kernel plays the same games as the rules, on any board under %s", async (_, rules) => {
  const firsts = fc.oneof(
    fc.constant(1),
    fc.integer({ min: 1, max: 1e10 }),
    fc.integer({ min: 2 ** 32 - 300, max: 2 ** 32 }),
  );
  const property = fc.property(anyRun(rules), firsts, fc.integer({ min: 1, max: 400 }), (run, first, count) =>
    expectSameGames(run, first, count),
  );
  await fc.assert(property, { numRuns: 150 });
});

test.each([
  ["the traditional game", {}],
  ["a round that max-turns falls within", { rules: { ending: "round", maxTurns: 62 } }],
  ["three rules for backward and no characters", { characters: [], rules: { backward: ["stay", "redraw", "allow"] } }],
  ["every house rule", { rules: HOUSE_RULES }],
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
  [
    "a deck of one card",
    { characters: [], traps: [], rules: { singles: [0, 1, 0, 0, 0, 0], doubles: [0, 0, 0, 0, 0, 0] } },
  ],
])("%s is the same on the kernel", (_, changes) => {
  expectSameGames(runOf(changes), 1, 5000);
});

test.each([
  { ending: "round", backward: ["stay", "allow"] },
  { ...HOUSE_RULES, ending: "round", backward: ["stay", "allow", "redraw"] },
])("the kernel takes every limit at once, under %j", (rules) => {
  const run = runOf({
    spaces: LIMITS.spaces,
    characters: charactersOf(LIMITS.characters),
    players: playersOf(LIMITS.players),
    rules: { ...rules, singles: [39, 39, 39, 39, 39, 38] },
  });
  expect([freshDeck(run).length, cardKinds(run).length]).toEqual([255, 22]);
  expectSameGames(run, 1, 3000);
});

test.each([
  ["21 characters", { spaces: 200, characters: charactersOf(21) }],
  ["201 spaces", { spaces: 201 }],
  ["21 players", { players: playersOf(21) }],
  ["258 cards", { rules: { singles: [40, 40, 40, 40, 40, 40] } }],
])("a config with %s, which was never validated, is refused", (excess, changes) => {
  expect(() => [...playGames(runOf(changes), 1, 1)]).toThrow(`${excess} is past the limit`);
});

test("runs that take turns at the kernel do not disturb each other", () => {
  const run = runOf({ rules: { occupied: "skip" } });
  function* interrupted() {
    for (const batch of playGames(run, 1, 700)) {
      expectSameGames(runOf({ seed: "other", spaces: 200, rules: HOUSE_RULES }), 1, 37);
      yield batch;
    }
  }
  expectSameGames(run, 1, 700, interrupted());
});
