import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Forms } from "../../../engine/audit/index.ts";
import { Lines } from "../../../engine/audit/lines.ts";

const TERMS = [
  { phrase: "Mr. Mint", kind: "character", value: 18 },
  { phrase: "red", kind: "color", value: 0 },
  { phrase: "Zoë", kind: "player", value: 1 },
  { phrase: "R", kind: "code", value: 7, exact: true },
];

const formsOf = (terms) => new Forms(terms, (tokens) => tokens.map(({ text }) => text).join(" "));

function read(log, forms = formsOf(TERMS), chunk = 1 << 20) {
  const masked = [];
  const lines = new Lines((_, first) => {
    for (let line = first; line <= lines.count; line++) masked.push(forms.read(lines, line));
  });
  const bytes = Buffer.from(log);
  for (let at = 0; at < bytes.length; at += chunk) lines.write(bytes.subarray(at, at + chunk));
  lines.end();
  return { lines, masked: masked.map(({ form, values }) => [form, values]) };
}

test.each([
  ["  ZOË draws MR_MINT: 3 -> 18", "{player} draws {character} : {number} - > {number}", [1, 18, 3, 18]],
  ["\x1b[38;5;208mDoubleRed\x1b[0m ■■ red2 tired", "double {color} ■■ {color} {number} tired", [0, 0, 2]],
  ["1,000 games, mean 70.25.", "{number} games , mean {number} .", [1000, 70.25]],
  ["6.9950e+1 7E1 1e+06 2.e-1 0x1.18p+6", "{number} {number} {number} {number} {number}", [69.95, 70, 1e6, 0.2, 70]],
  [
    "1_000 1\u202f000 1'000.5 2e 3eggs",
    "{number} {number} {number} {number} e {number} eggs",
    [1e3, 1e3, 1000.5, 2, 3],
  ],
  ["1,104,R,r", "{number} , {number} , {code} , r", [1, 104, 7]],
])("%j has the form %j", (line, key, values) => {
  expect(read(line).masked).toEqual([[key, values]]);
});

test("a line is masked alike whatever came before it", async () => {
  const piece = fc.constantFrom("red", "Zoë", "P", " ", ",", ".", "1", "0", "25", "104", "\x1b[31m", "x", "e", "_");
  const line = fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(""));
  for (const terms of [TERMS, [...TERMS, { phrase: "P1", kind: "player", value: 2 }]]) {
    const [used, fresh] = [formsOf(terms), formsOf(terms)];
    await fc.assert(
      fc.property(line, (text) => {
        const { form, values } = fresh.mask(text.replaceAll("\x1b[31m", ""));
        expect(read(text, used).masked).toEqual([[form, values]]);
      }),
      { numRuns: 400 },
    );
  }
});

test.each([1000, 1 << 20])("a very long line spoils only itself, in chunks of %i", (chunk) => {
  const { lines, masked } = read(`one\n${"x".repeat(300_000)}\ntwo\n${"y".repeat(30_000)}`, undefined, chunk);
  expect(masked.map(([key]) => key)).toEqual(["one", "", "two", ""]);
  expect(lines).toMatchObject({ binary: false, spoilt: 2 });
});

test("no line is lost while the start of a file waits to be looked at", () => {
  const log = Array.from({ length: 20_000 }, (_, at) => `line ${at}`).join("\n");
  expect(read(log, undefined, 60_000).masked.map(([, [at]]) => at)).toEqual([...Array(20_000).keys()]);
});
