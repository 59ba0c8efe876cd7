import { expect, test } from "vitest";
import { flatRow } from "../../../../engine/candyland/analysis/index.ts";
import { scaleBoard } from "../../../../engine/candyland/config/index.ts";
import { compareBatch, comparisonPage } from "../../../../engine/render/candyland/index.ts";
import { playersOf, runOf } from "../../../support/configs.ts";

/** Games of `turns` − 1 and `turns` + 1, of which the first seat wins `wins` in 10,000. */
function row(name, changes, { turns = 50, wins = 5000, unfinished = 0 } = {}) {
  const histogram = [turns - 1, turns + 1].map((length) => [length, 5000]);
  const players = [{ wins }, { wins: 10_000 - wins }];
  const results = { seed: name, games: 10_000 + unfinished, unfinished, turns: { histogram }, players };
  return flatRow({ name, state: "succeeded", config: runOf({ ...changes, players: playersOf(2) }), results });
}
const pageOf = (rows) => comparisonPage(compareBatch(rows), "s/");
const headings = (page) => [...page.matchAll(/<h2>By (?:<bdi>)?(.*?)</g)].map(([, column]) => column);
const dotsOf = (page) => [...page.matchAll(/class="dots[^>]* d="(M(?!15 6h0").*?)"/g)].map(([, path]) => path);
const shades = (page) => [...page.matchAll(/<div class="shade-(\d+)/g)].map(([, shade]) => Number(shade));
const grid = (figuresOf) =>
  [1, 2].flatMap((choose) =>
    ["hold", "none"].map((penalty) =>
      row(penalty + choose, { rules: { choose, penalty } }, figuresOf(choose, penalty)),
    ),
  );

test("each figure is plotted against each parameter that varies, and two have a heat map", () => {
  const page = pageOf(grid((choose, penalty) => ({ turns: 100 / choose + (penalty === "hold" ? 14 : 0) })));
  expect(headings(page)).toEqual(["choose", "penalty", "both"]);
  expect(page.match(/class="errors/g)).toHaveLength(2 * 3 * 2);
  // The lengths are 114, 100, 64 and 50, and each of the eight shades is an eighth of their range.
  expect(shades(page).slice(0, 4)).toEqual([8, 6, 1, 0]);
  expect(page).toContain("from 114.00 turns with choose=1 to 64.00 turns with choose=2, for penalty=hold");
});

test("among unrelated boards, a sweep's findings and columns still give the settings that it varies", () => {
  const odd = [3, 4, 5].map((n) => {
    const [singles, doubles] = [Array(6).fill(n), Array(6).fill(n + 1)];
    const colors = Array(40 * n).fill("red");
    return row(`odd-${"abc"[n - 3]}`, { rules: { singles, doubles, pictures: [n], maxTurns: 1000 * n, colors } });
  });
  const sweep = [1, 2].flatMap((choose) =>
    ["hold", "none"].map((penalty, at) =>
      row(`board-${"wxyz"[2 * choose + at - 2]}`, { rules: { choose, penalty } }, { turns: 100 / choose + at }),
    ),
  );
  const page = pageOf([...odd, ...sweep]);
  expect(headings(page).slice(0, 2)).toEqual(["choose", "penalty"]);
  expect(page).toMatch(/to 50.00 turns with choose=2, for penalty=hold/);
  expect(page).toContain('<th scope="col">choose</th><th scope="col">penalty</th>');
  expect(page).toContain("<bdi>odd-a</bdi></li>");
  expect(page).not.toMatch(/r{30}/);
});

test("a setting too long to print is known by its row", () => {
  const painted = (name, last, turns) => row(name, { rules: { colors: [...Array(30).fill("red"), last] } }, { turns });
  expect(pageOf([painted("a", "blue", 20), painted("b", "green", 40)])).toContain(
    "from 20.00 turns with colors as in a to 40.00 turns with colors as in b.",
  );
});

test("eight series each have their own line, their own dot and an entry in the key", () => {
  const rows = [1, 2].flatMap((choose) =>
    [1, 2, 3, 4, 5, 6, 7, 8].map((maxTurns) => row(`${choose} ${maxTurns}`, { rules: { choose, maxTurns } })),
  );
  const [, section] = pageOf(rows).split("By <bdi>choose");
  const distinct = (pattern) => new Set(section.split("</figure>")[0].match(pattern)).size;
  expect([/"series.*? d=/g, /"dots.*? d=/g, /<bdi>max-turns=\d/g].map(distinct)).toEqual([8, 8, 8]);
});

test("noise is not shown as unfairness, and an unfair seat is", () => {
  // A fair seat's wins in 10,000 games have a standard error of 50.
  const noisy = pageOf(grid((choose) => ({ wins: choose === 1 ? 5080 : 4950 })));
  expect(shades(noisy)).toEqual(Array(8).fill(0));
  expect(noisy).toContain("No seat is further from its fair share");
  const unfair = pageOf(grid((choose) => ({ wins: choose === 1 ? 5000 : 4600 })));
  expect(shades(unfair).slice(4).map(Boolean)).toEqual([false, false, true, true]);
  expect(unfair).toMatch(/In 2 of 4 rows, a seat is further .* 4.00 points/);
});

test("landmarks that move with the board's size are no parameters of their own", () => {
  const rows = [60, 90, 136].map((spaces) => row(`s${spaces}`, scaleBoard(runOf(), spaces).config));
  expect(headings(pageOf(rows))).toEqual(["spaces"]);
});

test("rows that differ in two things at once are set side by side by name, in the order of the names' numbers", () => {
  const page = pageOf([row("b-10", { rules: { choose: 2, draw: "replace" } }, { turns: 30 }), row("b-9", {})]);
  expect(headings(page)).toEqual(["name"]);
  expect(page).toContain("from 50.00 turns with b-9 to 30.00 turns with b-10.");
  const [first, second] = dotsOf(page)[0]
    .match(/M[^h]*/g)
    .map((dot) => dot.slice(1).split(" ").map(Number));
  expect([first[0] > second[0], first[1], second[1]]).toEqual([true, 25, 75]);
});

test("unfinished games stand beside every mean", () => {
  const page = pageOf(grid((choose) => (choose === 1 ? { turns: 20, unfinished: 15_000 } : {})));
  expect(page).toContain("20.00 turns with choose=1 (leaving out the 60.0% of games that never finished)");
  expect(page).toContain("20.00 <small>60.0% unfinished");
  expect(page).toMatch(/<td>25,000<\/td><td>60.0%<\/td>/);
  expect(page.match(/<circle/g)).toHaveLength(2 * 3 * 2);
});

test("failures have their reasons, users' text stays text, and nothing is fetched", () => {
  const hostile = '<img src="x">';
  const moved = (space) => row(hostile + space, { characters: [{ name: hostile, space }] });
  const failed = flatRow({ name: hostile, state: "failed", problem: `line 2: found ${hostile}` });
  const none = { seed: hostile, games: 5, unfinished: 5, turns: { histogram: [] }, players: [{ wins: 0 }] };
  const page = pageOf([failed, moved(7), moved(8), flatRow({ name: "none", state: "succeeded", results: none })]);
  expect(page).toContain("<h2>1 failure</h2>");
  expect(page).toContain("<dd>line 2: found &#60;img");
  expect(page).not.toMatch(/<img|<script|<link|NaN|undefined|null|https?:/);
});

test("lengths that differ within noise are not shaded, and nor are those of a few games", () => {
  const lengths = (histogramOf) =>
    [1, 2].flatMap((choose) =>
      ["hold", "none"].map((penalty) => {
        const histogram = histogramOf(choose);
        const games = histogram.reduce((sum, [, count]) => sum + count, 0);
        const results = {
          seed: penalty + choose,
          games,
          unfinished: 0,
          turns: { histogram },
          players: [{ wins: games }],
        };
        return flatRow({ name: results.seed, config: runOf({ rules: { choose, penalty } }), results });
      }),
    );
  // Each mean has an error of 0.01, so 0.036 is 2.5 errors of a difference, against the 2.99 that 18 tests allow.
  const close = pageOf(lengths((choose) => [-1, 1].map((side) => [50 + side, 5000 + side * 180 * (choose - 1)])));
  expect(shades(close)).toEqual(Array(8).fill(0));
  expect(shades(pageOf(lengths((choose) => [[50 * choose, 2]])))).toEqual(Array(8).fill(0));
});

test("the bar of a few games is as wide as Student's t makes it", () => {
  const rowOf = (name, histogram) =>
    flatRow({ name, results: { seed: name, games: 2, unfinished: 0, turns: { histogram }, players: [{ wins: 2 }] } });
  const page = pageOf([
    rowOf(
      "a",
      [49, 51].map((turns) => [turns, 1]),
    ),
    rowOf("b", [[55, 2]]),
  ]);
  const [low, high, other] = /class="errors[^>]*d="M(\S+) \S+?L(\S+) \S+?M(\S+)/.exec(page).slice(1).map(Number);
  // The first mean is 50, with an error of 1 and one degree of freedom. The second is 5 turns from it.
  expect((5 * (high - low)) / 2 / (other - (low + high) / 2)).toBeCloseTo(12.7, 1);
});
