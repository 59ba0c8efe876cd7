import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readConfig } from "../../engine/candyland/config/reader/read.ts";
import { button, doubleTap, fitsPhone, inspect, sees } from "./browser.ts";
import { anotherTab, choose, download, editor, paste, TRADITIONAL, useCandyland } from "./candyland.ts";

const { rig, signedIn } = useCandyland();
const file = (page, name) => page.getByRole("button", { name: new RegExp(`(Valid|Has problems): ${name}$`) });
const openNames = (page) => page.locator(".file [aria-pressed]").allTextContents();
const saved = (page) => download(page, button(page, "Save as a file"));

async function append(page, text) {
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type(text);
}

test("stored drafts open whole, at the file that was picked last", async () => {
  const drafts = [
    { name: "traditional.txt", text: TRADITIONAL, key: "0f".repeat(16) },
    { name: "class/Zoë.txt", text: `${TRADITIONAL}seed 鍵\n`, key: "1e".repeat(16) },
    { name: "long.txt", text: `${"# so far\n".repeat(2500)}13`, key: "2d".repeat(16) },
  ];
  const page = await signedIn("bogart");
  await page.evaluate((desk) => localStorage.setItem("parlor/1/desk", JSON.stringify(desk)), {
    drafts,
    current: drafts[1].name,
  });
  await page.goto(`${rig.cloud.apiUrl}/#candyland`);
  await page.reload();
  expect((await saved(page)).text).toBe(drafts[1].text);
  for (const { name, text } of drafts) {
    await file(page, name).click();
    expect((await saved(page)).text).toBe(text);
  }
});

test("a draft is renamed and saved as a file, and cannot take another's name", async () => {
  const page = await signedIn("candyland");
  await choose(page, { "b.txt": TRADITIONAL });
  await file(page, "b.txt").waitFor();
  await append(page, "seed 7");
  await page.getByLabel("File name").fill("traditional.txt");
  await page.keyboard.press("Enter");
  await sees(page, "this one is still b.txt");
  await page.getByLabel("File name").fill(" mine.txt ");
  expect(await saved(page)).toEqual({ name: "mine.txt", text: `${TRADITIONAL}seed 7` });
  await page.reload();
  await file(page, "mine.txt").waitFor();
  expect(await openNames(page)).toEqual(["✓traditional.txt", "✓mine.txt"]);
});

test("two tabs share their drafts, and neither undoes the other's work or moves its view", async () => {
  const first = await signedIn("candyland");
  const second = await anotherTab(first);
  await editor(second).waitFor();
  await choose(first, { "a.txt": TRADITIONAL });
  await file(first, "a.txt").waitFor();
  await append(first, "seed one");
  await file(second, "a.txt").waitFor();
  expect(await second.getByLabel("File name").inputValue()).toBe("traditional.txt");
  await file(second, "traditional.txt").click();
  await append(second, "seed two");
  await file(second, "a.txt").click();
  await append(first, "\nlog 3");
  await editor(second).press("ControlOrMeta+End");
  await editor(second).getByText("log 3").waitFor();

  await first.reload();
  expect((await saved(first)).text).toBe(`${TRADITIONAL}seed one\nlog 3`);
  await file(first, "traditional.txt").click();
  expect((await saved(first)).text).toBe(`${TRADITIONAL}seed two`);
});

test("closing is undone, even after a reload, and a double click closes one file", async () => {
  const page = await signedIn("candyland");
  await choose(page, { "a.txt": "1", "b.txt": "2", "c.txt": "3" });
  await file(page, "c.txt").waitFor();
  await append(page, "36");
  await button(page, "Close a.txt").dblclick({ delay: 60 });
  expect(await openNames(page)).toEqual(["✓traditional.txt", "✗b.txt", "✗c.txt"]);
  await button(page, "Close b.txt").click();
  await page.reload();
  await button(page, "Closed files (2)").click();
  await fitsPhone(page, "closed-files");
  await button(page, "a.txt 2 lines").click();
  expect(await saved(page)).toEqual({ name: "a.txt", text: "1\n36" });
  await button(page, "Closed files (1)").click();
  await doubleTap(page, "Delete them for good");
  await button(page, "Yes, delete").click();
  await button(page, "Closed files").waitFor({ state: "detached" });
});

test("a long paste can be edited, and each file keeps its undo through other files and views", async () => {
  const page = await signedIn("candyland");
  const long = `${"# pasted\n".repeat(2500)}${TRADITIONAL}`;
  await paste(page, long);
  await append(page, "log 5");
  expect((await saved(page)).text).toBe(`${long}log 5`);
  await choose(page, { "huge.txt": `${"#\n".repeat(120_000)}${TRADITIONAL}` });
  await file(page, "huge.txt").waitFor();
  await append(page, "x");
  await button(page, "Line 120023").waitFor();
  await page.getByRole("link", { name: "Bogart" }).click();
  await button(page, "Start the game").waitFor();
  await page.goBack();
  await file(page, "traditional.txt").click();
  for (let undone = 0; undone < 6; undone++) await editor(page).press("ControlOrMeta+z");
  expect((await saved(page)).text).toBe(TRADITIONAL);
});

