// The template here is the one from `npm run synth`, which fails on any finding of cdk-nag or of CDK's own validator.
import { expect, test } from "vitest";
import { loadResources, loadTemplate } from "../../support/template.ts";

const template = await loadTemplate();
const resources = await loadResources();

test.each([
  ["Table", "AWS::DynamoDB::Table"],
  ["Bucket", "AWS::S3::Bucket"],
])("the %s has a pinned logical id, and outlives the stack", (id, Type) => {
  expect(template.Resources[id]).toMatchObject({ Type, DeletionPolicy: "Retain", UpdateReplacePolicy: "Retain" });
});

test("the table can be recovered to a point in time, and expires unfinished games", () => {
  expect(resources("DynamoDB::Table")[0]).toMatchObject({
    PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
    TimeToLiveSpecification: { AttributeName: "expiresAt", Enabled: true },
  });
});

test("the bucket is private, encrypted and versioned", () => {
  const [bucket] = resources("S3::Bucket");
  expect(Object.values(bucket.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
  expect(bucket.BucketEncryption.ServerSideEncryptionConfiguration).toHaveLength(1);
  expect(bucket.VersioningConfiguration).toEqual({ Status: "Enabled" });
  expect(resources("S3::BucketPolicy")[0].PolicyDocument.Statement.map(({ Effect }) => Effect)).toEqual(["Deny"]);
});

test("only scratch files expire, and not before the last message that could name them", () => {
  const expiring = resources("S3::Bucket")[0].LifecycleConfiguration.Rules.filter((rule) => rule.ExpirationInDays);
  expect(expiring.map(({ Prefix }) => Prefix)).toEqual(["scratch/"]);
  const longest = Math.max(...resources("SQS::Queue").map((queue) => queue.MessageRetentionPeriod));
  expect(expiring[0].ExpirationInDays * 86_400).toBeGreaterThan(longest);
});

test("the bucket waits for its permission to notify the upload queue", () => {
  const policy = resources("SQS::QueuePolicy").find(({ Queues }) => Queues[0] === "sqs:uploads");
  expect(template.Resources.Bucket.DependsOn).toContain(policy.id);
  expect(policy.PolicyDocument.Statement).toContainEqual({
    Effect: "Allow",
    Principal: { Service: "s3.amazonaws.com" },
    Action: "sqs:SendMessage",
    Resource: "sqs:uploads",
    Condition: { StringEquals: { "aws:SourceAccount": "AWS::AccountId" } },
  });
});

test("every queue is consumed one message at a time, capped, and hidden for six of its function's timeouts", () => {
  for (const queue of resources("SQS::Queue")) {
    const mapping = resources("Lambda::EventSourceMapping").find((it) => it.EventSourceArn === queue.name);
    expect(mapping).toMatchObject({ BatchSize: 1, FunctionResponseTypes: ["ReportBatchItemFailures"] });
    expect(mapping.ScalingConfig.MaximumConcurrency).toBeGreaterThanOrEqual(2);
    const consumer = resources("Lambda::Function").find(({ name }) => name === mapping.FunctionName);
    expect(queue.VisibilityTimeout).toBe(6 * consumer.Timeout);
    expect(consumer).not.toHaveProperty("ReservedConcurrentExecutions");
  }
});

test("a dead-letter queue keeps messages longer than its source", () => {
  const queues = new Map(resources("SQS::Queue").map((queue) => [queue.name, queue]));
  for (const name of ["sqs:uploads", "sqs:quick", "sqs:bulk"]) {
    expect(queues.get(`${name}-dead`).MessageRetentionPeriod).toBeGreaterThan(queues.get(name).MessageRetentionPeriod);
  }
});

test("the key's hash is a parameter that starts empty, and reaches only the functions that check it", () => {
  expect(template.Parameters.ApiKeyHash.Default).toBe("");
  const holders = resources("Lambda::Function").filter((it) => it.Environment?.Variables.PARLOR_API_KEY_HASH);
  expect(holders.map(({ name, Environment }) => [name, Environment.Variables.PARLOR_API_KEY_HASH])).toEqual([
    ["bogart", "ApiKeyHash"],
    ["jobs", "ApiKeyHash"],
  ]);
});

test("the default stage is throttled, creating games most of all, once that route exists", () => {
  const [stage] = resources("ApiGatewayV2::Stage");
  expect(stage).toMatchObject({
    StageName: "$default",
    DefaultRouteSettings: { ThrottlingRateLimit: 200 },
    RouteSettings: { "POST /v1/bogart/games": { ThrottlingRateLimit: 10, ThrottlingBurstLimit: 200 } },
  });
  const create = resources("ApiGatewayV2::Route").find(({ RouteKey }) => RouteKey === "POST /v1/bogart/games");
  expect(template.Resources[stage.id].DependsOn).toContain(create.id);
});

test("every function and the gateway log to a group of their own, which expires", () => {
  const groups = [
    ...resources("Lambda::Function").map(({ LoggingConfig }) => LoggingConfig.LogGroup),
    resources("ApiGatewayV2::Stage")[0].AccessLogSettings.DestinationArn,
  ];
  const expiring = resources("Logs::LogGroup").filter(({ RetentionInDays }) => RetentionInDays === 30);
  expect(expiring.map(({ id }) => id).sort()).toEqual(groups.sort());
});

test("errors and the sweeper's failed jobs raise alarms, on a topic that CloudWatch may publish to", () => {
  const alarms = resources("CloudWatch::Alarm");
  for (const MetricName of ["Failures", "JobsFailedBySweeper"]) {
    const Dimensions = [{ Name: "service", Value: "parlor" }];
    expect(alarms).toContainEqual(
      expect.objectContaining({ Namespace: "Parlor", MetricName, Dimensions, Threshold: 1 }),
    );
  }
  for (const { AlarmActions } of alarms) expect(AlarmActions).toEqual([resources("SNS::Topic")[0].id]);
  expect(resources("SNS::TopicPolicy")[0].PolicyDocument.Statement).toContainEqual(
    expect.objectContaining({ Effect: "Allow", Principal: { Service: "cloudwatch.amazonaws.com" } }),
  );
  expect(resources("CloudWatch::Dashboard")).toHaveLength(1);
});

test("the outputs give the URL and the bucket", () => {
  expect(Object.keys(template.Outputs)).toEqual(["ApiUrl", "BucketName", "TableName", "KeyHash"]);
});
