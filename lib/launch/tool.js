// The npm scripts run their tools through this file: node lib/launch/tool.js PROGRAM ARGUMENTS…
import { toolEnvironment } from "./checkout.js";
import { runChild } from "./child.js";
import { launch } from "./launch.js";

const [program = "node", ...args] = process.argv.slice(2);
await launch(() => runChild(program, args, { env: toolEnvironment() }));
