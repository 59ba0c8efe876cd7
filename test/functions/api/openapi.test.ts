import { readFileSync } from "node:fs";
import { Validator } from "@seriousme/openapi-schema-validator";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { bogartRoutes } from "../../../functions/api/bogart.ts";
import { routeKey } from "../../../functions/api/route.ts";
import { handler as bogartHandler } from "../../../functions/bogart/bogart.handler.ts";
import { FUNCTIONS } from "../../../lib/topology/index.ts";
import { eventually, startCloud } from "../../support/cloud.ts";
import { contextOf, httpEvent } from "../../support/emulators.ts";
import { referee } from "../../support/openapi.ts";

const TRADITIONAL = readFileSync("docs/examples/traditional.txt", "utf8");
const OVERSIZED = "1\n".repeat(150_000);

let cloud = null;
let document = null;
let judge = null;
beforeAll(async () => {
  cloud = await startCloud();
  document = await (await fetch(`${cloud.apiUrl}/v1/openapi.json`)).json();
  judge = referee(document);
});
afterAll(() => cloud?.stop());

/** Builds a request from the document alone, and holds it and its reply to the document. */
async function send(operationId, { json, file, bearer, accept = "*/*", ...parameters } = {}) {
  const { method, path, security, parameters: declared } = judge.operations[operationId];
  const given = (place) =>
    declared.filter((one) => one.in === place && one.name in parameters).map(({ name }) => [name, parameters[name]]);
  const token = bearer ?? (security[0]?.apiKey && cloud.apiKey);
  const target = `${path.replace(/\{(\w+)\}/g, (_, name) => parameters[name])}?${new URLSearchParams(given("query"))}`;
  const reply = await fetch(cloud.apiUrl + target, {
    method,
    headers: [["accept", accept], ...given("header"), ...(token ? [["authorization", `Bearer ${token}`]] : [])],
    body: json ? JSON.stringify(json) : file,
    redirect: "manual",
  });
  if (reply.status < 400) judge.checkRequest(operationId, { parameters, json });
  const body = judge.checkReply(operationId, reply.status, reply.headers.get("content-type"), await reply.text());
  return { status: reply.status, etag: reply.headers.get("etag"), body };
}

async function answers(status, operationId, request) {
  const reply = await send(operationId, request);
  expect(reply.status, operationId).toBe(status);
  return reply.body;
}

async function revalidates(operationId, request) {
  await answers(304, operationId, { ...request, "if-none-match": (await send(operationId, request)).etag });
}

async function callBogart() {
  const key = { "idempotency-key": "a key of sixteen or more" };
  const { game, tokens, invites } = await answers(201, "createGame", {
    ...key,
    json: { players: [{ name: "Ann" }, { open: true }] },
  });
  const { id } = game;
  await answers(422, "createGame", key);
  await answers(409, "playMove", { id, bearer: tokens[0], json: { action: "roll", version: 0 } });
  await answers(401, "joinGame", { id, json: { invite: "wrong" } });
  const joined = await answers(200, "joinGame", { id, ...key, json: { invite: invites[1], name: "Bo" } });
  await answers(422, "joinGame", { id, ...key, json: { invite: invites[1], name: "Cy" } });
  await answers(409, "joinGame", { id, json: { invite: invites[1] } });

  const bearer = [tokens[0], joined.token][joined.game.toPlay - 1];
  for (const operationId of ["createGame", "joinGame", "playMove"]) {
    await answers(400, operationId, { id, bearer, file: "{" });
    await answers(413, operationId, { id, bearer, file: OVERSIZED });
  }
  await answers(401, "playMove", { id });
  await answers(200, "playMove", { id, bearer, json: { action: "roll", version: 0, entropy: "abc" } });
  await revalidates("getGame", { id });
  await answers(200, "listEvents", { id, cursor: "1" });
  for (const operationId of ["getReport", "getRecord", "offerRematch"]) await answers(409, operationId, { id, bearer });
  await answers(200, "playMove", { id, bearer, json: { action: "resign", version: 1 } });
  for (const operationId of ["listEvents", "getTranscript", "getReport", "getRecord"])
    await answers(200, operationId, { id, limit: 1 });
  await answers(400, "listEvents", { id, after: "x" });
  for (const dice of [0, 2]) await answers(200, "getAdvice", { chips: 0, opponent: 0, pot: 3, dice });
  await answers(400, "getAdvice", { chips: 30 });
  for (const operationId of ["cancelGame", "offerRematch", "cancelRematch"]) await answers(401, operationId, { id });
  await answers(204, "cancelRematch", { id, bearer });
  for (const token of [tokens[0], joined.token]) await answers(200, "offerRematch", { id, bearer: token });
  await answers(200, "getGame", { id });
  await answers(409, "cancelRematch", { id, bearer });
  await answers(409, "cancelGame", { id, bearer });
  const waiting = await answers(201, "createGame", { json: { players: [{ name: "Ann" }, { open: true }] } });
  await answers(204, "cancelGame", { id: waiting.game.id, bearer: waiting.tokens[0] });
}

