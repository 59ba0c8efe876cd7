// Through `parlor serve` and its bundles, with the real S3 client and the real command.
import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { jobsClient } from "../../lib/client/jobs-client.ts";
import { eventually, startCloud } from "../support/cloud.ts";
import { parlorHere, TRADITIONAL } from "../support/command.ts";
import { filesIn, SUCCESS_FILES, smallConfig, traditionalWith } from "../support/jobs.ts";

const cloud = await startCloud();
afterAll(() => cloud.stop());

const client = () => jobsClient({ url: cloud.apiUrl, apiKey: cloud.apiKey });
const simulate = async (config, ...flags) => (await parlorHere(["simulate", "-", ...flags], { input: config })).stdout;

/** Uses the bucket alone, as someone with only an S3 client would. */
async function throughBucket(name, config) {
  await cloud.put(`configs/${name}`, config);
  const isStatus = (key) => key.endsWith("/status.json");
  const status = await eventually(async () => (await cloud.list(`results/${name}/`)).find(isStatus));
  const job = JSON.parse(await cloud.read(status));
  return { job, files: await filesIn(cloud, job.results) };
}

test("the traditional config gives the statistics and the log of simulate with the same seed", async () => {
  const config = readFileSync(TRADITIONAL, "utf8");
  const { job, files } = await throughBucket("traditional.txt", config);
  expect(Object.keys(files)).toEqual(SUCCESS_FILES);
  expect(files["config.txt"]).toBe(config);
  expect(files["stats.json"]).toBe(await simulate(config, "--seed", job.seed, "--json"));
  expect(files["log.txt"]).toBe(await simulate(config, "--seed", job.seed));
  expect(await client().get(job.id)).toEqual(job);
  expect(await cloud.read("latest/traditional.txt.txt")).toContain(files["log.txt"].match(/^Games played.*/ms)[0]);
});

test("a silent million, split over several shards, does too, and agrees with the known figures", async () => {
  const config = traditionalWith("S", "1,000,000", "seed million");
  const { job, files } = await throughBucket("million.txt", config);
  expect((await cloud.list(`scratch/${job.id}/`)).length).toBeGreaterThan(2);
  expect(files["stats.json"]).toBe(await simulate(config, "--json"));
  expect(files["log.txt"] === (await simulate(config))).toBe(true);

  // From an independent simulation of 4 million games. Each margin is four standard errors, plus its rounding.
  const { turns, players } = JSON.parse(files["stats.json"]);
  expect(Math.abs(turns.mean - 70.5)).toBeLessThan(0.13);
  expect(Math.abs(turns.sd - 28.88)).toBeLessThan(0.13);
  for (const [seat, share] of [0.259, 0.253, 0.246, 0.241].entries()) {
    expect(Math.abs(players[seat].share - share)).toBeLessThan(0.0025);
  }
  const { game, turns: length } = turns.longest;
  expect(await client().replay(job.id, game)).toMatch(
    new RegExp(`\\nGame ${game} {3}\\w+ wins in ${length} turns\\n$`),
  );
});

test("an empty file gives error.txt and a failed job", async () => {
  const { job, files } = await throughBucket("empty.txt", Buffer.alloc(0));
  expect(job.state).toBe("failed");
  expect(files).toMatchObject({ "config.txt": "", "error.txt": expect.stringMatching(/^empty\.txt:1: .*empty file/) });
});

test("a small job does not wait for a huge one, which can be cancelled", async () => {
  const huge = await client().submit("huge.txt", traditionalWith("S 2e9"));
  await eventually(async () => (await client().get(huge.id)).state === "running");
  expect((await throughBucket("small.txt", smallConfig(100))).job.state).toBe("succeeded");
  const { state, progress } = await client().cancel(huge.id);
  expect(state).toBe("cancelled");
  expect(progress.done).toBeLessThan(progress.total / 2);
  expect(Object.keys(await filesIn(cloud, huge.results))).toEqual(["config.txt", "status.json"]);
});

// moto serves one request at a time, and slowly.
const CLASS = process.env.WITH_PEERS ? 12 : 60;

test(`${CLASS} small configs uploaded at once all finish, each with its own answer`, async () => {
  const trials = Array.from({ length: CLASS }, (_, index) => index + 1);
  await Promise.all(trials.map((count) => cloud.put(`configs/class/${count}`, smallConfig(count))));
  await eventually(async () => (await cloud.list("latest/class/")).length === trials.length);
  for (const count of trials) expect(await cloud.read(`latest/class/${count}.txt`)).toContain(`played: ${count}\n`);
});

test("jobs and their results are still there after a restart", async () => {
  const { job, files } = await throughBucket("kept.txt", smallConfig(10));
  await cloud.restart();
  expect((await client().list({ name: "kept.txt" })).items).toEqual([job]);
  expect(await filesIn(cloud, job.results)).toEqual(files);
  expect(await (await fetch(await client().fileUrl(job.id, "log"))).text()).toBe(files["log.txt"]);
});
