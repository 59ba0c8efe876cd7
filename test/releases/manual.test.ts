// A program that follows the latest release's manual must keep working. The expectations are read from that manual.
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { startCloud } from "../support/cloud.ts";
import { parlor, parlorHere, ROOT, scratchFolder } from "../support/command.ts";
import { builtRelease, LATEST_RELEASE } from "./releases.ts";

const released = builtRelease(LATEST_RELEASE);
const pages = readdirSync(join(released, "docs")).filter((name) => /^(?!architecture).*\.md$/.test(name));
const manual = ["../README.md", ...pages].map((page) => readFileSync(join(released, "docs", page), "utf8")).join("\n");
const codeWords = new Set(manual.match(/```[\s\S]*?```|`[^`]*`/g).flatMap((code) => code.match(/[\w-]+/g) ?? []));
const examples = Array.from(manual.matchAll(/```[jt]s\n([\s\S]*?)```/g), ([, code]) => code).filter((code) =>
  code.includes('"parlor/'),
);

const cloud = await startCloud();
afterAll(() => cloud.stop());

/** Runs a program in a project that has the checkout in `folder` installed, and gives what it prints. */
async function run(folder, source) {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(folder, join(cwd, "node_modules/parlor"));
  symlinkSync(join(folder, "node_modules/aws-cdk-lib"), join(cwd, "node_modules/aws-cdk-lib"));
  writeFileSync(join(cwd, "main.mjs"), source);
  const env = { ...process.env, ...cloud.env, KEY_HASH: "0".repeat(64) };
  return (await promisify(execFile)(process.execPath, ["main.mjs"], { cwd, env })).stdout;
}

const runCommand = (folder, args) =>
  folder === ROOT ? parlorHere(args) : parlor(args, { program: join(folder, "bin/parlor.js") });

test("the exports that it names still exist", async () => {
  const list = `for (const entry of ["candyland", "bogart", "client", "cdk"])
    for (const name of Object.keys(await import("parlor/" + entry))) console.log(entry, name);`;
  const [then, now] = await Promise.all([released, ROOT].map(async (folder) => (await run(folder, list)).split("\n")));
  const documented = then.filter((line) => codeWords.has(line.split(" ")[1]));
  expect(documented).toEqual(expect.arrayContaining(["candyland tuneBoard", "client signInLink", "cdk Parlor"]));
  expect(now).toEqual(expect.arrayContaining(documented));
});

test("it has an example for each of the package's exports", () => {
  expect(examples.map((code) => code.match(/"parlor\/(\w+)/)[1]).sort()).toEqual([
    "bogart",
    "bogart",
    "candyland",
    "cdk",
    "client",
  ]);
});

test.each(examples.map((code) => [code.match(/import .* "parlor\/.*"/)[0], code]))(
  "its example runs: %s",
  async (_, code) => {
    const now = await run(ROOT, code);
    // The client's games have no seed, and the construct prints nothing.
    if (code.includes("parlor/client")) expect(now).toMatch(/^\d+(\.\d+)?\n.+ wins\n$/);
    else if (code.includes("parlor/cdk")) expect(now).toBe("");
    else expect(now).toBe(await run(released, code));
  },
);

/** Each flag in a command's help with the kind of value that it takes, such as `simulate --out <`. */
async function flagsOf(folder, command) {
  const { stdout } = await runCommand(folder, [...command.split(" "), "--help"]);
  const flags = stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)( [<[])?/gm);
  return Array.from(flags, ([, flag, value = ""]) => `${command} ${flag}${value}`);
}

test("its commands and their flags still exist", async () => {
  const commands = (await runCommand(released, ["--help"])).stdout.match(/(?<=^ {2})(?!help\b)[a-z]+/gm);
  expect(commands).toEqual(expect.arrayContaining(["simulate", "arena", "serve"]));
  for (const command of [...commands, "keys add", "keys list", "keys revoke"]) {
    const [then, now] = await Promise.all([released, ROOT].map((folder) => flagsOf(folder, command)));
    expect(then).toContain(`${command} --help`);
    expect(now).toEqual(expect.arrayContaining(then));
  }
});

test("its commands on the example files still succeed", async () => {
  const cwd = scratchFolder();
  symlinkSync(join(ROOT, "docs"), join(cwd, "docs"));
  // The audit's line needs the reader's own logs.
  const lines = Array.from(
    manual.matchAll(/^parlor ((?!audit).* docs\/examples\/.*?) *(?:[#>].*)?$/gm),
    ([, line]) => line,
  );
  expect(lines.length).toBeGreaterThan(3);
  for (const line of lines) {
    const { code, stderr } = await parlorHere(line.split(" "), { cwd, env: cloud.env });
    expect(code, `${line}\n${stderr}`).toBe(0);
  }
});
