// Folders and archives as lists of entries. Nothing is unpacked onto the teacher's disk.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import tar from "tar-stream";
import yauzl from "yauzl";
import { decodeText } from "../../engine/text/index.ts";

export interface Entry {
  /** With `/` between its parts, and at the end of a folder's. */
  readonly path: string;
  readonly size: number;
  /** Null for a link, a device or a pipe. */
  readonly read: (() => Promise<Buffer>) | null;
  /** Where it is on disk, unless it is in an archive. */
  readonly file?: string;
}

export type Files = Map<string, Uint8Array>;

/** The message says why a hand-in cannot be opened. */
export class Refusal extends Error {}

export const MAX_BYTES = 2 ** 26;
export const TOO_LARGE = `It unpacks to more than ${MAX_BYTES / 2 ** 20} MB.`;
/** What a Mac, an editor or version control adds. */
const CLUTTER = /(^|\/)(__MACOSX\/|__pycache__\/|\.(?!\.?\/)[^/]+\/|\._|\.#|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/;

export function folderEntries(folder: string, ignored: readonly string[], within = ""): Entry[] {
  return readdirSync(join(folder, within), { withFileTypes: true }).flatMap((entry) => {
    const path = within + entry.name + (entry.isDirectory() ? "/" : "");
    if (CLUTTER.test(path) || ignored.includes(join(folder, within, entry.name))) return [];
    if (entry.isDirectory()) return [{ path, size: 0, read: null }, ...folderEntries(folder, ignored, path)];
    return [entry.isFile() ? fileEntry(join(folder, path), path) : { path, size: 0, read: null }];
  });
}

export function fileEntry(file: string, path: string): Entry {
  return { path, file, size: statSync(file).size, read: async () => readFileSync(file) };
}

/** Told by its first bytes, since names are often wrong. Documents and Java's libraries are zips too. */
export function archiveKind(name: string, start: Buffer): "zip" | "gzip" | "tar" | null {
  const text = start.toString("latin1", 0, 512);
  if (text.startsWith("PK\x03\x04")) return /\.(docx|xlsx|pptx|od[tsp]|pages|jar)$/i.test(name) ? null : "zip";
  if (text.startsWith("\x1f\x8b")) return "gzip";
  return /^.{100}[0-7 ]{6}[0-7 \0]\0.{40}[0-7 ]{6}[ \0]{2}/s.test(text) ? "tar" : null;
}

/** A zip on disk is read an entry at a time, so a class may be of any size. */
export async function zipEntries(source: string | Buffer): Promise<Entry[]> {
  // yauzl's own reading of names would refuse a whole class for one bad name.
  const options = { decodeStrings: false, autoClose: false };
  const zip = await (typeof source === "string"
    ? yauzl.openPromise(source, options)
    : yauzl.fromBufferPromise(source, options));
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) {
    const isLink = ((entry.externalFileAttributes >>> 16) & 0o170000) === 0o120000;
    const read = async (): Promise<Buffer> => buffer(await zip.openReadStreamPromise(entry));
    entries.push({ path: decodeText(entry.fileNameRaw), size: entry.uncompressedSize, read: isLink ? null : read });
  }
  return tidy(entries);
}

export async function archiveEntries(name: string, bytes: Buffer): Promise<Entry[]> {
  const kind = archiveKind(name, bytes);
  if (kind === "zip") return zipEntries(bytes);
  if (kind === "gzip") {
    const unzipped = gunzipSync(bytes, { maxOutputLength: MAX_BYTES });
    const inner = name.replace(/\.gz$/i, "");
    if (archiveKind(inner, unzipped) === "tar") return archiveEntries(inner, unzipped);
    return [{ path: inner, size: unzipped.length, read: async () => unzipped }];
  }
  const entries: Entry[] = [];
  const reader = tar.extract({ allowUnknownFormat: true } as object);
  reader.end(bytes);
  for await (const entry of reader) {
    const { name, type, linkname } = entry.header;
    const content = await buffer(entry);
    // tar writes a file that it was given twice as a link to itself.
    if (type === "directory" || (type === "link" && linkname === name)) continue;
    entries.push({ path: name, size: content.length, read: type === "file" ? async () => content : null });
  }
  return tidy(entries);
}

function tidy(entries: readonly Entry[]): Entry[] {
  return entries
    .map((entry) => ({ ...entry, path: entry.path.replaceAll("\\", "/").replace(/^(\.\/)+/, "") }))
    .filter(({ path }) => path !== "" && !CLUTTER.test(path));
}

/** Every file is executable, since a zip does not say which scripts were. */
export function tarOf(files: Iterable<readonly [string, Uint8Array]>): Promise<Buffer> {
  const writer = tar.pack();
  const mtime = new Date("2020-01-01");
  for (const [name, bytes] of files) writer.entry({ name, mode: 0o755, mtime }, Buffer.from(bytes));
  writer.finalize();
  return buffer(writer);
}
