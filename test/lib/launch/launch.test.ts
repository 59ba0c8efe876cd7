import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isNewEnough } from "../../../lib/launch/launch.js";
import { ROOT, scratchFolder } from "../../support/command.ts";

/** A machine whose Node claims to be 20, unless it was started through the one that the installer makes. */
function oldMachine(main, { installer = true } = {}) {
  const folder = scratchFolder();
  const script = join(folder, "main.mjs");
  writeFileSync(
    script,
    `import { launch } from ${JSON.stringify(join(ROOT, "lib/launch/launch.js"))};
    if (!process.env.NEWER) Object.defineProperty(process.versions, "node", { value: "20.1.0" });
    await launch(async () => { ${main} });`,
  );
  const micromamba = `#!/bin/sh
    [ "$1" = create ] || exit 0
    echo "$@" >> "${folder}/installs"; /bin/mkdir -p "$4/bin"
    printf '#!/bin/sh\\nNEWER=1 exec "${process.execPath}" "$@"' > "$4/bin/node"; /bin/chmod +x "$4/bin/node"`;
  if (installer) writeFileSync(join(folder, "micromamba"), micromamba, { mode: 0o755 });
  return { folder, script, options: { env: { PATH: folder, XDG_CACHE_HOME: folder }, encoding: "utf8" } };
}

test("Node 22.13 is the oldest that needs no help", () => {
  expect(["20.20.2", "22.12.9", "22.13.0", "24.0.0"].map(isNewEnough)).toEqual([false, false, true, true]);
});

test("an old Node installs a new one once, and passes on arguments and the exit code", () => {
  const { folder, script, options } = oldMachine("console.log(process.argv[2]); process.exitCode = 3;");
  const run = () => spawnSync(process.execPath, [script, "a b"], options);
  expect(run()).toMatchObject({ status: 3, stdout: "a b\n", stderr: expect.stringContaining("Installing Node 24") });
  expect(run()).toMatchObject({ status: 3, stdout: "a b\n", stderr: "" });
  expect(readFileSync(join(folder, "installs"), "utf8")).toMatch(/^create .* -c conda-forge nodejs=24\n$/);
});

test("with no installer, it says which Node is needed", () => {
  const { script, options } = oldMachine("", { installer: false });
  const stderr = expect.stringMatching(/^parlor: this is Node 20.1.0, and Parlor needs 22.13 or newer\. .*nodejs\.org/);
  expect(spawnSync(process.execPath, [script], options)).toMatchObject({ status: 1, stderr });
});

test.each([
  ["SIGINT", "SIGINT"],
  ["SIGKILL", "SIGTERM"],
])("%s to the launcher reaches the command as %s", async (sent, received) => {
  const { script, options } = oldMachine(`
    const alive = setTimeout(() => {}, 60_000);
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => { console.log(signal); clearTimeout(alive); });
    console.log("ready");`);
  const launcher = spawn(process.execPath, [script], options);
  await once(launcher.stdout, "data");
  const heard = launcher.stdout.toArray();
  launcher.kill(sent);
  expect((await heard).join("")).toBe(`${received}\n`);
});
