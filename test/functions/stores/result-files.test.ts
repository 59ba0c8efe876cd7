import { hash } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { putResultFile } from "../../../functions/stores/result-files.ts";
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
  const expected = Buffer.concat(sizes.map((size, index) => Buffer.alloc(size, index + 1)));
  expect(hash("sha1", await Body.transformToByteArray())).toBe(hash("sha1", expected));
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
