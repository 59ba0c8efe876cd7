// What a confined program can see, as arguments to bubblewrap.
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, sep } from "node:path";
import { condaProgram } from "../../launch/index.js";
import { startOf } from "../../system/index.ts";

export const NO_SANDBOX = [
  "Nothing here can confine other people's programs, so none was run.",
  "Parlor needs Linux with bubblewrap 0.7 or newer (apt install bubblewrap), and permission to make user namespaces.",
  "Ubuntu 24.04 and Docker withhold that permission by default: docs/grading.md says what to do.",
  "To run the programs with your own access to files and the network, add --no-sandbox.",
].join("\n");

export const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];
export const IS_ROOT = process.getuid?.() === 0;

const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
/** Compilers and runtimes find their parts through these. The rest of /etc may hold secrets. */
const SYSTEM_SETTINGS = /^(alternatives|ld\.so\..*|java.*|R)$/;
/** The parts of an interpreter's installation. The rest of its folder may be the user's own. */
const INSTALLED = ["bin", "lib", "lib64", "libexec", "pyvenv.cfg", "shims", "version", "versions"];

/** The path of a bubblewrap that works here, fetched if the system has none that is new enough, or else null. */
export function findSandbox(): string | null {
  if (process.platform !== "linux") return null;
  /** Null from one that is missing or too old. */
  function works(bwrap: string): boolean | null {
    const args = [...sandboxArguments([], 1e6), ...(IS_ROOT ? asSecondUser() : []), "true"];
    const { status, stderr } = spawnSync(bwrap, args, { encoding: "utf8", env: { PATH: SYSTEM_PATH.join(":") } });
    return status === null || stderr.includes("Unknown option") ? null : status === 0;
  }
  const installed = onPath("bwrap");
  const isWorking = installed ? works(installed) : null;
  // Where the kernel refuses one bubblewrap, it refuses any.
  if (isWorking !== null) return isWorking ? installed : null;
  const need = "other people's programs must be confined";
  const name = "bubblewrap";
  const fetched = condaProgram({ folder: name, spec: name, program: "bin/bwrap", title: name, need });
  return fetched && works(fetched) ? fetched : null;
}

/** Nothing of the machine can be written. /tmp is the program's own, and is gone when it ends. */
export function sandboxArguments(readable: string[], diskBytes: number, hidden: readonly string[] = []): string[] {
  const settings = readdirSync("/etc").filter((name) => SYSTEM_SETTINGS.test(name));
  const scratch = (path: string): string[] => ["--perms", "1777", "--size", String(diskBytes), "--tmpfs", path];
  const bind = (path: string): string[] => ["--dir", dirname(path), "--ro-bind-try", path, path];
  function show(path: string): string[] {
    if (hidden.includes(path)) return [];
    const holdsHidden = hidden.some((other) => other.startsWith(join(path, sep)));
    return holdsHidden ? ["--dir", path, ...partsOf(path).flatMap(show)] : openParts(path).flatMap(bind);
  }
  return [
    ...["--die-with-parent", "--new-session", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"],
    ...(IS_ROOT ? ["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"] : ["--unshare-user"]),
    ...["--proc", "/proc", "--dev", "/dev", ...scratch("/dev/shm"), ...scratch("/tmp")],
    ...[...SYSTEM, ...settings.map((name) => join("/etc", name))].flatMap(bind),
    ...readable.flatMap(show),
    ...["--remount-ro", "/dev", "--remount-ro", "/"],
  ];
}

/** The limit on processes does not bind root, and is counted by user. systemd keeps these ids for passing use. */
export function asSecondUser(): string[] {
  const id = randomInt(61184, 65520);
  return ["setpriv", `--reuid=${id}`, `--regid=${id}`, "--clear-groups", "--no-new-privs"];
}

/** The second user cannot enter a private folder of root's, so it is shown what the folder holds. */
function openParts(path: string): string[] {
  const entry = statSync(path, { throwIfNoEntry: false });
  return IS_ROOT && entry?.isDirectory() && (entry.mode & 0o005) !== 0o005 ? partsOf(path) : [path];
}

/** Links are left out, since binding one would show whatever it leads to. */
function partsOf(path: string): string[] {
  const parts = readdirSync(path, { withFileTypes: true }).filter((part) => !part.isSymbolicLink());
  return parts.map(({ name }) => join(path, name));
}

/**
 * Where the interpreter that `file` is or names is installed, and the folders to put on the path for it. A script's
 * author chose its first line, so only an interpreter on the user's own path counts.
 */
export function interpreterOf(file: string): { folders: string[]; path: string[] } {
  const [first = "", ...rest] =
    /^#!\s*(.*)/.exec((isAbsolute(file) && startOf(file, "utf8")) || "")?.[1]?.split(/\s+/) ?? [];
  const name = basename(first) === "env" ? rest.find((word) => !/^-|=/.test(word)) : first;
  const itself = file === process.execPath || onPath(file) === file ? file : null;
  const found = [itself, name && onPath(name)].flatMap((path) => path || []);
  const programs = found.flatMap((path) => [path, realpathSync(path)]);
  // ~/bin and ~/lib are no installation, so a program in the one is shown alone.
  const parts = programs.flatMap((path) => {
    const prefix = dirname(dirname(path));
    return prefix === homedir() ? path : INSTALLED.map((part) => join(prefix, part));
  });
  const isSystem = (folder: string): boolean => SYSTEM.some((top) => `${folder}/`.startsWith(`${top}/`));
  return { folders: [...new Set(parts)].filter((it) => existsSync(it) && !isSystem(it)), path: found.map(dirname) };
}

function onPath(name: string): string | null {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const paths = folders.map((folder) => join(folder, basename(name)));
  return paths.find((path) => (path === name || !name.includes("/")) && isFile(path)) ?? null;
}

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
