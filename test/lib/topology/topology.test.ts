// The template against the running local cloud.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { functionEnvironment, startFunctions } from "../../../lib/local/functions.ts";
import { deadLetterQueue, MAX_RECEIVES, QUEUES } from "../../../lib/topology/index.ts";
import { ROOT, scratchFolder } from "../../support/command.ts";
import { startEmulators } from "../../support/emulators.ts";
import { loadResources } from "../../support/template.ts";

const resources = await loadResources();
const NAMES = resources("Lambda::Function").map(({ name }) => name);
let local = null;
beforeAll(async () => {
  local = await startEmulators();
});
afterAll(() => local.stop());

test("every bundle that is built is deployed", () => {
  expect(NAMES.toSorted()).toEqual(readdirSync(join(ROOT, "dist/functions")).sort());
});

test("they send each route to the same function", async () => {
  const functions = startFunctions(local.services, local.apiKey, scratchFolder());
  await functions.stop();
  const integrations = new Map(resources("ApiGatewayV2::Integration").map((it) => [`integrations/${it.id}`, it]));
  const deployed = resources("ApiGatewayV2::Route").map(({ RouteKey, Target }) => {
    const { IntegrationUri, PayloadFormatVersion } = integrations.get(Target);
    return `${RouteKey} ${IntegrationUri} ${PayloadFormatVersion}`;
  });
  const served = NAMES.flatMap((name) => [...functions.integrations([name]).keys()].map((key) => `${key} ${name} 2.0`));
  expect(served.sort()).toEqual(deployed.sort());
  expect(served).toContain("$default web 2.0");
});

test.each(NAMES)("they give %s the same settings", (name) => {
  const deployed = resources("Lambda::Function").find((it) => it.name === name).Environment?.Variables ?? {};
  const settings = Object.entries(functionEnvironment(name, local.services, local.apiKey))
    .filter(([variable]) => !/^(AWS_(?!MAX_ATTEMPTS)|TZ$)/.test(variable))
    .map(([variable, value]) => [variable, value.replace(/^http:.*\//, "sqs:").replace(/^\w{64}$/, "ApiKeyHash")]);
  expect(Object.fromEntries(settings)).toEqual(deployed);
});

test("they have the same queues, with the same dead-letter queues", () => {
  const queues = {};
  for (const name of QUEUES) {
    const dead = `sqs:${deadLetterQueue(name)}`;
    Object.assign(queues, {
      [`sqs:${name}`]: { deadLetterTargetArn: dead, maxReceiveCount: MAX_RECEIVES },
      [dead]: undefined,
    });
  }
  expect(queues).toStrictEqual(Object.fromEntries(resources("SQS::Queue").map((it) => [it.name, it.RedrivePolicy])));
});

test("they give the table the same keys and indexes", async () => {
  const layout = ({ KeySchema, AttributeDefinitions, GlobalSecondaryIndexes }) => ({
    KeySchema,
    attributes: new Set(AttributeDefinitions),
    indexes: GlobalSecondaryIndexes.map(({ IndexName, KeySchema, Projection }) => [IndexName, KeySchema, Projection]),
  });
  const { Table } = await local.dynamodb.describeTable({ TableName: local.table });
  expect(layout(Table)).toEqual(layout(resources("DynamoDB::Table")[0]));
});

test("they announce the same keys on the same queue", async () => {
  const [{ Filter, Queue }, ...others] = resources("S3::Bucket")[0].NotificationConfiguration.QueueConfigurations;
  const [{ Value: prefix }] = Filter.S3Key.Rules;
  for (const key of [`${prefix}a`, prefix.slice(0, -1)]) await local.put(key, "text");
  const events = await local.drain(Queue.replace("sqs:", ""));
  expect([others, events.map((body) => JSON.parse(body).Records[0].s3.object.key)]).toEqual([[], [`${prefix}a`]]);
});
