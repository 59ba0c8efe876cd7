// The fixtures were written by format 1's own code. They are never regenerated: every release must still read them.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { marshall } from "@aws-sdk/util-dynamodb";
import { expect, test, vi } from "vitest";
import { verifyRecord } from "../../../engine/bogart/verify.ts";
import { discardTicket, savedTickets, saveTicket } from "../../../lib/cli/bogart/tickets.ts";
import { ROOT, scratchFolder } from "../../support/command.ts";
import { call, games, keyed, readItem, startBogart } from "./harness.ts";

const emulators = await startBogart();
const pathOf = (name) => join(ROOT, "test/fixtures/format-1/bogart", name);
const read = (name) => readFileSync(pathOf(name), "utf8");
const [item, record, seat] = ["item.json", "game.json", "seat.json"].map((name) => JSON.parse(read(name)));
const extended = JSON.parse(readFileSync(join(ROOT, "test/fixtures/format-1-extended/game.json"), "utf8"));
const path = `/games/${record.game.id}`;

function store(Item) {
  vi.useFakeTimers({ toFake: ["Date"], now: 1000 * (Item.expiresAt - 60) });
  return emulators.dynamodb.putItem({
    TableName: emulators.table,
    Item: marshall(Item, { removeUndefinedValues: true }),
  });
}

test.each([
  ["without", item],
  ["with", extended],
])(
  "a game stored %s its generator answers its create and its join again, and plays on to the same record",
  async (_, stored) => {
    await store(stored);
    const created = await call("POST /games", keyed(seat.key, { players: [{ open: true }, { bot: "random" }] }));
    expect(created.body).toMatchObject({ game: { id: record.game.id }, invites: [seat.invitation.invite, null] });
    const { token } = (
      await call(`POST ${path}/join`, keyed(seat.key, { invite: seat.invitation.invite, name: "Zoë" }))
    ).body;
    expect(token).toBe(seat.seated.token);

    for (const { version, action, entropy } of record.events.filter((event) => event.seat === 1)) {
      await call(`POST ${path}/moves`, {
        bearer: token,
        body: { action, version: version - 1, entropy: entropy ?? "" },
      });
    }
    expect((await call(`GET ${path}/record`)).text).toBe(read("game.json"));
    expect((await call(`GET ${path}/transcript`)).text).toBe(read("transcript.txt"));
  },
);

test("a game of a newer format is refused, and left as it is", async () => {
  await store({ ...item, format: 2 });
  const move = { bearer: seat.seated.token, body: { action: "resign", version: 0 } };
  expect((await call(`POST ${path}/moves`, move)).status).toBe(500);
  await expect(games.loadGame(record.game.id)).rejects.toThrow(/format 2.*Upgrade/);
});

test.each([
  ["an unknown generator", { generator: "later" }, /generator later.*Upgrade/],
  ["a field that a move would drop", { clock: 60 }, /clock/],
  ["such a field deep inside", { match: { ...item.match, position: { ...item.match.position, bonus: 1 } } }, /bonus/],
])("a game with %s is refused, and left as it is", async (_, fields, reason) => {
  await store({ ...item, ...fields });
  const join = keyed(seat.key, { invite: seat.invitation.invite, name: "Zoë" });
  expect((await call(`POST ${path}/join`, join)).status).toBe(500);
  await expect(games.loadGame(record.game.id)).rejects.toThrow(reason);
  expect(await readItem(item.pk)).toEqual({ ...item, ...fields });
});

test("a game that records no generator has it recorded by the next write, still in format 1", async () => {
  await store(item);
  await games.replaceGame(await games.loadGame(record.game.id));
  expect(await readItem(item.pk)).toMatchObject({ format: 1, generator: "bogart-hmac-sha256-1", match: item.match });
});

test("a record verifies, by the engine and by the manual's own script", () => {
  expect(verifyRecord(record)).toBeNull();
  const script = join(ROOT, "docs/examples/check-dice.mjs");
  const forged = join(scratchFolder(), "forged.json");
  writeFileSync(forged, read("game.json").replace('"faces":[3]', '"faces":[4]'));
  expect([pathOf("game.json"), forged].map((file) => spawnSync(process.execPath, [script, file]).status)).toEqual([
    0, 1,
  ]);
});

test("a saved seat is found, ahead of one that a running terminal holds", () => {
  const state = scratchFolder();
  vi.stubEnv("XDG_STATE_HOME", state);
  const { format, pid, folder, ...ticket } = seat;
  saveTicket({ ...ticket, label: "busy" });
  const busy = join(state, "parlor/seats/busy.json");
  writeFileSync(busy, JSON.stringify({ ...JSON.parse(readFileSync(busy, "utf8")), pid: process.ppid }));
  writeFileSync(join(state, "parlor/seats", `${ticket.label}.json`), read("seat.json"));
  expect(savedTickets()).toMatchObject([
    { ticket, inUse: false },
    { ticket: { label: "busy" }, inUse: true },
  ]);
  discardTicket(ticket);
  expect(savedTickets()).toHaveLength(1);
});
