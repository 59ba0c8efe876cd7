import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { startCloud } from "../support/cloud.ts";
import { folderWith, parlorHere, scratchFolder, TRADITIONAL, textsIn } from "../support/command.ts";
import { filesIn, smallConfig, traditionalWith } from "../support/jobs.ts";

const state = mkdtempSync(join(tmpdir(), "parlor-state-"));
const cloud = await startCloud({ env: { XDG_STATE_HOME: state } });
afterAll(() => rmSync(state, { recursive: true }));
afterAll(() => cloud.stop());

const run = (args, options) => parlorHere(args, { env: cloud.env, ...options });

test("uploads become a table, a page and folders, and are then deleted", async () => {
  const files = { "a.txt": smallConfig(10), "b.txt": smallConfig(20, "choose 2"), "bad.txt": "x\n", ".DS_Store": "x" };
  for (const [name, config] of Object.entries(files)) await cloud.put(`configs/sweep/${name}`, config);
  const out = scratchFolder();
  const table = await run(["batch", "sweep/", "--wait", "--csv", "--out", out]);
  const [heading, ...rows] = table.stdout.trimEnd().split("\r\n");
  expect(heading).toMatch(/^\ufeffname,job,state,problem,seed,games,.*,worst-seat,seat1,seat2$/);
  expect(rows.map((row) => row.split(",", 3).toSpliced(1, 1))).toEqual([
    ["sweep/a.txt", "succeeded"],
    ["sweep/b.txt", "succeeded"],
    ["sweep/bad.txt", "failed"],
  ]);
  expect(table).toMatchObject({ code: 1, stderr: expect.stringContaining("3 configs: 2 succeeded, 1 failed.") });
  expect(readFileSync(join(out, "batch.csv"), "utf8")).toBe(table.stdout);
  expect(readFileSync(join(out, "batch.html"), "utf8")).toContain("By <bdi>choose</bdi>");
  for (const [name, id] of rows.map((row) => row.split(","))) {
    const inBucket = await filesIn(cloud, `results/${name}/${id}/`);
    expect(textsIn(join(out, name))).toEqual({ ...inBucket, "status.json": expect.stringContaining(id) });
  }

  // A second fetch leaves a whole folder alone, and completes one that has no status.json.
  writeFileSync(join(out, "sweep/a.txt/log.txt"), "kept");
  for (const file of ["status.json", "log.txt"]) rmSync(join(out, "sweep/b.txt", file));
  const again = await run(["batch", "sweep/", "--state", "succeeded", "--json", "--out", out]);
  expect(JSON.parse(again.stdout)).toMatchObject([
    { games: 10, choose: 1 },
    { games: 20, choose: 2 },
  ]);
  expect(readFileSync(join(out, "sweep/a.txt/log.txt"), "utf8")).toBe("kept");
  expect(existsSync(join(out, "sweep/b.txt/log.txt"))).toBe(true);

  // A slip changes nothing: neither a mistyped prefix, nor a newer job whose folder holds an edited file.
  const before = readFileSync(join(out, "batch.csv"), "utf8");
  for (const typo of ["swep/", "Sweep/", "configs/sweep/"]) {
    const slip = await run(["batch", typo, "--wait", "--out", out]);
    expect(slip).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(/The nearest prefix is sweep\/\n$/) });
  }
  await run(["batch", "swep/", "--out", join(out, "new")]);
  expect(existsSync(join(out, "new"))).toBe(false);
  await run(["submit", "-", "--prefix", "sweep/"], { input: smallConfig(1) });
  mkdirSync(join(out, "sweep/stdin"));
  writeFileSync(join(out, "sweep/stdin/log.txt"), "mine");
  const blocked = await run(["batch", "sweep/", "--wait", "--out", out]);
  expect(blocked).toMatchObject({ code: 2, stderr: expect.stringContaining("sweep/stdin/log.txt\n") });
  expect(readFileSync(join(out, "batch.csv"), "utf8")).toBe(before);
  await run(["batch", "sweep/", "--wait", "--out", out, "--force"]);
  expect(readFileSync(join(out, "sweep/stdin/log.txt"), "utf8")).toContain("Game 1");
  await run(["delete", "sweep/stdin", "--yes"]);

  expect((await run(["jobs", "--name", "sweep/"])).stderr).toContain("`parlor batch sweep/`");
  expect(await run(["delete", "--prefix", "sweep/"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--yes"),
  });
  expect(await run(["delete", "sweep/bad.txt"], { input: "n\n" })).toMatchObject({ code: 1, stdout: "" });
  expect(await run(["delete", "sweep/bad.txt"], { input: "y\n" })).toMatchObject({ code: 0 });
  expect(await run(["batch", "sweep/", "--wait"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Name +state +choose +Games .*\nsweep\/a.txt +succeeded +1 +10 .*\n.*\n\n/),
  });
  expect((await run(["delete", "--prefix", "sweep/", "--yes"])).stdout).toBe('Deleted 2 jobs under "sweep/".\n');
  expect([await cloud.list("results/sweep/"), await cloud.list("latest/sweep/")]).toEqual([[], []]);
  expect(await cloud.list("configs/sweep/")).toHaveLength(4);
}, 120_000);

