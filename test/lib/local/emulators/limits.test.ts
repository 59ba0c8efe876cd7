import { once } from "node:events";
import { request } from "node:http";
import { paginateListObjectsV2 } from "@aws-sdk/client-s3";
import { afterAll, beforeAll, expect, test } from "vitest";
import * as local from "../../../../lib/local/emulators/start.ts";
import { startEmulators } from "../../../support/emulators.ts";
import { rawRequest } from "../../../support/raw-request.ts";
import { signedHeaders } from "../../../support/sign.ts";

let emulators = null;
beforeAll(async () => {
  emulators = await startEmulators();
});
afterAll(() => emulators.stop());

async function signedPut({ s3, credentials }, path, headers, body) {
  const url = `${s3}/parlor/${path}`;
  return [url, { method: "PUT", headers: await signedHeaders(credentials, "PUT", url, headers), body }];
}

test("only what is put under configs/ is announced", async () => {
  await emulators.put("results/a.txt", "a");
  await emulators.put("configs/class 1/b.txt", "b");
  const keys = (await emulators.drain("uploads")).map((body) => JSON.parse(body).Records[0].s3.object.key);
  expect(keys).toEqual(["configs/class+1/b.txt"]);
});

test("a listing is in S3's order, and loses no key between its pages", async () => {
  const keys = ["Bo", "Zoë", "a-b", "a/b", "a_b", "ann", "cy", "Émile"].map((name) => `paged/${name}`);
  for (const key of keys) await emulators.put(key, "x");
  const listed = [];
  const pages = paginateListObjectsV2({ client: emulators.s3, pageSize: 2 }, { Bucket: "parlor", Prefix: "paged/" });
  for await (const { Contents = [] } of pages) listed.push(...Contents.map(({ Key }) => Key));
  expect(listed).toEqual(keys);
});

test("an object may be larger than a part", async () => {
  await emulators.put("large", Buffer.alloc(12 * 2 ** 20, "x"));
  expect((await emulators.read("large")).length).toBe(12 * 2 ** 20);
});

test.each([
  ["curl's default content type", { "content-type": "application/x-www-form-urlencoded" }, "136\n6"],
  ["no content type and no bytes", {}, undefined],
])("an object put with %s keeps its bytes", async (_, headers, body) => {
  const reply = await fetch(...(await signedPut(emulators.services, "by-hand", headers, body)));
  expect(reply.status).toBe(200);
  expect(await emulators.read("by-hand")).toBe(body ?? "");
});

/** Announces a body and sends none of it, so an answer shows that none was waited for. */
async function announce(path, bytes) {
  return rawRequest(...(await signedPut(emulators.services, path, { "content-length": bytes })));
}

test("a gigabyte is refused before it is read", async () => {
  expect(await announce("configs/huge", 2 ** 30)).toEqual({
    status: 400,
    body: expect.stringContaining("up to 300 MiB"),
  });
});

test("a key holds 1,024 bytes, as on S3", async () => {
  await emulators.put("é".repeat(512), "x");
  await expect(emulators.put(`${"é".repeat(512)}a`, "x")).rejects.toMatchObject({ name: "KeyTooLongError" });
});

test("the parts of one upload count together against the limit", async () => {
  const object = { Bucket: "parlor", Key: "parts" };
  const { UploadId } = await emulators.s3.createMultipartUpload(object);
  await emulators.s3.uploadPart({ ...object, UploadId, PartNumber: 1, Body: "x" });
  const { body } = await announce(`parts?uploadId=${UploadId}&partNumber=2`, 300 * 2 ** 20);
  expect(body).toContain("EntityTooLarge");
});

test("a job's few shards do not wait for another job's many", async () => {
  const QueueUrl = emulators.queueUrl("bulk");
  const send = (job) => {
    const Entries = [..."0123456789"].map((Id) => ({ Id, MessageBody: job, MessageGroupId: job }));
    return emulators.sqs.sendMessageBatch({ QueueUrl, Entries });
  };
  for (let batch = 0; batch < 30; batch++) await send("large");
  await send("small");
  // By chance, fair picks fail this less than once in 10^17 runs, and blind ones pass it about once in 10^5.
  expect((await emulators.drain("bulk")).lastIndexOf("small")).toBeLessThan(100);
});

test("a caller that hangs up in mid-request does not take the table down", async () => {
  const sent = request(emulators.services.dynamodb, { method: "POST", headers: { "content-length": 100 } });
  await new Promise((written) => sent.on("error", () => {}).write("{", written));
  await emulators.dynamodb.listTables();
  sent.destroy();
  for (let call = 0; call < 3; call++) expect((await emulators.dynamodb.listTables()).TableNames).toEqual(["parlor"]);
});

test.each(["s3", "dynamodb"])("a caller in mid-request on the %s port does not hold up a stop", async (service) => {
  const services = await local.startEmulators();
  const headers = { "content-length": 10, expect: "100-continue" };
  const unfinished = request(...(await signedPut({ ...services, s3: services[service] }, "slow", headers)));
  const cutOff = new Promise((resolve) => unfinished.on("error", resolve));
  await once(unfinished, "continue");
  await services.stop();
  expect((await cutOff).code).toBe("ECONNRESET");
});
