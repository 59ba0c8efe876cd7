import { expect, test } from "vitest";
import { MEASURES, measure, worstSeat } from "../../../../../engine/candyland/analysis/compare/measures.ts";
import { compare, difference, flatRow } from "../../../../../engine/candyland/analysis/index.ts";
import { COLORS } from "../../../../../engine/candyland/rules/index.ts";
import { makeStats, mergeTallies, playGames, tallyGames } from "../../../../../engine/candyland/sim/index.ts";
import { findings, overview } from "../../../../../engine/render/candyland/comparison/wording.ts";
import { playersOf, runOf, TRADITIONAL_CONFIG } from "../../../../support/configs.ts";

function sampleOf(histogram, { seats = 2, seed = "a", unfinished = 0 } = {}) {
  const wins = Array(seats).fill(0);
  for (const [turns, games] of histogram) wins[(turns - 1) % seats] += games;
  const games = wins.reduce((sum, count) => sum + count, unfinished);
  return { seed, games, unfinished, turns: { histogram }, players: wins.map((wins) => ({ wins })) };
}

const played = (changes) => {
  const run = runOf(changes);
  return makeStats(run, tallyGames(run));
};
const compared = (...all) => compare(all.map((results, at) => flatRow({ name: `row ${at + 1}`, results })));
/** The second row's differences from the first. */
function changes(...all) {
  const comparison = compared(...all);
  const [first, second] = comparison.measured;
  return Object.fromEntries(MEASURES.map((key) => [key, difference(comparison, key, second, first)]));
}
function findingsOf(...all) {
  const comparison = compared(...all);
  return findings(comparison, comparison.parameters[0]);
}
const frostineOn = (space) => TRADITIONAL_CONFIG.characters.with(5, { name: "Queen Frostine", space });
/** A mean of `turns` + 1, with a standard error of 0.05. */
const around = (turns, options) =>
  sampleOf(
    [turns, turns + 2].map((length) => [length, 200]),
    options,
  );

test("the mean and the spread are over the finished games", () => {
  const { length, spread } = measure(
    sampleOf(
      [2, 4, 9].map((turns) => [turns, 1]),
      { unfinished: 5 },
    ),
  );
  expect(length).toEqual({ value: 5, standardError: expect.closeTo(Math.sqrt(13 / 3), 12) });
  expect(spread.value).toBeCloseTo(Math.sqrt(13), 12);
});

test.for([
  [1, 100, 0],
  [2, 52, 0.04],
  [4, 26, 0.04],
  [4, 20, -0.2],
])("with %i seats, %i wins in a hundred is an advantage of %f", ([seats, wins, advantage]) => {
  const histogram = [wins, 100 - wins].map((games, index) => [index + 1, games]);
  expect(measure(sampleOf(histogram, { seats })).advantage.value).toBeCloseTo(advantage, 12);
});

test("noise is wider for more comparisons, and for rows that share a seed and have no groups", () => {
  const error = Math.sqrt(1 / 399);
  const noise = (...others) => changes(around(10), ...others).length.noise;
  // The normal quantiles for two-sided tests at 5% / 3 and at 5% / 45.
  expect(noise(around(12, { seed: "b" }))).toBeCloseTo(2.394 * Math.SQRT2 * error, 3);
  expect(noise(around(12))).toBeCloseTo(2.394 * 2 * error, 3);
  expect(noise(...Array(5).fill(around(12)))).toBeCloseTo(3.261 * 2 * error, 3);
  const tally = tallyGames(runOf());
  expect(mergeTallies(tally, { ...tally, groups: undefined }).groups).toBeUndefined();
});

// Swapping two colours all along the board changes the games, and not their odds.
const swapped = { rules: { colors: Array.from({ length: 128 }, (_, at) => COLORS[[1, 0, 2, 3, 4, 5][at % 6]]) } };
test.for([
  ["other seeds and the fewest games", (seed) => ({ seed: `${seed}b` }), 100],
  ["one seed and the fewest games", () => swapped, 100],
  ["one seed", () => swapped, 1000],
  ["one seed and more games in one row", () => ({ trials: 700 }), 500],
])("boards with the same odds are seldom said to differ, with %s", ([, other, trials]) => {
  const tables = Array.from({ length: 600 }, (_, table) => {
    const run = { seed: `table ${table}`, trials };
    return changes(played(run), played({ ...run, ...other(run.seed) }));
  });
  const alarms = tables.filter((table) => MEASURES.some((key) => table[key].beyondNoise));
  // At the promised 5%, more than 47 of 600 happens about once in a thousand. Very few would be a loss of power.
  expect(alarms.length).toBeLessThanOrEqual(47);
  expect(alarms.length).toBeGreaterThan(5);
});

