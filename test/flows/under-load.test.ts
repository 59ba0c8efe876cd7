import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bogartClient } from "../../functions/api/bogart-client.ts";
import { jobsClient } from "../../functions/api/jobs-client.ts";
import { eventually, startCloud } from "../support/cloud.ts";
import { parlor } from "../support/command.ts";
import { smallConfig, traditionalWith } from "../support/jobs.ts";

let cloud = null;
beforeAll(async () => {
  cloud = await startCloud();
});
afterAll(() => cloud.stop());

const jobs = () => jobsClient({ url: cloud.apiUrl, apiKey: cloud.apiKey });
const bogart = () => bogartClient({ url: cloud.apiUrl });

async function rollOnce() {
  const { game, tokens } = await bogart().createGame();
  return (await bogart().playMove(game.id, tokens[game.toPlay - 1], { action: "roll", version: 0 })).game;
}

test("kill -9 in mid-job and mid-game loses nothing, and the restart finishes the job", async () => {
  const earlier = await jobs().wait((await jobs().submit("earlier", smallConfig(5))).id);
  const config = traditionalWith("S 10,000,000", "seed killed", "log 0");
  const { id } = await jobs().submit("killed", config);
  const game = await rollOnce();
  expect(spawnSync("pgrep", ["-P", String(cloud.pid)]).status, "it has no child process to leave behind").toBe(1);
  await eventually(async () => (await jobs().get(id)).state !== "queued");
  await cloud.put("configs/last-moment", smallConfig(5));
  await cloud.kill();
  const killedAt = new Date().toISOString();
  const { apiKey } = cloud;

  await cloud.restart();
  expect(cloud.apiKey).toBe(apiKey);
  expect(await bogart().getGame(game.id)).toEqual(game);
  expect(JSON.parse(await cloud.read(`${earlier.results}status.json`))).toEqual(earlier);
  const job = await jobs().wait(id);
  expect([job.state, job.endedAt > killedAt]).toEqual(["succeeded", true]);
  const { stdout } = await parlor(["simulate", "-", "--json"], { input: config });
  expect(await cloud.read(`${job.results}stats.json`)).toBe(stdout);
  await eventually(async () => (await jobs().list({ name: "last-moment" })).items[0]?.state === "succeeded");
});

test("200 configs uploaded at once all finish, each as one job", async () => {
  const names = Array.from({ length: 200 }, (_, pupil) => `class/${pupil}.txt`);
  await Promise.all(names.map((name) => cloud.put(`configs/${name}`, smallConfig(3))));
  const statuses = await eventually(async () => {
    const keys = (await cloud.list("results/class/")).filter((key) => key.endsWith("/status.json"));
    return keys.length >= names.length && keys;
  });
  const ended = await Promise.all(statuses.map(async (key) => JSON.parse(await cloud.read(key))));
  expect(ended.map(({ name, state }) => `${name} ${state}`).sort()).toEqual(
    names.map((it) => `${it} succeeded`).sort(),
  );
});

test("a small job and a move get through while a huge job runs", async () => {
  const { id } = await jobs().submit("huge", traditionalWith("S 1e10"));
  const small = await jobs().submit("small", traditionalWith("V 100"));
  expect((await jobs().wait(small.id)).state).toBe("succeeded");
  expect((await rollOnce()).version).toBe(1);
  expect((await jobs().cancel(id)).state).toBe("cancelled");
});

test("the key is in neither the output nor any function's log", () => {
  const folder = join(cloud.data, "logs");
  const logs = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  expect(logs.join("")).toContain('"jobId":');
  expect([cloud.stdout, cloud.stderr, ...logs].join("")).not.toContain(cloud.apiKey);
});
