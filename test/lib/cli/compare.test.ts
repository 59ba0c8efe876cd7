import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, parlorHere, ROOT, scratchFolder, TRADITIONAL } from "../../support/command.ts";

test("a sweep gives a row for each combination, and the real deck's known lengths", async () => {
  const flags = ["--set", "draw=deck,replace", "--players", "2-3", "--trials", "1e5", "--seed", "1", "--json"];
  const { rows } = JSON.parse((await parlorHere(["compare", TRADITIONAL, ...flags])).stdout);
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
  await parlorHere(["simulate", TRADITIONAL, "--seed", "7", "--out", "saved"], { cwd });
  const args = ["compare", "saved", "saved/stats.json", TRADITIONAL, "--seed", "7"];
  const [heading, ...rows] = (await parlorHere(args, { cwd })).stdout.split("\n\n")[0].split("\n");
  expect(heading).toMatch(/Turns +Change +Spread +Change +First seat +Change +Worst seat/);
  expect(rows.map((row) => row.split(" ")[0])).toEqual(["saved", "saved/stats.json", "traditional.txt"]);
  for (const row of rows.slice(1)) expect(row).toMatch(/ 0\.00 ~ .* 0\.00 ~ .* 0\.0 ~ +[\d.]+ ~$/);
});

test("the page gives the command that repeats it, seed included", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "a.txt"), readFileSync(TRADITIONAL));
  const saved = (name) => readFileSync(join(cwd, "out", name), "utf8");
  const first = await parlorHere(["compare", "a.txt", "--players", "2,4", "--json", "--out", "out"], { cwd });
  expect(saved("comparison.json")).toBe(first.stdout);
  const [, command] = saved("comparison.html").match(/<pre>parlor (.*)<\/pre>/);
  expect((await parlorHere(command.split(" "), { cwd })).stdout).toBe(first.stdout);
});

test("that command also repeats files of which only some have a seed", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "a.txt"), `Mine\n${readFileSync(TRADITIONAL)}`);
  writeFileSync(join(cwd, "b.txt"), `${readFileSync(TRADITIONAL)}seed own`);
  const first = await parlorHere(["compare", "a.txt", "b.txt", "--set", "singles=9,8,7,6,5,4", "--out", "out"], {
    cwd,
  });
  expect(first.stderr).toMatch(
    /^note: --set singles=9,8,7,6,5,4 was read as six rows.*\na.txt: note: The title.*\nWrote/,
  );
  expect(first.stdout).toMatch(/Seeds: \w+, own\n/);
  const [, command] = readFileSync(join(cwd, "out/comparison.html"), "utf8").match(/<pre>parlor (.*)<\/pre>/);
  expect((await parlorHere(command.split(" "), { cwd })).stdout).toBe(first.stdout);
});

test("the table shows unfinished games in a column, and a sweep of spaces scales the board", async () => {
  const flags = ["--set", "spaces=136,40", "--set", "max-turns=100000,60", "--trials", "2e4", "--seed", "1"];
  const lines = (await parlorHere(["compare", TRADITIONAL, ...flags])).stdout.split("\n");
  expect(lines[0]).toMatch(/Games +Unfinished +Rounds/);
  expect(lines[1]).toMatch(/^spaces=136, max-turns=100000 +20,000 +0% +[\d.]+ +70\.\d\d /);
  expect(lines[2]).toMatch(/^spaces=136, max-turns=60 +20,000 +5[78]\.\d% /);
  expect(lines[3]).toMatch(/^spaces=40, max-turns=100000 +20,000 +0% +[\d.]+ +[12]\d\.\d\d /);
});

test("a folder of configs has a row for each, a bad file too, and the comparison's JSON gives them again", async () => {
  const board = readFileSync(TRADITIONAL, "utf8");
  const cwd = folderWith({
    "set/a.txt": board,
    "set/b.txt": "13x\n",
    "set/c.txt": `${board}choose 2`,
    "set/.DS_Store": "",
  });
  const run = (...args) => parlorHere(["compare", ...args], { cwd });
  const first = await run("set", "--move", "Jolly=40,96", "--seed", "1", "--csv", "--out", "out");
  expect(first).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/a.txt: with Jolly=96.*\n.*b.txt:1: found "13x"/),
  });
  const lines = first.stdout.trimEnd().split("\r\n");
  expect(lines.slice(1).map((line) => line.match(/^(.*?),,(\w+)/).slice(1))).toEqual([
    ['"a.txt, Jolly=40"', "succeeded"],
    ['"a.txt, Jolly=96"', "failed"],
    ["b.txt", "failed"],
    ['"c.txt, Jolly=40"', "succeeded"],
    ['"c.txt, Jolly=96"', "failed"],
  ]);
  expect((await run("out/comparison.json", "--csv")).stdout.trimEnd().split("\r\n").sort()).toEqual(lines.sort());
  expect((await run("out/comparison.json", "--json")).stdout).toBe(
    readFileSync(join(cwd, "out/comparison.json"), "utf8"),
  );
});

