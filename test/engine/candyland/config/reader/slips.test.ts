import * as fc from "fast-check";
import { expect, test } from "vitest";
import { printConfig } from "../../../../../engine/candyland/config/reader/print.ts";
import { anyRun } from "../../../../support/configs.ts";
import { CLEAN, configOf, edited, problemsOf } from "./files.ts";

/** Every small slip in a printed config: its line, the lines that replace it, and which of those is to blame. */
function slipsOf(config) {
  const lines = printConfig(config).split("\n");
  const slips = [];
  const add = (at, kind, ...texts) => {
    for (const text of texts) slips.push({ at, kind, lines: [text ?? []].flat(), offset: kind === "below" ? 1 : 0 });
  };
  add(0, "no size", null);
  add(0, "typo", `l${lines[0]}`, "2000");
  let at = 1;
  for (const list of [config.characters, config.traps, config.shortcuts, config.players]) {
    add(at, "wrong count", `${list.length + 1}`, `${list.length - 1}`);
    add(at++, "no count", "some", `${list.length}x`);
    for (const { name } of list) {
      const numbers = lines[at].slice(0, -name.length - 1);
      add(at, "no name", numbers);
      add(at, "typo", `l${lines[at]}`, `${name} ${numbers}`, `-${lines[at]}`);
      at++;
    }
  }
  add(at, "typo", "X", null, ["penalty none", lines[at]]);
  add(at + 1, "typo", "1OO", "0");
  add(at + 1, "below", [lines[at + 1], "sede 1"]);
  return slips;
}

/** A line that was left out is blamed on the one that takes its place. */
function blame(config, slips) {
  const lines = [];
  const expected = new Set();
  for (const [at, line] of printConfig(config).split("\n").entries()) {
    const slip = slips.find((one) => one.at === at);
    if (slip) expected.add(lines.length + 1 + slip.offset);
    lines.push(...(slip?.lines ?? [line]));
  }
  // With line 1 gone, a mistyped line 2 is the very text that a mistyped line 1 and a missing line 2 give.
  if (slips.some(({ at, lines }) => at === 0 && !lines[0]) && /[a-z]/.test(lines[0])) expected.add(2);
  const problems = problemsOf(lines.join("\n"));
  const blamed = new Set(problems.map((problem) => Number.parseInt(problem, 10)));
  return { expected: [...expected], blamed: [...blamed], story: [...lines, ...problems].join("\n") };
}

const TRADITIONAL = configOf(CLEAN);

function expectBlamed(config, slips) {
  const { blamed, expected, story } = blame(config, slips);
  expect(blamed, story).toEqual(expected);
}

test("after any two small slips in the traditional file, just those lines are blamed", async () => {
  const slip = fc.noBias(fc.constantFrom(...slipsOf(TRADITIONAL)));
  const property = fc.property(slip, slip, (one, other) => {
    expectBlamed(TRADITIONAL, one.at === other.at ? [one] : [one, other]);
  });
  await fc.assert(property, { numRuns: 200 });
});

/** On some boards these pairs give a text that as few other slips also give, so nothing can tell which were made. */
function mayBeAmbiguous(slips) {
  const has = (kind) => slips.some((slip) => slip.kind === kind);
  return (has("no size") && (has("wrong count") || has("no count"))) || (has("no name") && has("no count"));
}

test("so they are on any board", async () => {
  const boards = anyRun().map((run) => ({ ...run, rules: TRADITIONAL.rules }));
  const property = fc.property(boards, fc.noBias(fc.nat()), fc.noBias(fc.nat()), (config, one, other) => {
    const all = slipsOf(config);
    const slips = [all[one % all.length], all[other % all.length]];
    fc.pre(slips[0].at !== slips[1].at && !mayBeAmbiguous(slips));
    expectBlamed(config, slips);
  });
  await fc.assert(property, { numRuns: 60 });
});

test("every set of counts that are off by one is blamed, and nothing else", () => {
  const counts = [
    [2, 6],
    [9, 3],
    [13, 2],
    [16, 4],
  ];
  for (let choice = 0; choice < 3 ** counts.length; choice++) {
    const errors = counts.map((_, index) => (Math.floor(choice / 3 ** index) % 3) - 1);
    const source = edited(Object.fromEntries(counts.map(([line, count], index) => [line, count + errors[index]])));
    expect(problemsOf(source).map((problem) => problem.split(", the number")[0])).toEqual(
      counts.flatMap(([line, count], index) =>
        errors[index] ? `${line}: found a count of ${count + errors[index]}, expected ${count}` : [],
      ),
    );
  }
});

test.for([
  [
    "a trap, a shortcut and a player added",
    { 12: "121 Molasses Swamp\n130 Licorice Pit", 15: "34 47 Gumdrop Pass\n60 70 Slide", 20: "21 Pat\n7 Zoe" },
    [
      /^9: found a count of 3, expected 4/,
      /^14: found a count of 2, expected 3/,
      /^18: found a count of 4, expected 5/,
    ],
  ],
  ["too many pictures", { 23: "pictures 1 1 1 1 1 1 2" }, [/^23: /]],
  ["too many penalties", { 23: "penalty none hold none hold" }, [/^23: /]],
  ["too many seats for backward", { 23: "backward stay stay stay stay allow" }, [/^23: /]],
  ["line 1 deleted", { 1: null }, [/^1: .*expected the number of spaces above it/]],
  ["a digit dropped from line 1", { 1: "13" }, [/^1: .*10 landmarks off the board, expected at least 122/]],
  ["a player added and the mode mistyped", { 21: "7 Zoe\nB" }, [/^16: .*count of 4, expected 5/, /^22: .*the mode/]],
  ["an option above the mode", { 21: "penalty none\nV" }, [/^21: .*"penalty none" above the mode, expected it after/]],
  ["an option above the trials", { 21: "V\nseed 7" }, [/^22: .*"seed 7" above the trials/]],
  ["an option among the traps", { 10: "penalty none\n48 Goo" }, [/^10: .*"penalty none" above the mode/]],
  ["a wrong count above a name with a number", { 16: "5", 17: "10 50 Cent" }, [/^16: .*count of 5, expected 4/]],
  ["a wrong count above split shortcuts", { 13: "3", 14: "5\n59 A", 15: "34\n47 B" }, [/^13: .*3, expected 2/]],
])("with %s, the cause is named", ([, changes, patterns]) => {
  expect(problemsOf(edited(changes))).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
});
