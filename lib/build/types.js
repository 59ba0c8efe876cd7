import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/**
 * Declarations for the package's exports. Running Parlor needs none, so only `npm pack` and installs ask for them.
 * @returns {void}
 */
export function writeTypes() {
  const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");
  execFileSync(process.execPath, [tsc, "--project", "lib/build/tsconfig.types.json"], { stdio: ["ignore", 2, 2] });
}
