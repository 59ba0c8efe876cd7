import { hash } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BUCKET } from "../../lib/local/services.ts";
import { eventually, startCloud } from "../support/cloud.ts";
import { parlor, scratchFolder } from "../support/command.ts";
import { builtRelease, RELEASES } from "./releases.ts";
import { expectSameResults, SEEDED_FILES, simulated } from "./results.ts";

const CREATE_KEY = "a key that the caller saved";
const DESCRIBED = {
  ContentType: "text/csv",
  CacheControl: "no-store",
  Metadata: { owner: "ann" },
  ChecksumSHA256: hash("sha256", "text", "base64"),
};
const PARTS = ["a".repeat(5 * 2 ** 20), "end"];

describe.each(RELEASES)("a data folder that release $number left when it was killed", (release) => {
  const folder = builtRelease(release);
  const require = createRequire(join(folder, "package.json"));
  const { bogartClient, jobsClient } = require("parlor/client");
  const { verifyRecord, transcriptOf } = require("parlor/bogart");
  const work = mkdtempSync(join(tmpdir(), "parlor-release-"));
  const traditional = readFileSync(join(folder, "docs/examples/traditional.txt"), "utf8");
  const config = (trials, options) => `${traditional.replace(/^100$/m, trials)}log 50\n${options}\n`;
  const configs = {
    done: config(100, "seed done"),
    // Enough work for the bulk queue, in several shards.
    halfway: config(1e7, "seed halfway"),
    // The release picks this one's seed, so only the stored job knows it.
    queued: config(1000, "penalty lose-turn\nchoose 2"),
    uploaded: config(100, "seed uploaded"),
  };
  let left = null;

  /** The release's own clients, whichever server they call. */
  const clientsOf = ({ apiUrl: url }, apiKey) => ({ jobs: jobsClient({ url, apiKey }), bogart: bogartClient({ url }) });

  /** Makes up to `moves` moves, holding whenever that is allowed, and returns the game. */
  async function play(bogart, { game: { id }, tokens }, moves = Infinity) {
    let game = await bogart.getGame(id);
    for (let made = 0; made < moves && game.status === "playing"; made++) {
      const action = game.actions.includes("hold") ? "hold" : "roll";
      ({ game } = await bogart.playMove(id, tokens[game.toPlay - 1], { action, version: game.version }));
    }
    return game;
  }

  async function routesOf({ apiUrl }) {
    const { paths } = await (await fetch(`${apiUrl}/v1/openapi.json`)).json();
    const api = Object.entries(paths).filter(([path]) => path.startsWith("/v1/"));
    return api.flatMap(([path, methods]) => Object.keys(methods).map((name) => `${name} ${path}`));
  }

  /** Leaves an object that came in parts, an empty one, and an upload that was never completed. */
  async function uploadObjects({ s3, put }) {
    await put("kept/empty", Buffer.alloc(0));
    await s3.putObject({ Bucket: BUCKET, Key: "kept/described", Body: "text", ...DESCRIBED });
    for (const Key of ["kept/parts", "abandoned"]) {
      const { UploadId } = await s3.createMultipartUpload({ Bucket: BUCKET, Key });
      const object = { Bucket: BUCKET, Key, UploadId };
      const Parts = [];
      for (const [index, Body] of PARTS.entries()) {
        const { ETag } = await s3.uploadPart({ ...object, PartNumber: index + 1, Body });
        Parts.push({ PartNumber: index + 1, ETag });
      }
      if (Key !== "abandoned") await s3.completeMultipartUpload({ ...object, MultipartUpload: { Parts } });
    }
  }

  async function leaveWorkUndone(cloud, stall) {
    const { jobs, bogart } = clientsOf(cloud, cloud.apiKey);
    const done = await jobs.wait((await jobs.submit("done", configs.done, "done")).id);
    await eventually(async () => (await cloud.list(done.results)).includes(`${done.results}status.json`));
    const doneKeys = await cloud.list(done.results);
    const doneFiles = await Promise.all(doneKeys.map(async (key) => [key, await cloud.read(key)]));

    await uploadObjects(cloud);
    stall();
    const { id } = await jobs.submit("halfway", configs.halfway);
    await eventually(async () => (await jobs.get(id)).progress.done > 0);
    const queued = await jobs.submit("queued", configs.queued);
    await cloud.put("configs/uploaded", configs.uploaded);

    const games = {
      playing: await bogart.createGame({}, CREATE_KEY),
      invited: await bogart.createGame({ players: [{ name: "Ann" }, { open: true }] }),
      resigned: await bogart.createGame(),
    };
    const { version } = await play(bogart, games.resigned, 3);
    await bogart.playMove(games.resigned.game.id, games.resigned.tokens[0], { action: "resign", version });
    await play(bogart, games.playing, 5);
    const ids = Object.values(games).map(({ game }) => game.id);
    const views = await Promise.all(ids.map(async (id) => [await bogart.getGame(id), await bogart.listEvents(id)]));

    const halfway = await jobs.get(id);
    expect(halfway.progress.done).toBeLessThan(halfway.progress.total);
    expect((await jobs.list()).items.map(({ state }) => state)).toEqual(["queued", "running", "succeeded"]);
    expect(views.map(([{ status }]) => status)).toEqual(["playing", "waiting", "finished"]);
    expect(await cloud.list("bogart/")).toEqual([]);
    const parted = { etag: (await cloud.s3.headObject({ Bucket: BUCKET, Key: "kept/parts" })).ETag };
    return {
      parted,
      apiKey: cloud.apiKey,
      routes: await routesOf(cloud),
      done,
      doneFiles,
      halfway,
      queued,
      games,
      views,
    };
  }

  beforeAll(async () => {
    const signal = join(work, "stall");
    const preload = new URL(`stall.js?${new URLSearchParams({ STALL: signal })}`, import.meta.url).href;
    const program = ["--import", preload, join(folder, "bin/parlor.js")];
    const cloud = await startCloud({ data: join(work, "data"), program, recorded: false });
    try {
      left = await leaveWorkUndone(cloud, () => writeFileSync(signal, ""));
    } finally {
      await cloud.kill();
      await cloud.stop();
    }
  });
  afterAll(() => rmSync(work, { recursive: true, force: true }));

  /** Runs today's `serve` on a copy of the folder. */
  async function reopen(damage = () => {}) {
    const data = join(scratchFolder(), "data");
    cpSync(join(work, "data"), data, { recursive: true });
    await damage(data);
    const cloud = await startCloud({ data });
    onTestFinished(() => cloud.stop());
    return { cloud, ...clientsOf(cloud, left.apiKey) };
  }

  async function checkOpensWhole({ cloud, jobs, bogart }) {
    for (const [game, events] of left.views) {
      expect(await bogart.getGame(game.id)).toMatchObject(game);
      expect(await bogart.listEvents(game.id)).toMatchObject(events);
    }
    expect((await bogart.createGame({}, CREATE_KEY)).tokens).toEqual(left.games.playing.tokens);
    expect((await jobs.list({ name: "done" })).items).toMatchObject([left.done]);
    expect((await jobs.submit("done", configs.done, "done")).id).toBe(left.done.id);
    expect(await jobs.source(left.done.id)).toMatchObject({ text: configs.done, seed: "done" });
    for (const [key, text] of left.doneFiles) expect(await cloud.read(key), key).toBe(text);
    expect([await cloud.read("kept/empty"), (await cloud.read("kept/parts")) === PARTS.join("")]).toEqual(["", true]);
    const described = { Bucket: BUCKET, Key: "kept/described", ChecksumMode: "ENABLED" };
    expect(await cloud.s3.headObject(described)).toMatchObject(DESCRIBED);
    expect(await routesOf(cloud)).toEqual(expect.arrayContaining(left.routes));
  }

  async function checkJobFinishes({ cloud, jobs }, { id, name, seed, results }) {
    expect(await jobs.wait(id)).toMatchObject({ state: "succeeded", seed, results });
    const files = await Promise.all(SEEDED_FILES.map(async (file) => [file, await cloud.read(results + file)]));
    expectSameResults(Object.fromEntries(files), await simulated(folder, configs[name], ["--seed", seed]));
    expect(await cloud.read(`${results}config.txt`)).toBe(configs[name]);
    const keys = left.doneFiles.map(([key]) => key.replace(left.done.results, results));
    await eventually(async () => (await cloud.list(results)).includes(`${results}status.json`));
    expect(await cloud.list(results)).toEqual(expect.arrayContaining(keys));
    await eventually(async () => (await cloud.read(`latest/${name}.txt`).catch(() => "")).includes("State: succeeded"));
  }

  async function checkGamesFinish({ cloud, bogart }) {
    const { playing, invited } = left.games;
    const { token } = await bogart.joinGame(invited.game.id, { invite: invited.invites[1], name: "Bo" });
    await play(bogart, playing);
    await play(bogart, { ...invited, tokens: [invited.tokens[0], token] });
    for (const [{ id, commitment }, events] of left.views) {
      await eventually(async () => (await cloud.list(`bogart/${id}/`)).length >= 3);
      const record = JSON.parse(await cloud.read(`bogart/${id}/game.json`));
      expect(verifyRecord(record)).toBeNull();
      expect(record.game.commitment).toBe(commitment);
      expect(record.events.slice(0, events.length)).toMatchObject(events);
      expect(await cloud.read(`bogart/${id}/transcript.txt`)).toBe(transcriptOf(record));
    }
  }

  test("opens whole today, and its jobs, its upload and its games all finish", async () => {
    const today = await reopen();
    await checkOpensWhole(today);
    await checkGamesFinish(today);
    const upload = await eventually(async () => (await today.jobs.list({ name: "uploaded" })).items[0]);
    for (const job of [left.halfway, left.queued, { ...upload, seed: "uploaded" }]) await checkJobFinishes(today, job);
    expect((await today.jobs.list()).items).toHaveLength(4);
    expect(today.cloud.stderr).toBe("");
  });

  // Only release 1 kept objects inside the database.
  if (release.number === 1)
    test("an upgrade that fails half way goes on at the next start, and frees the database", async () => {
      const today = await reopen(async (data) => {
        // A folder in the way of the largest object's second file stops the upgrade after every other object has moved.
        const { etag } = left.parted;
        const name = `${hash("sha256", `${BUCKET}/${etag}/kept/parts`)}.1`;
        const obstacle = join(data, "bucket-and-queues/objects", name);
        mkdirSync(obstacle, { recursive: true });
        const failed = await parlor(["serve", "--port", "0", "--data", data]);
        expect([failed.code, failed.stderr]).toEqual([
          1,
          expect.stringMatching(/^Cannot use .*bucket-and-queues: EISDIR/),
        ]);
        expect(readdirSync(join(obstacle, "..")).length).toBeGreaterThan(left.doneFiles.length);
        rmSync(obstacle, { recursive: true });
      });
      await checkOpensWhole(today);
      expect(statSync(join(today.cloud.data, "bucket-and-queues/fauxqs.db")).size).toBeLessThan(2 ** 20);
    });

  test("the check fails if the table is lost", async () => {
    const today = await reopen((data) => rmSync(join(data, "table"), { recursive: true }));
    await expect(checkOpensWhole(today)).rejects.toMatchObject({ problem: { code: "not_found" } });
  });
});
