import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { askForAlarmEmail, cdkScript } from "../../../lib/stack/deploy.ts";
import { ROOT, scratchFolder } from "../../support/command.ts";

// Like the real command, this keeps a parameter's value when given none.
const FAKE_CDK = `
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

const DEPLOY = `
import { deploy } from ${JSON.stringify(pathToFileURL(join(ROOT, "lib/stack/deploy.ts")))};
const [cdk, ...args] = process.argv.slice(1);
console.log(deploy(cdk, args));
`;

/** The environment has no path, so the real cdk command cannot be found by its name. */
function deploy(before, ...args) {
  const folder = scratchFolder();
  const [cdk, STACK] = [join(folder, "fake cdk.cjs"), join(folder, "stack.json")];
  writeFileSync(cdk, FAKE_CDK);
  writeFileSync(STACK, JSON.stringify({ hash: "", runs: [], ...before }));
  const command = ["--experimental-strip-types", "--input-type=module", "--eval", DEPLOY, "--", cdk, ...args];
  const env = { PATH: "", STACK, NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE };
  const run = spawnSync(process.execPath, command, { env, encoding: "utf8" });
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

test("the script that is run is the one behind the cdk command", () => {
  expect(cdkScript()).toBe(realpathSync(join(ROOT, "node_modules/.bin/cdk")));
});

test("arguments reach cdk as they were given, with no shell to read them", () => {
  const args = ["--profile", "my school", "--tags", 'owner="R&D" $HOME %PATH%'];
  expect(deploy({ hash: "old" }, ...args).runs[0].slice(2, 6)).toEqual(args);
});

test("the account's Lambda quota is pointed out before cdk has run", () => {
  expect(deploy({ failingRun: 1 }).stderr).toMatch(/aws lambda get-account-settings.*only 10 concurrent/s);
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

/** Gives what is saved as `alarmEmail`, and what was said. `typed` is `null` where there is no terminal. */
async function ask(alarmEmail, args, typed) {
  const file = join(scratchFolder(), "cdk.json");
  writeFileSync(file, JSON.stringify({ app: "kept", context: { alarmEmail, resultDays: 3 } }));
  using said = vi.spyOn(console, "error").mockImplementation(() => {});
  using _ = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const input = Object.assign(new PassThrough(), { isTTY: typed !== null });
  if (typed) input.write(typed);
  else input.end();
  await askForAlarmEmail(file, args, input);
  const saved = JSON.parse(readFileSync(file, "utf8"));
  expect(saved).toMatchObject({ app: "kept", context: { resultDays: 3 } });
  return [saved.context.alarmEmail, said.mock.calls.join()];
}

test.each([
  ["asked until there is an address", "", [], "\nme\n a@b.test \n", "a@b.test", /link/],
  ["asked, and may be nobody", "", [], "none\n", "none", /Saved/],
  ["not asked twice", "none", [], "a@b.test\n", "none", /^$/],
  ["not asked if an argument says", "", ["--context", "alarmEmail=a@b.test"], "c@d.test\n", "", /^$/],
  ["a warning in a script", "", [], null, "", /Nobody will be told/],
])("where alarms go is %s", async (_, before, args, typed, after, said) => {
  expect(await ask(before, args, typed)).toEqual([after, expect.stringMatching(said)]);
});

test("leaving the question unanswered deploys nothing", async () => {
  await expect(ask("", [], "")).rejects.toThrow("Nothing was deployed.");
});
