import { expect, test } from "vitest";
import { familyGame } from "../../../../../engine/candyland/analysis/index.ts";
import { makeStats, tallyGames } from "../../../../../engine/candyland/sim/index.ts";
import { playersOf, runOf } from "../../../../support/configs.ts";

const gentle = (players) => runOf({ players: playersOf(players), traps: [], rules: { backward: ["stay"] } });

test.each([
  [2, 15],
  [3, 5],
])("%i children who never go back or stick get a fair game of %i minutes", (players, minutes) => {
  const { config, notes } = familyGame(gentle(players), { minutes, seconds: 15 });
  const run = { ...config, seed: "another" };
  const stats = makeStats(run, tallyGames(run, 1, 200_000));
  expect(Math.abs(stats.turns.mean / (4 * minutes) - 1)).toBeLessThan(0.025);
  for (const { share } of stats.players) expect(Math.abs(share - 1 / players)).toBeLessThan(0.013);
  expect(config).toMatchObject({ traps: [], rules: { backward: ["stay"] } });
  expect(notes[0]).toMatch(new RegExp(`^At 15 seconds a turn.*takes about ${minutes} minutes`));
});

test("a length that no board gives is said to be out of reach", () => {
  const { notes } = familyGame(gentle(2), { minutes: 90, seconds: 15 });
  expect(notes.join(" ")).toMatch(/^No board was found for 90 minutes.*takes about [12]\d minutes/);
});
