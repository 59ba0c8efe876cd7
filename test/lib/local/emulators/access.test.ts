// Who may use the emulators: the bucket needs the data folder's credentials, and the rest is for the functions alone.
import { DynamoDB } from "@aws-sdk/client-dynamodb";
import { GetObjectCommand, PutObjectCommand, S3 } from "@aws-sdk/client-s3";
import { SQS } from "@aws-sdk/client-sqs";
import { getSignedUrl } from "@aws-sdk/s3-request-presigner";
import { Sha256 } from "@smithy/core/checksum";
import { SignatureV4 } from "@smithy/signature-v4";
import { afterAll, afterEach, expect, test } from "vitest";
import { clientConfig, newCredentials } from "../../../../lib/local/services.ts";
import { startEmulators } from "../../../support/emulators.ts";
import { rawRequest } from "../../../support/raw-request.ts";
import { signedHeaders } from "../../../support/sign.ts";

const emulators = await startEmulators();
afterAll(() => emulators.stop());
const { s3, services, bucket: Bucket } = emulators;
const { credentials } = services;
const Key = "private";
const url = `${services.s3}/${Bucket}/${Key}`;
await emulators.put(Key, "secret text");
afterEach(async () => expect(await emulators.read(Key)).toBe("secret text"));

async function outcome(request) {
  const reply = await request;
  const text = await reply.text();
  return `${reply.status} ${/<Code>(\w+)/.exec(text)?.[1] ?? text}`;
}

test.each([
  ["GET", "/"],
  ["GET", "/parlor"],
  ["GET", "/parlor/private"],
  ["PUT", "/parlor/private"],
  ["DELETE", "/parlor/private"],
  ["POST", "/parlor?delete"],
])("an unsigned %s %s gets 403", async (method, path) => {
  expect(await outcome(fetch(services.s3 + path, { method }))).toBe("403 AccessDenied");
});

test.each([
  ["InvalidAccessKeyId", newCredentials()],
  ["SignatureDoesNotMatch", { ...credentials, secretAccessKey: "mistyped" }],
])("other credentials get %s", async (name, others) => {
  await expect(new S3(clientConfig(services.s3, others)).deleteObject({ Bucket, Key })).rejects.toMatchObject({ name });
});

test("a signature holds only for its own method, key, headers and body", async () => {
  const headers = await signedHeaders(credentials, "PUT", `${url}2`, { "x-amz-content-sha256": "0".repeat(64) });
  const copying = { ...headers, "x-amz-copy-source": `${Bucket}/${Key}` };
  expect(await outcome(fetch(url, { method: "PUT", headers }))).toBe("403 SignatureDoesNotMatch");
  expect(await outcome(fetch(`${url}2`, { headers }))).toBe("403 SignatureDoesNotMatch");
  expect(await outcome(fetch(`${url}2`, { method: "PUT", headers: copying }))).toBe("403 AccessDenied");
  expect(await outcome(fetch(`${url}2`, { method: "PUT", headers, body: "x" }))).toBe("400 XAmzContentSHA256Mismatch");
});

test("a signed URL works until it expires, and cannot be lengthened or used for another key", async () => {
  const signedAgo = (seconds, Command = GetObjectCommand) =>
    getSignedUrl(s3, new Command({ Bucket, Key }), {
      expiresIn: 300,
      signingDate: new Date(Date.now() - 1000 * seconds),
    });
  const [fresh, expired] = [await signedAgo(0), await signedAgo(301)];
  expect(await outcome(fetch(fresh))).toBe("200 secret text");
  expect(await outcome(fetch(expired))).toBe("403 AccessDenied");
  expect(await outcome(fetch(await signedAgo(301, PutObjectCommand), { method: "PUT" }))).toBe("403 AccessDenied");
  expect(await outcome(fetch(expired.replace("Expires=300", "Expires=900")))).toBe("403 SignatureDoesNotMatch");
  expect(await outcome(fetch(fresh.replace(Key, "other")))).toBe("403 SignatureDoesNotMatch");
});

/** Uploads "abc" by a form whose policy allows up to `maxBytes` under `forms/`. */
async function postForm({
  key = "forms/a",
  maxBytes = 3,
  seconds = 300,
  secretAccessKey = credentials.secretAccessKey,
  extra,
}) {
  const now = new Date();
  const date = now.toISOString().replace(/[-:]|\.\d+/g, "");
  const fields = {
    "x-amz-date": date,
    "x-amz-credential": `${credentials.accessKeyId}/${date.slice(0, 8)}/us-east-1/s3/aws4_request`,
  };
  const conditions = [
    { bucket: Bucket },
    fields,
    ["starts-with", "$key", "forms/"],
    ["content-length-range", 0, maxBytes],
  ];
  const policy = btoa(JSON.stringify({ expiration: new Date(Date.now() + 1000 * seconds), conditions }));
  const signer = new SignatureV4({
    credentials: { ...credentials, secretAccessKey },
    region: "us-east-1",
    service: "s3",
    sha256: Sha256,
  });
  const signature = await signer.sign(policy, { signingDate: now });
  const body = new FormData();
  for (const field of Object.entries({ key, policy, "x-amz-signature": signature, ...fields, ...extra }))
    body.set(...field);
  body.set("file", new Blob(["abc"]));
  return outcome(fetch(`${services.s3}/${Bucket}`, { method: "POST", body }));
}

test("a form uploads only what its signed policy allows", async () => {
  for (const change of [
    { key: Key },
    { maxBytes: 2 },
    { seconds: -1 },
    { extra: { acl: "a" } },
    { extra: { policy: "" } },
  ])
    expect(await postForm(change)).toBe("403 AccessDenied");
  expect(await postForm({ secretAccessKey: "mistyped" })).toBe("403 SignatureDoesNotMatch");
  expect(await emulators.list("forms/")).toEqual([]);
  expect(await postForm({})).toBe("204 ");
  expect(await emulators.read("forms/a")).toBe("abc");
});

test("the bucket's credentials open neither the table nor the queues", async () => {
  const [table, queues] = [services.dynamodb, services.sqs].map((internal) =>
    clientConfig(new URL(internal).origin, credentials),
  );
  for (const call of [() => new DynamoDB(table).listTables(), () => new SQS(queues).listQueues()])
    await expect(call()).rejects.toMatchObject({ $metadata: { httpStatusCode: 403 } });
});

test.each(["sqs", "dynamodb"])("the %s port turns away another site's page", async (service) => {
  const address = services[service];
  for (const headers of [{ host: "rebound.example" }, { origin: "https://other.example" }])
    expect((await rawRequest(address, { headers })).status).toBe(403);
  expect((await rawRequest(address)).status).toBe(200);
});
