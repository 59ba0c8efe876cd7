// The check that every request to the `jobs` function passes. A route is closed to personal keys unless its `access` is
// `any-key`. Even then its handler is given only a job that the caller may see, and only names under the caller's prefix.

import { createHmac } from "node:crypto";
import { JOB_ID, NAME_CHARACTERS, PERSONAL_KEY, type Route, type Routes } from "../api/index.ts";
import {
  type ApiRequest,
  bearerOf,
  HttpError,
  type HttpHandler,
  invalidRequest,
  notFound,
  type Reply,
  readRequest,
  routingHandler,
  unauthorized,
} from "../http/index.ts";
import { optionalSetting } from "../resources/index.ts";
import { logger } from "../runtime/index.ts";
import { matchesHash } from "../secrets/index.ts";
import { type JobRecord, type KeyRecord, readJob, readKey } from "../stores/index.ts";

/** A request whose key is good. A `name` or a `prefix` in its query has been put under the caller's prefix. */
export interface GuardedRequest<R extends Route> extends ApiRequest<R> {
  readonly caller: Caller;
  /** The job that `{id}` in the route's path names. */
  readonly job: R["path"] extends `${string}{id}${string}` ? JobRecord : null;
}

export type GuardedRouteHandler<R extends Route> = (request: GuardedRequest<R>) => Promise<Reply> | Reply;
export type GuardedHandlers<Table extends Routes> = {
  readonly [Name in keyof Table]: GuardedRouteHandler<Table[Name]>;
};

/** The Lambda function that serves a table of routes, all of which need a key. */
export function guardedHandler<Table extends Routes>(routes: Table, handlers: GuardedHandlers<Table>): HttpHandler {
  return routingHandler(routes, async (name, route, event) => {
    const caller = await authenticate(bearerOf(event));
    if (caller.kind === "personal" && route.access !== "any-key") {
      throw new HttpError(403, "forbidden", "This needs the deployment's key, and that is a personal key.");
    }
    const job = route.path.includes("{id}") ? await findJob(caller, event.pathParameters?.id ?? "") : null;
    const request = await readRequest(route, event);
    const query = (): object => underPrefix(caller, route, request.query());
    return handlers[name]({ ...request, query, caller, job } as GuardedRequest<typeof route>);
  });
}

/** Another's job gets the same reply as one that does not exist. */
async function findJob(caller: Caller, id: string): Promise<JobRecord> {
  const job = JOB_ID.test(id) ? await readJob(id) : null;
  if (!job || !maySee(caller, job.name)) throw notFound("There is no job with that id.");
  logger.appendKeys({ jobId: id });
  return job;
}

function underPrefix(caller: Caller, route: Route, query: object): object {
  if (caller.kind === "deployment") return query;
  const { name, prefix = "" }: { name?: string; prefix?: string } = query;
  const within = (text: string): string => {
    const full = fullName(caller, text);
    if (full.length <= NAME_CHARACTERS) return full;
    throw invalidRequest(`With ${caller.prefix} before it, that name has more than ${NAME_CHARACTERS} characters.`);
  };
  return {
    ...query,
    ...(name !== undefined && { name: within(name) }),
    ...(route.query?.shape.prefix && { prefix: within(prefix) }),
  };
}

/** Whose key a request carries. It sees the jobs whose names start with `prefix`. */
export type Caller =
  | { readonly kind: "deployment"; readonly prefix: "" }
  | { readonly kind: "personal"; readonly prefix: string; readonly key: KeyRecord };

/** Throws a 401 unless the bearer is the deployment's key, or a personal key that is in use. */
export async function authenticate(bearer: string | null): Promise<Caller> {
  const hash = optionalSetting("PARLOR_API_KEY_HASH");
  if (!hash) throw unauthorized("This deployment has no API key, so this route is shut. `npm run deploy` makes one.");
  if (bearer === null) throw unauthorized("Send the API key in the header `Authorization: Bearer <key>`.");
  if (matchesHash(bearer, hash)) return { kind: "deployment", prefix: "" };
  const name = claimedName(bearer);
  if (name === null) throw unauthorized("That is not one of this deployment's keys. Check that you copied all of it.");
  const key = await readKey(name);
  if (!key || !matchesHash(bearer, key.keyHash)) throw unauthorized("That is not one of this deployment's keys.");
  logger.appendKeys({ keyName: key.name });
  if (key.revoked) throw unauthorized("That key has been revoked. Ask for a new one.");
  // The slash keeps `ann` from being a prefix of `anna`.
  return { kind: "personal", prefix: `${key.name}/`, key };
}

/** A key's name has its accents composed, and a folder uploaded from a Mac may not. */
function maySee({ prefix }: Caller, name: string): boolean {
  return name.normalize().startsWith(prefix);
}

/** A name or a prefix as the table has it. A personal key may leave its own prefix out. */
function fullName(caller: Caller, name: string): string {
  return maySee(caller, name) ? name : caller.prefix + name;
}

/**
 * The secret is derived, so that a repeat of the request that made a key can be given that key again although only its
 * hash is stored. Nobody can derive it without the deployment's key.
 */
export function deriveKey(name: string, deploymentKey: string, inputs: readonly unknown[]): string {
  const digest = createHmac("sha256", deploymentKey).update(JSON.stringify([name, ...inputs]));
  return `parlor_${Buffer.from(name).toString("base64url")}.${digest.digest("base64url").slice(0, 32)}`;
}

/** Whose key this claims to be; `null` if it does not have the form of a personal key. */
function claimedName(key: string): string | null {
  const encoded = PERSONAL_KEY.exec(key)?.[1];
  return encoded === undefined ? null : Buffer.from(encoded, "base64url").toString();
}
