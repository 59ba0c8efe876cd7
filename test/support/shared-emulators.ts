// Runs once for the whole suite. Each worker's files share one pair of emulators, started when the first of them asks.
import { createServer } from "node:http";
import { closeServer, listen } from "../../lib/local/listen.ts";

export default async function setup() {
  const byWorker = new Map();

  async function emptyEmulators(worker) {
    // Most single test files need none of this, and loading the SDK takes a second.
    const { createTable, startEmulators } = await import("../../lib/local/emulators/start.ts");
    if (byWorker.has(worker)) await empty(byWorker.get(worker));
    else byWorker.set(worker, await startEmulators());
    await createTable(byWorker.get(worker).clients.dynamodb);
    const { s3, sqs, dynamodb, credentials } = byWorker.get(worker);
    return JSON.stringify({ s3, sqs, dynamodb, credentials });
  }

  const server = createServer(({ url }, response) =>
    emptyEmulators(url).then(
      (addresses) => response.end(addresses),
      (error) => response.writeHead(500).end(error.stack),
    ),
  );
  process.env.SHARED_EMULATORS = await listen(server, 0);
  return () => Promise.all([closeServer(server), ...[...byWorker.values()].map(({ stop }) => stop())]);
}

async function empty({ clients: { s3, sqs, dynamodb }, sqs: queues }) {
  const Bucket = "parlor";
  for (const { Key, UploadId } of (await s3.listMultipartUploads({ Bucket })).Uploads ?? [])
    await s3.abortMultipartUpload({ Bucket, Key, UploadId });
  for (let page = { IsTruncated: true }; page.IsTruncated; ) {
    page = await s3.listObjectsV2({ Bucket });
    if (page.Contents)
      await s3.deleteObjects({ Bucket, Delete: { Objects: page.Contents.map(({ Key }) => ({ Key })) } });
  }
  const Entries = (await (await fetch(queues)).json()).map(({ id }) => ({ Id: id, ReceiptHandle: id }));
  await sqs.deleteMessageBatch({ QueueUrl: queues, Entries });
  await dynamodb.deleteTable({ TableName: "parlor" });
  while ((await dynamodb.listTables()).TableNames.length > 0);
}
