// Stands in for S3: every operation that the local bucket has, and the server that checks a call and picks one.
import { createServer, type IncomingMessage, type Server } from "node:http";
import { pipeline } from "node:stream/promises";
import { explainFullDisk } from "../../disk.ts";
import { readBody } from "../../listen.ts";
import { ACCOUNT } from "../../services.ts";
import { type Call, MAX_OBJECT_BYTES, notImplemented, type Reply, S3Error, tooLarge, xml } from "./call.ts";
import { listObjects, listParts, listUploads } from "./listings.ts";
import { download, objectOf } from "./reads.ts";
import { type Access, checkSignature } from "./signatures.ts";
import type { BucketStore } from "./store.ts";
import * as writes from "./writes.ts";

type Answer = (call: Call) => Reply | Promise<Reply>;

/** A setting that cannot be changed here reads as it does on a new bucket. */
function setting(root: string, content = ""): Answer {
  return (call) => {
    if (call.key) objectOf(call);
    return xml(root, content);
  };
}

function unset(code: string): Answer {
  return () => {
    throw new S3Error(code, "The local bucket has no such setting.", 404);
  };
}

const OWNER = `<ID>${ACCOUNT}</ID><DisplayName>local</DisplayName>`;
const GRANTEE = `<Grantee xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:type="CanonicalUser">${OWNER}</Grantee>`;
const GRANT = `<Grant>${GRANTEE}<Permission>FULL_CONTROL</Permission></Grant>`;
const ACL = setting("AccessControlPolicy", `<Owner>${OWNER}</Owner><AccessControlList>${GRANT}</AccessControlList>`);

const OPERATIONS: Record<string, Answer> = {
  "GET /": ({ store }) => {
    const Bucket = store.sql("SELECT name AS Name, created AS CreationDate FROM buckets ORDER BY name");
    return xml("ListAllMyBucketsResult", { Owner: { ID: ACCOUNT }, Buckets: { Bucket } });
  },
  "HEAD /BUCKET": () => ({}),
  "PUT /BUCKET": ({ store, bucket }) => {
    if (!/^(?=.{3,63}$)[a-z\d]+((\.|-+)[a-z\d]+)*$/.test(bucket))
      throw new S3Error("InvalidBucketName", "A name has 3 to 63 small letters and digits, joined by dots or hyphens.");
    store.sql("INSERT OR IGNORE INTO buckets VALUES (?, ?)", bucket, new Date().toISOString());
    return {};
  },
  "DELETE /BUCKET": ({ store, bucket }) => {
    if (store.sql("SELECT 1 FROM objects WHERE bucket = ? LIMIT 1", bucket).length > 0)
      throw new S3Error("BucketNotEmpty", "The bucket still holds objects.", 409);
    store.sql("DELETE FROM buckets WHERE name = ?", bucket);
    return { status: 204 };
  },
  "GET /BUCKET": listObjects,
  "GET /BUCKET?versions": listObjects,
  "GET /BUCKET?uploads": listUploads,
  "POST /BUCKET?delete": writes.deleteObjects,
  "HEAD /BUCKET/KEY": download,
  "HEAD /BUCKET/KEY?partNumber": download,
  "GET /BUCKET/KEY": download,
  "GET /BUCKET/KEY?partNumber": download,
  "GET /BUCKET/KEY?attributes": (call) => {
    const { etag, size } = objectOf(call);
    return xml("GetObjectAttributesResponse", { ETag: etag.slice(1, -1), ObjectSize: size, StorageClass: "STANDARD" });
  },
  "PUT /BUCKET/KEY": (call) => ("x-amz-copy-source" in call.headers ? writes.copyObject(call) : writes.putObject(call)),
  "DELETE /BUCKET/KEY": writes.deleteObject,
  "POST /BUCKET/KEY?uploads": writes.startUpload,
  "PUT /BUCKET/KEY?partNumber&uploadId": writes.putPart,
  "GET /BUCKET/KEY?uploadId": listParts,
  "POST /BUCKET/KEY?uploadId": writes.completeUpload,
  "DELETE /BUCKET/KEY?uploadId": writes.abortUpload,
  "GET /BUCKET/KEY?acl": ACL,
  "GET /BUCKET/KEY?tagging": setting("Tagging", "<TagSet></TagSet>"),
  "GET /BUCKET?acl": ACL,
  "GET /BUCKET?location": setting("LocationConstraint"),
  "GET /BUCKET?versioning": setting("VersioningConfiguration"),
  "GET /BUCKET?logging": setting("BucketLoggingStatus"),
  "GET /BUCKET?accelerate": setting("AccelerateConfiguration"),
  "GET /BUCKET?requestPayment": setting("RequestPaymentConfiguration", "<Payer>BucketOwner</Payer>"),
  "GET /BUCKET?cors": unset("NoSuchCORSConfiguration"),
  "GET /BUCKET?encryption": unset("ServerSideEncryptionConfigurationNotFoundError"),
  "GET /BUCKET?lifecycle": unset("NoSuchLifecycleConfiguration"),
  "GET /BUCKET?object-lock": unset("ObjectLockConfigurationNotFoundError"),
  "GET /BUCKET?ownershipControls": unset("OwnershipControlsNotFoundError"),
  "GET /BUCKET?policy": unset("NoSuchBucketPolicy"),
  "GET /BUCKET?publicAccessBlock": unset("NoSuchPublicAccessBlockConfiguration"),
  "GET /BUCKET?replication": unset("ReplicationConfigurationNotFoundError"),
  "GET /BUCKET?tagging": unset("NoSuchTagSet"),
  "GET /BUCKET?website": unset("NoSuchWebsiteConfiguration"),
};

