import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { filesOf, findHandIns } from "../../../lib/grade/hand-ins.ts";
import { folderWith } from "../../support/command.ts";
import { tarOf, zipOf } from "../../support/hand-ins.ts";

const MAIN = "int main() {}";

/** Each hand-in at a path, with its files' texts or why it was refused. */
async function found(path, ignored = []) {
  const texts = (files) => Object.fromEntries([...files].map(([name, bytes]) => [name, String(Buffer.from(bytes))]));
  const all = (await findHandIns([path], ignored)).map(async (handIn) => {
    const { name, id = null, late = false } = handIn;
    return { name, id, late, files: await filesOf(handIn).then(texts, ({ message }) => message) };
  });
  return (await Promise.all(all)).sort((one, other) => one.name.localeCompare(other.name));
}
const inFile = (name, content) => found(join(folderWith({ [name]: content }), name));
const names = (handIns) => handIns.map(({ name }) => name);

describe.each([
  ["as a zip", (files) => inFile("download.zip", zipOf(files))],
  ["as the only zip in a folder", (files) => found(folderWith({ "download.zip": zipOf(files), ".DS_Store": "" }))],
  ["unzipped", (files) => found(folderWith(files))],
  [
    "zipped again in a folder",
    (files) =>
      inFile("a.zip", zipOf(Object.fromEntries(Object.entries(files).map(([name, it]) => [`hw5/${name}`, it])))),
  ],
])("a download %s", (_, download) => {
  test("Canvas: files get their own names back, and the latest upload counts", async () => {
    expect(
      await download({
        "leeann_11_901_main.c": "old",
        "leeann_11_1002_main-1.c": '#include "part-2.h"',
        "leeann_11_903_part-2.h": "header",
        "leeann_11_904_Makefile-3": "rules",
        "o_neilbo_LATE_12_905_hw_5_1.tar-1.gz": gzipSync(await tarOf({ "hw/a-1.c": MAIN })),
        "wucy_13_text.html": "Sorry",
      }),
    ).toEqual([
      {
        name: "leeann",
        id: "11",
        late: false,
        files: { "main.c": '#include "part-2.h"', "part-2.h": "header", Makefile: "rules" },
      },
      { name: "o_neilbo", id: "12", late: true, files: { "hw/a-1.c": MAIN } },
      { name: "wucy", id: "13", late: false, files: { "text.html": "Sorry" } },
    ]);
  });

  test("Moodle: namesakes stay apart", async () => {
    expect(
      await download({
        "Zoë Lee_7_assignsubmission_file_/bogart.c": "one",
        "Zoë Lee_8_assignsubmission_file/src/bogart.c": "two",
      }),
    ).toMatchObject([
      { name: "Zoë Lee", id: "7", files: { "bogart.c": "one" } },
      { name: "Zoë Lee", id: "8", files: { "src/bogart.c": "two" } },
    ]);
  });

  test("Blackboard: the latest attempt counts, and its receipt names the student", async () => {
    expect(
      await download({
        "HW_5_ann_lee_attempt_2024-10-01-08-00-00_bogart.c": "new",
        "HW_5_ann_lee_attempt_2024-10-01-08-00-00.txt": "Name: Ann Lee (ann_lee)\r\nAssignment: HW 5",
        "HW_5_ann_lee_attempt_2024-09-30-23-59-00_first.c": "old",
        "HW_5_bo_lee_attempt_2024-09-30-10-00-00.txt": "Name: Bo Lee (bo_lee)",
      }),
    ).toEqual([
      { name: "Ann Lee", id: "ann_lee", late: false, files: { "bogart.c": "new" } },
      { name: "Bo Lee", id: "bo_lee", late: false, files: {} },
    ]);
  });

  test("Brightspace: the latest attempt counts, by its date and not its spelling", async () => {
    expect(
      await download({
        "41-7 - Ann Lee-Wu - Oct 1, 2024 105 PM/bogart.c": "new",
        "41-7 - Ann Lee-Wu - Oct 1, 2024 1159 AM/first.c": "old",
        "41-7 - Ann Lee-Wu - Sep 30, 2024 905 PM/first.c": "older",
        "index.html": "",
      }),
    ).toEqual([{ name: "Ann Lee-Wu", id: "41", late: false, files: { "bogart.c": "new" } }]);
  });

  test("Gradescope: each partner gets a row", async () => {
    const metadata =
      "---\nsubmission_5:\n  :submitters:\n  - :name: Ann Lee\n    :sid: '007'\n  - :name: Bo\n    :sid: 8\n";
    expect(
      await download({ "submission_5/a.c": "pair", "submission_6/a.c": "lone", "submission_metadata.yml": metadata }),
    ).toMatchObject([
      { name: "6", id: "6", files: { "a.c": "lone" } },
      { name: "Ann Lee", id: "007", files: { "a.c": "pair" } },
      { name: "Bo", id: "8", files: { "a.c": "pair" } },
    ]);
  });
});

