// `npm run deploy`. The stack takes its names from this file, so that the script need not load CDK.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hashSecret, newApiKey } from "../../functions/secrets/index.ts";
import { ask, CommandError, packagePath } from "../system/index.ts";

export const STACK_NAME = "Parlor";
export const KEY_HASH_PARAMETER = "ApiKeyHash";
/** What the option `alarmEmail` may be. */
export const ALARM_EMAIL = /^(\S+@\S+|none)$/;

export interface Outputs {
  readonly ApiUrl: string;
  readonly BucketName: string;
  readonly TableName: string;
  /** The API key's hash. While the stack has no key, this is just `sha256:`. */
  readonly KeyHash: `sha256:${string}`;
}

const ROTATE = "--rotate-key";

const QUOTA_NOTICE = `Before a first deployment, check the account's Lambda quota: aws lambda get-account-settings
A new account may allow only 10 concurrent executions, which a few page loads use up. If ConcurrentExecutions is 10,
ask for 1,000 in Service Quotas first. See "Deploy" in docs/deploy.md.
`;

/** The cdk command's script. Node runs it directly, since its shim on Windows needs a shell, which would split arguments. */
export function cdkScript(): string {
  return createRequire(packagePath("package.json")).resolve("aws-cdk/bin/cdk");
}

/**
 * Asks where alarms go, unless `cdk.json` or the arguments say. The answer is saved in that file, because a later
 * deployment without it would remove the subscription. With no terminal, it warns and lets the deployment go on.
 */
export async function askForAlarmEmail(cdkJson: string, args: string[], input: NodeJS.ReadStream): Promise<void> {
  const settings = JSON.parse(readFileSync(cdkJson, "utf8"));
  if (settings.context?.alarmEmail || args.some((arg) => /\balarmEmail=/.test(arg))) return;
  if (!input.isTTY)
    return console.error('Nobody will be told of alarms. Set alarmEmail in cdk.json to an address, or to "none".\n');
  const question = 'Which email address is told of failures and of high costs ("none" for nobody)? ';
  const alarmEmail = await ask(question, ALARM_EMAIL, input);
  if (!alarmEmail) throw new CommandError("Nothing was deployed.");
  settings.context = { ...settings.context, alarmEmail };
  writeFileSync(cdkJson, `${JSON.stringify(settings, null, 2)}\n`);
  const next = alarmEmail === "none" ? "" : " AWS will send a link, which you must follow to get alarms.";
  console.error(`Saved in cdk.json.${next}\n`);
}

/**
 * Deploys, gives the stack a key if it has none, and returns what to tell the user. Other arguments go to `cdk deploy`.
 * The deployment's own outputs say whether there is a key. Asking CloudFormation first would save a pass, but the SDK
 * and the cdk command can settle on different accounts or regions, and a key in use would then be replaced.
 */
export function deploy(cdk: string, args: string[]): string {
  console.error(QUOTA_NOTICE);
  const cdkArgs = args.filter((arg) => arg !== ROTATE);
  if (!args.includes(ROTATE)) {
    const outputs = cdkDeploy(cdk, cdkArgs, "The deployment did not finish.");
    if (outputs.KeyHash !== "sha256:")
      return summary(outputs, `unchanged (\`npm run deploy -- ${ROTATE}\` replaces it)`);
    console.error("The stack has no API key. Deploying once more, to set one.");
  }
  const key = newApiKey();
  const failure = `The new key may not be set. Run \`npm run deploy -- ${ROTATE}\` to make another.`;
  const outputs = cdkDeploy(cdk, [...cdkArgs, "--parameters", `${KEY_HASH_PARAMETER}=${hashSecret(key)}`], failure);
  if (outputs.KeyHash !== `sha256:${hashSecret(key)}`) throw new CommandError("The stack did not take the new key.");
  return `${summary(outputs, key)}\n\nSave the key now. It is shown only this once: the stack holds only its SHA-256.`;
}

function cdkDeploy(cdk: string, args: string[], failure: string): Outputs {
  const folder = mkdtempSync(join(tmpdir(), "parlor-deploy-"));
  const file = join(folder, "outputs.json");
  try {
    const command = [cdk, "deploy", STACK_NAME, ...args, "--outputs-file", file];
    const { status, error } = spawnSync(process.execPath, command, { cwd: packagePath(), stdio: "inherit" });
    if (error) throw new CommandError(`Could not run cdk: ${error.message}.`);
    const outputs = status === 0 && existsSync(file) && JSON.parse(readFileSync(file, "utf8"))[STACK_NAME];
    if (!outputs) throw new CommandError(failure);
    return outputs;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function summary({ ApiUrl, BucketName }: Outputs, key: string): string {
  return `\nPage and API  ${ApiUrl}\nBucket        s3://${BucketName}\nAPI key       ${key}`;
}
