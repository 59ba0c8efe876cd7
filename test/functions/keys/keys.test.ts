import { createHash, timingSafeEqual } from "node:crypto";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bogartRoutes } from "../../../functions/api/bogart.ts";
import { connectionReset } from "../../support/aws-wire.ts";
import { API_KEY, contextOf, httpEvent } from "../../support/emulators.ts";
import { smallConfig } from "../../support/jobs.ts";
import { passTime } from "../../support/pipeline.ts";
import { JOBS, startWithKeys } from "./harness.ts";

// A trial counts as ten turns.
vi.mock("../../../engine/candyland/sim/work.ts", async (original) => ({
  ...(await original()),
  estimateWork: ({ trials }) => ({ total: trials * 10, turnsPerGame: 10, cardsPerTurn: 1 }),
}));
vi.mock("../../../engine/candyland/sim/log/files.ts", async (original) => ({
  ...(await original()),
  estimateFileWork: () => 0,
}));
vi.mock("node:crypto", async (original) => {
  const crypto = await original();
  return { ...crypto, timingSafeEqual: vi.fn(crypto.timingSafeEqual) };
});

const { pipeline, call, newKey, revoke, post, names } = await startWithKeys({ quiet: false });
const logged = [];
for (const stream of [process.stdout, process.stderr]) {
  vi.spyOn(stream, "write").mockImplementation((text) => logged.push(String(text)) > 0);
}

const TEN_TURNS = smallConfig(1);
const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const own = async (key) => (await call(key, "GET /v1/key")).json;
const create = (body, once) => call(API_KEY, "POST /v1/keys", { body, headers: once && { "idempotency-key": once } });
const setClock = (now) => vi.useFakeTimers({ toFake: ["Date"], now: new Date(now) });

describe("a key", () => {
  test("is stored only as its hash, compared in constant time, and never logged or listed", async () => {
    const made = await create({ name: "hashed" }, "a retry key");
    const { key } = made.json;
    expect([made.status, made.json]).toEqual([201, { name: "hashed", key: expect.stringMatching(/^parlor_/) }]);
    await post(key, "a.txt", TEN_TURNS);
    expect(timingSafeEqual).toHaveBeenLastCalledWith(Buffer.from(sha256(key)), Buffer.from(sha256(key)));
    const listed = (await call(API_KEY, "GET /v1/keys")).text;
    await revoke("hashed");
    await post(key, "a.txt", TEN_TURNS);

    const stored = JSON.stringify(await pipeline.dynamodb.scan({ TableName: pipeline.table }));
    expect(stored).toContain(sha256(key));
    expect(logged.join()).toContain('"keyName":"hashed"');
    for (const secret of [key.split(".")[1], API_KEY, "a retry key"]) {
      expect(stored + listed + logged.join()).not.toContain(secret);
    }
    expect(listed).not.toContain(sha256(key));
  });

  test("is shown again only to a repeat of the request that made it", async () => {
    const first = await create({ name: "once", turnsPerDay: 5 }, "k");
    expect(await create({ name: "once", turnsPerDay: 5 }, "k")).toEqual(first);
    for (const [turnsPerDay, once] of [[5, "other"], [5], [6, "k"]]) {
      expect((await create({ name: "once", turnsPerDay }, once)).json).toMatchObject({
        status: 409,
        code: "name_taken",
      });
    }
    await revoke("once");
    expect((await create({ name: "once", turnsPerDay: 5 }, "k")).json.key).not.toBe(first.json.key);
    expect((await own(first.json.key)).status).toBe(401);
  });

  test("stops at once when revoked, and a new one of its name has its jobs and its use", async () => {
    const old = await newKey("José Ng", 30);
    await post(old, "a.txt", TEN_TURNS);
    for (const _ of ["once", "again"]) expect((await revoke("José Ng".normalize("NFD"))).status).toBe(204);
    expect(await own(old)).toMatchObject({ status: 401, detail: expect.stringContaining("revoked") });
    expect(await names(API_KEY)).toContain("José Ng/a.txt");
    const fresh = await newKey("José Ng".normalize("NFD"), 50);
    expect(await names(fresh)).toEqual(["José Ng/a.txt"]);
    expect(await own(fresh)).toMatchObject({ kind: "personal", name: "José Ng", turnsPerDay: 50, turnsToday: 10 });
    expect((await own(old)).status).toBe(401);
  });

  test.each(["", "a/b", "a\\b", "..", ".a", " a", "a ", "a*", "a?", "a$", "_renamed", "=1", "a\n", "a".repeat(65), 7])(
    "cannot be named %j",
    async (name) =>
      expect((await create({ name })).json).toMatchObject({ status: 400, detail: expect.stringMatching(/^body.name/) }),
  );

  test.each([-1, 1.5, "9", 2 ** 53])("cannot have %j turns a day", async (turnsPerDay) => {
    expect((await create({ name: "odd", turnsPerDay })).status).toBe(400);
  });

  test("is listed once, by name, whatever the size of a page", async () => {
    for (const name of ["zoe", "Zed", "z", "李".repeat(64)]) expect((await own(await newKey(name))).name).toBe(name);
    const paged = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = (await call(API_KEY, `GET /v1/keys?limit=2${cursor && `&cursor=${encodeURIComponent(cursor)}`}`))
        .json;
      paged.push(...page.items.map(({ name }) => name));
      cursor = page.cursor;
    }
    expect(paged).toEqual(["José Ng", "Zed", "once", "z", "zoe", "李".repeat(64)]);
  });

  test("serves where createNeedsKey asks for one, until it is revoked", async () => {
    const { handler } = await import("../../../functions/bogart/bogart.handler.ts");
    vi.stubEnv("PARLOR_CREATE_NEEDS_KEY", "true");
    onTestFinished(vi.unstubAllEnvs);
    const event = httpEvent(bogartRoutes, "POST /v1/bogart/games", { bearer: await newKey("player") });
    expect((await handler(event, contextOf("bogart"))).statusCode).toBe(201);
    await revoke("player");
    expect((await handler(event, contextOf("bogart"))).statusCode).toBe(401);
  });
});

