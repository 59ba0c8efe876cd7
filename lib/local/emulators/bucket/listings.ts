// The calls that list objects, uploads and parts.
import { type Call, type Reply, S3Error, xml } from "./call.ts";
import type { StoredObject } from "./store.ts";
import { uploadOf } from "./writes.ts";

const PAGE_KEYS = 1000;
const LAST_CHARACTER = "\u{10ffff}";

interface Entry {
  readonly name: string;
  /** A folder has none. */
  readonly object?: StoredObject;
}

/** ListObjects, ListObjectsV2 and ListObjectVersions. Each object's only version is called "null". */
export function listObjects(call: Call): Reply {
  const { bucket, query } = call;
  const parameter = (name: string): string | undefined => query.get(name) || undefined;
  const isEncoded = parameter("encoding-type") === "url";
  const encode = (text?: string): string | undefined =>
    text && isEncoded ? encodeURIComponent(text).replaceAll("%2F", "/") : text;
  const limit = Math.min(Number(parameter("max-keys") ?? PAGE_KEYS), PAGE_KEYS);
  if (!Number.isInteger(limit) || limit < 0) throw new S3Error("InvalidArgument", "max-keys is a whole number.");

  const ofVersions = query.has("versions");
  const marker = parameter(ofVersions ? "key-marker" : "marker");
  const token = parameter("continuation-token");
  const after = token ? Buffer.from(token, "base64url").toString() : (parameter("start-after") ?? marker);
  const page: Entry[] = [];
  for (const entry of entries(call, after ?? "")) if (page.push(entry) > limit) break;
  const last = page.splice(limit).length > 0 ? page.at(-1)?.name : undefined;

  const position =
    parameter("list-type") === "2"
      ? {
          KeyCount: page.length,
          StartAfter: encode(parameter("start-after")),
          ContinuationToken: token,
          NextContinuationToken: last && Buffer.from(last).toString("base64url"),
        }
      : ofVersions
        ? { KeyMarker: encode(after ?? ""), NextKeyMarker: encode(last), NextVersionIdMarker: last && "null" }
        : { Marker: encode(after ?? ""), NextMarker: encode(last) };
  const version = ofVersions && { VersionId: "null", IsLatest: true };
  return xml(ofVersions ? "ListVersionsResult" : "ListBucketResult", {
    Name: bucket,
    Prefix: encode(parameter("prefix") ?? ""),
    Delimiter: encode(parameter("delimiter")),
    EncodingType: isEncoded ? "url" : undefined,
    MaxKeys: limit,
    IsTruncated: last !== undefined,
    ...position,
    [ofVersions ? "Version" : "Contents"]: page.flatMap(({ name, object }) => {
      if (!object) return [];
      const { size: Size, etag: ETag, modified: LastModified } = object;
      return { Key: encode(name), ...version, Size, ETag, LastModified, StorageClass: "STANDARD" };
    }),
    CommonPrefixes: page.filter(({ object }) => !object).map(({ name }) => ({ Prefix: encode(name) })),
  });
}

function* entries({ store, bucket, query }: Call, after: string): Generator<Entry> {
  const prefix = query.get("prefix") ?? "";
  const delimiter = query.get("delimiter");
  const isAfter = (name: string): boolean => Buffer.compare(Buffer.from(name), Buffer.from(after)) > 0;
  function first(comparison: ">" | ">=", key: string): NodeJS.Dict<string> | undefined {
    // Node 22 cuts a text off at a NUL, so a key that has one would be found again for ever.
    const next = `SELECT hex(key) AS hex, about FROM objects WHERE bucket = ? AND key ${comparison} ? ORDER BY key LIMIT 1`;
    const [row] = store.sql(next, bucket, key);
    return row && { key: Buffer.from(`${row.hex}`, "hex").toString(), about: row.about };
  }
  for (let row = isAfter(prefix) ? first(">=", prefix) : first(">", after); row?.key?.startsWith(prefix); ) {
    const cut = delimiter ? row.key.indexOf(delimiter, prefix.length) : -1;
    const name = cut < 0 ? row.key : row.key.slice(0, cut) + delimiter;
    if (isAfter(name)) yield { name, object: cut < 0 ? JSON.parse(`${row.about}`) : undefined };
    // This passes over a folder's keys. No key is long enough to come after it.
    row = first(">", cut < 0 ? name : name + LAST_CHARACTER.repeat(256));
  }
}

/** ListMultipartUploads, in one page. */
export function listUploads({ store, bucket, query }: Call): Reply {
  const Upload = [...store.uploads]
    .filter(([, upload]) => upload.bucket === bucket && upload.key.startsWith(query.get("prefix") ?? ""))
    .map(([UploadId, { key, modified }]) => ({ Key: key, UploadId, Initiated: modified }));
  return xml("ListMultipartUploadsResult", { Bucket: bucket, IsTruncated: false, Upload });
}

/** ListParts, in one page. */
export function listParts(call: Call): Reply {
  const { bucket: Bucket, key: Key, parts, modified: LastModified } = uploadOf(call);
  const Part = [...parts]
    .sort(([one], [other]) => one - other)
    .map(([PartNumber, { etag, size }]) => ({ PartNumber, ETag: etag, Size: size, LastModified }));
  return xml("ListPartsResult", { Bucket, Key, UploadId: `${call.query.get("uploadId")}`, IsTruncated: false, Part });
}
