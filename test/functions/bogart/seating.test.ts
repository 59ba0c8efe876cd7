import { randomUUID } from "node:crypto";
import { describe, expect, test, vi } from "vitest";
import { call, dealUntil, games, keyed, newGame, readItem, startBogart } from "./harness.ts";

const emulators = await startBogart();
const INVITING = [{ name: "Ann" }, { open: true }];
const DAY = 24 * 60 * 60 * 1000;
const secret = expect.stringMatching(/^[0-9a-f]{32}$/);

function travel(ms) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
}

describe("creating a game", () => {
  test("needs no body, whatever the content type", async () => {
    const { status, body, headers } = await call("POST /games", { headers: { "content-type": "application/json" } });
    expect([status, headers.location]).toEqual([201, `/v1/bogart/games/${body.game.id}`]);
    expect(body).toMatchObject({ tokens: [secret, secret], invites: [null, null] });
    expect(body.game).toMatchObject({ version: 0, status: "playing", actions: ["roll", "resign"], seed: null });
    expect(body.game.players.map(({ name }) => name)).toEqual(["Player 1", "Player 2"]);
  });

  test.each([
    [[{ name: "Ann" }], "two players"],
    [[{ name: "A" }, { name: "B" }, { name: "C" }], "two players"],
    [[{ bot: "random" }, { bot: "optimal" }], "one bot at most"],
    [[{ name: "A" }, { bot: "hold-at-0" }], "hold-at-N"],
    [[{ name: "A", open: true }, { name: "B" }], "exactly one of"],
    [[{}, null], "exactly one of"],
    [[{ open: false }, { name: "B" }], "players.0.open"],
    [[{ name: " " }, { name: "B" }], "players.0.name"],
    [[{ name: "x".repeat(101) }, { name: "B" }], "100"],
    [[{ name: "\u001b[2J" }, { name: "B" }], "control characters"],
  ])("refuses %j", async (players, cause) => {
    const { status, body } = await call("POST /games", { body: { players } });
    expect([status, body.detail]).toEqual([400, expect.stringContaining(cause)]);
  });

  test("refuses a short key, and a seed of the caller's", async () => {
    expect((await call("POST /games", keyed("x".repeat(15), {}))).status).toBe(400);
    expect((await call("POST /games", { body: { seed: "mine" } })).status).toBe(400);
  });

  test.each([[INVITING], [[{ bot: "optimal" }, { name: "Bo" }]]])(
    "gives the same reply for one key: %j",
    async (players) => {
      const request = keyed(randomUUID(), { players });
      const [first, second] = await Promise.all([call("POST /games", request), call("POST /games", request)]);
      expect(second).toEqual(first);

      const { game, tokens, invites } = first.body;
      await call(`POST /games/${game.id}/join`, { body: { invite: invites[1] } });
      await call(`POST /games/${game.id}/moves`, {
        bearer: tokens.find(Boolean),
        body: { action: "resign", version: 0 },
      });
      expect((await call(`GET /games/${game.id}`)).body.status).toBe("finished");
      expect(await call("POST /games", request)).toEqual(first);
      expect((await call("POST /games", { ...request, body: {} })).body.code).toBe("idempotency_key_reused");
    },
  );

  test("stores no key, token or invite", async () => {
    const key = randomUUID();
    const { game, tokens, invites } = (await call("POST /games", keyed(key, { players: INVITING }))).body;
    const { token } = (await call(`POST /games/${game.id}/join`, keyed(key, { invite: invites[1] }))).body;
    const item = JSON.stringify(await readItem(`game#${game.id}`));
    const secrets = [key, tokens[0], invites[1], token];
    expect(new Set([game.id, ...secrets]).size).toBe(5);
    for (const one of secrets) expect(item).not.toContain(one);
  });

  test("can be made to need the API key, which joining then does not", async () => {
    vi.stubEnv("PARLOR_CREATE_NEEDS_KEY", "true");
    expect((await call("POST /games")).status).toBe(401);
    expect((await call("POST /games", { bearer: "wrong" })).status).toBe(401);
    const { game, invites } = (await call("POST /games", { bearer: emulators.apiKey, body: { players: INVITING } }))
      .body;
    expect((await call(`POST /games/${game.id}/join`, { body: { invite: invites[1] } })).status).toBe(200);
  });
});

