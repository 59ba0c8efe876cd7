import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";

/** For what `fetch` will not send: any Host or Origin, or a Content-Length with no body behind it. */
export async function rawRequest(url, options = {}) {
  const sent = request(url, { agent: false, ...options }).on("error", () => {});
  sent.flushHeaders();
  if (!options.headers?.["content-length"]) sent.end(options.body);
  const [reply] = await once(sent, "response");
  const body = await text(reply);
  sent.destroy();
  return { status: reply.statusCode, body };
}
