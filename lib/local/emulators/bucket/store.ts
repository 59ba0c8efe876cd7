// Keeps the objects. Their bytes are in files, so that a range reads only itself and a deletion frees the disk.
//
// A file is on the disk before the database names it, never changes, and is removed only after the database has forgotten
// it. So a crash can leave a file too many, which the next start removes, and never one too few.
import { hash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import { Readable } from "node:stream";
import { promisify } from "node:util";
import { UPLOADS } from "../../../topology/index.ts";
import { flush } from "../../disk.ts";
import { BUCKET, OBJECTS_FOLDER } from "../../services.ts";
import { inTransaction } from "../database.ts";
import type { Queues } from "../queues.ts";
import { S3Error } from "./call.ts";

/** An object of up to this size is kept in its row, where it takes one flush and not three. */
const ROW_BYTES = 16 * 1024;
const MAX_KEY_BYTES = 1024;

export interface Address {
  readonly bucket: string;
  readonly key: string;
}

export interface Part {
  readonly file: string;
  readonly size: number;
}

export interface StoredObject {
  readonly etag: string;
  readonly size: number;
  readonly modified: string;
  readonly headers: Record<string, string>;
  /** The header of the checksum that it was uploaded with. */
  readonly checksum?: Record<string, string>;
  /** A file for each part that it was uploaded in, so that joining them needs no more disk. None if it is in its row. */
  readonly parts: readonly Part[];
}

/** An upload in parts. It lasts only as long as `serve` does, since nobody is left to finish it. */
export interface Upload extends Address, Pick<StoredObject, "modified" | "headers"> {
  readonly parts: Map<number, Part & { readonly etag: string }>;
}

/** Is shown the object that a write would replace, and throws to stop the write. */
type Check = (replaced: StoredObject | null) => void;

export function etagOf(bytes: Uint8Array, suffix = ""): string {
  return `"${hash("md5", bytes)}${suffix}"`;
}

export class BucketStore {
  readonly uploads = new Map<string, Upload>();
  readonly #statements = new Map<string, StatementSync>();
  readonly #database: DatabaseSync;
  readonly #folder: string;
  readonly #queues: Queues;

  constructor(database: DatabaseSync, folder: string, queues: Queues) {
    this.#database = database;
    this.#folder = folder;
    this.#queues = queues;
  }

  /** Runs a statement, and gives its rows. */
  sql<Row = Record<string, string>>(text: string, ...values: SQLInputValue[]): Row[] {
    const statement = this.#statements.get(text) ?? this.#database.prepare(text);
    this.#statements.set(text, statement);
    return statement.all(...values) as Row[];
  }

  /** Removes the files that no object has, and the objects that have lost a file, whose keys it returns. */
  recover(): string[] {
    const unused = new Set(fs.readdirSync(this.#folder));
    const hasFiles = unused.size > 0;
    const rows = this.sql<Address & { parts: string }>("SELECT bucket, key, about -> 'parts' AS parts FROM objects");
    const isKept = (part: Part): boolean => unused.delete(part.file) && this.#isWhole(part);
    const lost = rows.filter(({ parts }) => !JSON.parse(parts).map(isKept).every(Boolean));
    // The folder may only have been moved, so its objects are not forgotten.
    if (lost.length > 0 && !hasFiles) throw new Error(`${OBJECTS_FOLDER}/ is missing or empty`);
    for (const address of lost) this.delete(address);
    this.removeFiles([...unused].map((file) => ({ file })));
    return lost.map(({ key }) => key);
  }

  find({ bucket, key }: Address): StoredObject | null {
    return JSON.parse(
      this.sql("SELECT about FROM objects WHERE bucket = ? AND key = ?", bucket, key)[0]?.about ?? "null",
    );
  }

  /** The bytes from `start` up to `end`. Every file is opened now, so that a download outlives its object. */
  read({ bucket, key }: Address, { parts }: StoredObject, start: number, end: number): Readable {
    if (parts.length === 0) {
      const [row] = this.sql<{ body: Uint8Array }>(
        "SELECT body FROM objects WHERE bucket = ? AND key = ?",
        bucket,
        key,
      );
      return Readable.from([row?.body.subarray(start, end)], { objectMode: false });
    }
    if (!parts.every((part) => this.#isWhole(part)))
      throw new Error(`A file of ${key} is missing or damaged. Delete the object, or upload it again.`);
    const streams: Readable[] = [];
    let offset = 0;
    for (const { file, size } of parts) {
      const range = {
        start: Math.max(start - offset, 0),
        end: Math.min(end - offset, size) - 1,
        highWaterMark: 2 ** 18,
      };
      offset += size;
      if (range.start > range.end) continue;
      streams.push(fs.createReadStream("", { ...range, fd: fs.openSync(join(this.#folder, file), "r") }));
    }
    async function* chunks(): AsyncGenerator<Buffer> {
      for (const stream of streams) yield* stream;
    }
    return Readable.from(chunks(), { objectMode: false }).once("close", () => streams.map((one) => one.destroy()));
  }

  /** The bytes are written off this thread, which goes on answering other calls. */
  async writeFile(bytes: Uint8Array): Promise<Part> {
    const part = { file: randomUUID(), size: bytes.length };
    try {
      // `fs.promises` would write it in small pieces, and come back to this thread after each.
      await promisify(fs.writeFile)(join(this.#folder, part.file), bytes, { flush: true });
      return part;
    } catch (error) {
      this.removeFiles([part]);
      throw error;
    }
  }

  removeFiles(parts: Iterable<Pick<Part, "file">>): void {
    for (const { file } of parts) fs.rmSync(join(this.#folder, file), { force: true, recursive: true });
  }

  async put(
    address: Address,
    bytes: Uint8Array,
    described: Pick<StoredObject, "headers" | "checksum">,
    check?: Check,
  ): Promise<StoredObject> {
    const content = { ...described, etag: etagOf(bytes), size: bytes.length };
    if (bytes.length <= ROW_BYTES) return this.commit(address, { ...content, parts: [] }, check, bytes);
    const parts = [await this.writeFile(bytes)];
    try {
      return this.commit(address, { ...content, parts }, check);
    } catch (error) {
      this.removeFiles(parts);
      throw error;
    }
  }

  /** Stores an object and its event together, or neither. */
  commit(address: Address, content: Omit<StoredObject, "modified">, check?: Check, body?: Uint8Array): StoredObject {
    const { bucket, key } = address;
    if (Buffer.byteLength(key) > MAX_KEY_BYTES)
      throw new S3Error("KeyTooLongError", `A key holds ${MAX_KEY_BYTES} bytes.`);
    const replaced = this.find(address);
    check?.(replaced);
    // A new file's name is not on the disk until its folder is flushed.
    if (content.parts.length > 0) flush(this.#folder);
    const object = { ...content, modified: new Date().toISOString() };
    const write = (): unknown =>
      this.sql("INSERT OR REPLACE INTO objects VALUES (?, ?, ?, ?)", bucket, key, JSON.stringify(object), body ?? null);
    if (bucket !== BUCKET || !key.startsWith(UPLOADS.prefix)) write();
    else this.#queues.send(UPLOADS.queue, [{ MessageBody: eventOf(key, object) }], write);
    this.removeFiles(replaced?.parts ?? []);
    return object;
  }

  delete(...addresses: Address[]): void {
    const parts = addresses.flatMap((address) => this.find(address)?.parts ?? []);
    inTransaction(this.#database, () => {
      for (const { bucket, key } of addresses)
        this.sql("DELETE FROM objects WHERE bucket = ? AND key = ?", bucket, key);
    });
    this.removeFiles(parts);
  }

  endUpload(uploadId: string): void {
    this.removeFiles(this.uploads.get(uploadId)?.parts.values() ?? []);
    this.uploads.delete(uploadId);
  }

  #isWhole({ file, size }: Part): boolean {
    return fs.statSync(join(this.#folder, file), { throwIfNoEntry: false })?.size === size;
  }
}

/** What the functions read of S3's event. */
function eventOf(key: string, { size, etag, modified }: StoredObject): string {
  const encoded = encodeURIComponent(key).replaceAll("%2F", "/").replaceAll("%20", "+");
  const object = { key: encoded, size, eTag: etag.slice(1, -1), sequencer: process.hrtime.bigint().toString(16) };
  return JSON.stringify({ Records: [{ eventTime: modified, s3: { object } }] });
}