describe("whose a file is", () => {
  const attempt = "attempt_2024-10-01-08-00-00";
  test.each([
    [
      { "Ann_7_assignsubmission_file_Bo_8_assignsubmission_file_a.c": "ann", "Bo_8_assignsubmission_file_a.c": "bo" },
      "7",
      "8",
    ],
    [{ [`HW_ann_${attempt}_HW_bo_${attempt}_a.c`]: "ann", [`HW_bo_${attempt}_a.c`]: "bo" }, "ann", "bo"],
  ])("does not depend on what the student called it: %j", async (files, ann, bo) => {
    const handIns = await inFile("all.zip", zipOf(files));
    expect(handIns.map(({ id, files }) => [id, ...Object.values(files)])).toEqual([
      [ann, "ann"],
      [bo, "bo"],
    ]);
  });

  test("a translated receipt names the student, and their comment does not", async () => {
    const receipt = "Nombre: Ann Lee (ann_lee)\nComentarios:\nName: Bo Wu (bo)";
    expect(await inFile("all.zip", zipOf({ [`HW_ann_lee_${attempt}.txt`]: receipt }))).toMatchObject([
      { id: "ann_lee" },
    ]);
  });

  test("two students of one download are never taken for one", async () => {
    const files = { [`HW_ann_lee_${attempt}_a.c`]: "ann", [`HW_bo_lee_${attempt}_a.c`]: "bo" };
    expect(await inFile("all.zip", zipOf(files))).toHaveLength(2);
  });

  test("a student in two downloads is marked on the one named last", async () => {
    const folders = [{ "ann_1_5_old.c": "", "bo_2_6_a.c": "" }, { "ann_1_7_new.c": "" }].map((it) => folderWith(it));
    expect((await findHandIns(folders, [])).map(({ entries }) => entries[0].path)).toEqual(["new.c", "a.c"]);
  });

  test("a download is still known after a hand-in was unpacked in it", async () => {
    const files = { "ann_1_5_a.c": "", "bo_2_6_a.c": "", "hw/a.c": "", "hw/b.c": "", "hw/c.c": "" };
    expect((await found(folderWith(files))).map(({ id }) => id)).toEqual(["1", "2", null]);
  });

  test("a class in a tgz keeps its students apart, and one that is refused is refused alone", async () => {
    const [ann, bo, cy] = await Promise.all([{ "a.c": "ann" }, { "a.c": "bo" }, { "../a.c": "cy" }].map(tarOf));
    expect(
      await inFile("all.tgz", gzipSync(await tarOf({ "ann.tar": ann, "bo.tar": bo, "cy.tar": cy }))),
    ).toMatchObject([
      { name: "ann", files: { "a.c": "ann" } },
      { name: "bo", files: { "a.c": "bo" } },
      { name: "cy", files: expect.stringContaining("outside") },
    ]);
  });
});

describe("one student or a class", () => {
  test.each([
    [{ "ann.c": MAIN, "bo.c": MAIN, "cy.pdf": "", "README.md": "", ".hidden": "" }, ["ann", "bo", "cy"]],
    [{ "ann/a.c": MAIN, "bo/essay.pdf": "" }, ["ann", "bo"]],
    [{ "ann/Makefile": "", "ann/a.c": MAIN }, ["ann"]],
    [{ "ann.c": MAIN, "bo/a.c": MAIN }, ["ann", "bo"]],
    [{ "main.c": MAIN, "board.c": "int board;", README: "" }, ["work"]],
    [{ Makefile: "", "game.c": MAIN, "test.c": MAIN }, ["work"]],
    [{ "src/game.c": MAIN, "tests/test.c": MAIN }, ["work"]],
  ])("a folder of %j", async (files, expected) => {
    const folder = folderWith(Object.fromEntries(Object.entries(files).map(([name, it]) => [`work/${name}`, it])));
    expect(names(await found(join(folder, "work")))).toEqual(expected);
  });

  const section = (...students) => zipOf(Object.fromEntries(students.map((it) => [`${it}_5_a.c`, MAIN])));
  const own = zipOf({ "a.c": MAIN });
  test.each([
    ["a zip of hand-ins", { "all.zip": zipOf({ "ann/a.c": MAIN, "bo/a.c": MAIN }) }, ["ann", "bo"]],
    ["two downloads", { "a.zip": section("ann_1", "bo_2"), "b.zip": section("bo_2", "cy_3") }, ["ann", "bo", "cy"]],
    ["a download and a late hand-in", { "a.zip": section("ann_1", "bo_2"), "cy.c": MAIN }, ["ann", "bo", "cy"]],
    [
      "a download, unzipped too",
      { "a.zip": section("ann_1"), "a/ann_1_5_a.c": MAIN, "a/bo_2_5_a.c": "" },
      ["ann", "bo"],
    ],
    ["one student's zip", { "ann.zip": own }, ["ann"]],
    ["a student's zip like a download", { "a.zip": section("x_1"), "b.zip": own, "c.zip": own }, ["a", "b", "c"]],
    ["a student's damaged zip", { "ann.zip": own.subarray(0, 40), "bo.zip": own }, ["ann", "bo"]],
  ])("a folder that holds %s", async (_, files, expected) => {
    expect(names(await found(folderWith(files)))).toEqual(expected);
  });

  test("an empty folder gets a row, and the teacher's own files do not", async () => {
    const folder = folderWith({ "ann/a.c": MAIN, "marks/index.html": "", "rubric.csv": "" });
    mkdirSync(join(folder, "bo"));
    expect(names(await found(folder, [join(folder, "marks"), join(folder, "rubric.csv")]))).toEqual(["ann", "bo"]);
  });

  test("an archive is one student's unless it holds several programs", async () => {
    expect(names(await inFile("hw5.tar", await tarOf({ "code/a.c": MAIN, "notes/a.txt": "" })))).toEqual(["hw5"]);
    expect(names(await inFile("all.zip", zipOf({ "ann/a.c": MAIN, "bo/a.c": MAIN })))).toEqual(["ann", "bo"]);
  });

  test("a missing path and a download that was cut short are the user's to mend", async () => {
    await expect(found("no-such.zip")).rejects.toMatchObject({ exitCode: 2, message: "no-such.zip: no such file." });
    const cut = zipOf({ "ann_1_2_a.c": MAIN }).subarray(0, 60);
    await expect(inFile("all.zip", cut)).rejects.toMatchObject({
      exitCode: 2,
      message: expect.stringContaining("damaged"),
    });
  });
});

