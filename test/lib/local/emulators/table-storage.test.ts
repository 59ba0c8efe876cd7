import { join } from "node:path";
import storage from "dynalite/db/index.js";
import { expect, test, vi } from "vitest";
import { startEmulators } from "../../../../lib/local/emulators/start.ts";
import { upgradeTable } from "../../../../lib/local/emulators/table-storage.ts";
import { TABLE, TABLE_DEFINITION } from "../../../../lib/local/services.ts";
import { scratchFolder } from "../../../support/command.ts";

const job = (id) => ({ pk: { S: `job#${id}` }, jobId: { S: id }, listed: { S: "job" }, nameHash: { S: "name" } });
const ITEMS = [
  job("1"),
  job("2"),
  { ...job("3"), due: { S: "job" }, dueSince: { S: "2031" } },
  { pk: { S: "game#1" }, due: { N: "1" }, dueSince: { S: "2030" } },
];

/** Opens the folder with dynalite's storage layer alone, as a Parlor with another layout would find it. */
async function withStore(folder, use) {
  const store = storage.create({ path: join(folder, "table") });
  await use(store.db).finally(() => store.db.close());
}

async function withEmulators(folder, use) {
  const services = await startEmulators(folder);
  await use({ services, ...services.clients }).finally(services.stop);
}

/** A folder with a table whose only index is `jobs`, under other keys than today's. */
async function olderFolder() {
  const folder = scratchFolder();
  await withEmulators(folder, async ({ dynamodb }) => {
    const KeySchema = [{ AttributeName: "jobId", KeyType: "HASH" }];
    await dynamodb.createTable({
      ...TABLE_DEFINITION,
      AttributeDefinitions: ["pk", "jobId"].map((AttributeName) => ({ AttributeName, AttributeType: "S" })),
      GlobalSecondaryIndexes: [{ IndexName: "jobs", KeySchema, Projection: { ProjectionType: "KEYS_ONLY" } }],
    });
    await vi.waitFor(() => dynamodb.scan({ TableName: TABLE }), 60_000);
    for (const Item of ITEMS) await dynamodb.putItem({ TableName: TABLE, Item });
  });
  return folder;
}

async function keysIn(dynamodb, IndexName) {
  return (await dynamodb.scan({ TableName: TABLE, IndexName })).Items.map(({ pk }) => pk.S).sort();
}

test("an older folder gets today's indexes, and keeps its items", async () => {
  await withEmulators(await olderFolder(), async ({ dynamodb }) => {
    expect(new Set((await dynamodb.scan({ TableName: TABLE })).Items)).toEqual(new Set(ITEMS));
    expect(await keysIn(dynamodb, "due")).toEqual(["job#3"]);
    await dynamodb.putItem({ TableName: TABLE, Item: job("4") });
    expect(await keysIn(dynamodb, "jobs")).toEqual(["job#1", "job#2", "job#3", "job#4"]);
    const { Items } = await dynamodb.query({
      TableName: TABLE,
      IndexName: "jobsByName",
      KeyConditionExpression: "nameHash = :name",
      ExpressionAttributeValues: { ":name": { S: "name" } },
      ScanIndexForward: false,
    });
    expect(Items.map(({ jobId }) => jobId.S)).toEqual(["4", "3", "2", "1"]);
  });
});

test("an upgrade that is cut off half way is done again, and leaves no stale entry", async () => {
  const folder = await olderFolder();
  const { updateIndexes } = storage;
  const cutOff = vi.spyOn(storage, "updateIndexes").mockImplementation((store, table, before, item, done) => {
    // The entry is written, and then the process is taken to have died.
    const isLast = table.GlobalSecondaryIndexes[0].IndexName === "jobs" && item.pk.S === "job#2";
    updateIndexes(store, table, before, item, (error) => done(isLast ? new Error("cut off") : error));
  });
  await expect(upgradeTable(join(folder, "table"))).rejects.toThrow("cut off");
  cutOff.mockRestore();
  // Meanwhile an older Parlor, which knows nothing of the half-built index, removes the item.
  await withStore(folder, async (db) => {
    for (const [key, value] of await db.iterator().all()) {
      if (key.startsWith("item-") && value.pk.S === "job#2") await db.del(key);
    }
  });
  await withEmulators(folder, async ({ dynamodb }) => {
    for (const index of ["jobs", "jobsByName"]) expect(await keysIn(dynamodb, index)).toEqual(["job#1", "job#3"]);
  });
});

test("a table that a crash left half created can be used", async () => {
  const folder = scratchFolder();
  await withStore(folder, (db) => db.put(`table~${TABLE}`, { ...TABLE_DEFINITION, TableStatus: "CREATING" }));
  await withEmulators(folder, async ({ dynamodb }) => {
    await dynamodb.putItem({ TableName: TABLE, Item: job("1") });
    expect(await keysIn(dynamodb, "jobs")).toEqual(["job#1"]);
  });
});