test("Queen Frostine on 10 or on 20 differs, by the error that every game's own difference gives", () => {
  const runs = [10, 20].map((space) => runOf({ characters: frostineOn(space), trials: 100_000 }));
  const [one, other] = runs.map((run) =>
    playGames(run, 1, run.trials)
      .flatMap(({ lengths }) => lengths)
      .toArray(),
  );
  const squares = one.reduce((sum, turns, game) => sum + (turns - other[game]) ** 2, 0);
  const results = runs.map(played);
  const { value, noise, beyondNoise } = changes(...results).length;
  const error = Math.sqrt(squares / 1e5 - value ** 2) / Math.sqrt(1e5);
  expect(beyondNoise).toBe(true);
  // Student's t for 5% / 3 is 2.46, and an error from 64 groups is itself uncertain by 9%.
  expect(Math.abs(noise / (2.46 * error) - 1)).toBeLessThan(0.3);
  expect(changes(...results.map((stats) => ({ ...stats, groups: undefined }))).length.beyondNoise).toBe(false);
});

test("that difference is found nearly always with a tenth of the games", () => {
  const found = Array.from({ length: 50 }, (_, seed) =>
    [10, 20].map((space) => played({ characters: frostineOn(space), trials: 10_000, seed: `${seed}` })),
  ).filter((results) => changes(...results).length.beyondNoise);
  // About 12.9 / √10 standard errors, against 2.46, is a power of 94%.
  expect(found.length).toBeGreaterThanOrEqual(40);
});

test("real differences are put into words, and the same games have none", () => {
  const [plain, choosing] = [{}, { choose: 2 }].map((rules) => played({ trials: 50_000, rules }));
  expect(findingsOf(plain, choosing)).toEqual([
    expect.stringMatching(/^The average game goes from 70\.\d\d turns with row 1 to 3\d\.\d\d turns with row 2\.$/),
    expect.stringMatching(/^The spread of lengths goes from 2\d/),
    expect.stringMatching(/^The first seat's advantage goes from \+\d\.\d% with row 1 to \+\d+\.\d% with row 2/),
  ]);
  expect(findingsOf(plain, plain)).toEqual(Array(3).fill(expect.stringContaining("no change beyond noise")));
});

test("too few games get no verdict, and none finished no figures", () => {
  const [few, none] = [sampleOf([[50, 99]]), sampleOf([], { unfinished: 500 })];
  expect(changes(around(10), few).length).toEqual({ value: 39, noise: null, beyondNoise: null });
  expect(changes(around(10), none)).toEqual({ length: null, spread: null, advantage: null });
  expect(findingsOf(around(10), few, none)).toEqual([]);
  expect(overview(compared(around(10), few, none)).join()).toMatch(/as many as 100.0%.*2 of 3 rows, fewer than 100/);
});

test("one player is neither better nor worse for the first seat", () => {
  const results = [2, 1].map((count) => played({ players: playersOf(count) }));
  expect([changes(...results).advantage, changes(...results.toReversed()).advantage]).toEqual([null, null]);
});

test.for([
  [[52, 48], 2],
  [[27, 26, 26, 21], 4],
  [[100], 0],
  [[0, 0], null],
])("with wins of %j, the worst seat is %s points from even", ([wins, points]) => {
  expect(worstSeat(wins.map((wins) => ({ wins })))).toBe(points);
});

test("the luck of rows that repeat a setting is not shown as the setting's effect", () => {
  const row = (space, turns, seed) => {
    const config = runOf({ characters: frostineOn(space) });
    return flatRow({ name: seed, config, results: around(turns, { seats: 4, seed }) });
  };
  const comparison = compare([row(105, 60, "a"), row(105, 70, "b"), row(119, 50, "c"), row(119, 40, "d")]);
  expect(comparison.parameters.map(({ column }) => column)).toEqual(["at:Queen Frostine"]);
  expect(findings(comparison, comparison.parameters[0])[0]).toBe(
    "The average game goes from 61.00 turns with Queen Frostine on 105 to 51.00 turns with Queen Frostine on 119.",
  );
  expect(overview(comparison)[0]).toContain("In 2 of 4 rows, every setting repeats another row's.");
});
