import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { type Command, Option } from "commander";
import {
  AUDIT_FORMAT,
  type Auditor,
  auditsCsv,
  BOGART_RULES,
  BOGART_SCHEME,
  CANDYLAND_RULES,
  candylandScheme,
  findingLine,
  gradescopeResults,
  type LogAudit,
  notesOf,
  type Remark,
  remarksOf,
  type Scheme,
  unreadable,
  verdictCounts,
} from "../../../engine/audit/index.ts";
import { transcriptAuditor } from "../../../engine/bogart/audit/index.ts";
import { logAuditor } from "../../../engine/candyland/audit/index.ts";
import { isConfig, type Overrides } from "../../../engine/candyland/config/index.ts";
import { LIMITS } from "../../../engine/candyland/rules/index.ts";
import { type ClassPage, classPage } from "../../../engine/render/audit/index.ts";
import { BOARD_STYLE, boardDrawing } from "../../../engine/render/candyland/index.ts";
import { counted, jsonText, plain } from "../../../engine/text/index.ts";
import { isSystemError, UsageError } from "../../system/index.ts";
import { columns } from "../columns.ts";
import { addConfigFlags, loadConfig } from "../config-file.ts";
import { fileName, filesWithin, isFolder, withSlashes } from "../files.ts";
import { addOutFlags, claimOut, type OutFlags } from "../out-folder.ts";

interface Flags extends Overrides, OutFlags {
  readonly bogart?: boolean;
  readonly strict?: boolean;
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly gradescope?: boolean;
}

interface Assignment extends Omit<ClassPage, "audits"> {
  readonly scheme: Scheme;
  readonly begin: (name: string) => Auditor;
}

const OUT_FILES = ["audit.html", "audit.csv", "audit.json"] as const;
const CHUNK = Buffer.allocUnsafe(1 << 16);
const BOGART: Assignment = {
  subject: "Bogart",
  rules: BOGART_RULES,
  scheme: BOGART_SCHEME,
  begin: (name) => transcriptAuditor({ name }),
};

export function define(command: Command): void {
  command
    .description("check other programs' logs against the rules, and say where each goes wrong")
    .usage("[options] CONFIG LOG|FOLDER...\n       parlor audit [options] --bogart TRANSCRIPT|FOLDER...")
    .argument("<files...>", "the config, then logs or folders of them; - is standard input")
    .addOption(
      new Option("--bogart", "the files are Bogart transcripts, and there is no config").conflicts(["trials", "set"]),
    )
    .option("--strict", "allow no other reading of the assignment than Parlor's own")
    .addOption(new Option("--json", "print every finding as JSON").conflicts(["csv", "gradescope"]))
    .addOption(new Option("--csv", "print a row for each log, for a gradebook").conflicts("gradescope"))
    .option("--gradescope", "print one log's results.json");
  addOutFlags(command, `also write ${OUT_FILES.join(", ")} there`);
  addConfigFlags(command, "trials").action(audit);
}

async function audit(paths: string[], flags: Flags): Promise<void> {
  const [config, logs] = flags.bogart ? [null, paths] : [paths[0] as string, paths.slice(1)];
  if (logs.length === 0) throw new UsageError("Give a config and then its logs, or use --bogart for transcripts.");
  if (paths.filter((path) => path === "-").length > 1) throw new UsageError("Only one file can be standard input.");
  const assignment = config === null ? BOGART : await candyland(config, flags);
  const outputs = OUT_FILES.map((name) => join(flags.out ?? ".", name));
  const files = logFiles(logs, [...(config === null ? [] : [config]), ...(flags.out ? outputs : [])], config !== null);
  if (flags.gradescope && files.length > 1)
    throw new UsageError(`--gradescope takes one log, and was given ${files.length}.`);
  const out = flags.out === undefined ? null : claimOut(flags.out, OUT_FILES, flags);

  // A log's first lines are kept while its wording is learned. V8 would conclude that all lines live long, and put them
  // in its old generation, which is slow. For a class it would also grow the young one to 128 MB.
  setFlagsFromString("--no-allocation-site-pretenuring");
  if (files.length > 1) setFlagsFromString("--semi-space-growth-factor=1");
  const audits: LogAudit[] = [];
  for (const file of files) audits.push(await auditFile(file, assignment));
  const csv = (): string => auditsCsv(audits, assignment.rules);
  if (out) {
    const page = classPage({ ...assignment, audits });
    await out.write({ "audit.html": page, "audit.csv": csv(), "audit.json": jsonPieces(audits) });
    console.error(plain(`Wrote ${OUT_FILES.join(", ")} to ${out.path}`));
  }
  process.exitCode = audits.every(({ verdict }) => verdict === "pass") ? 0 : 1;
  if (flags.gradescope) process.stdout.write(jsonText(gradescopeResults(audits[0] as LogAudit, assignment.scheme)));
  else if (flags.json) for (const piece of jsonPieces(audits)) process.stdout.write(piece);
  else process.stdout.write(flags.csv ? csv() : `${told(audits)}\n`);
}

