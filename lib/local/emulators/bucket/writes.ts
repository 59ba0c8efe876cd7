// The calls that store or delete objects. Each body must match every length and checksum that its call states.
import { createHash, hash, randomUUID } from "node:crypto";
import { Crc32, Crc32c, Crc64Nvme } from "@aws-sdk/checksums/crc";
import {
  type Call,
  MAX_OBJECT_BYTES,
  notImplemented,
  type Reply,
  readElements,
  S3Error,
  storedHeaders,
  tooLarge,
  xml,
} from "./call.ts";
import { isSameEtag, readSource, requireConditions } from "./reads.ts";
import { type Access, checkForm } from "./signatures.ts";
import { etagOf, type StoredObject, type Upload } from "./store.ts";

/** S3's limits: the parts of an upload, and the size of each but the last. */
const MAX_PARTS = 10_000;
const MIN_PART_BYTES = 5 * 2 ** 20;

const CHECKSUMS = {
  "content-md5": () => createHash("md5"),
  "x-amz-checksum-sha1": () => createHash("sha1"),
  "x-amz-checksum-sha256": () => createHash("sha256"),
  "x-amz-checksum-crc32": () => new Crc32(),
  "x-amz-checksum-crc32c": () => new Crc32c(),
  "x-amz-checksum-crc64nvme": () => new Crc64Nvme(),
};

export async function putObject(call: Call): Promise<Reply> {
  const bytes = await checkedBody(call);
  const stated = Object.keys(CHECKSUMS).filter((name) => name !== "content-md5" && call.headers[name]);
  const checksum = Object.fromEntries(stated.map((name) => [name, `${call.headers[name]}`]));
  const { etag } = await put(call, bytes, { headers: storedHeaders(call.headers), checksum });
  return { headers: { etag, ...checksum } };
}

export async function copyObject(call: Call): Promise<Reply> {
  const [source, bytes] = await readSource(call);
  const headers = call.headers["x-amz-metadata-directive"] === "REPLACE" ? storedHeaders(call.headers) : source.headers;
  const { etag, modified } = await put(call, bytes, { headers });
  return xml("CopyObjectResult", { ETag: etag, LastModified: modified });
}

function put(call: Call, bytes: Buffer, described: Pick<StoredObject, "headers" | "checksum">): Promise<StoredObject> {
  return call.store.put(call, bytes, described, (replaced) => requireConditions(call, replaced));
}

/** A form's signature is in its body. */
export async function uploadForm(call: Call, access: Access): Promise<Reply> {
  const { store, bucket, headers } = call;
  const body = new Response(await call.body(), { headers: { "content-type": `${headers["content-type"]}` } });
  const form = await body.formData().catch(() => {
    throw new S3Error("MalformedPOSTRequest", "The body is not well-formed multipart/form-data.");
  });
  const fields = new Map([...form].map(([name, value]) => [name.toLowerCase(), `${value}`]));
  const file = form.get("file") ?? "";
  const bytes = Buffer.from(await new Blob([file]).arrayBuffer());
  const key = (fields.get("key") ?? "").replace(/\$\{filename\}/g, () => (file instanceof File ? file.name : ""));
  fields.set("bucket", bucket).set("key", key).delete("file");
  await checkForm(access, fields, bytes.length);
  requireBucket(call);
  if (!key || !form.has("file")) throw new S3Error("InvalidArgument", "A form needs the fields key and file.");

  const { etag } = await store.put({ bucket, key }, bytes, { headers: storedHeaders(Object.fromEntries(fields)) });
  const next = URL.parse(fields.get("success_action_redirect") ?? "");
  for (const [name, value] of Object.entries({ bucket, key, etag })) next?.searchParams.set(name, value);
  if (next) return { status: 303, headers: { etag, location: next.href } };
  const status = fields.get("success_action_status");
  if (status === "201") return xml("PostResponse", { Bucket: bucket, Key: key, ETag: etag }, 201);
  return { status: status === "200" ? 200 : 204, headers: { etag } };
}

