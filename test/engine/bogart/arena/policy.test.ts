import { expect, test } from "vitest";
import { afterHold, afterRoll, openingPosition } from "../../../../engine/bogart/rules.ts";
import { situationOf } from "../../../../engine/bogart/solver.ts";
import {
  botPlayer,
  chanceOfRolling,
  exploitability,
  headToHead,
  policyCsv,
  policyOf,
  readPolicy,
  situations,
} from "../../../../lib/package/bogart.ts";

const POLICY = policyOf(({ chips, opponent, pot, dice }) => ((chips + 2 * opponent + 3 * pot + dice) % 8) / 7);
const CSV = policyCsv(POLICY);
const [HEADER, ...ROWS] = CSV.trimEnd().split("\r\n");
const bytesOf = ({ table }) => Buffer.from(table.buffer);

test("every choice that play can reach is a situation, and is listed once", () => {
  const keyOf = ({ chips, opponent, pot, dice }) => `${chips} ${opponent} ${Math.min(pot, 30)} ${dice}`;
  const reached = new Map([["0 0 0 0", openingPosition(1)]]);
  for (const at of reached.values()) {
    for (const next of [afterRoll(at, true), afterRoll(at, false), ...(at.dice > 0 ? [afterHold(at)] : [])]) {
      if (!next.ending) reached.set(keyOf(situationOf(next)), next);
    }
  }
  const choices = [...reached.keys()].filter((key) => !key.endsWith(" 0"));
  expect(situations()).toHaveLength(93_600);
  const listed = new Set(situations().map(keyOf));
  expect(listed.size).toBe(93_600);
  expect(choices.length).toBeGreaterThan(90_000);
  expect(choices.filter((key) => !listed.has(key))).toEqual([]);
});

test("built-in bots become tables, and a pot over 30 is played as 30", () => {
  const at = { chips: 0, opponent: 0, pot: 3, dice: 2 };
  const names = ["optimal", "random", "hold-at-4"];
  expect(names.map((name) => chanceOfRolling(policyOf(name), at))).toEqual([0, 0.5, 1]);
  expect(chanceOfRolling(POLICY, { ...at, pot: 45 })).toBe(4 / 7);
  expect(() => chanceOfRolling(POLICY, { ...at, chips: 30 })).toThrow(RangeError);
  expect(() => policyOf("clever")).toThrow(/optimal, random or hold-at-N/);
});

test.each([
  ["a seated player", botPlayer("random")],
  ["a module", { default: () => "roll" }],
  ["a short table", { table: new Float64Array(93_600) }],
  ["nothing", undefined],
])("%s is not rated as a bot", (_, bot) => {
  expect(() => exploitability(bot)).toThrow(/not a policy/);
  expect(() => headToHead(POLICY, bot)).toThrow(/not a policy/);
  expect(() => chanceOfRolling(bot, situations()[0])).toThrow(/not a policy/);
});

test.each([2, 3, 100, 93_600])(
  "a function that holds at each %ith question is refused, with the way to mend it",
  (n) => {
    let asked = 0;
    expect(() => policyOf(() => (asked++ % n === 0 ? "hold" : "roll"))).toThrow(
      /changed its answer.*after 1 die, it answered hold, and then roll.*from the situation alone.*chance of rolling/s,
    );
  },
);

test.each([1.5, -1, Number.NaN, true, null, undefined, "yes"])(
  "the answer %s is refused, with its situation",
  (answer) => {
    expect(() => policyOf(({ pot }) => (pot === 2 ? answer : "roll"))).toThrow(
      `With 0 chips to 0, a pot of 2, after 1 die, the answer was ${answer}`,
    );
  },
);

test.each([
  ["as it was printed", () => CSV],
  [
    "sorted by Excel, with TRUE and FALSE",
    () =>
      `\ufeff${[HEADER, ...ROWS.toReversed(), ",,,,"].join("\r\n")}\r\n`
        .replace(/,1$/gm, ",TRUE")
        .replace(/,0$/gm, ",FALSE"),
  ],
  ["with semicolons and decimal commas", () => CSV.replaceAll(",", ";").replaceAll(".", ",")],
  [
    "with an index and quotes",
    () => [`"",${HEADER}`, ...ROWS.map((row) => `"a, b",${row.replace(",", ".0,")}`)].join("\n"),
  ],
  [
    "under a title, with a sep= line and percentages",
    () =>
      `sep=;\nMy bot, version 2;;\n\n${CSV.replace(/,1$/gm, ",100%")
        .replace(/,0\.(\d\d)(\d+)$/gm, ",$1.$2%")
        .replaceAll(",", ";")}`,
  ],
  [
    "in a Markdown fence, with rows that cannot arise",
    () => `Here it is:\n\`\`\`csv\n${CSV}0,0,1,4,hold\n0,0,0,0,hold\n\`\`\`\nGood luck!`,
  ],
  ["by numpy", () => `# ${CSV.replace(/^\d+/gm, "$&.000e+00")}`],
])("a policy's CSV is read back exactly, %s", (_, text) => {
  expect(bytesOf(readPolicy(text())).equals(bytesOf(POLICY))).toBe(true);
});

test.each([
  ["", /Line 1 has no column "chips"/],
  [`${HEADER}\n0,0,1,1,`, /Line 2: roll is "", not roll, hold or a chance/],
  [`Mine\n${HEADER}\n0,0,1,1,150%`, /Line 3: roll is "150%"/],
  [`${HEADER}\n0,0,1,1,0,5`, /Line 2 has more cells than the header/],
  [`${HEADER}\n0,30,1,1,1`, /Line 2: opponent is "30", not a whole number from 0 to 29/],
  [`${HEADER}\n0,0,1,1,1\n0,0,1,1,0`, /Line 3 gives a second, different answer/],
  [`${HEADER}\n0,0,1,1,1`, /lacks 93,599 rows, starting with 0 chips to 0, a pot of 2, after 1 die/],
])("the CSV %j is refused", (text, message) => {
  expect(() => readPolicy(text)).toThrow(message);
});
