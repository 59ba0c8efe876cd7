import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import { CopyObjectCommand, PutObjectCommand, paginateListObjectsV2 } from "@aws-sdk/client-s3";
import { getSignedUrl } from "@aws-sdk/s3-request-presigner";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { startEmulators } from "../../../support/emulators.ts";
import { signedHeaders } from "../../../support/sign.ts";

const Bucket = "parlor";
const MIB = 2 ** 20;

let emulators = null;
let s3 = null;
beforeAll(async () => {
  emulators = await startEmulators();
  ({ s3 } = emulators);
});
afterAll(() => emulators.stop());

/** Sends a request such as `"PUT /a.txt?acl"`, whose path starts after the bucket's name. */
async function send(line, headers = {}, body = undefined) {
  const [method, path] = line.split(" ");
  const url = `${emulators.services.s3}/parlor${path}`;
  return fetch(url, {
    method,
    headers: await signedHeaders(emulators.services.credentials, method, url, headers),
    body,
  });
}

describe("with a config in the bucket", () => {
  const Key = "configs/a.txt";
  beforeEach(async () => {
    await emulators.put(Key, "0123456789");
    await emulators.drain("uploads");
  });

  async function expectUntouched() {
    expect(await emulators.read(Key)).toBe("0123456789");
    expect(await emulators.drain("uploads")).toEqual([]);
  }

  const CHUNKED = { "content-encoding": "aws-chunked" };
  const ABC = "3\r\nabc\r\n0\r\n\r\n";
  const DELETION = `<Delete><Object><Key>${Key}</Key></Object></Delete>`;
  test.each([
    ...["tagging", "tagging=1", "acl", "retention", "legal-hold", "renameObject", "partNumber=1", "unheardOf"].map(
      (name) => [`PUT /${Key}?${name}`, {}],
    ),
    ...["tagging", "versionId=3"].map((name) => [`DELETE /${Key}?${name}`, {}]),
    ...["", "?restore", "?select&select-type=2", "?delete"].map((query) => [`POST /${Key}${query}`, {}]),
    ...["versioning", "policy", "cors", "acl", "tagging", "lifecycle"].map((name) => [`PUT ?${name}`, {}]),
    ...["policy", "cors", "tagging", "website"].map((name) => [`DELETE /?${name}`, {}]),
    ["POST /", {}],
    ["POST ?metadataTable", {}],
    [`PATCH /${Key}`, {}],
    [`PUT /${Key}`, { "x-amz-tagging": "a=b" }],
    [`PUT /${Key}`, { "x-amz-write-offset-bytes": "10" }],
    [`PUT /${Key}`, { "x-amz-object-lock-mode": "COMPLIANCE" }],
    [`PUT /${Key}`, { "x-amz-server-side-encryption-customer-key": "a" }],
  ])("%s with %o is a 501, and changes nothing", async (line, headers) => {
    const reply = await send(line, headers, DELETION);
    expect([reply.status, await reply.text()]).toEqual([501, expect.stringContaining("<Code>NotImplemented</Code>")]);
    await expectUntouched();
  });

  test.each([`/${Key}?torrent`, `/${Key}?retention`, `/${Key}?versionId=3`, "?inventory"])(
    "GET %s is a 501, and not the object or a listing",
    async (path) => expect((await send(`GET ${path}`)).status).toBe(501),
  );

  test.each([
    ["a deletion on a condition that fails", 412, `DELETE /${Key}`, { "if-match": '"other"' }],
    ["a deletion of a version", 501, "POST ?delete", {}, DELETION.replace("</Key>", "</Key><VersionId>3</VersionId>")],
    ["a deletion that is not XML", 400, "POST ?delete", {}, Key],
    ["a deletion with a key that cannot be read", 400, "POST ?delete", {}, DELETION.replace(Key, `<![CDATA[${Key}]]>`)],
    ["a deletion with an unknown entity", 400, "POST ?delete", {}, DELETION.replace(Key, "&constructor;")],
    ["a body that does not match its digest", 400, `PUT /${Key}`, { "content-md5": "AAAAAAAAAAAAAAAAAAAAAA==" }, "x"],
    ["a body that is not in the chunks that it claims", 400, `PUT /${Key}`, CHUNKED, "136"],
    ["a chunk that is cut short", 400, `PUT /${Key}`, CHUNKED, "9\r\nabc"],
    ["a body with no last chunk", 400, `PUT /${Key}`, CHUNKED, "3\r\nabc\r\n"],
    ["a body with too few chunks", 400, `PUT /${Key}`, { ...CHUNKED, "x-amz-decoded-content-length": 6 }, ABC],
    ["chunks that do not match their digest", 400, `PUT /${Key}`, { ...CHUNKED, "content-md5": "AAAA" }, ABC],
    ["an append through a signed URL", 501, `PUT /${Key}?x-amz-write-offset-bytes=10`, {}, "x"],
    ["a part of no upload", 404, `PUT /${Key}?partNumber=1&uploadId=`, {}, "x"],
    ["the abort of no upload", 404, `DELETE /${Key}?uploadId=`, {}],
    [
      "a copy of a source that has changed",
      412,
      `PUT /${Key}`,
      { "x-amz-copy-source": `parlor/${Key}`, "x-amz-copy-source-if-match": '"other"' },
    ],
  ])("%s is a %d, and changes nothing", async (_, status, ...request) => {
    expect((await send(...request)).status).toBe(status);
    await expectUntouched();
  });

  test("an upload with no parts, a wrong part or another key's id cannot be completed", async () => {
    const { UploadId } = await s3.createMultipartUpload({ Bucket, Key });
    const { ETag } = await s3.uploadPart({ Bucket, Key, UploadId, PartNumber: 1, Body: "x" });
    await s3.uploadPart({ Bucket, Key, UploadId, PartNumber: 2, Body: "x" });
    const refusal = (key, numbers) => {
      const MultipartUpload = { Parts: numbers.map((PartNumber) => ({ PartNumber, ETag })) };
      return s3.completeMultipartUpload({ Bucket, Key: key, UploadId, MultipartUpload }).catch(({ name }) => name);
    };
    expect(await refusal(Key, [])).toBe("MalformedXML");
    expect(await refusal(Key, [3])).toBe("InvalidPart");
    expect(await refusal(Key, [1, 2])).toBe("EntityTooSmall");
    expect(await refusal("other", [1])).toBe("NoSuchUpload");
    expect((await s3.listParts({ Bucket, Key, UploadId })).Parts.map(({ Size }) => Size)).toEqual([1, 1]);
    await expectUntouched();
  });

  test("settings read as on a new bucket", async () => {
    expect((await s3.getObjectTagging({ Bucket, Key })).TagSet).toEqual([]);
    expect((await s3.getObjectAcl({ Bucket, Key })).Grants).toMatchObject([{ Permission: "FULL_CONTROL" }]);
    expect((await s3.getBucketVersioning({ Bucket })).Status).toBeUndefined();
    await expect(s3.getBucketPolicy({ Bucket })).rejects.toMatchObject({ name: "NoSuchBucketPolicy" });
    await expect(s3.getObjectAcl({ Bucket, Key: "none" })).rejects.toMatchObject({ name: "NoSuchKey" });
    await expect(s3.listObjectsV2({ Bucket: "other" })).rejects.toMatchObject({ name: "NoSuchBucket" });
  });

  test.each([
    ["bytes=2-4", 206, "234", "bytes 2-4/10"],
    ["bytes=7-", 206, "789", "bytes 7-9/10"],
    ["bytes=7-99", 206, "789", "bytes 7-9/10"],
    ["bytes=-2", 206, "89", "bytes 8-9/10"],
    ["bytes=-99", 206, "0123456789", "bytes 0-9/10"],
    ["bytes=4-2", 200, "0123456789", null],
    ["bytes=10-", 416, expect.stringContaining("InvalidRange"), null],
  ])("the range %s is a %d", async (range, ...expected) => {
    const reply = await send(`GET /${Key}`, { range });
    expect([reply.status, await reply.text(), reply.headers.get("content-range")]).toEqual(expected);
  });

  test("a read heeds its conditions", async () => {
    const { headers } = await send(`HEAD /${Key}`);
    expect(headers.get("content-length")).toBe("10");
    const statusIf = async (name, value) => (await send(`GET /${Key}`, { [name]: value })).status;
    expect(await statusIf("if-match", headers.get("etag"))).toBe(200);
    expect(await statusIf("if-match", '"other"')).toBe(412);
    expect(await statusIf("if-none-match", headers.get("etag"))).toBe(304);
    expect(await statusIf("if-modified-since", headers.get("last-modified"))).toBe(304);
    expect(await statusIf("if-unmodified-since", headers.get("last-modified"))).toBe(200);
    expect(await statusIf("if-unmodified-since", new Date(0).toUTCString())).toBe(412);
    expect((await send("HEAD /none")).status).toBe(404);
  });

  test("a URL can name its download, but not add a header", async () => {
    const named = (name) => send(`GET /${Key}?t=1&response-content-disposition=${encodeURIComponent(name)}`);
    const disposition = `attachment; filename="a b.txt"; filename*=UTF-8''Zo%C3%AB.txt`;
    expect((await named(disposition)).headers.get("content-disposition")).toBe(disposition);
    expect((await named("a\r\nset-cookie: b")).status).toBe(400);
  });
});

