import { expect, test } from "vitest";
import { folderNamer } from "../../../lib/cli/job-files.ts";

test("a job's folder has its name, unless that would escape, not fit, or land on other files", () => {
  const folderOf = folderNamer();
  for (const name of ["s/Ann", "s/bo/config.txt"]) expect(folderOf({ name, id: "ID" })).toBe(name);
  const unfit = ["../up", "/root", "a\\..\\b", "s/\x1b", "x".repeat(256)];
  for (const name of [...unfit, "s/ann", "s/Ann/log.txt", "batch.csv/a", "_renamed/ID"]) {
    expect(folderOf({ name, id: "ID" }), name).toBe("_renamed/ID");
  }
});