test("a sweep gives the same rows and findings through the service as here", async () => {
  const [here, there] = [scratchFolder(), scratchFolder()];
  const sweep = [TRADITIONAL, "--move", "Frostine=10,20", "--players", "3-4", "--trials", "1e5", "--seed", "1"];
  const local = await run(["compare", ...sweep, "--csv", "--out", here]);
  const sent = await run(["submit", ...sweep, "--prefix", "queen/", "--out", there]);
  expect(sent).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("queen/traditional.txt, Frostine=20, 4 players"),
  });
  const saved = (name) => readFileSync(join(there, name), "utf8").replaceAll("queen/traditional.txt, ", "");
  expect(saved("batch.csv").replace(/,\d{8}-[\w-]+,/g, ",,")).toBe(local.stdout);
  const body = (page) => page.match(/<p class="lead">.*<h2>The figures/s)[0];
  expect(body(saved("batch.html"))).toBe(body(readFileSync(join(here, "comparison.html"), "utf8")));
  expect(saved("batch.html")).toMatch(/The average game goes from [^<]* on 10 to [^<]* in 2 of 2 cases/);
}, 120_000);

test("a sweep's jobs share a seed, a faulty file fails, and a move that cannot be made sends nothing", async () => {
  const folder = folderWith({ "a.txt": readFileSync(TRADITIONAL), "bad.txt": "13x\n" });
  const sent = await run(["submit", folder, "--move", "Jolly=94..96", "--set", "choose=2", "--prefix", "odd/"]);
  expect(sent).toMatchObject({ code: 2, stdout: expect.stringMatching(/no job +odd\/a.txt, choose=2, Jolly=96/) });
  const [first, ...rest] = JSON.parse((await run(["batch", "odd/", "--wait", "--json"])).stdout);
  expect(rest).toMatchObject([
    { "at:Jolly": 95, seed: first.seed, log: 0 },
    { name: "odd/bad.txt", state: "failed", "at:Jolly": null },
  ]);
}, 120_000);

test("a server with its data elsewhere is found from the folder where it was started, and from no other", async () => {
  const env = { XDG_STATE_HOME: state };
  expect(await run(["jobs", "--name", "nothing", "--json"], { env })).toMatchObject({ code: 0, stdout: "[]\n" });
  expect(await run(["jobs"], { env, cwd: scratchFolder() })).toMatchObject({ code: 1 });
});

test("a prefix is cancelled, uploads that have no job yet included, and only then deleted", async () => {
  const long = traditionalWith("S 1e9");
  expect((await run(["submit", "-", "--prefix", "long/"], { input: long })).stdout).toContain("long/stdin");
  const early = await run(["delete", "--prefix", "long/", "--yes"]);
  expect(early).toMatchObject({ code: 1, stderr: expect.stringContaining("`parlor cancel --prefix long/`") });
  await cloud.put("configs/long/upload.txt", long);
  expect((await run(["cancel", "--prefix", "long/"])).stdout).toBe('Cancelled 2 jobs under "long/".\n');
  expect((await run(["delete", "--prefix", "long/", "--yes"])).stdout).toBe('Deleted 2 jobs under "long/".\n');
}, 120_000);

test("a prefix that is mistyped, or lacks its slash, stops and deletes nothing", async () => {
  for (const prefix of ["week1/", "week10/"]) {
    await run(["submit", "-", "--prefix", prefix, "--wait"], { input: smallConfig(1) });
  }
  const refusal = (words) => ({ code: 2, stdout: "", stderr: expect.stringContaining(words) });
  for (const command of [["cancel"], ["delete", "--yes"]]) {
    expect(await run([...command, "--prefix", "waek10/"])).toEqual(refusal("The nearest prefix is week10/"));
    expect(await run([...command, "--prefix", "week1"])).toEqual(refusal("For the folder, write week1/"));
  }
  expect((await run(["batch", "week1"])).stderr).toMatch(/also takes in 1 name.*2 configs: 2 succeeded/s);
});

test.each([[["cancel"]], [["delete", "a", "--prefix", "b"]], [["delete", "--prefix", ""]]])(
  "%j is refused",
  async (args) => {
    expect(await run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining("--prefix") });
  },
);
