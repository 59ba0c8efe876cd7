import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratchFolder } from "../support/command.ts";

// Like the real command, this keeps a parameter's value when given none. It is the only program on the path.
const FAKE_CDK = `#!${process.execPath}
const { readFileSync, writeFileSync } = require("node:fs");
const args = process.argv.slice(2);
const after = (flag) => (args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined);
const stack = JSON.parse(readFileSync(process.env.STACK, "utf8"));
const fails = stack.runs.push(args) === stack.failingRun;
if (!fails) stack.hash = after("--parameters")?.replace("ApiKeyHash=", "") ?? stack.hash;
writeFileSync(process.env.STACK, JSON.stringify(stack));
if (fails) process.exit(1);
const Parlor = { ApiUrl: "https://api.test", BucketName: "the-bucket", KeyHash: "sha256:" + stack.hash };
writeFileSync(after("--outputs-file"), JSON.stringify({ Parlor }));
`;

function deploy(before, ...args) {
  const PATH = scratchFolder();
  const STACK = join(PATH, "stack.json");
  writeFileSync(join(PATH, "cdk"), FAKE_CDK, { mode: 0o755 });
  writeFileSync(STACK, JSON.stringify({ hash: "", runs: [], ...before }));
  const run = spawnSync(process.execPath, [join(ROOT, "dist/deploy.js"), ...args], {
    env: { PATH, STACK },
    encoding: "utf8",
  });
  const keys = `${run.stdout}${run.stderr}`.match(/parlor_[\w-]{32}/g) ?? [];
  return { ...run, keys, ...JSON.parse(readFileSync(STACK, "utf8")) };
}

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

test("a stack with no key gets one, which is shown once and passed on only as a hash", () => {
  const { status, stdout, keys, hash, runs } = deploy({}, "--profile", "school");
  expect(status).toBe(0);
  expect(keys.map(sha256)).toEqual([hash]);
  expect(JSON.stringify(runs)).not.toContain(keys[0]);
  expect(stdout).toMatch(/https:\/\/api\.test.*s3:\/\/the-bucket/s);
  for (const args of runs) expect(args.slice(0, 4)).toEqual(["deploy", "Parlor", "--profile", "school"]);
});

test("a redeploy keeps the key", () => {
  expect(deploy({ hash: "old" })).toMatchObject({ status: 0, keys: [], hash: "old", runs: [expect.anything()] });
});

test("--rotate-key replaces it in one pass", () => {
  const { keys, hash, runs } = deploy({ hash: "old" }, "--rotate-key");
  expect(keys.map(sha256)).toEqual([hash]);
  expect(runs).toEqual([expect.not.arrayContaining(["--rotate-key"])]);
});

test.each([
  [1, "did not finish"],
  [2, "--rotate-key"],
])("if pass %i fails, no key is shown", (failingRun, advice) => {
  expect(deploy({ failingRun })).toMatchObject({ status: 1, keys: [], stderr: expect.stringContaining(advice) });
});
