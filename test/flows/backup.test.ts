import { cpSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { jobsClient } from "../../lib/client/jobs-client.ts";
import { eventually, startCloud } from "../support/cloud.ts";
import { parlor, scratchFolder } from "../support/command.ts";
import { smallConfig } from "../support/jobs.ts";

const FILES = ["config.txt", "log.txt", "report.html", "stats.json", "status.json"];

const cloud = await startCloud();
afterAll(() => cloud.stop());
const jobsOf = ({ apiUrl, apiKey }) => jobsClient({ url: apiUrl, apiKey });

async function serveFrom(data) {
  const copy = await startCloud({ data });
  onTestFinished(() => copy.stop());
  return copy;
}

/** The job's files, once it has them all. */
async function filesOf(served, { results }) {
  await eventually(async () => {
    const keys = await served.list(results);
    return FILES.every((file) => keys.includes(results + file));
  });
  return Promise.all(FILES.map((file) => served.read(results + file)));
}

test("a backup made while jobs run has every upload that was acknowledged, and each ends with its results", async () => {
  const target = join(scratchFolder(), "copy");
  let sent = 0;
  const upload = () => cloud.put(`configs/busy/${sent}`, smallConfig(5)).then(() => sent++);
  while (sent < 5) await upload();
  let outcome = null;
  parlor(["backup", target, "--data", cloud.data]).then((ended) => {
    outcome = ended;
  });
  // Each upload waits for an earlier job, so work is always under way and never piles up.
  while (!outcome) {
    await upload();
    await eventually(async () => (await cloud.list("latest/busy/")).length > sent - 4);
  }
  expect([outcome.code, outcome.stderr, statSync(target).mode & 0o077]).toEqual([0, "", 0]);

  const copy = await serveFrom(target);
  expect([copy.apiKey, copy.secretAccessKey]).toEqual([cloud.apiKey, cloud.secretAccessKey]);
  const uploads = await copy.list("configs/busy/");
  expect(uploads.length).toBeGreaterThanOrEqual(5);
  for (const key of uploads) {
    const job = await eventually(async () => (await jobsOf(copy).list({ name: key.replace("configs/", "") })).items[0]);
    expect((await jobsOf(copy).wait(job.id)).state).toBe("succeeded");
    await filesOf(copy, job);
  }
  expect(copy.stderr).toBe("");
});

test("a backup replaces nothing, and needs a data folder", async () => {
  const folder = scratchFolder();
  const onto = await parlor(["backup", folder, "--data", cloud.data]);
  const from = await parlor(["backup", join(folder, "copy"), "--data", folder]);
  expect([onto.code, onto.stderr]).toEqual([2, expect.stringContaining("already exists")]);
  expect([from.code, from.stderr]).toEqual([2, expect.stringContaining("is not a data folder")]);
  expect(readdirSync(folder)).toEqual([]);
});

test("in a copy with holes, results are written again as they were, and what cannot be is named", async () => {
  const jobs = jobsOf(cloud);
  const before = await jobs.wait((await jobs.submit("before", smallConfig(5))).id);
  const expected = [await filesOf(cloud, before)];
  await cloud.put("notes.txt", "the user's own".repeat(2000));
  // As `tar` does, this copies the bucket at one moment and the table at a later one.
  const data = join(scratchFolder(), "torn");
  await parlor(["backup", data, "--data", cloud.data]);
  await cloud.put("configs/after", smallConfig(6));
  const after = await jobs.wait((await eventually(async () => (await jobs.list({ name: "after" })).items[0])).id);
  await filesOf(cloud, after);
  const later = join(scratchFolder(), "later");
  await parlor(["backup", later, "--data", cloud.data]);
  rmSync(join(data, "table"), { recursive: true });
  cpSync(join(later, "table"), join(data, "table"), { recursive: true });
  const database = new DatabaseSync(join(data, "bucket-and-queues/fauxqs.db"));
  database.prepare("DELETE FROM objects WHERE key = ?").run(`${before.results}status.json`);
  for (const key of [`${before.results}report.html`, "notes.txt"]) {
    const { file } = database.prepare("SELECT about ->> '$.parts[0].file' AS file FROM objects WHERE key = ?").get(key);
    rmSync(join(data, "bucket-and-queues/objects", file));
  }
  database.close();

  const copy = await serveFrom(data);
  expect([await filesOf(copy, before)]).toEqual(expected);
  await eventually(() => copy.stderr.includes("only a backup"));
  const [mended, lost] = copy.stderr.split("\n");
  expect(mended).toContain(`before (${before.id})`);
  expect(lost).toContain("notes.txt");
  expect(lost).toContain(`${after.results}config.txt`);
});
