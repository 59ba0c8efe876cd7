import { createHash } from "node:crypto";
import { afterAll, describe, expect, test, vi } from "vitest";
import { verifyRecord } from "../../engine/bogart/verify.ts";
import { bogartRoutes } from "../../functions/api/bogart.ts";
import { contextOf, httpEvent, startEmulators } from "../support/emulators.ts";
import { MAX_SCHEDULES, runSchedule, verifySchedules } from "../support/faults.ts";
import { filesIn, loadJobHandlers } from "../support/jobs.ts";

// The server's seeds come from the schedule too, so that a failing schedule can be played again.
const server = vi.hoisted(() => ({ randomBytes: null }));
vi.mock("node:crypto", async (original) => ({ ...(await original()), randomBytes: () => server.randomBytes() }));

const SCHEDULES = Number(process.env.FAULT_SCHEDULES ?? 30);
const RIVALS = [{ name: "Bo" }, { open: true }, { open: true }, { bot: "optimal" }, { bot: "hold-at-999" }];

const emulators = await startEmulators();
const handlers = {
  ...(await loadJobHandlers()),
  bogart: (await import("../../functions/bogart/bogart.handler.ts")).handler,
};
let keys = 0;
afterAll(() => emulators.stop());

const eventFor = (line, options) => httpEvent(bogartRoutes, line.replace(" ", " /v1/bogart/games"), options);
const keyed = (body) => ({ body, headers: { "idempotency-key": String(keys++).padStart(16, "0") } });

/** Asks until there is an answer, as our clients do. An impatient one sends the request twice at once. */
async function ask(world, line, options) {
  async function untilAnswered() {
    const reply = await world.invoke("bogart", eventFor(line, options));
    return reply && reply.statusCode < 500 ? JSON.parse(reply.body ?? "{}") : untilAnswered();
  }
  return Promise.all(world.random() < 0.2 ? [untilAnswered(), untilAnswered()] : [untilAnswered()]);
}

/** Two guests race for any invite. Then two screens, each with both tokens, race for a few moves, resign, and race for a rematch. */
async function users(story, world) {
  const pick = (items) => items[Math.floor(world.random() * items.length)];
  server.randomBytes = () => createHash("sha256").update(String(world.random())).digest();
  story.created = await ask(world, "POST ", keyed({ players: [{ name: "Ann" }, pick(RIVALS)] }));
  const [{ game: opening, tokens, invites }] = story.created;
  const guests = (invites[1] ? ["Cy", "Di"] : []).map((name) => keyed({ invite: invites[1], name }));
  story.joins = await Promise.all(guests.map((guest) => ask(world, `POST /${opening.id}/join`, guest)));
  const seated = story.joins.flat().find(({ token }) => token);
  const bearers = [tokens[0], seated?.token ?? tokens[1]];

  async function screen(game, movesLeft) {
    if (game.status === "finished") return;
    const action = movesLeft === 0 ? "resign" : pick(game.actions.filter((one) => one !== "resign"));
    const move = { action, version: game.version, entropy: `move ${world.random()}` };
    const replies = await ask(world, `POST /${game.id}/moves`, { bearer: bearers[game.toPlay - 1], body: move });
    story.moves.push(...replies.map((reply) => ({ ...move, reply })));
    await screen(replies[0].game, movesLeft - 1);
  }
  await Promise.all([screen(seated?.game ?? opening, 3), screen(seated?.game ?? opening, 4)]);

  // Each person offers a rematch, and some think better of it first.
  async function offerer(bearer) {
    const rematch = (method) => ask(world, `${method} /${opening.id}/rematch`, { bearer });
    if (world.random() < 0.3) story.calledOff.push(...(await rematch("POST").then(() => rematch("DELETE"))));
    return rematch("POST");
  }
  story.offers = (await Promise.all(bearers.filter(Boolean).map(offerer))).flat();
}

