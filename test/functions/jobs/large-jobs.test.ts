// Jobs that take long: where they queue, and how they stop.
import { expect, test } from "vitest";
import { phaseOf } from "../../../functions/api/jobs.ts";
import { s3Refusal } from "../../support/aws-wire.ts";
import { cleanResults, smallConfig, traditionalWith } from "../../support/jobs.ts";
import { DELIVERED, passTime, startPipeline } from "../../support/pipeline.ts";

const pipeline = await startPipeline();
const { post, deliver, drain, watch, files, request, runTimed } = pipeline;
/** Its log goes up in parts. */
const PARTED = traditionalWith("V 1500", "seed parted");
/** Its log has more parts than go up at once. */
const LONG = traditionalWith("V 4000", "seed long");
/** The files are stored side by side, and only `status.json` tells that all are there. */
const WITHOUT_LOG = ["config.txt", "games.csv", "report.html", "stats.json"];
const kindsOn = async (queue) => (await drain(queue)).map((task) => JSON.parse(task).kind);

test.each([
  [["V 100"], "quick"],
  [["V 100,000"], "bulk"],
  [["V 100,000", "log 100"], "quick"],
  [["S 100,000"], "quick"],
])("a job of one task that ends %j goes to the %s queue", async (ending, queue) => {
  await post("one", traditionalWith(...ending));
  expect(await kindsOn(queue)).toEqual(["finish"]);
});

test.each([
  ["V 100", "queued"],
  ["V 1000", "running"],
])("a job that ends %s is %s while its log is stored", async (ending, state) => {
  const job = await post("brief", traditionalWith(ending));
  const states = new Set();
  watch(async ({ key }) => void (key?.endsWith("log.txt") && states.add((await pipeline.job(job)).state)));
  await pipeline.work();
  expect([...states, (await pipeline.job(job)).state]).toEqual([state, "succeeded"]);
});

test("a job of release 1, whose plan leaves out its files, is running while its log is stored", async () => {
  const job = await post("earlier", traditionalWith("V 1000"));
  const address = { TableName: pipeline.table, Key: { pk: { S: `job#${job.id}` } } };
  const { Item } = await pipeline.dynamodb.getItem(address);
  const { configHash, seed, games, shardGames, work } = Item.plan.M;
  Item.plan.M = { configHash, seed, games, shardGames, work };
  await pipeline.dynamodb.putItem({ TableName: pipeline.table, Item });
  const states = new Set();
  watch(async ({ key }) => void (key?.endsWith("log.txt") && states.add((await pipeline.job(job)).state)));
  await pipeline.work();
  expect([...states, (await pipeline.job(job)).state]).toEqual(["running", "succeeded"]);
});

test("quick shards are followed by a finish on the bulk queue if the log is large", async () => {
  const job = await post("sharded", traditionalWith("V 300,000"));
  expect(await pipeline.read("latest/sharded.txt")).toContain("State: running\n");
  const phases = [phaseOf(job)];
  for (const shard of await drain("quick")) {
    await deliver("quick", shard);
    phases.push(phaseOf(await pipeline.job(job)));
  }
  expect(phases).toEqual(["queued", "playing", "writing"]);
  expect([await kindsOn("quick"), await kindsOn("bulk")]).toEqual([[], ["finish"]]);
});

test("a shard stops for a cancel, and stores nothing", async () => {
  const job = await post("stopped", traditionalWith("S 1e8"));
  const [shard] = await drain("bulk");
  let reads = 0;
  let left = 300_000;
  const calls = watch(async ({ action, input }) => {
    // The first read starts the task, and the next two are looks between its slices.
    if (action === "GetItem" && input.Key.pk.S === `job#${job.id}` && ++reads === 3) {
      await request("POST", `/${job.id}/cancel`);
    }
  });
  expect(await runTimed(shard, () => (left -= 1000))).toEqual(DELIVERED);
  expect(calls.filter(({ key }) => key?.startsWith("scratch/"))).toEqual([]);
  expect(await pipeline.job(job)).toMatchObject({ state: "cancelled", progress: { done: 0 } });
});

