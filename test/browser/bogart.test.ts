import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { verifyRecord } from "../../engine/bogart/verify.ts";
import { bogartClient, makeLink, readLink } from "../../lib/client/bogart-client.ts";
import { button, confirm, fitsPhone, HOSTILE, inspect, loseReplies, sees, useBrowser } from "./browser.ts";

const rig = useBrowser();
const api = () => bogartClient({ url: rig.cloud.apiUrl });
const gameAt = (page) => api().getGame(readLink(page.url()).id);
const shows = (page, version) => page.locator(`[data-version="${version}"]`).waitFor();

async function start(url, against, name = "Ann") {
  const page = await rig.open(url);
  await page.getByLabel(against).check();
  await page.getByLabel("Your name").fill(name);
  await button(page, "Start the game").click();
  await page.waitForURL(/#game=/);
  return page;
}

// The dice decide how long this takes, and each change of turn waits for a poll.
test("two browsers finish one game on the shared address, which is plain HTTP", { timeout: 600_000 }, async () => {
  const { sharedUrl } = rig.cloud;
  const ann = await rig.open(sharedUrl);
  // Chromium trusts all of 127/8, so what a phone's browser would withhold is taken away here.
  const insecure = () => {
    delete Crypto.prototype.subtle;
    delete Crypto.prototype.randomUUID;
    delete Navigator.prototype.clipboard;
  };
  await ann.addInitScript(insecure);
  await ann.reload();
  await ann.getByLabel("A friend by link").check();
  await ann.getByLabel("Your name").fill("Ann");
  await button(ann, "Start the game").click();
  const link = await ann.getByLabel("Invite link").inputValue();
  expect(link).toMatch(new RegExp(`^${sharedUrl}/#game=\\w+&invite=\\w+$`));
  await button(ann, "Copy").click();
  await sees(ann, "Copied");
  await inspect(ann, "waiting");

  const bo = await rig.open(link);
  await bo.addInitScript(insecure);
  await bo.reload();
  await sees(bo, "Ann has saved you a seat");
  await inspect(bo, "invitation");
  expect((await gameAt(bo)).status).toBe("waiting");
  await bo.getByLabel("Your name").fill("Bo");
  await button(bo, "Join the game").click();
  await shows(bo, 0);
  await bo.waitForURL((url) => !url.hash.includes("invite"));

  const late = await rig.open(link);
  await sees(late, "That invite has been used");
  expect(await button(late, /^Roll/).count()).toBe(0);

  let game = await gameAt(ann);
  while (game.status === "playing") {
    const page = [ann, bo][game.toPlay - 1];
    if (game.version === 3) await page.reload();
    await shows(page, game.version);
    await button(page, game.dice === 0 || game.pot < 10 ? /^Roll/ : /^Take/).click();
    await shows(page, game.version + 1);
    game = await gameAt(ann);
  }
  const [winner, name] = game.winner === 1 ? [ann, "Ann"] : [bo, "Bo"];
  await sees(winner, "You win");
  await sees(game.winner === 1 ? bo : ann, `${name} wins`);
  await sees(late, `${name} wins`);
  await sees(winner.frameLocator("iframe"), "Luck and skill");
  await fitsPhone(winner, "review");

  const [download] = await Promise.all([winner.waitForEvent("download"), winner.getByText("Save game.json").click()]);
  const record = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(verifyRecord(record)).toBeNull();
  expect(record.events.filter(({ entropy }) => !entropy)).toEqual([]);
});

test("two friends play at one screen by keyboard alone, with a hint", async () => {
  const page = await rig.open(rig.cloud.apiUrl);
  await page.locator("h1:focus").waitFor();
  await fitsPhone(page, "lobby");
  for (const key of ["Tab", "ArrowRight", "Tab", "A", "Tab", "B", "Enter"]) await page.keyboard.press(key);
  await shows(page, 0);
  await page.waitForFunction(() => document.activeElement.textContent === "A against B");
  await page.keyboard.press("Tab");

  let game = await gameAt(page);
  while (game.dice < 2) {
    await page.locator('.controls .primary:focus[aria-disabled="false"]').waitFor();
    await page.keyboard.press("Enter");
    await shows(page, game.version + 1);
    game = await gameAt(page);
  }
  const { chips, name } = game.players[game.toPlay - 1];
  const { winChance } = await api().getAdvice({ chips, opponent: 0, pot: game.pot, dice: 2 });
  await button(page, "Hint").press("Enter");
  await sees(page, `${(100 * winChance.hold).toFixed(1)}%`);
  await inspect(page, "table");
  await page.keyboard.press("t");
  await page.getByRole("status").getByText(`${name} took ${game.pot} chips`).waitFor();
  expect(await page.getByText("of the time").count()).toBe(0);
  await page.getByRole("link", { name: "See the perfect strategy" }).click();
  await sees(page, "Your chips: 0");
  await sees(page, `Their chips: ${game.pot}`);
});

test("a bot's turn is played out, and resigning ends the game", async () => {
  const page = await start(rig.cloud.apiUrl, "A bot");
  let game = await gameAt(page);
  while (game.version < 3 && game.status === "playing") {
    await shows(page, game.version);
    const reply = page.waitForResponse(/moves$/);
    await button(page, game.dice === 0 ? /^Roll/ : /^Take/).click();
    ({ game } = await (await reply).json());
  }
  await shows(page, game.version);
  await sees(page, /^Bot \(hold-at-6\) rolled/);
  expect(await page.locator(".seat2 .who").textContent()).toBe("BOThold-at-6");
  if (game.status === "playing") {
    await confirm(page, "Resign");
  }
  await sees(page, "Bot (hold-at-6) wins");
  await button(page, "New game").click();
  await page.getByRole("link", { name: /^Ann against Bot \(hold-at-6\) Bot \(hold-at-6\) won.*\d–\d/ }).waitFor();
  await fitsPhone(page, "lobby-again");
});

test("a hostile name stays text in the invitation, at the table and in the review", async () => {
  const { game, tokens, invites } = await api().createGame({ players: [{ name: HOSTILE }, { open: true }] });
  const page = await rig.open(makeLink({ url: rig.cloud.apiUrl, id: game.id, invite: invites[1] }));
  await sees(page, `${HOSTILE} has saved you a seat`);
  await fitsPhone(page, "hostile-invitation");
  await button(page, "Join the game").click();
  await shows(page, 0);
  await api().playMove(game.id, tokens[0], { action: "resign", version: 0 });
  await sees(page, /^<img src=x onerror=.*… resigned\.$/);
  await sees(page.frameLocator("iframe"), `Player 2 beat ${HOSTILE.slice(0, 20)}`);
  expect(await page.title()).toBe(`${HOSTILE} against Player 2 · Parlor`);
  expect(await page.locator("main img").count()).toBe(0);
  await fitsPhone(page, "hostile-table");
});

test("a failed Start makes no game unasked, and pressing it again recovers the one that was made", async () => {
  const page = await rig.open(rig.cloud.apiUrl);
  const { lost } = await loseReplies(page, "**/games");
  await page.getByLabel("A friend here").check();
  await button(page, "Start the game").click();
  const { game } = await lost;
  await sees(page, "Could not reach the server.");
  await page.unrouteAll();
  await page.reload();
  await page.waitForLoadState("networkidle");
  expect(page.url()).not.toContain("#game");
  await button(page, "Start the game").click();
  await button(page, /^Roll/).click();
  await shows(page, 1);
  expect(readLink(page.url()).id).toBe(game.id);
});

test("a reload recovers a seat whose join went unanswered", async () => {
  const { game, invites } = await api().createGame({ players: [{ name: "Ann" }, { open: true }] });
  const page = await rig.open(makeLink({ url: rig.cloud.apiUrl, id: game.id, invite: invites[1] }));
  await loseReplies(page, "**/join");
  await button(page, "Join the game").click();
  await sees(page, "Could not reach");
  await page.unrouteAll();
  await page.reload();
  await confirm(page, "Resign");
  await sees(page, "Ann wins by resignation");
});

test("a dropped connection says so, and play goes on when it is back", async () => {
  const page = await start(rig.cloud.apiUrl, "A friend here");
  await shows(page, 0);
  await page.context().setOffline(true);
  const failed = page.waitForRequest(/moves$/);
  await button(page, /^Roll/).click();
  await failed;
  await sees(page, "your seat is safe");
  await page.locator('.controls .primary[aria-disabled="false"]').waitFor();
  expect(await page.getByRole("alert").allInnerTexts(), "one error, with no address").toEqual([
    expect.not.stringContaining("http"),
  ]);
  await fitsPhone(page, "offline");
  await page.context().setOffline(false);
  await page.getByText("your seat is safe").waitFor({ state: "detached" });
  await page.getByRole("alert").waitFor({ state: "detached" });

  const { lost } = await loseReplies(page, "**/moves");
  await button(page, /^Roll/).click();
  await lost;
  await page.unrouteAll({ behavior: "wait" });
  await page.locator('[data-version="1"] ~ * .controls .primary[aria-disabled="false"]').waitFor();
  const { entropy } = (await failed).postDataJSON();
  expect(await api().listEvents(readLink(page.url()).id), "one roll, with the first try's entropy").toMatchObject([
    { entropy },
  ]);
});

test("an unknown game and a wrong invite each explain themselves", async () => {
  const page = await rig.open(`${rig.cloud.apiUrl}/#game=nothing`);
  await sees(page, "There is no such game");
  await inspect(page, "no-game");
  const { game } = await api().createGame({ players: [{ name: "Ann" }, { open: true }] });
  await page.goto(makeLink({ url: rig.cloud.apiUrl, id: game.id, invite: "cut-short" }));
  await button(page, "Join the game").click();
  await sees(page, "Check that the whole link was copied");
});

test("where a new game needs the API key, the page asks for it and goes on", async () => {
  const page = await rig.open(rig.cloud.apiUrl);
  await page.route("**/games", (route) =>
    route.request().headers().authorization === "Bearer right"
      ? route.fallback()
      : route.fulfill({ status: 401, contentType: "application/problem+json", json: { status: 401, detail: "No." } }),
  );
  await button(page, "Start the game").click();
  await page.getByLabel("API key").fill("right");
  await button(page, "Sign in").click();
  await button(page, "Resign").or(button(page, "Rematch")).waitFor();
});

test("on the shared address, Candyland explains that it runs no jobs", async () => {
  const page = await rig.open(`${rig.cloud.sharedUrl}/#candyland`);
  await sees(page, "This address is shared for Bogart");
  await button(page, "Next turn").click();
  await sees(page, "Brett draws");
  await page.getByRole("link", { name: "Jobs" }).click();
  await sees(page, "This address is shared for Bogart");
  await fitsPhone(page, "shared-jobs");
});

test("a double click is one move", async () => {
  const page = await start(rig.cloud.apiUrl, "A friend here");
  await button(page, /^Roll/).hover();
  await page.mouse.down();
  await page.mouse.up();
  await page.locator('[data-version="1"] ~ * .controls .primary[aria-disabled="false"]').waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, "Resign").click();
  await button(page, "Ann resigns").click();
  await page.locator(".turn:focus").getByText("by resignation").waitFor();
  expect((await gameAt(page)).version).toBe(2);
});

