import { S3Client } from "@aws-sdk/client-s3";
import { SQSClient } from "@aws-sdk/client-sqs";
import { expect, test, vi } from "vitest";
import { contextOf, sqsEvent } from "../../support/emulators.ts";
import { archiveGame, call, dealUntil, newGame, readItem, startBogart } from "./harness.ts";

const emulators = await startBogart();
const archivesAskedFor = async () => (await emulators.drain("quick")).map((body) => JSON.parse(body).gameId);

test("the last move marks the game due and asks for its archive, which holds what the API serves", async () => {
  const { id, path, move } = await newGame();
  await move("roll");
  await archiveGame(id);
  expect(await emulators.list(`bogart/${id}/`)).toEqual([]);

  await move("resign");
  expect(await readItem(`game#${id}`)).toMatchObject({ due: "game", dueSince: expect.any(String) });
  expect(await archivesAskedFor()).toEqual([id]);
  await Promise.all([archiveGame(id), archiveGame(id), archiveGame("gone")]);
  for (const [file, route] of [
    ["transcript.txt", "transcript"],
    ["game.json", "record"],
    ["report.html", "report"],
  ]) {
    expect(await emulators.read(`bogart/${id}/${file}`)).toBe((await call(`GET ${path}/${route}`)).text);
  }
  expect(Object.keys(await readItem(`game#${id}`)).filter((name) => /^due|expires/.test(name))).toEqual([]);
});

test.each([
  ["fails", () => Promise.reject(new Error("SQS is down"))],
  ["hangs", () => new Promise(() => {})],
])("a send that %s does not fail the move, and its repeat asks again", async (_, send) => {
  const { id, move } = await newGame();
  vi.spyOn(SQSClient.prototype, "send").mockImplementationOnce(send);
  expect((await move("resign", { seat: 1, version: 0 })).status).toBe(200);
  expect(await archivesAskedFor()).toEqual([]);
  await move("resign", { seat: 1, version: 0 });
  expect(await archivesAskedFor()).toEqual([id]);
});

test("a game stays due until all its files are written", async () => {
  const { id, move } = await newGame();
  await move("resign");
  vi.spyOn(S3Client.prototype, "send").mockRejectedValueOnce(new Error("S3 is down"));
  await expect(archiveGame(id)).rejects.toThrow("S3 is down");
  expect((await readItem(`game#${id}`)).due).toBe("game");
});

test("an archive task that becomes a dead letter is carried out by the sweeper", async () => {
  const { handler } = await import("../../../functions/background/sweeper.handler.ts");
  const { id, move } = await newGame();
  await move("resign");
  await handler(sqsEvent("quick-dead", (await emulators.drain("quick")).at(-1)), contextOf("sweeper"));
  expect(await emulators.list(`bogart/${id}/`)).toHaveLength(3);
});

test("a game that a bot wins as it is created is archived too", async () => {
  const deal = () => newGame([{ name: "Ann" }, { bot: "hold-at-999" }]);
  const { id, game } = await dealUntil(deal, ({ game }) => game.status === "finished");
  expect(game).toMatchObject({ version: 5, winner: 2, reason: "five-dice" });
  expect(await archivesAskedFor()).toContain(id);
});
