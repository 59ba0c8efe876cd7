import * as fc from "fast-check";
import { expect, test } from "vitest";
import { printConfig } from "../../../../../engine/candyland/config/reader/print.ts";
import { readConfig } from "../../../../../engine/candyland/config/reader/read.ts";
import { COLORS } from "../../../../../engine/candyland/rules/config.ts";
import { anyRun } from "../../../../support/configs.ts";
import { CLEAN, configOf, problemsOf } from "./files.ts";

const awkward = fc.string({ unit: fc.constantFrom(..." ,;\"'“”#/=:1.Vé李🍭"), minLength: 1, maxLength: 8 });
const anyName = fc
  .oneof(awkward, fc.string({ unit: "grapheme", maxLength: 20 }))
  .map((name) => name.replace(/[\s\u200b\u200e\u200f\u2060]/g, " ").trim())
  .filter(Boolean);

const anyConfig = fc
  .record({
    run: anyRun(),
    names: fc.array(anyName, { minLength: 46, maxLength: 46 }),
    mode: fc.constantFrom("verbose", "silent"),
    trials: fc.integer({ min: 1, max: 1e10 }),
    seed: fc.option(awkward),
    log: fc.option(fc.maxSafeNat()),
  })
  .map(({ run, names: [...names], ...rest }) => {
    const lists = ["characters", "traps", "shortcuts", "players"];
    const renamed = lists.map((list) => [list, run[list].map((item) => ({ ...item, name: names.pop() }))]);
    return { ...run, ...Object.fromEntries(renamed), ...rest };
  });

/** A config is printed and read again; anything else is problems, on lines that exist. */
function expectConfigOrProblems(source) {
  const read = readConfig(source);
  if ("config" in read) return expect(configOf(printConfig(read.config))).toEqual(read.config);
  expect(read.problems.length).toBeGreaterThan(0);
  expect(read.problems.length).toBeLessThanOrEqual(100);
  for (const { line, message } of read.problems) {
    expect(line).toBeGreaterThanOrEqual(1);
    expect(line).toBeLessThanOrEqual(source.length + 1);
    expect(message).toMatch(/^\P{Cc}{10,900}$/u);
    expect(message).not.toMatch(/undefined|NaN/);
  }
}

test("the traditional config prints as its file", () => {
  expect(printConfig(configOf(CLEAN))).toBe(CLEAN);
});

/**
 * Whether a game can end, by a search that shares no code with the validation. It leaves out skipping other pawns,
 * which only opens more ways.
 */
function canBeWon({ spaces, characters, traps, shortcuts, rules }) {
  const castle = spaces - 1;
  const path = [...Array(castle).keys()].filter((space) => space && !characters.some((one) => one.space === space));
  const colorOf = (space) => rules.colors?.[path.indexOf(space)] ?? COLORS[path.indexOf(space) % 6];
  const copies = (color, squares) => [rules.singles, rules.doubles][squares - 1][COLORS.indexOf(color)];
  const nth = (list, index) => list[index] ?? list.at(-1);
  const last = rules.finish !== "castle" ? path.at(-1) : castle;
  const holds = (space) =>
    path.includes(space) &&
    space !== last &&
    traps.some((trap, index) => trap.space === space && nth(rules.penalty, index) === "hold");
  const dealt = characters.filter((_, index) => nth(rules.pictures, index) > 0);
  const pastTheEnd = rules.finish === "exact" ? [] : castle;
  if (path.some((space) => holds(space) && copies(colorOf(space), 1) + copies(colorOf(space), 2) === 0)) return false;
  const reached = new Set([0]);
  for (const from of reached) {
    for (const color of holds(from) ? [colorOf(from)] : COLORS) {
      const ahead = path.filter((space) => space > from && colorOf(space) === color);
      for (const lands of [1, 2].flatMap((squares) =>
        copies(color, squares) ? (ahead[squares - 1] ?? pastTheEnd) : [],
      )) {
        const exit = shortcuts.find(({ space }) => space === lands && space < castle)?.exit ?? lands;
        reached.add(lands === last || exit === last ? castle : exit);
      }
    }
    for (const { space } of holds(from) ? [] : dealt) {
      if (space > from || rules.backward.includes("allow")) reached.add(space);
    }
  }
  return reached.has(castle);
}

