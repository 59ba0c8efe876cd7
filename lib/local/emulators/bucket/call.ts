// One call to the bucket: what it holds, the limits on it, and its reply.
import type { IncomingHttpHeaders, OutgoingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import type { Address, BucketStore } from "./store.ts";

/** One request to S3. `key` is empty in a call about a bucket, and `bucket` too in a call about them all. */
export interface Call extends Address {
  readonly store: BucketStore;
  readonly method: string;
  /** The path and the query, as sent. */
  readonly url: string;
  readonly query: URLSearchParams;
  readonly headers: IncomingHttpHeaders;
  /** The headers as sent, with each value of a repeated one. */
  readonly rawHeaders: NodeJS.Dict<string[]>;
  /** Reads the body, the first time that it is called. */
  body(): Promise<Buffer<ArrayBuffer>>;
}

export interface Reply {
  readonly status?: number;
  readonly headers?: OutgoingHttpHeaders;
  readonly body?: string | Readable;
}

export class S3Error extends Error {
  readonly code: string;
  readonly status: number;

  constructor(code: string, message: string, status = 400) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/** This is more than the longest log. An upload or a copy in one piece passes through memory, so there is a limit. */
export const MAX_OBJECT_BYTES = 300 * 2 ** 20;

export function tooLarge(): never {
  throw new S3Error("EntityTooLarge", `The local bucket takes objects of up to ${MAX_OBJECT_BYTES / 2 ** 20} MiB.`);
}

export function notImplemented(what: string): Error {
  return new S3Error("NotImplemented", `The local bucket does not implement ${what}. Nothing was changed.`, 501);
}

export const STANDARD_HEADER = /^(content-(type|language|disposition|encoding)|cache-control|expires)$/;

/** Those of an upload's headers or fields that its object keeps, in a form that a download can send. */
export function storedHeaders(given: NodeJS.Dict<unknown>): Record<string, string> {
  const kept = Object.entries(given)
    .filter(([name, value]) => (STANDARD_HEADER.test(name) ? value : /^x-amz-meta-[\w.-]+$/.test(name)))
    .map(([name, value]) => [name, `${value}`.replace(/[^\t -~\x80-\xff]+/g, encodeURIComponent)]);
  const headers = Object.fromEntries(kept);
  // A form's type is what curl sends when it is given none.
  if (/^$|urlencoded/.test(headers["content-type"] ?? "")) headers["content-type"] = "application/octet-stream";
  return headers;
}

/** An array repeats its element, and `undefined` leaves it out. */
export interface Xml {
  readonly [name: string]: string | number | boolean | undefined | Xml | readonly Xml[];
}

export function xml(root: string, content: Xml | string, status = 200): Reply {
  const inside = typeof content === "string" ? content : elements(content);
  const namespace = root === "Error" ? "" : ' xmlns="http://s3.amazonaws.com/doc/2006-03-01/"';
  const body = `<?xml version="1.0" encoding="UTF-8"?>\n<${root}${namespace}>${inside}</${root}>`;
  return { status, headers: { "content-type": "application/xml" }, body };
}

/** A parser would read a bare carriage return as a line feed. */
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;" };
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function elements(content: Xml): string {
  const element = ([name, value]: [string, Xml[string]]): string => {
    if (value === undefined) return "";
    if (Array.isArray(value)) return value.map((item) => element([name, item])).join("");
    if (typeof value === "object") return `<${name}>${elements(value as Xml)}</${name}>`;
    return `<${name}>${`${value}`.replace(/[&<>\r]/g, (character) => `${ESCAPES[character]}`)}</${name}>`;
  };
  return Object.entries(content).map(element).join("");
}

/** Each element of this name in a request's XML, as the text of its children by their names. */
export function readElements(document: string, name: string): NodeJS.Dict<string>[] {
  const unescaped = (text: string): string =>
    text.replace(/&(?:#(x[\da-f]+|\d+)|(\w+));/gi, (whole, number, entity) => {
      const code = Number(`0${number}`);
      if (Object.hasOwn(ENTITIES, entity) || code <= 0x10ffff) return ENTITIES[entity] ?? String.fromCodePoint(code);
      throw new S3Error("MalformedXML", `There is no character ${whole}`);
    });
  return Array.from(document.matchAll(new RegExp(`<${name}(?: [^<>]*)?>(.*?)</${name}>`, "gs")), ([, inside = ""]) =>
    Object.fromEntries(
      Array.from(inside.matchAll(/<(\w+)>([^<]*)</g), ([, child, text = ""]) => [child, unescaped(text)]),
    ),
  );
}
