import { Annotations, Token } from "aws-cdk-lib";
import type { ITable } from "aws-cdk-lib/aws-dynamodb";
import type { IGrantable } from "aws-cdk-lib/aws-iam";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { RetentionDays } from "aws-cdk-lib/aws-logs";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Construct } from "constructs";
import { FUNCTION_NAMES, type FunctionName, UPLOADS } from "../topology/index.ts";
import { createAllowance } from "./allowance.ts";
import { createApi } from "./api.ts";
import { createFunction, type FunctionOptions, MIN_CONCURRENCY } from "./function.ts";
import { batchUserStatements } from "./grants.ts";
import { createBudget, createMonitoring } from "./monitoring.ts";
import { createBucket, createQueues, createTable } from "./storage.ts";

/** The options of the {@link Parlor} construct. All are optional. */
export interface ParlorProps {
  /** The API key's SHA-256, in lower-case hex. Without it, the job routes refuse every request. */
  readonly apiKeyHash?: string;
  /** The most shards played at once, from 2 to 1,000. The default is 50, and above 300 it warns. */
  readonly workerConcurrency?: number;
  /** Whether creating a Bogart game needs a key, the deployment's or a personal one. By default anyone may. */
  readonly createNeedsKey?: boolean;
  /** How long the functions' logs and the API's access log are kept. The default is one month. */
  readonly logRetention?: RetentionDays;
  /** Multiplies every route's throttle, from 0.01 to 10. The default, 1, suits 200 players. */
  readonly throttleScale?: number;
  /** Once the API has cost this many dollars in 24 hours, it is nearly shut until that falls. The default is 7. */
  readonly dailyApiUsd?: number;
  /** Refuses a job, posted or uploaded, whose planned work is more than this many turns. By default only the engine's limit applies. */
  readonly maxJobTurns?: number;
  /** Deletes a job, with its files, this many days after it ends. By default jobs are kept. */
  readonly resultDays?: number;
  /** Makes an AWS Budget of this many dollars a month for the whole account. It notifies `alarmTopic`, and stops nothing. */
  readonly monthlyBudgetUsd?: number;
}

/**
 * The whole service: the bucket, the table, the queues, the functions, the HTTP API, the alarms and a dashboard.
 *
 * @example
 * ```ts
 * const stack = new Stack(new App(), "School");
 * const parlor = new Parlor(stack, "Games", { apiKeyHash: process.env.KEY_HASH });
 * parlor.alarmTopic.addSubscription(new EmailSubscription("teacher@example.edu"));
 * parlor.grantBatchUse(new Group(stack, "Teachers"));
 * new CfnOutput(stack, "Url", { value: parlor.apiUrl });
 * ```
 */
export class Parlor extends Construct {
  /** The URL of the API, with no final slash. The page is served at its root. */
  readonly apiUrl: string;
  /** Holds configs, results and finished Bogart games. It is kept when the stack is deleted. */
  readonly bucket: IBucket;
  /** Holds jobs and Bogart games. It is kept when the stack is deleted. */
  readonly table: ITable;
  /** The topic that every alarm notifies. Subscribe to it to hear of failures. */
  readonly alarmTopic: ITopic;

