import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { claimDataFolder } from "../../../lib/local/data-folder.ts";
import { appendLog } from "../../../lib/local/lambda-runtime.ts";
import { ROOT, scratchFolder } from "../../support/command.ts";

test("a new folder is private, keeps itself out of git, and keeps its own key and credentials", () => {
  const path = join(scratchFolder(), "new", "data");
  const first = claimDataFolder(path);
  first.writeEndpoints({ apiKey: first.apiKey });
  for (const file of ["cloud.json", "endpoints.json"]) expect(statSync(join(path, file)).mode & 0o077).toBe(0);
  expect(readFileSync(join(path, ".gitignore"), "utf8")).toBe("*\n");
  first.release();
  expect(existsSync(join(path, "endpoints.json"))).toBe(false);

  const second = claimDataFolder(path);
  second.release();
  expect([second.apiKey, second.credentials]).toEqual([first.apiKey, first.credentials]);

  const other = claimDataFolder(scratchFolder());
  other.release();
  expect(other.credentials.secretAccessKey).not.toBe(first.credentials.secretAccessKey);
});

test("a folder of format 1 keeps its key, gains credentials, and is closed to other users", () => {
  const path = scratchFolder();
  cpSync(join(ROOT, "test/fixtures/format-1/data-folder"), path, { recursive: true });
  chmodSync(path, 0o755);
  const folder = claimDataFolder(path);
  folder.release();
  expect(folder.apiKey).toBe("parlor_fixture");
  expect(statSync(path).mode & 0o077).toBe(0);
  const { apiKey, credentials } = folder;
  expect(JSON.parse(readFileSync(join(path, "cloud.json"), "utf8"))).toEqual({ format: 3, apiKey, credentials });
});

test("a folder that holds the user's own files stays as it is, and only Parlor's parts are closed", () => {
  const path = scratchFolder();
  writeFileSync(join(path, "mine.txt"), "");
  chmodSync(path, 0o755);
  claimDataFolder(path).release();
  const modes = [".", "table", "bucket-and-queues", "logs"].map((name) => statSync(join(path, name)).mode & 0o777);
  expect([modes, existsSync(join(path, ".gitignore"))]).toEqual([[0o755, 0o700, 0o700, 0o700], false]);
});

test.each(["table", "bucket-and-queues", "logs"])("a file in the place of %s gets a sentence", (name) => {
  const path = scratchFolder();
  writeFileSync(join(path, name), "");
  expect(() => claimDataFolder(path)).toThrow(`Cannot use ${join(path, name)}: a file is where a folder must be.`);
});

const garbage = (path) => writeFileSync(path, "garbage ".repeat(100));

test.each([
  ["lock", garbage],
  ["lock", mkdirSync],
  ["cloud.json", mkdirSync],
  ["endpoints.json", mkdirSync],
])("a damaged %s is named, and deleting it is the cure", (name, damage) => {
  const path = scratchFolder();
  damage(join(path, name));
  expect(() => claimDataFolder(path)).toThrow(new RegExp(`^Cannot use ${join(path, name)}: .*\\n.*Delete it`));
  rmSync(join(path, name), { recursive: true });
  claimDataFolder(path).release();
});

test.each([
  ['{"format": 4}', /format 4, from a newer Parlor/],
  ['{"format": 1, "api', /cloud.json is damaged/],
])("%s is refused, and left as it is", (text, message) => {
  const path = scratchFolder();
  writeFileSync(join(path, "cloud.json"), text);
  expect(() => claimDataFolder(path)).toThrow(message);
  expect(readFileSync(join(path, "cloud.json"), "utf8")).toBe(text);
});

test("a full log is set aside, and only one old log is kept", () => {
  const path = scratchFolder();
  const log = (text) => appendLog(join(path, "worker.log"), text);
  for (const letter of "ab") log(Buffer.alloc(16 * 2 ** 20, letter));
  log("c");
  expect(readdirSync(path).map((name) => [name, readFileSync(join(path, name), "latin1")[0]])).toEqual([
    ["worker.log", "c"],
    ["worker.old.log", "b"],
  ]);
});
