// Brings the bucket and the queues of a data folder of format 1 or 2, which are fauxqs's tables, to today's.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { sha256Hex } from "../../../engine/text/index.ts";
import { flush } from "../disk.ts";
import { storedHeaders } from "./bucket/call.ts";
import type { StoredObject } from "./bucket/store.ts";
import { inTransaction } from "./database.ts";

const OBJECTS = `
  SELECT bucket, key, etag, content_length AS size, last_modified AS modified, metadata, parts,
    length(body) = content_length AS hasBody,
    iif(checksum_type = 'FULL_OBJECT', json_object('x-amz-checksum-' || lower(checksum_algorithm), checksum_value), '{}') AS checksum,
    json_object('content-type', content_type, 'content-language', content_language, 'cache-control', cache_control,
      'content-disposition', content_disposition, 'content-encoding', content_encoding) AS headers
  FROM s3_objects ORDER BY size`;
type Row = Record<"bucket" | "key" | "etag" | "modified" | "metadata" | "headers" | "checksum", string> & {
  readonly size: number;
  readonly parts: string | null;
  readonly hasBody: number;
};

/** It is one transaction, so an upgrade that is cut off starts again. `objects` is the folder of the objects' files. */
export function upgradeDatabase(database: DatabaseSync, objects: string): void {
  if (!database.prepare("SELECT 1 FROM sqlite_schema WHERE name = 's3_objects'").get()) return;
  const readBody = database.prepare("SELECT body FROM s3_objects WHERE bucket = ? AND key = ?");
  inTransaction(database, () => {
    for (const { bucket, key, hasBody, etag, size, modified, ...row } of database.prepare(OBJECTS).all() as Row[]) {
      const spans: { offset: number; length: number }[] = JSON.parse(row.parts ?? "null") ?? [
        { offset: 0, length: size },
      ];
      // Format 1 has the bytes in the row. Format 2 has a file for each part, under these names.
      const body = hasBody ? (readBody.get(bucket, key)?.body as Uint8Array) : null;
      const parts = spans.map(({ offset, length }, index) => {
        const file = `${sha256Hex(`${bucket}/${etag}/${key}`)}.${index}`;
        if (body) writeFileSync(join(objects, file), body.subarray(offset, offset + length), { flush: true });
        return { file, size: length };
      });
      const headers = JSON.parse(row.headers);
      for (const [name, value] of Object.entries(JSON.parse(row.metadata))) headers[`x-amz-meta-${name}`] = value;
      const checksum = JSON.parse(row.checksum);
      const object: StoredObject = { etag, size, modified, parts, checksum, headers: storedHeaders(headers) };
      database.prepare("INSERT INTO objects VALUES (?, ?, ?, NULL)").run(bucket, key, JSON.stringify(object));
    }
    flush(objects);
    database.exec(`
      INSERT OR REPLACE INTO buckets SELECT name, creation_date FROM s3_buckets;
      INSERT INTO messages SELECT message_id, queue_name, message_attributes ->> '$.group.StringValue', body
        FROM sqs_messages ORDER BY sent_timestamp`);
    const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB 's*_*'").all();
    for (const { name } of tables) database.exec(`DROP TABLE ${name}`);
  });
}
