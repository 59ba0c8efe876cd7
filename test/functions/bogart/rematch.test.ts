import { expect, test } from "vitest";
import { winsAfter } from "../../../functions/api/index.ts";
import { call, newGame, startBogart } from "./harness.ts";

await startBogart();
const offer = (id, bearer) => call(`POST /games/${id}/rematch`, { bearer });
const callOff = (id, bearer) => call(`DELETE /games/${id}/rematch`, { bearer });
const shown = async (id) => (await call(`GET /games/${id}`)).body;
const resign = (id, bearer) => call(`POST /games/${id}/moves`, { bearer, body: { action: "resign", version: 0 } });

/** Ann has invited Bo, and resigned. */
async function finished() {
  const { id, tokens, invites } = await newGame([{ name: "Ann" }, { open: true }]);
  const { token } = (await call(`POST /games/${id}/join`, { body: { invite: invites[1], name: "Bo" } })).body;
  await resign(id, tokens[0]);
  return { id, ann: tokens[0], bo: token, invite: invites[1] };
}

test("everyone sees an offer, and accepting it seats the same two people", async () => {
  const { id, ann, bo } = await finished();
  const { etag } = (await call(`GET /games/${id}`)).headers;
  const record = (await call(`GET /games/${id}/record`)).text;
  const offered = (await offer(id, bo)).body;
  expect(offered).toMatchObject({ seat: 2, game: { status: "waiting", rematchOf: { id, offeredBy: 2 } } });
  expect((await offer(id, bo)).body).toEqual(offered);
  const polled = await call(`GET /games/${id}`, { headers: { "if-none-match": etag } });
  expect(polled.body.rematch).toEqual({ id: offered.game.id, offeredBy: 2, status: "waiting" });

  const accepted = (await offer(id, ann)).body;
  expect(accepted).toMatchObject({ seat: 1, game: { id: offered.game.id, status: "playing" } });
  expect(accepted.game.players.map(({ name }) => name)).toEqual(["Ann", "Bo"]);
  expect(new Set([ann, bo, offered.token, accepted.token]).size).toBe(4);
  expect((await offer(id, bo)).body).toEqual({ ...offered, game: accepted.game });
  expect((await call(`GET /games/${id}/record`)).text).toBe(record);
});

test("two offers at once meet in one game", async () => {
  const { id, ann, bo } = await finished();
  const replies = await Promise.all([offer(id, ann), offer(id, bo), offer(id, ann), offer(id, bo)]);
  const { rematch } = await shown(id);
  expect(rematch.status).toBe("playing");
  expect(replies.map(({ body }) => [body.game.id, body.seat])).toEqual([1, 2, 1, 2].map((seat) => [rematch.id, seat]));
});

test("an offer can be withdrawn, declined or called off, and made again by either seat", async () => {
  const { id, ann, bo } = await finished();
  const endings = [
    () => callOff(id, ann),
    () => callOff(id, bo),
    ({ game, token }) => call(`POST /games/${game.id}/cancel`, { bearer: token }),
  ];
  for (const end of endings) {
    const offered = (await offer(id, ann)).body;
    expect((await end(offered)).status).toBe(204);
    expect([(await shown(id)).rematch, (await shown(offered.game.id)).code]).toEqual([undefined, "not_found"]);
  }
  expect((await offer(id, bo)).body.game).toMatchObject({ status: "waiting", rematchOf: { offeredBy: 2 } });
  expect((await offer(id, ann)).body.game.status).toBe("playing");
  expect((await callOff(id, bo)).body.code).toBe("already_started");
});

test("only a seat's token counts, and the old invite and tokens open nothing in the new game", async () => {
  const { id, ann, invite } = await finished();
  const { game } = (await offer(id, ann)).body;
  for (const bearer of [undefined, invite, (await finished()).ann]) {
    expect([(await offer(id, bearer)).status, (await callOff(id, bearer)).status]).toEqual([401, 401]);
  }
  for (const guess of [invite, ""]) {
    expect((await call(`POST /games/${game.id}/join`, { body: { invite: guess } })).status).toBe(401);
  }
  expect((await resign(game.id, ann)).status).toBe(401);
});

test("a game that has not ended has no rematch", async () => {
  const { id, tokens } = await newGame([{ name: "Ann" }, { name: "Bo" }]);
  expect((await offer(id, tokens[0])).body.code).toBe("not_ready");
});

test("a bot accepts at once", async () => {
  const { id, tokens } = await newGame([{ bot: "hold-at-1" }, { name: "Ann" }]);
  await resign(id, tokens[1]);
  const { game } = (await offer(id, tokens[1])).body;
  expect(game).toMatchObject({ status: "playing", toPlay: 2, players: [{ bot: "hold-at-1" }, { name: "Ann" }] });
});

test("the score runs on from game to game", async () => {
  let { id, ann, bo } = await finished();
  const scores = [winsAfter(await shown(id))];
  for (const loser of [1, 0, 0]) {
    const seats = [(await offer(id, ann)).body, (await offer(id, bo)).body];
    [id, ann, bo] = [seats[0].game.id, seats[0].token, seats[1].token];
    scores.push(winsAfter((await resign(id, seats[loser].token)).body.game));
  }
  expect(scores.map(String)).toEqual(["0,1", "1,1", "1,2", "1,3"]);
});
