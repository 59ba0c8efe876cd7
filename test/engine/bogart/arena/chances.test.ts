import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { arenaOf } from "../../../../engine/bogart/arena/arena.ts";
import { withPolicyMoves } from "../../../../engine/bogart/arena/policy.ts";
import { mistakeInWords } from "../../../../engine/bogart/arena/standings.ts";
import { beforeFirstMove } from "../../../../engine/bogart/match.ts";
import { afterHold, afterRoll, openingPosition } from "../../../../engine/bogart/rules.ts";
import { advise, exploitability, headToHead, mistakesOf, policyOf } from "../../../../lib/package/bogart.ts";
import { PEOPLE } from "../../../support/bogart.ts";

const BOTS = {
  ...Object.fromEntries(["optimal", "hold-at-3", "hold-at-6", "random"].map((name) => [name, policyOf(name)])),
  never: policyOf(() => "roll"),
};
/** A bot whose every chance differs, and depends on all four numbers. */
const wavering = (seed) => (at) => Math.abs(Math.sin(seed + at.chips + 3 * at.opponent + 5 * at.pot + 11 * at.dice));

// From a separate program's value iteration: against optimal, hold-at-3, hold-at-6, random, and the best reply.
test.each([
  ["hold-at-3", 0.446181132, 0.5, 0.63146001, 0.758903625, 0.422025144],
  ["hold-at-6", 0.364846583, 0.36853999, 0.5, 0.658414253, 0.344456124],
  ["random", 0.235393794, 0.241096375, 0.341585747, 0.5, 0.218078575],
  ["never", 0.265343123, 0.271423438, 0.252008172, 0.265078823, 0.173884925],
])("%s has its known chances, to 1e-9", (name, ...known) => {
  const opponents = ["optimal", "hold-at-3", "hold-at-6", "random"];
  const chances = opponents.map((opponent) => headToHead(BOTS[name], BOTS[opponent]));
  expect([...chances, 0.5 - exploitability(BOTS[name])]).toEqual(known.map((chance) => expect.closeTo(chance, 9)));
});

test("only perfect play has no exploitability", () => {
  expect(exploitability("optimal")).toBe(0);
  const oneSlip = (at) => (at.chips + at.opponent === 0 && at.pot === 1 ? "hold" : advise(at).action);
  // It arises only when the bot starts, and its first die is safe.
  expect(exploitability(oneSlip)).toBeCloseTo((5 / 12) * (0.523221967 - 0.508484476), 8);
});

test("two bots that never hold still finish: the first five safe dice win", () => {
  expect(headToHead(BOTS.never, BOTS.never)).toBeCloseTo(0.5, 14);
  expect(headToHead(BOTS.never, () => 1 - 1e-15)).toBeCloseTo(0.5, 12);
});

test("for any two bots, the chances add up to 1, and no opponent does better than the best reply", async () => {
  const property = fc.property(fc.nat(1000), fc.nat(1000), (first, second) => {
    const [one, other] = [policyOf(wavering(first)), policyOf(wavering(second))];
    expect(headToHead(one, other) + headToHead(other, one)).toBeCloseTo(1, 13);
    expect(0.5 - exploitability(one)).toBeLessThan(Math.min(headToHead(one, other), headToHead(one, BOTS.optimal)));
  });
  await fc.assert(property, { numRuns: 2 });
});

