import { randomBytes } from "node:crypto";
import { devNull } from "node:os";
import type { CreateTableInput } from "@aws-sdk/client-dynamodb";
import { INDEXES, PARTITION_KEY, PROJECTED, type Setting } from "../../functions/resources/index.ts";
import { hashSecret } from "../../functions/secrets/index.ts";
import { UsageError } from "../system/index.ts";
import type { QueueName } from "../topology/index.ts";

export const LOOPBACK = "127.0.0.1";
export const REGION = "us-east-1";
export const ACCOUNT = "000000000000";
export const TABLE = "parlor";
export const BUCKET = "parlor";
/** The data folder's own folders. */
export const PARTS = { table: "table", bucket: "bucket-and-queues", logs: "logs" } as const;
/** These are in the bucket's folder. The database's name is that of the library that first wrote it. */
export const DATABASE_FILE = "fauxqs.db";
export const OBJECTS_FOLDER = "objects";

const KEYS = new Set([PARTITION_KEY, ...Object.values(INDEXES).flatMap((index) => Object.values(index))]);

/** The table's layout as DynamoDB's API takes it. New tables are created from it, and older ones upgraded to it. */
export const TABLE_DEFINITION = {
  TableName: TABLE,
  BillingMode: "PAY_PER_REQUEST",
  AttributeDefinitions: [...KEYS].map((AttributeName) => ({ AttributeName, AttributeType: "S" })),
  KeySchema: [{ AttributeName: PARTITION_KEY, KeyType: "HASH" }],
  GlobalSecondaryIndexes: Object.entries(INDEXES).map(([IndexName, { partitionKey, sortKey }]) => ({
    IndexName,
    KeySchema: [partitionKey, sortKey].map((AttributeName, at) => ({ AttributeName, KeyType: at ? "RANGE" : "HASH" })),
    Projection: PROJECTED[IndexName]
      ? { ProjectionType: "INCLUDE", NonKeyAttributes: [...PROJECTED[IndexName]] }
      : { ProjectionType: "KEYS_ONLY" },
  })),
} satisfies CreateTableInput;

export interface Credentials {
  readonly accessKeyId: string;
  readonly secretAccessKey: string;
}

/** The emulators' URLs, and what the bucket's calls are signed with. The URLs of the queues and the table are secret. */
export interface Services {
  readonly s3: string;
  readonly sqs: string;
  readonly dynamodb: string;
  readonly credentials: Credentials;
}

/** They are in hex, so that no shell, URL or configuration file needs them quoted. */
export function newCredentials(): Credentials {
  const hex = (bytes: number): string => randomBytes(bytes).toString("hex");
  return { accessKeyId: `PARLOR${hex(7).toUpperCase()}`, secretAccessKey: hex(20) };
}

/** This only names a queue, so it leaves out the secret path. */
export function queueUrl(services: Services, queue: QueueName): string {
  return new URL(`/${ACCOUNT}/${queue}`, services.sqs).href;
}

export function queueArn(queue: QueueName): string {
  return `arn:aws:sqs:${REGION}:${ACCOUNT}:${queue}`;
}

/** Everything is explicit, so that the SDK never looks at the user's own account or profile. */
export function clientConfig(endpoint: string, { accessKeyId, secretAccessKey }: Credentials): object {
  const defaults = { defaultsMode: "standard", useFipsEndpoint: false, useDualstackEndpoint: false };
  return { ...defaults, endpoint, region: REGION, credentials: { accessKeyId, secretAccessKey } };
}

/** The same explicit settings for a function's own SDK clients, which read them from the environment. */
export function sdkEnvironment(services: Services): Record<string, string> {
  return {
    AWS_REGION: REGION,
    AWS_ACCESS_KEY_ID: services.credentials.accessKeyId,
    AWS_SECRET_ACCESS_KEY: services.credentials.secretAccessKey,
    AWS_ENDPOINT_URL_S3: services.s3,
    AWS_ENDPOINT_URL_SQS: services.sqs,
    AWS_ENDPOINT_URL_DYNAMODB: services.dynamodb,
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
  };
}

export function localSettings(services: Services, apiKey: string): Record<Setting, string> {
  return {
    PARLOR_TABLE: TABLE,
    PARLOR_BUCKET: BUCKET,
    PARLOR_UPLOADS_QUEUE_URL: queueUrl(services, "uploads"),
    PARLOR_QUICK_QUEUE_URL: queueUrl(services, "quick"),
    PARLOR_BULK_QUEUE_URL: queueUrl(services, "bulk"),
    PARLOR_API_KEY_HASH: hashSecret(apiKey),
    PARLOR_CREATE_NEEDS_KEY: "",
    PARLOR_MAX_JOB_TURNS: countFromEnvironment("PARLOR_MAX_JOB_TURNS"),
    PARLOR_RESULT_DAYS: countFromEnvironment("PARLOR_RESULT_DAYS"),
  };
}

/** The stack's options are the local cloud's environment variables. A limit that is misspelled must not mean none. */
function countFromEnvironment(name: Setting): string {
  const text = process.env[name] ?? "";
  if (/^([1-9]\d{0,14})?$/.test(text)) return text;
  throw new UsageError(`${name} is ${text}, and must be a whole number from 1, in digits.`);
}