test("full storage is reported, and the work is stored once there is room, beside another tab's", async () => {
  const page = await signedIn("candyland");
  const other = await anotherTab(page);
  await append(page, "seed ");
  await page.evaluate(() => {
    for (let size = 2 ** 22, index = 0; size >= 1; index++) {
      try {
        localStorage.setItem(`filler ${index}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await page.keyboard.type("kept-through-full-storage");
  await sees(page, "storage is full");
  await fitsPhone(page, "storage-full");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.type()));
  await page.close({ runBeforeUnload: true });
  expect(await asked).toBe("beforeunload");

  await other.evaluate(() => localStorage.removeItem("filler 0"));
  await choose(other, { "other.txt": "1" });
  await file(page, "other.txt").waitFor();
  await append(page, "!");
  await page.getByText("storage is full").waitFor({ state: "detached" });
  await page.reload();
  await file(page, "other.txt").waitFor();
  await file(page, "traditional.txt").click();
  expect((await saved(page)).text).toBe(`${TRADITIONAL}seed kept-through-full-storage!`);
});

test("blocked storage is reported, and the workbench still works", async () => {
  const page = await rig.open(rig.cloud.apiUrl);
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    }),
  );
  await page.goto(`${rig.cloud.apiUrl}/?again#candyland`);
  await append(page, "seed 7");
  await sees(page, "storage is blocked");
  await sees(page, "Game 1 of seed 7");
});

test("a broken file never shows the board of a closed one of the same name", async () => {
  const page = await signedIn("candyland");
  await choose(page, { "config.txt": TRADITIONAL });
  await button(page, "Close config.txt").click();
  await choose(page, { "config.txt": "12\nx" });
  await sees(page, "The board appears here");
  expect(await page.locator(".board").count()).toBe(0);
});

test("long names show whole, and files that would not open stay listed until dismissed", async () => {
  const page = await signedIn("candyland");
  const names = ["Smith", "Smyth"].map((who) => `CS101_Assignment3_Candyland_${who}_final_submission_config.txt`);
  await choose(page, { "essay.pdf": "%PDF-1.7", "huge.txt": "1\n".repeat(200_000), "empty.txt": "" });
  await sees(page, "Line 1: found an empty file");
  await choose(page, Object.fromEntries(names.map((name) => [name, TRADITIONAL])));
  await file(page, names[1]).waitFor();
  await sees(page, "essay.pdf:1: found a PDF file");
  await sees(page, "the file size limit");
  await inspect(page, "many-files");
  await page.setViewportSize({ width: 320, height: 640 });
  const isCut = (chip) => [chip, ...chip.querySelectorAll("*")].some((part) => part.scrollWidth > part.clientWidth);
  expect(await file(page, names[1]).evaluate(isCut)).toBe(false);
  await choose(page, { "huge.txt": TRADITIONAL });
  await page.getByText("the file size limit").waitFor({ state: "detached" });
  await button(page, "Dismiss").click();
  await page.getByText("essay.pdf").waitFor({ state: "detached" });
});

test("problems show as they are typed, on their lines and above the fold", async () => {
  const page = await signedIn("candyland");
  await paste(page, TRADITIONAL.replace("43 Jolly", "430 Jolly"));
  await sees(page, /^Line 5: .*430/);
  expect(await page.locator(".cm-lintRange-error").allTextContents()).toEqual(["430 Jolly"]);
  expect(await button(page, "Fix the problems").isDisabled()).toBe(true);
  await inspect(page, "bad-file");
  for (const [width, height] of [
    [1280, 620],
    [360, 740],
  ]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => scrollTo(0, 0));
    const box = await button(page, "Line 5").boundingBox();
    expect(box.y + box.height, `at ${width} px`).toBeLessThan(height);
  }
  await button(page, "Line 5").click();
  await page.keyboard.type("44 Jelly");
  await page.locator(".board .narrow .name").getByText("Jelly").waitFor();
});

test("the reader's notes are shown", async () => {
  const page = await signedIn("candyland");
  await choose(page, { "wide.txt": Buffer.from(`\ufeffMy board\n${TRADITIONAL}`, "utf16le") });
  await sees(page, "read as UTF-16");
  await sees(page, /The title from line 1.* was skipped/);
  await fitsPhone(page, "notes");
});

test("a game that the run does not have is not played in another's place", async () => {
  const page = await signedIn("candyland");
  await page.getByLabel("Game", { exact: true }).clear();
  await page.keyboard.type("150");
  await sees(page, "Choose a game from 1 to 100.");
  expect(await button(page, "Play").isDisabled()).toBe(true);
  expect(await button(page, "Next turn").isDisabled()).toBe(true);
  await page.keyboard.press("Backspace");
  await sees(page, "Game 15 of seed");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("-1");
  expect(await page.getByLabel("Game", { exact: true }).inputValue()).toBe("-1");
  await sees(page, "Choose a game from 1 to 100.");
});

test.each([5, 20])("%i pawns on Start are all drawn on Start", async (players) => {
  const page = await signedIn("candyland");
  await paste(
    page,
    `136\n0\n0\n0\n${players}\n${Array.from({ length: players }, (_, age) => `${age + 4} Kid${age}\n`).join("")}S\n1\n`,
  );
  await page
    .locator(".wide .pawn")
    .nth(players - 1)
    .waitFor();
  const start = await page.locator(".wide .tile").first().boundingBox();
  for (const pawn of await page.locator(".wide .pawn").all()) {
    const { x, width } = await pawn.boundingBox();
    expect(Math.abs(x + width / 2 - (start.x + start.width / 2))).toBeLessThanOrEqual(start.width / 2);
  }
});

test("the help explains every option that the reader knows, and every example is offered", async () => {
  const known = /one of (.*)/.exec(readConfig(`${TRADITIONAL}zzzzzzzzzzzzzzz 1\n`).problems[0].message)[1].split(", ");
  const page = await signedIn("candyland");
  await page.getByText("What goes in the file?").click();
  expect((await page.locator(".format td:first-child code").allTextContents()).sort()).toEqual(known.sort());
  await inspect(page, "help");
  await button(page, "Examples").click();
  await fitsPhone(page, "examples");
  const menu = page.locator(":popover-open");
  const names = readdirSync("docs/examples").filter((one) => one.endsWith(".txt"));
  expect((await menu.locator("b").allTextContents()).sort()).toEqual(names.sort());
  await menu.getByText("pocket.txt").click();
  expect(await saved(page)).toEqual({ name: "pocket.txt", text: readFileSync("docs/examples/pocket.txt", "utf8") });
});

test("the editor is fetched by its own view alone, and a view that cannot be fetched says so", async () => {
  const page = await rig.open("about:blank");
  const scripts = [];
  // A script may still be on its way when the page is closed.
  page.on("response", (reply) => reply.url().endsWith(".js") && scripts.push(reply.text().catch(() => "")));
  const hasEditor = async () => (await Promise.all(scripts)).some((script) => script.includes("cm-content"));
  await page.goto(`${rig.cloud.apiUrl}/#jobs`);
  await page.getByLabel("API key").waitFor();
  await page.getByRole("link", { name: "Bogart" }).click();
  await button(page, "Start the game").waitFor();
  expect(await hasEditor()).toBe(false);

  await page.route(/workbench/, (route) => route.abort());
  await page.getByRole("link", { name: "Candyland" }).click();
  await sees(page, "could not be fetched");
  await page.unrouteAll();
  scripts.length = 0;
  await button(page, "Try again").click();
  await editor(page).waitFor();
  expect(await hasEditor()).toBe(true);
});

test("a page whose script is throttled says what to do", async () => {
  const page = await rig.open("about:blank");
  await page.route(/page\.js/, (route) => route.fulfill({ status: 429, json: { message: "Too Many Requests" } }));
  await page.goto(rig.cloud.apiUrl);
  await sees(page, "reload the page");
  await page.unrouteAll();
  await page.reload();
  await button(page, "Start the game").waitFor();
  expect(await page.getByText("reload the page").count()).toBe(0);
});

test("the stepper gives the chances at any turn, and for pawns that are placed by hand", async () => {
  const page = await signedIn("candyland", { figures: true });
  await paste(page, `${TRADITIONAL}seed 1\n`);
  const chances = page.getByRole("row", { name: /^1\. Brett .*Brett's space|^1\. Brett Brett is next/ });
  await expect.poll(() => chances.textContent(), { timeout: 60_000 }).toContain("26.0%");
  await page.getByRole("contentinfo").scrollIntoViewIfNeeded();
  await page
    .getByRole("button", { name: /^Turn \d+: / })
    .last()
    .click();
  await expect.poll(() => chances.textContent(), { timeout: 60_000 }).toMatch(/\d%$/);
  await inspect(page, "turning-point");
  await page.getByLabel("Brett's space").fill("135");
  await sees(page, "Brett has already won");
  for (const [name, space] of Object.entries({ Brett: 134, Bob: 0, Steve: 0, Pat: 0 })) {
    await page.getByLabel(`${name}'s space`).fill(String(space));
  }
  await page.getByLabel("Brett is next").check();
  await expect.poll(() => chances.textContent(), { timeout: 60_000 }).toMatch(/9\d\.\d%9\d\.\d%$/);
  await fitsPhone(page, "placed-by-hand");
});
