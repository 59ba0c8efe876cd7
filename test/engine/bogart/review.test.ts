import * as fc from "fast-check";
import { expect, test } from "vitest";
import { botPlayer, person } from "../../../engine/bogart/players.ts";
import { reviewOf } from "../../../engine/bogart/review.ts";
import { reportOf } from "../../../engine/render/bogart/report.ts";
import { holdAt, PEOPLE, playedGame } from "../../support/bogart.ts";

const resigningAt = (last, target) => (position, version) => (version === last ? "resign" : holdAt(target)(position));
const anyGame = fc
  .tuple(fc.string(), fc.nat(80), fc.integer({ min: 1, max: 20 }))
  .map(([seed, last, target]) => playedGame(seed, { policy: resigningAt(last, target) }));

// From a separate value iteration, to nine decimals. Both players have no chips yet.
const FIRST_PLAYER = 0.51515034;
const ONE_DIE = { hold: 0.508484476, roll: 0.523221967 };
const TWO_DICE = { hold: 0.560539516, roll: 0.533152858 };
const near = (value) => expect.closeTo(value, 7);

/** The review of a game that seat 2 starts. Each move is `[seat, action, ...faces]`. */
function reviewed(...moves) {
  const events = moves.map(([seat, action, ...faces], index) => ({ version: index + 1, seat, action, faces }));
  return reviewOf({ game: { starter: 2 }, events });
}

test("a decision's cost and a roll's luck follow from the known chances", () => {
  const { opening, moves, players } = reviewed([2, "roll", 4], [2, "roll", 6, 3], [2, "roll", 2, 1, 5]);
  expect(opening).toEqual([near(1 - FIRST_PLAYER), near(FIRST_PLAYER)]);
  expect(moves).toMatchObject([
    {
      advice: null,
      cost: 0,
      luck: near(ONE_DIE.roll - FIRST_PLAYER),
      winChance: [near(1 - ONE_DIE.roll), near(ONE_DIE.roll)],
    },
    { advice: { action: "roll" }, cost: 0, luck: near(TWO_DICE.hold - ONE_DIE.roll) },
    { advice: { action: "hold" }, cost: near(TWO_DICE.hold - TWO_DICE.roll) },
  ]);
  expect(players).toEqual([
    { decisions: 0, mistakes: 0, cost: 0, conceded: 0, rolls: 0, luck: 0 },
    {
      decisions: 2,
      mistakes: 1,
      cost: near(TWO_DICE.hold - TWO_DICE.roll),
      conceded: 0,
      rolls: 3,
      luck: near(ONE_DIE.roll - FIRST_PLAYER + TWO_DICE.hold - ONE_DIE.roll + moves[2].luck),
    },
  ]);
});

test("a bust loses what the safe rolls would have gained", () => {
  // One die is safe in 5 ways of 6, and two dice in 25 of 36.
  expect(reviewed([2, "roll", 1]).moves[0].luck).toEqual(near(-5 * (ONE_DIE.roll - FIRST_PLAYER)));
  expect(reviewed([2, "roll", 4], [2, "roll", 1, 3]).moves[1].luck).toEqual(
    near((-25 / 11) * (TWO_DICE.hold - ONE_DIE.roll)),
  );
});

test("holding too soon is a mistake with no luck in it, and resigning gives up the chance that was left", () => {
  expect(reviewed([2, "roll", 4], [2, "hold"], [1, "resign"]).players).toMatchObject([
    { decisions: 0, mistakes: 0, cost: 0, conceded: near(1 - ONE_DIE.hold), luck: 0 },
    {
      mistakes: 1,
      cost: near(ONE_DIE.roll - ONE_DIE.hold),
      conceded: 0,
      rolls: 1,
      luck: near(ONE_DIE.roll - FIRST_PLAYER),
    },
  ]);
  expect(reviewed([2, "roll", 4], [1, "resign"]).players[0].conceded).toEqual(near(1 - ONE_DIE.roll));
});

test("in any position, luck averages nothing over the ways that the dice can fall", async () => {
  await fc.assert(
    fc.property(anyGame, ({ game, events }) => {
      for (const [index, event] of events.slice(0, 60).entries()) {
        if (event.action !== "roll") continue;
        const luckOf = (face) => {
          const roll = { ...event, faces: event.faces.map(() => face) };
          return reviewOf({ game, events: [...events.slice(0, index), roll] }).moves[index].luck;
        };
        const safe = (5 / 6) ** event.faces.length;
        expect(safe * luckOf(6) + (1 - safe) * luckOf(1)).toBeCloseTo(0, 10);
      }
    }),
    { numRuns: 20 },
  );
});

