// From the command line's words to named bots. Nothing is run here.
import { accessSync, constants, existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, join, parse, resolve, sep } from "node:path";
import { BOT_NAME, BOT_NAMES } from "../../../engine/bogart/index.ts";
import { plain, shellWord } from "../../../engine/text/index.ts";
import { packagePath, startOf, UsageError } from "../../system/index.ts";
import { filesWithin, isFolder, withSlashes } from "../files.ts";

export const BOT_KINDS =
  "a built-in name, an executable file, a .js, .mjs or .ts module, a command in quotes, or a policy's CSV";

const SOURCE = /\.(c|cc|cpp|cs|go|hs|java|kt|rs|swift|zig)$/i;
const SCRIPT = /\.(py|rb|pl|sh|lua|php|r|jl)$/i;
/** How a compiled program starts. */
const COMPILED = {
  Linux: ["\x7fELF"],
  macOS: ["\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe\0\0\0\x02"],
  Windows: ["MZ\x90\0", "MZx\0"],
};
const SYSTEM = process.platform === "darwin" ? "macOS" : process.platform === "win32" ? "Windows" : "Linux";

/** How a bot is started, and what it may read besides its `folder`. */
export interface BotProgram {
  readonly kind: "program";
  readonly command: readonly [string, ...string[]];
  readonly folder: string;
  readonly read: readonly string[];
  /** The descriptor on which it answers. */
  readonly answersOn: 1 | 3;
}

type Kind =
  | { readonly kind: "built-in" | "table" }
  | BotProgram
  /** `unusable` looks meant for a bot. `other` does not, and is passed over in a folder. */
  | { readonly kind: "unusable" | "other"; readonly problem: string };

export type FoundBot = Kind & {
  readonly name: string;
  /** The file, the command, or a built-in bot's name. */
  readonly path: string;
  /** Its author's files and folders, which no rival may read. */
  readonly owns: readonly string[];
};

/** The bots in the order given, each with a name of its own. The `ignored` files of a folder are no bots. */
export function findBots(words: readonly string[], ignored: readonly string[] = []): FoundBot[] {
  const found = words.flatMap((it) => (!BOT_NAME.test(it) && isFolder(it) ? botsWithin(it, ignored) : botAt(it)));
  const taken = new Set<string>();
  return found.map((bot) => {
    // A file may pass neither for another file nor for a built-in bot.
    const clashes = BOT_NAME.test(bot.name) || found.some(({ name, path }) => name === bot.name && path !== bot.path);
    const whole = bot.kind === "built-in" || !clashes ? bot.name : withSlashes(bot.path);
    const wanted = bot.kind !== "built-in" && BOT_NAME.test(whole) ? `./${whole}` : whole;
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = `${wanted} (${copy})`;
    taken.add(name);
    return { ...bot, name };
  });
}

