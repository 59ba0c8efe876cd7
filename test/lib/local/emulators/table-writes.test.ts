import { cpSync, readdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import storage from "dynalite/db/index.js";
import { expect, test, vi } from "vitest";
import { createTable, startEmulators } from "../../../../lib/local/emulators/start.ts";
import { writeItemsDurably } from "../../../../lib/local/emulators/table-storage.ts";
import { TABLE_DEFINITION, TABLE as TableName } from "../../../../lib/local/services.ts";
import { scratchFolder } from "../../../support/command.ts";

/** When the stored item is due, and when its index says that it is. */
async function dueTimes(path) {
  const store = storage.create({ path });
  await store.db.open();
  const timesIn = async (db) => (await db.createValueStream().toArray()).flatMap(({ dueSince }) => dueSince?.S ?? []);
  const times = [
    await timesIn(store.getItemDb(TableName)),
    await timesIn(store.getIndexDb("global", TableName, "due")),
  ];
  await store.db.close();
  return times;
}

test("wherever a crash cuts the table's writes off, an item and its index agree", async () => {
  const folder = scratchFolder();
  const table = join(folder, "table");
  const services = await startEmulators(folder);
  const { dynamodb } = services.clients;
  await createTable(dynamodb);
  const journal = readdirSync(table).findLast((name) => name.endsWith(".log"));
  const size = () => statSync(join(table, journal)).size;
  const start = size();
  const Key = { pk: { S: "job#1" } };
  await dynamodb.putItem({ TableName, Item: { ...Key, due: { S: "job" }, dueSince: { S: "2030" } } });
  const later = { UpdateExpression: "SET dueSince = :time", ExpressionAttributeValues: { ":time": { S: "2031" } } };
  await dynamodb.updateItem({ TableName, Key, ...later });
  await dynamodb.deleteItem({ TableName, Key });
  await services.stop();

  const seen = new Set();
  for (let cut = start; cut < size() + 40; cut += 40) {
    const crashed = scratchFolder();
    cpSync(table, crashed, { recursive: true });
    truncateSync(join(crashed, journal), Math.min(cut, size()));
    seen.add(JSON.stringify(await dueTimes(crashed)));
  }
  expect([...seen].map((times) => JSON.parse(times))).toEqual([[], ["2030"], ["2031"]].map((time) => [time, time]));
});

// No test can cut the power, so this one looks at what LevelDB is asked to do.
test("an item's write is not answered until LevelDB has flushed it", async () => {
  writeItemsDurably();
  const store = storage.create({ path: scratchFolder() });
  await store.db.open();
  const batch = vi.spyOn(store.db, "_batch");
  await promisify(storage.updateIndexes)(store, TABLE_DEFINITION, null, { pk: { S: "a" } });
  expect(batch.mock.calls).toMatchObject([[[{ type: "put" }], { sync: true }]]);
  expect(await store.getItemDb(TableName).createValueStream().toArray()).toEqual([{ pk: { S: "a" } }]);
  await store.db.close();
});
