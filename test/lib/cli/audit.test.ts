import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ownLog } from "../../support/audit.ts";
import { parlorHere, scratchFolder, TRADITIONAL } from "../../support/command.ts";
import { runOf } from "../../support/configs.ts";

const LOG = ownLog(runOf({ trials: 2 }));
const WRONG = LOG.replace("from space 0", "<script>\x07 from space 2");
const audit = (args, options) => parlorHere(["audit", TRADITIONAL, "--trials", "2", ...args], options);

test("a folder becomes a gradebook and a page, and a bad file spoils nothing", async () => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "logs"));
  const files = { "ann.txt": LOG, "=bob.txt": WRONG, "cat.pdf": "%PDF-1.4", ".DS_Store": "x" };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, "logs", name), text);
  const { code, stdout } = await audit(["logs", "--csv", "--out", "marks"], { cwd });
  expect(code).toBe(1);
  expect(
    stdout
      .trim()
      .split("\r\n")
      .map((row) => row.split(",").slice(0, 5).join()),
  ).toEqual(["name,verdict,games,order,move", "'=bob.txt,fail,2,1,0", "ann.txt,pass,2,1,1", "cat.pdf,unreadable,0,,"]);
  const written = (name) => readFileSync(join(cwd, "marks", name), "utf8");
  expect(written("audit.csv")).toBe(stdout);
  expect(JSON.parse(written("audit.json")).logs[0].findings[0]).toMatchObject({ rule: "move", line: 4 });
  expect(written("audit.html")).toContain("&#60;script&#62;\\u0007");
  expect(written("audit.html")).toContain("Pawn 1 is on space 0.");
});

test("copies of the config in a folder, even faulty ones, are left out", async () => {
  const cwd = scratchFolder();
  const config = readFileSync(TRADITIONAL, "utf8");
  const files = { "ann.txt": LOG, "copy.txt": config, "faulty.txt": config.replace("136", "13") };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  expect(await audit(["."], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^ann.txt: pass\n/),
    stderr: "copy.txt: left out, since it is a config\nfaulty.txt: left out, since it is a config\n",
  });
  expect((await audit(["copy.txt"], { cwd })).stdout).toContain("This looks like a config");
});

test("one log is told in full, and passing exits with 0", async () => {
  expect(await audit(["-"], { input: LOG })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^stdin: pass\n/),
  });
  expect((await audit(["-"], { input: WRONG })).stdout).toMatch(/^stdin:4: Brett starts from 2, but/);
});

test("a class's table says what a pass never showed, and that nothing was checked of a document", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "hal.txt"), LOG.slice(0, LOG.indexOf("Games played")));
  writeFileSync(join(cwd, "report.pdf"), "%PDF-1.4");
  const { stdout } = await audit(["."], { cwd });
  expect(stdout).toMatch(/hal.txt +pass .*Never shown: .*the summary\.\nreport.pdf +unreadable +Nothing was checked/);
});

test("a line that is not understood is quoted once, earns its rules no point, and exits with 1", async () => {
  const turn = (pot, seat) => `Pot: ${pot}\nPlayer ${seat}'s turn\nPress enter to roll.\n`;
  const input = `${turn(0, 1)}Rolled 1\nMojo 17\n${turn(1, 2)}`;
  const run = (...flags) => parlorHere(["audit", "--bogart", "-", ...flags], { input });
  expect(await run()).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^stdin:5: What 17 stands for .*\n {2}> Mojo 17\nstdin: partial\n/),
  });
  expect((await run("--csv")).stdout).toMatch(/\nstdin,partial,1,1,,1,,1,,1,.*,5,"What 17/);
  const { tests } = JSON.parse((await run("--gradescope")).stdout);
  expect(tests.map(({ score }) => score)).toEqual([1, 0, 1, 0, 1, 0, 1]);
  expect(tests[1].output).toContain("> 5  Mojo 17");
});

test("--gradescope gives a test for each rule", async () => {
  const { tests } = JSON.parse((await audit(["-", "--gradescope"], { input: WRONG })).stdout);
  expect(tests).toHaveLength(11);
  expect(tests[0]).toMatchObject({ score: 1, max_score: 1 });
  expect(tests[1]).toMatchObject({ score: 0, max_score: 1, output: expect.stringContaining("> 4 ") });
});

test("only the config and the usage exit with 2", async () => {
  const runs = [
    audit([]),
    audit(["a", "--json", "--csv"]),
    audit(["a", "b", "--gradescope"]),
    parlorHere(["audit", "none", "a"]),
  ];
  const results = await Promise.all([...runs, parlorHere(["audit", "--bogart", "none"])]);
  expect(results.map(({ code }) => code)).toEqual([2, 2, 2, 2, 1]);
});
