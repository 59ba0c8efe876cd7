// Runs the stand-ins for S3 and SQS.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { closeServer, listen } from "../listen.ts";
import { OBJECTS_FOLDER } from "../services.ts";
import { bucketServer } from "./bucket/operations.ts";
import { BucketStore } from "./bucket/store.ts";
import { openDatabase } from "./database.ts";
import { host, options } from "./host.ts";
import { openQueues } from "./queues.ts";
import { upgradeDatabase } from "./upgrade.ts";

/** Unused space below this is not worth rewriting the database for. */
const SLACK_BYTES = 2 ** 20;
const FREE_BYTES = "SELECT freelist_count * page_size AS bytes FROM pragma_freelist_count, pragma_page_size";

// Only tests have temporary storage. They need no flushes, and they move their clocks by days.
const isTemporary = options.folder === undefined;
const folder = options.folder ?? mkdtempSync(join(tmpdir(), "parlor-bucket-"));
const objects = join(folder, OBJECTS_FOLDER);
mkdirSync(folder, { recursive: true });
const database = openDatabase(folder);
if (isTemporary) database.exec("PRAGMA synchronous = OFF");
mkdirSync(objects, { recursive: true });
upgradeDatabase(database, objects);

const queues = openQueues(database);
const store = new BucketStore(database, objects, queues);
const lostKeys = store.recover();
if (Number(database.prepare(FREE_BYTES).get()?.bytes) > SLACK_BYTES)
  database.exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");

const bucket = bucketServer(store, {
  credentials: options.credentials,
  maxSkewMs: isTemporary ? Infinity : 15 * 60_000,
});
await host(queues.server, { s3: await listen(bucket, options.port), lostKeys });
await closeServer(bucket);
for (const uploadId of store.uploads.keys()) store.endUpload(uploadId);
database.close();
if (isTemporary) rmSync(folder, { recursive: true });
process.exit();
