// Builds `dist/`. `npm ci` runs this, perhaps on Node 20, so this folder is plain JavaScript too.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { describeSources, ROOT, STAMP } from "../launch/index.js";
import { bundleFunctions, bundlePackage } from "./bundles.js";
import { compileKernels } from "./generated.js";
import { buildPage } from "./page.js";

process.chdir(ROOT);
const sources = describeSources();
rmSync(STAMP, { force: true });
await compileKernels();
await buildPage();
rmSync("dist", { recursive: true, force: true });
await Promise.all([bundleFunctions(), bundlePackage()]);
// Running Parlor needs no declarations, so only `npm pack` and installs ask for them.
if (process.argv.includes("--types")) {
  const project = ["--project", "lib/build/tsconfig.types.json", "--outDir", "dist/types"];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...project], { stdio: ["ignore", 2, 2] });
}
// Written last, so that an interrupted build is done again.
writeFileSync(STAMP, sources);
