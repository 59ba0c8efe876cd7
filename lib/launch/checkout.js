import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD_STAMP = join(ROOT, "dist", ".sources");
const BUILD = join(ROOT, "lib", "build", "build.js");
const SOURCES = ["bin", "lib", "functions", "engine", "docs/examples", "package-lock.json"];

/**
 * Installs and builds whatever is missing or stale. An installed package has no sources, and needs neither.
 * @returns {void}
 */
export function prepareCheckout() {
  if (!existsSync(BUILD)) return;
  if (!isInstalled()) step("installing dependencies", "npm", ["ci", "--include=dev", "--ignore-scripts"]);
  if (!existsSync(BUILD_STAMP) || readFileSync(BUILD_STAMP, "utf8") !== describeSources()) {
    step("building", "node", [BUILD]);
  }
}

/**
 * The environment, with this Node and the checkout's tools first on the path.
 * @returns {NodeJS.ProcessEnv}
 */
export function toolEnvironment() {
  const path = [dirname(process.execPath), join(ROOT, "node_modules", ".bin"), process.env.PATH];
  return { ...process.env, PATH: path.join(delimiter) };
}

/**
 * A text that changes whenever a source file is edited, added or removed.
 * @param {string[]} paths
 * @returns {string}
 */
export function describeSources(paths = SOURCES) {
  return paths
    .filter((path) => !path.endsWith(".generated.ts"))
    .map((path) => {
      const file = statSync(join(ROOT, path));
      if (!file.isDirectory()) return `${path} ${file.size} ${file.mtimeMs}\n`;
      return describeSources(readdirSync(join(ROOT, path)).map((name) => join(path, name)));
    })
    .join("");
}

/** @returns {boolean} */
function isInstalled() {
  const record = join(ROOT, "node_modules", ".package-lock.json");
  if (!existsSync(record)) return false;
  const installed = lockedPackages(record);
  return Object.entries(lockedPackages(join(ROOT, "package-lock.json"))).every(
    ([path, wanted]) => path === "" || wanted.optional || installed[path]?.version === wanted.version,
  );
}

/**
 * @param {string} lockfile
 * @returns {Record<string, { version: string, optional?: boolean }>}
 */
function lockedPackages(lockfile) {
  return JSON.parse(readFileSync(lockfile, "utf8")).packages;
}

/**
 * @param {string} doing
 * @param {string} program
 * @param {string[]} args
 * @returns {void}
 */
function step(doing, program, args) {
  console.error(`parlor: ${doing}…`);
  const shell = process.platform === "win32" && program === "npm";
  // Standard output belongs to the command's results.
  const { status } = spawnSync(program, args, { cwd: ROOT, env: toolEnvironment(), stdio: ["ignore", 2, 2], shell });
  if (status !== 0) throw new Error(`${doing} failed`);
}
