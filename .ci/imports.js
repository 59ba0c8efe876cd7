// Part of `npm run lint`. A folder with an index file is a module: this refuses an import that goes past another
// module's index or crosses a boundary within the engine, and a cycle between modules.
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const sources = globSync("{bin,lib,functions,engine}/**/*.{ts,tsx,js}");
const indexOf = (folder) => ["ts", "tsx", "js"].map((ending) => join(folder, `index.${ending}`)).find(existsSync);
const moduleOf = (path) =>
  dirname(path) === "." ? path : indexOf(dirname(path)) ? dirname(path) : moduleOf(dirname(path));

/** The rule of the engine that this import breaks, if any. */
function brokenRule(file, target) {
  const within = (path, ...folders) => folders.some((folder) => path.startsWith(`${folder}/`));
  if (within(file, "engine/candyland/rules") && !within(target, "engine/candyland/rules", "engine/text"))
    return "rules imports nothing but text";
  if (within(file, "engine") && !within(file, "engine/render") && within(target, "engine/render"))
    return "in the engine, only render imports render";
}

const problems = [];
const imported = new Map();
for (const file of sources) {
  const own = moduleOf(file);
  if (own !== "bin" && !indexOf(own)) problems.push(`${file} is in no folder that has an index`);
  for (const [, path] of readFileSync(file, "utf8").matchAll(/(?:from |import |import\()"(\.[^"]*\.(?:tsx?|js))"/g)) {
    const target = join(dirname(file), path);
    const other = moduleOf(target);
    if (other === own || other === "node_modules") continue;
    if (target !== indexOf(other)) problems.push(`${file} imports ${target}: use ${indexOf(other)}`);
    const rule = brokenRule(file, target);
    if (rule) problems.push(`${file} imports ${target}: ${rule}`);
    imported.set(own, new Set(imported.get(own)).add(other));
  }
}

const visited = new Set();
function findCycles(module, path) {
  if (path.includes(module)) problems.push(`A cycle: ${[...path.slice(path.indexOf(module)), module].join(" → ")}`);
  if (visited.has(module)) return;
  visited.add(module);
  for (const next of imported.get(module) ?? []) findCycles(next, [...path, module]);
}
for (const module of imported.keys()) findCycles(module, []);

for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
