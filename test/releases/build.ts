import { execFile, execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { toolEnvironment } from "../../lib/launch/checkout.js";
import { ROOT } from "../../lib/launch/sources.js";
import { builtRelease, CACHE, RELEASES } from "./releases.ts";

/** Vitest runs this once, before the test files. */
export async function setup() {
  await Promise.all(RELEASES.map(buildRelease));
}

/** Takes a release from the git history, installs it from its own lockfile, and builds it and its template. */
export async function buildRelease({ number, commit }) {
  const folder = builtRelease({ commit });
  if (existsSync(folder)) return folder;
  if (spawnSync("git", ["cat-file", "-e", `${commit}^{commit}`], { cwd: ROOT }).status !== 0) {
    throw new Error(
      `Release ${number} is commit ${commit}, which this checkout's git history lacks. In a shallow clone, run: git fetch --unshallow`,
    );
  }
  mkdirSync(CACHE, { recursive: true });
  // The folder gets its name last, so an interrupted build is never taken for a finished one.
  const cwd = mkdtempSync(`${folder}-`);
  const env = { ...toolEnvironment(), CDK_OUTDIR: join(cwd, "cdk.out") };
  const run = (program, ...args) => promisify(execFile)(program, args, { cwd, env });
  try {
    const input = execFileSync("git", ["archive", commit], { cwd: ROOT, maxBuffer: Infinity });
    execFileSync("tar", ["-x"], { cwd, input });
    await run("npm", "ci", "--include=dev", "--ignore-scripts", "--prefer-offline", "--no-audit");
    await run("npm", "run", "build");
    await run(process.execPath, "dist/app.js");
    if (!existsSync(folder)) renameSync(cwd, folder);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
  return folder;
}
