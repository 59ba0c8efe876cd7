import * as fc from "fast-check";
import { expect, test } from "vitest";
import { auditLog, faultsOf, ownLog } from "../../../support/audit.ts";
import { anyWording, BUGS, GRAMMAR, playGames, printGames } from "../../../support/candyland-students.ts";
import { runOf } from "../../../support/configs.ts";

const CONFIG = runOf({ trials: 12 });
const anySeed = fc.integer({ min: 1, max: 1e6 });
const audit = (wording, seed, bug, change, config = CONFIG) =>
  auditLog(config, printGames(config, playGames(config, seed, bug), wording, bug, change));

test("a right program passes in any wording, with each move compared", async () => {
  await fc.assert(
    fc.property(anyWording, anySeed, (wording, seed) => {
      const { verdict, doubts, findings, readings, checked } = audit(wording, seed);
      expect({ verdict, doubts, findings }).toEqual({ verdict: "pass", doubts: [], findings: [] });
      expect(readings).toEqual(wording.oneBased ? ["one-based"] : []);
      expect(checked).toEqual(expect.arrayContaining(["order", "move", "deck", "shuffle", "win", "length", "summary"]));
    }),
    { numRuns: 12 },
  );
});

test.each(Object.entries(BUGS))("a program with the bug '%s' never passes, and is not given %s", async (bug, rule) => {
  const config = bug === "no cards for characters" ? { ...CONFIG, trials: 25 } : CONFIG;
  await fc.assert(
    fc.property(anyWording, anySeed, (wording, seed) => {
      const games = playGames(config, seed, bug);
      fc.pre(
        bug.endsWith("low") ||
          bug.endsWith("many") ||
          JSON.stringify(games) !== JSON.stringify(playGames(config, seed)),
      );
      const { verdict, checks } = auditLog(config, printGames(config, games, wording, bug));
      expect(verdict).not.toBe("pass");
      // A log that gives only where a turn ends cannot show which of the card and the shortcut went wrong.
      const blamed = checks.filter(({ result }) => result !== "pass").map((check) => check.rule);
      expect(blamed.some((each) => each === rule || (rule === "shortcut" && each === "move"))).toBe(true);
    }),
    { numRuns: 2 },
  );
});

test("changing one space or total of a passing log never leaves it passing", async () => {
  const config = { ...CONFIG, trials: 6 };
  await fc.assert(
    fc.property(
      anyWording,
      anySeed,
      fc.nat(),
      fc.boolean(),
      fc.constantFrom(1, 2, 7),
      (wording, seed, place, late, by) => {
        let count = 0;
        printGames(config, playGames(config, seed), wording, null, (value) => ++count && value);
        let left = late ? count - (place % 9) : 1 + (place % count);
        expect(audit(wording, seed, null, (value) => (--left === 0 ? value + by : value), config).verdict).not.toBe(
          "pass",
        );
      },
    ),
    { numRuns: 12 },
  );
});

test.each(Object.keys(GRAMMAR.double))("doubles written as %s pass, and fail if played as singles", (double) => {
  const config = { ...CONFIG, trials: 3 };
  expect(audit({ double }, 5, null, undefined, config).verdict).toBe("pass");
  expect(audit({ double }, 5, "doubles as singles", undefined, config).findings[0].rule).toBe("move");
});

test.each(Object.keys(GRAMMAR.turn))("turns told by %s earn nothing for their moves if every space is 1", (turn) => {
  const { verdict, checks } = audit({ turn }, 5, null, () => 1, { ...CONFIG, trials: 2 });
  expect(verdict).not.toBe("pass");
  expect(checks.find(({ rule }) => rule === "move").result).not.toBe("pass");
});

test("an ignored shortcut to the castle is a fault of the shortcut", () => {
  const config = { ...CONFIG, shortcuts: [{ space: 5, exit: 135, name: "Rainbow Trail" }] };
  for (const turn of ["sentences", "only the end"]) {
    expect(audit({ turn }, 5, "shortcuts ignored", undefined, config).findings[0].rule).toBe("shortcut");
  }
});

test("a log of rounds, each on one line, is read turn by turn", () => {
  const rounds = (bug) =>
    printGames(CONFIG, playGames(CONFIG, 5, bug), { turn: "one line" }).replace(/\n(?=(Bob|Steve|Pat) got)/g, "; ");
  expect(auditLog(CONFIG, rounds()).verdict).toBe("pass");
  expect(auditLog(CONFIG, rounds("never backward")).findings[0].rule).toBe("move");
});

test("each comparison is counted once", () => {
  const games = playGames(CONFIG, 5);
  const turns = games.flatMap((game) => game.turns);
  const { checks } = auditLog(CONFIG, printGames(CONFIG, games, { turn: "table", standings: "ranked" }));
  expect(Object.fromEntries(checks.map(({ rule, compared }) => [rule, compared]))).toEqual({
    order: turns.length,
    move: turns.length,
    shortcut: turns.filter(({ shortcut }) => shortcut).length,
    trap: turns.filter(({ from }) => CONFIG.traps.some(({ space }) => space === from)).length,
    deck: turns.length,
    shuffle: 11,
    standings: turns.filter(({ ends, to }) => ends && to < 135).length,
    win: 12,
    length: 12,
    summary: 8,
    distribution: 0,
  });
});

test.each([
  { penalty: "none" },
  { penalty: "lose-turn", ending: "round" },
  { choose: 2, backward: "redraw", occupied: "skip" },
  { finish: "exact", backward: "stay", draw: "replace" },
])("under %j, Parlor's own log fails if one of its spaces is changed", async (rules) => {
  const run = runOf({ trials: 2, rules });
  const log = ownLog(run);
  const spaces = [...log.matchAll(/(?<=space )\d+/gi)];
  expect(faultsOf(auditLog(run, log))).toEqual([]);
  await fc.assert(
    fc.property(fc.constantFrom(...spaces), ({ 0: space, index }) => {
      const changed = log.slice(0, index) + (Number(space) + 1) + log.slice(index + space.length);
      expect(auditLog(run, changed).verdict).not.toBe("pass");
    }),
    { numRuns: 8 },
  );
});

test.each([
  / draws a double.*/,
  / draws an? (double )?(orange|blue).*/,
  / draws [A-Z].*/,
  / moves from.*/,
  / wins in/,
  /^Longest/,
])("a right log whose %s is in unknown words never fails", (kind) => {
  const run = runOf({ trials: 8 });
  const log = ownLog(run).replace(new RegExp(kind, "gm"), (words) => words.replace(/[a-z]+/gi, "zzq"));
  expect(faultsOf(auditLog(run, log))).toEqual([]);
});