function botAt(word: string): FoundBot {
  if (BOT_NAME.test(word)) return { kind: "built-in", name: word, path: word, owns: [] };
  if (existsSync(word)) return { ...kindOf(word), name: basename(word), path: word, owns: namesakes(word) };
  // A command is split at spaces outside quotes. No shell sees it.
  const words = word.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  const [first = "", ...args] = words.map((each) => each.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  const folders = first.includes("/") ? ["."] : (process.env.PATH ?? "").split(delimiter);
  const program = folders.map((folder) => resolve(folder, first)).find(isExecutable);
  const missing = `${plain(word)}: no such file${args.length > 0 ? " or command" : ""}.`;
  if (args.length === 0 || !program) throw new UsageError(`${missing} The built-in bots are ${BOT_NAMES}.`);
  const files = [first, ...args].filter((each) => existsSync(each) && !isFolder(each));
  const [read, owns] = [files.map((file) => resolve(dirname(file))), files.flatMap(namesakes)];
  return { ...programAt(program), command: [program, ...args], folder: resolve(), read, name: word, path: word, owns };
}

/** A file or folder, and those beside it that differ only in their ending, such as its source code. */
function namesakes(path: string): string[] {
  const { dir, name } = parse(resolve(path));
  return readdirSync(dir).flatMap((other) => (parse(other).name === name ? join(dir, other) : []));
}

/** What the other bots own and this one does not. */
export function rivalsFiles({ owns }: FoundBot, bots: readonly FoundBot[]): string[] {
  const holdsOwn = (path: string): boolean => owns.some((own) => (own + sep).startsWith(path + sep));
  return bots.flatMap((bot) => bot.owns).filter((path) => !holdsOwn(path));
}

function botsWithin(folder: string, ignored: readonly string[]): FoundBot[] {
  const files = filesWithin(folder)
    .filter((name) => !name.split("/").includes("node_modules"))
    .map((name) => ({ name, path: join(folder, name) }))
    .filter(({ path }) => !ignored.some((other) => resolve(other) === resolve(path)))
    .map((file): FoundBot => ({ ...file, ...kindOf(file.path), owns: [] }));
  // Source code is listed as failed until it is compiled, so that its author is not missing from the standings.
  const programs = files.filter(({ kind }) => kind !== "other").map(({ name }) => name);
  const isCompiled = (source: string): boolean =>
    programs.some((name) => name === source.replace(SOURCE, "") || topOf(name) === topOf(source));
  const bots = files.filter(({ kind, name }) => kind !== "other" || (SOURCE.test(name) && !isCompiled(name)));
  if (!bots[0]) throw new UsageError(`${plain(folder)}: there are no bots in this folder. A bot is ${BOT_KINDS}.`);
  const others = files.filter((file) => !bots.includes(file)).map(({ name }) => plain(name));
  const list = others.slice(0, 10).join(", ") + (others.length > 10 ? ` and ${others.length - 10} more` : "");
  if (list) console.error(`${plain(folder)}: passed over as not bots: ${list}`);
  return bots.map((bot) => ({ ...bot, owns: namesakes(join(folder, topOf(bot.name))) }));
}

const topOf = (name: string): string => name.split("/")[0] ?? "";

function kindOf(path: string): Kind {
  const unusable = (problem: string): Kind => ({ kind: "unusable", problem });
  const start = startOf(path, "latin1");
  if (start === null) return unusable("It is not a file that can be read.");
  const [isScript, runs] = [start.startsWith("#!"), isExecutable(path)];
  if (/\.csv$/i.test(path)) return { kind: "table" };
  if (/\.[cm]?[jt]s$/.test(path) && !(isScript && runs)) return moduleAt(resolve(path));
  // Some disks mark every file executable, and the system hands whatever it cannot run to the shell, as a script.
  const [system] = Object.entries(COMPILED).find(([, all]) => all.some((bytes) => start.startsWith(bytes))) ?? [];
  if (system && system !== SYSTEM) return unusable(`It was compiled for ${system}. Compile its source here.`);
  const hasMark = start.startsWith("\xef\xbb\xbf#!");
  const problems = [
    hasMark && "A byte order mark comes before its #! line. Save it as UTF-8 without one.",
    !system && /^.*\r\n/.test(start) && "Its #! line ends with a carriage return. Save it with Unix (LF) line endings.",
    !runs && `It is not executable. Run: chmod +x ${shellWord(path)}`,
  ].filter(Boolean);
  if (isScript || hasMark || system) return problems[0] ? unusable(problems.join("\n")) : programAt(resolve(path));
  if (SCRIPT.test(path))
    return unusable("A script must be executable, and start with a line such as #!/usr/bin/env python3");
  const compile = `It is source code. Compile it to ${plain(basename(path).replace(SOURCE, ""))}, in the same folder.`;
  return { kind: "other", problem: SOURCE.test(path) ? compile : `It is not a bot, which is ${BOT_KINDS}.` };
}

function programAt(path: string): BotProgram {
  const file = realpathSync(path);
  return { kind: "program", command: [file], folder: dirname(path), read: [file], answersOn: 1 };
}

function moduleAt(file: string): BotProgram {
  // Node 22 reads TypeScript only when asked.
  const flags = ["--no-warnings", ...(process.features.typescript ? [] : ["--experimental-strip-types"])];
  const command = [process.execPath, ...flags, packagePath("dist", "module-bot.child.js"), realpathSync(file)] as const;
  return { ...programAt(file), command, read: [realpathSync(file), packagePath("dist")], answersOn: 3 };
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