describe("an invite", () => {
  test("seats one player, adds no version, and alone never recovers the token", async () => {
    const { path, game, tokens, invites } = await newGame(INVITING);
    expect([game.status, tokens, invites]).toEqual(["waiting", [secret, null], [null, secret]]);
    const body = { invite: invites[1], name: "Bo" };
    const request = keyed(randomUUID(), body);
    const joined = await call(`POST ${path}/join`, request);
    expect(joined.body).toMatchObject({ seat: 2, token: secret, game: { status: "playing", version: 0 } });

    for (const other of [{ body }, keyed(randomUUID(), body)]) {
      expect((await call(`POST ${path}/join`, other)).body).toMatchObject({
        code: "seat_taken",
        game: joined.body.game,
      });
    }
    const resign = (bearer) => call(`POST ${path}/moves`, { bearer, body: { action: "resign", version: 0 } });
    expect((await resign(invites[1])).status).toBe(401);
    expect((await resign(joined.body.token)).body.game.winner).toBe(1);
    expect(await call(`POST ${path}/join`, request)).toEqual(joined);
    expect((await call(`POST ${path}/join`, { ...request, body: { ...body, name: "Cy" } })).status).toBe(422);
  });

  test("is not a token, an empty text, or another game's", async () => {
    const { path, tokens } = await newGame(INVITING);
    for (const invite of [tokens[0], "", (await newGame(INVITING)).invites[1]]) {
      expect((await call(`POST ${path}/join`, { body: { invite } })).status).toBe(401);
    }
  });

  test("goes to one of those who race for it", async () => {
    const { path, invites } = await newGame(INVITING);
    const replies = await Promise.all(
      [..."abcd"].map((name) => call(`POST ${path}/join`, { body: { invite: invites[1], name } })),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
    expect(new Set(replies.map(({ body }) => body.game.players[1].name)).size).toBe(1);
  });

  test("for each of two open seats can be used at once, and each join repeated", async () => {
    const { path, invites } = await newGame([{ open: true }, { open: true }]);
    const requests = invites.map((invite) => keyed(randomUUID(), { invite }));
    const joinBoth = () => Promise.all(requests.map((request) => call(`POST ${path}/join`, request)));
    const replies = await joinBoth();
    expect(replies.map(({ body }) => body.game.status).sort()).toEqual(["playing", "waiting"]);
    expect(await joinBoth()).toEqual(replies);
  });

  test("to play a bot that starts brings the bot's first turn", async () => {
    const join = async () => {
      const { path, invites } = await newGame([{ bot: "hold-at-1" }, { open: true }]);
      return (await call(`POST ${path}/join`, { body: { invite: invites[1] } })).body.game;
    };
    const game = await dealUntil(join, ({ starter }) => starter === 1);
    expect([game.toPlay, game.pot + game.players[0].chips]).toEqual([2, 1]);
  });
});

test("the ETag holds until the game changes, by a join too", async () => {
  const { path, invites } = await newGame(INVITING);
  const { etag } = (await call(`GET ${path}`)).headers;
  const poll = (tag) => call(`GET ${path}`, { headers: { "if-none-match": tag } });
  for (const tag of [etag, `"other", W/${etag}`]) {
    expect(await poll(tag)).toMatchObject({ status: 304, headers: { etag }, text: undefined });
  }
  await call(`POST ${path}/join`, { body: { invite: invites[1] } });
  expect(await poll(etag)).toMatchObject({ status: 200, body: { version: 0, status: "playing" } });
});

describe("expiry", () => {
  test("comes seven days after the last move, and never to a finished game", async () => {
    const [idle, active, finished] = [await newGame(), await newGame(), await newGame()];
    await finished.move("resign");
    travel(6.9 * DAY);
    expect((await active.move("roll")).status).toBe(200);
    travel(0.2 * DAY);
    expect((await idle.move("roll")).status).toBe(404);
    expect((await call(`GET ${active.path}`)).status).toBe(200);
    travel(1000 * DAY);
    expect((await call(`GET ${finished.path}`)).status).toBe(200);
  });

  test("frees the key, and the new game's seed shows that seeds do not come from keys", async () => {
    const request = keyed(randomUUID(), {});
    const first = (await call("POST /games", request)).body.game;
    travel(8 * DAY);
    const second = (await call("POST /games", request)).body.game;
    expect(second.id).toBe(first.id);
    expect(second.commitment).not.toBe(first.commitment);
  });
});

test("an optional member that is null counts as absent", async () => {
  expect((await call("POST /games", { body: { players: null } })).body.game.players[1].name).toBe("Player 2");
  const { path, invites } = await newGame([
    { name: null, bot: "random", open: null },
    { name: null, bot: null, open: true },
  ]);
  const { game, token } = (await call(`POST ${path}/join`, { body: { invite: invites[1], name: null } })).body;
  expect(game.players.map(({ name }) => name)).toEqual(["Bot (random)", "Player 2"]);
  const table = await newGame();
  expect((await table.move("roll", { entropy: null })).body.events).toMatchObject([{ entropy: null }]);
  const unversioned = await call(`POST ${path}/moves`, { bearer: token, body: { action: "roll", version: null } });
  expect([unversioned.status, unversioned.body.detail]).toEqual([400, expect.stringContaining("body.version")]);
});

describe("calling a game off", () => {
  test("takes a seat's token, and leaves nothing to watch or join", async () => {
    const { path, tokens, invites } = await newGame(INVITING);
    for (const bearer of [undefined, invites[1]])
      expect((await call(`POST ${path}/cancel`, { bearer })).status).toBe(401);
    expect((await call(`POST ${path}/cancel`, { bearer: tokens[0] })).status).toBe(204);
    expect((await call(`GET ${path}`)).body).toMatchObject({
      status: 404,
      detail: expect.stringContaining("called off"),
    });
    expect((await call(`POST ${path}/join`, { body: { invite: invites[1] } })).status).toBe(404);
  });

  test("is refused once the friend has joined, even if the join came after the game was read", async () => {
    const { id, path, tokens, invites } = await newGame(INVITING);
    const stale = await games.loadGame(id);
    await call(`POST ${path}/join`, { body: { invite: invites[1] } });
    const { cancelGame } = await import("../../../functions/bogart/seating.ts");
    await expect(cancelGame(stale)).rejects.toMatchObject({ code: "already_started" });
    expect((await call(`POST ${path}/cancel`, { bearer: tokens[0] })).body).toMatchObject({
      code: "already_started",
      game: { status: "playing" },
    });
  });
});