test.each(["application/x-amz-json-1.0", "application/json", "multipart/form-data", "nonsense"])(
  "an object of the type %s keeps its bytes and its type",
  async (type) => {
    await send("PUT /typed", { "content-type": type }, "{ not json");
    const reply = await send("GET /typed");
    expect([await reply.text(), reply.headers.get("content-type")]).toEqual(["{ not json", type]);
  },
);

test("signed chunks are unwrapped, even without a Content-Encoding", async () => {
  const headers = { "x-amz-content-sha256": "STREAMING-AWS4-HMAC-SHA256-PAYLOAD" };
  await send("PUT /chunked", headers, "3;chunk-signature=a\r\nabc\r\n0;chunk-signature=b\r\n\r\n");
  expect(await emulators.read("chunked")).toBe("abc");
});

test("a stream from the SDK arrives whole", async () => {
  const Body = Readable.from([Buffer.alloc(70_000, "a"), Buffer.from("\r\n0\r\n")]);
  await s3.putObject({ Bucket, Key: "streamed", Body, ContentLength: 70_005 });
  expect(await emulators.read("streamed")).toBe(`${"a".repeat(70_000)}\r\n0\r\n`);
});

test("signed URLs upload with metadata, and copy", async () => {
  const put = async (command, body) => fetch(await getSignedUrl(s3, command), { method: "PUT", body });
  await put(new PutObjectCommand({ Bucket, Key: "signed", Metadata: { by: "Ann" } }), "abc");
  await put(new CopyObjectCommand({ Bucket, Key: "signed copy", CopySource: "parlor/signed" }));
  const { Body, Metadata } = await s3.getObject({ Bucket, Key: "signed copy" });
  expect([await Body.transformToString(), Metadata]).toEqual(["abc", { by: "Ann" }]);
});

