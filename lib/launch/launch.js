import { spawn } from "node:child_process";
import { once } from "node:events";
import { prepareCheckout } from "./checkout.js";
import { condaProgram } from "./conda.js";

const OLDEST = { major: 22, minor: 13 };
const FALLBACK_MAJOR = 24;
/** Set for a launcher's own child, which watches its channel so as to end even if its parent is killed with SIGKILL. */
const TETHER = "PARLOR_TETHERED";

/**
 * Calls `main` on a new enough Node, with the checkout installed and built.
 * @param {() => unknown} main
 * @returns {Promise<void>}
 */
export async function launch(main) {
  try {
    if (!isNewEnough(process.versions.node)) {
      const env = { ...process.env, [TETHER]: "1" };
      await runChild(findNewerNode(), process.argv.slice(1), { env, stdio: [0, 1, 2, "ipc"] });
    }
    if (process.env[TETHER]) {
      delete process.env[TETHER];
      process.once("disconnect", () => process.kill(process.pid, "SIGTERM")).channel?.unref();
    }
    await prepareCheckout();
  } catch (error) {
    console.error(`parlor: ${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
  await main();
}

/**
 * Runs a program in this process's place: signals are passed on to it, and this process ends as it ends.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} options
 * @returns {Promise<never>}
 */
export async function runChild(program, args, options) {
  const child = spawn(program, args, options);
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, (signal) => child.kill(signal));
  const [code, signal] = await once(child, "exit");
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  process.exit(code ?? 1);
}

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
  const need = `this is Node ${process.versions.node}, and Parlor needs ${OLDEST.major}.${OLDEST.minor} or newer`;
  const [folder, spec, title] = [`node-${FALLBACK_MAJOR}`, `nodejs=${FALLBACK_MAJOR}`, `Node ${FALLBACK_MAJOR}`];
  const program = process.platform === "win32" ? "node.exe" : "bin/node";
  const node = condaProgram({ folder, spec, title, need, program });
  if (node) return node;
  throw new Error(`${need}. Get one from https://nodejs.org, or install micromamba and Parlor will fetch its own.`);
}
