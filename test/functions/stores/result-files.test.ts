import { hash } from "node:crypto";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { signedUrl } from "../../../functions/stores/bucket.ts";
import { putResultFile } from "../../../functions/stores/result-files.ts";
import { connectionReset, interceptAws } from "../../support/aws-wire.ts";
import { startEmulators } from "../../support/emulators.ts";

const emulators = await startEmulators();
afterAll(() => emulators.stop());
const MIB = 2 ** 20;
const Bucket = emulators.bucket;

/** Like a log's, each chunk is written over the one before. */
function* chunksOf(sizes) {
  const room = new Uint8Array(Math.max(0, ...sizes));
  for (const [index, size] of sizes.entries()) yield room.fill(index + 1).subarray(0, size);
}

const hashOf = (sizes) => hash("sha1", Buffer.concat(sizes.map((size, index) => Buffer.alloc(size, index + 1))));

test.each([
  ["no chunks", [], 0],
  ["empty chunks among others", [0, 3, 0, 2, 0], 0],
  ["a byte less than a part", [MIB, 4 * MIB - 1], 0],
  ["just one part", [MIB, 4 * MIB], 1],
  ["a byte more than a part", [5 * MIB, 1], 2],
  ["a chunk of more than two parts", [7, 11 * MIB, 7], 2],
  ["more parts than go up at once", Array(22).fill(MIB), 5],
])("a file of %s is stored whole", async (Key, sizes, parts) => {
  await putResultFile(Key, { games: 7, mediaType: "text/plain", chunks: chunksOf(sizes) });
  const { Body, ETag, Metadata, ContentType } = await emulators.s3.getObject({ Bucket, Key });
  expect(hash("sha1", await Body.transformToByteArray())).toBe(hashOf(sizes));
  expect(Number(/-(\d+)/.exec(ETag)?.[1] ?? 0)).toBe(parts);
  expect([ContentType, Metadata["parlor-games"]]).toEqual(["text/plain; charset=utf-8", "7"]);
});

test("a file whose chunks fail midway leaves neither an object nor parts", async () => {
  function* chunks() {
    yield* chunksOf(Array(17).fill(MIB));
    throw new Error("No more.");
  }
  await expect(putResultFile("cut", { games: 1, mediaType: "text/plain", chunks: chunks() })).rejects.toThrow(
    "No more.",
  );
  expect(await emulators.list("cut")).toEqual([]);
  expect((await emulators.s3.listMultipartUploads({ Bucket })).Uploads ?? []).toEqual([]);
});

test("a part that is sent again after all the later ones still has its own bytes", async () => {
  const sizes = Array(22).fill(MIB);
  const last = Promise.withResolvers();
  let tries = 0;
  const stop = interceptAws(emulators, async ({ url, send }) => {
    if (/partNumber=5\b/.test(url)) last.resolve();
    if (!/partNumber=1\b/.test(url) || ++tries > 1) return send();
    await last.promise;
    throw connectionReset();
  });
  onTestFinished(stop);
  await putResultFile("again", { games: 1, mediaType: "text/plain", chunks: chunksOf(sizes) });
  const { Body } = await emulators.s3.getObject({ Bucket, Key: "again" });
  expect([tries, hash("sha1", await Body.transformToByteArray())]).toEqual([2, hashOf(sizes)]);
});

test("a signed URL states its payload's hash only once", async () => {
  expect((await signedUrl("any")).match(/x-amz-content-sha256/gi)).toHaveLength(1);
});
