import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, test } from "vitest";
import { poll } from "../../../lib/local/poller.ts";
import { eventually } from "../../support/cloud.ts";
import { startEmulators } from "../../support/emulators.ts";

const stopping = new AbortController();
const loops = [];
let emulators = null;
beforeAll(async () => {
  emulators = await startEmulators();
});
afterAll(async () => {
  stopping.abort();
  await Promise.all(loops);
  await emulators.stop();
});

/** Sends the bodies, and gives the growing list of records that `handle` has been called with. */
async function feed(queue, bodies, handle) {
  const QueueUrl = emulators.queueUrl(queue);
  for (const MessageBody of bodies) await emulators.sqs.sendMessage({ QueueUrl, MessageBody });
  const records = [];
  const invoke = ({ Records: [record] }) => {
    records.push(record);
    return handle(record);
  };
  loops.push(poll(emulators.services, { queue, concurrency: 3, invoke }, stopping.signal));
  await eventually(async () => {
    const { Attributes } = await emulators.sqs.getQueueAttributes({ QueueUrl, AttributeNames: ["All"] });
    return Attributes.ApproximateNumberOfMessages === "0" && Attributes.ApproximateNumberOfMessagesNotVisible === "0";
  });
  return records;
}

test.concurrent("every message is handled, three at once", async ({ expect }) => {
  const queue = "uploads";
  const bodies = [..."abcdefghijkl"];
  const running = { now: 0, most: 0 };
  async function handle() {
    running.most = Math.max(running.most, ++running.now);
    await sleep(20);
    running.now--;
    return '{"batchItemFailures":[]}';
  }
  const records = await feed(queue, bodies, handle);
  expect(records.map(({ body }) => body).sort()).toEqual(bodies);
  expect(running.most).toBe(3);
  expect(records[0].eventSourceARN.split(":").at(-1)).toBe(queue);
});

test.concurrent("a message comes back after a crash", async ({ expect }) => {
  const crashOnce = async ({ attributes }) => (attributes.ApproximateReceiveCount === "1" ? null : "null");
  expect(await feed("quick", ["crash"], crashOnce)).toHaveLength(2);
});

/** Fails a message after asking for a backoff, as the handlers do. */
async function backOff(queue, { receiptHandle, messageId }, VisibilityTimeout) {
  const QueueUrl = emulators.queueUrl(queue);
  await emulators.sqs.changeMessageVisibility({ QueueUrl, ReceiptHandle: receiptHandle, VisibilityTimeout });
  return JSON.stringify({ batchItemFailures: [{ itemIdentifier: messageId }] });
}

test.concurrent("a handler's own backoff stands", async ({ expect }) => {
  const times = [];
  await feed("quick-dead", ["twice"], async (record) => {
    const seconds = [0, 1][times.push(Date.now()) - 1];
    return seconds === undefined ? "null" : backOff("quick-dead", record, seconds);
  });
  expect(times).toHaveLength(3);
  expect(times[2] - times[1]).toBeGreaterThanOrEqual(1000);
});

test.concurrent("a backoff of minutes is cut to 30 seconds", async ({ expect }) => {
  const queue = "bulk-dead";
  await emulators.sqs.sendMessage({ QueueUrl: emulators.queueUrl(queue), MessageBody: "long" });
  const invoke = ({ Records: [record] }) => backOff(queue, record, 900);
  const sent = Date.now();
  loops.push(poll(emulators.services, { queue, concurrency: 1, invoke }, stopping.signal));
  const deadline = await eventually(async () => {
    const messages = await (await fetch(emulators.services.sqs)).json();
    return messages.find(({ body, visibleAt }) => body === "long" && visibleAt <= Date.now() + 30_000)?.visibleAt;
  });
  expect(deadline - sent).toBeGreaterThanOrEqual(30_000);
});
