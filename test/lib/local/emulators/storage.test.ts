// What the emulators leave on the disk, and what they make of it at the next start.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { ListObjectsV2Command, S3 } from "@aws-sdk/client-s3";
import { getSignedUrl } from "@aws-sdk/s3-request-presigner";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startEmulators } from "../../../../lib/local/emulators/start.ts";
import { BUCKET as Bucket, clientConfig, queueUrl } from "../../../../lib/local/services.ts";
import { MAX_RECEIVES } from "../../../../lib/topology/index.ts";
import { bucketOf, eventually } from "../../../support/cloud.ts";
import { scratchFolder } from "../../../support/command.ts";
import { signedHeaders } from "../../../support/sign.ts";

const MIB = 2 ** 20;
/** Too long to be kept in its row. */
const LONG = 20_000;
const BUCKET_FOLDER = "bucket-and-queues";

/** Runs the emulators on a folder for as long as `use` takes. */
async function withEmulators(folder, use = () => {}) {
  const services = await startEmulators(folder);
  const s3 = new S3({ ...clientConfig(services.s3, services.credentials), maxAttempts: 1 });
  const { sqs } = services.clients;
  const send = (queue, MessageBody) => sqs.sendMessage({ QueueUrl: queueUrl(services, queue), MessageBody });
  const receive = async (queue, VisibilityTimeout) => {
    const request = { QueueUrl: queueUrl(services, queue), VisibilityTimeout, MessageSystemAttributeNames: ["All"] };
    return (await sqs.receiveMessage(request)).Messages?.[0];
  };
  try {
    return await use({ services, s3, send, receive, ...bucketOf(() => ({ s3, bucket: Bucket })) });
  } finally {
    await services.stop();
  }
}

function withDatabase(folder, sql) {
  const database = new DatabaseSync(join(folder, BUCKET_FOLDER, "fauxqs.db"));
  database.exec(sql);
  database.close();
}

function objectFiles(folder) {
  const objects = join(folder, BUCKET_FOLDER, "objects");
  return readdirSync(objects).map((name) => join(objects, name));
}

const bytesIn = (files) => files.reduce((sum, file) => sum + statSync(file).size, 0);

async function startUpload(s3, Key, bodies) {
  const upload = { Bucket, Key, UploadId: (await s3.createMultipartUpload({ Bucket, Key })).UploadId };
  const Parts = [];
  for (const [index, Body] of bodies.entries()) {
    const { ETag } = await s3.uploadPart({ ...upload, PartNumber: index + 1, Body });
    Parts.push({ PartNumber: index + 1, ETag });
  }
  return () => s3.completeMultipartUpload({ ...upload, MultipartUpload: { Parts } });
}

test("the disk holds each object once, and nothing of what was replaced, deleted or abandoned", async () => {
  const folder = scratchFolder();
  const crashed = scratchFolder();
  await withEmulators(folder, async ({ s3, put }) => {
    await (await startUpload(s3, "log", [Buffer.alloc(5 * MIB), "end"]))();
    expect(bytesIn(objectFiles(folder))).toBe(5 * MIB + 3);
    for (const body of ["first", "again", "again"]) await put("kept", body.repeat(LONG));
    await s3.deleteObject({ Bucket, Key: "log" });
    expect(bytesIn(objectFiles(folder))).toBe(5 * LONG);
    await startUpload(s3, "abandoned", ["part"]);
    cpSync(join(folder, BUCKET_FOLDER), join(crashed, BUCKET_FOLDER), { recursive: true });
  });
  expect([folder, crashed].map((path) => bytesIn(objectFiles(path)))).toEqual([5 * LONG, 5 * LONG + 4]);
  expect(await withEmulators(crashed, ({ read }) => read("kept"))).toBe("again".repeat(LONG));
  expect(bytesIn(objectFiles(crashed))).toBe(5 * LONG);
});

test("a large body is written once, and leaves nothing behind if its request is refused", async () => {
  const folder = scratchFolder();
  await withEmulators(folder, async ({ s3, put, read }) => {
    await put("large", "a".repeat(MIB));
    const again = s3.putObject({ Bucket, Key: "large", Body: "b".repeat(MIB), IfNoneMatch: "*" });
    await expect(again).rejects.toMatchObject({ name: "PreconditionFailed" });
    await eventually(() => readdirSync(join(folder, BUCKET_FOLDER, "objects")).length === 1);
    expect([bytesIn(objectFiles(folder)), (await read("large")) === "a".repeat(MIB)]).toEqual([MIB, true]);
  });
});

