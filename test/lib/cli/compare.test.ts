import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parlor, ROOT, scratchFolder, TRADITIONAL } from "../../support/command.ts";

test("a sweep gives a row for each combination, and the real deck's known lengths", async () => {
  const flags = ["--set", "draw=deck,replace", "--players", "2-3", "--trials", "1e5", "--seed", "1", "--json"];
  const { rows } = JSON.parse((await parlor(["compare", TRADITIONAL, ...flags])).stdout);
  expect(rows.map(({ name, length }) => [name, length.value])).toEqual([
    ["draw=deck, 2 players", expect.closeTo(49.82, 0)],
    ["draw=deck, 3 players", expect.closeTo(60.49, 0)],
    ["draw=replace, 2 players", expect.closeTo(52.31, 0)],
    ["draw=replace, 3 players", expect.closeTo(63.74, 0)],
  ]);
  expect(rows.map(({ length }) => length.difference?.beyondNoise)).toEqual([undefined, true, true, true]);
});

test("saved results, as a folder or a file, equal their config played again", async () => {
  const cwd = scratchFolder();
  await parlor(["simulate", TRADITIONAL, "--seed", "7", "--out", "saved"], { cwd });
  const args = ["compare", "saved", "saved/stats.json", TRADITIONAL, "--seed", "7"];
  const [heading, ...rows] = (await parlor(args, { cwd })).stdout.split("\n\n")[0].split("\n");
  expect(heading).toMatch(/Turns +Change +Spread +Change +First seat +Change/);
  expect(rows.map((row) => row.split(" ")[0])).toEqual(["saved", "saved/stats.json", "traditional.txt"]);
  for (const row of rows.slice(1)) expect(row).toMatch(/ 0\.00 ~ .* 0\.00 ~ .* 0\.0 ~$/);
});

test("the page gives the command that repeats it, seed included", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "a.txt"), readFileSync(TRADITIONAL));
  const saved = (name) => readFileSync(join(cwd, "out", name), "utf8");
  const first = await parlor(["compare", "a.txt", "--players", "2,4", "--json", "--out", "out"], { cwd });
  expect(saved("comparison.json")).toBe(first.stdout);
  const [, command] = saved("comparison.html").match(/<pre>parlor (.*)<\/pre>/);
  expect((await parlor(command.split(" "), { cwd })).stdout).toBe(first.stdout);
});

test("a comparison of format 1 is still reproduced", async () => {
  const args = ["compare", TRADITIONAL, "--set", "choose=1,2", "--seed", "format-1", "--json"];
  const fixture = readFileSync(join(ROOT, "test/fixtures/format-1/comparison.json"), "utf8");
  expect(JSON.parse((await parlor(args)).stdout)).toMatchObject(JSON.parse(fixture));
});

test("every bad input is reported before any game is played", async () => {
  const cwd = scratchFolder();
  const stats = {
    format: 1,
    seed: "s",
    games: 3,
    unfinished: 0,
    turns: { histogram: [[5, 2]] },
    players: [{ wins: 2 }],
  };
  const files = { newer: '{"format":2}', cut: '{"format":', wrong: JSON.stringify(stats), config: "201" };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const { code, stdout, stderr } = await parlor(["compare", ...Object.keys(files), "."], { cwd });
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(
    /^newer has format 2.*\ncut: .*damaged.*\nwrong: .*damaged.*\nconfig:1: .*stats.json: no such/s,
  );
});

test.for([
  [["--players", "6-2"], "rising"],
  [["--players", "1-21"], "from 1 to 20"],
  [["--set", "penalty=hold,nope"], '"nope"'],
  [["--players", "1-20", "--set", "singles=1,2,3,4,5,6,7", "--set", "choose=1,2"], "280 rows"],
])("%j is refused", async ([flags, cause]) => {
  expect(await parlor(["compare", TRADITIONAL, ...flags])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
});