/** Parameters that sign a request, or only restate it. */
const SIGNING = /^(x-id|x-amz-.*|AWSAccessKeyId|Signature|Expires|content-(type|md5))$/i;
/** Parameters that a client may send empty. Any other empty one names an operation. */
const LISTING = /^(prefix|delimiter|.*marker|start-after|continuation-token|encoding-type|max-.*|response-.*)$/;
/** These name an operation even with a value. */
const NAMING = /^(uploadId|partNumber|versionId)$/;
/** Ignoring one of these would replace an object that was to be appended to, leave it unprotected or drop its tags. */
const UNSUPPORTED_HEADER = /^x-amz-(write-offset-bytes|rename-source|object-lock-|if-match-|tagging$|.*-customer-key$)/;
/** A checksum is left out, since the SDK puts that of an empty body in the URL of an upload. */
const HEADER_IN_URL = /^x-amz-(?!checksum-)[\w-]+$/i;

export function bucketServer(store: BucketStore, access: Access): Server {
  return createServer(async (request, response) => {
    const { status = 200, headers = {}, body } = await answer(request, store, access).catch(errorReply);
    try {
      Object.assign(response, { statusCode: status }).setHeaders(
        new Map(Object.entries(headers)) as Map<string, string>,
      );
      await (typeof body === "object" ? pipeline(body, response) : response.end(body));
    } catch {
      response.destroy();
    }
  });
}

async function answer(request: IncomingMessage, store: BucketStore, access: Access): Promise<Reply> {
  const { method = "", url = "", headers, headersDistinct: rawHeaders } = request;
  const [path = "", search] = url.split(/\?(.*)/s);
  const [bucket = "", key = ""] = path
    .slice(1)
    .split(/\/(.*)/s, 2)
    .map(decodeURIComponent);
  const query = new URLSearchParams(search);
  let bytes: Promise<Buffer<ArrayBuffer>> | undefined;
  const body: Call["body"] = () => (bytes ??= readBody(request, MAX_OBJECT_BYTES).then((read) => read ?? tooLarge()));
  const call: Call = { store, method, url, bucket, key, query, headers, rawHeaders, body };

  const name = operationName(call);
  if (name === "POST /BUCKET" && /^multipart\/form-data/i.test(headers["content-type"] ?? ""))
    return writes.uploadForm(call, access);
  await checkSignature(access, call);
  // A signed URL carries its headers as parameters. Without them, a copy would pass for an upload of no bytes.
  for (const [parameter, value] of query) {
    if (HEADER_IN_URL.test(parameter))
      headers[parameter.toLowerCase()] ??= value.replace(/[^ -~]+/g, encodeURIComponent);
  }
  const operation = OPERATIONS[name];
  if (!operation) throw notImplemented(name);
  const header = Object.keys(headers).find((header) => UNSUPPORTED_HEADER.test(header));
  if (header) throw notImplemented(`the header ${header}`);
  if (name !== "GET /" && name !== "PUT /BUCKET") writes.requireBucket(call);
  return operation(call);
}

function errorReply(error: Error): Reply {
  if (error instanceof S3Error) return xml("Error", { Code: error.code, Message: error.message }, error.status);
  if (error instanceof URIError) return errorReply(new S3Error("InvalidURI", "A % is not part of an escape."));
  return errorReply(new S3Error("InternalError", explainFullDisk(error), 500));
}

function operationName({ method, bucket, key, query }: Call): string {
  const isRead = method === "GET" || method === "HEAD";
  const naming = [...query].filter(([name, value]) => {
    // Where a bucket keeps no versions, each object's only version is called "null".
    if (SIGNING.test(name) || (name === "versionId" && value === "null")) return false;
    // As on S3, a read may carry a parameter that means nothing, such as one that defeats a cache.
    return !isRead || NAMING.test(name) || (value === "" && !LISTING.test(name));
  });
  const path = `/${bucket && "BUCKET"}${key && "/KEY"}`;
  const names = naming.map(([name]) => name).sort();
  return `${method} ${path}${names.length > 0 ? "?" : ""}${names.join("&")}`;
}
