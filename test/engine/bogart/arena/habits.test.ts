import { expect, test } from "vitest";
import { chanceOfRolling, mistakesOf, optimalPolicy } from "../../../../engine/bogart/arena/index.ts";
import { habitsOf } from "../../../../engine/bogart/arena/rating.ts";

const habits = (bot) => habitsOf(mistakesOf(bot, Number.POSITIVE_INFINITY));

test("a bot's habits account for all that it loses to optimal, costliest first", () => {
  const costs = habits("hold-at-3").map(({ cost }) => cost);
  expect(costs.reduce((sum, cost) => sum + cost)).toBeCloseTo(0.5 - 0.446181132, 9);
  expect(costs).toEqual(costs.toSorted((one, other) => other - one));
});

test.each([
  ["holds too early when 10 or more chips behind", (at) => at.opponent - at.chips >= 10, "hold"],
  ["rolls on too long when holding would win", (at) => at.chips + at.pot >= 30, "roll"],
])("a bot with one flaw has one habit: it %s", (habit, isFlawed, move) => {
  const bot = (at) => (isFlawed(at) ? move : chanceOfRolling(optimalPolicy(), at));
  expect(habits(bot).map((each) => each.habit)).toEqual([habit]);
});
