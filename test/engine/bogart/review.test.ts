import * as fc from "fast-check";
import { expect, test } from "vitest";
import { botPlayer, person } from "../../../engine/bogart/players.ts";
import { reportOf } from "../../../engine/bogart/report/report.ts";
import { reviewOf } from "../../../engine/bogart/review.ts";
import { holdAt, playedGame } from "../../support/bogart.ts";

const resigningAt = (last, target) => (position, version) => (version === last ? "resign" : holdAt(target)(position));
const anyGame = fc
  .tuple(fc.string(), fc.nat(80), fc.integer({ min: 1, max: 20 }))
  .map(([seed, last, target]) => playedGame(seed, { policy: resigningAt(last, target) }));

test("a decision's cost and a roll's luck follow from the known chances", () => {
  const moves = [
    ["roll", 4],
    ["roll", 6, 3],
    ["roll", 2, 1, 5],
  ];
  const events = moves.map(([action, ...faces], index) => ({ version: index + 1, seat: 2, action, faces }));
  const review = reviewOf({ game: { starter: 2 }, events });
  expect(review.moves.map(({ advice }) => advice?.action)).toEqual([undefined, "roll", "hold"]);
  expect(review.moves[0].luck).toBeCloseTo(0.523221967 - 0.51515034, 8);
  expect(review.moves[1].luck).toBeCloseTo(0.560539516 - 0.523221967, 8);
  expect(review.moves[2].luck).toBeLessThan(0);
  expect(review.players[1]).toMatchObject({ decisions: 2, mistakes: 1, rolls: 3 });
  expect(review.players[1].cost).toBeCloseTo(0.560539516 - 0.533152858, 8);
});

test("the opening chance, luck and costs add up to the result", async () => {
  await fc.assert(
    fc.property(anyGame, (record) => {
      const { opening, players } = reviewOf(record);
      const [one, two] = players.map(({ luck, cost, conceded }) => luck - cost - conceded);
      expect(opening[0] + one - two).toBeCloseTo(record.game.winner === 1 ? 1 : 0, 10);
    }),
  );
});

test("the optimal bot makes no mistakes", () => {
  for (const seed of "abcdefgh") {
    const { players } = reviewOf(playedGame(seed, { players: [person(1), botPlayer("optimal")] }));
    expect(players[1]).toMatchObject({ mistakes: 0, cost: 0 });
  }
});

test("any game's report names the winner and has a row for each decision and no broken figure", async () => {
  await fc.assert(
    fc.property(anyGame, (record) => {
      const page = reportOf(record);
      const { players } = reviewOf(record);
      expect(page).toContain(`<title>Bogart: Player ${record.game.winner} beat`);
      expect(page.split('<tr class="').length - 1).toBe(players[0].decisions + players[1].decisions);
      expect(page).not.toMatch(/NaN|undefined|Infinity|>false|>null/);
    }),
    { numRuns: 50, examples: [[playedGame("at once", { policy: () => "resign" })]] },
  );
});

test("a report keeps names as text, and loads nothing", () => {
  const page = reportOf(playedGame("x", { players: [person(1, "<script>x</script>"), person(2, '"><img src=x>')] }));
  expect(page).toContain("&#60;script&#62;x");
  expect(page).not.toMatch(/<script|<img|<link|href=|url\(|https?:/);
});
