import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { jobsClient, keysClient } from "../../lib/client/index.ts";
import { eventually, startCloud } from "../support/cloud.ts";
import { folderWith, PARLOR, parlor, parlorHere, scratchFolder, textsIn } from "../support/command.ts";
import { filesIn, smallConfig, traditionalWith } from "../support/jobs.ts";

const cloud = await startCloud();
afterAll(() => cloud.stop());

/** For tests of the command alone, on which MinIO and moto have no opinion. */
const commandTest = test.skipIf(process.env.WITH_PEERS);
const ID = /\d{8}-\d{9}-[0-9a-f]{12}/g;
const run = (args, options) => parlorHere(args, { env: cloud.env, ...options });
const jobOf = async (name) => JSON.parse((await run(["jobs", name, "--json"])).stdout);
const columns = (text) => text.replace(ID, "ID").replace(/ {2,}/g, " | ").split("\n").slice(0, -1);

test("a folder of good and bad files gets a line for each", async () => {
  const cwd = folderWith({
    "class/.DS_Store": "\0",
    "class/ann.txt": smallConfig(10),
    "class/bad\x1b[2J.txt": smallConfig(0, "penalti none"),
    "class/big.txt": " ".repeat(300_000),
    "class/late/bo.txt": Buffer.from(`\ufeff${smallConfig(20)}`, "utf16le"),
  });
  const { code, stdout, stderr } = await run(["submit", "class", "missing.txt", "--wait"], { cwd });
  expect(columns(stdout.replace(/[\d.]+ turns/g, "N turns"))).toEqual([
    "succeeded | ID | ann.txt | (10 games, N turns on average)",
    "refused | ID | bad\\u001b[2J.txt | (2 problems)",
    "refused | ID | big.txt | (1 problem)",
    "succeeded | ID | late/bo.txt | (20 games, N turns on average)",
    "refused | no job | missing.txt | (1 problem)",
  ]);
  expect(stderr.split("\n").map((line) => line.split(": ")[0])).toEqual([
    "bad\\u001b[2J.txt:9",
    "bad\\u001b[2J.txt:10",
    "big.txt:1",
    "late/bo.txt",
    "missing.txt",
    "1 of the 5 configs got no job, and so no row in a batch.",
    "",
  ]);
  expect(code).toBe(2);
});

commandTest(
  "a leftover is skipped in a folder and runs when named outright, with the reader's notes shown",
  async () => {
    const cwd = folderWith({ "class/kept.txt": smallConfig(1), "class/old.txt~": `My board\n${smallConfig(1)}` });
    const { code, stdout, stderr } = await run(["submit", "class", "class/old.txt~", "--wait"], { cwd });
    expect([code, columns(stdout).map((line) => line.split(" | ")[2])]).toEqual([0, ["kept.txt", "old.txt~"]]);
    expect(stderr).toMatch(/^old\.txt~: note: .*My board.*\n$/i);
    expect((await run(["jobs", "old.txt~"])).stdout).toMatch(/^Note: +.*My board/m);
  },
);

commandTest("a refused config takes the row of the older job of its name", async () => {
  await run(["submit", "-", "--prefix", "mend/", "--wait"], { input: smallConfig(1) });
  expect((await run(["submit", "-", "--prefix", "mend/"], { input: smallConfig(1, "penalti none") })).code).toBe(2);
  const { code, stdout } = await run(["batch", "mend/", "--json"]);
  expect([code, JSON.parse(stdout)]).toMatchObject([
    1,
    [{ state: "failed", problem: expect.stringMatching(/penalti/) }],
  ]);
});

