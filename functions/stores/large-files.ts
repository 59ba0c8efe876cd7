import {
  AbortMultipartUploadCommand,
  type CompletedPart,
  CompleteMultipartUploadCommand,
  CreateMultipartUploadCommand,
  UploadPartCommand,
} from "@aws-sdk/client-s3";
import { FORMAT_METADATA, objectAt, putBytes, s3, utf8Type } from "./bucket.ts";

/** S3 wants 5 MiB or more in every part but the last. */
const PART_BYTES = 8 * 1024 * 1024;

/** Writes a file of any length through one buffer. The SDK's own `Upload` would allocate a new one for every part. */
export async function putChunks(key: string, chunks: Iterable<Uint8Array>, mediaType: string): Promise<void> {
  const parts = inParts(chunks);
  const first = parts.next().value ?? new Uint8Array();
  if (first.length < PART_BYTES) return putBytes(key, first, utf8Type(mediaType));

  const object = objectAt(key);
  const { UploadId } = await s3.send(
    new CreateMultipartUploadCommand({ ...object, ContentType: utf8Type(mediaType), Metadata: FORMAT_METADATA }),
  );
  try {
    const Parts: CompletedPart[] = [];
    for (let Body: Uint8Array | undefined = first; Body; Body = parts.next().value) {
      const PartNumber = Parts.length + 1;
      const { ETag } = await s3.send(new UploadPartCommand({ ...object, UploadId, PartNumber, Body }));
      Parts.push({ PartNumber, ETag });
    }
    await s3.send(new CompleteMultipartUploadCommand({ ...object, UploadId, MultipartUpload: { Parts } }));
  } catch (error) {
    // If this fails too, the bucket's lifecycle rule removes the parts.
    await s3.send(new AbortMultipartUploadCommand({ ...object, UploadId })).catch(() => {});
    throw error;
  }
}

function* inParts(chunks: Iterable<Uint8Array>): Generator<Uint8Array, undefined> {
  const part = Buffer.allocUnsafe(PART_BYTES);
  let filled = 0;
  for (const chunk of chunks) {
    for (let taken = 0; taken < chunk.length; ) {
      const piece = chunk.subarray(taken, taken + PART_BYTES - filled);
      part.set(piece, filled);
      taken += piece.length;
      filled = (filled + piece.length) % PART_BYTES;
      if (filled === 0) yield part;
    }
  }
  if (filled > 0) yield part.subarray(0, filled);
}
