import { createReadStream, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { LIMITS } from "../../engine/candyland/rules/index.ts";
import { counted, decodeText, plain } from "../../engine/text/index.ts";
import { isLeftover, isLeftoverFolder } from "../../functions/resources/index.ts";
import { causeOf, isSystemError, UsageError } from "../system/index.ts";
import { isParlorsOwn } from "./out-folder.ts";

/** What messages call the file. */
export function fileName(path: string): string {
  return path === "-" ? "stdin" : path;
}

/** A file, or standard input for `-`. Stops soon after `limit`: enough to tell that there is too much. */
export async function readBytes(path: string, limit: number): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > limit) break;
    }
  } catch (error) {
    throw isSystemError(error) ? new UsageError(plain(`${fileName(path)}: ${causeOf(error)}`)) : error;
  }
  return Buffer.concat(chunks);
}

/** For a file that only describes others, and so may be missing: then there is no text. */
export function textIfAny(path: string): Promise<string> {
  return readBytes(path, LIMITS.fileBytes).then(decodeText, () => "");
}

/** What cannot be looked at is taken for a file, so that reading it gives the reason. */
export function isFolder(path: string): boolean {
  try {
    return path !== "-" && statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The files at any depth of a folder, less leftovers and Parlor's own results, as sorted paths within it. */
export function filesWithin(folder: string): string[] {
  const all = namesWithin(folder);
  const names = all.filter((name) => !isParlorsOwn(dirname(join(folder, name)), basename(name)));
  const results = counted(all.length - names.length, "file");
  if (names.length < all.length) console.error(`${plain(folder)}: passed over ${results} of Parlor's own results`);
  if (names.length > 0) return names.sort();
  throw new UsageError(`${plain(folder)}: there are no files in this folder, apart from any hidden or temporary ones`);
}

/** Links are followed, unless they lead back to one of the `outer` folders. */
function namesWithin(folder: string, outer: readonly string[] = []): string[] {
  const real = realpathSync(folder);
  if (outer.includes(real)) return [];
  return readdirSync(folder).flatMap((name) => {
    const path = join(real, name);
    if (!isFolder(path)) return isLeftover(name) ? [] : [name];
    return isLeftoverFolder(name) ? [] : namesWithin(path, [...outer, real]).map((inner) => `${name}/${inner}`);
  });
}

export function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}
