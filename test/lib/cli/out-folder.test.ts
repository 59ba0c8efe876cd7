import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readFileSync, symlinkSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { claimOut } from "../../../lib/cli/out-folder.ts";
import {
  folderWith,
  namesIn,
  PARLOR,
  parlorHere,
  ROOT,
  scratchFolder,
  TRADITIONAL,
  textsIn,
} from "../../support/command.ts";

const CONFIG = readFileSync(TRADITIONAL, "utf8");
const RESULTS = ["config.txt", "games.csv", "log.txt", "report.html", "stats.json"];
const simulate = (cwd, out, ...flags) =>
  parlorHere(["simulate", TRADITIONAL, "--trials", "2", "--out", out, ...flags], { cwd });

test.for([
  ["log.txt", ["simulate", TRADITIONAL, "--out", "."]],
  ["game.html", ["print", TRADITIONAL, "--out", "game.html"]],
  ["tuned.txt", ["tune", join(ROOT, "docs/examples/pocket.txt"), "--turns", "9.9", "--out", "."]],
  ["report.html", ["arena", "random", "--out", "."]],
  ["audit.csv", ["audit", TRADITIONAL, TRADITIONAL, "--out", "."]],
  ["comparison.html", ["compare", TRADITIONAL, "--out", "."]],
])("the user's own %s is replaced only with --force, and Parlor's own freely", async ([name, args]) => {
  const cwd = folderWith({ [name]: "mine" });
  expect(await parlorHere(args, { cwd })).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(`\n  ${name}\n`),
  });
  expect(textsIn(cwd)).toEqual({ [name]: "mine" });
  const { code } = await parlorHere([...args, "--force"], { cwd });
  expect(textsIn(cwd)[name]).not.toBe("mine");
  expect((await parlorHere(args, { cwd })).code).toBe(code);
  expect(code).not.toBe(2);
});

test("an edited result is the user's, and is named before any game is played", async () => {
  const cwd = scratchFolder();
  await simulate(cwd, ".");
  appendFileSync(join(cwd, "games.csv"), "my note");
  const before = textsIn(cwd);
  const { code, stderr } = await simulate(cwd, ".", "--trials", "5e9");
  expect([code, stderr.match(/^ {2}.*/gm)]).toEqual([2, ["  games.csv"]]);
  expect(textsIn(cwd)).toEqual(before);
});

test("a file that is saved during the work is kept too", async () => {
  const folder = scratchFolder();
  const out = claimOut(folder, ["a", "b"]);
  writeFileSync(join(folder, "b"), "mine");
  await expect(out.write({ a: "new", b: "new" })).rejects.toThrow("in the way");
  expect(textsIn(folder)).toEqual({ b: "mine" });
});

test("commands that share a folder, even at once, each find their own files again", async () => {
  const folder = scratchFolder();
  for (const text of ["first", "second"]) {
    await Promise.all(["a", "b"].map((name) => claimOut(folder, [name]).write({ [name]: text })));
  }
  expect(textsIn(folder)).toEqual({ a: "second", b: "second" });
});

test("a link is in the way, and --force replaces the link but not its file, and never a folder", async () => {
  const cwd = folderWith({ "mine.txt": "mine", "other/log.txt/inner": "mine" });
  mkdirSync(join(cwd, "out"));
  symlinkSync("../mine.txt", join(cwd, "out/log.txt"));
  expect([(await simulate(cwd, "out")).code, (await simulate(cwd, "out", "--force")).code]).toEqual([2, 0]);
  expect(readFileSync(join(cwd, "mine.txt"), "utf8")).toBe("mine");
  expect(await simulate(cwd, "other", "--force")).toMatchObject({
    code: 2,
    stderr: "other/log.txt: this is a folder, not a file. Choose another --out.\n",
  });
});

test("the next run removes what a killed one left, and nothing else that is hidden", async () => {
  const cwd = folderWith({ ".partial-Ab3dE9/log.txt": "half", ".partial-backup/notes.txt": "mine" });
  const running = `.partial-${process.ppid}-Ab3dE9`;
  mkdirSync(join(cwd, running));
  const child = spawn(process.execPath, [
    PARLOR,
    "simulate",
    TRADITIONAL,
    "--trials",
    "50000",
    "--threads",
    "1",
    "--out",
    cwd,
  ]);
  const watcher = watch(cwd, (_, name) => name.startsWith(`.partial-${child.pid}-`) && child.kill("SIGKILL"));
  await once(child, "close");
  watcher.close();
  expect(namesIn(cwd)).toContainEqual(expect.stringContaining(`.partial-${child.pid}-`));
  expect((await simulate(cwd, ".")).code).toBe(0);
  expect(namesIn(cwd)).toEqual([running, ".partial-backup", ...RESULTS]);
});

test("a full disk gets a sentence, and the folder keeps what it had", async () => {
  const folder = scratchFolder();
  await claimOut(folder, ["a"]).write({ a: "old" });
  const full = Object.assign(new Error("ENOSPC"), { code: "ENOSPC", syscall: "write" });
  const writing = claimOut(folder, ["a"]).fill(async (staging) => {
    writeFileSync(join(staging, "a"), "ne");
    throw full;
  });
  await expect(writing).rejects.toThrow(`Could not write to ${folder}: the disk is full.`);
  expect(textsIn(folder)).toEqual({ a: "old" });
});

test("results inside a folder of inputs are not read, though the user's files beside them are", async () => {
  const cwd = folderWith({ "boards/a.txt": CONFIG, "boards/results/b.txt": CONFIG });
  await simulate(cwd, "boards/results");
  const { code, stdout, stderr } = await parlorHere(["check", "boards"], { cwd });
  expect([code, stdout.match(/.*: ok/g)]).toEqual([0, ["boards/a.txt: ok", "boards/results/b.txt: ok"]]);
  expect(stderr).toBe("boards: passed over 5 files of Parlor's own results\n");
});
