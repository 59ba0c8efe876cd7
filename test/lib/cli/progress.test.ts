import { expect, test } from "vitest";
import { progressLine } from "../../../lib/cli/progress.ts";

test.each([
  [0, 5, `Playing ${"░".repeat(30)} 0%`],
  [0.5, 5, `Playing ${"█".repeat(15)}${"░".repeat(15)} 50%  5 s left`],
  [0.25, 60, `Playing ${"█".repeat(7)}${"░".repeat(23)} 25%  3 min left`],
])("a share of %d after %d s", (share, seconds, line) => {
  expect(progressLine("Playing", share, seconds)).toBe(line);
});

test("a long label leaves room for the time left in 80 columns", () => {
  const line = progressLine("x".repeat(200), 0.1, 6000);
  expect(line).toMatch(/^x+… .* 10% {2}900 min left$/);
  expect(line.length).toBeLessThan(80);
});
