import { join } from "node:path";
import { expect, test } from "vitest";
import { bogartClient, readLink } from "../../lib/client/bogart-client.ts";
import { button, doubleTap, fitsPhone, inspect, SHORT_PHONE, sees, useBrowser } from "./browser.ts";

const rig = useBrowser();
const gameAt = (page) => bogartClient({ url: rig.cloud.apiUrl }).getGame(readLink(page.url()).id);
const shows = (page, version) => page.locator(`[data-version="${version}"]`).waitFor();

async function atOneScreen(options, name = "Ann") {
  const page = await rig.open(rig.cloud.apiUrl, options);
  await page.getByLabel("A friend here").check();
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Your friend's name").fill("Bo");
  await button(page, "Start the game").click();
  await shows(page, 0);
  return page;
}

async function resign(page, name) {
  await button(page, /^Resign/).click();
  await button(page, `${name} resigns`).click();
}

async function photograph(page, view) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${view}.png`) });
}

test("at one screen the player who is not to move can resign, while a roll hangs, and ask for a rematch", async () => {
  const page = await atOneScreen();
  const game = await gameAt(page);
  await page.route("**/moves", (route) => route.request().postDataJSON().action === "roll" || route.fallback());
  await button(page, /^Roll/).click();
  await sees(page, "The server is slow to answer");
  await button(page, "Resign").click();
  await inspect(page, "who-resigns");
  await button(page, `${game.players[2 - game.toPlay].name} resigns`).click();
  await sees(page, "Checked in this browser: every die follows");
  expect(await gameAt(page)).toMatchObject({ winner: game.toPlay, reason: "resigned" });

  await button(page, "Rematch").click();
  await shows(page, 0);
  const rematch = await gameAt(page);
  expect([rematch.id === game.id, rematch.players]).toEqual([false, game.players]);
});

test.each([
  ["portrait", { width: 360, height: 640 }],
  ["landscape", { width: 740, height: 340 }],
  ["small-landscape", { width: 568, height: 320 }],
])("on a phone in %s, Roll and Take stay in one place, above the fold", async (view, viewport) => {
  const page = await atOneScreen({ viewport, hasTouch: true }, "Wilhelmina Featherstonehaugh-Cholmondeley");
  const places = () =>
    page
      .locator(".controls .button")
      .evaluateAll((all) => all.map((one) => [one.offsetLeft, one.offsetTop, one.offsetWidth, one.offsetHeight]));
  const first = await places();
  for (const [, top, , height] of first) expect(top + height).toBeLessThanOrEqual(viewport.height);
  for (let version = 0; version < 4; version++) {
    await button(page, (await gameAt(page)).dice < 2 ? /^Roll/ : /^Take/).click();
    await shows(page, version + 1);
    expect(await places(), `after move ${version + 1}`).toEqual(first);
  }
  await photograph(page, `table-${view}`);
  await resign(page, "Bo");
  await sees(page.frameLocator("iframe"), "Luck and skill");
  await photograph(page, `ending-${view}`);
});

test("on a short phone, Resign asks on the screen, and neither a double tap nor R moves meanwhile", async () => {
  const page = await atOneScreen(SHORT_PHONE);
  await doubleTap(page, "Resign");
  await page.keyboard.press("r");
  await button(page, "Keep playing").click({ trial: true });
  await photograph(page, "resign");
  await button(page, "Keep playing").click();
  expect(await gameAt(page)).toMatchObject({ status: "playing", version: 0 });
});

test("a review that failed can be fetched again", async () => {
  const page = await atOneScreen();
  await page.route("**/report", (route) => route.fulfill({ status: 503, json: { message: "Service Unavailable" } }));
  await resign(page, "Ann");
  await sees(page, "HTTP 503");
  await fitsPhone(page, "no-review");
  await page.unrouteAll();
  await button(page, "Try again").click();
  await sees(page.frameLocator("iframe"), "Ann resigned on move 1, with 0 chips to 0");
});

test.each([
  ["changes a die", (body) => body, (face) => (face % 6) + 1, "The dice do NOT check out"],
  [
    "replaces the entropy",
    (body) => ({ ...body, entropy: "its own" }),
    (face) => face,
    "Move 1 does not carry the entropy",
  ],
])("the browser notices a server that %s", async (_, changeMove, changeFace, warning) => {
  const page = await atOneScreen();
  async function meddle(route) {
    const json = await (await route.fetch({ postData: changeMove(route.request().postDataJSON()) })).json();
    json.events[0].faces = json.events[0].faces.map(changeFace);
    await route.fulfill({ json });
  }
  await page.route("**/moves", meddle, { times: 1 });
  await button(page, /^Roll/).click();
  await shows(page, 1);
  await resign(page, "Ann");
  await sees(page, warning);
});

test("a game that nobody else can change is polled slowly", async () => {
  const page = await atOneScreen();
  const polls = [];
  page.on("request", (request) => /games\/\w+$/.test(request.url()) && polls.push(request));
  await page.waitForTimeout(1000);
  expect(polls).toEqual([]);
});

test("a second window of one browser shows a move at once, so it is not made twice", async () => {
  const page = await atOneScreen();
  const other = await page.context().newPage();
  await other.goto(page.url());
  await shows(other, 0);
  await button(page, /^Roll/).click();
  await shows(page, 1);
  // Its own poll is 30 seconds away.
  await other.locator('[data-version="1"]').waitFor({ timeout: 15_000 });
});