test("a printed config reads back as itself, and is refused only if it cannot be won", async () => {
  const outcomes = new Set();
  const property = fc.property(anyConfig, (config) => {
    const text = printConfig(config);
    const winnable = canBeWon(config);
    outcomes.add(winnable);
    if (winnable) expect(configOf(text)).toEqual(config);
    else if (config.rules.occupied === "share")
      expect(problemsOf(text)[0]).toMatch(/cannot be (reached|won)|frees a pawn/);
  });
  await fc.assert(property, { numRuns: 60 });
  expect(outcomes.size).toBe(2);
});

test("a count that is off is never accepted, and is blamed on its own line", async () => {
  const property = fc.property(anyRun(), fc.nat(3), fc.constantFrom(-2, -1, 1, 2), (config, list, error) => {
    const lengths = [config.characters, config.traps, config.shortcuts, config.players].map(({ length }) => length);
    const index = lengths.slice(0, list).reduce((sum, length) => sum + length + 1, 1);
    const lines = printConfig(config).split("\n");
    const problems = problemsOf(lines.with(index, lengths[list] + error).join("\n"));
    expect(new Set(problems.map((problem) => Number.parseInt(problem, 10)))).toEqual(new Set([index + 1]));
  });
  await fc.assert(property, { numRuns: 60 });
});

test("any bytes give a config or problems", async () => {
  await fc.assert(
    fc.property(fc.uint8Array({ maxLength: 300, size: "max" }), (bytes) => void expectConfigOrProblems(bytes)),
  );
});

// Random bytes seldom get past the check for binary files.
test("so do any lines of the words that configs are made of", async () => {
  const number = fc.oneof(fc.nat(3), fc.nat(250)).map(String);
  const word = fc.oneof(
    { arbitrary: number, weight: 4 },
    awkward,
    fc.constantFrom("V", "S", "Bob", "seed", "colors", "1e3", "-1"),
  );
  const lines = fc.array(fc.array(word, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 30, size: "max" });
  const property = fc.property(lines, (words) => {
    const text = words.map((line) => line.join(" ")).join("\n");
    expect(problemsOf(text).join()).not.toContain("plain text");
    expectConfigOrProblems(text);
  });
  await fc.assert(property, { numRuns: 60 });
});

test("so does any damage to a good file", async () => {
  const scrap = fc.oneof(
    awkward,
    fc.string({ unit: "binary", maxLength: 3 }),
    fc.constantFrom("", "\n", "\n0\n", "\nV\n"),
  );
  const edits = fc.array(fc.tuple(fc.nat(300), fc.nat(12), scrap), { minLength: 1, maxLength: 4 });
  const property = fc.property(edits, (splices) => {
    let text = `${CLEAN}seed 7\nsingles 1,2,3,4,5,6\nlog 1e3\nchoose = 2\npenalty none\n`;
    for (const [at, length, scrap] of splices) text = text.slice(0, at) + scrap + text.slice(at + length);
    expectConfigOrProblems(text);
  });
  await fc.assert(property, { numRuns: 100 });
});

// Quadratic work on any of these would outlast the test's time limit.
test.for([
  ...["1\n", "1 ", "1", ",", '"', '" ', '",', "\r"].map((unit) => [unit, ""]),
  ...["x\n", "1 ", "1", ",", '"', '" ', '",', "1 1 a\n1\n"].map((unit) => [unit, CLEAN.slice(0, 20)]),
])("a full-size file of %j after %j is refused", ([unit, start]) => {
  expect(problemsOf(`${start}${unit.repeat(260_000 / unit.length)}x`)[0]).toMatch(/^\d+: found .+, expected /);
});