test("a cancel during a multipart upload aborts it, and leaves no results", async () => {
  const job = await post("aborted", LONG);
  const [finish] = await drain("bulk");
  let left = 300_000;
  let cancelled = null;
  async function cancel() {
    const phase = phaseOf(await pipeline.job(job));
    await request("POST", `/${job.id}/cancel`);
    left -= 1000;
    return phase;
  }
  const calls = watch(async ({ action }) => {
    if (action !== "UploadPart") return;
    cancelled ??= cancel();
    await cancelled;
  });
  expect(await runTimed(finish, () => left)).toEqual(DELIVERED);
  expect(await cancelled).toBe("writing");
  const steps = calls.map(({ action }) => action).filter((action) => /Multipart|Part$/.test(action));
  // It stops well before its last part.
  expect(steps.join(" ")).toMatch(/^(UploadPart ){1,4}AbortMultipartUpload$/);
  expect(Object.keys(await files(job))).toEqual(["config.txt", "status.json"]);
});

test("a cancel too late to stop an upload still leaves no results", async () => {
  const job = await post("late", PARTED);
  watch(async ({ url, method }) => {
    if (method === "POST" && url.includes("uploadId=")) await request("POST", `/${job.id}/cancel`);
  });
  await pipeline.work();
  expect(Object.keys(await files(job))).toEqual(["config.txt", "status.json"]);
});

test("a finish that is running out of time aborts its upload, comes back soon, and then succeeds", async () => {
  const job = await post("slow", LONG);
  const [finish] = await drain("bulk");
  let left = 300_000;
  const calls = watch(({ action }) => {
    if (action === "UploadPart") left = 9000;
  });
  expect((await runTimed(finish, () => left)).batchItemFailures).toHaveLength(1);
  expect(calls.slice(-2)).toMatchObject([{ action: "AbortMultipartUpload" }, { input: { VisibilityTimeout: 5 } }]);
  expect(Object.keys(await files(job))).toEqual(WITHOUT_LOG);
  await deliver("bulk", finish);
  expect((await files(job))["log.txt"] === cleanResults(LONG, "long")["log.txt"]).toBe(true);
});

test("when a part is refused, the upload is aborted only after the other parts have arrived", async () => {
  const job = await post("refused", LONG);
  const [finish] = await drain("bulk");
  const steps = [];
  const refused = Promise.withResolvers();
  watch(async (call) => {
    if (call.action === "AbortMultipartUpload") steps.push("abort");
    if (call.action !== "UploadPart") return;
    if (/partNumber=1\b/.test(call.url)) {
      refused.resolve();
      return s3Refusal(403, "AccessDenied");
    }
    await refused.promise;
    const reply = await call.send();
    steps.push(reply.statusCode);
    return reply;
  });
  expect((await deliver("bulk", finish)).batchItemFailures).toHaveLength(1);
  expect(steps).toEqual([200, 200, "abort"]);
  expect(Object.keys(await files(job))).toEqual(WITHOUT_LOG);
});

test("a finish that outlasts its timeout is done again, and changes nothing when it wakes", async () => {
  const job = await post("frozen", smallConfig(3));
  const [finish] = await drain("quick");
  const [stalled, thawed, woken] = [1, 2, 3].map(() => Promise.withResolvers());
  let stalls = 1;
  let ends = 0;
  watch(async (call) => {
    if (call.key?.endsWith("games.csv") && stalls-- > 0) {
      stalled.resolve();
      await thawed.promise;
    }
    if (!call.input?.UpdateExpression?.includes("endedAt") || ++ends < 2) return;
    const reply = await call.send();
    woken.resolve(reply.statusCode);
    return reply;
  });
  expect((await deliver("quick", finish, 2200)).batchItemFailures).toHaveLength(1);
  await stalled.promise;
  expect(await deliver("quick", finish)).toEqual(DELIVERED);
  const before = await files(job);
  expect(JSON.parse(before["status.json"]).state).toBe("succeeded");
  thawed.resolve();
  expect(await woken.promise).toBe(400);
  expect(await files(job)).toEqual(before);
});

test("indexes that lag lose no job, show no stale state, and repeat no work", async () => {
  const reply = (Items) => ({ statusCode: 200, headers: {}, body: JSON.stringify({ Items }) });
  let indexed = [];
  const calls = watch(({ action }) => (action === "Query" ? reply(indexed) : null));

  // The job runs to its end before any index has heard of it.
  const job = await pipeline.run("lagging", smallConfig(3));
  expect([job.state, await pipeline.jobsNamed("lagging")]).toEqual(["succeeded", []]);

  // Now the indexes show it as it was created: queued, and due.
  indexed = [{ pk: { S: `job#${job.id}` }, jobId: { S: job.id }, state: { S: "queued" } }];
  expect(await pipeline.jobsNamed("lagging")).toEqual([job]);
  passTime(16_000);
  calls.length = 0;
  await pipeline.sweep();
  expect(new Set(calls.map(({ action }) => action))).toEqual(new Set(["Query", "GetItem"]));
});
