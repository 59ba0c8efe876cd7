import { gzipSync } from "node:zlib";
import { REPORT_POLICY } from "../../engine/render/html/index.ts";
import { openApiDocument, webRoutes } from "../api/index.ts";
import { type ApiRequest, type HttpHandler, httpHandler, json, notFound, type Reply, text } from "../http/index.ts";
import { ASSETS } from "./assets.generated.ts";

const POLICY = [
  "default-src 'none'",
  // The workbench's workers compile the kernels.
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "frame-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const TAKES_GZIP = /\bgzip\b(?! *; *q=0(?![.\d]*[1-9]))/i;

/** A build names these by their content, so they never change. */
const HASHED = /-[A-Z\d]{8}\.js$/;

const files = new Map<string, { body: string; etag: string }>(Object.entries(ASSETS));
/** An HTTP API's gateway compresses nothing itself. */
const gzipped = new Map<string, string>();

type FileRequest = Pick<ApiRequest<typeof webRoutes.getPage>, "headers">;

function serve(request: FileRequest, path: string, mediaType: string, policy = POLICY): Reply {
  const file = files.get(path);
  if (!file) throw notFound("The page has no such file. Parlor may have been updated: reload the page.");
  const { body, etag } = file;
  const headers = {
    etag: `W/${etag}`,
    vary: "accept-encoding",
    // Browsers must check the ETag at every load, so that a page never outlives the API it was deployed with.
    "cache-control": HASHED.test(path) ? "max-age=31536000, immutable" : "no-cache",
    "content-security-policy": policy,
  };
  const { "if-none-match": known = "", "accept-encoding": encodings = "" } = request.headers();
  if (known.includes(etag)) return { statusCode: 304, headers };
  if (!TAKES_GZIP.test(encodings)) return text(mediaType, body, headers);
  const packed = gzipped.get(path) ?? gzipSync(body).toString("base64");
  gzipped.set(path, packed);
  return { ...text(mediaType, packed, { ...headers, "content-encoding": "gzip" }), isBase64Encoded: true };
}

export const handler: HttpHandler = httpHandler(webRoutes, {
  getPage: (request) => serve(request, "index.html", "text/html"),
  getPageScript: (request) => serve(request, "page.js", "text/javascript"),
  getPageStyle: (request) => serve(request, "page.css", "text/css"),
  getPageIcon: (request) => serve(request, "icon.svg", "image/svg+xml"),
  getPagePart: (request) => serve(request, `page/${request.params.script}`, "text/javascript"),
  // A report has inline styles, which the page's own policy forbids.
  getReportFrame: (request) =>
    serve(request, "report-frame.html", "text/html", `${REPORT_POLICY}; frame-ancestors 'self'`),
  getOpenApi: () => json(200, openApiDocument()),
});
