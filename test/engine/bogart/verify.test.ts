import { expect, test } from "vitest";
import { beforeFirstMove, recordOf, withMove } from "../../../engine/bogart/match.ts";
import { botPlayer, person } from "../../../engine/bogart/players.ts";
import { checkAsWitness, verifyRecord } from "../../../engine/bogart/verify.ts";
import { alwaysRoll, holdAt, playedGame } from "../../support/bogart.ts";

const entropy = (version) => `e${version}`;
const GAMES = {
  "two people": playedGame("one", { entropy }),
  "no entropy": playedGame("two"),
  "five dice": playedGame("three", { entropy, policy: alwaysRoll }),
  "a resignation": playedGame("four", { entropy, policy: (at, version) => (version === 9 ? "resign" : holdAt(3)(at)) }),
  "the optimal bot": playedGame("five", { entropy, players: [person(1), botPlayer("optimal")] }),
  "the random bot": playedGame("six", { entropy, players: [botPlayer("random"), person(2)] }),
};

function* alteredEvents(event) {
  for (const [index, face] of event.faces.entries()) yield { faces: event.faces.with(index, (face % 6) + 1) };
  for (const action of ["roll", "hold", "resign"]) if (action !== event.action) yield { action };
  yield { faces: [...event.faces, 2] };
  yield { seat: 3 - event.seat };
  yield { version: event.version + 1 };
  yield { entropy: "other" };
  if (event.entropy) yield { entropy: null };
}

function* alteredRecords({ game, events }) {
  for (const [index, event] of events.entries()) {
    for (const change of alteredEvents(event)) yield { events: events.with(index, { ...event, ...change }) };
    yield { events: events.toSpliced(index, 1) };
    yield { events: events.toSpliced(index, 0, event) };
  }
  const changes = [
    { seed: `${game.seed}0` },
    { seed: null },
    { commitment: game.history },
    { history: game.commitment },
    { winner: 3 - game.winner },
    { starter: 3 - game.starter },
    { reason: "move-limit" },
    { pot: game.pot + 1 },
    { version: game.version - 1 },
    { players: game.players.with(0, { ...game.players[0], chips: 99 }) },
  ];
  for (const change of changes) yield { game: { ...game, ...change } };
  yield* [{ events: [] }, { format: 2 }, { generator: "other" }];
}

test.each(Object.entries(GAMES))("a game with %s passes, and fails after any one change", (_, record) => {
  expect(verifyRecord(record)).toBeNull();
  const missed = [...alteredRecords(record)].filter((change) => verifyRecord({ ...record, ...change }) === null);
  expect(missed).toEqual([]);
});

test("the fault names the move and the right dice", () => {
  const record = GAMES["no entropy"];
  const [first] = record.events;
  const forged = { ...record, events: record.events.with(0, { ...first, faces: [7 - first.faces[0]] }) };
  expect(verifyRecord(forged)).toMatch(new RegExp(`^Move 1 .* should be .*roll ${first.faces[0]}\\)`));
});

test("a bot that strayed from its strategy is caught, though every die is honest", () => {
  const record = playedGame("peek", { policy: holdAt(10) });
  const players = record.game.players.with(1, { ...record.game.players[1], bot: "optimal" });
  expect(verifyRecord({ ...record, game: { ...record.game, players } })).toMatch(/player 2, roll.* should be .*hold/);
});

test("entropy on a bot's move is caught, though the dice follow from it", () => {
  const start = beforeFirstMove({ id: "a", seed: "7", players: [botPlayer("random"), person(2)] });
  const rolled = withMove(start, { seat: 1, action: "roll", entropy: "picked" });
  const { match, events } = withMove(rolled, { seat: 2, action: "resign" });
  expect(verifyRecord(recordOf(match, events))).toMatch(/^Move 1 is recorded as .*picked/);
});

test("a witness holds a record to the commitment that it saw and the entropy that it sent", () => {
  const record = GAMES["two people"];
  const check = (commitment, sent) => checkAsWitness(record, { commitment, sentEntropy: new Map([[3, sent]]) });
  expect(check(record.game.commitment, "e2")).toEqual({ outcome: "sound" });
  expect(check(record.game.commitment, "mine")).toEqual({
    outcome: "replaced",
    explanation: expect.stringMatching(/^Move 3 /),
  });
  expect(check("0".repeat(64), "e2")).toEqual({ outcome: "wrong", explanation: expect.stringContaining("commitment") });
});
