import { writeFileSync } from "node:fs";
import { build } from "esbuild";

/**
 * Solves Bogart with the engine's own solver, so that no request waits for that.
 * @returns {Promise<void>}
 */
export async function writeSolution() {
  const { outputFiles } = await build({
    entryPoints: ["engine/bogart/solver.ts"],
    bundle: true,
    format: "esm",
    write: false,
  });
  const { solve } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? "")}`);
  const base64 = Buffer.from(solve().buffer).toString("base64");
  writeFileSync("engine/bogart/solution.generated.ts", `export const SOLUTION_BASE64: string = "${base64}";\n`);
}
