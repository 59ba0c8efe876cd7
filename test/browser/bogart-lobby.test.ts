import { afterAll, expect, test } from "vitest";
import { bogartClient, makeLink, readLink } from "../../lib/client/bogart-client.ts";
import { startCloud } from "../support/cloud.ts";
import { button, confirm, doubleTap, fitsPhone, inspect, loseReplies, sees, useBrowser } from "./browser.ts";

/** A restart reads these again. */
const serveFlags = [];
const rig = useBrowser(() => startCloud({ args: serveFlags }));
afterAll(() => rig.cloud?.stop());
const api = () => bogartClient({ url: rig.cloud.apiUrl });
const linkTo = (game, invite) => makeLink({ url: rig.cloud.apiUrl, id: game.id, invite });
const invited = () => api().createGame({ players: [{ name: "Ann" }, { open: true }] });
const toLobby = (page) => page.getByRole("link", { name: "Bogart" }).click();

async function host() {
  const page = await rig.open(rig.cloud.apiUrl);
  await page.getByLabel("A friend by link").check();
  await page.getByLabel("Your name").fill("Ann\tLee");
  await button(page, "Start the game").click();
  return { page, link: await page.getByLabel("Invite link").inputValue() };
}

async function join(page, name) {
  await page.getByLabel("Your name").fill(name);
  await button(page, "Join the game").click();
}

async function resign(page) {
  await confirm(page, "Resign");
}

test("Recent games finds a seat that is missing from its list, keeps it, and shows results", async () => {
  const held = await api().createGame({ players: [{ name: "Ann" }, { name: "Bo" }] });
  const ended = await api().createGame({ players: [{ name: "Cy" }, { name: "Di" }] });
  await api().playMove(ended.game.id, ended.tokens[0], { action: "resign", version: 0 });
  const stale = (id) => ({ id, title: "Old", standing: "In play, 0–0", at: "2026-12-25T05:30:00.000Z" });
  const saved = {
    [`seats/${held.game.id}`]: { tokens: held.tokens, invites: held.invites },
    recent: [ended.game.id, ..."1234567"].map(stale),
  };
  const localStorage = Object.entries(saved).map(([name, value]) => ({
    name: `parlor/1/${name}`,
    value: JSON.stringify(value),
  }));
  const page = await rig.open(rig.cloud.apiUrl, {
    storageState: { cookies: [], origins: [{ origin: rig.cloud.apiUrl, localStorage }] },
  });
  await sees(page, "Di won by resignation, 0–0");
  await sees(page, "Ann against Bo");
  expect(await page.getByText("Called off or expired").count()).toBe(7);

  const other = await api().createGame({ players: [{ name: "Bot (optimal)" }, { bot: "optimal" }] });
  await page.goto(linkTo(other.game));
  await sees(page, "You are watching");
  expect(await page.locator(".racer:has(small:text-is('BOT'))").getAttribute("class")).toContain("seat2");
  await sees(page, '"Bot (optimal)" (a person)');
  await fitsPhone(page, "namesake");
  await toLobby(page);
  await sees(page, "Recent games");
  expect(await page.locator(".listing li").count()).toBe(9);
  await inspect(page, "recent");
  await page.getByRole("link", { name: /Ann against Bo (Ann|Bo) to play, 0–0/ }).click();
  await button(page, /^Roll/).waitFor();
});

test("an invitee returns to the Join form through Recent games, and corrects a name after a failed Join", async () => {
  const { game, invites } = await invited();
  const page = await rig.open(linkTo(game, invites[1]));
  await sees(page, "saved you a seat");
  await toLobby(page);
  await page.getByRole("link", { name: "You are invited" }).click();
  await page.route("**/join", (route) => route.abort());
  await join(page, "Bp");
  await sees(page, "Could not reach");
  await page.unrouteAll();
  await join(page, "Bo\tPeep");
  await button(page, "Resign").waitFor();
  expect((await api().getGame(game.id)).players[1].name).toBe("Bo Peep");
});

test("a corrected name does not cost the seat that an unanswered Join took", async () => {
  const { game, invites } = await api().createGame({ players: [{ open: true }, { open: true }] });
  const page = await rig.open(linkTo(game, invites[1]));
  await loseReplies(page, "**/join");
  await join(page, "Bp");
  await sees(page, "Could not reach");
  await page.unrouteAll();
  await join(page, "Bo");
  await button(page, "Call off this game").waitFor();
  expect((await api().getGame(game.id)).players[1].name).toBe("Bp");
});

test("a wrong invite to a game that has begun is called wrong", async () => {
  const { game, invites } = await invited();
  await api().joinGame(game.id, { invite: invites[1] });
  const page = await rig.open(linkTo(game, invites[1].slice(0, -1)));
  await sees(page, "That invite is not one of this game's");
  expect(await page.getByText("has been used").count()).toBe(0);
});

