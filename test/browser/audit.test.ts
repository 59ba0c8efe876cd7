import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ownLog } from "../support/audit.ts";
import { scratchFolder } from "../support/command.ts";
import { runOf } from "../support/configs.ts";
import { button, fitsPhone, HOSTILE, inspect, sees, useBrowser } from "./browser.ts";
import { download, TRADITIONAL } from "./candyland.ts";

const rig = useBrowser();
const LOG = ownLog(runOf());
const WRONG = LOG.replace("Round 3:\n", `Round 3:\n${HOSTILE}\n`).replace(/(Round 3:.*?to space )\d+/s, "$1131");
const open = () => rig.open(`${rig.cloud.apiUrl}/#audit`);
const report = (page) => page.frameLocator("iframe");
const filesOf = (texts) =>
  Object.entries(texts).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) }));

test("dropped files are audited with no key and no upload, and a finding is shown on the board", async () => {
  const page = await open();
  await sees(page, "Drop a config and one or more logs");
  await fitsPhone(page, "audit-empty");
  const requests = [];
  page.context().on("request", (request) => requests.push(`${request.method()} ${new URL(request.url()).pathname}`));
  await page.evaluate(
    (texts) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(texts)) dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    { "ann.txt": LOG, "bob.txt": WRONG, "board.txt": TRADITIONAL, [HOSTILE]: "%PDF-1.4" },
  );
  await sees(page, "1 of 3 logs passes");
  await sees(report(page), "Game 1, turn 9.");
  expect(await report(page).locator(".excerpt mark").allTextContents()).toContainEqual(
    expect.stringContaining("to space 131"),
  );
  expect((await report(page).locator(".excerpt").allTextContents()).join()).toContain(HOSTILE);
  await sees(report(page), "The log has the pawn on 131.");
  await inspect(page, "audit");
  expect((await download(page, button(page, "Save the gradebook"))).text).toContain("bob.txt,fail,100,1,0");
  expect(requests.filter((request) => !/^GET \/(page\/|icon|report-frame)/.test(request))).toEqual([]);
});

test("students' configs neither replace the teacher's nor count as logs, and logs of one name are all kept", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "bob"));
  writeFileSync(join(folder, "log.txt"), LOG);
  writeFileSync(join(folder, "mine.txt"), TRADITIONAL.replace("136", "140"));
  writeFileSync(join(folder, "bob/config.txt"), TRADITIONAL.replace("136", "999"));
  const page = await open();
  await page.getByRole("combobox", { name: "Config" }).selectOption("traditional.txt");
  await page.getByLabel("Add a folder").setInputFiles(folder);
  await sees(page, "1 of 1 log passes");
  await sees(page, "Left out 2 configs among the logs");
  await page.getByLabel("Add logs").setInputFiles(filesOf({ "log.txt": WRONG }));
  await sees(page, "1 of 2 logs passes");
  await sees(report(page), "log.txt (2)");
});

test("dropped folders are read whole, less their leftovers, and each log is named by its folder", async () => {
  const folders = ["ann", "bob"].map((name) => join(scratchFolder(), name));
  for (const folder of folders) {
    mkdirSync(join(folder, ".git"), { recursive: true });
    for (const name of ["log.txt", ".git/HEAD"]) writeFileSync(join(folder, name), LOG);
  }
  const page = await open();
  await page.getByRole("combobox", { name: "Config" }).selectOption("traditional.txt");
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: folders, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x: 500, y: 500, data });
  await sees(page, "2 of 2 logs pass");
  await sees(report(page), "bob/log.txt");
});

test("a log that is opened on the workbench is offered to the audit", async () => {
  const page = await rig.open(`${rig.cloud.apiUrl}/#candyland`);
  await page.getByLabel("Open or drop files").setInputFiles(filesOf({ "bob.txt": WRONG }));
  await sees(page, "bob.txt is a program's log");
  await fitsPhone(page, "audit-offer");
  await button(page, "Audit against traditional.txt").click();
  await sees(page, "0 of 1 log pass");
});

test("a config of exactly 256 KiB, added with its log, is taken for the config", async () => {
  const page = await open();
  const full = `${TRADITIONAL}#`.padEnd(256 * 1024, "-");
  await page.getByLabel("Add logs").setInputFiles(filesOf({ "ann.txt": LOG, "board.txt": full }));
  await sees(page, "1 of 1 log passes");
});

test("a folder waits for its config, a broken config is explained, and a changed choice audits again", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "ann"));
  writeFileSync(
    join(folder, "ann/log.txt"),
    LOG.replace(/wins in (\d+)/g, (_, turns) => `wins in ${Math.ceil(turns / 4)}`).split("Games played")[0],
  );
  writeFileSync(join(folder, ".DS_Store"), "x");
  const page = await open();
  await page.getByLabel("Add a folder").setInputFiles(folder);
  await sees(page, "Choose the config");
  await page.getByLabel("Open a config").setInputFiles(filesOf({ "bad.txt": TRADITIONAL.replace("136", "999") }));
  await sees(page, "Line 1");
  await page.getByRole("combobox", { name: "Config" }).selectOption("traditional.txt");
  await sees(page, "1 of 1 log passes");
  await sees(report(page), "ann/log.txt");
  await sees(report(page), "Readings: rounds");
  await page.getByLabel("Strict").check();
  await sees(page, "0 of 1 log pass");
});

test("the page answers while a large log is read, and a Bogart transcript needs no config", async () => {
  const path = join(scratchFolder(), "large.txt");
  const games = LOG.slice(0, LOG.indexOf("Games played"));
  writeFileSync(path, Buffer.alloc(256 << 20, games));
  const page = await open();
  await page.getByRole("combobox", { name: "Config" }).selectOption("traditional.txt");
  await page.getByLabel("Add logs").setInputFiles(path);
  await page.waitForFunction(() => document.querySelector("progress")?.value > 0);
  await button(page, "Clear").click();
  await sees(page, "Drop one or more logs");

  await page.getByRole("combobox", { name: "Game" }).selectOption("bogart");
  await page
    .getByLabel("Add transcripts")
    .setInputFiles(filesOf({ "cat.txt": "Press enter to roll.\nYou rolled a 7.\nRoll again (y/n)?" }));
  await sees(report(page), "A die shows 7");
  await sees(report(page), "You rolled a 7.");
  await sees(report(page), "order, win in doubt");
});
