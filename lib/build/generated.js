// The modules that the build computes for the engine.
import { writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

/** By folder, each module's memory at its start, in pages of 64 KiB. A kernel's holds its tables at the config's limits. */
const PAGES = { "engine/candyland/sim/kernel": { lockstep: 3 }, "engine/text": { copier: 2 } };
// Level 3 would inline the hot loops into `play`, whose first call V8 runs unoptimised to its end.
const FLAGS = "--optimizeLevel 2 --enable simd --runtime stub --noAssert --outFile kernel.wasm".split(" ");

/**
 * Compiles each folder's AssemblyScript into a module of bytes, so that every bundle inlines them and the engine reads
 * no file.
 * @returns {Promise<void>}
 */
export async function compileKernels() {
  for (const [folder, modules] of Object.entries(PAGES)) {
    let source = "";
    for (const [name, pages] of Object.entries(modules)) {
      const { error, stderr } = await asc.main([`${folder}/${name}.as.ts`, ...FLAGS, "--initialMemory", `${pages}`], {
        writeFile(_, bytes) {
          source += `export const ${name.toUpperCase()} = new Uint8Array([${bytes}]);\n`;
        },
      });
      if (error) throw new Error(`${folder}/${name}.as.ts does not compile:\n${stderr}`);
    }
    writeFileSync(`${folder}/bytes.generated.ts`, source);
  }
}