export function requireBucket({ store, bucket }: Call): void {
  if (store.sql("SELECT 1 FROM buckets WHERE name = ?", bucket).length === 0)
    throw new S3Error("NoSuchBucket", `There is no bucket called ${bucket}.`, 404);
}

export function deleteObject(call: Call): Reply {
  requireConditions(call, call.store.find(call));
  call.store.delete(call);
  return { status: 204 };
}

export async function deleteObjects(call: Call): Promise<Reply> {
  const document = `${await checkedBody(call)}`;
  const keys = readElements(document, "Object").map(({ Key = "", VersionId = "null", ...conditions }) => {
    if (VersionId === "null" && Object.keys(conditions).length === 0) return Key;
    throw notImplemented("deleting several objects by version or on a condition");
  });
  if (keys.length === 0 || keys.includes(""))
    throw new S3Error("MalformedXML", "List each key to delete, as plain text.");
  call.store.delete(...keys.map((key) => ({ bucket: call.bucket, key })));
  return xml("DeleteResult", { Deleted: /<Quiet>true/.test(document) ? [] : keys.map((Key) => ({ Key })) });
}

export function startUpload({ store, bucket, key, headers }: Call): Reply {
  const [UploadId, modified] = [randomUUID(), new Date().toISOString()];
  store.uploads.set(UploadId, { bucket, key, modified, headers: storedHeaders(headers), parts: new Map() });
  return xml("InitiateMultipartUploadResult", { Bucket: bucket, Key: key, UploadId });
}

export function uploadOf({ store, bucket, key, query }: Call): Upload {
  const upload = store.uploads.get(`${query.get("uploadId")}`);
  if (upload?.bucket === bucket && upload.key === key) return upload;
  throw new S3Error("NoSuchUpload", "This key has no such upload. A restart of `parlor serve` ends them all.", 404);
}

/** UploadPart and UploadPartCopy. */
export async function putPart(call: Call): Promise<Reply> {
  const { store, query, headers } = call;
  const number = Number(query.get("partNumber"));
  function requireRoom(bytes: number): Upload["parts"] {
    const { parts } = uploadOf(call);
    const total = [...parts].reduce((sum, [other, { size }]) => (other === number ? sum : sum + size), bytes);
    return total > MAX_OBJECT_BYTES ? tooLarge() : parts;
  }
  // The size is checked before the body is read, so a part too many never is.
  requireRoom(Number(headers["x-amz-decoded-content-length"] ?? headers["content-length"] ?? 0));
  if (!(number >= 1 && number <= MAX_PARTS))
    throw new S3Error("InvalidArgument", `Parts are numbered from 1 to ${MAX_PARTS}.`);
  const isCopy = "x-amz-copy-source" in headers;
  const bytes = isCopy ? (await readSource(call))[1] : await checkedBody(call);
  const [written, etag] = [store.writeFile(bytes), etagOf(bytes)];
  const part = { ...(await written), etag };
  // A large buffer shares its memory with no other. Left to the garbage collector, a dozen of them would pile up.
  if (part.size >= MIN_PART_BYTES) (bytes.buffer as ArrayBuffer).transfer(0);
  // The upload may have ended, or filled, in the meantime.
  let unused: typeof part | undefined = part;
  try {
    const parts = requireRoom(part.size);
    unused = parts.get(number);
    parts.set(number, part);
  } finally {
    if (unused) store.removeFiles([unused]);
  }
  return isCopy ? xml("CopyPartResult", { ETag: etag, LastModified: new Date().toISOString() }) : { headers: { etag } };
}