async function callJobs() {
  const { id, results } = await answers(202, "submitJob", { name: "a.txt", file: TRADITIONAL, "idempotency-key": "k" });
  await answers(422, "submitJob", { name: "b.txt", file: TRADITIONAL, "idempotency-key": "k" });
  await answers(422, "submitJob", { file: "12\nx" });
  await answers(413, "submitJob", { file: OVERSIZED });
  await answers(400, "submitJob", { name: "", file: TRADITIONAL });
  await answers(400, "listJobs", { limit: 0 });
  await cloud.put("configs/huge.txt", OVERSIZED);
  const failed = await eventually(async () =>
    (await answers(200, "listJobs", { limit: 5 })).items.find(({ error }) => error),
  );
  await eventually(async () => (await answers(200, "getJob", { id })).state === "succeeded");
  await answers(200, "cancelJob", { id });

  await answers(200, "getJobFiles", { id });
  const texts = ["previewJobLog", "getJobReportHtml"];
  const downloads = ["getJobLog", "getJobReport", "getJobCsv", "getJobConfig"];
  for (const operationId of [...downloads, ...texts, "getJobStats", "getJobSource", "replayJobGame"]) {
    await answers(200, operationId, { id, n: "1", accept: "application/json" });
    await answers(409, operationId, { id: failed.id, n: "1" });
  }
  for (const operationId of downloads) await answers(400, operationId, { id, download: "maybe" });
  await answers(400, "getJobStats", { id, histogram: "maybe" });
  await answers(400, "replayJobGame", { id, n: "first" });
  await cloud.put(`${results}stats.json`, " ".repeat(5_000_000));
  for (const operationId of [...downloads, "getJobStats"]) await answers(302, operationId, { id });
}

async function callKeys() {
  const json = { name: "ann", turnsPerDay: 1 };
  const { key: bearer } = await answers(201, "createKey", { json, "idempotency-key": "k" });
  await answers(409, "createKey", { json });
  await answers(400, "listKeys", { limit: 0 });
  await answers(200, "listKeys");
  for (const key of [bearer, undefined]) await answers(200, "getOwnKey", { bearer: key });
  for (const operationId of ["createKey", "listKeys", "revokeKey", "submitJob"]) {
    await answers(403, operationId, {
      bearer,
      name: "ann",
      file: operationId === "submitJob" ? TRADITIONAL : undefined,
    });
  }
  await answers(204, "revokeKey", { name: "ann" });
  await answers(404, "revokeKey", { name: "nobody" });

  const log = "Brett draws a red card\nBrett moves from space 0 to space 99\n";
  await answers(200, "auditLog", { json: { config: TRADITIONAL, log, strict: true } });
  await answers(422, "auditLog", { json: { config: "12\nx", log } });
  for (const operationId of ["createKey", "auditLog"]) {
    await answers(400, operationId, { file: "{" });
    await answers(413, operationId, { file: " ".repeat(3_000_001) });
  }
}

async function callBatches() {
  const request = { name: "batch/a.txt", file: TRADITIONAL, "idempotency-key": "deleted" };
  const { id } = await answers(202, "submitJob", request);
  const prefix = "batch/";
  await eventually(async () => (await answers(200, "getBatch", { prefix })).counts.succeeded === 1);
  for (const operationId of ["listBatchRows", "listBatchFiles"]) await answers(200, operationId, { prefix });
  await answers(204, "deleteJob", { id });
  await answers(410, "submitJob", request);
  const long = await answers(202, "submitJob", {
    name: "batch/b.txt",
    file: TRADITIONAL.replace(/V\n100\n$/, "S 2e7\n"),
  });
  await answers(409, "deleteJob", { id: long.id });
  for (const operationId of ["cancelBatch", "deleteBatch"]) await answers(200, operationId, { prefix });
  for (const operationId of ["getBatch", "listBatchRows", "listBatchFiles", "cancelBatch", "deleteBatch"]) {
    await answers(400, operationId, { prefix: "x".repeat(1025) });
  }
}

/** The local cloud never wants a key for a new game, nor loses its table. */
async function callBogartWith(settings, status) {
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  const reply = await bogartHandler(httpEvent(bogartRoutes, "POST /v1/bogart/games"), contextOf("bogart"));
  vi.unstubAllEnvs();
  expect(reply.statusCode).toBe(status);
  judge.checkReply("createGame", status, reply.headers["content-type"], reply.body);
}