test("what a browser saved in format 1 still gives its key, its files and its seat", async () => {
  const { game, tokens, invites } = await api().createGame({ players: [{ name: "Ann" }, { open: true }] });
  const secrets = { API_KEY: rig.cloud.apiKey, GAME_ID: game.id, TOKEN: tokens[0], INVITE: invites[1] };
  const fixture = readFileSync("test/fixtures/format-1/browser-storage.json", "utf8");
  const saved = JSON.parse(fixture.replace(/[A-Z_]{5,}/g, (name) => secrets[name]));
  const localStorage = Object.entries(saved).map(([name, value]) => ({ name, value: JSON.stringify(value) }));
  const storageState = { cookies: [], origins: [{ origin: rig.cloud.apiUrl, localStorage }] };
  const page = await rig.open(`${rig.cloud.apiUrl}/#candyland`, { storageState });
  await button(page, "Run 12 games").waitFor();
  await page.getByRole("link", { name: "Bogart" }).click();
  await page.getByRole("link", { name: "Ann against Open seat" }).click();
  await api().joinGame(game.id, { invite: readLink(await page.getByLabel("Invite link").inputValue()).invite });
  await confirm(page, "Resign");
  await sees(page, "Ann resigned.");
});

test("dice tumble, unless the player has asked for less motion", async () => {
  const page = await rig.open(rig.cloud.apiUrl, { reducedMotion: "no-preference" });
  const animation = () =>
    page
      .locator(".felt .die")
      .first()
      .evaluate((die) => getComputedStyle(die).animationName);
  expect(await animation()).toBe("tumble");
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await animation()).toBe("none");
});