export async function completeUpload(call: Call): Promise<Reply> {
  // The checksum that this call states is the object's, and not its own body's.
  const listed = readElements(`${await checkedBody(call, ["content-md5"])}`, "Part");
  const upload = uploadOf(call);
  if (listed.length === 0) throw new S3Error("MalformedXML", "The request lists no parts.");
  const parts = listed.map(({ PartNumber, ETag = "" }, index) => {
    const part = upload.parts.get(Number(PartNumber));
    if (Number(PartNumber) <= Number(listed[index - 1]?.PartNumber))
      throw new S3Error("InvalidPartOrder", "List the parts in rising order.");
    if (!part || !isSameEtag(ETag, part.etag))
      throw new S3Error("InvalidPart", `No part ${PartNumber} with that ETag was uploaded.`);
    if (part.size < MIN_PART_BYTES && index < listed.length - 1)
      throw new S3Error("EntityTooSmall", "Every part but the last needs at least 5 MiB.");
    return part;
  });
  const etag = etagOf(Buffer.from(parts.map((part) => part.etag.slice(1, -1)).join(""), "hex"), `-${parts.length}`);
  const size = parts.reduce((sum, part) => sum + part.size, 0);
  call.store.commit(call, { etag, size, parts, headers: upload.headers }, (old) => requireConditions(call, old));
  // These files are the object's now. The rest go with the upload.
  for (const { PartNumber } of listed) upload.parts.delete(Number(PartNumber));
  abortUpload(call);
  return xml("CompleteMultipartUploadResult", { Bucket: call.bucket, Key: call.key, ETag: etag });
}

export function abortUpload(call: Call): Reply {
  uploadOf(call);
  call.store.endUpload(`${call.query.get("uploadId")}`);
  return { status: 204 };
}

/** A call's body, without the framing of its chunks. The checksums that follow those become headers. */
async function checkedBody(call: Call, checksums = Object.keys(CHECKSUMS)): Promise<Buffer> {
  const { headers } = call;
  const sha256 = `${headers["x-amz-content-sha256"]}`;
  // Some clients send chunks with no Content-Encoding.
  const isChunked = sha256.startsWith("STREAMING-") || headers["content-encoding"]?.includes("aws-chunked");
  const body = isChunked ? unchunk(await call.body(), headers) : await call.body();
  headers["content-encoding"] &&= headers["content-encoding"].replace(/aws-chunked,? *|, *aws-chunked/, "");
  if (body.length !== Number(headers["x-amz-decoded-content-length"] ?? body.length)) throw incompleteBody();
  if (/^[\da-f]{64}$/.test(sha256) && sha256 !== hash("sha256", body))
    throw new S3Error("XAmzContentSHA256Mismatch", "The body does not match its x-amz-content-sha256.");
  for (const [name, start] of Object.entries(CHECKSUMS)) {
    if (!headers[name] || !checksums.includes(name)) continue;
    const checksum = start();
    checksum.update(body);
    if (Buffer.from(await checksum.digest()).toString("base64") !== headers[name])
      throw new S3Error("BadDigest", `The body does not match its ${name}.`);
  }
  return body;
}

function unchunk(body: Buffer, headers: Call["headers"]): Buffer {
  const chunks: Buffer[] = [];
  for (let at = 0; body.length > 0; ) {
    const lineEnd = body.indexOf("\r\n", at);
    const size = lineEnd < 0 ? undefined : /^[\da-f]+(?=;|$)/i.exec(body.toString("latin1", at, lineEnd))?.[0];
    const [start, end] = [lineEnd + 2, lineEnd + 2 + Number.parseInt(size ?? "", 16)];
    if (!(end <= body.length)) throw incompleteBody();
    if (end === start) {
      for (const [, name = "", value] of body.toString("latin1", end).matchAll(/^(x-amz-checksum-\w+): *(\S+)/gim))
        headers[name.toLowerCase()] = value;
      break;
    }
    chunks.push(body.subarray(start, end));
    at = end + 2;
  }
  return Buffer.concat(chunks);
}

function incompleteBody(): Error {
  return new S3Error("IncompleteBody", "The body's chunks are malformed, or do not add up to its stated length.");
}
