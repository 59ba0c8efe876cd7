// One SQLite database holds the queues' messages and the list of objects, so that an upload and its event are one write.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { BUCKET, DATABASE_FILE, OBJECTS_FOLDER } from "../services.ts";

const BACKUP_WAIT_MS = 20_000;

/** `about` is a `StoredObject` in JSON. SQLite sorts keys by their UTF-8 bytes, as S3 does. */
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS buckets (name TEXT PRIMARY KEY, created TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS objects (bucket TEXT, key TEXT, about TEXT NOT NULL, body BLOB, PRIMARY KEY (bucket, key));
  CREATE TABLE IF NOT EXISTS messages (id TEXT PRIMARY KEY, queue TEXT NOT NULL, groupId TEXT, body TEXT NOT NULL);
  INSERT OR IGNORE INTO buckets VALUES ('${BUCKET}', strftime('%FT%TZ'))`;

export function openDatabase(folder: string): DatabaseSync {
  const database = new DatabaseSync(join(folder, DATABASE_FILE));
  if (database.prepare("PRAGMA quick_check(1)").get()?.quick_check !== "ok")
    throw new Error(`${DATABASE_FILE} is malformed`);
  // The tables are made before the folder of objects is. Going on without them would remove every object's file.
  if (!database.prepare("SELECT 1 FROM sqlite_schema").get() && existsSync(join(folder, OBJECTS_FOLDER)))
    throw new Error(`${DATABASE_FILE} is missing or empty`);
  // A commit is on the disk before it returns, and waits while `parlor backup` holds the write lock.
  database.exec(`PRAGMA busy_timeout = ${BACKUP_WAIT_MS}; PRAGMA journal_mode = WAL`);
  database.exec(`PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; ${SCHEMA}`);
  return database;
}

export function inTransaction(database: DatabaseSync, write: () => void): void {
  database.exec("BEGIN IMMEDIATE");
  try {
    write();
    database.exec("COMMIT");
  } catch (error) {
    try {
      database.exec("ROLLBACK");
    } catch {
      // SQLite has already rolled back if the disk was full.
    }
    throw error;
  }
}
