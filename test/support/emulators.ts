// For calling handlers in the test's own process. Nothing polls the queues here: the test does.
import { randomUUID } from "node:crypto";
import { routeKey } from "../../functions/api/route.ts";
import { connect } from "../../lib/local/emulators/start.ts";
import { gatewayEvent } from "../../lib/local/gateway.ts";
import { lambdaContext, steadyTime } from "../../lib/local/lambda-runtime.ts";
import { queueEvent } from "../../lib/local/poller.ts";
import { BUCKET, localSettings, queueUrl, sdkEnvironment, TABLE } from "../../lib/local/services.ts";
import { FUNCTIONS } from "../../lib/topology/index.ts";
import { bucketOf } from "./cloud.ts";

export const API_KEY = "parlor_test-key";

/**
 * An empty table, bucket and queues, with `process.env` pointing at them. They are this worker's, and each call empties
 * them again. Import the handlers after it.
 */
export async function startEmulators() {
  const reply = await fetch(`${process.env.SHARED_EMULATORS}/${process.env.VITEST_POOL_ID}`);
  if (!reply.ok) throw new Error(await reply.text());
  const addresses = await reply.json();
  const services = { ...addresses, clients: connect(addresses) };
  Object.assign(process.env, sdkEnvironment(services), localSettings(services, API_KEY));
  const emulators = {
    services,
    apiKey: API_KEY,
    table: TABLE,
    bucket: BUCKET,
    ...services.clients,
    queueUrl: (queue) => queueUrl(services, queue),
    ...bucketOf(() => emulators),
    /** Empties a queue (`uploads`, `quick`, `bulk`, or one of those with `-dead`), and gives the bodies. */
    async drain(queue) {
      const QueueUrl = queueUrl(services, queue);
      const { Messages = [] } = await emulators.sqs.receiveMessage({ QueueUrl, MaxNumberOfMessages: 10 });
      if (Messages.length === 0) return [];
      const Entries = Messages.map(({ MessageId, ReceiptHandle }) => ({ Id: MessageId, ReceiptHandle }));
      await emulators.sqs.deleteMessageBatch({ QueueUrl, Entries });
      return [...Messages.map(({ Body }) => Body), ...(await emulators.drain(queue))];
    },
    stop() {
      for (const client of Object.values(services.clients)) client.destroy();
    },
  };
  return emulators;
}

/** The gateway's event for a request such as `"GET /v1/bogart/games/abc?x=1"`. A body that is an object goes as JSON. */
export function httpEvent(routes, line, { headers = {}, bearer, body = "" } = {}) {
  const [method, target] = line.split(" ");
  const isJson = typeof body === "object" && !ArrayBuffer.isView(body);
  return gatewayEvent(Object.values(routes).map(routeKey), {
    method,
    target,
    headers: {
      ...(isJson && { "content-type": "application/json" }),
      ...(bearer && { authorization: `Bearer ${bearer}` }),
      ...headers,
    },
    body: Buffer.from(isJson ? JSON.stringify(body) : body),
    sourceIp: "127.0.0.1",
  });
}

/** Lambda's event for one message. */
export function sqsEvent(queue, Body, { receives = 1 } = {}) {
  const Attributes = { ApproximateReceiveCount: String(receives), SentTimestamp: String(Date.now()) };
  return queueEvent(queue, { MessageId: randomUUID(), ReceiptHandle: randomUUID(), Body, Attributes });
}

export function contextOf(name, timeoutMs = FUNCTIONS[name].timeoutSeconds * 1000) {
  return lambdaContext(name, FUNCTIONS[name].memoryMb, steadyTime() + timeoutMs);
}
