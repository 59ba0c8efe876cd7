import { afterAll, beforeEach, expect, vi } from "vitest";
import { bogartRoutes } from "../../../functions/api/bogart.ts";
import { problemSchema, routeKey } from "../../../functions/api/route.ts";
import { handler } from "../../../functions/bogart/bogart.handler.ts";
import { contextOf, httpEvent, startEmulators } from "../../support/emulators.ts";

export { archiveGame } from "../../../functions/bogart/archive.ts";
export * as games from "../../../functions/stores/games.ts";
export { readItem, table } from "../../../functions/stores/table.ts";

/** Each test file calls this first, for empty emulators. */
export async function startBogart() {
  const emulators = await startEmulators();
  afterAll(() => emulators.stop());
  beforeEach(() => void vi.restoreAllMocks().useRealTimers().unstubAllEnvs());
  return emulators;
}

/** Calls the real handler, as in `call("GET /games/abc")`, and holds its reply to the route's schema. */
export async function call(line, options) {
  const event = httpEvent(bogartRoutes, line.replace(" ", " /v1/bogart"), options);
  const { statusCode: status, headers, body: text } = await handler(event, contextOf("bogart"));
  const body = headers["content-type"]?.includes("json") ? JSON.parse(text) : text;
  const route = Object.values(bogartRoutes).find((one) => routeKey(one) === event.routeKey);
  if (status < 500) expect(Object.keys(route.replies)).toContain(String(status));
  const schema = status >= 400 ? problemSchema : route.replies[status].json;
  if (schema) expect(schema.parse(body)).toEqual(body);
  return { status, headers, body, text };
}

export const keyed = (key, body) => ({ body, headers: { "idempotency-key": key } });

/** A new game. `move` plays for the seat to play at the current version, unless told otherwise. */
export async function newGame(players) {
  const { game, tokens, invites } = (await call("POST /games", { body: { players } })).body;
  const path = `/games/${game.id}`;
  const table = {
    id: game.id,
    game,
    tokens,
    invites,
    path,
    async move(action, { seat = table.game.toPlay ?? 1, ...fields } = {}) {
      const body = { action, version: table.game.version, ...fields };
      const reply = await call(`POST ${path}/moves`, { bearer: tokens[seat - 1], body });
      if (reply.body.game?.version >= table.game.version) table.game = reply.body.game;
      return reply;
    },
    async playOut(policy) {
      while (table.game.status === "playing") expect((await table.move(policy(table.game))).status).toBe(200);
      return table;
    },
  };
  return table;
}

/** Seeds are the server's secret, so a test that needs certain dice deals again until it has them. */
export async function dealUntil(deal, isWanted) {
  for (let attempt = 0; attempt < 500; attempt++) {
    const dealt = await deal();
    if (isWanted(dealt)) return dealt;
  }
  throw new Error(`Never dealt: ${isWanted}`);
}