test("simulate plays a moved board as compare does, and saves it as it was played", async () => {
  const cwd = folderWith({ "a.txt": `${readFileSync(TRADITIONAL)}seed 1` });
  await parlorHere(["simulate", "a.txt", "--move", "Frostine=10", "--out", "saved"], { cwd });
  const csv = async (...args) => (await parlorHere(["compare", ...args, "--csv"], { cwd })).stdout;
  const saved = await csv("saved");
  expect(saved).toContain(",96,10,48,");
  expect(await csv("a.txt", "--move", "Frostine=10")).toBe(saved.replace("saved", "a.txt"));
});

test("a failed job is left out and named, and has its row in the CSV", async () => {
  const cwd = scratchFolder();
  cpSync(join(ROOT, "test/fixtures/format-1/jobs"), join(cwd, "good"), { recursive: true });
  const status = JSON.parse(readFileSync(join(cwd, "good/status.json"), "utf8"));
  const error = { code: "invalid_config", problems: [{ line: 2, message: "found 7, expected 6" }] };
  mkdirSync(join(cwd, "bad"));
  writeFileSync(join(cwd, "bad/status.json"), JSON.stringify({ ...status, id: "B", state: "failed", error }));
  const run = (...args) => parlorHere(["compare", ...args], { cwd });

  const left = "bad is left out: its job failed (line 2: found 7, expected 6).";
  expect(await run("bad", "good")).toMatchObject({ code: 0, stderr: `${left}\n` });
  expect(await run("bad")).toMatchObject({ code: 2, stderr: `${left}\nThere is nothing to compare.\n` });
  const [heading, bad, good] = (await run("bad", "good", "--csv")).stdout.split("\r\n");
  expect(heading).toMatch(/^\ufeffname,job,state,problem,seed,games,unfinished,spaces,/);
  expect(bad).toMatch(/^bad,B,failed,"line 2: found 7, expected 6",+$/);
  expect(good).toMatch(new RegExp(`^good,${status.id},succeeded,,${status.seed},300000,0,136,6,3,2,4,hold,`));
});

test("a long histogram is compared, or refused in words if it is damaged", async () => {
  const cwd = scratchFolder();
  const games = 200_000;
  for (const [name, count] of Object.entries({ sound: 1, damaged: -1 })) {
    const histogram = Array.from({ length: games }, (_, index) => [index + 1, count]);
    const stats = { format: 1, seed: "s", games, unfinished: 0, turns: { histogram }, players: [{ wins: games }] };
    writeFileSync(join(cwd, name), JSON.stringify(stats));
  }
  expect((await parlorHere(["compare", "sound", "--out", "out"], { cwd })).stdout).toContain("100000.50");
  expect((await parlorHere(["compare", "damaged"], { cwd })).stderr).toMatch(/^damaged: found other or damaged JSON/);
});

test("a comparison of format 1 is still reproduced", async () => {
  const args = ["compare", TRADITIONAL, "--set", "choose=1,2", "--seed", "format-1", "--json"];
  const fixture = readFileSync(join(ROOT, "test/fixtures/format-1/comparison.json"), "utf8");
  // The noise of rows with one seed is now measured, where it was the most that it could be.
  const figures = JSON.parse(fixture, (key, value) => (key === "noise" ? undefined : value));
  expect(JSON.parse((await parlorHere(args)).stdout)).toMatchObject(figures);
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
  const { code, stdout, stderr } = await parlorHere(["compare", ...Object.keys(files), "absent"], { cwd });
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^newer has format 2.*\ncut: .*damaged.*\nwrong: .*damaged.*\nconfig:1: .*absent: no such/s);
});

test.for([
  [["--set", "spaces=10"], "with spaces=10: found 10, expected a number of spaces with room"],
  [["--csv", "--json"], "cannot be used with"],
  [["--out", TRADITIONAL], "this is a file, not a folder"],
  [["--players", "6-2"], "rising"],
  [["--players", "1-21"], "from 1 to 20"],
  [["--set", "penalty=hold,nope"], '"nope"'],
  [["--players", "1-20", "--set", "singles=1..30", "--set", "choose=1,2"], "1,200 rows"],
  [["--move", "Gloppy=3,4"], "expected one of Plumpy"],
])("%j is refused", async ([flags, cause]) => {
  expect(await parlorHere(["compare", TRADITIONAL, ...flags])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
});
