import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import { type buildApp, startFauxqs } from "fauxqs";
import { host, options } from "./emulator-host.ts";
import { keepGroups, pickByGroup } from "./fair-queues.ts";
import { LOOPBACK, REGION } from "./services.ts";

type Fastify = Awaited<ReturnType<typeof buildApp>>;

/** Above the longest log. The emulator holds a whole object in memory, so there has to be a limit. */
const OBJECT_MIB = 300;
const OBJECT_BYTES = OBJECT_MIB * 2 ** 20;
const TOO_LARGE = `<Error><Code>EntityTooLarge</Code><Message>The local bucket takes objects of up to ${OBJECT_MIB} MiB.</Message></Error>`;

/** The sizes of each unfinished multipart upload's parts, by part number. */
const uploads = new Map<string, Map<string | null, number>>();

// fauxqs has no option for its address or its body limit. Fastify announces each new instance, in time to set both.
subscribe("fastify.initialization", (message) => {
  const { fastify } = message as { fastify: Fastify };
  fastify.addHook("onRoute", (route) => {
    route.bodyLimit = OBJECT_BYTES;
  });
  fastify.addHook("onRequest", ({ raw }, reply, proceed) => {
    keepBodyAsBytes(raw);
    if (objectSize(raw) > OBJECT_BYTES) reply.code(400).type("application/xml").send(TOO_LARGE);
    else proceed();
  });
  fastify.addHook("preHandler", async ({ body }) => keepGroups(body));
  Object.assign(fastify, {
    async listen(): Promise<string> {
      await fastify.ready();
      await host(fastify.server, () => fastify.close());
      return `http://${LOOPBACK}`;
    },
  });
});

/** fauxqs fails on an object with no content type and no bytes, or with curl's default type. */
function keepBodyAsBytes({ method, headers }: IncomingMessage): void {
  const type = headers["content-type"];
  if (method === "PUT" && (!type || type.includes("urlencoded"))) headers["content-type"] = "application/octet-stream";
}

/** How large this request would make its object, told from the headers alone. */
function objectSize({ method, url = "", headers }: IncomingMessage): number {
  const size = Number(headers["x-amz-decoded-content-length"] ?? headers["content-length"] ?? 0);
  const query = new URLSearchParams(url.split("?")[1]);
  const id = query.get("uploadId");
  if (id === null) return size;
  if (method !== "PUT") {
    uploads.delete(id);
    return size;
  }
  const parts = uploads.get(id) ?? new Map<string | null, number>();
  uploads.set(id, parts.set(query.get("partNumber"), size));
  return [...parts.values()].reduce((sum, part) => sum + part);
}

await pickByGroup();
await startFauxqs({ logger: false, defaultRegion: REGION, dataDir: options.folder });
