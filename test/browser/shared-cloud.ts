// Runs once for the browser's tests. Each worker's files share one `parlor serve`, started when the first of them asks.
import { createServer } from "node:http";
import { closeServer, listen } from "../../lib/local/listen.ts";

export default async function setup() {
  const clouds = new Map();
  const start = async () => (await import("../support/cloud.ts")).startCloud({ args: ["--share", "127.0.0.2"] });
  const server = createServer(({ url: worker }, response) => {
    if (!clouds.has(worker)) clouds.set(worker, start());
    clouds.get(worker).then(
      ({ s3: _, ...cloud }) => response.end(JSON.stringify(cloud)),
      (error) => response.writeHead(500).end(error.stack),
    );
  });
  process.env.SHARED_CLOUD = await listen(server, 0);
  // Stopping a cloud checks each call of its functions against their roles.
  return () => Promise.all([closeServer(server), ...[...clouds.values()].map(async (cloud) => (await cloud).stop())]);
}
