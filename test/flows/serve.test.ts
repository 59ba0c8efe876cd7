import { exec, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { eventually, startCloud } from "../support/cloud.ts";
import { PARLOR, parlor, parlorHere, ROOT, scratchFolder } from "../support/command.ts";
import { rawRequest } from "../support/raw-request.ts";

/** Linux gives every 127.x.y.z to loopback, so this stands in for the address that phones would use. */
const SHARED = "127.0.0.2";

async function isListening(host, url) {
  const socket = connect(Number(new URL(url).port), host);
  const connected = await once(socket, "connect").then(
    () => true,
    () => false,
  );
  socket.destroy();
  return connected;
}

describe("serve --demo --share", () => {
  let cloud = null;
  beforeAll(async () => {
    cloud = await startCloud({ args: ["--demo", "--share", SHARED], env: { AWS_PROFILE: "missing", AWS_REGION: "x" } });
    await cloud.printed(/Serving until Ctrl-C/);
  });
  afterAll(() => cloud.stop());

  test("prints the traditional game's statistics, where its results are, and a link that signs in", async () => {
    const [, folder] = /Results +s3:\/\/parlor\/(\S+)/.exec(cloud.stdout);
    const { turns } = JSON.parse(await cloud.read(`${folder}stats.json`));
    expect(cloud.stdout).toContain(`Games played: 100\n  Longest game: ${turns.longest.turns} turns`);
    const report = await fetch(/Report +(\S+)/.exec(cloud.stdout)[1]);
    expect([report.status, report.headers.get("content-type")]).toEqual([200, "text/html; charset=utf-8"]);
    expect(cloud.stdout).toContain(`${cloud.apiUrl}/#key=${cloud.apiKey}`);
    expect(cloud.stderr).toBe("");
  });

  test("the commands that it prints work as they stand", async () => {
    const [upload, look, roll] = cloud.stdout.match(/^ +curl (.*\\\n)*.*/gm);
    const variables = cloud.stdout.match(/^ +export .*/gm).join("\n");
    const run = async (command) =>
      (await promisify(exec)(`${variables}\n${command}`, { env: { PATH: process.env.PATH } })).stdout;
    await run(upload);
    await eventually(async () => (await run(look)).includes("State: succeeded"));
    expect(JSON.parse(await run(roll)).events).toMatchObject([{ version: 1, action: "roll" }]);
  });

  test("the functions' calls are recorded, a signed URL's as its signer's", async () => {
    const headers = { authorization: `Bearer ${cloud.apiKey}` };
    const { items } = await (await fetch(`${cloud.apiUrl}/v1/candyland/jobs`, { headers })).json();
    const log = await fetch(`${cloud.apiUrl}/v1/candyland/jobs/${items.at(-1).id}/log`, { headers });
    expect(await log.text()).toMatch(/^Game 1\n/);
    await eventually(() => cloud.calls().some(({ caller, url }) => caller === "jobs" && /log\.txt\?.*X-Amz/.test(url)));
    // The demo's upload ran in the intake. A posted job goes to the worker.
    const body = await (await fetch(`${cloud.apiUrl}/v1/candyland/jobs/${items.at(-1).id}/config`, { headers })).text();
    await fetch(`${cloud.apiUrl}/v1/candyland/jobs?name=posted`, { method: "POST", headers, body });
    await eventually(() => cloud.calls().some(({ caller }) => caller === "worker"));
    const callers = new Set(cloud.calls().map(({ caller }) => caller));
    expect(callers).toEqual(new Set(["bogart", "jobs", "intake", "worker", "sweeper"]));
  });

  test("the shared address offers the page and Bogart, and no jobs even with the key", async () => {
    const { sharedUrl, apiUrl, apiKey } = cloud;
    expect(cloud.stdout).toContain(sharedUrl);
    expect(await (await fetch(sharedUrl)).text()).toMatch(/^<!doctype html>/i);
    const created = await fetch(`${sharedUrl}/v1/bogart/games`, { method: "POST", headers: { origin: sharedUrl } });
    const { game } = await created.json();
    expect((await fetch(`${apiUrl}/v1/bogart/games/${game.id}`)).status).toBe(200);
    const jobs = await fetch(`${sharedUrl}/v1/candyland/jobs`, { headers: { authorization: `Bearer ${apiKey}` } });
    expect(jobs.status).toBe(404);
  });

  test("every other port listens on loopback alone", async () => {
    const table = `http://${cloud.calls().find(({ target }) => target?.startsWith("DynamoDB")).headers.host}`;
    for (const url of [cloud.apiUrl, cloud.s3Endpoint, table]) {
      expect([await isListening("127.0.0.1", url), await isListening("127.0.0.3", url)]).toEqual([true, false]);
    }
    expect(await isListening("127.0.0.3", cloud.sharedUrl)).toBe(false);
  });

  test("both addresses refuse a foreign Host or Origin", async () => {
    for (const url of [cloud.apiUrl, cloud.sharedUrl]) {
      for (const headers of [{ host: "rebound.example" }, { origin: "https://other.example" }]) {
        expect((await rawRequest(url, { headers })).status).toBe(403);
      }
    }
  });

  test("a data folder in use is refused, and its owner is left alone", async () => {
    const { code, stderr } = await parlor(["serve", "--port", "0", "--data", cloud.data]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^The data folder .* is already in use.*--data\.\n$/)]);
    expect(JSON.parse(readFileSync(join(cloud.data, "endpoints.json"), "utf8")).apiUrl).toBe(cloud.apiUrl);
  });

  test.each([
    ["API", 0],
    ["bucket", 1],
  ])("a port in use is named, when the %s wants it", async (_, offset) => {
    const port = Number(new URL(cloud.apiUrl).port);
    const { code, stderr } = await parlor(["serve", "--port", String(port - offset), "--data", scratchFolder()]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^Port \d+ on 127.0.0.1 is already in use.*\n$/)]);
  });
});

test.each(["0.0.0.0", "0:0::0", "127.0.0.1", "laptop"])("--share %s is refused", async (address) => {
  const { code, stderr } = await parlorHere(["serve", "--port", "0", "--data", scratchFolder(), "--share", address]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("Expected the IP address")]);
});

test("a file in place of the data folder is refused", async () => {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  const { code, stderr } = await parlor(["serve", "--port", "0", "--data", file]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/: a file is where a folder must be\..*\n$/)]);
});

test("Ctrl-C, even twice and in mid-demo, stops everything quietly", async () => {
  const data = scratchFolder();
  const child = spawn(process.execPath, [PARLOR, "serve", "--demo", "--port", "0", "--data", data], { cwd: ROOT });
  const errors = [];
  child.stderr.on("data", (text) => errors.push(text));
  await once(child.stdout, "data");
  const { apiUrl, s3Endpoint } = JSON.parse(readFileSync(join(data, "endpoints.json"), "utf8"));
  child.kill("SIGINT");
  child.kill("SIGINT");
  expect([...(await once(child, "close")), errors.join("")]).toEqual([0, null, ""]);
  for (const url of [apiUrl, s3Endpoint]) expect(await isListening("127.0.0.1", url)).toBe(false);
  expect(existsSync(join(data, "endpoints.json"))).toBe(false);
});
