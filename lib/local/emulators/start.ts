import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { DynamoDB } from "@aws-sdk/client-dynamodb";
import { S3 } from "@aws-sdk/client-s3";
import { SQS } from "@aws-sdk/client-sqs";
import { CommandError, packagePath } from "../../system/index.ts";
import { storageError } from "../disk.ts";
import { YOUNG_GENERATION_MB } from "../function-pool.ts";
import { clientConfig, newCredentials, PARTS, REGION, type Services, TABLE, TABLE_DEFINITION } from "../services.ts";
import type { EmulatorOptions, Started } from "./host.ts";

const REMEDIES = {
  dynamodb: "Restore it from a backup, or move it away to start with no games or jobs. The bucket's files are kept.",
  "s3-sqs":
    "Restore it from a backup, or move it away to start with an empty bucket. Games and the list of jobs are kept.",
};

export interface Emulators extends Services {
  readonly clients: { readonly dynamodb: DynamoDB; readonly s3: S3; readonly sqs: SQS };
  /** The objects that were dropped from the bucket at this start, because their files were missing. */
  readonly lostKeys: readonly string[];
  /** Rejects if an emulator crashes. */
  readonly failure: Promise<never>;
  stop(): Promise<void>;
}

/**
 * Each emulator has a thread of its own: the bucket waits for the disk at each write, and storing a large log must not
 * hold up a move. With no folder, the data lasts until they stop.
 */
export async function startEmulators(folder?: string, port = 0, credentials = newCredentials()): Promise<Emulators> {
  const dynalite = startThread("dynamodb", { folder: folder && join(folder, PARTS.table), port: 0, credentials });
  const s3Sqs = startThread("s3-sqs", { folder: folder && join(folder, PARTS.bucket), port, credentials });
  const stop = async (): Promise<void> => void (await Promise.all([dynalite.stop(), s3Sqs.stop()]));
  const failure = Promise.race([dynalite.failure, s3Sqs.failure]);
  try {
    const [table, bucket] = await Promise.race([Promise.all([dynalite.started, s3Sqs.started]), failure]);
    const services = { dynamodb: table.url, s3: `${bucket.s3}`, sqs: bucket.url, credentials };
    return { ...services, clients: connect(services), lostKeys: bucket.lostKeys ?? [], failure, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

export function connect({ dynamodb, s3, sqs, credentials }: Services): Emulators["clients"] {
  const config = (url: string): object => clientConfig(url, credentials);
  return { dynamodb: new DynamoDB(config(dynamodb)), s3: new S3(config(s3)), sqs: new SQS(config(sqs)) };
}

function startThread(
  name: keyof typeof REMEDIES,
  workerData: EmulatorOptions,
): { started: Promise<Started>; failure: Promise<never>; stop(): Promise<unknown> } {
  const thread = new Worker(packagePath("dist", `${name}.thread.js`), {
    workerData,
    // dynalite would take its region from the user's variables, and Node would warn about SQLite.
    env: { ...process.env, AWS_REGION: REGION, NODE_NO_WARNINGS: "1" },
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  });
  const exited = new Promise((resolve) => thread.once("exit", resolve));
  return {
    started: new Promise((resolve) => thread.once("message", resolve)),
    failure: once(thread, "error").then(([error]) => {
      // An error loses its class when it leaves a thread, so a `CommandError` is recognised by its `exitCode`.
      if ("exitCode" in error) throw new CommandError(error.message);
      throw storageError(workerData.folder ?? `the ${name} emulator`, error, REMEDIES[name]);
    }),
    stop() {
      thread.postMessage("stop");
      return exited;
    },
  };
}

/** An older table gains its indexes in `table-storage.ts`. */
export async function createTable(dynamodb: DynamoDB): Promise<void> {
  if ((await dynamodb.listTables()).TableNames?.includes(TABLE)) return;
  await dynamodb.createTable(TABLE_DEFINITION);
  while ((await dynamodb.describeTable({ TableName: TABLE })).Table?.TableStatus !== "ACTIVE") await sleep(5);
}
