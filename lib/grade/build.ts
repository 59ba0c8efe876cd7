// Builds a hand-in, finds its program, and checks its form.
import { posix } from "node:path";
import { checked, NO_HAND_IN, type Outcome } from "../../engine/grade/index.ts";
import { decodeText, encodingOf, utf8 } from "../../engine/text/index.ts";
import { archiveEntries, type Files, tarOf } from "./archives.ts";
import { failureOf } from "./confine/index.ts";
import { quote, runScript, type Workspace } from "./script.ts";

export const SOURCE = /\.(c|cc|cpp|cxx|c\+\+|py|java|rs|go)$/i;
export const MAKEFILE = /(^|\/)(GNU)?makefile(\.txt)?$/i;
export const README = /(^|\/)read[ _-]?me[^/]*$/i;
export const MAIN = /\bmain\s*\(|__main__|\binput\(|\bstdin\b/;

/** How compiled files start: on Linux, macOS and Windows, and for Java. A core file starts as a program does. */
const COMPILED = ["\x7fELF", "\xcf\xfa\xed\xfe", "MZ\x90\0", "MZx\0", "\xca\xfe\xba\xbe"];
const LITTER = /\.(o|obj|so|exe|class|gch)$|(^|\/)core(\.\d+)?$/;

/** A program that is ready to run, with the folder and the command for it. */
export interface Built extends Workspace {
  readonly folder: string;
  readonly command: readonly string[];
}

// Returns the built files. Prints, between zero bytes: the build's first output, its status, that of `make clean`, and
// each file that is then left.
const SCRIPT = `cd "$1" && shift && exec </dev/null 2>&1
{ LDLIBS=-lm "$@"; echo $? >"$HOME/status"; } | { head -c 50000 | tr -d '\\0'; wc -c >/dev/null; }
tar -C "$HOME" -cf - work >&4
[ "$1" = make ] && "$@" clean >/dev/null 2>&1
printf '\\0%d\\0%d\\0' "$(cat "$HOME/status")" $? && cd && find work -type f -print0`;

export async function build(given: Files, { sandbox, archives }: Workspace): Promise<[Outcome[], Built?]> {
  const litter = [...given].flatMap(([path, it]) => (LITTER.test(path) || COMPILED.includes(startOf(it)) ? path : []));
  const files = repaired(new Map([...given].filter(([path]) => !litter.includes(path))));
  const paths = [...files.keys()];
  const byDepth = paths.toSorted((one, other) => other.split("/").length - one.split("/").length);
  const makefile = byDepth.findLast((path) => MAKEFILE.test(path));
  const code = [...files].filter(([path]) => SOURCE.test(path));
  const sources = new Map(code.map(([path, bytes]) => [path, decodeText(bytes)]));
  if (!makefile && sources.size === 0) {
    const result = paths.some((path) => /\.(7z|rar|bz2|tbz2?|t?xz|zst)$/i.test(path)) ? "unknown" : "fail";
    const message = `No source code, tar, tgz or zip was found, only ${listed([...given.keys()])}.`;
    return [[{ rule: "build", result, message: given.size > 0 ? message : NO_HAND_IN }]];
  }
  const form = [
    checked("readme", !paths.some((path) => README.test(path)) && "There is no README."),
    checked("litter", litter.length > 0 && `These were handed in: ${listed(litter)}.`),
  ];

  const names = [...sources.keys()];
  const main = likeliest(names.filter((path) => MAIN.test(sources.get(path) ?? ""))) ?? likeliest(names) ?? "";
  const folder = posix.dirname(makefile ?? main);
  const local = (path: string): string => `./${posix.relative(`/${folder}`, `/${path}`)}`;
  const builder = makefile ? ["make", "-f", local(makefile)] : compileCommand(main, sources, local);
  const work = await tarOf([...files].map(([path, bytes]) => [`work/${path}`, bytes]));
  const script = [SCRIPT, `work/${folder}`, ...builder];
  const ran = await runScript({ sandbox, archives: [work] }, script, { time: 120, cpu: 60 });
  const [log = "", status, cleanStatus, ...left] = ran.output.split("\0");
  const error = log.split("\n").findIndex((line) => /error|undefined|\*\*\*/i.test(line));
  const evidence = quote("the build", log, Math.max(error, 0) + 1);
  const unbuilt = (result: Outcome["result"], message: string): [Outcome[]] => [
    [{ rule: "build", result, message, evidence }, ...form],
  ];
  if (failureOf(ran)) return unbuilt("fail", `The build did not end. ${failureOf(ran)}`);
  if (status === undefined) return unbuilt("unknown", "The hand-in could not be unpacked for its build.");

  const made: Files = new Map();
  for (const { path, read } of await archiveEntries("built.tar", ran.returned).catch(() => [])) {
    if (read && !files.has(path.slice("work/".length))) made.set(path.slice("work/".length), await read());
  }
  const executables = [...made].flatMap(([path, bytes]) => (/^(#!|.ELF)/.test(startOf(bytes)) ? path : []));
  const executable = likeliest(executables.filter((path) => !LITTER.test(path)));
  // A makefile may go on to run the program, which then fails for want of input.
  if (status !== "0" && (!executable || /error:|undefined reference/.test(log))) {
    const { excerpt, line } = evidence;
    if (status === "127" || /\bError 127\b/.test(log)) return unbuilt("unknown", "This machine lacks a tool for it.");
    return unbuilt("fail", `It does not compile: ${excerpt.lines[line - excerpt.first] ?? ""}`);
  }
  const command = executable ? [local(executable)] : interpreted(main, [...made.keys()], local);
  if (!command) return unbuilt("unknown", "No program was found after the build.");

  const kept = [...made.keys()].filter((path) => left.includes(`work/${path}`));
  const unclean =
    kept.length > 0 ? `It leaves ${listed(kept)}.` : cleanStatus !== "0" && made.size === 0 && "It fails.";
  const outcomes = [checked("build", null), checked("clean", makefile ? unclean : "There is no makefile."), ...form];
  return [outcomes, { sandbox, archives: [ran.returned, ...archives], folder: `work/${folder}`, command }];
}

/** Undoes what an editor on Windows does to a file, where make, a compiler or a shell would trip on it. */
function repaired(files: Files): Files {
  const hasSource = [...files.keys()].some((path) => SOURCE.test(path));
  const entries = [...files].map(([path, bytes]): [string, Uint8Array] => {
    const text = decodeText(bytes);
    const isMisnamed = !hasSource && /^[ \t]*#include\b/m.test(text) && MAIN.test(text) && !README.test(path);
    if (isMisnamed) return [`${path}${/\bstd\b/.test(text) ? ".cpp" : ".c"}`, utf8(text)];
    const isWide = (SOURCE.test(path) || /\.h(pp)?$/.test(path)) && encodingOf(bytes).startsWith("UTF-16");
    return [path, isWide || MAKEFILE.test(path) || text.startsWith("#!") ? utf8(text.replaceAll("\r\n", "\n")) : bytes];
  });
  return new Map(entries);
}

function compileCommand(main: string, sources: Map<string, string>, local: (path: string) => string): string[] {
  if (/\.py$/i.test(main)) return ["python3", "-m", "py_compile", local(main)];
  if (/\.java$/.test(main)) return ["javac", "-d", ".", local(main)];
  if (!/\.c[^.]*$/i.test(main)) return ["true"];
  const all = [...sources.values()].join();
  const isPart = (path: string, text: string): boolean =>
    /\.c[^.]*$/i.test(path) && !/\bmain\s*\(/.test(text) && !all.includes(`#include "${posix.basename(path)}"`);
  const parts = [...sources].flatMap(([path, text]) => (path === main || isPart(path, text) ? local(path) : []));
  return [parts.every((path) => path.endsWith(".c")) ? "cc" : "c++", "-o", "program", "-I../include", ...parts, "-lm"];
}

function interpreted(main: string, made: string[], local: (path: string) => string): string[] | null {
  if (/\.py$/i.test(main)) return ["python3", local(main)];
  const { name } = posix.parse(main);
  const compiled = made.find((path) => posix.basename(path) === `${name}.class`);
  return compiled ? ["java", "-XX:+UseSerialGC", "-cp", local(posix.dirname(compiled)), name] : null;
}

/** Of several programs, the one that is named for the game and is no test or older copy. Of equals, the latest. */
function likeliest(paths: readonly string[]): string | undefined {
  const rank = (path: string): number =>
    Number(/(^|\/)(bogart|candy_?land|main)(\.\w+)?$/i.test(path)) +
    Number(/bogart|candy|main|game/i.test(posix.basename(path))) -
    3 * Number(/(?<![a-z])(test|old|backup|copy|CMakeFiles)/i.test(path));
  return paths.toSorted((one, other) => rank(one) - rank(other)).at(-1);
}

const startOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 4));
const listed = (paths: string[]): string => paths.slice(0, 5).join(", ") + (paths.length > 5 ? " and more" : "");
