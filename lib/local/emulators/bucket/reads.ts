// GetObject, HeadObject, the reading half of a copy, and the conditions that a call may set.
import { buffer } from "node:stream/consumers";
import { type Call, type Reply, S3Error, STANDARD_HEADER } from "./call.ts";
import type { Address, StoredObject } from "./store.ts";

/** From `start` up to, but not including, `end`. */
type Span = readonly [start: number, end: number];

export function objectOf(call: Call, address: Address = call): StoredObject {
  const object = call.store.find(address);
  if (!object) throw new S3Error("NoSuchKey", "The bucket has no such key.", 404);
  return object;
}

export function download(call: Call): Reply {
  const object = objectOf(call);
  const validators = { etag: object.etag, "last-modified": new Date(object.modified).toUTCString() };
  const condition = testConditions(call, object);
  if (condition === "unchanged") return { status: 304, headers: validators };
  if (condition === "failed") throw preconditionFailed();

  const range = requestedSpan(call, object);
  const [start, end] = range ?? [0, object.size];
  const headers = {
    ...validators,
    ...object.headers,
    ...replacedHeaders(call),
    ...(object.etag.includes("-") && { "x-amz-mp-parts-count": object.parts.length }),
    ...(range && { "content-range": `bytes ${start}-${end - 1}/${object.size}` }),
    ...(!range && call.headers["x-amz-checksum-mode"] && object.checksum),
    "accept-ranges": "bytes",
    "content-length": end - start,
  };
  const body = call.method === "HEAD" ? undefined : call.store.read(call, object, start, end);
  return { status: range ? 206 : 200, headers, body };
}

/** The object that a copy names and its bytes, if it meets the copy's conditions. */
export async function readSource(call: Call): Promise<[StoredObject, Buffer]> {
  const { "x-amz-copy-source": source, "x-amz-copy-source-range": range } = call.headers;
  const [, bucket, key] = /^\/?([^/]+)\/(.+)$/s.exec(decodeURIComponent(`${source}`)) ?? [];
  if (!bucket || !key) throw new S3Error("InvalidArgument", "A copy's source is written BUCKET/KEY.");
  const object = objectOf(call, { bucket, key });
  requireConditions(call, object, "x-amz-copy-source-");
  const span: Span | null = range === undefined ? [0, object.size] : parseRange(`${range}`, object.size);
  if (!span) throw new S3Error("InvalidArgument", "A copy's range is written bytes=FIRST-LAST.");
  return [object, await buffer(call.store.read({ bucket, key }, object, ...span))];
}

/** A signed URL can replace each standard header, through a parameter such as `response-content-disposition`. */
function replacedHeaders({ query }: Call): Record<string, string> {
  const replaced = [...query].flatMap(([parameter, value]) => {
    const name = /^response-(.*)/.exec(parameter)?.[1] ?? "";
    if (!STANDARD_HEADER.test(name)) return [];
    if (!/[^\t -~\xa0-\xff]/.test(value)) return [[name, value]];
    throw new S3Error("InvalidArgument", `${parameter} has a character that a header cannot hold.`);
  });
  return Object.fromEntries(replaced);
}

/** `null` for the whole object. */
function requestedSpan({ query, headers }: Call, { parts, size }: StoredObject): Span | null {
  if (!query.has("partNumber")) return parseRange(headers.range ?? "", size);
  const sizes = parts.length > 0 ? parts.map((part) => part.size) : [size];
  const index = Number(query.get("partNumber")) - 1;
  const length = sizes[index];
  if (length === undefined) throw new S3Error("InvalidPartNumber", "The object has no such part.", 416);
  const start = sizes.slice(0, index).reduce((sum, one) => sum + one, 0);
  return size === 0 ? null : [start, start + length];
}

/** `null` if this is not one well-formed range, which HTTP says to ignore. */
function parseRange(header: string, size: number): Span | null {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(header) ?? [];
  if ((!first && !last) || (first && last && Number(first) > Number(last))) return null;
  const start = first ? Number(first) : Math.max(0, size - Number(last));
  if (start >= size) throw new S3Error("InvalidRange", `The range is outside the object's ${size} bytes.`, 416);
  return [start, first && last ? Math.min(size, Number(last) + 1) : size];
}

/** For a write, and for a copy's source. */
export function requireConditions(call: Call, object: StoredObject | null, prefix = ""): void {
  if (testConditions(call, object, prefix) !== "met") throw preconditionFailed();
}

function testConditions({ headers }: Call, object: StoredObject | null, prefix = ""): "met" | "failed" | "unchanged" {
  const header = (name: string): string | undefined => headers[prefix + name]?.toString();
  const matches = (name: string): boolean | undefined =>
    header(name)
      ?.split(",")
      .some((tag) => object && (tag.trim() === "*" || isSameEtag(tag, object.etag)));
  // A date in a header has whole seconds. A missing one is NaN, which fails each comparison.
  const secondsSince = (name: string): number =>
    Math.floor(Date.parse(object?.modified ?? "") / 1000) - Date.parse(header(name) ?? "") / 1000;
  if (!(matches("if-match") ?? !(secondsSince("if-unmodified-since") > 0))) return "failed";
  return (matches("if-none-match") ?? secondsSince("if-modified-since") <= 0) ? "unchanged" : "met";
}

/** A client may send an ETag without its quotes, or marked as weak. */
export function isSameEtag(sent: string, etag: string): boolean {
  return `"${sent.trim().replace(/^W\/|"/g, "")}"` === etag;
}

function preconditionFailed(): Error {
  return new S3Error("PreconditionFailed", "The object does not meet the request's conditions.", 412);
}
