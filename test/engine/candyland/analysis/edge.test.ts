import { expect, test } from "vitest";
import { seatWithEdge } from "../../../../engine/candyland/analysis/index.ts";

const edgeOf = (...wins) => seatWithEdge(wins.map((wins, index) => ({ seat: index + 1, wins })))?.seat ?? null;

test.each([
  [[1, 0], null],
  [[5, 0], null],
  [[10, 0], 1],
  [[34, 29, 19, 18], null],
  [[259_000, 253_000, 247_000, 241_000], 1],
  [[10, 80, 10], 2],
  [[100], null],
  [[0, 0], null],
])("wins of %j give the edge to seat %s", (wins, seat) => {
  expect(edgeOf(...wins)).toBe(seat);
});

test.each([1, 3, 4, 7, 30, 200])(
  "a fair three-seat game is called unfair under 5%% of the time in %i games",
  (games) => {
    const logFactorial = [0];
    for (let n = 1; n <= games; n++) logFactorial.push(logFactorial[n - 1] + Math.log(n));
    let alarms = 0;
    for (let a = 0; a <= games; a++) {
      for (let b = 0; a + b <= games; b++) {
        const ways = logFactorial[games] - logFactorial[a] - logFactorial[b] - logFactorial[games - a - b];
        if (edgeOf(a, b, games - a - b)) alarms += Math.exp(ways - games * Math.log(3));
      }
    }
    expect(alarms).toBeLessThan(0.05);
  },
);
