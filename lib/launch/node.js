import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const OLDEST = { major: 22, minor: 13 };
const FALLBACK_MAJOR = 24;
const INSTALLERS = ["micromamba", "mamba", "conda"];

/**
 * @param {string} version
 * @returns {boolean}
 */
export function isNewEnough(version) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major > OLDEST.major || (major === OLDEST.major && minor >= OLDEST.minor);
}

/**
 * The path of conda-forge's Node in the user's cache, installed on first use.
 * @returns {string}
 */
export function findNewerNode() {
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "parlor");
  const prefix = join(cache, `node-${FALLBACK_MAJOR}`);
  const node = process.platform === "win32" ? join(prefix, "node.exe") : join(prefix, "bin", "node");
  // Written last, so that an interrupted install is done again.
  const complete = join(prefix, ".complete");
  if (existsSync(complete) && existsSync(node)) return node;

  const need = `this is Node ${process.versions.node}, and Parlor needs ${OLDEST.major}.${OLDEST.minor} or newer`;
  const installer = INSTALLERS.find((name) => spawnSync(name, ["--version"], { stdio: "ignore" }).status === 0);
  if (!installer) {
    throw new Error(`${need}. Get one from https://nodejs.org, or install micromamba and Parlor will fetch its own.`);
  }
  console.error(`parlor: ${need}. Installing Node ${FALLBACK_MAJOR} with ${installer}, once, into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  mkdirSync(cache, { recursive: true });
  const args = ["create", "-yq", "-p", prefix, "--override-channels", "-c", "conda-forge", `nodejs=${FALLBACK_MAJOR}`];
  if (spawnSync(installer, args, { stdio: ["ignore", 2, 2] }).status !== 0) {
    throw new Error(`${installer} could not install Node ${FALLBACK_MAJOR}. Get it from https://nodejs.org instead.`);
  }
  writeFileSync(complete, "");
  return node;
}
