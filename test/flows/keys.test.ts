// A teacher and a class, through the command, the typed client and `parlor serve`.
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readConfig } from "../../engine/candyland/config/reader/read.ts";
import { jobsClient, keysClient } from "../../lib/package/client.ts";
import { auditLog, ownLog } from "../support/audit.ts";
import { startCloud } from "../support/cloud.ts";
import { parlorHere, TRADITIONAL } from "../support/command.ts";

const CONFIG = readFileSync(TRADITIONAL, "utf8");
let cloud = null;
beforeAll(async () => {
  cloud = await startCloud();
});
afterAll(() => cloud?.stop());

const run = (args, { key = cloud.apiKey, input } = {}) =>
  parlorHere(args, { input, env: { ...cloud.env, PARLOR_API_KEY: key } });
const options = (apiKey = cloud.apiKey) => ({ url: cloud.apiUrl, apiKey });

test("a list of 101 names gives 101 keys, each with its link, and a student runs out of turns", async () => {
  const names = ["Zoë O'Neil", ...Array.from({ length: 100 }, (_, at) => `student${at}`)];
  const lines = ["Email;Name", ...names.map((name, at) => `${at}@example.edu;${name}`)];
  const input = Buffer.from(`${lines.join("\r\n")}\r\n\r\n`, "latin1");
  const added = await run(["keys", "add", "--from", "-", "--turns-per-day", "2e7", "--csv"], { input });
  const [heading, ...rows] = added.stdout
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));
  expect([added.code, heading, rows.map(([name]) => name)]).toEqual([0, ["name", "key", "link"], names]);
  for (const [, key, link] of rows) expect(link).toBe(`${cloud.apiUrl}/#key=${key}`);
  expect((await keysClient(options()).all()).map(({ name }) => name)).toEqual(names.toSorted());

  const [[, key], [, other]] = rows;
  const job = await jobsClient(options(key)).submit("config.txt", CONFIG);
  expect(job.name).toBe("Zoë O'Neil/config.txt");
  await expect(jobsClient(options(other)).get(job.id)).rejects.toThrow("There is no job with that id.");
  const large = CONFIG.replace("V\n100", "S\n1000000");
  expect(await run(["submit", "-", "docs/examples/pocket.txt"], { key, input: large })).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/^refused .* stdin .*\n.*pocket\.txt.*\n$/),
    stderr: expect.stringMatching(/^stdin: .*of its 20,000,000 a day.*resets at 00:00 UTC/),
  });
  expect((await run(["keys", "list"], { key })).stdout).toMatch(/^NAME.*\nZoë O'Neil +[\d,]+ +[\d,]+ +20,000,000\n$/);

  const revoked = await run(["keys", "revoke", "nobody", "--from", "-"], { input: "Zoë O'Neil\n" });
  expect(revoked).toMatchObject({ code: 2, stdout: "The key of Zoë O'Neil is revoked. Its jobs are kept.\n" });
  expect(revoked.stderr).toContain('No key has the name "nobody"');
  await expect(jobsClient(options(key)).get(job.id)).rejects.toThrow("revoked");
  expect((await jobsClient(options()).wait(job.id)).state).toBe("succeeded");
});

test("a bad list makes no key, and a name that is taken does not stop the others", async () => {
  const bad = await run(["keys", "add", "cy", "a/b", "cy"]);
  expect([bad.code, bad.stdout]).toEqual([2, ""]);
  expect(bad.stderr).toMatch(/"a\/b" cannot be.*"cy" is listed more than once.\nNo key was made/s);
  await keysClient(options()).create({ name: "bo" });
  const partly = await run(["keys", "add", "bo", "cy"]);
  expect([partly.code, partly.stderr]).toEqual([2, expect.stringContaining("bo has a key already.")]);
  expect(partly.stdout).toMatch(/^NAME.*\ncy +(parlor_\S+) +http\S+#key=\1\n$/);
});

test("a name with the owner's jobs under it gets a key only with --adopt-jobs", async () => {
  await jobsClient(options()).submit("mine/a.txt", CONFIG);
  expect(await run(["keys", "add", "mine"])).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(/such as mine\/a\.txt.*--adopt-jobs/s),
  });
  const adopted = await run(["keys", "add", "mine", "--adopt-jobs", "--turns-per-day", "none"]);
  const [key] = /parlor_\S+/.exec(adopted.stdout);
  expect((await jobsClient(options(key)).list()).items).toHaveLength(1);
  expect((await keysClient(options(key)).own()).turnsPerDay).toBe(null);
});

test("an audit through the API is the engine's, up to its limit, and is refused clearly above it", async () => {
  const client = jobsClient(options());
  const { config } = readConfig(CONFIG);
  const log = ownLog({ ...config, seed: "7" });
  const wrong = log.replace(/(from space 0 to space )\d+/, "$1131");
  expect((await client.audit(CONFIG, log)).verdict).toBe("pass");
  expect(await client.audit(CONFIG, wrong, { strict: true })).toEqual({
    ...auditLog(config, wrong, { strict: true }),
    verdict: "fail",
  });

  // Each quote is escaped in the body, and both characters again in the event.
  const room = (3_000_000 - JSON.stringify({ config: CONFIG, log: "" }).length) >> 1;
  expect((await client.audit(CONFIG, '"'.repeat(room))).verdict).toBe("unreadable");
  await expect(client.audit(CONFIG, "x".repeat(7e6))).rejects.toMatchObject({
    problem: { status: 413, code: "too_large", detail: expect.stringMatching(/limit is 3,000,000.*`parlor audit`/) },
  });
});
