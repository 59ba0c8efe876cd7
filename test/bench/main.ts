// npm run bench [-- PART…]  Prints the figures of docs/performance.md, for this checkout and for the latest release.
// It needs Linux, a C compiler and a quiet machine.
import { availableParallelism, cpus } from "node:os";
import { hideAwsAccount } from "../support/no-aws.ts";
import { arena, audit, auditBogart, memory, rules, tune } from "./commands.ts";
import { grade } from "./grade.ts";
import { RELEASE_NAME, row } from "./measure.ts";
import { batch, billion, million, moves, uploads } from "./service.ts";

const USUAL = {
  uploads,
  million,
  batch,
  moves,
  rules,
  memory,
  tune,
  audit,
  "audit-bogart": auditBogart,
  arena,
  billion,
};
// Grading compiles 200 programs and has nothing to compare with, so it runs only when it is named.
const PARTS = { ...USUAL, grade };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(USUAL);
const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no part called ${unknown}. Choose from: ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}

hideAwsAccount();
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}\n`);
row("Measure", "Unit", "This checkout", RELEASE_NAME, "Ratio", "Range of the ratio");
row("---", "---", "---", "---", "---", "---");
for (const name of names) await PARTS[name]();
console.log(`\nThe run took ${Math.round(process.uptime())} s.`);
