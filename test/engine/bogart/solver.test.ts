import { expect, test } from "vitest";
import { advise, botAction } from "../../../engine/bogart/advice.ts";
import { botPlayer } from "../../../engine/bogart/players.ts";
import { playedGame } from "../../support/bogart.ts";

// From a separate value iteration, to nine decimals.
const FIRST_PLAYER = 0.51515034;
const KNOWN = [
  [0, 0, 1, 1, 0.508484476, 0.523221967],
  [0, 0, 3, 2, 0.560539516, 0.533152858],
  [25, 10, 4, 2, 0.908877286, 0.927910127],
  [0, 29, 15, 4, 0.02026696, 0.425547887],
];

test.each(KNOWN)("%i chips against %i, pot %i, %i dice", (chips, opponent, pot, dice, hold, roll) => {
  expect(advise({ chips, opponent, pot, dice })).toEqual({
    action: hold > roll ? "hold" : "roll",
    winChance: { hold: expect.closeTo(hold, 9), roll: expect.closeTo(roll, 9) },
  });
});

test("the first player's chance", () => {
  expect(advise({ chips: 0, opponent: 0, pot: 0, dice: 0 })).toEqual({
    action: "roll",
    winChance: { roll: expect.closeTo(FIRST_PLAYER, 9), hold: null },
  });
});

test("every turn's value equals one written out from the rules alone, and no choice is near a tie", () => {
  const start = (chips, opponent, pot) => advise({ chips, opponent, pot, dice: 0 }).winChance.roll;
  let closest = 1;
  function rolling(chips, opponent, before, dice) {
    const pot = before + dice;
    const safe = (5 / 6) ** dice;
    const bust = (1 - safe) * (1 - start(opponent, chips, pot));
    if (dice === 5) return bust + safe;
    const hold = chips + pot >= 30 ? 1 : 1 - start(opponent, chips + pot, 0);
    const roll = rolling(chips, opponent, pot, dice + 1);
    closest = Math.min(closest, Math.abs(hold - roll));
    return bust + safe * Math.max(hold, roll);
  }
  let worst = 0;
  for (let state = 0; state < 30 * 30 * 33; state++) {
    const [chips, opponent, pot] = [state % 30, Math.floor(state / 30) % 30, Math.floor(state / 900)];
    worst = Math.max(worst, Math.abs(rolling(chips, opponent, pot, 1) - start(chips, opponent, pot)));
  }
  expect(worst).toBeLessThan(1e-12);
  // So any solver good to 1e-9 makes the optimal bot's very moves, which a verifier relies on.
  expect(closest).toBeGreaterThan(1e-5);
});

test.each([{ chips: 30 }, { opponent: -1 }, { dice: 5 }, { pot: 1.5 }, { pot: undefined }])(
  "no advice for %o",
  (odd) => {
    expect(() => advise({ chips: 0, opponent: 0, pot: 1, dice: 1, ...odd })).toThrow(RangeError);
  },
);

test.each([
  ["hold-at-6", { pot: 5 }, true, "roll"],
  ["hold-at-6", { pot: 6 }, false, "hold"],
  ["hold-at-6", { pot: 2, chips: 28 }, false, "hold"],
  ["hold-at-6", { pot: 9, dice: 0 }, true, "roll"],
  ["random", {}, true, "hold"],
  ["random", {}, false, "roll"],
  ["random", { dice: 0 }, true, "roll"],
  ["optimal", { pot: 1 }, true, "roll"],
  ["optimal", { pot: 3, dice: 2 }, false, "hold"],
])("%s at %o, heads %s: %s", (bot, situation, heads, action) => {
  expect(botAction(bot, { chips: 0, opponent: 0, pot: 1, dice: 1, ...situation }, heads)).toBe(action);
});

test("in seeded play, the optimal bot's record agrees with the solver", () => {
  const players = ["optimal", "random"].map(botPlayer);
  const winners = Array.from({ length: 400 }, (_, seed) => playedGame(`${seed}`, { players }).game.winner);
  // Its chance is from the same value iteration, and the margin is 3.3 standard errors.
  expect(Math.abs(winners.filter((seat) => seat === 1).length / 400 - 0.7646)).toBeLessThan(0.07);
});