describe("archives", () => {
  const files = { "hw/a.c": MAIN, "hw/._a.c": "x", "__MACOSX/hw/a.c": "x", "hw/.git/HEAD": "x", "hw/.DS_Store": "x" };
  test.each([
    ["a tar", "hw.tar", () => tarOf(files)],
    ["a zip called tar", "hw.tar", () => zipOf(files)],
    ["a tgz called zip", "hw.zip", async () => gzipSync(await tarOf(files))],
    ["a tar called c", "hw.c", () => tarOf(files)],
    ["a tar in a zip", "hw.zip", async () => zipOf({ "hw.tar": await tarOf(files) })],
    ["a zip made on Windows", "hw.zip", () => zipOf({ "hw\\a.c": MAIN })],
    [
      "a tar given one file twice",
      "hw.tar",
      () =>
        tarOf([
          ["./hw/a.c", MAIN],
          ["./hw/a.c", { type: "link", linkname: "./hw/a.c" }],
        ]),
    ],
  ])("%s opens, without clutter", async (_, name, make) => {
    expect(await inFile(name, await make())).toEqual([
      { name: "hw", id: null, late: false, files: { "hw/a.c": MAIN } },
    ]);
  });

  /** A zip that says its one file unpacks to 3 GB. */
  function huge() {
    const zip = zipOf({ "a.c": "0".repeat(1000) });
    zip.writeUInt32LE(3e9, zip.lastIndexOf("PK\x01\x02") + 24);
    return zip;
  }
  const copies = (count, content) =>
    zipOf(Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}`, content])));
  test.each([
    ["..", () => tarOf({ "a/../../a.c": MAIN }), /outside/],
    ["an absolute path", () => zipOf({ "/tmp/a.c": MAIN }), /outside/],
    ["a link in a tar", () => tarOf({ "a.c": { type: "symlink", linkname: "../bo/a.c" } }), /link/],
    ["a hard link", () => tarOf({ "a.c": { type: "link", linkname: "../bo/a.c" } }), /link/],
    ["a link in a zip", () => zipOf({ "a.c": ["../bo/a.c", { os: 3, attrs: 0o120777 << 16 }] }), /link/],
    ["a zip of gigabytes", huge, /more than 64 MB/],
    ["a gzip of gigabytes", () => Buffer.concat(Array(3000).fill(gzipSync(Buffer.alloc(2 ** 20)))), /more than 64 MB/],
    [
      "too many files, spread over archives",
      () => zipOf({ a: copies(1, ""), b: copies(4999, ["", { level: 0 }]) }),
      /more than 5000 files/,
    ],
    ["too many archives", () => copies(21, gzipSync("")), /more than 20 archives/],
    ["half a tar", async () => (await tarOf({ "a.c": "x".repeat(2000) })).subarray(0, 1000), /cannot be opened/],
  ])("a hand-in with %s is refused, alone", async (_, make, reason) => {
    const [ann, bo] = await inFile("all.zip", zipOf({ "ann_1_5_hw.tar": await make(), "bo_2_6_a.c": MAIN }));
    expect(ann.files).toMatch(reason);
    expect(bo.files).toEqual({ "a.c": MAIN });
  });

  test("a link in a student's folder is not followed", async () => {
    const folder = folderWith({ "ann/a.c": MAIN, "bo/README": "" });
    symlinkSync("../ann/a.c", join(folder, "bo/a.c"));
    expect((await found(folder))[1].files).toMatch(/a.c is a link/);
  });
});
