import { createReadStream, readdirSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { plain } from "../../engine/text/plain.ts";
import { UsageError } from "./errors.ts";

const FILE_ERRORS: Record<string, string> = {
  ENOENT: "no such file",
  ENOTDIR: "no such file",
  ENAMETOOLONG: "no such file",
  EISDIR: "this is a folder, not a file",
  EACCES: "no permission to read this file",
};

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
    const cause = error instanceof Error && "code" in error && FILE_ERRORS[String(error.code)];
    throw cause ? new UsageError(plain(`${fileName(path)}: ${cause}`)) : error;
  }
  return Buffer.concat(chunks);
}

/** What cannot be looked at is taken for a file, so that reading it gives the reason. */
export function isFolder(path: string): boolean {
  try {
    return path !== "-" && statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The files at any depth of a folder, less hidden ones, as sorted paths within it. */
export function filesWithin(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, withFileTypes: true })
    .map((entry) => withSlashes(relative(folder, join(entry.parentPath, entry.name))))
    .filter((name) => !/(^|\/)\./.test(name) && !isFolder(join(folder, name)));
  if (names.length === 0) throw new UsageError(`${plain(folder)}: there are no files in this folder`);
  return names.sort();
}

export function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}