describe("names", () => {
  test("are under the key's, posted or uploaded, and the prefix may be left out", async () => {
    const [ann, anna] = [await newKey("ann"), await newKey("anna")];
    expect((await call(ann, `POST ${JOBS}`, { body: TEN_TURNS })).json.name).toBe("ann/config.txt");
    expect((await post(anna, "config.txt", TEN_TURNS)).json.name).toBe("anna/config.txt");
    expect((await post(ann, "ann/again.txt", TEN_TURNS)).json.name).toBe("ann/again.txt");
    for (const name of ["ann/up.txt", "anna/up.txt", "ann", "Ann/up.txt"]) {
      await pipeline.deliver("uploads", await pipeline.upload(name, TEN_TURNS));
    }
    expect((await names(ann)).sort()).toEqual(["ann/again.txt", "ann/config.txt", "ann/up.txt"]);
    for (const name of ["up.txt", "ann/up.txt"]) expect(await names(ann, `name=${name}`)).toEqual(["ann/up.txt"]);
    expect((await post(ann, "n".repeat(1021), TEN_TURNS)).status).toBe(400);
  });

  test("of a folder uploaded with its accents decomposed are the key's too", async () => {
    const [key, name] = [await newKey("Zoë"), "Zoë/mac.txt".normalize("NFD")];
    await pipeline.deliver("uploads", await pipeline.upload(name, TEN_TURNS));
    const [job] = (await call(key, `GET ${JOBS}`)).json.items;
    expect((await call(key, `GET ${JOBS}/${job.id}`)).json.name).toBe(name);
  });

  test("are paged without another's between them", async () => {
    const [bo, cy] = [await newKey("bo"), await newKey("cy")];
    for (const name of ["1", "2", "3"]) for (const key of [bo, cy]) await post(key, name, TEN_TURNS);
    const { items, cursor } = (await call(bo, `GET ${JOBS}?limit=2`)).json;
    expect([...items.map(({ name }) => name), ...(await names(bo, `cursor=${cursor}`))]).toEqual([
      "bo/3",
      "bo/2",
      "bo/1",
    ]);
    expect(await names(cy, `cursor=${cursor}`)).toEqual(["cy/1"]);
  });

  test("keep idempotency keys apart, even where two callers mean the same job", async () => {
    const bearers = [await newKey("di"), await newKey("ed"), API_KEY];
    const all = () =>
      Promise.all(bearers.map(async (bearer) => (await post(bearer, "di/a.txt", TEN_TURNS, "1")).json.id));
    const ids = await all();
    expect(new Set(ids.filter(Boolean)).size).toBe(3);
    expect(await all()).toEqual(ids);
  });
});

