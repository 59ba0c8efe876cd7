// CloudFormation's part. Each step is safe to repeat, since it runs at every start.
import { setTimeout as sleep } from "node:timers/promises";
import { DynamoDB, type KeySchemaElement } from "@aws-sdk/client-dynamodb";
import { S3 } from "@aws-sdk/client-s3";
import { SQS } from "@aws-sdk/client-sqs";
import { INDEXES, PARTITION_KEY } from "../../functions/stores/table-layout.ts";
import { deadLetterQueue, MAX_RECEIVES, QUEUES, UPLOADS } from "../topology.ts";
import { BUCKET, clientConfig, queueArn, queueUrl, type Services, TABLE } from "./services.ts";

export async function provision(services: Services): Promise<void> {
  await Promise.all([createTable(services), createQueues(services).then(() => createBucket(services))]);
}

export async function createTable(services: Services): Promise<void> {
  const dynamodb = new DynamoDB(clientConfig(services.dynamodb));
  if (!(await dynamodb.listTables()).TableNames?.includes(TABLE)) {
    const keys = new Set([PARTITION_KEY, ...Object.values(INDEXES).flatMap((index) => Object.values(index))]);
    await dynamodb.createTable({
      TableName: TABLE,
      BillingMode: "PAY_PER_REQUEST",
      AttributeDefinitions: [...keys].map((AttributeName) => ({ AttributeName, AttributeType: "S" })),
      KeySchema: keySchema(PARTITION_KEY),
      GlobalSecondaryIndexes: Object.entries(INDEXES).map(([IndexName, { partitionKey, sortKey }]) => ({
        IndexName,
        KeySchema: keySchema(partitionKey, sortKey),
        Projection: { ProjectionType: "KEYS_ONLY" },
      })),
    });
    while ((await dynamodb.describeTable({ TableName: TABLE })).Table?.TableStatus !== "ACTIVE") await sleep(5);
  }
  dynamodb.destroy();
}

function keySchema(...names: string[]): KeySchemaElement[] {
  return names.map((AttributeName, position) => ({ AttributeName, KeyType: position === 0 ? "HASH" : "RANGE" }));
}

async function createQueues(services: Services): Promise<void> {
  const sqs = new SQS(clientConfig(services.sqs));
  for (const queue of QUEUES) {
    const dead = deadLetterQueue(queue);
    await Promise.all([queue, dead].map((QueueName) => sqs.createQueue({ QueueName })));
    const RedrivePolicy = JSON.stringify({ deadLetterTargetArn: queueArn(dead), maxReceiveCount: MAX_RECEIVES });
    await sqs.setQueueAttributes({ QueueUrl: queueUrl(services, queue), Attributes: { RedrivePolicy } });
  }
  sqs.destroy();
}

async function createBucket(services: Services): Promise<void> {
  const s3 = new S3(clientConfig(services.s3));
  await s3.createBucket({ Bucket: BUCKET });
  await s3.putBucketNotificationConfiguration({
    Bucket: BUCKET,
    NotificationConfiguration: {
      QueueConfigurations: [
        {
          QueueArn: queueArn(UPLOADS.queue),
          Events: ["s3:ObjectCreated:*"],
          Filter: { Key: { FilterRules: [{ Name: "prefix", Value: UPLOADS.prefix }] } },
        },
      ],
    },
  });
  s3.destroy();
}