commandTest(
  "Ctrl-C says what was sent, a rerun finishes without duplicates, and a later one makes new jobs",
  async () => {
    const names = ["a", "b", "c", "d", "e"];
    const cwd = folderWith(Object.fromEntries(names.map((name) => [name, smallConfig(1)])));
    let posts = 0;
    // The fourth config reaches the API, and Ctrl-C comes before its reply.
    const proxy = createServer(async (request, response) => {
      const { method, url, headers } = request;
      const body = method === "POST" ? await buffer(request) : undefined;
      const passed = Object.entries(headers).filter(([name]) =>
        /^(authorization|idempotency-key|content-type)$/.test(name),
      );
      const reply = await fetch(cloud.apiUrl + url, { method, body, headers: passed });
      if (body && ++posts === 4) return child.kill("SIGINT");
      response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") }).end(await reply.text());
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => proxy.close().closeAllConnections());
    const PARLOR_API_URL = `http://127.0.0.1:${proxy.address().port}`;
    const env = { ...cloud.env, PARLOR_API_URL, XDG_STATE_HOME: scratchFolder() };
    const args = ["submit", ".", "--prefix", "cut/"];
    const child = spawn(process.execPath, [PARLOR, ...args], { cwd, env: { ...process.env, ...env } });
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    expect([stdout.match(/cut\/./g), child.signalCode]).toEqual([["cut/a", "cut/b", "cut/c"], "SIGINT"]);
    expect(stderr).toMatch(/^Stopped after sending 3 of 5 configs.*same command/);

    const jobCounts = () =>
      Promise.all(
        names.map(
          async (name) =>
            (await jobsClient({ url: cloud.apiUrl, apiKey: cloud.apiKey }).list({ name: `cut/${name}` })).items.length,
        ),
      );
    // A job that was replaced meanwhile is sent again, or the table would show the other config.
    await run(["submit", "a", "--prefix", "cut/"], { cwd: folderWith({ a: smallConfig(2) }) });
    expect((await run(args, { cwd, env })).code).toBe(0);
    expect(await jobCounts()).toEqual([3, 1, 1, 1, 1]);
    await run(args, { cwd, env });
    expect(await jobCounts()).toEqual([4, 2, 2, 2, 2]);
  },
);

commandTest("a rerun after the allowance ran out sends only what was refused", async () => {
  const keys = keysClient({ url: cloud.apiUrl, apiKey: cloud.apiKey });
  const { key } = await keys.create({ name: "thrifty", turnsPerDay: 1e7 });
  const cwd = folderWith({ a: smallConfig(1), b: smallConfig(100_000_000) });
  const env = { ...cloud.env, PARLOR_API_KEY: key, XDG_STATE_HOME: scratchFolder() };
  const [first, again] = [await run(["submit", "."], { cwd, env }), await run(["submit", "."], { cwd, env })];
  expect([first.code, first.stdout.match(ID).length, again.stderr]).toEqual([
    2,
    1,
    expect.stringMatching(/allowance.*1 of the 2 configs got no job/s),
  ]);
  expect(again.stdout.match(ID)).toEqual(first.stdout.match(ID));
});

commandTest("a file in the way of a job's folder is named before any job is sent or waited for", async () => {
  const cwd = folderWith({ long: smallConfig(1_000_000_000), "out/way/long/log.txt": "mine" });
  const refused = { code: 2, stdout: "", stderr: expect.stringContaining("  out/way/long/log.txt\n") };
  expect(await run(["submit", "long", "--prefix", "way/", "--out", "out"], { cwd })).toEqual(refused);
  const client = jobsClient({ url: cloud.apiUrl, apiKey: cloud.apiKey });
  expect((await client.list({ name: "way/long" })).items).toEqual([]);
  const { id } = await client.submit("way/long", smallConfig(1_000_000_000));
  onTestFinished(() => client.cancel(id));
  expect(await run(["batch", "way/", "--wait", "--out", "out"], { cwd })).toEqual(refused);
  expect((await client.get(id)).endedAt).toBe(null);
});

commandTest("files of one name keep their folders, and jobs lists them newest first", async () => {
  const cwd = folderWith({ "one/board.txt": smallConfig(1), "two/board.txt": smallConfig(2000) });
  const submitted = await run(["submit", "one/board.txt", "./two/board.txt", "--wait"], { cwd });
  expect(submitted).toMatchObject({ code: 0, stderr: "" });
  expect(columns((await run(["jobs", "--limit", "2"])).stdout)).toEqual([
    "STATE | JOB | GAMES | DONE | NAME",
    "succeeded | ID | 2,000 | 100% | two/board.txt",
    "succeeded | ID | 1 | 100% | one/board.txt",
  ]);
});

test("fetch makes a copy of the job's folder, whether it succeeded or failed", async () => {
  await run(["submit", "-", "--wait"], { input: traditionalWith("V 3") });
  await cloud.put("configs/broken.txt", "136\n");
  await cloud.put("configs/oversize.txt", " ".repeat(300_000));
  const statuses = async (name) => (await cloud.list(`results/${name}/`)).filter((key) => key.endsWith("status.json"));
  const cwd = scratchFolder();
  for (const name of ["stdin", "broken.txt", "oversize.txt"]) {
    await eventually(async () => (await statuses(name)).length > 0);
    const { id, results } = await jobOf(name);
    expect((await run(["fetch", id], { cwd })).code).toBe(0);
    expect(textsIn(join(cwd, id))).toEqual(await filesIn(cloud, results));
  }
  const [good, bad] = [await jobOf("stdin"), await jobOf("broken.txt")];
  await run(["fetch", bad.id, "--out", good.id], { cwd });
  expect(textsIn(join(cwd, good.id)), "no result of the earlier job stays").toEqual(textsIn(join(cwd, bad.id)));
  expect((await run(["jobs", "broken.txt"])).stdout).toMatch(/^State: +failed$.*^broken\.txt:1: /ms);
});

commandTest("a fetch that breaks off keeps the folder as it was, and a deleted file costs only itself", async () => {
  const cwd = folderWith({ "twice.txt": smallConfig(1) });
  await run(["submit", "twice.txt", "--wait"], { cwd });
  await run(["simulate", "twice.txt", "--trials", "2", "--out", "out"], { cwd });
  const before = textsIn(join(cwd, "out"));

  let answerForCsv = null;
  const proxy = createServer(async ({ url, headers: { authorization, accept } }, response) => {
    if (url === "/cut")
      return response.writeHead(200, { "content-length": 99 }).write("game", () => response.destroy());
    const reply = url.endsWith("/csv")
      ? answerForCsv
      : await fetch(cloud.apiUrl + url, { headers: { authorization, accept } });
    response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") }).end(await reply.text());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  const env = { ...cloud.env, PARLOR_API_URL: `http://127.0.0.1:${proxy.address().port}` };
  const fetchJob = () => run(["fetch", "twice.txt", "--out", "out"], { cwd, env });

  answerForCsv = Response.json({ url: `${env.PARLOR_API_URL}/cut` });
  expect(await fetchJob()).toMatchObject({ code: 1, stderr: expect.stringMatching(/games.csv.*connection broke/) });
  expect(textsIn(join(cwd, "out"))).toEqual(before);

  const gone = { title: "Conflict", status: 409, code: "no_result", detail: "Deleted." };
  answerForCsv = Response.json(gone, { status: 409, headers: { "content-type": "application/problem+json" } });
  expect(await fetchJob()).toMatchObject({ code: 1, stderr: expect.stringContaining("not fetched: games.csv") });
  const { "games.csv": _, ...rest } = await filesIn(cloud, (await jobOf("twice.txt")).results);
  expect(textsIn(join(cwd, "out"))).toEqual(rest);
});

commandTest("a fetch without the config that gave the results is a failure, and keeps the rest", async () => {
  const cwd = folderWith({ "lost.txt": smallConfig(1) });
  await run(["submit", "lost.txt", "--wait"], { cwd });
  const { results } = await jobOf("lost.txt");
  await cloud.s3.deleteObject({ Bucket: cloud.bucket, Key: `${results}config.txt` });
  const fetched = await run(["fetch", "lost.txt", "--out", "out"], { cwd });
  expect(fetched).toMatchObject({ code: 1, stderr: expect.stringContaining("not fetched: config.txt") });
  expect(textsIn(join(cwd, "out"))).toEqual(await filesIn(cloud, results));
  const batch = await run(["batch", "lost.txt", "--out", "all"], { cwd });
  expect(batch).toMatchObject({ code: 1, stderr: expect.stringContaining("not fetched: config.txt") });
});

commandTest("fetching a failed job does not delete the user's own report", async () => {
  await cloud.put("configs/faulty.txt", "136\n");
  await run(["batch", "faulty.txt", "--wait"]);
  const cwd = folderWith({ "report.html": "mine" });
  const refused = await run(["fetch", "faulty.txt", "--out", "."], { cwd });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("\n  report.html\n") });
  expect(textsIn(cwd)).toEqual({ "report.html": "mine" });
});

commandTest("fetch names the seed that a config lacks, and refuses a file for --out", async () => {
  const cwd = folderWith({ "unseeded.txt": smallConfig(1).replace(/^seed .*/m, "") });
  await run(["submit", "unseeded.txt", "--wait"], { cwd });
  const { seed } = await jobOf("unseeded.txt");
  expect((await run(["fetch", "unseeded.txt"], { cwd })).stderr).toMatch(
    new RegExp(`names no seed.* --seed ${seed}\n$`),
  );
  expect(await run(["fetch", "unseeded.txt", "--out", "unseeded.txt"], { cwd })).toMatchObject({
    code: 2,
    stderr: "unseeded.txt: this is a file, not a folder. Choose another --out.\n",
  });
});

commandTest("a running job cannot be fetched, and cancelling it ends a wait with exit code 1", async () => {
  const cwd = folderWith({ "long.txt": traditionalWith("S 5e9") });
  const waiting = parlor(["submit", "long.txt", "--wait"], { cwd, env: cloud.env });
  await eventually(async () => (await cloud.list("latest/long.txt")).length > 0);
  const early = await run(["fetch", "long.txt"], { cwd });
  expect(early).toMatchObject({ code: 1, stderr: expect.stringMatching(/is still (queued|running)/) });
  expect((await run(["cancel", "long.txt"])).stdout).toMatch(/\(long\.txt\) is cancelled\.\n$/);
  expect(await waiting).toMatchObject({ code: 1, stdout: expect.stringMatching(/^cancelled /), stderr: "" });
  expect(readdirSync(cwd)).toEqual(["long.txt"]);
});

commandTest("without variables, the API is found through .parlor/endpoints.json", async () => {
  const cwd = folderWith({ ".parlor/endpoints.json": readFileSync(join(cloud.data, "endpoints.json")) });
  expect(await parlorHere(["jobs", "--name", "nothing", "--json"], { cwd })).toEqual({
    code: 0,
    stdout: "[]\n",
    stderr: "",
  });
});

commandTest.each([
  ["no API", ["jobs"], {}, 1, /parlor serve/],
  ["no key", ["jobs"], { PARLOR_API_URL: cloud.apiUrl }, 2, /PARLOR_API_KEY/],
  ["a wrong key", ["submit", "-"], { ...cloud.env, PARLOR_API_KEY: "wrong" }, 1, /not one of this deployment's keys/],
  ["a URL with no scheme", ["jobs"], { PARLOR_API_URL: "127.0.0.1" }, 2, /http:\/\//],
  ["an unknown name", ["cancel", "nothing"], cloud.env, 2, /No job has the id or the name "nothing"/],
  ["an unknown id", ["fetch", "20310704-153012345-9f3a1c7b2e4d"], cloud.env, 2, /no job with that id/],
  ["an empty folder", ["submit", "."], cloud.env, 2, /no files in this folder/],
])("%s is explained in words", async (_, args, env, code, message) => {
  const result = await parlorHere(args, { env, cwd: scratchFolder() });
  expect(result).toEqual({ code, stdout: "", stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});
