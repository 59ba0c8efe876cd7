// Stores a job's results, which may be far larger than a function should hold. The SDK's own uploader copies each byte
// into two new buffers, whose collection costs a large log a sixth of its time and 60 MB.
import * as aws from "@aws-sdk/client-s3";
import type { ResultFile } from "../../engine/render/candyland/index.ts";
import { FORMAT_METADATA, GAMES_KEY, objectAt, s3, utf8Type } from "./bucket.ts";

/** S3 wants this much or more in every part but the last. */
const PART_BYTES = 5 * 2 ** 20;
const PARTS_AT_ONCE = 3;

/** Writes a file of any length, a few parts at a time. `beforePart` may throw to stop the upload, which then leaves nothing. */
export async function putResultFile(key: string, file: ResultFile, beforePart?: () => Promise<void>): Promise<void> {
  const Metadata = { ...FORMAT_METADATA, [GAMES_KEY]: String(file.games) };
  const described = { ...objectAt(key), ContentType: utf8Type(file.mediaType), Metadata };
  const chunks = file.chunks[Symbol.iterator]();
  const first = nextPart(chunks);
  if (first.length < PART_BYTES) return void (await s3.send(new aws.PutObjectCommand({ ...described, Body: first })));

  const { UploadId } = await s3.send(new aws.CreateMultipartUploadCommand(described));
  const upload = { ...objectAt(key), UploadId };
  const Parts: aws.CompletedPart[] = [];
  let count = 0;
  async function sendParts(Body = nextPart(chunks)): Promise<void> {
    for (; Body.length > 0; Body = nextPart(chunks, Body.buffer)) {
      const PartNumber = ++count;
      await beforePart?.();
      const { ETag } = await s3.send(new aws.UploadPartCommand({ ...upload, PartNumber, Body }));
      Parts[PartNumber - 1] = { PartNumber, ETag };
    }
    // The garbage collector would let several jobs' buffers pile up.
    Body.buffer.transfer(0);
  }
  const senders = Array.from({ length: PARTS_AT_ONCE }, (_, index) => sendParts(index === 0 ? first : undefined));
  try {
    await Promise.all(senders);
    await s3.send(new aws.CompleteMultipartUploadCommand({ ...upload, MultipartUpload: { Parts } }));
  } catch (error) {
    // The other senders then take no more parts. One that arrived after the abort would be kept, and billed.
    chunks.return?.();
    await Promise.allSettled(senders);
    // If this fails too, the bucket's own rule removes the parts a day later.
    await s3.send(new aws.AbortMultipartUploadCommand(upload)).catch(() => {});
    throw error;
  }
}

/** Gathers chunks until there is a part's worth or no more, into `room` if they fit. */
function nextPart(chunks: Iterator<Uint8Array>, room = new ArrayBuffer()): Uint8Array<ArrayBuffer> {
  let size = 0;
  while (size < PART_BYTES) {
    const { done, value: chunk } = chunks.next();
    if (done) break;
    const end = size + chunk.length;
    if (end > room.byteLength) room = room.transfer(Math.max(end, 2 * size));
    new Uint8Array(room).set(chunk, size);
    size = end;
  }
  return new Uint8Array(room, 0, size);
}
