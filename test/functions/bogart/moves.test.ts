import { describe, expect, test, vi } from "vitest";
import { verifyRecord } from "../../../engine/bogart/verify.ts";
import { alwaysHold, alwaysRoll, stalledGame } from "../../support/bogart.ts";
import { call, dealUntil, games, newGame, readItem, startBogart, table } from "./harness.ts";

await startBogart();
const codeOf = ({ status, body }) => `${status} ${body.code}`;
const againstBot = (bot) =>
  dealUntil(
    () => newGame([{ name: "Ann" }, { bot }]),
    ({ game }) => game.status === "playing",
  );

test("the seed is shown only at the end, and no stored secret ever", async () => {
  const playing = await newGame();
  const { match, seats } = await readItem(`game#${playing.id}`);
  const replies = [await playing.move("roll"), await playing.move("roll", { version: 99 })];
  for (const route of ["", "/events", "/transcript", "/record", "/report"])
    replies.push(await call(`GET ${playing.path}${route}`));
  const seen = replies.map(({ text }) => text).join();
  for (const secret of [match.seed, seats[0].tokenHash, ...playing.tokens]) expect(seen).not.toContain(secret);
  expect(replies.slice(-2).map(codeOf)).toEqual(["409 not_ready", "409 not_ready"]);

  expect((await playing.move("resign")).body.game.seed).toBe(match.seed);
  expect(verifyRecord((await call(`GET ${playing.path}/record`)).body)).toBeNull();
});

test("refusals come in their order, carry the game, and change nothing", async () => {
  const playing = await newGame();
  const before = await readItem(`game#${playing.id}`);
  const waiting = 3 - playing.game.toPlay;
  const post = (path, bearer) => call(`POST ${path}/moves`, { bearer, body: "{" });
  const replies = [
    await post(`/games/${"0".repeat(32)}`),
    await post(`/games/${"x".repeat(3000)}`),
    await post(playing.path),
    await post(playing.path, (await newGame()).tokens[0]),
    await post(playing.path, playing.tokens[0]),
    await playing.move("hold", { seat: waiting, version: 5 }),
    await playing.move("hold", { seat: waiting }),
    await playing.move("hold"),
  ];
  expect(replies.map(codeOf)).toEqual([
    "404 not_found",
    "404 not_found",
    "401 unauthorized",
    "401 unauthorized",
    "400 invalid_request",
    "409 stale_version",
    "409 not_your_turn",
    "409 illegal_action",
  ]);
  for (const { body } of replies.slice(-3)) expect(body.game).toEqual(playing.game);
  expect(await readItem(`game#${playing.id}`)).toEqual(before);

  await playing.move("resign");
  expect(codeOf(await playing.move("hold", { version: 5 }))).toBe("409 game_over");
  const unstarted = await newGame([{ name: "Ann" }, { open: true }]);
  expect(codeOf(await unstarted.move("resign", { version: 5 }))).toBe("409 not_started");
});

test.each([
  [{ action: "jump" }, "body.action"],
  [{ version: "0" }, "body.version"],
  [{ version: -1 }, "body.version"],
  [{ version: undefined }, "body.version"],
  [{ entropy: "x".repeat(65) }, "body.entropy"],
  [{ entropy: "é" }, "ASCII"],
  [{ faces: [6] }, "faces"],
])("a move with %o is refused by name", async ({ action = "roll", ...fields }, named) => {
  const { status, body } = await (await newGame()).move(action, fields);
  expect([status, body.detail]).toEqual([400, expect.stringContaining(named)]);
});

describe("a repeat", () => {
  test.each(["optimal", "hold-at-999"])("gives the original events, %s's too, even after the end", async (bot) => {
    const playing = await againstBot(bot);
    const made = [];
    while (playing.game.status === "playing") {
      const [action, version] = [alwaysHold(playing.game), playing.game.version];
      made.push({ action, version, events: (await playing.move(action, { entropy: " first\n" })).body.events });
    }
    const before = await readItem(`game#${playing.id}`);
    for (const { action, version, events } of made) {
      expect((await playing.move(action, { version, entropy: "second" })).body).toEqual({ game: playing.game, events });
    }
    expect(await readItem(`game#${playing.id}`)).toEqual(before);
  });

  test("is not the other seat's move, or another action, at that version", async () => {
    const playing = await newGame();
    const seat = playing.game.toPlay;
    await playing.move("roll");
    expect(codeOf(await playing.move("roll", { seat: 3 - seat, version: 0 }))).toBe("409 stale_version");
    expect(codeOf(await playing.move("hold", { seat, version: 0 }))).toBe("409 stale_version");
  });

  test("of a resignation is known by the version it named, however stale", async () => {
    const playing = await newGame();
    await playing.move("roll");
    const seat = 3 - playing.game.toPlay;
    const first = await playing.move("resign", { seat, version: 0 });
    expect(first.body).toMatchObject({
      game: { winner: 3 - seat, reason: "resigned" },
      events: [{ version: 2, seat }],
    });
    expect((await playing.move("resign", { seat, version: 0 })).body).toEqual(first.body);
    expect(codeOf(await playing.move("resign", { seat, version: 1 }))).toBe("409 game_over");
    expect(codeOf(await playing.move("resign", { seat: 3 - seat, version: 0 }))).toBe("409 game_over");
  });
});