describe("the allowance", () => {
  test("may be used to the last turn, says when it resets, and does so at midnight UTC", async () => {
    setClock("2031-12-31T23:59:58Z");
    const key = await newKey("daily", 30);
    expect((await post(key, "a", smallConfig(4))).json.detail).toContain("Even a whole day's is too little");
    expect((await post(key, "a", smallConfig(2))).status).toBe(202);
    expect((await post(key, "b", smallConfig(2), "b")).json).toMatchObject({
      status: 403,
      code: "over_allowance",
      turnsLeft: 10,
      resetsAt: "2032-01-01T00:00:00.000Z",
      detail: expect.stringContaining("00:00 UTC on 2032-01-01"),
    });
    expect((await post(key, "c", TEN_TURNS)).status).toBe(202);
    expect((await names(key)).sort()).toEqual(["daily/a", "daily/c"]);
    expect(await pipeline.list("results/daily/b")).toEqual([]);
    const { items } = (await call(API_KEY, "GET /v1/keys")).json;
    expect(items.find(({ name }) => name === "daily")).toMatchObject({ turnsPerDay: 30, turnsToday: 30 });
    passTime(2000);
    expect((await post(key, "b", smallConfig(2), "b")).status).toBe(202);
    expect((await own(key)).turnsToday).toBe(20);
  });

  test("is not used by a refused config or an upload", async () => {
    const key = await newKey("free", 0);
    expect((await post(key, "bad", "x")).status).toBe(422);
    await pipeline.deliver("uploads", await pipeline.upload("free/up.txt", TEN_TURNS));
    expect([await names(key), (await own(key)).turnsToday]).toEqual([["free/up.txt"], 0]);
  });

  test("holds when posts race, and each is sent twice", async () => {
    const key = await newKey("racer", 75);
    const replies = await Promise.all(Array.from({ length: 40 }, (_, at) => post(key, "a", TEN_TURNS, `k${at % 20}`)));
    const accepted = replies.filter(({ status }) => status === 202).map(({ json }) => json.id);
    expect([accepted.length, new Set(accepted).size, (await names(key)).length]).toEqual([14, 7, 7]);
    expect(replies.filter(({ status }) => status === 403)).toHaveLength(26);
    expect((await own(key)).turnsToday).toBe(70);
  });

  test("is charged once when the table's reply is lost, and a repeat is served when it is spent", async () => {
    const key = await newKey("lossy", 10);
    let lost = 0;
    pipeline.watch(async (aws) => {
      if (!aws.input?.UpdateExpression?.includes("turns") || lost++ > 0) return;
      await aws.send();
      throw connectionReset();
    });
    const first = await post(key, "a", TEN_TURNS, "k");
    expect([first.status, lost]).toEqual([202, 2]);
    expect((await post(key, "a", TEN_TURNS, "k")).json.id).toBe(first.json.id);
    expect((await own(key)).turnsToday).toBe(10);
  });

  test("keeps its item small through a busy day, and still charges a late repeat nothing", async () => {
    setClock("2031-07-04T01:00:00Z");
    const key = await newKey("busy");
    for (let at = 0; at < 20; at++) await post(key, "a", TEN_TURNS, `k${at}`);
    passTime(11 * 60_000);
    await post(key, "a", TEN_TURNS);
    await post(key, "a", TEN_TURNS, "k0");
    const Key = { pk: { S: "usage#2031-07-04#busy" } };
    const { Item } = await pipeline.dynamodb.getItem({ TableName: pipeline.table, Key });
    expect([Item.jobs.SS.length, Item.turns.N]).toEqual([1, "210"]);
  });
});
