// The npm scripts run their tools through this file: node lib/launch/tool.js PROGRAM ARGUMENTS…
// With no program, it only installs and builds.
import { toolEnvironment } from "./checkout.js";
import { launch, runChild } from "./launch.js";

const [program, ...args] = process.argv.slice(2);
await launch(() => program && runChild(program, args, { env: toolEnvironment(), stdio: "inherit" }));
