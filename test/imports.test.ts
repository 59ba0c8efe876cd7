import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratchFolder } from "./support/command.ts";

const CLEAN = {
  "engine/a/index.ts": 'export { one } from "./one.ts";',
  "engine/a/one.ts": "export const one = 1;",
  "engine/b/index.ts": 'import { one } from "../a/index.ts";',
  "engine/text/index.ts": "",
  "engine/candyland/rules/index.ts": 'import { plain } from "../../text/index.ts";',
  "engine/render/html/index.ts": "",
  "engine/render/print/index.ts": 'import { html } from "../html/index.ts";',
  "lib/cli/index.ts": 'import { html } from "../../engine/render/html/index.ts";',
};

test.each([
  [{}, ""],
  [
    { "engine/b/two.ts": 'await import("../a/one.ts");' },
    "engine/b/two.ts imports engine/a/one.ts: use engine/a/index.ts\n",
  ],
  [
    { "engine/a/two.ts": 'import type { B } from "../b/index.ts";' },
    expect.stringMatching(/^A cycle: (engine\/.) → engine\/. → \1\n$/),
  ],
  [
    { "engine/b/two.ts": 'import type { Html } from "../render/html/index.ts";' },
    "engine/b/two.ts imports engine/render/html/index.ts: in the engine, only render imports render\n",
  ],
  [
    { "engine/candyland/rules/move.ts": 'export { one } from "../../a/index.ts";' },
    "engine/candyland/rules/move.ts imports engine/a/index.ts: rules imports nothing but text\n",
  ],
  [{ "lib/loose.ts": "" }, "lib/loose.ts is in no folder that has an index\n"],
])("the check of imports, with %j added", (added, stderr) => {
  const cwd = scratchFolder();
  for (const [path, text] of Object.entries({ ...CLEAN, ...added })) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const result = spawnSync(process.execPath, ["--no-warnings", join(ROOT, ".ci/imports.js")], {
    cwd,
    encoding: "utf8",
  });
  expect(result).toMatchObject({ status: stderr ? 1 : 0, stderr });
});