/** A log at a time, since one string for a large class would take many times the memory of its audits. */
function* jsonPieces(audits: readonly LogAudit[]): Generator<Uint8Array> {
  yield Buffer.from(`{\n  "format": ${AUDIT_FORMAT},\n  "logs": [`);
  for (const [at, each] of audits.entries())
    yield Buffer.from((at > 0 ? "," : "") + `\n${jsonText(each).trimEnd()}`.replaceAll("\n", "\n    "));
  yield Buffer.from("\n  ]\n}\n");
}

async function candyland(path: string, flags: Flags): Promise<Assignment> {
  const { config, name } = await loadConfig(path, flags).catch((error: unknown) => {
    throw error instanceof UsageError
      ? new UsageError(`${error.message}\nThe config comes first, then the logs.`)
      : error;
  });
  return {
    subject: `Candyland, ${basename(name)}`,
    rules: CANDYLAND_RULES,
    scheme: candylandScheme(config),
    board: { style: BOARD_STYLE, draw: (scene) => boardDrawing(config, scene) },
    begin: (log) => logAuditor(config, { name: log, strict: flags.strict ?? false }),
  };
}

/** A file that cannot be read gets a verdict that says why, so that the rest of the class is still judged. */
async function auditFile({ name, path, found }: LogFile, { begin }: Assignment): Promise<LogAudit> {
  const auditor = begin(name);
  try {
    if (found && !statSync(path).isFile()) return unreadable(name, 1, "This is not an ordinary file.");
    for await (const chunk of path === "-" ? process.stdin : chunksOf(path)) if (!auditor.write(chunk)) break;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return unreadable(
      name,
      1,
      error.code === "ENOENT" ? "There is no such file." : `The file cannot be read (${error.code}).`,
    );
  }
  return auditor.end();
}

/** A stream would leave each chunk to the garbage collector, and cost a tenth of the audit's time. */
function* chunksOf(path: string): Generator<Uint8Array> {
  const file = openSync(path, "r");
  try {
    for (let size = readSync(file, CHUNK); size > 0; size = readSync(file, CHUNK)) yield CHUNK.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

/** One log in full; or a line for each of several, and then their findings. */
function told(audits: readonly LogAudit[]): string {
  const remarks = audits.flatMap((audit) => remarksOf(audit).map((remark) => remarkLines(audit.name, remark)));
  const [only] = audits;
  if (only && audits.length === 1)
    return [...remarks, plain(`${only.name}: ${only.verdict}`), ...notesOf(only)].join("\n");
  const rows = audits.map((audit) => {
    const { name, verdict, readings } = audit;
    // A pass is worth only as much as was checked.
    if (verdict === "pass" || verdict === "unreadable") return [name, verdict, notesOf(audit).join(" ")];
    const places = remarksOf(audit).map(({ title, line }) => `${title} at line ${line}`);
    return [name, verdict, `${places.join("; ")}.${readings.length > 0 ? ` Readings: ${readings.join(", ")}.` : ""}`];
  });
  const total = `${counted(audits.length, "log")}: ${verdictCounts(audits)}`;
  return [columns(rows), remarks.join("\n"), total].filter(Boolean).join("\n\n");
}

/** A doubt is about a line's wording, so the line is quoted. */
function remarkLines(name: string, remark: Remark): string {
  const quoted = remark.doubt && remark.excerpt.lines[remark.line - remark.excerpt.first];
  return findingLine(name, remark) + (quoted ? `\n  > ${plain(quoted)}` : "");
}

interface LogFile {
  readonly name: string;
  readonly path: string;
  /** It was found in a folder, where a pipe or a device is nobody's log and might never end. */
  readonly found: boolean;
}

/** The logs that some paths name. Folders are searched, less the `others` and, for Candyland, any configs. */
function logFiles(paths: readonly string[], others: readonly string[], skipConfigs: boolean): LogFile[] {
  const skipped = new Set(others.map((path) => resolve(path)));
  const files = paths.flatMap((path): LogFile[] => {
    if (!isFolder(path)) return [{ name: withSlashes(fileName(path)), path, found: false }];
    return filesWithin(path)
      .map((name) => ({
        name: paths.length > 1 ? withSlashes(join(path, name)) : name,
        path: join(path, name),
        found: true,
      }))
      .filter((file) => !skipped.has(resolve(file.path)) && !(skipConfigs && leftOutAsConfig(file)));
  });
  if (files.length === 0) throw new UsageError(`${plain(paths.join(", "))}: there are no logs in this folder`);
  return files;
}

/** Says so, if it is. A file that cannot be read is kept, so that its verdict gives the reason. */
function leftOutAsConfig({ name, path }: LogFile): boolean {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > LIMITS.fileBytes || !isConfig(readFileSync(path))) return false;
  } catch {
    return false;
  }
  console.error(plain(`${name}: left out, since it is a config`));
  return true;
}
