// Copies a data folder as it stood at one moment, whether or not `serve` is using it.
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { UsageError } from "../system/index.ts";
import { createPrivateFolder, SETTINGS_FILE } from "./data-folder.ts";
import { flush, storageError } from "./disk.ts";
import { DATABASE_FILE, OBJECTS_FOLDER, PARTS } from "./services.ts";

const DATABASE = join(PARTS.bucket, DATABASE_FILE);
const OBJECTS = join(PARTS.bucket, OBJECTS_FOLDER);
const LOCK_WAIT_MS = 60_000;

/** `target` becomes a data folder of its own. It appears only once it is whole and on the disk. */
export function backUp(data: string, target: string): void {
  const missing = [SETTINGS_FILE, PARTS.table, DATABASE].find((name) => !fs.existsSync(join(data, name)));
  if (missing) throw new UsageError(`${data} is not a data folder: it has no ${missing}. Name one with --data.`);
  if (fs.existsSync(target)) throw new UsageError(`${target} already exists. A backup needs a new folder.`);
  const draft = join(dirname(target), `.partial-${basename(target)}`);
  createPrivateFolder(draft);
  try {
    copyData(data, draft);
    for (const name of fs.readdirSync(draft, { recursive: true })) flush(join(draft, `${name}`));
    flush(draft);
    fs.renameSync(draft, target);
    flush(dirname(target));
  } catch (error) {
    fs.rmSync(draft, { recursive: true, force: true });
    throw storageError(`${data} and ${target}`, error, "No backup was made.");
  }
}

/**
 * While this holds the database's write lock, no object or message can change, so the table is copied at a moment that
 * agrees with them. Most bytes are copied beforehand, to keep that pause short.
 */
function copyData(data: string, draft: string): void {
  const copyObjects = (): void => copyNewFiles(join(data, OBJECTS), join(draft, OBJECTS));
  // The second round copies what was written during the first, which may have been long.
  for (let round = 0; round < 2; round++) copyObjects();

  const [lock, reader] = [new DatabaseSync(join(data, DATABASE)), new DatabaseSync(join(data, DATABASE))];
  try {
    lock.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; BEGIN IMMEDIATE`);
    fs.rmSync(join(draft, DATABASE), { force: true });
    reader.prepare("VACUUM INTO ?").run(join(draft, DATABASE));
    copyObjects();
    // LevelDB only appends to its log, so any length of that is valid. Its other files must be of one generation.
    for (let copied = ""; copied !== tableGeneration(data); ) {
      copied = tableGeneration(data);
      fs.rmSync(join(draft, PARTS.table), { recursive: true, force: true });
      copyNewFiles(join(data, PARTS.table), join(draft, PARTS.table));
    }
  } finally {
    reader.close();
    lock.close();
  }
  fs.copyFileSync(join(data, SETTINGS_FILE), join(draft, SETTINGS_FILE));
}

/** Changes whenever LevelDB adds a file, removes one, or records in its manifest that it has. */
function tableGeneration(data: string): string {
  const folder = join(data, PARTS.table);
  const describe = (name: string): string => (name.startsWith("MANIFEST") ? name + sizeOf(folder, name) : name);
  return fs.readdirSync(folder).map(describe).join("/");
}

/** An object's file never changes once it is written, so a copy of the same size is whole. */
function copyNewFiles(from: string, to: string): void {
  fs.mkdirSync(to, { recursive: true, mode: 0o700 });
  // A folder of format 1 has no files of objects. LevelDB's LOCK holds nothing, and Windows refuses to read it.
  for (const name of fs.existsSync(from) ? fs.readdirSync(from) : []) {
    try {
      if (name !== "LOCK" && sizeOf(from, name) !== sizeOf(to, name))
        fs.copyFileSync(join(from, name), join(to, name), fs.constants.COPYFILE_FICLONE);
    } catch (error) {
      // `serve` may have deleted the file since it was listed.
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    }
  }
}

function sizeOf(folder: string, name: string): number | undefined {
  return fs.statSync(join(folder, name), { throwIfNoEntry: false })?.size;
}
