// Steps in below the SDK, at its HTTP handler, so that its own retries and error parsing stay part of every test.
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";

/**
 * Hands every AWS request of this process to `intercept(call)`, which gives a reply or throws a network error.
 * A call has `service`, `action`, S3's `key`, the others' `input`, and `send()`, which passes it on as it then stands.
 * Returns a function that ends the interception.
 */
export function interceptAws(emulators, intercept) {
  const prototype = Object.getPrototypeOf(emulators.s3.config.requestHandler);
  const { handle } = prototype;
  prototype.handle = async function (request, options) {
    const call = describe(request);
    call.send = async () => {
      if (call.input) {
        request.body = JSON.stringify(call.input);
        request.headers["content-length"] = String(Buffer.byteLength(request.body));
      }
      const { response } = await handle.call(this, request, options);
      // Against a test's fake clock, the SDK would take the real date for skew, and retry calls that it should not.
      const { date: _, ...headers } = response.headers;
      return { statusCode: response.statusCode, headers, body: await buffer(response.body) };
    };
    const { body, ...reply } = await intercept(call);
    return { response: { ...reply, body: Readable.from([Buffer.from(body)]) } };
  };
  return () => Object.assign(prototype, { handle });
}

function describe(request) {
  const { method, path, query, headers, body } = request;
  const target = headers["x-amz-target"];
  const wire = { method, url: `${path}?${new URLSearchParams(query)}`, target, headers };
  if (!target) {
    const key = decodeURIComponent(path.split("/").slice(2).join("/"));
    return { ...wire, service: "s3", action: query["x-id"] ?? method, key, body };
  }
  const text = typeof body === "string" ? body : new TextDecoder().decode(body);
  const service = target.startsWith("AmazonSQS") ? "sqs" : "dynamodb";
  return { ...wire, service, action: target.split(".")[1], input: JSON.parse(text), body: text };
}

export function connectionReset() {
  return Object.assign(new Error("socket hang up"), { code: "ECONNRESET" });
}

export function s3Refusal(statusCode, code) {
  return { statusCode, headers: {}, body: `<Error><Code>${code}</Code><Message>${code}</Message></Error>` };
}

export function throttled({ service }) {
  if (service === "s3") return s3Refusal(503, "SlowDown");
  const type = service === "sqs" ? "com.amazonaws.sqs#RequestThrottled" : "com.amazonaws.dynamodb#ThrottlingException";
  return { statusCode: 400, headers: {}, body: JSON.stringify({ __type: type, message: "Rate exceeded" }) };
}

/** Sends a batch less the entries that `refuses` picks, and answers 200 with those listed as failed, as SQS does. */
export async function sendPartOfBatch(call, refuses) {
  const refused = call.input.Entries.filter(refuses);
  call.input.Entries = call.input.Entries.filter((entry) => !refused.includes(entry));
  const sent = call.input.Entries.length > 0 ? JSON.parse((await call.send()).body) : { Successful: [] };
  const Failed = refused.map(({ Id }) => ({ Id, SenderFault: false, Code: "InternalError" }));
  return { statusCode: 200, headers: {}, body: JSON.stringify({ ...sent, Failed }) };
}
