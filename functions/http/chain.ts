import { STATUS_CODES } from "node:http";
import middy, { type MiddyfiedHandler } from "@middy/core";
import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { ALL_ROUTES, PROBLEM_TYPE, type Route, type Routes, routeKey, withHeadRoutes } from "../api/index.ts";
import { SMALL_REPLY_BYTES } from "../resources/index.ts";
import { countMetric, logContext, logFailure, logger } from "../runtime/index.ts";
import { HttpError, json, notFound, type Reply } from "./reply.ts";
import { type ApiRequest, readRequest } from "./request.ts";

type RouteHandler<R extends Route> = (request: ApiRequest<R>) => Promise<Reply> | Reply;
type RouteHandlers<Table extends Routes> = { readonly [Name in keyof Table]: RouteHandler<Table[Name]> };
export type HttpHandler = MiddyfiedHandler<APIGatewayProxyEventV2, Reply>;

const DEFAULT_HEADERS = {
  "cache-control": "no-store",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
};

/** Routes that need no key. The others are served by `guardedHandler`, which checks it. */
type OpenRoutes = Readonly<Record<string, Route & { readonly access: "anyone" | "seat-token" }>>;

/** The Lambda function that serves a table of routes, with one handler for each. */
export function httpHandler<Table extends OpenRoutes>(routes: Table, handlers: RouteHandlers<Table>): HttpHandler {
  return routingHandler(routes, async (name, route, event) => handlers[name](await readRequest(route, event)));
}

/** Finds a request's route, and turns whatever `serve` returns or throws into a reply. */
export function routingHandler<Table extends Routes>(
  routes: Table,
  serve: <Name extends keyof Table>(name: Name, route: Table[Name], event: APIGatewayProxyEventV2) => Promise<Reply>,
): HttpHandler {
  const names = new Map(Object.entries(routes).map(([name, route]) => [routeKey(route), name as keyof Table]));

  async function dispatch(event: APIGatewayProxyEventV2): Promise<Reply> {
    const name = names.get(event.routeKey.replace(/^HEAD /, "GET "));
    if (name === undefined) throw unroutedError(event.requestContext.http.method, event.rawPath);
    return serve(name, routes[name], event);
  }

  return middy<APIGatewayProxyEventV2, Reply>()
    .use(logContext())
    .handler(async (event) => finish(event, await dispatch(event).catch(problemReply)));
}

function finish(event: APIGatewayProxyEventV2, reply: Reply): Reply {
  logger.info("request", { route: event.routeKey, status: reply.statusCode });
  const { body, isBase64Encoded, ...head } = { ...reply, headers: { ...DEFAULT_HEADERS, ...reply.headers } };
  if (body === undefined) return head;
  const bytes = Buffer.byteLength(body, isBase64Encoded ? "base64" : "utf8");
  if (event.requestContext.http.method === "HEAD")
    return { ...head, headers: { ...head.headers, "content-length": String(bytes) } };
  if (bytes > SMALL_REPLY_BYTES) countMetric("LargeReplyBytes", bytes);
  return { ...reply, ...head };
}

function problemReply(error: unknown): Reply {
  if (!(error instanceof HttpError)) {
    logFailure(error);
    return problemReply(new HttpError(500, "internal", "Something went wrong on our side. It is safe to try again."));
  }
  const { status, code, message: detail, members, headers } = error;
  return json(
    status,
    { title: STATUS_CODES[status], status, code, detail, ...members },
    { "content-type": PROBLEM_TYPE, ...(status === 401 && { "www-authenticate": "Bearer" }), ...headers },
  );
}

/** The refusal of a request that matched no route. API Gateway has no 405: it sends a wrong method to `$default` too. */
function unroutedError(method: string, path: string): HttpError {
  const routes = Object.values(withHeadRoutes(ALL_ROUTES)).filter((route) => hasPath(route, path));
  if (routes.length === 0) return notFound(`There is no route ${method} ${path}. See /v1/openapi.json.`);
  // The address that the local cloud shares has only some of the routes.
  if (routes.some((route) => route.method === method))
    return notFound(`This address does not serve ${method} ${path}.`);
  const allow = [...new Set(routes.map((route) => route.method))].sort().join(", ");
  return new HttpError(405, "method_not_allowed", `${path} takes ${allow}, not ${method}.`, {}, { allow });
}

function hasPath(route: Route, path: string): boolean {
  const patterns = route.path.split("/");
  const segments = path.split("/");
  const fits = (pattern: string, position: number): boolean =>
    pattern.startsWith("{") ? segments[position] !== "" : segments[position] === pattern;
  return patterns.length === segments.length && patterns.every(fits);
}