test("the document is valid OpenAPI 3.1, and its references resolve", async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(validator.resolveRefs().components.schemas.GameRecord.properties.game.required).toContain("commitment");
});

test("the document has exactly the API's routes, leaving HEAD implied and the page out", () => {
  const deployed = Object.values(FUNCTIONS).flatMap(({ routes = {} }) => Object.values(routes));
  const described = deployed.filter(({ method, path }) => method !== "HEAD" && path.startsWith("/v1/"));
  expect(Object.values(judge.operations).map(routeKey).sort()).toEqual(described.map(routeKey).sort());
});

test("every list says what its items are, since some generators crash on `items: false`", () => {
  const lists = [];
  JSON.stringify(document, (_, value) => {
    if (value?.type === "array") lists.push(value);
    return value;
  });
  expect(lists.filter(({ items }) => typeof items !== "object")).toEqual([]);
  const tuples = lists.filter(({ prefixItems }) => prefixItems);
  expect(tuples.length).toBeGreaterThan(0);
  for (const { prefixItems, maxItems } of tuples) expect(maxItems).toBe(prefixItems.length);
});

test("every operation, parameter and field is described, and every example fits its schema", () => {
  const [undescribed, examples] = [[], []];
  JSON.stringify(document, (_, value) => {
    const named = [
      ...Object.entries(value?.properties ?? {}),
      [value?.operationId ?? (value?.in && value.name), value],
    ];
    for (const [name, part] of named) if (name && !part.description) undescribed.push(name);
    if (value?.example !== undefined) examples.push([value.schema, value.example]);
    if (value?.examples) examples.push([value, value.examples[0]]);
    return value;
  });
  expect(undescribed).toEqual([]);
  expect(examples.length).toBeGreaterThan(50);
  for (const [schema, example] of examples) judge.conform(schema, example, JSON.stringify(example));
});

test("the examples of requests work as they stand", async () => {
  const example = (operationId) => Object.values(judge.operations[operationId].requestBody.content).at(-1).example;
  await answers(202, "submitJob", { file: example("submitJob") });
  await answers(201, "createGame", { json: example("createGame") });
  await answers(200, "auditLog", { json: example("auditLog") });
});

test("the gateway's own refusals are described as it sends them, and `accept` is no parameter", () => {
  for (const status of [429, 500]) {
    referee(document).conform(judge.operations.getJob.responses[status].content["application/json"].schema, {
      message: "No",
    });
  }
  const { 200: game, 429: throttled } = judge.operations.getGame.responses;
  expect([game, throttled].map(({ headers }) => Object.keys(headers))).toEqual([["ETag"], ["Retry-After"]]);
  expect(judge.operations.getJobLog.parameters.map(({ name }) => name)).toEqual(["id", "download"]);
});

test("every real reply is as documented, and every documented reply is real", async () => {
  await callBogart();
  await callJobs();
  await callKeys();
  await callBatches();
  await answers(200, "getOpenApi");
  for (const [operationId, { path, security }] of Object.entries(judge.operations)) {
    if (path.includes("{id}")) await answers(404, operationId, { id: "unknown", n: "1" });
    if (security[0]?.apiKey) await answers(401, operationId, { id: "unknown", n: "1", bearer: "wrong" });
  }
  await callBogartWith({ PARLOR_CREATE_NEEDS_KEY: "true" }, 401);
  await callBogartWith({ PARLOR_TABLE: undefined }, 500);
  await eventually(async () => {
    const burst = await Promise.all(Array.from({ length: 110 }, () => send("createGame", { file: "{" })));
    return burst.some(({ status }) => status === 429);
  });
  expect((await fetch(`${cloud.apiUrl}/v1/openapi.json?pretty`)).status).toBe(400);
  // One piece of code makes each of those last three, for every route.
  const unknownParameter = (what) =>
    /parameter is unknown/.test(judge.operations[what.split(" ")[0]].responses[what.split(" ")[1]]?.description);
  expect(judge.unseen().filter((what) => !/ (429|500)$/.test(what) && !unknownParameter(what))).toEqual([]);
});

test("a reply that strays from the document is caught", () => {
  const check = (status, body) => () =>
    referee(document).checkReply("getAdvice", status, "application/json", JSON.stringify(body));
  const advice = { action: "roll", winChance: { roll: 0.5, hold: null } };
  expect(check(200, advice)).not.toThrow();
  expect(check(201, advice)).toThrow();
  expect(check(200, { ...advice, action: "resign" })).toThrow();
  expect(check(200, { ...advice, seed: "leaked" })).toThrow();
});
