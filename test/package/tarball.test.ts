import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/command.ts";
import { run, testInstall } from "./install.ts";

testInstall((copy) => {
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
  run(copy, ["npm", "pack"]);
  const tarball = readdirSync(copy).find((name) => name.endsWith(".tgz"));
  return join(copy, tarball);
});
