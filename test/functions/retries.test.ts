import { expect, onTestFinished, test, vi } from "vitest";
import { environmentOf, FUNCTIONS, MAX_RECEIVES } from "../../lib/topology/index.ts";
import { s3Refusal } from "../support/aws-wire.ts";
import { contextOf, sqsEvent } from "../support/emulators.ts";
import { smallConfig } from "../support/jobs.ts";
import { loadPolicies } from "../support/permissions.ts";
import { DELIVERED, startPipeline } from "../support/pipeline.ts";

// A client reads this setting only once.
vi.resetModules();
process.env.AWS_MAX_ATTEMPTS = environmentOf(FUNCTIONS.worker, {}).AWS_MAX_ATTEMPTS;
const pipeline = await startPipeline();
const { post, drain, watch, deliver, handlers, sqs } = pipeline;
const { BACKOFF_SECONDS } = await import("../../functions/runtime/queue-chain.ts");

test("a worker outlasts seven 500s in a row", async () => {
  const job = await post("patient", smallConfig(3));
  const [finish] = await drain("quick");
  // With no jitter, the SDK retries at once.
  const jitter = vi.spyOn(Math, "random").mockReturnValue(0);
  onTestFinished(() => jitter.mockRestore());
  let refusals = 7;
  watch(({ service }) => (service === "s3" && refusals-- > 0 ? s3Refusal(500, "InternalError") : null));
  expect(await deliver("quick", finish)).toEqual(DELIVERED);
  expect((await pipeline.job(job)).state).toBe("succeeded");
});

test.each([
  ["intake", "uploads"],
  ["worker", "bulk"],
  ["sweeper", "quick-dead"],
])("a message that %s fails on comes back to %s after seconds at first, then minutes", async (name, queue) => {
  const calls = watch();
  for (const receives of [1, 2, 3, 4, 5, 6]) await handlers[name](sqsEvent(queue, "{", { receives }), contextOf(name));
  expect(calls.map(({ input }) => input.VisibilityTimeout)).toEqual([5, 30, 180, 900, 5, 900]);
  (await loadPolicies())(name, calls[0]);
});

test("the last wait is the one before the dead-letter queue", () => {
  expect(BACKOFF_SECONDS).toHaveLength(MAX_RECEIVES);
});

test("the queue takes the request", async () => {
  const QueueUrl = pipeline.queueUrl("bulk");
  await sqs.sendMessage({ QueueUrl, MessageBody: "{" });
  const [{ ReceiptHandle }] = (await sqs.receiveMessage({ QueueUrl, VisibilityTimeout: 1800 })).Messages;
  const [record] = sqsEvent("bulk", "{").Records;
  const statuses = [];
  watch(async (call) => {
    const reply = await call.send();
    statuses.push(reply.statusCode);
    return reply;
  });
  await handlers.worker({ Records: [{ ...record, receiptHandle: ReceiptHandle }] }, contextOf("worker"));
  expect(statuses).toEqual([200]);
});