test("keys that no file system would keep apart are kept apart, listed, and deleted together", async () => {
  const keys = ["A", "a", "a\r\nb", "a&'<b", "a+b c%20", "a/", "a/b", "n".repeat(300), "\uff21", "🎲"].map(
    (key) => `odd/${key}`,
  );
  for (const key of keys) await emulators.put(key, key);
  expect(await Promise.all(keys.map(emulators.read))).toEqual(keys);
  expect(await emulators.list("odd/")).toEqual(keys);
  const { Contents } = await s3.listObjects({ Bucket, Prefix: "odd/", EncodingType: "url" });
  expect(Contents.map(({ Key }) => decodeURIComponent(Key.replaceAll("+", " ")))).toEqual(keys);
  await s3.deleteObjects({ Bucket, Delete: { Objects: keys.map((Key) => ({ Key })) } });
  expect(await emulators.list("odd/")).toEqual([]);
});

test.each([1, 2, 3, 1000])("pages of %d give each file and folder once", async (pageSize) => {
  for (const name of ["a", "b/1", "b/2", "b0", "c/1", "d/e/1", "f"]) await emulators.put(`tree/${name}`, "x");
  const listed = [];
  const pages = paginateListObjectsV2({ client: s3, pageSize }, { Bucket, Prefix: "tree/", Delimiter: "/" });
  for await (const { Contents = [], CommonPrefixes = [] } of pages) {
    listed.push(...[...Contents, ...CommonPrefixes].map(({ Key, Prefix }) => (Key ?? Prefix).slice(5)));
  }
  expect(listed.sort()).toEqual(["a", "b/", "b0", "c/", "d/", "f"]);
});

