import { afterAll, beforeAll, expect, test } from "vitest";
import { startEmulators } from "../../support/emulators.ts";

let emulators = null;
beforeAll(async () => {
  emulators = await startEmulators();
});
afterAll(() => emulators.stop());

test("only what is put under configs/ is announced", async () => {
  await emulators.put("results/a.txt", "a");
  await emulators.put("configs/class 1/b.txt", "b");
  const keys = (await emulators.drain("uploads")).map((body) => JSON.parse(body).Records[0].s3.object.key);
  expect(keys).toEqual(["configs/class+1/b.txt"]);
});

test("an object may be larger than fauxqs's own limit of 11 MiB", async () => {
  await emulators.put("large", Buffer.alloc(12 * 2 ** 20, "x"));
  expect((await emulators.read("large")).length).toBe(12 * 2 ** 20);
});

test.each([
  ["curl's default content type", { "content-type": "application/x-www-form-urlencoded" }, "136\n6"],
  ["no content type and no bytes", {}, undefined],
])("an object put with %s keeps its bytes", async (_, headers, body) => {
  const reply = await fetch(`${emulators.services.s3}/parlor/by-hand`, { method: "PUT", headers, body });
  expect(reply.status).toBe(200);
  expect(await emulators.read("by-hand")).toBe(body ?? "");
});