  /** Throws if `apiKeyHash` is not a SHA-256 in hex, or if a number is out of range. */
  constructor(scope: Construct, id: string, props: ParlorProps = {}) {
    super(scope, id);
    const { apiKeyHash = "", workerConcurrency = 50, createNeedsKey, logRetention = RetentionDays.ONE_MONTH } = props;
    const { throttleScale = 1, dailyApiUsd = 7, monthlyBudgetUsd, maxJobTurns, resultDays } = props;
    checkProps(props);
    if (workerConcurrency > WORKERS_FOR_ONE_ITEM) Annotations.of(this).addWarningV2("parlor:hotKey", HOT_KEY_WARNING);

    const queues = createQueues(this);
    this.table = createTable(this);
    this.bucket = createBucket(this, queues[UPLOADS.queue]);
    const forSmallJobs = Math.min(workerConcurrency, 10);
    const options: FunctionOptions = {
      table: this.table,
      bucket: this.bucket,
      queues,
      logRetention,
      concurrency: { uploads: forSmallJobs, quick: forSmallJobs, bulk: workerConcurrency },
      settings: {
        PARLOR_TABLE: this.table.tableName,
        PARLOR_BUCKET: this.bucket.bucketName,
        PARLOR_UPLOADS_QUEUE_URL: queues.uploads.queueUrl,
        PARLOR_QUICK_QUEUE_URL: queues.quick.queueUrl,
        PARLOR_BULK_QUEUE_URL: queues.bulk.queueUrl,
        PARLOR_API_KEY_HASH: apiKeyHash,
        PARLOR_CREATE_NEEDS_KEY: createNeedsKey ? "true" : "",
        PARLOR_MAX_JOB_TURNS: String(maxJobTurns ?? ""),
        PARLOR_RESULT_DAYS: String(resultDays ?? ""),
      },
    };
    const entries = FUNCTION_NAMES.map((name) => [name, createFunction(this, name, options)]);
    const functions: Record<FunctionName, IFunction> = Object.fromEntries(entries);
    const api = createApi(this, functions, logRetention, throttleScale);
    this.apiUrl = api.apiEndpoint;
    const resources = { ...options, api, functions };
    const topic = createMonitoring(this, resources, createAllowance(this, resources, dailyApiUsd, throttleScale));
    if (monthlyBudgetUsd !== undefined) createBudget(this, topic, monthlyBudgetUsd);
    this.alarmTopic = topic;
  }

  /**
   * Lets a user or a role put configs in the bucket and read their results. With a `prefix`, such as `ann`, it may use
   * only `configs/ann/`, `results/ann/` and `latest/ann/`, which hold the jobs that the personal key `ann` sees.
   */
  grantBatchUse(grantee: IGrantable, prefix?: string): void {
    const statements = batchUserStatements(this.bucket, prefix === undefined ? "" : folderOf(prefix));
    for (const statement of statements) grantee.grantPrincipal.addToPrincipalPolicy(statement);
  }
}

/** The final slash keeps `ann` out of `anna/`. An empty prefix is refused, since a missing name must not grant everything. */
function folderOf(prefix: string): string {
  const folder = prefix.endsWith("/") ? prefix : `${prefix}/`;
  if (/^([^/*?]+\/)+$/.test(folder)) return folder;
  throw new Error(`The prefix is "${prefix}", and must name a folder, such as "ann", with no * or ? in it.`);
}

export const KEY_HASH_PATTERN = "^([0-9a-f]{64})?$";

type Range = [allows: (value: number) => boolean, expected: string];
const COUNT: Range = [(n) => Number.isSafeInteger(n) && n >= 1, "a whole number from 1. For no limit, leave it out"];
const DOLLARS: Range = [(n) => Token.isUnresolved(n) || (Number.isFinite(n) && n > 0), "above 0"];
export const RANGES = {
  workerConcurrency: [(n) => Number.isInteger(n) && n >= MIN_CONCURRENCY && n <= 1000, "a whole number from 2 to 1000"],
  throttleScale: [(n) => n >= 0.01 && n <= 10, "from 0.01 to 10"],
  dailyApiUsd: DOLLARS,
  monthlyBudgetUsd: DOLLARS,
  maxJobTurns: COUNT,
  resultDays: COUNT,
} satisfies Record<string, Range>;

function checkProps({ apiKeyHash = "", ...props }: ParlorProps): void {
  // The message leaves the value out, since the likeliest mistake is to pass the key itself.
  if (!Token.isUnresolved(apiKeyHash) && !new RegExp(KEY_HASH_PATTERN).test(apiKeyHash))
    throw new Error("apiKeyHash must be the key's SHA-256 as 64 lower-case hex digits, not the key itself.");
  for (const [option, [allows, expected]] of Object.entries(RANGES)) {
    const value = props[option as keyof typeof RANGES];
    if (value !== undefined && !allows(value)) throw new Error(`${option} is ${value}, and must be ${expected}.`);
  }
}

/** Each finished shard rewrites its job's item, and DynamoDB takes 1,000 write units a second on one item. */
const WORKERS_FOR_ONE_ITEM = 300;
const HOT_KEY_WARNING = `With a workerConcurrency above about ${WORKERS_FOR_ONE_ITEM} on one job, DynamoDB throttles the writes to that job's item. More workers help only when several large jobs run at once.`;