test("an object in parts can be read across them, copied, and downloaded while it is deleted", async () => {
  const md5 = (bytes) => createHash("md5").update(bytes).digest();
  const bodies = [Buffer.alloc(5 * MIB, "a"), Buffer.alloc(5 * MIB, "b"), Buffer.from("cd")];
  const object = { Bucket, Key: "parted" };
  const { UploadId } = await s3.createMultipartUpload(object);
  for (const [index, Body] of bodies.entries())
    await s3.uploadPart({ ...object, UploadId, PartNumber: index + 1, Body });
  // This is how Go's clients write an ETag.
  const parts = bodies.map(
    (body, index) =>
      `<Part><ETag>&#34;${md5(body).toString("hex")}&#34;</ETag><PartNumber>${index + 1}</PartNumber></Part>`,
  );
  await send(
    `POST /parted?uploadId=${UploadId}`,
    {},
    `<CompleteMultipartUpload>${parts.join("")}</CompleteMultipartUpload>`,
  );

  expect((await s3.headObject(object)).ETag).toBe(`"${md5(Buffer.concat(bodies.map(md5))).toString("hex")}-3"`);
  expect(await (await send("GET /parted", { range: `bytes=${5 * MIB - 2}-${5 * MIB}` })).text()).toBe("aab");
  expect(await (await send("GET /parted?partNumber=3")).text()).toBe("cd");

  const copy = { Bucket, Key: "copy", UploadId: (await s3.createMultipartUpload({ Bucket, Key: "copy" })).UploadId };
  const source = { CopySource: "parlor/parted", CopySourceRange: `bytes=${5 * MIB}-${10 * MIB}` };
  const { CopyPartResult } = await s3.uploadPartCopy({ ...copy, ...source, PartNumber: 1 });
  await s3.completeMultipartUpload({
    ...copy,
    MultipartUpload: { Parts: [{ PartNumber: 1, ETag: CopyPartResult.ETag }] },
  });
  expect(md5(await emulators.read("copy"))).toEqual(md5(`${"b".repeat(5 * MIB)}c`));

  const download = await send("GET /parted");
  await s3.deleteObject(object);
  expect(md5(await download.bytes())).toEqual(md5(Buffer.concat(bodies)));
});

// These are the published check values for the text 123456789.
test.each([
  ["crc32", "cbf43926"],
  ["crc32c", "e3069283"],
  ["crc64nvme", "ae8b14860a799888"],
  ["sha1", "f7c3bc1d808e04732adf679965ccc34ca7ae3441"],
])("a %s checksum is checked, and comes back with the object", async (name, hex) => {
  const [header, value] = [`x-amz-checksum-${name}`, Buffer.from(hex, "hex").toString("base64")];
  expect((await send("PUT /summed", { [header]: value }, "123456780")).status).toBe(400);
  expect((await send("PUT /summed", { [header]: value }, "123456789")).status).toBe(200);
  expect((await send("GET /summed", { "x-amz-checksum-mode": "ENABLED" })).headers.get(header)).toBe(value);
});

test.each([1, MIB])("of several writes of %d bytes to a key that must be new, one wins", async (size) => {
  const object = { Bucket, Key: `raced/${size}` };
  const write = (letter) => s3.putObject({ ...object, Body: letter.repeat(size), IfNoneMatch: "*" }).then(() => letter);
  const won = (await Promise.allSettled([..."abcd"].map(write))).flatMap(({ value }) => value ?? []);
  expect(won).toEqual([(await emulators.read(object.Key))[0]]);
});

test("a key with a NUL in it is listed once, and whole", async () => {
  await emulators.put("nul/a\0b", "x");
  const { Contents } = await s3.listObjectsV2({ Bucket, Prefix: "nul/", EncodingType: "url", MaxKeys: 3 });
  expect(Contents.map(({ Key }) => Key)).toEqual(["nul/a%00b"]);
});

test.each(["ab", "Second", "a_b", "a..b", "a%2Fb"])("%s is refused as a bucket's name, as on S3", async (name) => {
  expect(await (await send(`PUT /../${name}`)).text()).toContain("InvalidBucketName");
});

test("another bucket keeps its own objects, announces none, and can be deleted once it is empty", async () => {
  const object = { Bucket: "second", Key: "configs/second" };
  await emulators.drain("uploads");
  await s3.createBucket(object);
  await s3.putObject({ ...object, Body: "abc" });
  expect([await emulators.list(object.Key), await emulators.drain("uploads")]).toEqual([[], []]);
  await expect(s3.deleteBucket(object)).rejects.toMatchObject({ name: "BucketNotEmpty" });
  await s3.deleteObject(object);
  await s3.deleteBucket(object);
  expect((await s3.listBuckets()).Buckets.map(({ Name }) => Name)).toEqual([Bucket]);
});
