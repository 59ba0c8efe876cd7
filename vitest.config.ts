import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { directImports } from "./lib/build/direct-imports.js";

// These suites need programs beyond Node, so each has its own npm script.
const SEPARATE = ["browser", "grading", "peers", "package", "releases"];
// These need only Node, but start the service, bots or builds many times over: `npm run test:service`.
const SERVICE = ["flows", "faults", "lib/cli/arena", "lib/build"];

export default defineConfig({
  // As in the bundles, so that a test loads only the files that it uses.
  plugins: [
    {
      name: "direct-imports",
      enforce: "pre",
      transform: (code, id) => (/\.tsx?$/.test(id) ? { code: directImports(code, id), map: null } : null),
      // A file's imports change when an index moves a name, though its own text does not.
      configureVitest: ({ defineCacheKeyGenerator }) =>
        defineCacheKeyGenerator(({ id, sourceCode }) => (/\.tsx?$/.test(id) ? directImports(sourceCode, id) : null)),
    },
  ],
  test: {
    globalSetup: ["test/support/shared-emulators.ts"],
    setupFiles: ["test/support/setup.ts"],
    // Only a hang should reach these: no test asserts a speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    // The tests start the command hundreds of times, and most of each start is compiling the same code.
    env: { NODE_COMPILE_CACHE: join(import.meta.dirname, "node_modules/.cache/parlor/compiled") },
    projects: [
      {
        extends: true,
        test: {
          name: "main",
          // test/support/setup.ts keeps the files of one process apart.
          isolate: false,
          include: ["test/**/*.test.ts"],
          exclude: ["engine", ...SEPARATE, ...SERVICE].map((name) => `test/${name}/**`),
        },
      },
      {
        extends: true,
        test: {
          name: "engine",
          include: ["test/engine/**/*.test.ts"],
          isolate: false,
          // Node loads these itself. Vite would put a getter before every import that the engine's loops use.
          experimental: { viteModuleRunner: false, nodeLoader: false },
          execArgv: ["--experimental-strip-types", "--disable-warning=ExperimentalWarning"],
        },
      },
      { extends: true, test: { name: "service", include: SERVICE.map((name) => `test/${name}/**/*.test.ts`) } },
      {
        extends: true,
        test: {
          name: "browser",
          include: ["test/browser/**/*.test.ts"],
          globalSetup: ["test/browser/shared-cloud.ts"],
          isolate: false,
        },
      },
      ...["grading", "package"].map((name) => ({
        extends: true as const,
        test: { name, include: [`test/${name}/**/*.test.ts`] },
      })),
      {
        extends: true,
        test: { name: "releases", include: ["test/releases/**/*.test.ts"], globalSetup: ["test/releases/build.ts"] },
      },
      {
        extends: true,
        test: {
          name: "peers",
          // The flows once more, on MinIO and moto. Those of `serve` itself are about the emulators.
          include: ["test/{peers,flows}/**/*.test.ts"],
          exclude: ["test/flows/{serve,backup}.test.ts"],
          env: { WITH_PEERS: "true" },
        },
      },
    ],
  },
});
