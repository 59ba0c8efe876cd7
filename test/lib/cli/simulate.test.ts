import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { namesIn, PARLOR, parlorHere, ROOT, scratchFolder, TRADITIONAL } from "../../support/command.ts";
import { smallConfig } from "../../support/jobs.ts";

describe("simulate", () => {
  test("reads a file that is named, asked for or piped in, alike", async () => {
    const named = await parlorHere(["simulate", TRADITIONAL, "--seed", "1"]);
    expect(named).toMatchObject({ code: 0, stderr: "" });
    expect(named.stdout).toMatch(/^Game 1\nRound 1:\n[\s\S]*\nGame 1 {3}Steve wins in 63 turns\n[\s\S]*\nSeed: 1\n$/);
    const asked = await parlorHere(["simulate", "--seed", "1"], { input: `\n'${TRADITIONAL}'\n` });
    expect(asked).toEqual({ ...named, stderr: "Config file: Config file: " });
    expect(await parlorHere(["simulate", "-", "--seed", "1"], { input: readFileSync(TRADITIONAL) })).toEqual(named);
  });

  test("picks a new seed each time, and reports one that repeats the run", async () => {
    const run = async (...flags) => (await parlorHere(["simulate", TRADITIONAL, "--json", ...flags])).stdout;
    const [one, other] = [await run(), await run()];
    expect(one).not.toBe(other);
    expect(await run("--seed", JSON.parse(one).seed)).toBe(one);
  });

  test("gives the same bytes on any number of threads", async () => {
    const run = (threads) =>
      parlorHere(["simulate", TRADITIONAL, "--json", "--seed", "1", "--trials", "2e6", "--threads", threads]);
    const alone = await run("1");
    expect(JSON.parse(alone.stdout).games).toBe(2e6);
    expect(await run("3")).toEqual(alone);
  });

  test("--out writes a job's files, whose config repeats the run", async () => {
    const out = join(scratchFolder(), "new", "folder");
    const flags = ["--seed", "7", "--trials", "5", "--set", "penalty=none"];
    const { stdout } = await parlorHere(["simulate", TRADITIONAL, ...flags, "--out", out]);
    expect(stdout).toMatch(/^Games played: 5\n/);
    expect(namesIn(out)).toEqual(["config.txt", "games.csv", "log.txt", "report.html", "stats.json"]);
    expect((await parlorHere(["simulate", join(out, "config.txt")])).stdout).toBe(
      readFileSync(join(out, "log.txt"), "utf8"),
    );
  });

  test("--out never overwrites the config that it was given", async () => {
    const cwd = scratchFolder();
    copyFileSync(TRADITIONAL, join(cwd, "config.txt"));
    const { code, stderr } = await parlorHere(["simulate", "config.txt", "--trials", "5", "--out", "."], { cwd });
    expect([code, stderr]).toEqual([2, expect.stringContaining("Choose another --out")]);
    expect(readFileSync(join(cwd, "config.txt"))).toEqual(readFileSync(TRADITIONAL));
  });

  test.for([
    ["playing", "1e9"],
    ["writing", "50000"],
  ])("--out, interrupted while %s, leaves the folder as it was", async ([stage, trials]) => {
    const out = scratchFolder();
    const files = () => readdirSync(out).map((name) => [name, readFileSync(join(out, name), "utf8")]);
    await parlorHere(["simulate", TRADITIONAL, "--trials", "2", "--out", out]);
    const before = files();
    const watcher = watch(out);
    const child = spawn(process.execPath, [
      PARLOR,
      "simulate",
      "-",
      "--trials",
      trials,
      "--threads",
      "1",
      "--out",
      out,
    ]);
    // The title's note comes just before the games.
    child.stdin.end(`Title\n${readFileSync(TRADITIONAL)}`);
    if (stage === "writing") await once(watcher, "change");
    else await once(child.stderr, "data").then(() => setTimeout(200));
    watcher.close();
    child.kill("SIGINT");
    expect(await once(child, "close")).toEqual([null, "SIGINT"]);
    expect(files()).toEqual(before);
  });

  test("--out --force removes the outcome of a job that was fetched there", async () => {
    const out = scratchFolder();
    copyFileSync(join(ROOT, "test/fixtures/format-1/jobs/status.json"), join(out, "status.json"));
    writeFileSync(join(out, "error.txt"), "");
    await parlorHere(["simulate", TRADITIONAL, "--trials", "1", "--out", out, "--force"]);
    expect(namesIn(out)).toEqual(["config.txt", "games.csv", "log.txt", "report.html", "stats.json"]);
  });

  test("a saved config.txt with no seed says which seed repeats the results beside it", async () => {
    const cwd = scratchFolder();
    const saved = await parlorHere(["simulate", TRADITIONAL, "--json", "--out", "."], { cwd });
    expect(readFileSync(join(cwd, "config.txt"))).toEqual(readFileSync(TRADITIONAL));
    const { seed } = JSON.parse(saved.stdout);
    for (const command of [["simulate"], ["compare"], ["check"], ["replay", "--game", "1"]]) {
      const { stdout, stderr } = await parlorHere([...command, "config.txt"], { cwd });
      expect(stderr || stdout).toContain(`other games than the results beside it. To repeat those, add --seed ${seed}`);
    }
    const again = await parlorHere(["simulate", "config.txt", "--json", "--seed", seed], { cwd });
    expect(again).toEqual({ ...saved, stderr: "" });
  });

  test.for([["simulate", "--json"], ["replay", "--game", "1"], ["solve"]])(
    "%s shows the reader's notes on standard error",
    async (command) => {
      const { code, stderr } = await parlorHere([...command, "-"], {
        input: `Mine\n${readFileSync(TRADITIONAL)}seed 1`,
      });
      expect([code, stderr]).toEqual([0, 'stdin: note: The title from line 1, "Mine", was skipped.\n']);
    },
  );

  test("starts printing a billion games at once, and ends quietly when its reader does", () => {
    const pipe = 'set -o pipefail; "$0" "$1" simulate "$2" --trials 1e9 | head -n 1';
    const result = spawnSync("bash", ["-c", pipe, process.execPath, PARLOR, TRADITIONAL], { encoding: "utf8" });
    expect(result).toMatchObject({ status: 0, stdout: "Game 1\n", stderr: "" });
  });

  test("fails with a sentence when its output goes to a full disk", () => {
    const args = ["-c", '"$0" "$1" simulate "$2" > /dev/full', process.execPath, PARLOR, TRADITIONAL];
    expect(spawnSync("bash", args, { encoding: "utf8" })).toMatchObject({
      status: 1,
      stderr: "Could not write: the disk is full.\n",
    });
  });

  test.each([
    [[], "No config file was named"],
    [["missing.txt"], "missing.txt: no such file"],
    [[TRADITIONAL, "--out", TRADITIONAL], "traditional.txt: this is a file, not a folder. Choose another --out."],
    [[TRADITIONAL, "--out", join(TRADITIONAL, "in")], "part of this path is a file"],
    [[TRADITIONAL, "--threads", "0"], "from 1 to 256"],
    [[TRADITIONAL, "--trials", "1e10", "--set", "singles=1", "--set", "doubles=0"], "work limit"],
  ])("%j is refused in words", async (args, message) => {
    const { code, stdout, stderr } = await parlorHere(["simulate", ...args]);
    expect([code, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

describe("replay", () => {
  test("shows a game just as the whole log does", async () => {
    const whole = (await parlorHere(["simulate", TRADITIONAL, "--seed", "1"])).stdout;
    const { stdout } = await parlorHere(["replay", TRADITIONAL, "--seed", "1", "--game", "37"]);
    expect(stdout).toBe(whole.slice(whole.indexOf("Game 37\n"), whole.indexOf("Game 38\n")));
  });

  test("reaches the last possible game", async () => {
    const { stdout } = await parlorHere(["replay", TRADITIONAL, "--seed", "1", "--game", "10000000000"]);
    expect(stdout).toMatch(/\nGame 10000000000 {3}Bob wins in 78 turns\n$/);
  });

  test("needs a seed", async () => {
    const { code, stderr } = await parlorHere(["replay", TRADITIONAL, "--game", "1"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("Give --seed")]);
  });
});

test("--out says which files stop short of the games, unless the config asked for that", async () => {
  const noteOf = async (...flags) => {
    const words = ["simulate", "-", "--trials", "1000001", "--out", scratchFolder(), ...flags];
    return (await parlorHere(words, { input: smallConfig(1) })).stderr.match(/^note: .*/gm);
  };
  expect(await noteOf()).toEqual(
    ["log.txt", "games.csv"].map((name) => `note: ${name} is at its limit, and covers only the first 1,000,000 games.`),
  );
  expect(await noteOf("--set", "log=5")).toBe(null);
});