test("a write that the database refuses is a 500, and is neither half done nor lost", async () => {
  const folder = scratchFolder();
  const refuse = (when, name) =>
    withDatabase(folder, `CREATE TRIGGER ${name} BEFORE ${when} BEGIN SELECT RAISE(FAIL, 'disk is full'); END`);
  const refused = {
    message: expect.stringMatching(/^The disk .* is full, so nothing was changed/),
    $metadata: { httpStatusCode: 500 },
  };
  await withEmulators(folder, async ({ s3, put, read, list, receive }) => {
    const old = "old".repeat(LONG);
    await put("configs/a", old);
    for (let tries = 0; tries < MAX_RECEIVES; tries++) expect(await receive("uploads", 0)).toBeDefined();
    refuse("INSERT ON messages", "messages");
    refuse("DELETE ON objects", "objects");

    for (const body of ["new", old]) await expect(put("configs/a", body)).rejects.toMatchObject(refused);
    await expect(s3.copyObject({ Bucket, Key: "configs/b", CopySource: "parlor/configs/a" })).rejects.toMatchObject(
      refused,
    );
    await expect((await startUpload(s3, "configs/c", ["part"]))()).rejects.toMatchObject(refused);
    const [{ Key, UploadId }] = (await s3.listMultipartUploads({ Bucket })).Uploads;
    await s3.abortMultipartUpload({ Bucket, Key, UploadId });
    await expect(s3.deleteObject({ Bucket, Key: "configs/a" })).rejects.toMatchObject(refused);
    expect([await list(), await read("configs/a"), objectFiles(folder).length]).toEqual([["configs/a"], old, 1]);

    await expect(receive("uploads", 0)).rejects.toThrow("disk is full");
    expect(await receive("uploads-dead")).toBeUndefined();
    withDatabase(folder, "DROP TRIGGER messages");
    const dead = await eventually(async () => (await receive("uploads")) ?? receive("uploads-dead"));
    expect(dead.Body).toContain("configs/a");
  });
  await withEmulators(folder, async ({ receive }) => {
    expect([await receive("uploads"), await receive("uploads-dead")]).toMatchObject([
      undefined,
      { Body: expect.stringContaining("configs/a") },
    ]);
  });
});

test("a stop is not one of a message's tries, and the message is there at once after it", async () => {
  const folder = scratchFolder();
  await withEmulators(folder, async ({ send, receive }) => {
    await send("quick", "finish");
    for (let tries = 1; tries < MAX_RECEIVES; tries++) await receive("quick", 0);
    expect((await receive("quick", 600)).Attributes.ApproximateReceiveCount).toBe(String(MAX_RECEIVES));
  });
  const message = await withEmulators(folder, ({ receive }) => receive("quick"));
  expect(message).toMatchObject({ Body: "finish", Attributes: { ApproximateReceiveCount: "1" } });
});

describe("a damaged folder", () => {
  const whole = mkdtempSync(join(tmpdir(), "parlor-test-"));
  beforeAll(() => withEmulators(whole, ({ put }) => put("a", "text".repeat(LONG))));
  afterAll(() => rmSync(whole, { recursive: true }));

  function copy() {
    const folder = scratchFolder();
    cpSync(whole, folder, { recursive: true });
    return folder;
  }

  const DAMAGE = {
    overwritten: (file) => writeFileSync(file, "garbage ".repeat(1000)),
    emptied: (file) => writeFileSync(file, ""),
    deleted: (file) => rmSync(file),
    "garbled inside": (file) => writeFileSync(file, readFileSync(file).fill(0xff, 4096)),
  };
  test.each([
    ["table", "CURRENT", "overwritten"],
    ["table", "CURRENT", "deleted"],
    [BUCKET_FOLDER, "fauxqs.db", "overwritten"],
    [BUCKET_FOLDER, "fauxqs.db", "emptied"],
    [BUCKET_FOLDER, "fauxqs.db", "garbled inside"],
  ])("with %s/%s %s is named, and its other files are left alone", async (part, file, damage) => {
    const folder = copy();
    DAMAGE[damage](join(folder, part, file));
    const files = () =>
      readdirSync(join(folder, part), { recursive: true }).filter((name) => /^(\d+\.|objects.)/.test(name));
    const before = files();
    const message = new RegExp(
      `^Cannot use ${join(folder, part)}: .*\\.\nIt may be damaged. Restore it from a backup, or move it`,
    );
    await expect(startEmulators(folder)).rejects.toThrow(message);
    expect(before).not.toEqual([]);
    expect(files()).toEqual(before);
  });

  test("with an object's file cut short names that object, and no longer lists it", async () => {
    const folder = copy();
    writeFileSync(objectFiles(folder)[0], "te");
    await withEmulators(folder, async ({ services, list }) => {
      expect([services.lostKeys, await list()]).toEqual([["a"], []]);
    });
  });
});

test("a request that was signed long ago is refused, and so is a URL that is dated ahead", async () => {
  await withEmulators(scratchFolder(), async ({ services: { s3, credentials, clients } }) => {
    const headers = await signedHeaders(credentials, "GET", `${s3}/parlor`, {}, new Date(Date.now() - 16 * 60_000));
    expect(await (await fetch(`${s3}/parlor`, { headers })).text()).toContain("RequestTimeTooSkewed");
    const statusAhead = async (minutes) => {
      const signingDate = new Date(Date.now() + minutes * 60_000);
      return (await fetch(await getSignedUrl(clients.s3, new ListObjectsV2Command({ Bucket }), { signingDate })))
        .status;
    };
    expect([await statusAhead(1), await statusAhead(60)]).toEqual([200, 403]);
  });
});