describe("in a race", () => {
  test("copies of one roll make one roll", async () => {
    const playing = await newGame();
    const replies = await Promise.all([..."abcdef"].map((entropy) => playing.move("roll", { entropy })));
    expect(new Set(replies.map(({ text }) => text)).size).toBe(1);
    expect(playing.game.version).toBe(1);
  });

  test("of a roll and a hold, one wins and the other is told", async () => {
    const rolled = async () => {
      const playing = await newGame();
      await playing.move("roll");
      return playing;
    };
    const playing = await dealUntil(rolled, ({ game }) => game.dice === 1);
    const replies = await Promise.all([playing.move("roll"), playing.move("hold")]);
    expect(replies.map(codeOf).sort()).toEqual(["200 undefined", "409 stale_version"]);
    expect(replies[0].body.game).toEqual(replies[1].body.game);
  });

  test("with a roll, a resignation still goes through", async () => {
    const playing = await newGame();
    const [, resigned] = await Promise.all([playing.move("roll"), playing.move("resign", { seat: 1 })]);
    expect(resigned.body.game).toMatchObject({ winner: 2, reason: "resigned" });
  });
});

test("a move is one read and one write, a bot's reply and the game's end included", async () => {
  const playing = await againstBot("optimal");
  const send = vi.spyOn(table, "send");
  const seats = new Set();
  while (playing.game.status === "playing") {
    send.mockClear();
    for (const { seat } of (await playing.move(alwaysHold(playing.game))).body.events) seats.add(seat);
    expect(send.mock.calls.map(([command]) => command.constructor.name)).toEqual(["GetItemCommand", "PutItemCommand"]);
  }
  expect(seats).toEqual(new Set([1, 2]));
});

test("the longest game, with the longest entropy, is stored in under 100 KB and read back whole", async () => {
  const playing = await newGame([{ name: "李".repeat(100) }, { name: "明".repeat(100) }]);
  const stored = await games.loadGame(playing.id);
  const stalled = stalledGame(stored.match, { moves: 999, padding: "\u0000" });
  await games.replaceGame(games.withPlay(stored, stalled));

  const { body } = await playing.move("roll", { seat: stalled.match.position.toPlay, version: 999 });
  expect(body.game).toMatchObject({ version: 1000, status: "finished", reason: "move-limit" });
  const { moves, ...rest } = await readItem(`game#${playing.id}`);
  // DynamoDB counts a string's UTF-8 bytes, and one more for each element of a list.
  expect(Buffer.byteLength(moves.join(" ") + JSON.stringify(rest))).toBeLessThan(100_000);
  expect(verifyRecord((await call(`GET ${playing.path}/record`)).body)).toBeNull();
  expect((await call(`GET ${playing.path}/report`)).text).toContain("limit of 1,000 moves");
});

test("events are listed after a version, and by the page", async () => {
  const { path, game } = await (await newGame()).playOut(alwaysRoll);
  const list = async (query) => (await call(`GET ${path}/events${query}`)).body;
  const { items, cursor } = await list("");
  expect([items.map(({ version }) => version - 1), cursor]).toEqual([[...Array(game.version).keys()], null]);
  const page = await list("?after=1&limit=2");
  expect(page.items).toEqual(items.slice(1, 3));
  expect(await list(`?after=1&cursor=${page.cursor}`)).toEqual({ items: items.slice(3), cursor: null });
  expect(await list("?after=5000")).toEqual({ items: [], cursor: null });
  for (const query of ["?after=", "?after=-1", "?after=1.5", "?limit=0"]) expect((await list(query)).status).toBe(400);
});

test("advice is served, and a position outside the game is refused by name", async () => {
  expect((await call("GET /advice?chips=25&opponent=10&pot=4&dice=2")).body).toEqual({
    action: "roll",
    winChance: { roll: expect.closeTo(0.927910127, 9), hold: expect.closeTo(0.908877286, 9) },
  });
  const { status, body } = await call("GET /advice?chips=30&opponent=&dice=5");
  expect([status, body.detail]).toEqual([400, expect.stringMatching(/chips.*29.*opponent.*pot.*dice/)]);
});
