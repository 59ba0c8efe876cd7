import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { sourceFiles } from "../launch/index.js";
import { DIRECT_IMPORTS } from "./direct-imports.js";

const PACKAGE_ENTRIES = {
  cli: "lib/cli/index.ts",
  cdk: "lib/package/cdk.ts",
  app: "bin/app.ts",
  deploy: "bin/deploy.ts",
  bogart: "lib/package/bogart.ts",
  candyland: "lib/package/candyland.ts",
  client: "lib/package/client.ts",
};

/**
 * Each `functions/…/NAME.handler.ts` becomes the Lambda asset `dist/functions/NAME/`, with the SDK inside.
 * @returns {Promise<void>}
 */
export async function bundleFunctions() {
  const handlers = sourceFiles("functions").filter(({ path }) => path.endsWith(".handler.ts"));
  await Promise.all(
    handlers.map(({ path: handler }) =>
      build({
        entryPoints: { index: handler },
        outdir: join("dist", "functions", basename(handler, ".handler.ts")),
        outExtension: { ".js": ".mjs" },
        bundle: true,
        // What a handler imports lazily stays out of its cold start.
        splitting: true,
        minify: true,
        format: "esm",
        platform: "node",
        target: "node22",
        mainFields: ["module", "main"],
        plugins: [REQUIRE_BUILTINS, DIRECT_IMPORTS],
        // CommonJS dependencies `require` Node's own modules.
        banner: {
          js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
        },
      }),
    ),
  );
}

/**
 * The command, the package's exports, and each `lib/…/NAME.thread.ts` or `NAME.child.ts` as a file of its own in `dist/`.
 * @returns {Promise<void>}
 */
export async function bundlePackage() {
  const apart = sourceFiles("lib").filter(({ path }) => /\.(thread|child)\.ts$/.test(path));
  const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const threads = apart.map(({ path }) => [basename(path, ".ts"), path]);
  await build({
    entryPoints: { ...PACKAGE_ENTRIES, ...Object.fromEntries(threads) },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    // Zod is installed for its types alone: loading it unbundled, with all its languages, slows every command's start.
    external: [...Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => name !== "zod"), "cdk-nag"],
    plugins: [DIRECT_IMPORTS],
    format: "esm",
    platform: "node",
    target: "node22",
  });
}

/**
 * Importing one of Node's own modules runs all its lazy getters, and those of `node:http` load the whole of `fetch`.
 * `require` leaves them alone, which shortens a cold start, so this plugin turns each such import into a `require`.
 * @type {import("esbuild").Plugin}
 */
const REQUIRE_BUILTINS = {
  name: "require-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, kind }) => {
      if (kind === "import-statement") return { path, namespace: "builtin" };
      return kind === "dynamic-import" ? { path, namespace: "lazy-builtin" } : undefined;
    });
    bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = require("${path}");`,
    }));
    // A dynamic import gets a chunk of its own, and a CommonJS chunk has only a default export. When a module exports
    // `then`, `import()` gives whatever that resolves with: here every export, with the getters still not run.
    bundler.onLoad({ filter: /./, namespace: "lazy-builtin" }, ({ path }) => ({
      contents: `const builtin = require("${path}");
        const namespace = Object.defineProperties({ default: builtin }, Object.getOwnPropertyDescriptors(builtin));
        export const then = (resolve) => resolve(namespace);`,
    }));
  },
};
