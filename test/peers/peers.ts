// MinIO and moto, in place of the bucket and the table. `startCloud` points the functions at them in this project.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request as sendRequest } from "node:http";
import { homedir } from "node:os";
import { join } from "node:path";
import { buffer, json } from "node:stream/consumers";
import { DynamoDB } from "@aws-sdk/client-dynamodb";
import { S3 } from "@aws-sdk/client-s3";
import { SQS } from "@aws-sdk/client-sqs";
import { createTable } from "../../lib/local/emulators/start.ts";
import { checkPort, closeServer, listen } from "../../lib/local/listen.ts";
import { BUCKET, clientConfig, queueUrl } from "../../lib/local/services.ts";
import { UPLOADS } from "../../lib/topology/index.ts";
import { eventually } from "../support/eventually.ts";

export const PEER_CREDENTIALS = { accessKeyId: "peers", secretAccessKey: "peers-secret" };

export function peerProgram(name) {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "parlor/peers/bin", name);
}

/** `queues()` gives the URL of the local cloud's SQS, which changes at a restart. */
export async function startPeers(folder, queues) {
  const stops = [];

  async function serve(handle) {
    const server = createServer(handle);
    stops.push(() => closeServer(server));
    return new URL(await listen(server, 0));
  }

  async function run(name, argsFor, env, readyPath) {
    const url = new URL(await checkPort(0));
    const child = spawn(peerProgram(name), argsFor(url), { env: { HOME: folder, ...env }, stdio: "ignore" });
    const exited = once(child, "exit");
    stops.push(() => child.kill("SIGKILL") && exited);
    await eventually(async () => {
      if (child.exitCode !== null) throw new Error(`${name} ended with code ${child.exitCode}.`);
      return (await fetch(new URL(readyPath, url)).catch(() => null))?.ok;
    });
    return url;
  }

  const relay = await serve(relayingUploads(queues));
  const minioEnv = {
    MINIO_ROOT_USER: PEER_CREDENTIALS.accessKeyId,
    MINIO_ROOT_PASSWORD: PEER_CREDENTIALS.secretAccessKey,
    MINIO_BROWSER: "off",
    MINIO_UPDATE: "off",
    MINIO_NOTIFY_WEBHOOK_ENABLE_RELAY: "on",
    MINIO_NOTIFY_WEBHOOK_ENDPOINT_RELAY: relay.href,
  };
  const [minio, moto] = await Promise.all([
    run("minio", ({ host }) => ["server", "--address", host, join(folder, "minio")], minioEnv, "/minio/health/cluster"),
    run("moto_server", ({ hostname, port }) => ["-H", hostname, "-p", port], {}, "/moto-api/"),
  ]);
  const peers = { s3: minio.origin, dynamodb: (await serve(oneAtATime(moto))).origin };
  await Promise.all([
    createBucket(peers.s3),
    createTable(new DynamoDB(clientConfig(peers.dynamodb, PEER_CREDENTIALS))),
  ]);
  return { ...peers, stop: () => Promise.all(stops.map((stop) => stop())) };
}

/** Versioned, as on AWS and unlike the local bucket. */
async function createBucket(endpoint) {
  const s3 = new S3(clientConfig(endpoint, PEER_CREDENTIALS));
  await s3.createBucket({ Bucket: BUCKET });
  await s3.putBucketVersioning({ Bucket: BUCKET, VersioningConfiguration: { Status: "Enabled" } });
  const Filter = { Key: { FilterRules: [{ Name: "prefix", Value: UPLOADS.prefix }] } };
  const QueueConfigurations = [{ QueueArn: "arn:minio:sqs::RELAY:webhook", Events: ["s3:ObjectCreated:*"], Filter }];
  await s3.putBucketNotificationConfiguration({ Bucket: BUCKET, NotificationConfiguration: { QueueConfigurations } });
  s3.destroy();
}

/** MinIO cannot notify SQS, so its events come here, and are sent on under AWS's names. */
function relayingUploads(queues) {
  return async (request, response) => {
    const event = await json(request).catch(() => ({}));
    response.end();
    for (const record of event.Records ?? []) {
      // MinIO leaves out a size of 0.
      record.s3.object.size ??= 0;
      const Records = [{ ...record, eventSource: "aws:s3", eventName: record.eventName.replace("s3:", "") }];
      await eventually(() => {
        if (!queues()) return null;
        const message = {
          QueueUrl: queueUrl({ sqs: queues() }, UPLOADS.queue),
          MessageBody: JSON.stringify({ Records }),
        };
        return new SQS(clientConfig(queues(), PEER_CREDENTIALS)).sendMessage(message).catch(() => null);
      });
    }
  };
}

/** moto takes no lock between checking a condition and writing, so two writes at once can both win. */
function oneAtATime(target) {
  let turn = Promise.resolve();
  return async (request, response) => {
    const body = await buffer(request).catch(() => null);
    if (!body) return;
    turn = turn.then(async () => {
      try {
        const [reply] = await once(
          sendRequest(target, { method: "POST", headers: request.headers }).end(body),
          "response",
        );
        response.writeHead(reply.statusCode, reply.headers).end(await buffer(reply));
      } catch {
        response.destroy();
      }
    });
  };
}
