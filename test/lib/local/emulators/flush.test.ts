// No test can cut the power, so this one watches the order of the calls that decide what a cut would leave.
import * as fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { claimDataFolder } from "../../../../lib/local/data-folder.ts";
import { BucketStore } from "../../../../lib/local/emulators/bucket/store.ts";
import { openDatabase } from "../../../../lib/local/emulators/database.ts";
import { scratchFolder } from "../../../support/command.ts";

// Spying on the whole module would change its classes for every later file in this process.
vi.mock("node:fs", async (original) => {
  const real = await original();
  return {
    ...real,
    writeFile: vi.fn(real.writeFile),
    fsyncSync: vi.fn(real.fsyncSync),
    renameSync: vi.fn(real.renameSync),
  };
});

test.skipIf(process.platform === "win32")(
  "a file and its name are flushed before the database relies on it",
  async () => {
    const database = openDatabase(scratchFolder());
    onTestFinished(() => database.close());
    const store = new BucketStore(database, scratchFolder());
    const record = vi.spyOn(store, "sql");
    await store.put({ bucket: "parlor", key: "a" }, Buffer.alloc(2 ** 20), { headers: {} });
    expect(fs.writeFile.mock.lastCall[2]).toEqual({ flush: true });
    expect(record.mock.lastCall[0]).toMatch(/^INSERT/);
    const [written, named, recorded] = [fs.writeFile, fs.fsyncSync, record].map((spy) =>
      spy.mock.invocationCallOrder.at(-1),
    );
    expect([written < named, named < recorded]).toEqual([true, true]);
    // This is FULL, under which a commit is flushed.
    expect(database.prepare("PRAGMA synchronous").get().synchronous).toBe(2);
  },
);

test.skipIf(process.platform === "win32")("a new folder's secrets have their name on the disk before use", () => {
  vi.clearAllMocks();
  claimDataFolder(scratchFolder()).release();
  const [renamed, flushed] = [fs.renameSync, fs.fsyncSync].map((spy) => spy.mock.invocationCallOrder.at(-1));
  expect(flushed).toBeGreaterThan(renamed);
});