test("a host calls off a waiting game, and the invitee is told", async () => {
  const { page, link } = await host();
  await sees(await rig.open(link.split("&")[0]), "Ann Lee is waiting for an opponent");
  const guest = await rig.open(link);
  await sees(guest, "Ann Lee has saved you a seat");
  await doubleTap(page, "Call off this game");
  await button(page, "Yes, call it off").click();
  await sees(page, "Called off or expired");
  await sees(guest, "It may have been called off");
});

test("two browsers and a watcher play three games from one link, through a reload and a restart", async () => {
  const { page: ann, link } = await host();
  const bo = await rig.open(link);
  await join(bo, "Bo");
  await button(bo, "Resign").waitFor();
  // The used invite is all that the watcher has, and it never gives a seat.
  const watcher = await rig.open(link);
  const everyone = [ann, bo, watcher];
  const allSee = (text) => Promise.all(everyone.map((page) => sees(page, text)));
  const idOf = (page) => readLink(page.url()).id;
  const ids = [idOf(ann)];

  async function playUntilResigned(loser) {
    const { toPlay } = await api().getGame(ids.at(-1));
    await button([ann, bo][toPlay - 1], /^Roll/).click();
    await allSee(/rolled \d\./);
    await resign(loser);
    await allSee("every die follows from the sealed seed");
  }
  async function accept(page, score) {
    await button(page, "Accept").click();
    await watcher.getByRole("link", { name: "Follow the rematch" }).click();
    await allSee(`Games won: ${score}`);
    await Promise.all([button(ann, "Resign").waitFor(), button(bo, "Resign").waitFor(), sees(watcher, "are watching")]);
    ids.push(idOf(ann));
    expect(everyone.map(idOf)).toEqual(Array(3).fill(ids.at(-1)));
  }

  await playUntilResigned(bo);
  await button(ann, "Rematch").click();
  await Promise.all([sees(ann, "Waiting for Bo to accept"), sees(watcher, "Ann Lee offers a rematch")]);
  expect(await button(watcher, "Accept").count()).toBe(0);
  await button(bo, "Decline").waitFor();
  await inspect(bo, "rematch-offered");
  await button(bo, "Decline").click();
  await allSee("The rematch is off");
  await button(ann, "Rematch").click();
  await sees(bo, "Ann Lee offers a rematch");
  await button(ann, "Withdraw").click();
  await sees(bo, "The rematch is off");
  await button(bo, "Rematch").click();
  await sees(bo, "Waiting for Ann Lee to accept");
  await bo.reload();
  await button(bo, "Withdraw").waitFor();
  await accept(ann, "1–0");

  await playUntilResigned(ann);
  await button(ann, "Rematch").click();
  await button(ann, "Withdraw").waitFor();
  serveFlags.push("--port", new URL(rig.cloud.apiUrl).port);
  await rig.cloud.restart();
  await accept(bo, "1–1");
  await playUntilResigned(bo);
  await allSee("Games won: 2–1");
  await fitsPhone(ann, "rematch-score");
  expect(new Set(ids).size).toBe(3);

  // From the first game, Rematch passes over the finished ones and offers a fourth.
  await ann.goto(linkTo({ id: ids[0] }));
  await ann.getByRole("link", { name: "Follow the rematch" }).waitFor();
  await button(ann, "Rematch").click();
  await Promise.all([sees(ann, "Waiting for Bo to accept"), button(bo, "Accept").waitFor()]);
  expect(idOf(ann)).toBe(ids[2]);
}, 400_000);

test("a finished game that is left alone stops asking for offers, and finds one when its player is back", async () => {
  const { game, tokens, invites } = await invited();
  const page = await rig.open(linkTo(game, invites[1]));
  await join(page, "Bo");
  await resign(page);
  await button(page, "Rematch").waitFor();
  const lastPoll = await new Promise((resolve) => page.route(/games\/\w+$/, resolve, { times: 1 }));
  await page.clock.setFixedTime(Date.now() + 11 * 60_000);
  await lastPoll.fulfill({ status: 304 });
  await api().offerRematch(game.id, tokens[0]);
  await page.waitForTimeout(1000);
  expect(await button(page, "Accept").count()).toBe(0);
  await page.mouse.move(5, 5);
  await sees(page, "Ann offers a rematch");
});

test("with storage blocked, the page warns that the seat will not outlast the tab, and plays on", async () => {
  const page = await rig.open(rig.cloud.apiUrl);
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    }),
  );
  await page.reload();
  await page.getByLabel("A friend here").check();
  await button(page, "Start the game").click();
  await button(page, /^Roll/).click();
  await page.locator('[data-version="1"]').waitFor();
  await sees(page, /storage is blocked, so your seats/);
});
