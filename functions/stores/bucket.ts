import * as aws from "@aws-sdk/client-s3";
import { getSignedUrl } from "@aws-sdk/s3-request-presigner";
import type { FileFacts } from "../api/index.ts";
import { setting } from "../resources/index.ts";
import { clientOptions, nullOn } from "./sdk.ts";

export const s3: aws.S3Client = new aws.S3Client({
  ...clientOptions(15_000),
  requestChecksumCalculation: "WHEN_REQUIRED",
  // Otherwise a large part waits for a round trip before it is sent.
  expectContinueHeader: false,
});
// TLS already protects an upload on its way. Hashing it too, at both ends, would take a tenth of a large log's time.
s3.middlewareStack.add(
  (next) => (call) => {
    const { method, headers } = call.request as { method: string; headers: Record<string, string> };
    if (method === "PUT") headers["x-amz-content-sha256"] = "UNSIGNED-PAYLOAD";
    return next(call);
  },
  { step: "build" },
);

/** Every object is written with this metadata, since logs and notes have no `format` field inside them. */
export const FORMAT_METADATA = { "parlor-format": "1" };
/** The metadata of a job's result that says how many games it covers. */
export const GAMES_KEY = "parlor-games";
/** Why a conditional write is refused. The second is a race between two of them, which the SDK does not retry. */
const CHANGED = ["PreconditionFailed", "ConditionalRequestConflict", "NoSuchKey"];

export interface StoredObject {
  readonly bytes: Uint8Array;
  readonly etag: string | undefined;
}

/** One state of an object: by its version where the bucket keeps versions, else by its ETag. */
export interface Revision {
  readonly versionId?: string;
  readonly etag?: string;
}

export function objectAt(key: string): { Bucket: string; Key: string } {
  return { Bucket: setting("PARLOR_BUCKET"), Key: key };
}

export function utf8Type(mediaType: string): string {
  return mediaType.startsWith("text/") && !mediaType.includes(";") ? `${mediaType}; charset=utf-8` : mediaType;
}

export async function putBytes(
  key: string,
  Body: Uint8Array | string,
  ContentType: string,
  condition = {},
): Promise<void> {
  await s3.send(
    new aws.PutObjectCommand({ ...objectAt(key), Body, ContentType, Metadata: FORMAT_METADATA, ...condition }),
  );
}

export function putText(key: string, text: string, mediaType: string): Promise<void> {
  return putBytes(key, text, utf8Type(mediaType));
}

/** Writes only if the key still holds `seen`, or is still empty if that is `null`. Says whether it wrote. */
export async function replaceText(key: string, text: string, seen: StoredObject | null): Promise<boolean> {
  const condition = seen ? { IfMatch: seen.etag } : { IfNoneMatch: "*" };
  return (await nullOn(CHANGED, putBytes(key, text, utf8Type("text/plain"), condition))) !== null;
}

/** `null` if the object, or that revision of it, is gone. Without `s3:ListBucket`, S3 would answer 403 instead. */
export async function readObject(key: string, { versionId, etag }: Revision = {}): Promise<StoredObject | null> {
  const get = new aws.GetObjectCommand({
    ...objectAt(key),
    ...(versionId ? { VersionId: versionId } : { IfMatch: etag }),
  });
  const found = await nullOn(["NoSuchKey", "NoSuchVersion", "PreconditionFailed"], s3.send(get));
  return found && { bytes: (await found.Body?.transformToByteArray()) ?? new Uint8Array(), etag: found.ETag };
}

export async function readText(key: string): Promise<string | null> {
  const object = await readObject(key);
  return object && new TextDecoder().decode(object.bytes);
}

/** Given what was read there, it leaves an object that has changed since. */
export async function deleteObject(key: string, seen?: StoredObject): Promise<void> {
  await nullOn(seen ? CHANGED : [], s3.send(new aws.DeleteObjectCommand({ ...objectAt(key), IfMatch: seen?.etag })));
}

/** Deletes the files in a folder. A folder within it may belong to a job with a longer name, and stays. */
export async function deleteFilesIn(folder: string): Promise<void> {
  const Bucket = setting("PARLOR_BUCKET");
  const pages = aws.paginateListObjectsV2({ client: s3 }, { Bucket, Prefix: folder, Delimiter: "/" });
  for await (const { Contents = [] } of pages) {
    if (Contents.length === 0) continue;
    const Delete = { Objects: Contents.map(({ Key }) => ({ Key })), Quiet: true };
    // S3 can answer 200 and still have kept some of them.
    const [kept] = (await s3.send(new aws.DeleteObjectsCommand({ Bucket, Delete }))).Errors ?? [];
    if (kept) throw new Error(`S3 did not delete ${kept.Key}: ${kept.Code}.`);
  }
}

/** `null` if there is no such object. */
export async function readFacts(key: string): Promise<FileFacts | null> {
  const found = await nullOn(["NotFound"], s3.send(new aws.HeadObjectCommand(objectAt(key))));
  const games = Number(found?.Metadata?.[GAMES_KEY]);
  return found && { bytes: found.ContentLength ?? 0, games: Number.isSafeInteger(games) ? games : null };
}

/** The whole lines within an object's first bytes; `null` if there is no such object. */
export async function readFirstLines(key: string, bytes: number): Promise<string | null> {
  const get = new aws.GetObjectCommand({ ...objectAt(key), Range: `bytes=0-${bytes - 1}` });
  // S3 refuses every range of an empty object.
  const read = nullOn(["InvalidRange"], s3.send(get)).then((found) => found?.Body?.transformToString() ?? "");
  const text = await nullOn(["NoSuchKey"], read);
  return text === null ? null : text.slice(0, text.lastIndexOf("\n") + 1);
}

/** A URL dies with the credentials that signed it, so one is made for each request and never stored. */
export function signedUrl(key: string, disposition?: string): Promise<string> {
  const request = new aws.GetObjectCommand({ ...objectAt(key), ResponseContentDisposition: disposition });
  return getSignedUrl(s3, request, { expiresIn: 5 * 60 });
}
