import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { printablePage, printConfig, readConfig, tuneBoard } from "../../../lib/package/candyland.ts";
import { parlorHere, ROOT, scratchFolder } from "../../support/command.ts";

const POCKET = join(ROOT, "docs/examples/pocket.txt");
// Each new thread would compile the engine again.
const tune = (...flags) => parlorHere(["tune", POCKET, "--threads", "1", ...flags]);

test("a seed gives the package's board and figures, on any number of threads", async () => {
  const flags = ["--turns", "20", "--over", "40=10%", "--seed", "7", "--json", "--threads"];
  const [one, three] = await Promise.all([tune(...flags, "1"), tune(...flags, "3")]);
  expect(three).toEqual(one);
  const { config } = readConfig(readFileSync(POCKET), { seed: "7" });
  const { after } = tuneBoard(config, { turns: 20, over: { turns: 40, percent: 10 } });
  expect(JSON.parse(one.stdout)).toMatchObject({
    format: 1,
    met: true,
    config: printConfig(after.config),
    after: { checks: after.checks, stats: { seed: "7" } },
  });
});

test("only the config is on standard output, and --out adds it and the page", async () => {
  const folder = scratchFolder();
  const { code, stdout, stderr } = await tune("--turns", "20", "--out", folder);
  expect([code, readConfig(stdout).notes]).toEqual([0, []]);
  expect(stderr).toMatch(/meets the goals.*own colors.*Average turns +(19|20)\.\d\d ± .*fresh games/s);
  expect(readFileSync(join(folder, "tuned.txt"), "utf8")).toBe(stdout);
  expect(readFileSync(join(folder, "tune.html"), "utf8")).toContain("What moved");
});

test("goals that cannot be met give 1, the nearest board and the goal missed", async () => {
  const { code, stdout, stderr } = await tune("--turns", "10", "--over", "3=1%");
  expect([code, readConfig(stdout).config.traps.length]).toEqual([1, 1]);
  expect(stderr).toMatch(/No board was found.*games over 3 turns: .*at most 1%/);
});

test.each([
  [["--turns", "10", "--over", "15=0%"], /^The goal of 0% of games over 15 turns cannot be met/],
  [["--turns", "300"], /falls short on average turns/],
])("%j ends with the nearest goals, which are then met", async (flags, words) => {
  const { stderr } = await tune(...flags);
  expect(stderr).toMatch(words);
  const [, offer] = /nearest goals that it meets are: (.*)/.exec(stderr);
  expect((await tune(...offer.split(" "))).code).toBe(0);
});

test.each([
  [[], "--turns"],
  [["--turns", "0"], "from 1"],
  [["--turns", "20", "--over", "70=0.05"], "70=5%"],
])("%j is bad usage", async (flags, words) => {
  expect(await tune(...flags)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(words) });
});

test("--out never overwrites the file that is being tuned", async () => {
  const folder = scratchFolder();
  const path = join(folder, "tuned.txt");
  writeFileSync(path, readFileSync(POCKET));
  expect((await parlorHere(["tune", path, "--turns", "20", "--out", folder])).code).toBe(2);
  expect(readFileSync(path)).toEqual(readFileSync(POCKET));
});

test("the manual's two commands make the printed game, with the figures that it shows", async () => {
  const manual = readFileSync(join(ROOT, "docs/boards.md"), "utf8");
  const [, tuning, file, printing] = /^parlor (tune .*) > (.*)\nparlor (print .*)/m.exec(manual);
  const folder = scratchFolder();
  const { code, stdout, stderr } = await parlorHere([...tuning.split(" "), "--threads", "1"]);
  expect(code).toBe(0);
  expect(manual).toContain(`\`\`\`${stderr}\`\`\``);
  writeFileSync(join(folder, file), stdout);
  expect((await parlorHere(printing.split(" "), { cwd: folder })).code).toBe(0);
  expect(readFileSync(join(folder, "quick.html"), "utf8")).toBe(
    printablePage(readConfig(stdout).config, { name: "quick" }),
  );
});
