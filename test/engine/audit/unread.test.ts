// A line that cannot be placed leaves what depends on it unchecked, and never wrong.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readConfig } from "../../../engine/candyland/config/reader/read.ts";
import { auditLog, auditTranscript, ownLog } from "../../support/audit.ts";
import { ROOT } from "../../support/command.ts";
import { runOf } from "../../support/configs.ts";

const RUNS = 12;
const example = (name) => readConfig(readFileSync(join(ROOT, `docs/examples/audit-${name}.txt`))).config;

/** Every line of one kind is dropped, or every line of several is put into unknown words, with its names kept. */
function spoilt(log, kinds, names, digits = fc.boolean()) {
  const word = new RegExp(`(${names.join("|")})|(\\d+)|[a-z]+`, "gi");
  const garbled = (line, keepsDigits) =>
    line.replace(word, (all, name, number) => (name || (number && keepsDigits) ? all : "zzq"));
  const dropped = fc.constantFrom(...kinds).map((kind) => ({ kinds: [kind], drops: true }));
  const reworded = fc.record({ kinds: fc.subarray(kinds, { minLength: 1, maxLength: 9 }), digits });
  return fc.oneof(dropped, { arbitrary: reworded, weight: 4 }).map((how) => ({
    ...how,
    text: () =>
      log
        .split("\n")
        .flatMap((line) =>
          !how.kinds.some((kind) => kind.test(line)) ? line : how.drops ? [] : garbled(line, how.digits),
        )
        .join("\n"),
  }));
}

function expectNoFailure({ verdict, findings }) {
  expect(verdict === "fail" ? findings : []).toEqual([]);
}

const CANDYLAND = [
  /^Game \d+$/,
  /^Round/,
  / draws /,
  / draws a double/,
  / draws an? (double )?(orange|blue)/,
  / draws [A-Z]/,
  / moves from/,
  / moves from space 0 /,
  / to space (27|59|135)$/,
  /a shortcut/,
  /a trap\./,
  /is stuck in|already/,
  /is free/,
  /shuffl/,
  /Turn over/,
  /End of round/,
  /^ +\w+ space \d+$/,
  /castle/i,
  / wins in/,
  /^(Games played|Longest|Shortest|Average)/,
];
const TWO = [
  { age: 4, name: "Ann" },
  { age: 9, name: "Bob" },
];

test.each([
  ["the traditional game", runOf({ trials: 4 })],
  ["nine players", { ...example("small"), trials: 4 }],
  ["two players among traps", { ...example("traps"), players: TWO, trials: 8 }],
  ["lost turns", runOf({ ...example("traps"), players: TWO, trials: 4, rules: { penalty: "lose-turn" } })],
  ["one player", { ...example("traps"), players: TWO.slice(1), trials: 8 }],
  ["house rules", runOf({ players: TWO, trials: 4, rules: { choose: 2, backward: "redraw", occupied: "skip" } })],
])("a right log of %s never fails, whichever kinds of line go unread", async (_, config) => {
  const run = { ...config, seed: "unread" };
  const names = run.players.map(({ name }) => `\\b${name}\\b`);
  await fc.assert(
    fc.property(spoilt(ownLog(run), CANDYLAND, names), ({ text }) => expectNoFailure(auditLog(run, text()))),
    { numRuns: RUNS },
  );
});

test("nor does a right Bogart transcript", async () => {
  const whole = brotliDecompressSync(readFileSync(join(ROOT, "test/fixtures/students/logs/ivan-ok.log.br"))).toString();
  const log = whole.split(/(?=Welcome)/, 4).join("");
  const kinds = [
    /Welcome/,
    /chips: /,
    /1 chips: /,
    /in pot/,
    /'s turn/,
    /roll\.\.\./,
    /again/,
    /Rolled/,
    /Aced/,
    /collects/,
    /has won/,
  ];
  await fc.assert(
    fc.property(spoilt(log, kinds, ["Player \\d"], fc.constant(true)), ({ text }) =>
      expectNoFailure(auditTranscript(text())),
    ),
    { numRuns: RUNS },
  );
});
