import { type App, type CfnElement, CfnOutput, CfnParameter, Stack } from "aws-cdk-lib";
import { CfnTable } from "aws-cdk-lib/aws-dynamodb";
import { RetentionDays } from "aws-cdk-lib/aws-logs";
import { CfnBucket } from "aws-cdk-lib/aws-s3";
import { EmailSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import leven from "leven";
import { ALARM_EMAIL, KEY_HASH_PARAMETER, type Outputs, STACK_NAME } from "./deploy.ts";
import { KEY_HASH_PATTERN, Parlor, type ParlorProps, RANGES } from "./parlor.ts";

export interface StackOptions extends Omit<ParlorProps, "apiKeyHash"> {
  readonly alarmEmail?: string;
}

/** The stack that `npm run deploy` deploys. */
export class ParlorStack extends Stack {
  constructor(app: App, { alarmEmail, ...props }: StackOptions = {}) {
    super(app, STACK_NAME, { description: "Candyland simulations and the dice game Bogart" });
    // The hash is a parameter because `cdk deploy` keeps a parameter's value when given none. It is not a secret.
    const { valueAsString: apiKeyHash } = new CfnParameter(this, KEY_HASH_PARAMETER, {
      description: "The SHA-256 of the API key, in hex. While it is empty, the job routes stay shut.",
      allowedPattern: KEY_HASH_PATTERN,
      default: "",
    });
    const parlor = new Parlor(this, "Service", { ...props, apiKeyHash });
    if (alarmEmail && alarmEmail !== "none") parlor.alarmTopic.addSubscription(new EmailSubscription(alarmEmail));

    const outputs: Outputs = {
      ApiUrl: parlor.apiUrl,
      BucketName: parlor.bucket.bucketName,
      TableName: parlor.table.tableName,
      KeyHash: `sha256:${apiKeyHash}`,
    };
    for (const [name, value] of Object.entries(outputs)) new CfnOutput(this, name, { value });
  }

  /** These two ids are fixed, because under a new logical id CloudFormation would create an empty table or bucket. */
  protected override allocateLogicalId(element: CfnElement): string {
    if (element instanceof CfnTable) return "Table";
    if (element instanceof CfnBucket) return "Bucket";
    return super.allocateLogicalId(element);
  }
}

/** Reads the context. Each value is parsed from text, since `--context` gives only text, even for `false`. */
export function readOptions(node: App["node"]): StackOptions {
  function option<T>(name: string, expected: string, parse: (text: string) => T | undefined): T | undefined {
    // The context holds the CDK's own keys too, so only a near miss can be refused.
    const isNear = (key: string): boolean =>
      key !== name && (name.startsWith(key) || leven(key.toLowerCase(), name.toLowerCase()) <= 2);
    const misspelt = Object.keys(node.getAllContext()).find(isNear);
    if (misspelt) throw new Error(`There is no option ${misspelt}. Did you mean ${name}?`);
    const text = String(node.tryGetContext(name) ?? "");
    const value = text === "" ? undefined : parse(text);
    if (text !== "" && value === undefined) throw new Error(`The option ${name} is ${text}. Expected ${expected}.`);
    return value;
  }
  const periods = Object.values(RetentionDays).filter((days) => typeof days === "number");
  const decimal = (text: string): number | undefined => (/^\d*\.?\d+(e\d+)?$/.test(text) ? Number(text) : undefined);
  return {
    ...Object.fromEntries(
      Object.keys(RANGES).map((name) => [name, option(name, "a number, as in 50 or 1e9", decimal)]),
    ),
    createNeedsKey: option("createNeedsKey", "true or false", (text) => [false, true].find((it) => `${it}` === text)),
    logRetention: option("logRetentionDays", periods.join(", "), (text) => periods.find((days) => days === +text)),
    alarmEmail: option("alarmEmail", "an email address, or none", (text) => ALARM_EMAIL.exec(text)?.[0]),
  };
}
