import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod/mini";
import { newApiKey } from "../../functions/secrets/index.ts";
import { CommandError } from "../system/index.ts";
import { flush, storageError } from "./disk.ts";
import { type Credentials, newCredentials, PARTS } from "./services.ts";

/** The whole folder's format, kept in `cloud.json`. */
const FORMAT = 3;
const ENDPOINTS_FORMAT = 1;
const SQLITE_BUSY = 5;
const DISPOSABLE = "Delete it: it holds no data.";
const NEW_KEYS = "Delete it to get a new API key and credentials; games and jobs are kept.";
/** The file that holds the folder's format and its secrets. */
export const SETTINGS_FILE = "cloud.json";
const OWN_NAMES: readonly string[] = [...Object.values(PARTS), SETTINGS_FILE, "endpoints.json", "lock", ".gitignore"];

const settingsSchema = z.object({
  apiKey: z.string().check(z.minLength(1)),
  credentials: z._default(z.object({ accessKeyId: z.string(), secretAccessKey: z.string() }), newCredentials),
});
/** They are the same at every start, so that a signed-in page stays signed in. */
type Secrets = z.infer<typeof settingsSchema>;

export interface Endpoints extends Credentials {
  readonly apiUrl: string;
  readonly sharedUrl?: string;
  readonly apiKey: string;
  readonly s3Endpoint: string;
  readonly bucket: string;
  readonly region: string;
}

export interface DataFolder extends Secrets {
  /** Writes `endpoints.json`, which lasts until the folder is released. */
  writeEndpoints(endpoints: Endpoints): void;
  release(): void;
}

/** Creates the folder if it is missing, and keeps any other `parlor serve` out of it. */
export function claimDataFolder(path: string): DataFolder {
  createPrivateFolder(path);
  const lock = mapErrors(join(path, "lock"), DISPOSABLE, () => takeLock(path));
  const endpointsFile = join(path, "endpoints.json");
  try {
    mapErrors(endpointsFile, DISPOSABLE, () => fs.rmSync(endpointsFile, { force: true }));
    const secrets = mapErrors(join(path, SETTINGS_FILE), NEW_KEYS, loadSecrets);
    for (const part of Object.values(PARTS)) createPrivateFolder(join(path, part), true);
    const writeEndpoints = (endpoints: Endpoints): void =>
      mapErrors(endpointsFile, DISPOSABLE, (file) => writePrivately(file, { format: ENDPOINTS_FORMAT, ...endpoints }));
    const release = (): void => {
      fs.rmSync(endpointsFile, { force: true });
      lock.close();
    };
    return { ...secrets, writeEndpoints, release };
  } catch (error) {
    lock.close();
    throw error;
  }
}

/** Closes a folder to other users. A data folder that also holds the user's own files keeps its mode and its place in git. */
export function createPrivateFolder(path: string, isPart = false): void {
  mapErrors(path, "Choose another folder.", () => {
    fs.mkdirSync(path, { recursive: true, mode: 0o700 });
    if (!isPart && !fs.readdirSync(path).every((name) => OWN_NAMES.includes(name))) return;
    // Only its owner may change a folder's mode, and a mounted volume often has another.
    if (fs.statSync(path).uid === process.getuid?.()) fs.chmodSync(path, 0o700);
    if (!isPart && !fs.existsSync(join(path, ".gitignore"))) fs.writeFileSync(join(path, ".gitignore"), "*\n");
  });
}

/** Turns any failure into a message that names the path and what to do. */
function mapErrors<T>(path: string, remedy: string, use: (path: string) => T): T {
  try {
    return use(path);
  } catch (error) {
    throw error instanceof CommandError ? error : storageError(path, error, remedy);
  }
}

/** SQLite takes the operating system's file lock, which ends with the process. A pid file would outlive a crash. */
function takeLock(path: string): DatabaseSync {
  const lock = new DatabaseSync(join(path, "lock"));
  try {
    lock.exec("BEGIN EXCLUSIVE");
    return lock;
  } catch (error) {
    lock.close();
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    throw new CommandError(
      `The data folder ${path} is already in use by another \`parlor serve\`. Stop that one, or choose another folder with --data.`,
    );
  }
}

function loadSecrets(file: string): Secrets {
  let stored: unknown = null;
  try {
    stored = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : { apiKey: newApiKey() };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  const format = z.object({ format: z.number() }).safeParse(stored).data?.format ?? 1;
  if (format > FORMAT) throw new CommandError(`${file} has format ${format}, from a newer Parlor. Upgrade to use it.`);
  const secrets = settingsSchema.safeParse(stored).data;
  if (!secrets) throw new CommandError(`${file} is damaged. ${NEW_KEYS}`);
  const settings = { format: FORMAT, ...secrets };
  if (!isDeepStrictEqual(stored, settings)) writePrivately(file, settings);
  fs.chmodSync(file, 0o600);
  return secrets;
}

/** Only the owner may read the file, since it holds secrets. The rename keeps readers from seeing half of it. */
function writePrivately(file: string, value: object): void {
  fs.writeFileSync(`${file}.new`, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush: true });
  fs.renameSync(`${file}.new`, file);
  flush(dirname(file));
}
