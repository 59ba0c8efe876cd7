import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** Describes the sources that `dist/` was built from. */
export const STAMP = join(ROOT, "dist", ".sources");
const SOURCES = [
  "bin",
  "lib",
  "functions",
  "engine",
  "docs/examples",
  "docs/config.md",
  "package.json",
  "package-lock.json",
];

/** Hidden files, editors' locks, autosaves and backups, and what the build itself writes. */
const NOT_SOURCE = /^[.#]|~$|\.generated\.ts$/;
/** A link that leads nowhere or to itself, or a file that was removed after its folder was listed. */
const ABSENT = ["ENOENT", "ENOTDIR", "ELOOP"];

/** @typedef {{ path: string, size: number, mtimeMs: number }} SourceFile */

/**
 * A text that changes whenever a source file is edited, added or removed.
 * @returns {string}
 */
export function describeSources() {
  return SOURCES.flatMap((path) => sourceFiles(path))
    .map(({ path, size, mtimeMs }) => `${path} ${size} ${mtimeMs}\n`)
    .join("");
}

/**
 * The source files at or under a path from the checkout's root.
 * @param {string} path
 * @param {string[]} parents The real paths of the folders above, so that a link to one of them is not followed.
 * @returns {SourceFile[]}
 */
export function sourceFiles(path, parents = []) {
  try {
    const file = statSync(join(ROOT, path));
    if (!file.isDirectory()) return [{ path, size: file.size, mtimeMs: file.mtimeMs }];
    const folder = realpathSync.native(join(ROOT, path));
    if (parents.includes(folder)) return [];
    return readdirSync(folder)
      .filter((name) => !NOT_SOURCE.test(name))
      .flatMap((name) => sourceFiles(join(path, name), [...parents, folder]));
  } catch (error) {
    if (hasCode(error, ABSENT)) return [];
    throw error;
  }
}

/**
 * Whether a system call failed in one of these ways.
 * @param {unknown} error
 * @param {string[]} codes
 * @returns {boolean}
 */
export function hasCode(error, codes) {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}
