import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readConfig } from "../../../../engine/candyland/config/reader/read.ts";
import { auditLog, ownLog } from "../../../support/audit.ts";
import { ROOT } from "../../../support/command.ts";
import { anyRun, runOf } from "../../../support/configs.ts";

const AWKWARD = [
  ...[
    "Red",
    "Green",
    "red red",
    "Double Blue",
    "7",
    "12",
    "0",
    "Ann",
    "Ann",
    "Ann 2",
    "Ann Marie",
    "ann",
    "Drew",
    "Max",
  ],
  ...[
    "Space",
    "Round",
    "Game",
    "Turn",
    "Castle",
    "A",
    "To",
    "Will",
    "Winner",
    "José",
    "李",
    "???",
    "Mr. Mint",
    "Stuck",
    "Start",
  ],
];

const shortened = (run) => ({ ...run, rules: { ...run.rules, maxTurns: Math.min(run.rules.maxTurns, 300) } });

function expectPass(run, strict) {
  const { verdict, findings, readings, games } = auditLog(run, ownLog(run), { strict });
  expect({ verdict, findings, readings, games }).toEqual({
    verdict: "pass",
    findings: [],
    readings: [],
    games: run.trials,
  });
}

test("Parlor's own verbose log of any config passes, with every turn checked", async () => {
  await fc.assert(
    fc.property(anyRun().map(shortened), fc.boolean(), (run, strict) => {
      const audit = auditLog({ ...run, trials: 3 }, ownLog({ ...run, trials: 3 }), { strict });
      expect(audit).toMatchObject({ verdict: "pass", findings: [], readings: [], games: 3 });
      expect(audit.extent).not.toMatch(/unchecked|no turns/);
    }),
    { numRuns: 15 },
  );
});

test("so does one whose turns are mostly redraws", () => {
  const rules = {
    singles: [1, 0, 0, 0, 0, 0],
    doubles: [0, 0, 0, 0, 0, 0],
    pictures: [9],
    backward: "redraw",
    choose: 2,
  };
  expectPass(runOf({ trials: 2, traps: [], rules }), true);
});

test("so does its silent log", async () => {
  const short = (run) => ({
    ...run,
    mode: "silent",
    trials: 30,
    rules: { ...run.rules, maxTurns: Math.min(run.rules.maxTurns, 40) },
  });
  await fc.assert(
    fc.property(anyRun(), (run) => expectPass(short(run), true)),
    { numRuns: 4 },
  );
});

test("names that are colours, numbers, keywords, each other's prefixes or the same never fail it", async () => {
  const names = fc.array(fc.constantFrom(...AWKWARD), { minLength: 50, maxLength: 50 });
  await fc.assert(
    fc.property(anyRun({ maxTurns: 200 }), names, (run, pool) => {
      const renamed = (list) => list.map((entry) => ({ ...entry, name: pool.pop() }));
      pool = [...pool];
      const lists = ["players", "characters", "traps", "shortcuts"].map((key) => [key, renamed(run[key])]);
      const named = { ...run, ...Object.fromEntries(lists), trials: 2 };
      expect(auditLog(named, ownLog(named)).verdict).not.toBe("fail");
    }),
    { numRuns: 15 },
  );
});

test.each(["audit-small", "audit-traps", "audit-names"])("100 games of %s show every rule", (name) => {
  const { config } = readConfig(readFileSync(join(ROOT, `docs/examples/${name}.txt`)));
  for (const seed of ["a"]) {
    expect(auditLog(config, ownLog({ ...config, seed }))).toMatchObject({ verdict: "pass", games: 100, untested: [] });
  }
});
