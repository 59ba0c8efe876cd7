// `npm ci` runs the build, perhaps on Node 20, so this folder is plain JavaScript too.
import { rmSync, writeFileSync } from "node:fs";
import { BUILD_STAMP, describeSources, ROOT } from "../launch/checkout.js";
import { bundleFunctions, bundlePackage } from "./bundles.js";
import { buildKernels } from "./kernel.js";
import { buildPage } from "./page.js";
import { writeSolution } from "./solution.js";
import { writeTypes } from "./types.js";

process.chdir(ROOT);
const sources = describeSources();
rmSync("dist", { recursive: true, force: true });

await writeSolution();
await buildKernels();
await buildPage();
await Promise.all([bundleFunctions(), bundlePackage()]);
if (process.argv.includes("--types")) writeTypes();
writeFileSync(BUILD_STAMP, sources);