/** Plays a schedule, throws if any promise was broken, and tells what happened in it. */
async function verify(seed, onCall) {
  const story = { moves: [], calledOff: [] };
  const { faults } = await runSchedule(emulators, {
    seed,
    handlers,
    onCall,
    clients: (world) => [users(story, world)],
  });
  const { id, commitment } = story.created[0].game;
  const served = await handlers.bogart(eventFor(`GET /${id}/record`), contextOf("bogart"));
  const record = JSON.parse(served.body);

  expect(served.statusCode, "an ended game stays ended").toBe(200);
  expect(verifyRecord(record)).toBeNull();
  for (const copy of story.created) expect(copy, "one key is one game").toEqual(story.created[0]);
  expect(record.game.commitment, "one key is one game").toBe(commitment);
  const guests = new Set(story.joins.flat().flatMap(({ token, game }) => (token ? [token, game.players[1].name] : [])));
  expect([...guests], "an invite seats one guest").toEqual(
    story.joins.length > 0 ? [expect.any(String), record.game.players[1].name] : [],
  );

  for (const { entropy, reply } of story.moves) {
    for (const event of reply.events ?? []) {
      expect(record.events[event.version - 1], "an acknowledged move is there").toEqual(event);
    }
    const copies = record.events.filter((event) => event.entropy === entropy);
    expect(copies, "a move is there once, or not at all if it was refused").toEqual(
      reply.events?.[0].entropy === entropy ? [reply.events[0]] : [],
    );
  }

  const read = async (line, options) =>
    JSON.parse((await handlers.bogart(eventFor(line, options), contextOf("bogart"))).body);
  const { rematch } = await read(`GET /${id}`);
  const next = await read(`GET /${rematch.id}`);
  const started = story.offers.filter(({ game }) => game.status !== "waiting");
  for (const { game } of started) {
    expect([game.id, game.commitment], "a rematch that has started stays").toEqual([next.id, next.commitment]);
  }
  if (story.calledOff.length === 0) expect(started, "two offers meet in one game").not.toEqual([]);
  for (const { seat, token } of rematch.status === "playing" ? story.offers : []) {
    const { code } = await read(`POST /${next.id}/moves`, { bearer: token, body: { action: "roll", version: 999 } });
    expect(code, `seat ${seat} keeps its token`).toBe("stale_version");
  }

  const files = await filesIn(emulators, `bogart/${id}/`);
  expect(Object.keys(files), "a finished game is archived").toEqual(["game.json", "report.html", "transcript.txt"]);
  expect(files["game.json"]).toBe(served.body);
  return [
    ...faults,
    record.game.reason,
    ...story.moves.map(({ reply }) => reply.code),
    ...story.calledOff.map(({ code }) => code),
  ];
}

test(`every acknowledged move is there once, and every game is archived, in ${SCHEDULES} schedules of faults`, async () => {
  const faults = ["killed before", "killed after", "reply lost", "throttled", "outage", "duplicated"];
  const outcomes = ["stale_version", "game_over", "resigned", "five-dice", "already_started"];
  await verifySchedules(verify, SCHEDULES, [...faults, ...outcomes]);
}, 0);

describe("the suite fails", () => {
  const unguard = (clause, ofRematch) => (input) => {
    if (!input.ConditionExpression.includes(clause) || "rematchOf" in input.Item !== ofRematch) return;
    delete input.ConditionExpression;
    delete input.ExpressionAttributeValues;
  };
  const BROKEN_GUARDS = {
    "if a write ignores what was written since its read": [
      /acknowledged|one guest|stays ended/,
      unguard("revision", false),
    ],
    "if a second attempt may create a game again": [/one key is one game/, unguard("attribute_not_exists", false)],
    "if an offer may replace another": [/meet in one game|has started stays/, unguard("attribute_not_exists", true)],
    "if the last move does not mark its game due": [/is archived/, (input) => delete input.Item.due],
  };

  test.each(Object.entries(BROKEN_GUARDS))("%s", async (_, [broken, breakGuard]) => {
    async function verifyAll() {
      for (let seed = 1; seed <= MAX_SCHEDULES; seed++)
        await verify(seed, ({ input }) => input?.Item && breakGuard(input));
    }
    await expect(verifyAll()).rejects.toThrow(broken);
  });
});
