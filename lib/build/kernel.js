import { writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const FOLDER = "engine/candyland/kernel";
const FLAGS =
  "--optimizeLevel 2 --enable simd --runtime stub --noAssert --initialMemory 2 --maximumMemory 2 -o kernel.wasm";

/**
 * Compiles the kernel into a module of bytes, so that every bundle inlines it and the engine reads no file.
 * @returns {Promise<void>}
 */
export async function buildKernel() {
  const { error, stderr } = await asc.main([`${FOLDER}/kernel.as.ts`, ...FLAGS.split(" ")], {
    writeFile: (_, bytes) =>
      writeFileSync(`${FOLDER}/bytes.generated.ts`, `export const KERNEL_BYTES = new Uint8Array([${bytes}]);\n`),
  });
  if (error) throw new Error(`The kernel does not compile:\n${stderr}`);
}