describe("seeded play agrees", () => {
  const near = (wins, games, exact) =>
    expect(Math.abs(wins / games - exact)).toBeLessThan(4 * Math.sqrt((exact * (1 - exact)) / games));

  test.each([
    ["a wavering bot", wavering(1), ({ pot }) => Number(pot < 4)],
    ["a bot that lets the pot pass 30", () => 1, ({ pot }) => (pot < 30 ? 1 : 0.25)],
  ])("with the rules and plain dice: %s", (_, one, other) => {
    let state = 2463534242;
    const random = () => {
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      return (state >>> 0) / 2 ** 32;
    };
    const games = 100_000;
    let wins = 0;
    for (let game = 0; game < games; game++) {
      let position = openingPosition(1 + (game % 2));
      while (!position.ending) {
        const { toPlay, chips, pot, dice } = position;
        const at = { chips: chips[toPlay - 1], opponent: chips[2 - toPlay], pot: Math.min(pot, 30), dice };
        const rolls = dice === 0 || random() < (toPlay === 1 ? one : other)(at);
        let safe = true;
        for (let die = 0; rolls && die <= dice; die++) safe &&= random() >= 1 / 6;
        position = rolls ? afterRoll(position, safe) : afterHold(position);
      }
      wins += position.ending.winner === 1;
    }
    near(wins, games, headToHead(one, other));
  });

  test("with whole matches, as the command plays them", () => {
    const policies = [policyOf(() => 0.1), BOTS.optimal];
    let [wins, choices, rolls] = [0, 0, 0];
    for (let game = 0; game < 150; game++) {
      let play = beforeFirstMove({ id: "", seed: `${game}`, players: PEOPLE });
      while (!play.match.position.ending) {
        const seat = play.match.position.toPlay;
        play = withPolicyMoves(play, seat, policies[seat - 1]);
      }
      wins += play.match.position.ending.winner === 1;
      const chosen = play.events.filter(({ seat, faces }) => seat === 1 && faces.length !== 1);
      choices += chosen.length;
      rolls += chosen.filter(({ action }) => action === "roll").length;
    }
    near(wins, 150, headToHead(...policies));
    near(rolls, choices, 0.1);
  });
});

describe("mistakes", () => {
  test.each([
    ["hold-at-3", 0.446181132],
    ["random", 0.235393794],
    ["never", 0.265343123],
  ])("all the costs of %s add up to its shortfall against optimal", (name, chance) => {
    const all = mistakesOf(BOTS[name], Number.POSITIVE_INFINITY);
    expect(all.reduce((sum, { cost }) => sum + cost, 0)).toBeCloseTo(0.5 - chance, 9);
    const costs = all.map(({ cost }) => cost).sort((one, other) => other - one);
    expect(mistakesOf(BOTS[name]).map(({ cost }) => cost)).toEqual(costs.slice(0, 10));
  });

  test.each([
    ["hold", 1, "it holds. Rolling is better by 1.47 points"],
    [0.75, 0.25, "it holds 25% of the time. Always rolling is better by 0.37 points"],
    [0.0001, 0.9999, "it holds over 99.9% of the time. Always rolling is better by 1.47 points"],
    [1 - 1e-9, 1e-9, "it holds under 0.1% of the time. Always rolling is better by <0.01 points"],
  ])("one planted mistake, %s, is found, weighed and worded", (answer, share, words) => {
    const mistakes = mistakesOf((at) => (at.chips + at.opponent === 0 && at.pot === 1 ? answer : advise(at).action));
    // It arises only when the bot starts, and its first die is safe.
    const cost = expect.closeTo((5 / 12) * share * (0.523221967 - 0.508484476), 8);
    expect(mistakes).toMatchObject([{ chips: 0, opponent: 0, pot: 1, dice: 1, better: "roll", cost }]);
    expect(mistakeInWords(mistakes[0])).toBe(
      `With 0 chips to 0, a pot of 1, after 1 die, ${words}. This arises 0.42 times a game.`,
    );
  });

  test("perfect play has none", () => expect(mistakesOf("optimal")).toEqual([]));
});

test("an arena keeps the order given, and copies of a bot share a rank", () => {
  const names = ["random", "hold-at-3", "hold-at-6", "hold-at-3"];
  const { bots, matrix } = arenaOf(names.map((name) => ({ name, policy: BOTS[name] })));
  expect(bots.map(({ name, rank }) => `${rank} ${name}`)).toEqual([
    "4 random",
    "1 hold-at-3",
    "3 hold-at-6",
    "1 hold-at-3",
  ]);
  expect(matrix[1]).toEqual([0.758903625, 0.5, 0.63146001, 0.5].map((chance) => expect.closeTo(chance, 9)));
  expect(bots[1].score).toBeCloseTo((0.758903625 + 0.63146001 + 0.5) / 3, 9);
  expect(arenaOf([{ name: "alone", policy: BOTS.random }])).toMatchObject({
    bots: [{ score: null, rank: 1 }],
    matrix: [[0.5]],
  });
});