test("a report states the known chances, and draws seat 1's lead upwards", () => {
  const events = [
    { version: 1, seat: 2, action: "roll", faces: [4] },
    { version: 2, seat: 2, action: "hold", faces: [] },
    { version: 3, seat: 1, action: "resign", faces: [] },
  ];
  const players = [
    { name: "Ann", chips: 0 },
    { name: "Bo", chips: 1 },
  ];
  const page = reportOf({ game: { starter: 2, version: 3, winner: 2, reason: "resigned", players }, events });
  const text = page.replace(/<\/?span[^>]*>/g, "").replace(/(<[^>]*>|\s)+/g, " ");
  expect(text).toContain(
    "Ann resigned on move 3, with 0 chips to 1. The dice favoured Bo, and Ann lost less to mistakes.",
  );
  expect(text).toContain("Bo Luck +0.8 over 1 roll Skill −1.5 1 mistake in 1 choice");
  expect(text).toContain(
    "Going first 51.5 Own dice +0.8 Ann’s dice 0.0 Own mistakes −1.5 Ann’s mistakes 0.0 Ann’s resignation +49.2 Won",
  );
  expect(text).toContain("2 Bo 0–0, pot 1 hold took 1 roll roll 52.3%, hold 50.8% 1.5");
  expect(text).toMatch(/Ann ahead 100% 75% 50% 75% 100% 0 1 2 3 .* Bo ahead/);
  expect(page).toContain('d="M0 51.52L33.33 52.32L66.67 50.85L100 100"');
  expect(page).toContain('<circle class="dot seat2" cx="33.33%" cy="52.32%"');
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

test("a report names the costlier of two mistakes", () => {
  // Rolling on after three dice stakes twice the pot that it does after two, at worse odds.
  const rolls = [[4], [6, 3], [2, 2, 2], [1, 2, 2, 2]].map((faces, index) => ({
    version: index + 1,
    seat: 2,
    action: "roll",
    faces,
  }));
  const events = [...rolls, { version: 5, seat: 1, action: "resign", faces: [] }];
  const players = PEOPLE.map((player) => ({ ...player, chips: 0 }));
  const page = reportOf({ game: { starter: 2, version: 5, winner: 2, reason: "resigned", players }, events });
  expect(page).toContain("2 mistakes in 3 choices");
  expect(page).toMatch(/Costliest choice:<\/b> on move 4, .* chose to roll with 6 chips in the pot/);
});

const textOf = (page) => page.replace(/<style.*<\/style>|<\/?span[^>]*>/gs, "").replace(/(<[^>]*>|\s)+/g, " ");
const tenths = (figure) => Math.round(10 * Number(figure.replace("−", "-")));

test("any review's rows add up to 100.0, and agree with its cards and with the exact figures", async () => {
  await fc.assert(
    fc.property(anyGame, (record) => {
      const text = textOf(reportOf(record));
      const rows = /got to 100% Points (.*) Won/
        .exec(text)[1]
        .match(/[+−]?\d+\.\d/g)
        .map(tenths);
      expect(rows.reduce((sum, row) => sum + row)).toBe(1000);
      const conceded = /resigned and saw their chance go from ([\d.]+)%/.exec(text)?.[1];
      if (conceded) expect(rows[5]).toBe(tenths(conceded));
      const cards = Array.from(text.matchAll(/Luck (\S+) over .*? Skill (\S+)/g), (card) => card.slice(1).map(tenths));
      const [won, lost] = record.game.winner === 1 ? cards : cards.toReversed();
      expect(rows.slice(1, 5)).toEqual([won[0], 0 - lost[0], won[1], 0 - lost[1]]);
      for (const [seat, { luck, cost }] of reviewOf(record).players.entries()) {
        expect(Math.abs(cards[seat][0] - 1000 * luck)).toBeLessThan(1);
        expect(Math.abs(cards[seat][1] + 1000 * cost)).toBeLessThan(cost === 0 ? 1e-9 : 1);
      }
    }),
    { numRuns: 100 },
  );
});

test("the biggest swing is the chart's steepest step, and the dice favour only someone with good luck", async () => {
  await fc.assert(
    fc.property(anyGame, (record) => {
      const page = reportOf(record);
      const text = textOf(page);
      const depths = /class="swing" d="M([^"]*)"/
        .exec(page)[1]
        .split("L")
        .map((point) => Number(point.split(" ")[1]));
      const steps = depths.slice(1).map((depth, index) => Math.abs(depth - depths[index]));
      const move = /Biggest swing: on move (\d+)/.exec(text)[1];
      expect(steps[move - 1]).toBeGreaterThan(Math.max(...steps) - 0.021);
      const favoured = /favoured Player (\d)/.exec(text)?.[1];
      if (favoured) expect(reviewOf(record).players[favoured - 1].luck).toBeGreaterThan(0);
    }),
    { numRuns: 100 },
  );
});

test("when both players' luck is bad, the review names the one who had the worse of it", () => {
  const events = [
    [2, "roll", 4],
    [2, "roll", 1, 3],
    [1, "roll", 1],
    [2, "resign"],
  ].map(([seat, action, ...faces], index) => ({ version: index + 1, seat, action, faces }));
  const players = PEOPLE.map((player) => ({ ...player, chips: 0 }));
  const record = { game: { starter: 2, version: 4, winner: 1, reason: "resigned", players }, events };
  const [one, two] = reviewOf(record).players.map(({ luck }) => luck);
  expect(Math.max(one, two)).toBeLessThan(0);
  expect(textOf(reportOf(record))).toContain(`The dice were harder on Player ${one < two ? 1 : 2}, and neither`);
});

test("a review gives only a real bot its badge, and says that its namesake is a person", () => {
  const page = reportOf(playedGame("x", { players: [person(1, "Bot (optimal)"), botPlayer("optimal")] }));
  const names = new Set(
    Array.from(page.matchAll(/class="name ([^"]*)">([^<]*)/g), ([, kind, name]) => `${kind}: ${name}`),
  );
  expect(names).toEqual(new Set(["seat1: &#34;Bot (optimal)&#34; (a person)", "seat2 bot: optimal"]));
});
