// From the command line's paths to hand-ins, and from a hand-in to its files.
import { createReadStream, readFileSync, statSync } from "node:fs";
import { basename, posix, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { parse } from "yaml";
import { decodeText, plain } from "../../engine/text/index.ts";
import { causeOf, isSystemError, UsageError } from "../system/index.ts";
import * as archives from "./archives.ts";
import { type Entry, type Files, MAX_BYTES, Refusal, TOO_LARGE } from "./archives.ts";
import { MAIN, MAKEFILE, README, SOURCE } from "./build.ts";

export interface HandIn {
  readonly name: string;
  readonly id?: string;
  readonly late?: boolean;
  readonly site?: string;
  /** In the order of their upload. */
  readonly entries: readonly Entry[];
}

const ARCHIVE = /\.(tar|tgz|gz|zip)$/i;
const MAX_FILES = 5000;
const MAX_ARCHIVES = 20;

/** `ignored` are the teacher's own files, which may lie among the students'. With `single`, a path is one student's. */
export async function findHandIns(paths: string[], ignored: string[], single = false): Promise<HandIn[]> {
  const own = ignored.map((path) => resolve(path));
  const all = await Promise.all(paths.map((path) => handInsAt(path, own, single))).catch((error) => {
    throw isSystemError(error) ? new UsageError(plain(`${error.path}: ${causeOf(error)}.`)) : error;
  });
  // A student who is in two downloads is marked on the one named last.
  const isSame = (one: HandIn, other: HandIn): boolean => !!one.id && one.id === other.id && one.name === other.name;
  const found = all
    .flat()
    .reduce((earlier, later) => [...earlier.filter((one) => !later.some((other) => isSame(one, other))), ...later], []);
  if (found.length === 0) throw new UsageError("No hand-ins were found.");
  return found.sort((one, other) => one.name.localeCompare(other.name, "en"));
}

/** A list of hand-ins for each download at a path. */
async function handInsAt(path: string, ignored: string[], single: boolean): Promise<HandIn[][]> {
  const name = basename(resolve(path));
  const isFolder = statSync(path).isDirectory();
  const entries = isFolder ? archives.folderEntries(resolve(path), ignored) : [archives.fileEntry(path, name)];
  const whole = { name: isFolder ? name : stemOf(name), entries };
  if (single) return [[whole]];
  if (!isFolder) return [(await classIn(whole)) ?? [whole]];

  // The folder may be where the teacher keeps the downloads. Among many students, a like archive is one student's.
  const found = await split(whole, false);
  const programs = found.filter((it) => !it.site && it.entries.some(isProgram));
  const classes = new Map<HandIn, HandIn[]>();
  const isAlone = programs.length === 1 && !found.some(({ site }) => site);
  for (const handIn of programs) {
    const inside = await classIn(handIn).catch((error) => (isAlone ? Promise.reject(error) : null));
    if (inside && (isAlone || inside[0]?.site)) classes.set(handIn, inside);
  }
  if (2 * classes.size < programs.length) return [found];
  return [found.filter((handIn) => !classes.has(handIn)), ...classes.values()];
}

/** The students in a download or in an archive of hand-ins. Null for one student's work. */
async function classIn(whole: HandIn): Promise<HandIn[] | null> {
  const file = whole.entries.length === 1 && whole.entries[0]?.file;
  if (!file) return (await fromSite(whole.entries)) && split(whole, false);
  const kind = archives.archiveKind(file, await buffer(createReadStream(file, { end: 512 })));
  if (!kind || (kind !== "zip" && statSync(file).size > MAX_BYTES)) return null;
  const opening =
    kind === "zip" ? archives.zipEntries(file) : archives.archiveEntries(basename(file), readFileSync(file));
  const entries = await opening.catch(() => {
    if (kind === "zip")
      throw new UsageError(plain(`${file}: this zip is damaged or was cut short. Download it again.`));
    // A tar that cannot be opened is taken for one student's, and gets a row that says why.
    return [];
  });
  const found = await split({ ...whole, entries }, true);
  return found.length > 1 || found[0]?.site ? found : null;
}

const isProgram = ({ path }: Entry): boolean => SOURCE.test(path) || ARCHIVE.test(path);
const stemOf = (name: string): string => name.replace(/(?<=.)(\.tar)?\.\w{1,4}$/i, "");

/** A download or a folder of hand-ins as its students, and one student's as itself. */
async function split(whole: HandIn, isArchive: boolean): Promise<HandIn[]> {
  const entries = whole.entries.filter(({ path }) => !/^\.[^./]/.test(path));
  const download = await fromSite(entries);
  const tops = [...Map.groupBy(download?.rest ?? entries, topOf)];
  const each = tops.map(([top, members]) => {
    if (!top.endsWith("/") || /^(\.\.)?\/$/.test(top)) return { name: stemOf(top), entries: members };
    const inside = members.map((entry) => ({ ...entry, path: entry.path.slice(top.length) }));
    return { name: top.slice(0, -1), entries: inside.filter(({ path }) => path !== "") };
  });
  if (download) return [...download.handIns, ...each];
  const has = (pattern: RegExp): boolean => tops.some(([top]) => pattern.test(top));
  if (each[0] && each.length === 1 && has(/(?<!^|^\.\.|^src)\/$/)) return split(each[0], isArchive);

  let programs = 0;
  for (const [top, members] of tops) {
    if (SOURCE.test(top) ? MAIN.test(await textOf(members[0])) : members.some(isProgram)) programs++;
  }
  const isOneStudent =
    has(MAKEFILE) ||
    has(/^src\/$/) ||
    (programs < 2 ? isArchive || has(SOURCE) : isArchive && has(SOURCE) && has(README));
  return isOneStudent ? [whole] : each.filter((other) => !README.test(other.name));
}

// Canvas numbers each file, and gives only the latest attempt. The others date each attempt. A student chooses the end
// of a name, so the first match in it says whose the file is.
const SITES = {
  Blackboard: /^(?<key>[^/]+?_(?<id>[^_/]+))_attempt_(?<attempt>\d{4}(-\d\d){5})(_(?<path>.+)|\.txt)$/,
  Moodle: /^(?<name>[^/]+?)_(?<id>\d+)_assignsubmission_(file|onlinetext)_?\/?(?<path>.*)$/,
  Brightspace: /^(?<id>\d+)-\d+ - (?<name>[^/]+?) - (?<attempt>[^/]*\d{4}[^/]*?)(\/| - )(?<path>.*)$/,
  Gradescope: /^submission_(?<id>\d+)\/(?<path>.*)$/,
  Canvas: /^(?<name>[^/]+?)_((?<late>late)_)?(?<id>\d+)_((?<file>\d+)_|(?=(text|link)\.html$))(?<path>.+)$/i,
};
const METADATA = "submission_metadata.yml";

/** The hand-ins of a download, and the entries that are nobody's. Null if most names follow no site's pattern. */
async function fromSite(entries: readonly Entry[]): Promise<{ handIns: HandIn[]; rest: Entry[] } | null> {
  const listed = entries.filter(({ path }) => path !== METADATA && path !== "index.html");
  // A folder counts once, however much the teacher has unpacked into it.
  const tops = [...new Set(listed.map(topOf))];
  const [site, pattern] =
    Object.entries(SITES).find(([, it]) => 2 * tops.filter((top) => it.test(top)).length > tops.length) ?? [];
  if (!site || !pattern) return null;
  const matched = listed.flatMap((entry) => {
    const parts = pattern.exec(entry.path)?.groups;
    return parts ? [{ entry, parts, time: timeOf(parts.attempt ?? "") }] : [];
  });
  const metadata = await textOf(entries.find(({ path }) => path === METADATA));
  const submissions = parse(metadata, { schema: "failsafe", logLevel: "silent", maxAliasCount: -1 });

  const handIns: HandIn[] = [];
  for (const all of Map.groupBy(matched, ({ parts }) => parts.key ?? parts.id).values()) {
    const latest = all.reduce((max, { time }) => Math.max(max, time), 0);
    const files = all.filter(({ time }) => time === latest).sort((a, b) => Number(a.parts.file) - Number(b.parts.file));
    const { id = "", name = id, late } = files.at(-1)?.parts ?? {};
    const receipt = await textOf(files.find(({ parts }) => parts.path === undefined)?.entry);
    // Its labels are translated, and later lines hold the student's own comment.
    const [, fullName = name, username = id] = /^\s*[^:\n]+: *(.+) \((.+)\)/.exec(receipt) ?? [];
    const submitters: Record<string, string>[] = submissions?.[`submission_${id}`]?.[":submitters"] ?? [{}];
    const own = files.flatMap(({ entry, parts: { path } }) => (path ? { ...entry, path } : []));
    for (const submitter of submitters) {
      const who = { name: submitter[":name"] || fullName, id: submitter[":sid"] || username };
      handIns.push({ ...who, late: late !== undefined, site, entries: own });
    }
  }
  return { handIns, rest: listed.filter(({ path }) => !pattern.test(path)) };
}

/** From `2024-09-05-23-59-00` or `Sep 5, 2024 1159 PM`. Attempts whose dates cannot be read count as one. */
function timeOf(date: string): number {
  if (/^[\d-]+$/.test(date)) return Number(date.replaceAll("-", ""));
  return Date.parse(date.replace(/ (\d\d?)[:_]?(\d\d)\s?([AP]M)?$/i, " $1:$2 $3")) || 0;
}

const topOf = ({ path }: Entry): string => /^[^/]*\/?/.exec(path)?.[0] ?? "";

async function textOf(entry: Entry | undefined): Promise<string> {
  // A file that cannot be read is refused later, with the hand-in that holds it.
  return entry?.read && entry.size <= MAX_BYTES ? entry.read().then(decodeText, () => "") : "";
}

/** A hand-in's files, with its archives opened. It throws a `Refusal` if they are unsafe, too large or damaged. */
export async function filesOf({ entries, site }: HandIn): Promise<Files> {
  const files: Files = new Map();
  for (const { path, read } of await opened(entries)) if (read) files.set(posix.normalize(path), await read());
  if (site !== "Canvas") return files;
  // Canvas adds -1 to a name that the student has used before. A name that another file mentions is the student's own.
  const text = [...files]
    .map(([path, it]) => (SOURCE.test(path) || /^makefile/i.test(path) ? decodeText(it) : ""))
    .join();
  const isRenamed = (path: string): boolean =>
    entries.some((it) => it.path === path) && !text.includes(posix.parse(path).name);
  const restored = (path: string): string => (isRenamed(path) ? path.replace(/-\d+(?=(\.\w+)?$)/, "") : path);
  return new Map([...files].map(([path, bytes]) => [restored(path), bytes]));
}

/** `used` is shared by a hand-in's archives at every depth. Their own bytes count too, so twice the limit is allowed. */
async function opened(entries: readonly Entry[], used = { bytes: 0, files: 0, archives: 0 }): Promise<Entry[]> {
  const files = entries.filter(({ path }) => !path.endsWith("/"));
  const size = files.reduce((sum, entry) => sum + entry.size, 0);
  used.bytes += size;
  used.files += files.length;
  if (size > MAX_BYTES || used.bytes > 2 * MAX_BYTES) throw new Refusal(TOO_LARGE);
  if (used.files > MAX_FILES) throw new Refusal(`It holds more than ${MAX_FILES} files.`);
  if (used.archives++ > MAX_ARCHIVES) throw new Refusal(`It holds more than ${MAX_ARCHIVES} archives.`);
  // Beside source code, an archive is an older copy or a test's data.
  const isPacked = !files.some(({ path }) => SOURCE.test(path));
  const result: Entry[] = [];
  for (const { path, size, read } of files) {
    if (/^(\/|[a-z]:\/)|(^|\/)\.\.(\/|$)|\0/i.test(path))
      throw new Refusal(`${path} lies outside the hand-in's folder.`);
    if (!read) throw new Refusal(`${path} is a link or a device, not a file.`);
    try {
      const bytes = await read();
      if ((isPacked || SOURCE.test(path)) && archives.archiveKind(path, bytes)) {
        result.push(...(await opened(await archives.archiveEntries(posix.basename(path), bytes), used)));
      } else result.push({ path, size, read: async () => bytes });
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const { code, message } = error as NodeJS.ErrnoException;
      throw new Refusal(code === "ERR_BUFFER_TOO_LARGE" ? TOO_LARGE : `${path} cannot be opened: ${message}`);
    }
  }
  return result;
}
